//! What the game needs of a page.

/// What the page knows when the game starts.
#[derive(Clone, Debug, Default)]
pub struct Visit {
    /// The query of the page's address, which may be a challenge.
    pub query: String,
    /// BCP 47 tags, the favourite first.
    pub languages: Vec<String>,
    /// Whether the system asks for less motion.
    pub reduced_motion: bool,
    /// Whether the pointer is a finger.
    pub touch: bool,
    /// A random number.
    pub entropy: u64,
}

/// The page. No call waits or fails; answers come later, through [`PageApp`](super::PageApp).
pub trait Host {
    /// What is stored under this name, by any tab.
    fn read(&self, name: &str) -> Option<Vec<u8>>;
    /// `None` removes. The writes of one frame must last together or not at all.
    fn write(&self, name: &str, bytes: Option<&[u8]>);
    /// Opens a file picker for a skin.
    fn pick_pictures(&self);
    /// Opens a file picker for a replay.
    fn pick_replay(&self);
    /// Hands the player a file.
    fn download(&self, name: &str, bytes: &[u8]);
    /// Offers the page's address, with this query, to be sent on.
    fn share(&self, query: &str);
    /// Starts or stops the motion sensor.
    fn watch_tilt(&self, on: bool);
    /// Goes to the medal wall.
    fn open_medal_wall(&self);
    /// Sets the page's title and its language.
    fn show(&self, title: &str, language: &str);
}
