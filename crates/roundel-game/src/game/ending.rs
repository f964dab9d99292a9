//! The final burst.

use roundel_physics::BallId;
use serde::{Deserialize, Serialize};

use crate::pile::Pile;
use crate::{Event, Fruit, Game, Phase};

/// The pile stands still this long before the first burst, so that the player sees what ended the game.
const PAUSE_TICKS: u32 = 36;
const TICKS_A_FRUIT: u32 = 4;
/// A large pile bursts several fruit a tick, to be done in this time.
const MAX_BURST_TICKS: u32 = 180;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ending {
    /// How many fruit there were when the game was lost.
    fruit: u32,
    ticks: u32,
    /// Without it, the hash of a finished game would say nothing of where its fruit lay.
    pub pile_hash: u64,
}

impl Ending {
    /// How many fruit are yet to burst.
    fn left(&self) -> usize {
        let count = u64::from(self.fruit);
        let duration = (count * u64::from(TICKS_A_FRUIT)).clamp(1, MAX_BURST_TICKS.into());
        let elapsed = u64::from(self.ticks.saturating_sub(PAUSE_TICKS));
        count.saturating_sub(count * elapsed / duration) as usize
    }
}

/// Last to burst first, which is lowest first.
pub(super) fn burst_order(pile: &Pile) -> Vec<BallId> {
    let mut fruit: Vec<&Fruit> = pile.iter().collect();
    fruit.sort_unstable_by(|a, b| a.pose.height().total_cmp(&b.pose.height()).then(b.serial.cmp(&a.serial)));
    fruit.iter().map(|fruit| fruit.ball).collect()
}

impl Game {
    pub(super) fn lose(&mut self) {
        self.pile.freeze();
        self.to_burst = burst_order(&self.pile);
        self.ending = Ending { fruit: self.to_burst.len() as u32, ticks: 0, pile_hash: self.pile.hash() };
        self.phase = Phase::Bursting;
        self.events.push(Event::Lost);
    }

    pub(super) fn burst(&mut self) {
        self.ending.ticks = self.ending.ticks.saturating_add(1);
        for ball in self.to_burst.drain(self.ending.left().min(self.to_burst.len())..).rev() {
            if let Some(Fruit { tier, pose, .. }) = self.pile.remove(ball) {
                let points = self.rules.tiers[tier.index()].burst_points;
                self.burst_score += u64::from(points);
                self.events.push(Event::Burst { tier, position: pose.position, points });
            }
        }
        if self.to_burst.is_empty() {
            self.phase = Phase::Over;
            self.events.push(Event::Over { score: self.score() });
        }
    }
}
