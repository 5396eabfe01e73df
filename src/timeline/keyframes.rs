//! Snapshots along a run, within a memory budget.
//!
//! When the budget is full, every other snapshot goes, and seeking gets slower. Once it is as slow as can be borne,
//! the oldest go instead, and the start of the run is out of reach.

use std::sync::Arc;

use crate::level::Level;
use crate::sim::{Simulation, Snapshot};

/// Work is counted in ticks of one animal, of which a core does around a million a second.
const FIRST_SPACING_WORK: usize = 25_000;
const WIDEST_SPACING_WORK: usize = 32 * FIRST_SPACING_WORK;
/// What a tick costs with no animal at all.
const TICK_WORK: usize = 15;
/// A snapshot costs about as much as a few ticks.
const FEWEST_TICKS_APART: usize = 50;
/// A long step counts as a tick for each so many of its seconds, and at least as one.
const LONG_STEP_TICK_S: f64 = 300.0;
/// However small they are, since each new one is weighed against all the others.
const MOST_KEYFRAMES: usize = 8192;

#[derive(Clone)]
pub(super) struct Keyframe {
    pub(super) snapshot: Arc<Snapshot>,
    /// The number of the user's changes made before it.
    pub(super) changes: usize,
    own_bytes: usize,
}

impl Keyframe {
    pub(super) fn new(snapshot: Snapshot, changes: usize) -> Self {
        Self { own_bytes: snapshot.own_bytes(), snapshot: Arc::new(snapshot), changes }
    }

    pub(super) fn t_us(&self) -> u64 {
        self.snapshot.time_us()
    }

    /// Its place in the order of a run.
    pub(super) fn moment(&self) -> (u64, usize) {
        (self.t_us(), self.changes)
    }
}

/// What lies before the first keyframe.
#[derive(Clone)]
pub(super) enum Before {
    /// Time 0, which takes no snapshot to return to.
    Start(Box<Level>),
    /// A past that is played back. The first keyframe leads on from it, so is never dropped.
    Recording,
    Nothing,
}

#[derive(Clone)]
pub(super) struct Keyframes {
    before: Before,
    kept: Vec<Keyframe>,
    budget_bytes: usize,
    spacing_work: usize,
    /// Since the last keyframe that the run has passed.
    ticks: usize,
    work: usize,
}

impl Keyframes {
    /// `kept` must be in order.
    pub(super) fn new(before: Before, kept: Vec<Keyframe>, budget_bytes: usize) -> Self {
        Self { before, kept, budget_bytes, spacing_work: FIRST_SPACING_WORK, ticks: 0, work: 0 }
    }

    pub(super) fn budget_bytes(&self) -> usize {
        self.budget_bytes
    }

    pub(super) fn reaches_start(&self) -> bool {
        matches!(self.before, Before::Start(_))
    }

    /// `None` if there is nothing to return to.
    pub(super) fn earliest_us(&self) -> Option<u64> {
        if self.reaches_start() { Some(0) } else { self.kept.first().map(Keyframe::t_us) }
    }

    /// Counts work other than ticks that a replay from the last keyframe would do again.
    pub(super) fn charge(&mut self, work: usize) {
        self.work += work;
    }

    /// Call it after each tick. A replayed one may fill a gap, but takes no other keyframe's room.
    pub(super) fn offer(&mut self, simulation: &Simulation, changes: usize, is_replay: bool) {
        let place = self.kept.partition_point(|keyframe| keyframe.t_us() < simulation.time_us());
        if self.kept.get(place).is_some_and(|next| next.t_us() == simulation.time_us()) {
            (self.ticks, self.work) = (0, 0);
            return;
        }
        let ticks = (simulation.level().params.dt / LONG_STEP_TICK_S).max(1.0) as usize;
        (self.ticks, self.work) = (self.ticks + ticks, self.work + ticks * (simulation.population() + TICK_WORK));
        if self.ticks < FEWEST_TICKS_APART || self.work < self.spacing_work {
            return;
        }
        if !is_replay {
            self.push(simulation, changes);
        } else if self.could_hold(simulation) {
            self.kept.insert(place, Keyframe::new(simulation.snapshot(), changes));
            if self.overflows() {
                self.kept.remove(place);
            }
        }
        (self.ticks, self.work) = (0, 0);
    }

