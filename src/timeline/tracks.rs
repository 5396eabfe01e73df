//! Where the animals were, sampled as the run goes. A later model cannot replay a run, but it can play these back.
//!
//! Samples start five to the second. Whenever they outgrow their room, every other one goes.

use std::ops::Range;
use std::sync::Arc;

use crate::level::{Condition, Sex};
use crate::map::{Map, Point, direction};
use crate::sim::{AgentId, Animal, Desire, Simulation};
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
    pub(super) sex: Sex,
    pub(super) condition: Condition,
    pub(super) desire: Desire,
    pub(super) motion: &'static str,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    pub(super) id: u32,
    pub(super) origin: u32,
    pub(super) at: [i64; 2],
    pub(super) heading_deg: u16,
    /// A place in the list of looks.
    pub(super) look: u16,
}

impl Pose {
    fn place(&self) -> Point {
        Point::from(self.at.map(|units| units as f64)) / UNITS_PER_M
    }
}

pub(super) struct Sample {
    pub(super) t_us: u64,
    pub(super) steps: u64,
    pub(super) population: usize,
    /// In order of number.
    pub(super) poses: Vec<Pose>,
}

impl Sample {
    fn pose(&self, id: u32) -> Option<&Pose> {
        self.poses.binary_search_by_key(&id, |pose| pose.id).ok().map(|index| &self.poses[index])
    }
}

#[derive(Clone)]
pub(super) struct Tracks {
    samples: Vec<Arc<Sample>>,
    looks: Vec<Look>,
    /// How many of the first samples an earlier model made. Those are played back, and never thinned.
    inherited: usize,
    interval_us: u64,
    /// The room that the other samples take.
    poses: usize,
}

impl Tracks {
    /// `samples` must be in order, and name only these looks.
    pub(super) fn new(samples: Vec<Arc<Sample>>, looks: Vec<Look>, inherited: usize) -> Self {
        Self { poses: room(&samples[inherited..]), samples, looks, inherited, interval_us: FINEST_INTERVAL_US }
    }

    pub(super) fn samples(&self) -> &[Arc<Sample>] {
        &self.samples
    }

    pub(super) fn looks(&self) -> &[Look] {
        &self.looks
    }

    pub(super) fn inherited(&self) -> &[Arc<Sample>] {
        &self.samples[..self.inherited]
    }

    /// Takes the samples that are due in a tick that began at `from_us`, and has not been run before.
    pub(super) fn follow(&mut self, simulation: &Simulation, mut from_us: u64) {
        loop {
            from_us = (from_us / self.interval_us + 1) * self.interval_us;
            if from_us > simulation.time_us() {
                return;
            }
            self.take(simulation, from_us);
            while self.poses > MOST_POSES {
                self.interval_us *= 2;
                let own = self.samples.split_off(self.inherited);
                let kept = own.into_iter().enumerate().filter(|(nth, it)| *nth == 0 || it.t_us % self.interval_us == 0);
                self.samples.extend(kept.map(|(_, sample)| sample));
                self.poses = room(&self.samples[self.inherited..]);
            }
        }
    }

    /// No sample is ever due again.
    pub(super) fn stop(&mut self) {
        self.interval_us = u64::MAX;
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
        let animals = simulation.animals_at(seconds(t_us));
        let poses = animals.iter().take(MOST_ANIMALS).map(|animal| self.pose_of(animal)).collect();
        let sample = Sample { t_us, steps: simulation.steps(), population: animals.len(), poses };
        self.poses += SAMPLE_POSES + sample.poses.len();
        self.samples.push(Arc::new(sample));
    }

    fn pose_of(&mut self, animal: &Animal) -> Pose {
        let &Animal { sex, condition, desire, motion, .. } = animal;
        let look = Look { sex, condition, desire, motion };
        let index = self.looks.iter().position(|known| *known == look).unwrap_or_else(|| {
            self.looks.push(look);
            self.looks.len() - 1
        });
        Pose {
            id: animal.id.0,
            origin: animal.origin as u32,
            at: (animal.at * UNITS_PER_M).round().as_i64vec2().into(),
            heading_deg: animal.heading_deg().round() as u16,
            look: index as u16,
        }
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
    samples.iter().map(|sample| SAMPLE_POSES + sample.poses.len()).sum()
}

/// The time between two samples.
pub(super) struct Span<'a> {
    from: &'a Sample,
    pub(super) to: &'a Sample,
    looks: &'a [Look],
    map: &'a Map,
}

impl Span<'_> {
    /// Where the animal that ends in this pose starts, and where it walks to. With a wall between, it waits instead.
    fn leg<'a>(&'a self, end: &'a Pose) -> [&'a Pose; 2] {
        let start = self.from.pose(end.id).unwrap_or(end);
        [start, if self.map.in_sight(start.place(), end.place()) { end } else { start }]
    }

    pub(super) fn animals_at(&self, t_s: f64) -> Vec<Animal> {
        let (from_s, to_s) = (seconds(self.from.t_us), seconds(self.to.t_us));
        let share = if t_s < to_s && from_s < to_s { ((t_s - from_s) / (to_s - from_s)).max(0.0) } else { 1.0 };
        let animal = |pose: &Pose| {
            let [start, end] = if share < 1.0 { self.leg(pose) } else { [pose; 2] };
            let [start_deg, end_deg] = [start, end].map(|pose| f64::from(pose.heading_deg));
            let turn_deg = (end_deg - start_deg + 180.0).rem_euclid(360.0) - 180.0;
            let Look { sex, condition, desire, motion } = self.looks[usize::from(pose.look)];
            Animal {
                id: AgentId(pose.id),
                origin: pose.origin as usize,
                at: start.place().lerp(end.place(), share),
                facing: direction((start_deg + share * turn_deg).to_radians()),
                course: direction(end_deg.to_radians()),
                sex,
                condition,
                species: Default::default(),
                stage: if condition == Condition::Immature {
                    crate::sim::Stage::Juvenile
                } else {
                    crate::sim::Stage::Adult
                },
                desire,
                motion,
            }
        };
        self.to.poses.iter().map(animal).collect()
    }

    pub(super) fn each_path(
        &self,
        only: Option<AgentId>,
        mut visit: impl FnMut(AgentId, &mut dyn Iterator<Item = (f64, Point)>),
    ) {
        for pose in self.to.poses.iter().filter(|pose| only.is_none_or(|id| id.0 == pose.id)) {
            let times_s = [self.from.t_us, self.to.t_us].map(seconds);
            visit(AgentId(pose.id), &mut times_s.into_iter().zip(self.leg(pose).map(Pose::place)));
        }
    }
}
