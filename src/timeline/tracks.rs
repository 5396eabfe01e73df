//! Where the animals were, sampled as the run goes. A later model cannot replay a run, but it can play these back.
//!
//! Samples start five to the second, or one to a long step. Whenever they outgrow their room, every other one goes.

use std::ops::Range;
use std::sync::Arc;

use super::playback::Span;
use crate::level::{Condition, Sex, SpeciesId};
use crate::map::{Map, Point, degrees};
use crate::sim::{AgentId, Animal, Desire, LONGEST_SHORT_STEP_S, Neighbour, Role, Simulation, Stage};
use crate::units::seconds;

const FINEST_INTERVAL_US: u64 = 200_000;
/// Enough for an hour of 100 mice at the finest interval.
const MOST_POSES: usize = 2_000_000;
/// What a sample takes with no animal in it, in poses.
const SAMPLE_POSES: usize = 3;
/// Only the animals with the lowest numbers are sampled, up to this many.
const MOST_ANIMALS: usize = 10_000;
/// Places are as exact as in `tracks.csv`.
const UNITS_PER_M: f64 = 10_000.0;

/// What seldom changes about an animal.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) species: SpeciesId,
    pub(super) stage: Stage,
    pub(super) sex: Sex,
    pub(super) condition: Condition,
    pub(super) desire: Desire,
    pub(super) motion: &'static str,
}

#[derive(Clone, Default)]
pub(super) struct Looks {
    pub(super) rodents: Vec<Look>,
    /// Each with its motion.
    pub(super) neighbours: Vec<(Role, &'static str)>,
}

/// The place of a look in its list, to which it is added if it is new.
fn place_in<T: PartialEq>(looks: &mut Vec<T>, look: T) -> u16 {
    looks.iter().position(|known| *known == look).unwrap_or_else(|| {
        looks.push(look);
        looks.len() - 1
    }) as u16
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    pub(super) id: u32,
    /// `u32::MAX` for an animal that no thing of the level put there.
    pub(super) origin: u32,
    pub(super) at: [i64; 2],
    pub(super) heading_deg: u16,
    /// A place in the list of looks.
    pub(super) look: u16,
}

impl Pose {
    fn new(id: AgentId, origin: usize, at: Point, facing: Point, look: u16) -> Self {
        let (origin, at) = (origin.try_into().unwrap_or(u32::MAX), (at * UNITS_PER_M).round().as_i64vec2().into());
        Self { id: id.0, origin, at, heading_deg: degrees(facing).round() as u16, look }
    }

    pub(super) fn thing(&self) -> usize {
        if self.origin == u32::MAX { usize::MAX } else { self.origin as usize }
    }

    pub(super) fn place(&self) -> Point {
        Point::from(self.at.map(|units| units as f64)) / UNITS_PER_M
    }
}

pub(super) struct Sample {
    pub(super) t_us: u64,
    pub(super) steps: u64,
    pub(super) population: usize,
    /// The rodents and the others, each in order of number.
    pub(super) poses: Vec<Pose>,
    pub(super) neighbours: Vec<Pose>,
}

impl Sample {
    /// In poses.
    fn room(&self) -> usize {
        SAMPLE_POSES + self.poses.len() + self.neighbours.len()
    }
}

#[derive(Clone)]
pub(super) struct Tracks {
    samples: Vec<Arc<Sample>>,
    looks: Looks,
    /// How many of the first samples an earlier model made. Those are played back, and never thinned.
    inherited: usize,
    interval_us: u64,
    /// The room that the other samples take.
    poses: usize,
}

impl Tracks {
    /// `samples` must be in order, and name only these looks.
    pub(super) fn new(samples: Vec<Arc<Sample>>, looks: Looks, inherited: usize) -> Self {
        Self { poses: room(&samples[inherited..]), samples, looks, inherited, interval_us: FINEST_INTERVAL_US }
    }

    pub(super) fn samples(&self) -> &[Arc<Sample>] {
        &self.samples
    }

