//! The final burst.

use roundel_physics::BallId;

use crate::{Event, Fruit, Game, Phase};

/// The pile stands still this long before the first burst, so that the player sees what ended the game.
const PAUSE_TICKS: u32 = 36;
const TICKS_A_FRUIT: u32 = 4;
/// A large pile bursts several fruit a tick, to be done in this time.
const MAX_BURST_TICKS: u32 = 180;

#[derive(Clone, Debug, Default)]
pub(super) struct Ending {
    /// Highest first.
    order: Vec<BallId>,
    ticks: u32,
    /// Without it, the hash of a finished game would say nothing of where its fruit lay.
    pub pile_hash: u64,
}

impl Ending {
    /// How many fruit have burst by now.
    fn due(&self) -> usize {
        let count = self.order.len() as u64;
        let duration = (count * u64::from(TICKS_A_FRUIT)).clamp(1, MAX_BURST_TICKS.into());
        let elapsed = u64::from(self.ticks.saturating_sub(PAUSE_TICKS));
        (count * elapsed / duration).min(count) as usize
    }
}

impl Game {
    pub(super) fn lose(&mut self) {
        self.pile.freeze();
        let mut fruit: Vec<&Fruit> = self.pile.iter().collect();
        fruit.sort_unstable_by(|a, b| b.pose.height().total_cmp(&a.pose.height()).then(a.serial.cmp(&b.serial)));
        let order = fruit.iter().map(|fruit| fruit.ball).collect();
        self.ending = Ending { order, ticks: 0, pile_hash: self.pile.hash() };
        self.phase = Phase::Bursting;
        self.events.push(Event::Lost);
    }

    pub(super) fn burst(&mut self) {
        let done = self.ending.due();
        self.ending.ticks += 1;
        for &ball in &self.ending.order[done..self.ending.due()] {
            if let Some(Fruit { tier, pose, .. }) = self.pile.remove(ball) {
                let points = self.rules.tiers[tier.index()].burst_points;
                self.burst_score += u64::from(points);
                self.events.push(Event::Burst { tier, position: pose.position, points });
            }
        }
        if self.ending.due() == self.ending.order.len() {
            self.phase = Phase::Over;
            self.events.push(Event::Over { score: self.score() });
        }
    }
}
