//! Plays the sandbox with egui's own input, a step to a frame, and no window.

use eframe::egui::{Event, Key, Modifiers, PointerButton, RawInput, Rect, pos2};
use roundel_art::WorldCamera;
use roundel_physics::{Ball, Vec2};
use roundel_scene::{Quality, Scene};

use super::menu::{FEWEST_BALLS, MOST_BALLS};
use super::*;

const ONE_BALL: &str = r#""gravity": [0, 100], "balls": [{"x": 20, "y": 95, "radius": 5, "mass": 2}]"#;

struct Bench {
    context: Context,
    screen: Screen,
    simulation: Simulation,
}

impl Bench {
    fn new(keys: &str) -> Self {
        let scene = Scene::read(format!(r#"{{"width": 100, "height": 100, {keys}}}"#).as_bytes()).unwrap();
        let options = SandboxOptions { scene: Some(("mine".into(), Runner::new(&scene).unwrap())), threads: 1 };
        let context = Context::default();
        let (screen, simulation) = Screen::new(&context, options);
        let mut bench = Self { context, screen, simulation };
        bench.run(2);
        bench
    }

    fn frame(&mut self, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), FIRST_SIZE.into()));
        let input = RawInput { screen_rect, events, ..RawInput::default() };
        self.context.run_ui(input, |ui| self.screen.frame(ui)).textures_delta.clear();
        self.screen.commands.drain(..).for_each(|command| self.simulation.apply(command));
        if self.simulation.is_running() {
            self.simulation.step();
        }
        if self.simulation.has_news {
            self.screen.show(self.simulation.snapshot());
        }
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn key(&mut self, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        self.frame(vec![event(true), event(false)]);
    }

    fn camera(&self) -> WorldCamera {
        let whole = WorldCamera::fitting(self.screen.shown.view.bounds(), [FIRST_SIZE[0] - PANEL_WIDTH, FIRST_SIZE[1]]);
        self.screen.stage.camera.unwrap_or(whole)
    }

    /// Moves the pointer to a place in the world, and there presses or releases the button if asked.
    fn point(&mut self, place: [f32; 2], pressed: Option<bool>) {
        let pos = <[f32; 2]>::from(self.camera().point(place.into())).into();
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.frame([Event::PointerMoved(pos)].into_iter().chain(pressed.map(button)).collect());
    }

    fn ball(&self) -> Ball {
        self.screen.shown.view.balls()[0]
    }
}

#[test]
fn a_ball_is_dragged_held_and_thrown() {
    let mut bench = Bench::new(ONE_BALL);
    bench.point([20.0, 95.0], Some(true));
    bench.point([30.0, 40.0], None);
    bench.run(40);
    assert!((bench.ball().position - Vec2::new(30.0, 40.0)).length() < 0.5, "{:?}", bench.ball());
    (1..6u8).for_each(|frame| bench.point([30.0 + 2.0 * f32::from(frame), 40.0], None));
    bench.point([42.0, 40.0], Some(false));
    bench.run(5);
    assert!((90.0..130.0).contains(&bench.ball().velocity.x), "{:?}", bench.ball());
}

#[test]
fn poured_balls_do_not_take_the_ids_of_a_scenes_events() {
    let events = r#"[{"step": 60, "add": {"x": 90, "y": 9, "radius": 1}}, {"step": 61, "ball": 1, "radius": 3}]"#;
    let mut bench = Bench::new(&format!(r#"{ONE_BALL}, "events": {events}"#));
    bench.key(Key::P);
    bench.point([50.0, 20.0], Some(true));
    bench.run(40);
    bench.point([50.0, 20.0], Some(false));
    let count = bench.screen.shown.view.balls().len();
    bench.run(30);
    let radii: Vec<f32> = bench.screen.shown.view.balls().iter().map(|ball| ball.radius).collect();
    assert!(count > 3, "{count}");
    assert_eq!(radii, [vec![5.0; count], vec![3.0]].concat());
}

#[test]
fn rest_asks_for_no_frames_but_a_late_event_still_happens() {
    let mut bench = Bench::new(&format!(r#"{ONE_BALL}, "events": [{{"step": 200, "gravity": [-200, 0]}}]"#));
    bench.run(150);
    bench.simulation.step();
    assert!(bench.simulation.is_running() && !bench.simulation.has_news);
    bench.run(300);
    assert_eq!(bench.screen.title(), "Roundel · mine · 1 ball · at rest");
    assert_eq!((bench.screen.shown.gravity.degrees, bench.screen.shown.gravity.strength), (-90.0, 2.0));
    assert!(!bench.simulation.is_running() && !bench.context.has_requested_repaint());
}

#[test]
fn keys_pause_step_turn_gravity_and_reset() {
    let mut bench = Bench::new(ONE_BALL);
    [Key::Space, Key::Period, Key::Period].into_iter().for_each(|key| bench.key(key));
    bench.run(10);
    assert_eq!(bench.screen.title(), "Roundel · mine · 1 ball · paused at step 4");
    (0..6).for_each(|_| bench.key(Key::ArrowRight));
    bench.key(Key::Space);
    bench.run(29);
    assert!((bench.ball().velocity.x - 50.0).abs() < 1.0, "{:?}", bench.ball());
    let total = bench.screen.shown.kinetic_energy + bench.screen.shown.potential_energy;
    assert!((total / (2.0 * 100.0 * 80.0) - 1.0).abs() < 0.01, "{total}");
    [Key::Space, Key::Num4, Key::R].into_iter().for_each(|key| bench.key(key));
    assert_eq!(bench.screen.title(), "Roundel · Break · 16 balls · paused at step 0");
}

#[test]
fn the_view_zooms_within_limits_pans_and_fits_again() {
    let mut bench = Bench::new(ONE_BALL);
    let whole = bench.camera();
    (0..20).for_each(|_| bench.key(Key::Plus));
    assert!((bench.camera().length(5.0) - 200.0).abs() < 0.1);
    let before = bench.camera().point(Vec2::new(53.0, 52.0));
    bench.point([50.0, 50.0], Some(true));
    bench.point([53.0, 52.0], None);
    assert!((bench.camera().point(Vec2::new(50.0, 50.0)) - before).length() < 0.1);
    bench.key(Key::F);
    assert_eq!(bench.camera(), whole);
}

#[test]
fn every_scene_on_the_menu_starts_with_its_balls_apart() {
    for (preset, count) in Preset::ALL.into_iter().flat_map(|(it, _)| [FEWEST_BALLS, 777, MOST_BALLS].map(|n| (it, n)))
    {
        let scene = preset.scene(count);
        let quality = Quality::measure(&scene, Runner::new(&scene).unwrap().world().balls());
        assert!(quality.overlap_max < 1e-3 && quality.escaped == 0, "{preset:?} of {count}: {quality:?}");
        assert_eq!(scene.balls.len() == count, preset.takes_count());
    }
}

#[test]
fn figures_keep_four_digits_in_any_unit() {
    assert_eq!(
        [0.0, 0.012346, 2.5, 1234.4, 5.4321e12].map(readings::figure),
        ["0", "0.01235", "2.500", "1,234", "5.432e12"]
    );
    assert_eq!([7, 1005, 100_000].map(readings::grouped), ["7", "1,005", "100,000"]);
}
