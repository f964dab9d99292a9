use roundel_store::Scores;

use super::*;

/// Plays a few drops from this link, and closes the tab.
fn leave_a_game(browser: &Rc<Browser>, query: &str, drops: u32) {
    let mut tab = Tab::open(browser, query);
    tab.drop_fruit(drops);
    tab.page.save();
}

fn progress(tab: &Tab) -> (u64, u32) {
    (tab.game().seed(), tab.game().drops())
}

#[test]
fn a_reload_resumes_the_game_paused_and_so_does_a_malformed_link_with_a_note() {
    let browser = Rc::default();
    leave_a_game(&browser, "seed=5", 3);
    for query in ["", "seed=x"] {
        let tab = Tab::open(&browser, query);
        assert!(progress(&tab) == (5, 3) && tab.find("prompt").is_some());
        assert_eq!(tab.says(english().bad_link), !query.is_empty());
    }
}

#[test]
fn a_challenge_outlives_a_reload_before_its_first_drop() {
    let browser = Rc::default();
    Tab::open(&browser, "seed=5&rules=suika");
    let tab = Tab::open(&browser, "");
    assert_eq!((tab.game().seed(), tab.game().rules().name()), (5, Some("suika")));
}

#[test]
fn challenges_lose_no_game_and_the_menu_comes_round_to_each() {
    let browser = Rc::default();
    (1..=3).for_each(|game| leave_a_game(&browser, &format!("seed={game}"), game));
    let mut tab = Tab::open(&browser, "seed=4");
    assert!(tab.says(english().game_waits));
    for game in [3, 2, 1, 3] {
        tab.tap(&["menu", english().earlier_game]);
        assert_eq!(progress(&tab), (game.into(), game));
    }
    assert_eq!(browser.stored.borrow().len(), 3, "each is kept once, and the untouched one is not");

    Tab::open(&browser, "seed=4");
    assert_eq!(progress(&Tab::open(&browser, "")), (3, 3));
}

#[test]
fn two_tabs_keep_both_their_games_and_both_their_scores() {
    let browser: Rc<Browser> = Rc::default();
    let mut tabs = ["seed=1", "seed=2"].map(|query| Tab::open(&browser, query));
    for turn in 0..4 {
        tabs[turn % 2].drop_fruit(3);
        tabs[turn % 2].page.save();
    }
    assert!(browser.stored.borrow().keys().eq(["game", "game.waiting-1"]));
    tabs.iter_mut().for_each(|tab| tab.tap(&["restart"]));
    let scores = Scores::from_bytes(&browser.read("scores").unwrap()).unwrap();
    assert_eq!(scores.tables().map(|(_, scores)| scores.len()).sum::<usize>(), 2);
}

#[test]
fn damaged_and_newer_data_is_set_aside_whole_with_a_notice() {
    for name in ["game", "scores", "settings", "skin"] {
        let browser: Rc<Browser> = Rc::default();
        for (number, bytes) in [(1, b"torn"), (2, b"worn")] {
            browser.write(name, Some(bytes));
            let aside = format!("{name}.damaged-{number}");
            assert!(Tab::open(&browser, "").says(&format!("Saved data was set aside as {aside}")), "{aside}");
            assert_eq!(browser.read(&aside).unwrap(), bytes);
        }
        assert!(Tab::open(&browser, "").page.notices().is_empty());
    }
    let (browser, newer) = (Rc::<Browser>::default(), b"{\"roundel\":\"save\",\"version\":99}\n{}");
    browser.write("game", Some(newer));
    Tab::open(&browser, "seed=1");
    assert_eq!(browser.read("game.newer-1").unwrap(), newer);
}

#[test]
fn a_slow_first_frame_does_not_use_up_the_note_about_a_link() {
    let visit = Visit { query: "seed=x".into(), ..Visit::default() };
    let page = PageApp::new(&Context::default(), Rc::<Browser>::default(), visit, UPRIGHT).unwrap();
    let mut tab = Tab { page, size: UPRIGHT, time: 0.0 };
    assert!(tab.frame(Vec::new()));
    tab.time += 20.0;
    tab.wait(1.0);
    assert!(tab.says(english().bad_link));
}

#[test]
fn failing_storage_is_mentioned_once() {
    let mut tab = Tab::open(&Rc::default(), "");
    for is_first in [true, false] {
        tab.page.storage_failed();
        tab.drop_fruit(1);
        assert_eq!(tab.says(english().cannot_keep), is_first);
        tab.wait(8.0);
    }
}

#[test]
fn chosen_pictures_outlive_a_reload_and_their_removal_leaves_a_spare() {
    let browser = Rc::default();
    let mut tab = Tab::open(&browser, "");
    tab.page.add_picture("1.png".into(), [2, 2], vec![255; 16]);
    tab.page.add_picture("short.png".into(), [2, 2], vec![255; 3]);
    tab.page.wear_pictures();
    tab.wait(0.1);
    assert!(tab.says("Skipped short.png") && tab.says(english().skin_worn));
    Tab::open(&browser, "").tap(&["menu", english().our_fruit]);
    assert!(browser.read("skin").is_none() && browser.read("skin.spare").is_some());
}
