use crate::Folder;

#[test]
fn a_bad_scene_is_refused_before_a_window_opens() {
    let folder = Folder::new();
    folder.write("typo.json", r#"{"width": 9, "hieght": 9}"#);
    folder.write("big.json", r#"{"width": 9, "height": 9, "balls": [{"x": 1, "y": 1, "radius": 99}]}"#);
    folder.assert_refused("sandbox typo.json", "typo.json: line 1");
    folder.assert_refused("sandbox big.json", "big.json: balls[0]: ");
    folder.assert_refused("sandbox absent.json", "absent.json: ");
}

// Other systems have no way to hide the display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_in_a_line() {
    let output = Folder::new().command("sandbox scene.json").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.starts_with("error: no window can open"), "{message}");
}
