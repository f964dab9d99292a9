use roundel_game::{Rules, Tier};

use crate::{of_radii, read_in_bounded_memory};

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, line: usize, cause: &str) {
    let error = Rules::from_toml(bytes.as_ref()).unwrap_err();
    assert!(error.line == Some(line) && error.cause.contains(cause), "{error}, and not line {line}: {cause}");
}

#[test]
fn a_bad_rule_is_named_with_its_line() {
    let long_opening = format!("opening = [{}]", "1,".repeat(1001));
    for (line, cause) in [
        ("version = 2\nnew_key = 1", "version 2 needs a newer Roundel"),
        ("Gravity = 1", "did you mean `gravity`?"),
        ("reload = 1", "did you mean `reload_seconds`?"),
        ("[[tiers]]", "did you mean `tier`?"),
        ("\"\\u001b[2J\" = 1", "unknown key `\\u001B[2J`; the keys here are version, width"),
        ("radius = 1", "`radius` belongs under a [[tier]]"),
        ("gravity = \"900\"", "`gravity` must be a number, but is the text \"900\""),
        ("gravity = nan", "must be a number"),
        ("gravity = 9,8", "`gravity = 9,8` is not TOML"),
        ("top_pair_vanishes = 1", "true or false"),
        ("top_bonus = -1", "a whole number from 0 to 4294967295, but is -1"),
        ("top_bonus = 1.5", "a whole number"),
        ("birthplace = 'upper'", "\"lower\" or \"midway\""),
        ("largest_drop = 3", "a tier's number from 1 to 2, but is 3"),
        ("opening = [1, 0]", "a tier's number from 1 to 2, but is 0"),
        (&long_opening, "from 0 to 1000, but is 1001"),
        ("width = 9", "width must be from 10"),
        ("height = 1e5", "height must be from 10"),
        ("headroom = 59", "the largest drop, must be from 60"),
        ("gravity = 0", "gravity must be from 1"),
        ("release_speed = -1", "speed must be from 0"),
        ("restitution = 2", "restitution must be from 0 to 1"),
        ("friction = 11", "friction must be from 0 to 10"),
        ("wall_friction = 11", "wall friction must be"),
        ("rolling_resistance = 2", "resistance must be"),
        ("reload_seconds = -1", "from 0 to 60"),
        ("growth_seconds = 61", "from 0 to 60"),
        ("danger_seconds = 61", "from 0 to 60"),
        ("gravity ＝ 900", "`＝` is a full-width character; type a plain `=`"),
        ("gravity = ９００", "type a plain `9`"),
        ("opening = [1，2]", "type a plain `,`"),
        ("friction = 0。5", "a full-width stop"),
        ("【【tier】】", "a full-width bracket"),
        ("gravity\u{3000}= 900", "a full-width space"),
        ("gravity =\u{a0}900", "a no-break space"),
        ("birthplace = “lower”", "`“` is a curly quote; type a plain `\"`"),
        ("birthplace = \"lower”", "`”` is a curly quote"),
    ] {
        assert_refused(format!("# “Mine”\r\n\r\n{line}\n{}", of_radii(&[30.0, 60.0])), 3, cause);
    }
}

#[test]
fn a_bad_tier_is_named_with_its_line() {
    let long_name = format!("radius = 90\nname = '{}'", "瓜".repeat(65));
    for (keys, line, cause) in [
        ("", 4, "tier 2 needs a `radius`"),
        ("radius = 30", 5, "tier 2 must be larger than that of tier 1 (30), but is 30"),
        ("radius = 361", 5, "at most half the board's width (360), but is 361"),
        ("radius = 90\nradius = 91", 6, "duplicate key"),
        ("radius = 90\nmass = 0", 6, "the mass of tier 2"),
        ("radius = 90\ngravity = 5", 6, "`gravity` belongs above the first [[tier]]"),
        (&long_name, 6, "at most 64 characters, but has 65"),
    ] {
        assert_refused(format!("width = 720\n[[tier]]\nradius = 30\n[[tier]]\n{keys}"), line, cause);
    }
    assert_refused(b"[[tier]]\nradius = 30\n[[tier]]\nradius = 90\nname = '\xce\xf7\xb9\xcf'", 5, "as UTF-8");
    assert_refused(of_radii(&[30.0, 1e30]), 4, "the radius of tier 2 must be from 1 to 5000");
    assert_refused(of_radii(&[30.0]), 1, "from 2 to 32, but is 1");
    assert_refused(of_radii(&[30.0; 300]), 65, "from 2 to 32, but is 300");
    assert_refused("[tier]\nradius = 30", 1, "double brackets");
    assert!(Rules::from_toml(b"").unwrap_err().to_string().starts_with("there are no tiers"));
}

#[test]
fn the_limits_hold_for_rules_from_anywhere() {
    let changes: [fn(&mut Rules); 3] = [
        |rules| rules.tiers[0].name = "a".repeat(65),
        |rules| rules.tiers[0].name = "a\u{fffd}".into(),
        |rules| rules.opening = vec![Tier::new(1); 1001],
    ];
    for change in changes {
        let mut rules = Rules::classic();
        change(&mut rules);
        assert_eq!(
            rules.check().unwrap_err().to_string(),
            Rules::from_toml(rules.to_toml().as_bytes()).unwrap_err().cause
        );
    }
}

#[test]
fn deep_nesting_and_long_text_get_a_short_refusal() {
    for piece in ["[", "{a=", "a.", "9", "\"", "[[tier]]\n"] {
        for (start, end) in [("", ""), ("", "a = 1"), ("gravity = ", "")] {
            let text = format!("{start}{}{end}", piece.repeat(25_000));
            assert!(read_in_bounded_memory(text.as_bytes()).unwrap_err().cause.len() < 400, "{start}{piece}");
        }
    }
}
