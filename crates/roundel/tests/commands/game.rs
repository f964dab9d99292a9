use crate::Folder;

// Other systems have no way to hide the display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_bot_plays_and_no_file_is_replaced() {
    let folder = Folder::new();
    folder.write("roundel-5.png", "mine");
    let output = folder.command("--seed 5").output().unwrap();
    let (path, remark) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(output.status.success() && remark.starts_with("No window") && remark.lines().count() == 1, "{remark}");
    assert_eq!(folder.read("roundel-5.png"), b"mine");

    folder.text("bot --strategy random --seed 5 --picture bot.png");
    assert!(std::fs::read(path.trim_end()).unwrap() == folder.read("bot.png"));
    assert_eq!(folder.names(), ["bot.png", "roundel-5-2.png", "roundel-5.png", "scene.json"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_bot_plays_by_the_rules_and_on_the_board_that_were_asked_for() {
    for options in ["--rules suika", "--board 500x600"] {
        let folder = Folder::new();
        assert!(folder.command(&format!("--seed 5 {options}")).output().unwrap().status.success());
        folder.text(&format!("bot --strategy random --seed 5 {options} --picture bot.png"));
        assert!(folder.read("roundel-5.png") == folder.read("bot.png"), "{options}");
    }
}

#[test]
fn the_windows_rules_and_board_are_checked_before_it_opens() {
    let folder = Folder::new();
    folder.assert_refused("--rules chess", "classic");
    folder.assert_refused("--rules suika --board 720x19600", "the suika rules allow 360x430 to 14400x17200");
    folder.assert_refused("--board 720x980 bot", "roundel bot --rules");
}

#[test]
fn a_skin_with_no_picture_is_refused_before_the_window_opens() {
    let folder = Folder::new();
    folder.assert_refused("--skin nowhere", "nowhere: cannot open it");
    folder.assert_refused("--skin .", "found no PNG");
    folder.assert_refused("--skin . medals", "roundel --skin FOLDER");
}
