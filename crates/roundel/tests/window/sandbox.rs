//! The sandbox's window.

use crate::desktop::{Desktop, wait_for};

#[track_caller]
fn wait_for_title(desktop: &Desktop, what: &str, fits: impl Fn(&str) -> bool) {
    wait_for(what, || Some(desktop.title()).filter(|title| fits(title)).ok_or_else(|| desktop.title()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_scene_is_chosen_stepped_and_poured_into() {
    let desktop = &Desktop::open(&["sandbox"]);
    wait_for_title(desktop, "the pile", |title| title.starts_with("Roundel · Pile · 2,000 balls"));
    desktop.xdotool("mousemove 400 150 key space 3 period period");
    wait_for_title(desktop, "two steps", |title| title == "Roundel · Cradle · 5 balls · paused at step 2");

    desktop.xdotool("key 1 p space mousedown 1");
    wait_for_title(desktop, "a pour", |title| title.contains("Pile") && !title.contains("2,000"));
    desktop.xdotool("mouseup 1 key c c c");
    wait_for_title(desktop, "rest", |title| title.ends_with("at rest"));
    // Balls this small are mostly soft edge, so few pixels have the very colour.
    let asleep = roundel_art::Colouring::scale_colour(0.0);
    wait_for("a pile in the colour of sleep", || {
        let shot = desktop.screenshot();
        let count =
            shot.pixels.iter().filter(|pixel| pixel.iter().zip(asleep).all(|(a, b)| a.abs_diff(b) < 16)).count();
        if count > 20_000 { Ok(shot) } else { Err(format!("{count} such pixels")) }
    })
    .keep("sandbox");
}
