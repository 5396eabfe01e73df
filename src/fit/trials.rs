//! Simulated animals, put through the same test as the real ones and measured by the same code.

use super::linear::Matrix;
use super::profile::profile;
use crate::analysis::{Arena, Bands, Method, Samples};
use crate::level::{Level, Params, Sex, Thing};
use crate::map::Point;
use crate::parallel::in_parallel;
use crate::sim::Simulation;

/// Mice share a run, to share its costs. They cannot see or touch each other.
pub(super) const MICE_PER_RUN: usize = 6;

/// The test that the real animals took.
pub(super) struct Trial<'a> {
    pub(super) level: &'a Level,
    pub(super) method: Method,
    pub(super) bands: Bands,
    pub(super) duration_s: f64,
    /// Where they were first seen.
    pub(super) starts: Vec<Point>,
    pub(super) threads: usize,
}

impl Trial<'_> {
    pub(super) fn profile(&self, samples: &Samples) -> Vec<f64> {
        profile(samples, &Arena { map: self.level.map(), bands: self.bands }, self.method.pause_m_s)
    }

    /// The profiles of the mice of one run with each set of parameters, or `None` once `go_on` is false.
    /// The runs take their seeds in order from `first_seed`, so the number of threads is no matter.
    pub(super) fn run_all(
        &self,
        sets: &[Params],
        first_seed: u64,
        go_on: &(dyn Fn() -> bool + Sync),
    ) -> Option<Vec<Matrix>> {
        let run = |index: usize| go_on().then(|| self.run(&sets[index], first_seed + index as u64)).ok_or(());
        in_parallel(sets.len(), self.threads, run).ok()
    }

    fn run(&self, params: &Params, seed: u64) -> Matrix {
        let mut level = self.level.clone();
        // A lone mouse goes the same way at any step up to a second, and the longest is the quickest.
        let alone = Params { dt: 1.0, perception_m: 0.0, solid_bodies: false, ..params.clone() };
        let alone = Params { contacts: false, territory_m: 0.0, scent_s: 0.0, ..alone };
        level.params = Params { awake_night_share: 1.0, awake_day_share: 1.0, ..alone };
        level.seed = seed;
        let starts = self.starts.iter().cycle().skip((seed % self.starts.len() as u64) as usize).take(MICE_PER_RUN);
        level.things = starts.map(|&at| Thing::mouse(at, Sex::Male)).collect();
        let (mut simulation, step_s) = (Simulation::new(&level), self.method.step_s);
        let count = (self.duration_s / step_s) as usize + 1;
        let mut tracks = vec![Samples { start_s: 0.0, step_s, places: vec![None; count] }; MICE_PER_RUN];
        for sample in 0..count {
            let t_s = sample as f64 * step_s;
            while simulation.time_s() < t_s {
                simulation.tick();
            }
            for animal in simulation.animals_at(t_s) {
                tracks[animal.id.0 as usize - 1].places[sample] = Some(animal.at);
            }
        }
        tracks.iter().map(|samples| self.profile(samples)).collect()
    }
}
