//! The Experiments panel.

use std::fs;

use super::*;
use crate::support::{succeeds, table};

fn at_the_panel() -> User {
    let mut user = User::in_yard("Mice(count: 8)");
    user.harness.state_mut().run_experiments_with(env!("CARGO_BIN_EXE_thigmo").into());
    user.key(Key::F2);
    user
}

#[test]
fn the_panel_gives_the_commands_results_and_a_row_plays_as_it_ran() {
    let mut user = at_the_panel();
    user.fill_in("Perception (m)", "0.2..0.6 by 0.4");
    user.fill_in("Seeds", "2");
    user.fill_in("Each lasts", "5s");
    user.press("Run the experiment");
    user.wait_to_see("Saved the experiment");
    let sweep = "sweep yard.ron --vary perception_m=0.2,0.6 --seeds 2 --for 5s";
    succeeds(user.folder.path(), &format!("{sweep} --sample 1s --out command"));
    let results = |user: &User, name: &str| fs::read_to_string(user.file(name).join("results.csv")).unwrap();
    assert_eq!(results(&user, "experiment-1"), results(&user, "command"));

    user.press("Watch run 4");
    user.wait_until("it has played", |user| user.now_s() > 0.0);
    user.key(Key::Space);
    user.chord(CTRL, Key::Backspace);
    (0..10).for_each(|_| user.key(Key::ArrowRight));
    let tracks = table(user.file("command/runs/4/tracks.csv"));
    let tracks = Vec::from_iter(tracks.iter().filter(|row| row.number("t_s") == 1.0));
    assert_eq!((tracks.len(), user.now_s()), (8, 1.0));
    for (animal, row) in user.bench().frame().animals.iter().zip(tracks) {
        assert!(animal.at.distance(row.place().into()) < 1e-3);
    }

    // Watching has replaced the level, but not the experiment's.
    user.key(Key::F2);
    user.fill_in("Seeds", "1");
    user.press("Run the experiment");
    user.wait_to_see("2 of 2 runs done");
    user.wait_to_see("Copy the folder");
    assert_eq!(table(user.file("experiment-2/results.csv"))[0].text("level"), "yard");
    assert_eq!(results(&user, "experiment-1"), results(&user, "command"));
}

#[test]
fn a_sweep_from_elsewhere_opens_and_goes_on() {
    let mut user = at_the_panel();
    user.fill_in("Perception (m)", "1, 500");
    assert!(user.sees("cannot be `500`"));
    succeeds(user.folder.path(), "sweep maze --vary preset=wild,paper --seeds 2 --for 2s --shard 1/2 --out part");
    user.open("part");
    user.wait_to_see("Go on");
    assert!(user.sees("2 of 4 runs done"));
    user.press("Go on");
    user.wait_to_see("Saved the experiment");
    assert!(table(user.file("part/results.csv")).iter().all(|row| row.text("status") == "done"));
}

#[test]
fn stop_ends_a_long_sweep() {
    let mut user = at_the_panel();
    user.fill_in("Each lasts", "300d");
    user.press("Run the experiment");
    user.press("Stop");
    user.wait_to_see("Go on");
    assert!(user.sees("0 of 30 runs done"));
}

#[test]
fn two_levels_are_compared_over_days_in_long_steps() {
    let mut user = at_the_panel();
    Level::open("maze").unwrap().save(user.file("other.ron")).unwrap();
    user.harness.get_by_value("Add a level").click();
    user.settle();
    user.press("From a file…");
    user.press_starting("other.ron");
    user.key(Key::Enter);
    user.fill_in("Seeds", "1");
    user.fill_in("Each lasts", "2d");
    assert!(user.sees("Days are slow"));
    user.fill_in("In steps of", "1h");
    assert!(!user.sees("Days are slow"));
    user.press("Run the experiment");
    user.wait_to_see("Saved the experiment");
    succeeds(user.folder.path(), "sweep --vary level=yard.ron,other.ron --dt 1h --seeds 1 --for 2d --out command");
    let results = |name: &str| fs::read_to_string(user.file(name).join("results.csv")).unwrap();
    assert_eq!(results("experiment-1"), results("command"));
}
