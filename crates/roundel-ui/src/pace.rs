//! The clock of a window that draws only while something moves.

use eframe::egui::Context;
use web_time::Instant;

/// The share of a frame that work which can wait may take, and its least and most seconds.
const SHARE_FOR_WORK: f64 = 0.55;
const WORK_SECONDS: [f64; 2] = [0.004, 0.025];

#[derive(Default)]
pub(crate) struct Pace {
    /// The time of the last frame, unless all was still then: time spent still is not owed to the game.
    last_moving_time: Option<f64>,
}

pub(crate) struct Frame {
    /// Since the last frame.
    pub(crate) seconds: f64,
    start: Instant,
}

impl Frame {
    /// Whether work that can wait should stop for this frame.
    pub(crate) fn is_late(&self) -> bool {
        self.start.elapsed().as_secs_f64() > (SHARE_FOR_WORK * self.seconds).clamp(WORK_SECONDS[0], WORK_SECONDS[1])
    }
}

impl Pace {
    pub(crate) fn begin(&self, context: &Context) -> Frame {
        let now = context.input(|input| input.time);
        Frame { seconds: self.last_moving_time.map_or(0.0, |last| now - last), start: Instant::now() }
    }

    /// Asks for another frame if something is `moving`.
    pub(crate) fn end(&mut self, context: &Context, moving: bool) {
        self.last_moving_time = moving.then(|| context.input(|input| input.time));
        if moving {
            context.request_repaint();
        }
    }
}
