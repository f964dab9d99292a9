//! The speaker on the real libasound. Each test runs again as a child, whose default device is a file or is missing.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use roundel_sound::{Cue, Mixer, Speaker};

const MERGE: Cue = Cue::Merge { size: 0.5, pan: 0.0 };
const IN_CHILD: &str = "ROUNDEL_SOUND_TEST_CHILD";
const RECORDING: &str = "out.raw";
const FILE_SINK: &str = r#"pcm.!default { type file; slave.pcm { type null }; file "out.raw"; format raw }"#;

/// Runs `body` in a process with this ALSA configuration, in an empty folder. It must pass and print nothing.
fn with_alsa(configuration: &str, body: fn()) {
    if env::var_os(IN_CHILD).is_some() {
        return body();
    }
    let folder = tempfile::tempdir().expect("a folder");
    let path = folder.path().join("asound.conf");
    fs::write(&path, configuration).expect("a configuration");
    let output = Command::new(env::current_exe().expect("the test's path"))
        .args([thread::current().name().expect("the test's name"), "--exact", "--include-ignored", "--nocapture"])
        .env(IN_CHILD, "1")
        .env("ALSA_CONFIG_PATH", path)
        .current_dir(&folder)
        .output()
        .expect("a child");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"));
}

fn wait_until(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

fn entries(folder: &str) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(folder).expect("a folder").flatten()
}

fn thread_count() -> usize {
    entries("/proc/self/task").count()
}

fn device_is_open() -> bool {
    entries("/proc/self/fd").any(|entry| fs::read_link(entry.path()).is_ok_and(|path| path.ends_with(RECORDING)))
}

/// Plays, drops the speaker, and waits for its thread to end.
fn play_out(play: impl FnOnce(&mut Speaker)) {
    let before = thread_count();
    play(&mut Speaker::new());
    wait_until(|| thread_count() == before);
}

fn recording() -> Vec<f32> {
    let bytes = fs::read(RECORDING).expect("a recording");
    bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_ne_bytes(pair)) / f32::from(i16::MAX)).collect()
}

#[test]
fn with_no_device_it_says_nothing() {
    for configuration in ["", "pcm.!default { type nonsense }", "{ not a configuration"] {
        with_alsa(configuration, || play_out(|speaker| (0..1000).for_each(|_| speaker.play(MERGE))));
    }
}

#[test]
fn what_cannot_be_heard_opens_nothing() {
    with_alsa(FILE_SINK, || {
        play_out(|speaker| {
            speaker.unlock();
            speaker.play(Cue::Bump { size: 0.5, strength: 0.0, pan: 0.0 });
            speaker.set_volume(0.0);
            speaker.play(MERGE);
        });
        assert!(!Path::new(RECORDING).exists());
    });
}

#[test]
#[ignore = "needs libasound"]
fn a_captured_merge_is_whole_and_neither_silent_nor_clipped() {
    with_alsa(FILE_SINK, || {
        play_out(|speaker| speaker.play(MERGE));
        let heard = recording();
        let peak = heard.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.1..0.9).contains(&peak), "{peak}");
        assert!(heard.len() < 2 * 2 * 48_000, "it writes silence on and on");

        let (mut mixer, mut meant) = (Mixer::new(48_000), vec![[0.0; 2]; heard.len() / 2]);
        mixer.play(MERGE);
        mixer.render(&mut meant);
        assert!(mixer.is_silent());
        assert!(heard.iter().zip(meant.as_flattened()).all(|(heard, meant)| (heard - meant).abs() < 1e-4));
    });
}

#[test]
#[ignore = "needs libasound"]
fn an_idle_device_is_let_go_and_opened_again() {
    with_alsa(FILE_SINK, || {
        play_out(|speaker| {
            speaker.play(MERGE);
            wait_until(device_is_open);
            wait_until(|| !device_is_open());
            fs::remove_file(RECORDING).unwrap();
            speaker.play(MERGE);
        });
        assert!(recording().iter().any(|&sample| sample > 0.1));
    });
}

#[test]
#[ignore = "needs libasound"]
fn a_device_that_fails_in_mid_sound_is_given_up_quietly() {
    with_alsa(&FILE_SINK.replace(RECORDING, "/dev/full"), || play_out(|speaker| speaker.play(Cue::Fanfare)));
}
