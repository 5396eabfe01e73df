//! The counts of a run through time, for its plots.
//!
//! Readings start a second apart, or more in a city. Whenever they outgrow their room, every other one goes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::sim::{Desire, Simulation, SpeciesCount, Tally};
use crate::units::{micros, seconds};

const FINEST_INTERVAL_US: u64 = 1_000_000;
/// However far apart the readings, desires are counted this often, or they would show one hour of the day.
const LONGEST_GAP_US: u64 = 3_600_000_000;
/// A reading visits every animal, so with more than this they are further apart in proportion.
const ANIMALS_A_SECOND: usize = 20_000;
const MOST_READINGS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    t_us: u64,
    /// By `SpeciesId`.
    pub species: Vec<SpeciesCount>,
    /// The seconds that weaned rodents have spent on each desire since the first reading.
    desires_s: Vec<(Desire, f64)>,
    pub tally: Tally,
}

impl Reading {
    fn after(before: Option<&Self>, simulation: &Simulation) -> Self {
        let (t_us, headcount) = (simulation.time_us(), simulation.headcount());
        let spent_s = |(desire, count): (Desire, u32)| {
            let sum_s = |before: &Self| before.spent_s(desire) + f64::from(count) * seconds(t_us - before.t_us);
            (desire, before.map_or(0.0, sum_s))
        };
        let desires_s = Desire::ALL.into_iter().zip(headcount.desires).map(spent_s).collect();
        Self { t_us, species: headcount.species, desires_s, tally: simulation.tally().clone() }
    }

    pub fn t_s(&self) -> f64 {
        seconds(self.t_us)
    }

    pub fn spent_s(&self, desire: Desire) -> f64 {
        self.desires_s.iter().find(|(other, _)| *other == desire).map_or(0.0, |(_, spent_s)| *spent_s)
    }
}

#[derive(Clone)]
pub(super) struct Readings {
    /// The first in each interval, and then the latest.
    kept: Vec<Arc<Reading>>,
    interval_us: u64,
}

impl Readings {
    /// `None` unless they are in order, and no later than `end_us`.
    pub(super) fn checked(kept: Vec<Arc<Reading>>, end_us: u64) -> Option<Self> {
        let in_order = kept.iter().map(|reading| reading.t_us).chain([end_us]).is_sorted();
        (in_order && kept.len() <= MOST_READINGS).then_some(Self { kept, interval_us: FINEST_INTERVAL_US })
    }

    pub(super) fn starting(simulation: &Simulation) -> Self {
        Self { kept: vec![Arc::new(Reading::after(None, simulation))], interval_us: FINEST_INTERVAL_US }
    }

    pub(super) fn all(&self) -> &[Arc<Reading>] {
        &self.kept
    }

    /// Call it after each tick that has not been run before.
    pub(super) fn follow(&mut self, simulation: &Simulation) {
        let least_us = FINEST_INTERVAL_US * simulation.population().div_ceil(ANIMALS_A_SECOND) as u64;
        let gap_us = self.interval_us.max(least_us).min(LONGEST_GAP_US);
        if self.kept.last().is_some_and(|last| last.t_us / gap_us == simulation.time_us() / gap_us) {
            return;
        }
        let reading = Reading::after(self.kept.last().map(Arc::as_ref), simulation);
        if matches!(&self.kept[..], [.., a, b] if a.t_us / self.interval_us == b.t_us / self.interval_us) {
            self.kept.pop();
        }
        while self.kept.len() >= MOST_READINGS {
            self.interval_us *= 2;
            self.kept.dedup_by_key(|reading| reading.t_us / self.interval_us);
        }
        self.kept.push(Arc::new(reading));
    }

    /// Those up to `t_s` and, if the run is simulated there, one of the tick at which it stands.
    pub(super) fn until(&self, t_s: f64, simulation: Option<&Simulation>) -> Vec<Arc<Reading>> {
        let after_us = simulation.map_or(micros(t_s) + 1, Simulation::time_us);
        let mut readings = self.kept[..self.kept.partition_point(|reading| reading.t_us < after_us)].to_vec();
        let now = simulation.map(|simulation| Reading::after(readings.last().map(Arc::as_ref), simulation));
        readings.extend(now.map(Arc::new));
        readings
    }

    pub(super) fn drop_after(&mut self, t_us: u64) {
        if self.kept.last().is_some_and(|last| last.t_us > t_us) {
            self.kept.retain(|reading| reading.t_us <= t_us);
            self.interval_us = FINEST_INTERVAL_US;
        }
    }
}
