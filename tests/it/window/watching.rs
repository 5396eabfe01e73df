//! Playing, looking and inspecting.

use bevy_egui::egui::{Event, Key, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use thigmo::{Level, Simulation};

use super::{CTRL, User};
use crate::plan::Plan;

#[test]
fn the_window_shows_the_same_run_as_a_headless_one() {
    let level = Level::open("house").unwrap();
    let mut user = User::with(&level);
    user.press("Heat map");
    user.press("Discs");
    user.key(Key::N);
    user.play_until(20.0);
    user.key(Key::ArrowRight);
    let mut headless = Simulation::new(&level);
    while headless.time_s() < user.now_s() - 1e-6 {
        headless.step();
    }
    assert_eq!(user.bench().frame().animals, headless.animals());
    assert!(user.bench().frame().heat.is_some() && user.bench().frame().trails.len() == 12);
    user.press("Heat map");
    user.press("Trails");
    assert!(user.bench().frame().heat.is_none() && user.bench().frame().trails.len() == 1);
}

#[test]
fn pause_holds_a_step_is_one_time_step_and_restart_returns_to_the_start() {
    let mut user = User::in_yard("Mice(count: 2)");
    let start = user.bench().frame().animals.clone();
    user.press("Step");
    user.key(Key::ArrowRight);
    assert!((user.now_s() - 0.2).abs() < 1e-9);
    user.fill_in("Time step", "2min");
    user.key(Key::ArrowRight);
    assert!((user.now_s() - 120.2).abs() < 1e-9 && user.sees("2:00.2"), "{}", user.now_s());
    user.press("Restart");
    assert!(user.now_s() == 0.0 && user.bench().frame().animals == start);
    user.fill_in("Seed", "18446744073709551615");
    assert!(user.level().to_ron().contains("seed: 18446744073709551615") && user.bench().frame().animals != start);
}

#[test]
fn at_full_speed_the_window_still_answers_and_shows_the_speed_achieved() {
    let mut user = User::in_yard("Mice(count: 2)");
    (0..12).for_each(|_| user.key(Key::ArrowUp));
    user.harness.key_press(Key::Space);
    user.wait_until("an hour has passed", |user| user.now_s() > 3600.0 && user.sees("achieving"));
    user.key(Key::Space);
    let paused_s = user.now_s();
    user.settle();
    assert_eq!(user.now_s(), paused_s);
}

#[test]
fn a_clicked_mouse_tells_what_it_wants_and_why_and_what_walls_hide() {
    let plan = Plan::from_fn(40, 30, 0.1, |[x, y]| (2.0..2.1).contains(&x) && y > 0.5);
    let things = "Mouse(at: (1.5, 1.5), sex: Male), Mouse(at: (1.0, 1.5), sex: Female), Mouse(at: (2.5, 1.5), sex: Female, condition: Immature)";
    let mut user = User::with(&plan.level(things, "paper", "", 1));
    user.click([1.5, 1.5]);
    for words in [
        "Mouse 1, male",
        "A mate",
        "sees a receptive female",
        "Mouse 2, female, a mate, at 50 cm",
        "Mouse 3, female, at 1 m",
    ] {
        assert!(user.sees(words), "{words}");
    }
    let hidden =
        Vec::from_iter(user.bench().frame().inspection.as_ref().unwrap().noticed.iter().map(|other| other.hidden));
    assert_eq!(hidden, [false, true]);
    user.key(Key::ArrowRight);
    assert!(user.sees("going straight to the target") && user.sees("mouse 2, "));
    user.click([2.5, 1.5]);
    assert!(user.sees("too young to mate"));
    user.click([3.5, 0.3]);
    assert!(user.sees("Click a mouse"));
}

#[test]
fn the_wheel_zooms_to_the_pointer_a_drag_pans_and_the_camera_follows() {
    let mut user = User::in_yard("Mouse(at: (3.0, 2.0), sex: Male)");
    let pixels = |user: &User| [[1.0, 1.0], [2.0, 1.0]].map(|place| user.bench().pixel(place.into()));
    let fitted = pixels(&user);
    user.hover([1.0, 1.0]);
    user.harness.event(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 7.0),
        modifiers: Modifiers::NONE,
        phase: TouchPhase::Move,
    });
    user.settle();
    let zoomed = pixels(&user);
    assert!(zoomed[0].distance(fitted[0]) < 0.5 && zoomed[1].x > fitted[1].x + 3.0, "{fitted:?} to {zoomed:?}");
    user.stroke(Modifiers::NONE, &[zoomed[0], zoomed[0] + vec2(20.0, 0.0), zoomed[0] + vec2(60.0, 30.0)]);
    assert!(pixels(&user)[0].distance(zoomed[0] + vec2(60.0, 30.0)) < 0.5);
    user.press("Fit");
    assert_eq!(pixels(&user), fitted);
    let middle = user.bench().pixel([2.0, 1.5].into());
    user.key(Key::N);
    user.press("Follow");
    user.play_until(10.0);
    user.wait_until("the mouse is in the middle", |user| {
        user.bench().pixel(user.bench().frame().animals[0].at).distance(middle) < 2.0
    });
}

#[test]
fn a_parameter_takes_effect_at_once_and_undoes() {
    let mut user = User::in_yard("Mouse(at: (2.0, 1.4), sex: Male)");
    let stride_m = |user: &mut User| {
        let from = user.bench().frame().animals[0].at;
        user.key(Key::ArrowRight);
        from.distance(user.bench().frame().animals[0].at)
    };
    user.press("Parameters");
    user.fill_in("Running speed", "1,5");
    assert!((stride_m(&mut user) - 0.15).abs() < 1e-9);
    user.fill_in("Running speed", "fast");
    user.chord(CTRL, Key::Z);
    assert!((stride_m(&mut user) - 0.025).abs() < 1e-9);
    user.press("wild");
    assert!(!user.level().to_ron().contains("preset"));
}

#[test]
fn help_lists_the_keys_and_the_picker_opens_a_built_in_level() {
    let mut user = User::in_yard("");
    user.key(Key::F1);
    assert!(user.sees("Space") && user.sees("Play or pause") && user.sees("Eyedropper"));
    user.key(Key::Escape);
    user.press("Level:");
    user.press("maze");
    assert!(user.level() == Level::open("maze").unwrap());
}
