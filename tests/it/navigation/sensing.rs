//! One look, and one decision.

use thigmo::Level;
use thigmo::internal::Point;
use thigmo::internal::navigation::*;

use super::{assert_near, usual};
use crate::plan::Plan;
use crate::support::Random;

const EYE: Point = Point::new(2.0, 2.0);

/// A square of 4 m.
fn room(cell_m: f64, is_wall: impl Fn([f64; 2]) -> bool) -> Level {
    let cells = (4.0 / cell_m).round() as usize;
    Level::from_ron(&Plan::from_fn(cells, cells, cell_m, is_wall).text("")).unwrap()
}

fn facing_east(level: &Level, goal: Point, settings: &Settings) -> Situation {
    let scan = Scan::take(level.map(), EYE, Point::X, settings, || 0.5);
    Situation::new(scan, Point::X, goal - EYE, settings)
}

fn decision(level: &Level, goal: Point, settings: &Settings) -> Step {
    Navigator::built_in(Method::Fuzzy).decide(&mut Escape::default(), &facing_east(level, goal, settings), settings)
}

#[test]
fn the_sensor_reads_in_its_own_cells_whatever_the_maps_and_sees_nothing_behind() {
    for (map_cell_m, cell_m) in [(0.2, 0.1), (0.02, 0.1), (0.2, 0.25)] {
        let level = room(map_cell_m, |[x, _]| !(1.8..2.2).contains(&x));
        let scan = facing_east(&level, Point::ZERO, &Settings { cell_m, ..usual() }).scan;
        for (ray, reading) in scan.readings.into_iter().enumerate() {
            let angle = (-84.375 + 11.25 * ray as f64).to_radians();
            assert_near(reading, (0.2 / angle.cos() / cell_m).min(5.0), 1e-4);
        }
    }
}

#[test]
fn the_most_noise_has_a_standard_deviation_just_under_60_percent() {
    let (level, mut random) = (room(0.1, |[x, _]| x > 2.1), Random(1));
    let settings = Settings { noise: 1.0, ..usual() };
    let truth = 1.0 / 5.625f64.to_radians().cos();
    let look =
        |_| f64::from(Scan::take(level.map(), EYE, Point::X, &settings, || random.unit()).readings[8]) / truth - 1.0;
    let errors = Vec::from_iter((0..4000).map(look));
    assert_near(errors.iter().sum::<f64>() / 4000.0, 0.0, 0.03);
    assert_near((errors.iter().map(|error| error * error).sum::<f64>() / 4000.0).sqrt(), 0.577, 0.02);
}

#[test]
fn optimism_changes_the_heading_chosen() {
    // A wall stands between it and the goal, and there is a clear way round, far off to the right.
    let (level, goal) = (room(0.05, |[x, y]| (2.15..2.25).contains(&x) && y > 1.8), Point::new(3.9, 2.2));
    let (navigator, situation) = (Navigator::built_in(Method::Fuzzy), facing_east(&level, goal, &usual()));
    let [(wary, wary_winner), (bold, bold_winner)] = [0.0, 1.0].map(|optimism| {
        let Reasoning { behaviours, chosen, winner, .. } = explain(navigator.rules(), &situation, optimism);
        let mut weights = Vec::from_iter(behaviours.iter().map(|(_, weights, _)| weights[chosen]));
        let winner = weights[winner];
        weights.sort_by(f32::total_cmp);
        (weights, winner)
    });
    assert!(wary[0] > bold[0] && bold[2] > wary[2], "{wary:?} and {bold:?}");
    assert_eq!([wary_winner, bold_winner], [wary[0], bold[2]]);
    let [wary, bold] = [0.0, 1.0].map(|optimism| decision(&level, goal, &Settings { optimism, ..usual() }).turn);
    assert!(wary > 0.3 && bold < -0.3, "{wary} and {bold}");
}

#[test]
fn it_runs_in_the_open_and_slows_among_walls() {
    let goal = Point::new(3.9, 2.0);
    let open = decision(&room(0.1, |_| false), goal, &usual());
    let boxed = decision(&room(0.1, |[x, y]| x > 2.1 || (y - 2.0).abs() > 0.1), goal, &usual());
    assert!(open.turn.abs() < 0.01 && open.length_m > 0.024 && open.length_m <= 0.025, "{open:?}");
    assert!(boxed.length_m < 0.7 * open.length_m, "{boxed:?}");
}

#[test]
fn a_wall_beyond_the_sensors_range_changes_nothing() {
    let goal = Point::new(3.9, 2.2);
    let wall_at = |from: f64| decision(&room(0.1, |[x, y]| x > from && x < 3.0 && y > 1.9), goal, &usual());
    assert_eq!(wall_at(2.6), wall_at(9.0));
    assert_ne!(wall_at(2.3), wall_at(9.0));
}