    fn could_hold(&self, simulation: &Simulation) -> bool {
        Snapshot::bytes_for(simulation.population()) <= self.budget_bytes
    }

    fn overflows(&self) -> bool {
        self.kept.len() > MOST_KEYFRAMES || bytes(&self.kept) > self.budget_bytes
    }

    /// Adds a last keyframe, and makes room for it.
    fn push(&mut self, simulation: &Simulation, changes: usize) {
        let pinned = usize::from(matches!(self.before, Before::Recording));
        if self.could_hold(simulation) {
            self.kept.push(Keyframe::new(simulation.snapshot(), changes));
        } else if pinned == 0 {
            (self.before, self.kept) = (Before::Nothing, Vec::new());
        }
        while self.kept.len() > pinned && self.overflows() {
            let spacing_work = self.spacing_work.max(self.work);
            if self.kept.len() > pinned + 1 && (pinned == 1 || spacing_work < WIDEST_SPACING_WORK) {
                self.spacing_work = spacing_work.saturating_mul(2);
                let loose = self.kept.split_off(pinned);
                self.kept.extend(loose.into_iter().rev().step_by(2).rev());
            } else {
                self.kept.remove(pinned);
                if pinned == 0 {
                    self.before = Before::Nothing;
                }
            }
        }
    }

    /// The run at the last keyframe up to `t_us`, or else at the earliest, with its number of changes.
    /// `None` if `wanted` refuses that keyframe's time.
    pub(super) fn restore(&mut self, t_us: u64, wanted: impl Fn(u64) -> bool) -> Option<(Simulation, usize)> {
        let restored = match (self.kept.partition_point(|keyframe| keyframe.t_us() <= t_us), &self.before) {
            (0, Before::Start(level)) => wanted(0).then(|| (Simulation::new(level), 0))?,
            (after, _) => {
                let keyframe = self.kept.get(after.saturating_sub(1)).filter(|keyframe| wanted(keyframe.t_us()))?;
                (Simulation::restore(&keyframe.snapshot), keyframe.changes)
            }
        };
        (self.ticks, self.work) = (0, 0);
        Some(restored)
    }

    pub(super) fn drop_after(&mut self, t_us: u64) {
        self.kept.retain(|keyframe| keyframe.t_us() <= t_us);
    }

    /// Gives up all that comes before the first `count` changes. `simulation` stands at the end, after `changes`.
    /// Returns the new earliest moment, from which changes are counted from now on.
    pub(super) fn begin_after(&mut self, count: usize, simulation: &Simulation, changes: usize) -> Option<Keyframe> {
        self.before = Before::Nothing;
        self.kept.retain(|keyframe| keyframe.changes >= count);
        if self.kept.is_empty() {
            self.push(simulation, changes);
        }
        let first = self.kept.first()?.clone();
        self.kept.iter_mut().for_each(|keyframe| keyframe.changes -= first.changes);
        Some(first)
    }

    /// The first keyframe, and others evenly chosen: no more than `most` in all, or than fit in `most_bytes`.
    pub(super) fn few(&self, most: usize, most_bytes: usize) -> Vec<Keyframe> {
        let mut few = self.kept.clone();
        while few.len() > 1 && (few.len() > most || bytes(&few) > most_bytes) {
            few = few.into_iter().step_by(2).collect();
        }
        few
    }
}

fn bytes(keyframes: &[Keyframe]) -> usize {
    let earlier = std::iter::once(None).chain(keyframes.iter().map(|keyframe| Some(&*keyframe.snapshot)));
    let each = keyframes.iter().zip(earlier);
    each.map(|(keyframe, earlier)| keyframe.own_bytes + keyframe.snapshot.map_bytes_beside(earlier)).sum()
}
