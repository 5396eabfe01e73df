//! The model's behaviour.

mod contour;
mod determinism;
mod editing;
mod figure4;
mod invariants;
mod mating;
mod real_maps;
mod soak;
mod wild;

use std::collections::BTreeMap;

use thigmo::Simulation;

use crate::plan::Place;

/// Each animal's timed path through the last tick, by its number.
fn paths(simulation: &Simulation) -> BTreeMap<u32, Vec<(f64, Place)>> {
    let mut paths = BTreeMap::new();
    simulation
        .each_path(None, |id, knots| _ = paths.insert(id.0, knots.map(|(t_s, at)| (t_s, at.to_array())).collect()));
    paths
}

/// Runs on for `duration_s`, and returns every corner of the first animal's way.
fn way(simulation: &mut Simulation, duration_s: f64) -> Vec<Place> {
    let (end_s, mut way) = (simulation.time_s() + duration_s, Vec::new());
    while simulation.time_s() < end_s {
        simulation.tick();
        way.extend(paths(simulation)[&1].iter().map(|(_, at)| *at));
    }
    way.dedup();
    way
}

/// Runs on for `steps`, and returns where the first animal is after each.
fn samples(simulation: &mut Simulation, steps: usize) -> Vec<Place> {
    let step = |_| {
        simulation.step();
        simulation.animals()[0].at.to_array()
    };
    (0..steps).map(step).collect()
}

fn share<T>(items: impl IntoIterator<Item = T>, test: impl FnMut(T) -> bool) -> f64 {
    let passed: Vec<bool> = items.into_iter().map(test).collect();
    passed.iter().filter(|passed| **passed).count() as f64 / passed.len() as f64
}

fn mouse(at: Place, sex: &str) -> String {
    format!("Mouse(at: ({:?}, {:?}), sex: {sex}),", at[0], at[1])
}
