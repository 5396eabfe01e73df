//! Snapshots along a run, within a memory budget.
//!
//! When the budget is full, every other snapshot goes, and seeking gets slower. Once it is as slow as can be borne,
//! the oldest go instead, and the start of the run is out of reach.

use std::sync::Arc;

use crate::level::Level;
use crate::sim::{Simulation, Snapshot};

/// Work is counted in ticks of one animal, of which a core does a few million a second.
const FIRST_SPACING_WORK: usize = 100_000;
const WIDEST_SPACING_WORK: usize = 16 * FIRST_SPACING_WORK;
/// What a tick costs with no animal at all.
const TICK_WORK: usize = 15;
/// A snapshot costs about as much as a few ticks.
const FEWEST_TICKS_APART: usize = 50;

#[derive(Clone)]
struct Keyframe {
    t_us: u64,
    /// The number of the user's changes made before it.
    changes: usize,
    snapshot: Arc<Snapshot>,
}

#[derive(Clone)]
pub(super) struct Keyframes {
    /// The level at time 0, until the budget puts that out of reach.
    start: Option<Level>,
    kept: Vec<Keyframe>,
    budget_bytes: usize,
    spacing_work: usize,
    ticks_since_last: usize,
}

impl Keyframes {
    pub(super) fn new(start: &Level, budget_bytes: usize) -> Self {
        Self {
            start: Some(start.clone()),
            kept: Vec::new(),
            budget_bytes,
            spacing_work: FIRST_SPACING_WORK,
            ticks_since_last: 0,
        }
    }

    pub(super) fn budget_bytes(&self) -> usize {
        self.budget_bytes
    }

    /// `None` if there is nothing to return to.
    pub(super) fn earliest_us(&self) -> Option<u64> {
        if self.start.is_some() { Some(0) } else { self.kept.first().map(|first| first.t_us) }
    }

    /// Call it after each tick that has not been run before.
    pub(super) fn offer(&mut self, simulation: &Simulation, changes: usize) {
        self.ticks_since_last += 1;
        let work = self.ticks_since_last * (simulation.population() + TICK_WORK);
        if self.ticks_since_last < FEWEST_TICKS_APART || work < self.spacing_work {
            return;
        }
        self.ticks_since_last = 0;
        if Snapshot::bytes_for(simulation.population()) > self.budget_bytes {
            (self.start, self.kept) = (None, Vec::new());
            return;
        }
        self.kept.push(Keyframe { t_us: simulation.time_us(), changes, snapshot: Arc::new(simulation.snapshot()) });
        while !self.kept.is_empty() && self.bytes() > self.budget_bytes {
            if work < WIDEST_SPACING_WORK && self.spacing_work < WIDEST_SPACING_WORK {
                self.spacing_work = 2 * self.spacing_work.max(work);
                self.kept = self.kept.iter().rev().step_by(2).rev().cloned().collect();
            } else {
                self.start = None;
                self.kept.remove(0);
            }
        }
    }

    fn bytes(&self) -> usize {
        let earlier = std::iter::once(None).chain(self.kept.iter().map(|keyframe| Some(&*keyframe.snapshot)));
        self.kept.iter().zip(earlier).map(|(keyframe, earlier)| keyframe.snapshot.bytes_beside(earlier)).sum()
    }

    /// The run at the last keyframe up to `t_us`, or else at the earliest, with its number of changes.
    /// `None` if `wanted` refuses that keyframe's time.
    pub(super) fn restore(&self, t_us: u64, wanted: impl Fn(u64) -> bool) -> Option<(Simulation, usize)> {
        match (self.kept.partition_point(|keyframe| keyframe.t_us <= t_us), &self.start) {
            (0, Some(start)) => wanted(0).then(|| (Simulation::new(start), 0)),
            (after, _) => {
                let keyframe = self.kept.get(after.saturating_sub(1)).filter(|keyframe| wanted(keyframe.t_us))?;
                Some((Simulation::restore(&keyframe.snapshot), keyframe.changes))
            }
        }
    }

    pub(super) fn drop_after(&mut self, t_us: u64) {
        self.kept.retain(|keyframe| keyframe.t_us <= t_us);
    }
}
