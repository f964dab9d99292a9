//! Seeded scenes for tests and benchmarks. A seed gives the same scene on every platform.

use std::f32::consts::{PI, TAU};

use oorandom::Rand32;
use roundel_physics::{BallDef, Vec2};

use crate::{Action, Event, Scene};

/// The watermelon game's eleven sizes, at a scale where a typical ball is one unit across.
const FRUIT_RADII: [f32; 11] = [0.26, 0.39, 0.54, 0.595, 0.76, 0.915, 1.02, 1.29, 1.54, 1.77, 2.02];
const GRAVITY: f32 = 10.0;
/// Clear space over a heap, for rain to fall through.
const HEADROOM: f32 = 8.0;
/// The space that a heap starts with around each ball.
const GAP: f32 = 0.03;

/// A kind of scene. Each loads a different part of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Benchmark {
    /// Balls of nearly one size settle into a pile four times as wide as it is deep.
    Pile,
    /// The same with the game's sizes, the largest 60 times as heavy as the smallest.
    Fruit,
    /// A pile under gravity that swings 40° to either side, so that nothing rests.
    Tilt,
    /// Lossless balls without gravity.
    Gas,
    /// A pile of fruit settles for 15 seconds, and then two more land on it every second.
    Rain,
}

impl Benchmark {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Pile, Self::Fruit, Self::Tilt, Self::Gas, Self::Rain];

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pile => "pile",
            Self::Fruit => "fruit",
            Self::Tilt => "tilt",
            Self::Gas => "gas",
            Self::Rain => "rain",
        }
    }

    /// How many steps a run lasts.
    pub fn steps(self) -> u64 {
        if self == Self::Rain { 1800 } else { 600 }
    }

    /// The scene that starts with `count` balls, none touching.
    pub fn scene(self, count: usize, seed: u64) -> Scene {
        let random = &mut Rand32::new(seed);
        let mut scene = match self {
            Self::Gas => gas(count, random),
            Self::Pile | Self::Tilt => heap((0..count).map(|_| even_radius(random)).collect(), random),
            Self::Fruit | Self::Rain => heap((0..count).map(|_| fruit_radius(random)).collect(), random),
        };
        scene.events = match self {
            Self::Tilt => (0..self.steps()).map(swing).collect(),
            Self::Rain => (900..self.steps()).step_by(30).map(|step| raindrop(step, scene.size.x, random)).collect(),
            _ => Vec::new(),
        };
        scene
    }
}

fn between(low: f32, high: f32, random: &mut Rand32) -> f32 {
    low + (high - low) * random.rand_float()
}

/// Close to a standard normal value: twelve uniform ones have a variance of 1.
fn bell(random: &mut Rand32) -> f32 {
    (0..12).map(|_| between(-0.5, 0.5, random)).sum()
}

fn even_radius(random: &mut Rand32) -> f32 {
    between(0.4, 0.6, random)
}

/// A size's chance falls as 1 / radius.
fn fruit_radius(random: &mut Rand32) -> f32 {
    loop {
        let radius = FRUIT_RADII[random.rand_range(0..FRUIT_RADII.len() as u32) as usize];
        if random.rand_float() * radius < FRUIT_RADII[0] {
            return radius;
        }
    }
}

fn dull_ball(position: Vec2, radius: f32) -> BallDef {
    BallDef::new(position, radius).restitution(0.1).friction(0.3)
}

fn gas(count: usize, random: &mut Rand32) -> Scene {
    const SPACING: f32 = 2.0;
    let side = count.saturating_sub(1).isqrt() + 1;
    let centre = |cell: usize| (cell as f32 + 0.5) * SPACING;
    let balls = (0..count).map(|index| {
        let ball = BallDef::new([centre(index % side), centre(index / side)], even_radius(random));
        ball.velocity(Vec2::new(bell(random), bell(random)) * 4.0).restitution(1.0).friction(0.0)
    });
    Scene { balls: balls.collect(), ..Scene::new(side as f32 * SPACING, side as f32 * SPACING) }
}

/// Lowers each ball onto those before it, working from left to right again and again.
fn heap(radii: Vec<f32>, random: &mut Rand32) -> Scene {
    const PACKING: f64 = 0.82;
    const NARROWEST: f32 = 6.0;
    let area: f64 = radii.iter().map(|&radius| f64::from(PI * radius * radius)).sum();
    let width = ((4.0 * area / PACKING).sqrt().round() as f32).clamp(NARROWEST, f32::MAX);
    let mut stack = Stack { columns: vec![Vec::new(); width as usize + 1] };
    let (mut left, mut top) = (0.0, 0.0);
    let mut balls = Vec::with_capacity(radii.len());
    for radius in radii {
        let reach = radius + GAP;
        if left + 2.0 * reach > width {
            left = between(0.0, 0.5, random);
        }
        let centre = stack.lower(left + reach, reach);
        left += 2.0 * reach + between(0.1, 0.3, random);
        top = higher(top, centre.y + reach);
        balls.push(dull_ball(centre, radius));
    }
    let height = (top + HEADROOM).ceil();
    for ball in &mut balls {
        ball.position.y = height - ball.position.y;
    }
    Scene { gravity: Vec2::new(0.0, GRAVITY), balls, ..Scene::new(width, height) }
}

fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The discs placed so far, listed in every unit-wide column that they cross. Here y is the height over the floor.
struct Stack {
    columns: Vec<Vec<Placed>>,
}

#[derive(Clone, Copy)]
struct Placed {
    centre: Vec2,
    radius: f32,
    /// The top of this disc and all before it in the column, which ends the search downward.
    column_top: f32,
}

impl Stack {
    /// Where a disc that comes straight down at `x` first touches something. It stays there.
    fn lower(&mut self, x: f32, radius: f32) -> Vec2 {
        let columns = &mut self.columns[(x - radius) as usize..=(x + radius) as usize];
        let mut y = radius;
        for column in &*columns {
            for below in column.iter().rev() {
                if below.column_top + radius <= y {
                    break;
                }
                let (apart, aside) = (below.radius + radius, below.centre.x - x);
                if aside.abs() < apart {
                    y = higher(y, below.centre.y + (apart * apart - aside * aside).sqrt());
                }
            }
        }
        let centre = Vec2::new(x, y);
        for column in columns {
            let column_top = higher(y + radius, column.last().map_or(0.0, |below| below.column_top));
            column.push(Placed { centre, radius, column_top });
        }
        centre
    }
}

fn swing(step: u64) -> Event {
    const PERIOD_STEPS: f32 = 300.0;
    let angle = 0.7 * libm::sinf(TAU * step as f32 / PERIOD_STEPS);
    Event { step, action: Action::Gravity(Vec2::new(libm::sinf(angle), libm::cosf(angle)) * GRAVITY) }
}

/// One of the five sizes that a player drops.
fn raindrop(step: u64, width: f32, random: &mut Rand32) -> Event {
    let position = Vec2::new(between(2.0, width - 2.0, random), 2.0);
    Event { step, action: Action::Add(dull_ball(position, FRUIT_RADII[random.rand_range(0..5) as usize])) }
}
