//! Turns mouse, touch and keyboard events into what the player means. It knows nothing of the game.

use eframe::egui::{Event, Key, MouseWheelUnit, PointerButton, Pos2, TouchId, TouchPhase, Vec2, vec2};

/// What a player means. Positions and distances are in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    /// The mouse or a finger is here.
    Point(Pos2),
    /// A press began at `from` and has ended at `to`.
    Click {
        from: Pos2,
        to: Pos2,
    },
    /// Moves the aim to the right by this much.
    Steer(f32),
    /// The obvious thing: drop, resume or play again.
    Confirm,
    /// A held key repeats. It must not dismiss a screen that the player has not seen.
    Drop,
    TogglePause,
    Pause,
    Restart,
    /// Makes the fruit look this many times as large.
    Zoom(f32),
    ResetZoom,
    /// Drags the board by this much.
    Pan(Vec2),
    Menu,
    Undo,
    Hint,
    ToggleAutoplay,
    ToggleSound,
}

/// What is being held down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hold {
    /// The button or a finger, which came down here.
    Pointer(Pos2),
    /// A key that drops.
    Key,
}

/// One notch of the wheel, or one press of a key.
const ZOOM_STEP: f32 = 1.15;
const PAN_STEP: f32 = 60.0;
const POINTS_A_NOTCH: f32 = 50.0;
/// A tap of an arrow key is a fine adjustment. Holding it goes on after a moment, and speeds up.
const STEER_TAP: f32 = 6.0;
const STEER_DELAY_SECONDS: f32 = 0.08;
const STEER_ACCELERATION: f32 = 1800.0;
const STEER_TOP_SPEED: f32 = 800.0;

#[derive(Debug, Default)]
pub(crate) struct Controls {
    pressed_at: Option<Pos2>,
    drop_key: Option<Key>,
    /// Where the mouse is, while another button than the first drags the board.
    dragging_at: Option<Pos2>,
    /// How far the fingers of a pinch have moved together in this frame.
    finger_drag: Vec2,
    fingers: Vec<(TouchId, Pos2)>,
    /// From the second finger's touch until the last one lifts, nothing aims or drops.
    pinching: bool,
    /// The steering keys that are down, with their directions. The last one wins.
    steering: Vec<(Key, f32)>,
    steering_seconds: f32,
    /// The same for the keys that tilt.
    tilting: Vec<(Key, f32)>,
    has_focus: bool,
}

impl Controls {
    /// Reads the events of a frame that came `seconds` after the last.
    pub(crate) fn read(&mut self, events: &[Event], seconds: f32) -> Vec<Action> {
        let steer = self.steer(seconds);
        let mut actions: Vec<_> =
            steer.into_iter().chain(events.iter().filter_map(|event| self.interpret(event))).collect();
        let drag = std::mem::take(&mut self.finger_drag);
        actions.extend((drag != Vec2::ZERO).then_some(Action::Pan(drag)));
        actions
    }

    pub(crate) fn hold(&self) -> Option<Hold> {
        self.pressed_at.map(Hold::Pointer).or(self.drop_key.map(|_| Hold::Key))
    }

    /// From -1 for left to 1 for right.
    pub(crate) fn tilt(&self) -> f32 {
        self.tilting.last().map_or(0.0, |&(_, direction)| direction)
    }

    /// Forgets the keys and buttons that are down, because their releases will go elsewhere.
    pub(crate) fn let_go(&mut self) {
        *self = Self { has_focus: self.has_focus, ..Self::default() };
    }

    /// Whether a held key needs more frames, though no event will come.
    pub(crate) fn is_steering(&self) -> bool {
        !self.steering.is_empty()
    }

    fn steer(&mut self, seconds: f32) -> Option<Action> {
        let &(_, direction) = self.steering.last()?;
        self.steering_seconds += seconds;
        let speed = ((self.steering_seconds - STEER_DELAY_SECONDS) * STEER_ACCELERATION).min(STEER_TOP_SPEED);
        (speed > 0.0).then_some(Action::Steer(direction * speed * seconds))
    }

