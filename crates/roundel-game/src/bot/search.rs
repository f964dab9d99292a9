//! The search for a move: drops tried on clones of the game, in rounds.

use std::sync::Mutex;

use super::settle::has_settled;
use super::{drop_at, glance, judge};
use crate::{Board, Event, Game, Input, Phase, Tier};

/// On a board of more than this many standard ones, a trial costs too much and one drop matters too little.
const LARGEST_BOARD_TO_TRY: f32 = 4.0;
/// The same for rules of tiny fruit: a board that is the square of this many radii of the largest, or a pile this large.
const MOST_RADII_TO_TRY: f32 = 30.0;
const MOST_FRUIT_TO_TRY: usize = 300;
/// Places tried in the first round, on a board of the standard width.
const SPREAD: f32 = 40.0;
/// The best places of the first round, which the second tries either side of.
const REFINED: usize = 3;
/// Where a large fruit comes to lie decides the game, and turns on a hair. So the second round also looks closely around
/// this many of the drops that made the largest.
const STUDIED: usize = 4;
/// Places either side of each, for a fruit two tiers above the largest drop. They double with each of three tiers more.
const STUDY_PLACES: u8 = 3;
/// The best outcomes, on which the third round drops the next fruit.
const FOLLOWED: usize = 5;
/// Places tried for the next fruit on each.
const FOLLOW_UPS: usize = 8;

/// Finds where to drop the held fruit. It uses the pile, the held fruit and the next one, and nothing hidden.
///
/// The answer is the same however the work is sliced or threaded.
///
/// ```
/// use roundel_game::{Game, Search};
///
/// let game = Game::classic(3);
/// let mut search = Search::new(&game);
/// let x = loop {
///     if let Some(x) = search.run(300) {
///         break x;
///     }
/// };
/// assert_eq!(x, Search::new(&game).finish(2));
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    turn: Turn,
    round: Round,
    /// The position searched, and then the outcomes that are followed up.
    starts: Vec<Game>,
    /// This round's trials.
    trials: Vec<Trial>,
    /// The finished trials of the held fruit, best first.
    outcomes: Vec<Trial>,
}

/// What must stay the same for a search to be of use.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Turn {
    drops: u32,
    board: Board,
    held: Option<Tier>,
    next: Tier,
}

