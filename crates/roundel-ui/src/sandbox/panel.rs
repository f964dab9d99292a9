//! The controls beside the world, and their keys.

use eframe::egui::{Button, Context, Event, Key, Slider, SliderClamping, Ui};
use roundel_art::Colouring;

use super::Screen;
use super::menu::{FEWEST_BALLS, MOST_BALLS, Preset};
use super::readings::{self, grouped};
use super::simulation::{Command, Gravity, Source};
use super::stage::Tool;
use super::style::heading;

const COLOURINGS: [(Colouring, &str); 4] =
    [(Colouring::Plain, "Plain"), (Colouring::Speed, "Speed"), (Colouring::Load, "Load"), (Colouring::Sleep, "Sleep")];
const DEGREES_A_KEY: f32 = 15.0;
const ZOOM_A_KEY: f32 = 1.5;

fn choice(ui: &mut Ui, chosen: bool, name: &str, key: &str) -> bool {
    ui.add(Button::new(name).selected(chosen)).on_hover_text(format!("Key: {key}")).clicked()
}

impl Screen {
    /// Keys are the panel's while one of its controls has the focus.
    pub(super) fn read_keys(&mut self, context: &Context) {
        if context.egui_wants_keyboard_input() {
            return;
        }
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, pressed: true, repeat, modifiers, .. } if !modifiers.alt => {
                    self.key(key, repeat, modifiers.command)
                }
                _ => {}
            }
        }
    }

    fn key(&mut self, key: Key, repeat: bool, with_command: bool) {
        let scene = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5].iter().position(|&number| number == key);
        match key {
            Key::Plus | Key::Equals => self.stage.zoom = Some(self.stage.zoom.unwrap_or(1.0) * ZOOM_A_KEY),
            Key::Minus => self.stage.zoom = Some(self.stage.zoom.unwrap_or(1.0) / ZOOM_A_KEY),
            Key::F | Key::Num0 => self.stage.camera = None,
            _ if with_command => {}
            Key::Period => self.commands.push(Command::Step),
            Key::ArrowLeft => self.commands.push(Command::TurnGravity(-DEGREES_A_KEY)),
            Key::ArrowRight => self.commands.push(Command::TurnGravity(DEGREES_A_KEY)),
            _ if repeat => {}
            Key::ArrowDown => self.commands.push(Command::Gravity(Gravity { degrees: 0.0, strength: 1.0 })),
            Key::ArrowUp => self.commands.push(Command::Gravity(Gravity { degrees: 0.0, strength: 0.0 })),
            Key::Space => self.commands.push(Command::TogglePause),
            Key::R => self.open(self.source),
            Key::D => self.stage.tool = Tool::Drag,
            Key::P => self.stage.tool = Tool::Pour,
            Key::C => {
                let now = COLOURINGS.iter().position(|&(colouring, _)| colouring == self.colouring).unwrap_or(0);
                self.colour(COLOURINGS[(now + 1) % COLOURINGS.len()].0);
            }
            _ => scene.into_iter().for_each(|index| self.open(Source::Menu(Preset::ALL[index].0, self.count))),
        }
    }

    fn colour(&mut self, colouring: Colouring) {
        self.colouring = colouring;
        self.commands.push(Command::Colour(colouring));
    }

    pub(super) fn panel(&mut self, ui: &mut Ui) {
        self.scenes(ui);
        heading(ui, "Time");
        ui.horizontal(|ui| {
            if choice(ui, self.shown.paused, "Pause", "Space") {
                self.commands.push(Command::TogglePause);
            }
            if choice(ui, false, "Step", "full stop") {
                self.commands.push(Command::Step);
            }
            if choice(ui, false, "Reset", "R") {
                self.open(self.source);
            }
        });
        self.pointer(ui);
        self.gravity(ui);
        heading(ui, "Colour");
        ui.horizontal(|ui| {
            for (colouring, name) in COLOURINGS {
                if choice(ui, self.colouring == colouring, name, "C") {
                    self.colour(colouring);
                }
            }
        });
        readings::legend(ui, &self.shown);
        heading(ui, "Readings");
        readings::table(ui, &self.shown);
    }

    fn scenes(&mut self, ui: &mut Ui) {
        heading(ui, "Scene");
        if let Some(name) = &self.file_name
            && ui.add(Button::new(name).selected(self.source == Source::File).truncate()).clicked()
        {
            self.open(Source::File);
        }
        ui.horizontal(|ui| {
            for (number, (preset, name)) in (1..).zip(Preset::ALL) {
                let chosen = matches!(self.source, Source::Menu(open, _) if open == preset);
                if choice(ui, chosen, name, &format!("{number}")) {
                    self.open(Source::Menu(preset, self.count));
                }
            }
        });
        let sizable = matches!(self.source, Source::Menu(preset, _) if preset.takes_count());
        let slider = Slider::new(&mut self.count, FEWEST_BALLS..=MOST_BALLS).logarithmic(true).text("Balls");
        let slider = slider.custom_formatter(|count, _| grouped(count as u64)).update_while_editing(false);
        ui.add_enabled(sizable, slider.custom_parser(|text| text.replace([',', ' '], "").parse().ok()));
        // A large scene takes a while to build, so it waits for the slider to be let go.
        if let Source::Menu(preset, count) = self.source
            && count != self.count
            && !ui.input(|input| input.pointer.any_down())
        {
            self.open(Source::Menu(preset, self.count));
        }
    }

    fn pointer(&mut self, ui: &mut Ui) {
        heading(ui, "Pointer");
        ui.horizontal(|ui| {
            for (tool, name, key) in [(Tool::Drag, "Drag", "D"), (Tool::Pour, "Pour", "P")] {
                if choice(ui, self.stage.tool == tool, name, key) {
                    self.stage.tool = tool;
                }
            }
            if choice(ui, false, "Fit view", "F") {
                self.stage.camera = None;
            }
        });
        ui.small(match self.stage.tool {
            Tool::Drag => "Drag a ball, and let go to throw it.",
            Tool::Pour if self.shown.view.balls().len() >= MOST_BALLS => "The box is at its limit of balls.",
            Tool::Pour => "Hold the button down to pour.",
        });
        ui.small("Scroll to zoom. Right-drag to pan.");
    }

    fn gravity(&mut self, ui: &mut Ui) {
        heading(ui, "Gravity");
        let mut gravity = self.shown.gravity;
        let turn = Slider::new(&mut gravity.degrees, -180.0..=180.0).suffix("°").fixed_decimals(0).text("Turn");
        let turned = ui.add(turn.clamping(SliderClamping::Edits)).on_hover_text("Keys: left and right").changed();
        let pull = Slider::new(&mut gravity.strength, 0.0..=3.0).suffix("×").fixed_decimals(2).text("Pull");
        let pulled = ui.add(pull.clamping(SliderClamping::Edits)).on_hover_text("Keys: up for 0, down for 1").changed();
        if turned && gravity.strength == 0.0 {
            gravity.strength = 1.0;
        }
        if turned || pulled {
            self.shown.gravity = gravity;
            self.commands.push(Command::Gravity(gravity));
        }
    }
}
