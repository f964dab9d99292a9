//! The settings and the skin.

use std::fs;
use std::path::Path;

use roundel_store::{DataFolder, Notice, Settings};
use tempfile::TempDir;

use crate::{packed, played};

fn at_volume(volume: f32) -> Settings {
    let mut settings = Settings::default();
    settings.volume = volume;
    settings
}

fn skin(folder: &mut DataFolder) -> Option<String> {
    folder.skin(|bytes| String::from_utf8(bytes.to_vec()).map_err(|_| "it is no picture".to_owned()))
}

fn spare(home: &Path) -> String {
    fs::read_to_string(home.join("skin.data.spare")).unwrap()
}

#[test]
fn missing_settings_have_their_defaults_and_the_volume_is_always_in_range() {
    let read = |body: &str| Settings::from_bytes(format!(r#"{{"roundel":"settings","version":1}} {body}"#).as_bytes());
    assert_eq!(read("{}").unwrap(), at_volume(0.7));
    assert_eq!(read(r#"{"volume": 70}"#).unwrap(), at_volume(1.0));
    assert!(read(r#"{"muted": "yes"}"#).unwrap_err().to_string().contains("damaged"));
    for (volume, kept) in [(f32::NAN, 0.7), (f32::INFINITY, 1.0), (-1.0, 0.0)] {
        assert_eq!(Settings::from_bytes(&at_volume(volume).to_bytes()).unwrap(), at_volume(kept));
    }
}

#[test]
fn the_last_settings_and_skin_outlive_the_window_and_no_choice_makes_no_folder() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("not yet/made");
    let mut folder = DataFolder::at(&path);
    folder.save_settings(&Settings::default());
    folder.remove_skin();
    assert!(skin(&mut folder).is_none() && folder.take_notices().is_empty() && !path.exists());
    for step in 0..=200 {
        folder.save_settings(&at_volume(step as f32 / 400.0));
        folder.save_skin(format!("skin {step}").into());
    }
    drop(folder);
    let mut folder = DataFolder::at(&path);
    assert_eq!(skin(&mut folder).unwrap(), "skin 200");
    assert_eq!(folder.settings(), &at_volume(0.5));
}

#[test]
fn a_skin_that_is_replaced_or_removed_becomes_the_spare() {
    let home = TempDir::new().unwrap();
    let mut folder = DataFolder::at(home.path());
    for name in ["cats", "dogs"] {
        folder.save_skin(name.into());
        assert_eq!(skin(&mut folder).unwrap(), name);
    }
    assert_eq!(spare(home.path()), "cats");
    folder.save_skin("owls".into());
    for _ in 0..2 {
        folder.remove_skin();
        assert_eq!((skin(&mut folder), spare(home.path()).as_str()), (None, "owls"));
    }
    assert!(folder.take_notices().is_empty());
}

#[test]
fn damaged_or_newer_choices_are_set_aside_even_if_they_appear_later() {
    let home = TempDir::new().unwrap();
    let read = |name| fs::read(home.path().join(name)).unwrap();
    let newer = packed("{\"roundel\": \"settings\", \"version\": 2}\nanything");
    fs::write(home.path().join("settings.data"), b"cut").unwrap();
    fs::write(home.path().join("skin.data"), [0xff]).unwrap();
    let mut folder = DataFolder::at(home.path());
    assert!(skin(&mut folder).is_none() && *folder.settings() == Settings::default());

    fs::write(home.path().join("settings.data"), &newer).unwrap();
    folder.save_settings(&at_volume(0.1));
    assert!(folder.save(&played(1, 1)));
    let notices = folder.take_notices();
    assert!(notices.len() == 3 && notices.iter().all(|notice| matches!(notice, Notice::SetAside { .. })));
    assert!(notices[1].to_string().contains("it is no picture"));
    let kept = ["settings.data.damaged-1", "skin.data.damaged-1", "settings.data.newer-1"].map(read);
    assert_eq!(kept, [b"cut".to_vec(), vec![0xff], newer]);
    assert_eq!(DataFolder::at(home.path()).settings(), &at_volume(0.1));
}

#[test]
fn choices_that_cannot_be_written_are_named_once_and_written_when_they_can_be() {
    // With the whole folder in the way, and with only the two files, while the game itself saves.
    let obstacles = ["data/settings.data", "data/skin.data"];
    for is_whole in [true, false] {
        let (home, session) = (TempDir::new().unwrap(), played(1, 1));
        let path = home.path().join("data");
        if is_whole {
            fs::write(&path, "a file in the folder's place").unwrap();
        } else {
            obstacles.iter().for_each(|name| fs::create_dir_all(home.path().join(name)).unwrap());
        }
        let mut folder = DataFolder::at(&path);
        folder.save_settings(&at_volume(0.1));
        folder.save_skin("cats".into());
        (0..3).for_each(|_| assert_eq!(folder.save(&session), !is_whole));
        assert!(matches!(folder.take_notices().as_slice(), [Notice::CannotSave { .. }]));
        assert_eq!(skin(&mut folder).unwrap(), "cats");

        if is_whole {
            fs::remove_file(&path).unwrap();
        } else {
            obstacles.iter().for_each(|name| fs::remove_dir(home.path().join(name)).unwrap());
        }
        assert!(folder.save(&session));
        let mut later = DataFolder::at(&path);
        assert_eq!((skin(&mut later).unwrap().as_str(), later.settings()), ("cats", &at_volume(0.1)));
    }
}