    pub(super) fn looks(&self) -> &Looks {
        &self.looks
    }

    pub(super) fn inherited(&self) -> &[Arc<Sample>] {
        &self.samples[..self.inherited]
    }

    /// Takes the samples that are due in a tick that began at `from_us`, and has not been run before.
    pub(super) fn follow(&mut self, simulation: &Simulation, mut from_us: u64) {
        let is_long = seconds(simulation.time_us() - from_us) > LONGEST_SHORT_STEP_S;
        loop {
            let due_us = (from_us / self.interval_us + 1) * self.interval_us;
            if due_us > simulation.time_us() {
                return;
            }
            from_us = if is_long { simulation.time_us() } else { due_us };
            self.take(simulation, from_us);
            while self.poses > MOST_POSES {
                self.interval_us *= 2;
                let mut own = self.samples.split_off(self.inherited);
                own.dedup_by_key(|sample| sample.t_us / self.interval_us);
                self.poses = room(&own);
                self.samples.append(&mut own);
            }
        }
    }

    /// Makes the tracks reach the time at which `simulation` stands, showing any change made at that time.
    pub(super) fn reach(&mut self, simulation: &Simulation) {
        let now_us = simulation.time_us();
        if self.inherited().last().is_none_or(|last| last.t_us < now_us) {
            self.keep(0..self.samples.partition_point(|sample| sample.t_us < now_us));
            self.take(simulation, now_us);
        }
    }

    fn take(&mut self, simulation: &Simulation, t_us: u64) {
        let (animals, population) = if simulation.population() > 2 * MOST_ANIMALS {
            (simulation.first_animals_at(seconds(t_us), MOST_ANIMALS), simulation.population())
        } else {
            let animals = simulation.animals_at(seconds(t_us));
            let population = animals.len();
            (animals, population)
        };
        let rodent = |animal: &Animal| {
            let &Animal { id, origin, at, facing, species, stage, sex, condition, desire, motion, .. } = animal;
            let look = place_in(&mut self.looks.rodents, Look { species, stage, sex, condition, desire, motion });
            Pose::new(id, origin, at, facing, look)
        };
        let poses = animals.iter().take(MOST_ANIMALS).map(rodent).collect();
        let neighbour = |Neighbour { id, origin, at, facing, role, motion, .. }| {
            Pose::new(id, origin, at, facing, place_in(&mut self.looks.neighbours, (role, motion)))
        };
        let mut neighbours = Vec::from_iter(simulation.neighbours_at(seconds(t_us)).into_iter().map(neighbour));
        neighbours.sort_by_key(|pose| pose.id);
        let sample = Sample { t_us, steps: simulation.steps(), population, poses, neighbours };
        self.poses += sample.room();
        self.samples.push(Arc::new(sample));
    }

    pub(super) fn drop_after(&mut self, t_us: u64) {
        let count = self.samples.partition_point(|sample| sample.t_us <= t_us);
        if count < self.samples.len() {
            self.keep(0..count);
            self.interval_us = FINEST_INTERVAL_US;
        }
    }

    /// What is left is this model's own, since it lies past a keyframe.
    pub(super) fn drop_before(&mut self, t_us: u64) {
        self.inherited = 0;
        self.keep(self.samples.partition_point(|sample| sample.t_us < t_us)..self.samples.len());
    }

    fn keep(&mut self, range: Range<usize>) {
        self.samples = self.samples[range].to_vec();
        self.inherited = self.inherited.min(self.samples.len());
        self.poses = room(&self.samples[self.inherited..]);
    }

    /// The tick of playback that ends at this sample.
    pub(super) fn span<'a>(&'a self, sample: usize, map: &'a Map) -> Span<'a> {
        Span { from: &self.samples[sample.saturating_sub(1)], to: &self.samples[sample], looks: &self.looks, map }
    }
}

fn room(samples: &[Arc<Sample>]) -> usize {
    samples.iter().map(|sample| sample.room()).sum()
}