    fn interpret(&mut self, event: &Event) -> Option<Action> {
        match *event {
            Event::PointerMoved(position) if !self.pinching => Some(match &mut self.dragging_at {
                Some(last) => Action::Pan(position - std::mem::replace(last, position)),
                None => Action::Point(position),
            }),
            Event::PointerButton { pos, button: PointerButton::Secondary | PointerButton::Middle, pressed, .. } => {
                self.dragging_at = pressed.then_some(pos);
                None
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } if !self.pinching => {
                let from = std::mem::replace(&mut self.pressed_at, pressed.then_some(pos));
                if pressed { Some(Action::Point(pos)) } else { Some(Action::Click { from: from?, to: pos }) }
            }
            Event::Touch { id, phase, pos, .. } => self.touch(id, phase, pos),
            Event::Zoom(factor) => Some(Action::Zoom(factor)),
            Event::MouseWheel { unit, delta, .. } if delta.y != 0.0 => {
                let notches = if unit == MouseWheelUnit::Point { delta.y / POINTS_A_NOTCH } else { delta.y };
                Some(Action::Zoom(ZOOM_STEP.powf(notches)))
            }
            Event::Key { key, pressed: false, .. } => {
                self.steering.retain(|&(held, _)| held != key);
                self.tilting.retain(|&(held, _)| held != key);
                self.drop_key.take_if(|held| *held == key);
                None
            }
            Event::Key { key: Key::Z, modifiers, .. } if modifiers.command => Some(Action::Undo),
            // Shortcuts such as Ctrl+R and Alt+Left belong to the system or the browser, except those that zoom.
            Event::Key { key, modifiers, .. } if modifiers.command || modifiers.ctrl || modifiers.alt => zoom_key(key),
            Event::Key { key, modifiers, .. } if modifiers.shift && pan_key(key).is_some() => pan_key(key),
            Event::Key { key, repeat, .. } => self.key(key, repeat),
            Event::WindowFocused(has_focus) => {
                // Without a window manager a window may never have the focus, and must still be playable.
                let lost = self.has_focus && !has_focus;
                if lost {
                    self.let_go();
                }
                self.has_focus = has_focus;
                lost.then_some(Action::Pause)
            }
            _ => None,
        }
    }

    fn key(&mut self, key: Key, repeat: bool) -> Option<Action> {
        match key {
            Key::Space | Key::Enter | Key::ArrowDown | Key::S => {
                self.drop_key = Some(key);
                Some(if repeat { Action::Drop } else { Action::Confirm })
            }
            _ if repeat => zoom_key(key),
            Key::ArrowLeft | Key::A => Some(self.start_steering(key, -1.0)),
            Key::ArrowRight | Key::D => Some(self.start_steering(key, 1.0)),
            Key::Q | Key::E => {
                self.tilting.push((key, if key == Key::Q { -1.0 } else { 1.0 }));
                None
            }
            Key::N => Some(Action::ToggleSound),
            Key::P | Key::Escape => Some(Action::TogglePause),
            Key::R => Some(Action::Restart),
            Key::M => Some(Action::Menu),
            Key::U => Some(Action::Undo),
            Key::H => Some(Action::Hint),
            Key::B => Some(Action::ToggleAutoplay),
            _ => zoom_key(key),
        }
    }

    fn start_steering(&mut self, key: Key, direction: f32) -> Action {
        self.steering.push((key, direction));
        self.steering_seconds = 0.0;
        Action::Steer(direction * STEER_TAP)
    }

    /// The first finger also arrives as a pointer, which does the aiming. This only watches for a pinch.
    fn touch(&mut self, id: TouchId, phase: TouchPhase, position: Pos2) -> Option<Action> {
        let before = self.finger_spread();
        match phase {
            TouchPhase::Start => self.fingers.push((id, position)),
            TouchPhase::Move => {
                let last = std::mem::replace(&mut self.fingers.iter_mut().find(|finger| finger.0 == id)?.1, position);
                if before.is_some() {
                    self.finger_drag += (position - last) / self.fingers.len() as f32;
                }
            }
            TouchPhase::End | TouchPhase::Cancel => self.fingers.retain(|finger| finger.0 != id),
        }
        self.pinching = self.fingers.len() > 1 || (self.pinching && !self.fingers.is_empty());
        if self.pinching || phase == TouchPhase::Cancel {
            self.pressed_at = None;
        }
        (phase == TouchPhase::Move).then_some(Action::Zoom(self.finger_spread()? / before?))
    }

    fn finger_spread(&self) -> Option<f32> {
        let [(_, first), (_, second), ..] = self.fingers[..] else { return None };
        Some(first.distance(second).max(1.0))
    }
}

fn pan_key(key: Key) -> Option<Action> {
    let towards = match key {
        Key::ArrowLeft => vec2(-1.0, 0.0),
        Key::ArrowRight => vec2(1.0, 0.0),
        Key::ArrowUp => vec2(0.0, -1.0),
        Key::ArrowDown => vec2(0.0, 1.0),
        _ => return None,
    };
    Some(Action::Pan(-PAN_STEP * towards))
}

fn zoom_key(key: Key) -> Option<Action> {
    match key {
        Key::Plus | Key::Equals => Some(Action::Zoom(ZOOM_STEP)),
        Key::Minus => Some(Action::Zoom(1.0 / ZOOM_STEP)),
        Key::Num0 => Some(Action::ResetZoom),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
