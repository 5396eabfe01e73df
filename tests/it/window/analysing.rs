//! The Analysis panel, and real animals in the window.

use thigmo::internal::analysis::{ReadOptions, read};

use super::*;
use crate::support::{succeeds, table};

/// It goes east at 0.125 m/s for 20 s.
fn load_a_real_mouse(user: &mut User) {
    let rows = (0..=200).map(|row| format!("{},{},1.5\n", f64::from(row) / 10.0, 0.5 + f64::from(row) / 80.0));
    std::fs::write(user.file("ann.csv"), format!("t,x,y\n{}", String::from_iter(rows))).unwrap();
    let reading = read(&[user.file("ann.csv")], &ReadOptions::default(), user.level().map()).unwrap();
    user.harness.state_mut().load_tracks(reading);
    user.wait_to_see("0.125");
}

fn replayed(user: &User) -> Vec<Place> {
    let frame = user.bench().frame();
    frame.replay.iter().flat_map(|replay| replay.places(frame.t_s)).map(|(_, at)| at.into()).collect()
}

#[test]
fn the_panel_shows_the_figures_that_the_command_gives() {
    let mut user = User::in_yard("Mouse(at: (1.0, 1.0), sex: Male)");
    user.press("Analysis");
    user.wait_to_see("once mice have run");
    user.play_until(20.0);
    let until_s = (user.now_s() * 5.0 + 1e-6).floor() / 5.0;
    succeeds(user.folder.path(), &format!("run yard.ron --for {until_s} --sample 0.2s --out run"));
    succeeds(user.folder.path(), "analyse run --out figures");
    let mouse = table(user.file("figures/animals.csv")).remove(0);
    for (label, column) in [("Share of time by a wall", "wall_share"), ("Mean turn (degrees)", "turn_deg")] {
        user.wait_until(label, |user| {
            let shown = user.words().into_iter().skip_while(|words| words != label).nth(1);
            shown
                .and_then(|shown| shown.parse::<f64>().ok())
                .is_some_and(|it| (it / mouse.number(column) - 1.0).abs() < 0.005)
        });
    }
}

#[test]
fn a_real_mouse_follows_the_runs_clock_until_it_is_unloaded() {
    let mut user = User::in_yard("Mouse(at: (1.0, 1.0), sex: Male)");
    load_a_real_mouse(&mut user);
    user.play_until(2.0);
    user.key(Key::ArrowLeft);
    let expected = [0.5 + 0.125 * user.now_s(), 1.5];
    assert!(crate::plan::distance(replayed(&user)[0], expected) < 1e-3);
    user.press("Unload");
    assert!(replayed(&user).is_empty() && user.sees("Load real tracks"));
}

#[test]
fn two_buttons_make_the_run_comparable_with_the_real_mice() {
    let mut user = User::in_yard("Mouse(at: (1.0, 1.0), sex: Male)");
    load_a_real_mouse(&mut user);
    user.press("Use the lab preset");
    user.press("Run as long (0:20.0)");
    assert!((user.now_s() - 20.0).abs() < 1e-6 && user.bench().frame().level.to_ron().contains("\"lab\""));
    assert!(!user.sees("Run as long") && !user.sees("Use the lab preset"));
}
