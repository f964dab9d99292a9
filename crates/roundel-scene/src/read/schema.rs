//! The keys of a scene file, and their defaults. `null` for an optional key means its default.

use roundel_physics::{BallDef, Segment, Vec2};
use serde::Deserialize;

use super::value::{Flag, List, NonNegative, Number, Object, Pair, Positive, Share, Whole};
use crate::{Action, Event, Scene};

#[derive(Deserialize)]
pub(super) struct SceneFile {
    width: Positive,
    height: Positive,
    corner_radius: Option<NonNegative>,
    walls: Option<Object<WallKeys>>,
    gravity: Option<Pair<Number>>,
    topple: Option<Flag>,
    balls: Option<List<BallKeys>>,
    segments: Option<List<SegmentKeys>>,
    events: Option<List<CheckedEvent>>,
}

#[derive(Deserialize)]
struct WallKeys {
    restitution: Option<Share>,
    friction: Option<NonNegative>,
}

#[derive(Deserialize)]
struct BallKeys {
    x: Number,
    y: Number,
    radius: Positive,
    vx: Option<Number>,
    vy: Option<Number>,
    angle: Option<Number>,
    spin: Option<Number>,
    mass: Option<Positive>,
    restitution: Option<Share>,
    friction: Option<NonNegative>,
    rolling_resistance: Option<NonNegative>,
}

#[derive(Deserialize)]
struct SegmentKeys {
    from: Pair<Number>,
    to: Pair<Number>,
    radius: Option<NonNegative>,
}

#[derive(Deserialize)]
struct EventKeys {
    step: Whole,
    gravity: Option<Pair<Number>>,
    add: Option<Object<BallKeys>>,
    remove: Option<Whole>,
    resize: Option<Pair<NonNegative>>,
    ball: Option<Whole>,
    radius: Option<Positive>,
}

#[derive(Deserialize)]
#[serde(try_from = "EventKeys")]
struct CheckedEvent(Event);

fn or(number: Option<impl Into<f32>>, default: f32) -> f32 {
    number.map_or(default, Into::into)
}

fn entries<T, U>(list: Option<List<T>>, convert: impl Fn(T) -> U) -> Vec<U> {
    list.map(|list| list.0.into_iter().map(convert).collect()).unwrap_or_default()
}

impl From<SceneFile> for Scene {
    fn from(file: SceneFile) -> Self {
        let mut scene = Self {
            corner_radius: or(file.corner_radius, 0.0),
            gravity: file.gravity.map_or(Vec2::ZERO, |pair| pair.0),
            topple: file.topple.is_some_and(|flag| flag.0),
            balls: entries(file.balls, BallDef::from),
            segments: entries(file.segments, |keys| Segment::new(keys.from.0, keys.to.0, or(keys.radius, 0.0))),
            events: entries(file.events, |event| event.0),
            ..Self::new(file.width.0, file.height.0)
        };
        if let Some(Object(walls)) = file.walls {
            scene.walls.restitution = walls.restitution.map(f32::from);
            scene.walls.friction = walls.friction.map(f32::from);
        }
        scene
    }
}

impl From<BallKeys> for BallDef {
    fn from(keys: BallKeys) -> Self {
        let mut ball = Self::new([keys.x.0, keys.y.0], keys.radius.0);
        ball.mass = keys.mass.map(f32::from);
        ball.velocity([or(keys.vx, 0.0), or(keys.vy, 0.0)])
            .angle(or(keys.angle, 0.0))
            .spin(or(keys.spin, 0.0))
            .restitution(or(keys.restitution, ball.material.restitution))
            .friction(or(keys.friction, ball.material.friction))
            .rolling_resistance(or(keys.rolling_resistance, ball.material.rolling_resistance))
    }
}

impl TryFrom<EventKeys> for CheckedEvent {
    type Error = &'static str;

    fn try_from(keys: EventKeys) -> Result<Self, Self::Error> {
        let id = |whole: Whole| usize::try_from(whole.0).unwrap_or(usize::MAX);
        let radius = match (keys.ball, keys.radius) {
            (Some(ball), Some(radius)) => Some(Action::Radius { ball: id(ball), radius: radius.0 }),
            (None, None) => None,
            _ => return Err(r#""ball" and "radius" go together"#),
        };
        let actions = [
            keys.gravity.map(|pair| Action::Gravity(pair.0)),
            keys.add.map(|ball| Action::Add(ball.0.into())),
            keys.remove.map(|ball| Action::Remove(id(ball))),
            keys.resize.map(|pair| Action::Resize(pair.0)),
            radius,
        ];
        let mut actions = actions.into_iter().flatten();
        match (actions.next(), actions.next()) {
            (Some(action), None) => Ok(Self(Event { step: keys.step.0, action })),
            (None, _) => Err(r#"an event needs one of "gravity", "add", "remove", "resize", or "ball" with "radius""#),
            _ => Err("an event does one thing; write a second event with the same step"),
        }
    }
}
