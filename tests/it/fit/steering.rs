//! A mouse that runs at a point ahead, on any map and at any time step.

use std::collections::HashSet;

use thigmo::internal::{Params, mean_speed_m_s};

use super::{length_m, open_field, track, true_way};
use crate::plan::{Plan, distance};
use crate::support::Random;

#[test]
fn a_lone_mouse_goes_the_same_way_at_any_time_step() {
    for (preset, seed) in ["lab", "wild"].into_iter().flat_map(|preset| (0..4).map(move |seed| (preset, seed))) {
        let [usual, others @ ..] =
            ["dt=0.1s", "dt=0.02s", "dt=0.37s", "dt=1s"].map(|dt| track(&open_field(preset, dt, seed), 30.0));
        assert!(length_m(&usual) > 1.0);
        for other in others {
            let apart_m = usual.iter().zip(other).map(|(a, b)| distance(*a, b)).fold(0.0, f64::max);
            assert!(apart_m < 0.001, "{preset}, seed {seed}: {apart_m} m apart");
        }
    }
}

#[test]
fn a_mouse_that_looks_ahead_still_gets_through_every_room_of_a_maze() {
    for (seed, (cell_m, width)) in (0..).zip([(0.01, 4), (0.01, 15), (0.02, 3), (0.05, 1), (0.1, 2), (1.0, 1)]) {
        let (plan, pitch) = (Plan::maze(&mut Random(seed), 4, width, cell_m), width as i64 + 1);
        // Twice the length of all the walls, at a tenth of its running speed.
        let duration_s = 2.0 * (32.0 * pitch as f64 * cell_m) / 0.03 + 120.0;
        for preset in ["lab", "wild"] {
            let settings = "turn_back_share=0 excursions_per_min=0 awake_night_share=1 dt=1s";
            let way = true_way(&plan.level("Mice(count: 1)", preset, settings, seed), duration_s);
            assert!(way.windows(2).all(|leg| !plan.touches_wall(leg[0], leg[1])));
            let rooms: HashSet<_> =
                way.iter().map(|&at| plan.square(at)).map(|(x, y)| (x / pitch, y / pitch)).collect();
            assert_eq!(rooms.len(), 16, "{preset}, cells of {cell_m} m, corridors of {width}");
        }
    }
}

#[test]
fn looking_ahead_cuts_corners() {
    let nearest_to_a_corner_m = |look_ahead_s: f64| {
        let settings = format!("look_ahead_s={look_ahead_s}");
        let track = track(&open_field("paper", &settings, 1), 120.0);
        let mut gaps_m = Vec::from_iter(track.iter().map(|at| distance(at.map(|m| m.min(0.4 - m)), [0.0; 2])));
        gaps_m.sort_by(f64::total_cmp);
        gaps_m[30]
    };
    let (on_the_rail, cutting) = (nearest_to_a_corner_m(0.0), nearest_to_a_corner_m(0.4));
    assert!(on_the_rail < 0.05 && cutting > on_the_rail + 0.01, "{on_the_rail} and {cutting}");
}

#[test]
fn the_mean_speed_for_long_steps_is_that_of_a_mouse_that_wanders_in_a_room() {
    let room = Plan::from_fn(30, 30, 0.1, |_| false);
    let average = "dt=1s awake_night_share=1 novelty_speed=0 novelty_unrest=0 speed_spread=0 pause_spread=0";
    for (preset, changes) in [
        ("paper", ""),
        ("wild", ""),
        ("lab", ""),
        ("wild", "speed_m_s=0.5"),
        ("wild", "pause_s=2 shuffle_share=0"),
        ("wild", "dart_s=4 corner_s=6"),
    ] {
        let mut params = Params::of(preset.parse().unwrap());
        changes
            .split_whitespace()
            .filter_map(|change| change.split_once('='))
            .for_each(|(name, value)| params.set(name, value).unwrap());
        let level = |seed| room.level("Mice(count: 1)", preset, &format!("{average} {changes}"), seed);
        let measured_m_s = (0..10).map(|seed| length_m(&true_way(&level(seed), 1200.0))).sum::<f64>() / 12_000.0;
        let ratio = mean_speed_m_s(&params) / measured_m_s;
        println!("{preset} {changes}: {measured_m_s:.4} m/s, and the formula gives {ratio:.3} of that");
        assert!((ratio - 1.0).abs() < if changes.is_empty() { 0.04 } else { 0.15 }, "{preset} {changes}: {ratio}");
    }
}
