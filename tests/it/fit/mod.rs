//! The `lab` mouse, and fitting the model to tracks.

mod estimating;
mod lab;
mod param_file;
mod steering;

use thigmo::{Level, Simulation};

use crate::plan::{Place, configured, distance};

fn open_field(preset: &str, settings: &str, seed: u64) -> Level {
    configured(Level::open("open-field").unwrap(), preset, settings, seed)
}

/// Where the first animal is seen every 0.2 s.
fn track(level: &Level, duration_s: f64) -> Vec<Place> {
    let mut simulation = Simulation::new(level);
    let sample = |index: u32| {
        let t_s = f64::from(index) / 5.0;
        while simulation.time_s() < t_s {
            simulation.tick();
        }
        simulation.animals_at(t_s)[0].at.to_array()
    };
    (0..=(duration_s * 5.0) as u32).map(sample).collect()
}

fn length_m(track: &[Place]) -> f64 {
    track.windows(2).map(|step| distance(step[0], step[1])).sum()
}

/// Every corner of the first animal's true way, which has no sway or tracker noise.
fn true_way(level: &Level, duration_s: f64) -> Vec<Place> {
    let (mut simulation, mut way) = (Simulation::new(level), Vec::new());
    while simulation.time_s() < duration_s {
        simulation.tick();
        simulation.each_path(Some(thigmo::AgentId(1)), |_, knots| way.extend(knots.map(|(_, at)| at.to_array())));
    }
    way.dedup();
    way
}
