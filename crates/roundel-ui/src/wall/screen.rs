//! What the mouse, fingers and keys do to the medal wall. It needs no window.

use eframe::egui::{CursorIcon, Event, Key, PointerButton, Pos2, TouchPhase};
use roundel_art::{Showcase, Viewport};
use roundel_medals::{Error, Tilt, Vec2};

use super::FIRST_SIZE;

/// The mouse's number among the pointers. The first finger acts as the mouse too.
const MOUSE: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Medal,
    Dial,
    Button,
}

pub(crate) struct WallScreen {
    pub(super) showcase: Showcase,
    grips: Vec<(u64, Grip)>,
    arrows_down: Vec<(Key, Vec2)>,
}

impl WallScreen {
    pub(crate) fn new(medals: usize, seed: u64) -> Result<Self, Error> {
        let showcase = Showcase::new(medals, seed, Viewport::new(FIRST_SIZE, 1.0, 1.0), true)?;
        Ok(Self { showcase, grips: Vec::new(), arrows_down: Vec::new() })
    }

    pub(super) fn handle(&mut self, event: &Event) {
        // The wall refuses only positions that are not finite, and such an event is best ignored.
        let _ = self.try_handle(event);
    }

    fn try_handle(&mut self, event: &Event) -> Result<(), Error> {
        let point = |at: Pos2| Vec2::new(at.x, at.y);
        let touching = self.grips.iter().any(|&(pointer, _)| pointer != MOUSE);
        match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => match pressed {
                true if touching => Ok(()),
                true => self.press(MOUSE, point(pos)),
                false => self.release(MOUSE, Some(point(pos))),
            },
            Event::PointerMoved(pos) => self.drag(MOUSE, point(pos)),
            Event::Touch { id, phase, pos, .. } => match phase {
                TouchPhase::Start => self.press(id.0, point(pos)),
                TouchPhase::Move => self.drag(id.0, point(pos)),
                TouchPhase::End => self.release(id.0, Some(point(pos))),
                TouchPhase::Cancel => self.release(id.0, None),
            },
            Event::Key { key, pressed: false, .. } => {
                self.arrows_down.retain(|&(held, _)| held != key);
                Ok(())
            }
            Event::Key { key, repeat: false, modifiers, .. } if !modifiers.command && !modifiers.alt => self.key(key),
            // The releases of keys and buttons that are down will go elsewhere.
            Event::WindowFocused(false) => {
                self.arrows_down.clear();
                self.grips.drain(..).for_each(|(pointer, _)| self.showcase.wall.release(pointer));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// An arrow lowers that edge, and two lower a corner. The tilt stays when the keys come up.
    fn key(&mut self, key: Key) -> Result<(), Error> {
        let toward = match key {
            Key::ArrowLeft | Key::A => Vec2::new(-1.0, 0.0),
            Key::ArrowRight | Key::D => Vec2::new(1.0, 0.0),
            Key::ArrowUp | Key::W => Vec2::new(0.0, -1.0),
            Key::ArrowDown | Key::S => Vec2::new(0.0, 1.0),
            Key::Space | Key::Enter => return self.showcase.wall.shake(1.0),
            _ => return Ok(()),
        };
        self.arrows_down.retain(|&(_, held)| held.dot(toward) == 0.0);
        self.arrows_down.push((key, toward));
        self.tilt(self.arrows_down.iter().fold(Vec2::ZERO, |sum, &(_, toward)| sum + toward))
    }

    fn tilt(&mut self, vector: Vec2) -> Result<(), Error> {
        Tilt::new(vector).map(|tilt| self.showcase.wall.set_tilt(tilt))
    }

    fn in_case(&self, at: Vec2) -> Vec2 {
        at - self.showcase.case().min
    }

    fn grip_at(&self, at: Vec2) -> Option<Grip> {
        if self.showcase.dial().contains(at) {
            Some(Grip::Dial)
        } else if self.showcase.shake_button().contains(at) {
            Some(Grip::Button)
        } else {
            self.showcase.wall.medal_at(self.in_case(at)).map(|_| Grip::Medal)
        }
    }

    fn grip_of(&self, pointer: u64) -> Option<Grip> {
        self.grips.iter().find(|grip| grip.0 == pointer).map(|grip| grip.1)
    }

    fn press(&mut self, pointer: u64, at: Vec2) -> Result<(), Error> {
        self.release(pointer, None)?;
        self.grips.extend(self.grip_at(at).map(|grip| (pointer, grip)));
        let in_case = self.in_case(at);
        match self.showcase.wall.medal_at(in_case) {
            Some(medal) => self.showcase.wall.grab(pointer, medal, in_case),
            None => self.drag(pointer, at),
        }
    }

    fn drag(&mut self, pointer: u64, at: Vec2) -> Result<(), Error> {
        let in_case = self.in_case(at);
        match self.grip_of(pointer) {
            Some(Grip::Medal) => self.showcase.wall.drag(pointer, in_case),
            Some(Grip::Dial) => self.tilt(self.showcase.tilt_at(at)),
            Some(Grip::Button) | None => Ok(()),
        }
    }

    /// `at` is `None` when the press was cancelled. A button needs both the press and the release.
    fn release(&mut self, pointer: u64, at: Option<Vec2>) -> Result<(), Error> {
        let clicked = [self.grip_of(pointer), at.and_then(|at| self.grip_at(at))] == [Some(Grip::Button); 2];
        self.grips.retain(|grip| grip.0 != pointer);
        self.showcase.wall.release(pointer);
        if clicked { self.showcase.wall.shake(1.0) } else { Ok(()) }
    }

    pub(super) fn cursor(&self, at: Vec2) -> CursorIcon {
        match (self.grip_of(MOUSE), self.grip_at(at)) {
            (Some(Grip::Medal | Grip::Dial), _) => CursorIcon::Grabbing,
            (_, Some(Grip::Medal | Grip::Dial)) => CursorIcon::Grab,
            (_, Some(Grip::Button)) => CursorIcon::PointingHand,
            (_, None) => CursorIcon::Default,
        }
    }
}

#[cfg(test)]
mod tests;
