//! Turns frames of any length into fixed ticks.

/// Ticks in a second of play.
pub const TICKS_PER_SECOND: u32 = roundel_physics::STEPS_PER_SECOND;
/// The length of a tick.
pub const TICK_SECONDS: f32 = roundel_physics::STEP_SECONDS;

/// After a stall the game skips time, rather than racing ahead or falling ever further behind.
const MAX_TICKS_A_FRAME: f64 = 15.0;

/// Keeps the time that frames have brought and ticks have not yet used. The caller reads the clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ticker {
    owed_ticks: f64,
}

impl Ticker {
    /// Adds a frame's time, up to a quarter of a second, and says how many ticks to run.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        let ticks = seconds * f64::from(TICKS_PER_SECOND);
        if ticks > 0.0 {
            self.owed_ticks += if ticks < MAX_TICKS_A_FRAME { ticks } else { MAX_TICKS_A_FRAME };
        }
        let due = self.owed_ticks as u32;
        self.owed_ticks -= f64::from(due);
        due
    }

    /// The share of a tick left over, for [`Fruit::pose_at`](crate::Fruit::pose_at).
    pub fn blend(&self) -> f32 {
        self.owed_ticks as f32
    }
}
