//! What the window keeps: the game through a kill, and its replay.

use std::fs;

use roundel_store::Session;

use crate::desktop::{Desktop, wait_for};
use crate::{photograph, wait_for_title, wait_until};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_killed_game_resumes_paused_and_its_replay_plays_to_the_same_end() {
    let desktop = &mut Desktop::open(&["--seed", "1"]);
    wait_until(desktop, "the standard board", |now| now.board == [720, 980]);
    desktop.xdotool("mousemove 120 300");
    wait_for("a few points", || {
        desktop.xdotool("click 1");
        crate::status(&desktop.title()).filter(|now| now.points >= 3).ok_or_else(|| desktop.title())
    });
    desktop.xdotool("key p");
    let before = wait_until(desktop, "a pause", |now| now.paused);
    let title = desktop.title();
    wait_for("the game to save itself", || {
        let bytes = fs::read(desktop.data_folder().join("game-1.save")).map_err(|error| error.to_string())?;
        let session = Session::from_bytes(&bytes).expect("a save is whole at every moment");
        let saved = (session.game().score(), session.game().fruit_count());
        if saved == (before.points.into(), before.fruit as usize) { Ok(()) } else { Err(format!("{saved:?}")) }
    });

    desktop.kill_and_open(&[]);
    wait_for_title(desktop, &title);
    let resumed = photograph(desktop, "resumed");

    // The fourth item of the menu saves a replay.
    desktop.xdotool("key m");
    wait_for_title(desktop, "menu");
    // The title changes before the menu is drawn. Its backdrop covers the whole window.
    wait_for("the menu", || {
        let now = desktop.screenshot();
        let same = now.pixels.iter().zip(&resumed.pixels).filter(|(now, before)| now == before).count();
        let is_at_rest = now.pixels == desktop.screenshot().pixels;
        if is_at_rest && same < now.pixels.len() / 4 { Ok(()) } else { Err(format!("{same} pixels as before")) }
    });
    photograph(desktop, "menu");
    desktop.xdotool("key --delay 700 Tab Tab Tab Tab Return");
    let replay = wait_for("a replay", || {
        let files = fs::read_dir(desktop.data_folder().join("replays")).map_err(|error| error.to_string())?;
        let mut paths = files.flatten().map(|file| file.path());
        paths.find(|path| path.extension().is_some_and(|it| it == "roundel")).ok_or_else(|| "no file".to_owned())
    });

    desktop.kill_and_open(&["replay", replay.to_str().unwrap()]);
    wait_for_title(desktop, &title.replace("paused", "replay paused"));
    photograph(desktop, "replay");
}
