//! The scenes on the menu.

use roundel_physics::{BallDef, Segment, Vec2, WallMaterial};
use roundel_scene::{Benchmark, Scene};

/// The most balls that the menu offers, and past which nothing pours.
pub(super) const MOST_BALLS: usize = 100_000;
pub(super) const FEWEST_BALLS: usize = 10;
const SEED: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Preset {
    Pile,
    Gas,
    Cradle,
    Break,
    Pegs,
}

impl Preset {
    pub(super) const ALL: [(Self, &str); 5] = [
        (Self::Pile, "Pile"),
        (Self::Gas, "Gas"),
        (Self::Cradle, "Cradle"),
        (Self::Break, "Break"),
        (Self::Pegs, "Pegs"),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether the user chooses how many balls it has.
    pub(super) fn takes_count(self) -> bool {
        !matches!(self, Self::Cradle | Self::Break)
    }

    pub(super) fn scene(self, count: usize) -> Scene {
        match self {
            Self::Pile => pile(count),
            Self::Gas => Benchmark::Gas.scene(count, SEED),
            Self::Cradle => cradle(),
            Self::Break => pool_break(),
            Self::Pegs => pegs(count),
        }
    }
}

/// Brisk in a small box, and gentle enough in a large one for its deep pile to stay firm.
fn gravity_for(width: f32) -> Vec2 {
    Vec2::new(0.0, (4000.0 / width).clamp(10.0, 50.0))
}

/// The benchmark's pile, with room above it to throw balls in.
fn pile(count: usize) -> Scene {
    let mut scene = Benchmark::Pile.scene(count, SEED);
    let headroom = (0.75 * scene.size.x - scene.size.y).max(0.0).ceil();
    scene.size.y += headroom;
    scene.balls.iter_mut().for_each(|ball| ball.position.y += headroom);
    scene.gravity = gravity_for(scene.size.x);
    scene
}

fn cradle() -> Scene {
    let ball = |x: f32| BallDef::new([x, 5.0], 1.0).restitution(1.0).friction(0.0);
    let mut scene = Scene::new(24.0, 10.0);
    scene.balls = vec![ball(2.0).velocity([10.0, 0.0]), ball(9.0), ball(11.0), ball(13.0), ball(15.0)];
    scene
}

fn pool_break() -> Scene {
    let ball = |x: f32, y: f32| BallDef::new([x, y], 1.0).restitution(0.95).friction(0.05);
    let row = |row: u8| {
        let (x, top) = (42.0 + 3f32.sqrt() * f32::from(row), 16.0 - f32::from(row));
        (0..=row).map(move |place| ball(x, top + 2.0 * f32::from(place)))
    };
    let mut scene = Scene::new(60.0, 32.0);
    scene.corner_radius = 2.0;
    scene.walls = WallMaterial::default().restitution(0.7);
    scene.balls = [ball(6.0, 16.0).velocity([70.0, 0.0])].into_iter().chain((0..5).flat_map(row)).collect();
    scene
}

/// A block of balls over a funnel, a field of pegs and a row of bins, all in proportion to the count.
fn pegs(count: usize) -> Scene {
    const PITCH: f32 = 1.1;
    let width = (3.0 * (count as f32).sqrt()).max(24.0).ceil();
    let mut scene = Scene::new(width, width);
    (scene.gravity, scene.topple) = (gravity_for(width), true);

    let columns = (0.8 * width / PITCH) as usize;
    let ball = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        let x = 0.1 * width + PITCH * (column as f32 + 0.25 + 0.5 * (row % 2) as f32);
        BallDef::new([x, PITCH * (row as f32 + 0.5)], 0.4 + 0.025 * (index * 7 % 5) as f32)
            .restitution(0.15)
            .friction(0.1)
    };
    scene.balls = (0..count).map(ball).collect();

    let at = |x: f32, y: f32| Vec2::new(x, y) * width;
    for (wall, mouth) in [(0.0, 0.43), (1.0, 0.57)] {
        scene.segments.push(Segment::new(at(wall, 0.19), at(mouth, 0.33), 0.005 * width));
    }
    // Never so close that a ball could lodge between two.
    let bins = (width / 5.0).min(16.0) as u8;
    let pitch = 1.0 / f32::from(bins);
    for row in 0..bins.div_ceil(3) {
        let (y, shift) = (0.42 + 0.8 * pitch * f32::from(row), 0.5 * f32::from(row % 2));
        let peg = |column: u8| Segment::peg(at(pitch * (f32::from(column) - shift), y), 0.12 * pitch * width);
        scene.segments.extend((1..bins + row % 2).map(peg));
    }
    let divider = |x: f32| Segment::new(at(x, 0.78), at(x, 1.0), 0.003 * width);
    scene.segments.extend((1..bins).map(|bin| divider(pitch * f32::from(bin))));
    scene
}
