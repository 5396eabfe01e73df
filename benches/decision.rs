//! What one decision costs, with the sensor's look, on every step of 25 journeys through cluttered levels.

use std::hint::black_box;
use std::time::Instant;

use thigmo::internal::navigation::*;
use thigmo::internal::{Params, Point, Thing};
use thigmo::{Error, Level, Preset};

const REPEATS: usize = 41;

fn main() -> Result<(), Error> {
    let (usual, navigator) = (Params::of(Preset::Paper).navigation(), Navigator::built_in(Method::Fuzzy));
    println!("Microseconds a decision on one thread, from the median of {REPEATS} repeats of each journey");
    for name in ["nav-clutter", "nav-environment-9", "nav-maze"] {
        let level = Level::open(name)?;
        let (map, ends) = (level.map(), Vec::from_iter(level.things().iter().filter_map(Thing::at)));
        let (mut poses, to) = (Vec::new(), ends[1]);
        for seed in 0..25 {
            let task = Task { from: ends[0], to, shortest_m: ends[0].distance(to), seed };
            let mut pose = (task.from, task.first_facing());
            let mut journey = vec![pose];
            attempt(map, &navigator, &usual, &task, |at, _| {
                pose = (at, (at - pose.0).normalize_or(pose.1));
                journey.push(pose);
            });
            poses.push(journey);
        }
        let decisions: usize = poses.iter().map(Vec::len).sum();
        for (what, settings) in [("as run", usual), ("all by the behaviours", Settings { escape: false, ..usual })] {
            let time_us = |journey: &[(Point, Point)]| {
                let (started, mut unit, mut escape) = (Instant::now(), Task::dice(1, 0), Escape::default());
                for &(at, facing) in journey {
                    let scan = Scan::take(map, at, facing, &settings, &mut unit);
                    let situation = Situation::new(scan, facing, to - at, &settings);
                    black_box(navigator.decide(&mut escape, &situation, &settings));
                }
                started.elapsed().as_secs_f64() * 1e6
            };
            // Journeys take turns, so that the processor cannot learn one by heart.
            let rounds = Vec::from_iter((0..REPEATS).map(|_| Vec::from_iter(poses.iter().map(|it| time_us(it)))));
            let median_us = |journey: usize| {
                let mut times_us = Vec::from_iter(rounds.iter().map(|round| round[journey]));
                times_us.sort_by(f64::total_cmp);
                times_us[REPEATS / 2]
            };
            println!("{name:18} {what:22} {:.2}", (0..poses.len()).map(median_us).sum::<f64>() / decisions as f64);
        }
    }
    Ok(())
}
