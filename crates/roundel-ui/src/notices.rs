//! Brief messages over the game.

/// With more at once, the oldest goes early.
const MOST: usize = 3;
const LEAST_SECONDS: f64 = 2.0;
const SECONDS_A_LETTER: f64 = 0.06;

/// The lines that show, each with the time at which it goes.
#[derive(Default)]
pub(crate) struct Notices(Vec<(String, f64)>);

impl Notices {
    /// Adds the new lines and drops those that have been read. Returns the seconds until the next one goes.
    pub(crate) fn update(&mut self, now: f64, new: Vec<String>) -> Option<f64> {
        for line in new {
            self.0.retain(|(shown, _)| *shown != line);
            let until = now + LEAST_SECONDS + SECONDS_A_LETTER * line.chars().count() as f64;
            self.0.push((line, until));
        }
        self.0.retain(|&(_, until)| until > now);
        self.0.drain(..self.0.len().saturating_sub(MOST));
        self.0.iter().map(|(_, until)| until - now).reduce(f64::min)
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(line, _)| line.as_str())
    }
}

#[test]
fn a_notice_shows_once_and_goes_by_itself() {
    let mut notices = Notices::default();
    let seconds = notices.update(1.0, vec!["The disk is full.".into(); 2]).unwrap();
    assert!(notices.lines().eq(["The disk is full."]));
    assert_eq!((notices.update(1.01 + seconds, Vec::new()), notices.lines().count()), (None, 0));
}