impl Turn {
    fn of(game: &Game) -> Self {
        Self {
            drops: game.drops(),
            board: game.board(),
            held: game.held().map(|held| held.tier),
            next: game.next_tier(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Round {
    Spread,
    Refine,
    FollowUp,
    Done(f32),
}

impl Search {
    /// Begins a search of the game as it is now. On a large board the answer comes at once, from the pile's outline.
    pub fn new(game: &Game) -> Self {
        let (starts, trials, outcomes) = (Vec::new(), Vec::new(), Vec::new());
        let mut search = Self { turn: Turn::of(game), round: Round::Spread, starts, trials, outcomes };
        match game.held() {
            None => search.round = Round::Done(game.board().width / 2.0),
            Some(_) if is_too_large_to_try(game) => search.round = Round::Done(glance::best_place(game)),
            Some(held) => {
                let (gaps, gap) = spread(game);
                search.trials = (0..=gaps).map(|place| Trial::new(0, held.radius + place as f32 * gap)).collect();
                // A stream would bring hidden fruit onto the clones' boards.
                let mut start = game.clone();
                start.apply(Input::Pour(false));
                search.starts.push(start);
            }
        }
        search
    }

    /// Whether the answer still suits this game: the same drop is due, of the same fruit, on the same board.
    pub fn is_for(&self, game: &Game) -> bool {
        self.turn == Turn::of(game)
    }

    /// Works for at most `steps` steps of the engine. Gives the x to drop at, once it is known.
    pub fn run(&mut self, mut steps: u32) -> Option<f32> {
        loop {
            if let Round::Done(x) = self.round {
                return Some(x);
            }
            for trial in &mut self.trials {
                while trial.cost.is_none() {
                    steps = steps.checked_sub(1)?;
                    trial.step(&self.starts);
                }
            }
            self.next_round();
        }
    }

    /// Does the rest of the work on up to this many threads, and gives the x to drop at.
    pub fn finish(&mut self, threads: usize) -> f32 {
        loop {
            if let Round::Done(x) = self.round {
                return x;
            }
            let helpers = threads.min(self.trials.len()).saturating_sub(1);
            let queue = Mutex::new(self.trials.iter_mut());
            let work = || {
                while let Some(trial) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                    while trial.cost.is_none() {
                        trial.step(&self.starts);
                    }
                }
            };
            std::thread::scope(|scope| {
                for _ in 0..helpers {
                    // A thread that cannot start leaves its share to the others.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, work);
                }
                work();
            });
            self.next_round();
        }
    }

    fn next_round(&mut self) {
        let mut finished = std::mem::take(&mut self.trials);
        if !matches!(self.round, Round::FollowUp) {
            self.outcomes.append(&mut finished);
            self.outcomes.sort_by(Trial::by_cost);
        }
        self.round = match self.round {
            Round::Spread => {
                self.trials = self.closer_looks().into_iter().map(|x| Trial::new(0, x)).collect();
                Round::Refine
            }
            Round::Refine => {
                self.outcomes.truncate(FOLLOWED);
                self.starts = self.outcomes.iter_mut().filter_map(|outcome| outcome.game.take()).collect();
                for (start, game) in self.starts.iter().enumerate() {
                    let places = glance::likely_places(game, FOLLOW_UPS);
                    self.trials.extend(places.into_iter().map(|x| Trial::new(start, nearest_of_spread(game, x))));
                }
                Round::FollowUp
            }
            Round::FollowUp | Round::Done(_) => {
                let both_drops = |trial: &Trial| trial.cost() + self.outcomes[trial.start].cost();
                let best = finished.iter().min_by(|a, b| both_drops(a).total_cmp(&both_drops(b)));
                Round::Done(self.outcomes[best.map_or(0, |trial| trial.start)].x)
            }
        };
    }

    /// The places of the second round.
    fn closer_looks(&self) -> Vec<f32> {
        let game = &self.starts[0];
        let made = self.outcomes.iter().map(|outcome| outcome.made).max().unwrap_or(0);
        let mut centres: Vec<(f32, u8)> = self.outcomes.iter().take(REFINED).map(|best| (best.x, 1)).collect();
        if let Some(rungs) = made.checked_sub(game.rules().largest_drop.number() + 2) {
            let makers = self.outcomes.iter().filter(|outcome| outcome.made == made).take(STUDIED);
            centres.extend(makers.map(|maker| (maker.x, STUDY_PLACES << rungs.min(3))));
        }
        let (gap, radius) = (spread(game).1, game.held().map_or(0.0, |held| held.radius));
        let either_side = |(x, count): (f32, u8)| {
            let nudges = (1..=count).map(move |place| 1.5 * gap * f32::from(place) / f32::from(2 * count + 1));
            nudges.flat_map(move |nudge| [x - nudge, x + nudge])
        };
        let room = radius..=game.board().width - radius;
        centres.into_iter().flat_map(either_side).filter(|x| room.contains(x)).collect()
    }
}

pub(super) fn is_too_large_to_try(game: &Game) -> bool {
    let (board, standard) = (game.board(), game.rules().board);
    let (area, side) = (board.width * board.height, MOST_RADII_TO_TRY * game.rules().radius(game.rules().top_tier()));
    area > LARGEST_BOARD_TO_TRY * standard.width * standard.height
        || area > side * side
        || game.fruit_count() > MOST_FRUIT_TO_TRY
}

/// How many gaps lie between the first round's places, and how wide each is.
fn spread(game: &Game) -> (u32, f32) {
    let width = game.board().width;
    let gaps = ((SPREAD * width / game.rules().board.width) as u32).max(2) - 1;
    (gaps, (width - 2.0 * game.held().map_or(0.0, |held| held.radius)) / gaps as f32)
}

/// The next search tries these very places, so a lucky follow-up can really be played.
fn nearest_of_spread(game: &Game, x: f32) -> f32 {
    let (gap, radius) = (spread(game).1, game.held().map_or(0.0, |held| held.radius));
    radius + (((x - radius) / gap + 0.5) as u32) as f32 * gap
}

/// One drop on a clone. The clone knows the fruit to come, but they never reach its board or its cost.
#[derive(Clone, Debug)]
struct Trial {
    /// The place in [`Search::starts`].
    start: usize,
    x: f32,
    /// Cloned at the first step, so that cloning is spread over the slices too.
    game: Option<Game>,
    dropped_at: Option<u64>,
    /// The highest tier that a merge has made, or would have but for the end of the chain.
    made: u8,
    cost: Option<f32>,
}

impl Trial {
    fn new(start: usize, x: f32) -> Self {
        Self { start, x, game: None, dropped_at: None, made: 0, cost: None }
    }

    fn step(&mut self, starts: &[Game]) {
        let start = &starts[self.start];
        let game = self.game.get_or_insert_with(|| start.clone());
        if self.dropped_at.is_none() && (game.can_drop() || game.phase() != Phase::Playing) {
            self.dropped_at = Some(game.ticks());
            drop_at(self.x).into_iter().for_each(|input| game.apply(input));
        }
        game.tick();
        for event in game.events() {
            if let Event::Merged { tier, .. } = event {
                self.made = self.made.max(tier.number() + 1);
            }
        }
        if self.dropped_at.is_some_and(|tick| has_settled(game, tick)) {
            self.cost = Some(judge::cost(game));
        }
    }

    fn cost(&self) -> f32 {
        self.cost.unwrap_or(f32::INFINITY)
    }

    fn by_cost(&self, other: &Self) -> std::cmp::Ordering {
        self.cost().total_cmp(&other.cost())
    }
}
