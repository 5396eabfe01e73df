//! A run with its past: any earlier moment is reached by restoring a snapshot and replaying what was changed since.

mod keyframes;
mod script;

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::level::{Edit, Level};
use crate::map::Point;
use crate::sim::{AgentId, Animal, Event, Inspection, Simulation};
use crate::units::{micros, seconds};
use keyframes::Keyframes;
pub use script::Script;

const USUAL_BUDGET_BYTES: usize = 512 << 20;
/// Past this many events, the oldest are forgotten.
const MOST_EVENTS: usize = 200_000;

/// Something that the user does to a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Level(Edit),
    RemoveAnimal(AgentId),
    MoveAnimal(AgentId, Point),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub t_s: f64,
    pub label: String,
}

/// What the user has marked on a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub bookmarks: Vec<Bookmark>,
    /// The in and out points of a video.
    pub in_s: Option<f64>,
    pub out_s: Option<f64>,
}

/// Cloning one is cheap beside replaying it, and gives a run that can be explored on another thread.
pub struct Timeline {
    simulation: Simulation,
    /// The simulation's level, to share with frames.
    level: Arc<Level>,
    /// The level at time 0.
    start: Arc<Level>,
    keyframes: Keyframes,
    /// Each with the time, between two ticks, at which it was made.
    changes: Vec<(u64, Change)>,
    /// How many of those the simulation has undergone.
    applied: usize,
    /// Each with the end of its tick.
    events: VecDeque<(u64, Event)>,
    /// The furthest time reached.
    end_us: u64,
    pub marks: Marks,
}

impl Clone for Timeline {
    fn clone(&self) -> Self {
        Self {
            simulation: Simulation::restore(&self.simulation.snapshot()),
            level: self.level.clone(),
            start: self.start.clone(),
            keyframes: self.keyframes.clone(),
            changes: self.changes.clone(),
            events: self.events.clone(),
            marks: self.marks.clone(),
            ..*self
        }
    }
}

impl Timeline {
    pub fn new(level: &Level) -> Self {
        Self::with_budget(level, USUAL_BUDGET_BYTES)
    }

    /// `budget_bytes` bounds the memory that snapshots take.
    pub fn with_budget(level: &Level, budget_bytes: usize) -> Self {
        Self {
            simulation: Simulation::new(level),
            level: Arc::new(level.clone()),
            start: Arc::new(level.clone()),
            keyframes: Keyframes::new(level, budget_bytes),
            changes: Vec::new(),
            applied: 0,
            events: VecDeque::new(),
            end_us: 0,
            marks: Marks::default(),
        }
    }

    /// The end of the tick at which the run stands. Any instant within that tick can be looked at.
    pub fn time_s(&self) -> f64 {
        self.simulation.time_s()
    }

    /// Whether it stands at or past `t_s`.
    pub fn has_reached(&self, t_s: f64) -> bool {
        self.simulation.time_us() >= micros(t_s)
    }

    /// The earliest time that can be returned to. It is 0 unless the memory budget has run out.
    pub fn earliest_s(&self) -> f64 {
        seconds(self.keyframes.earliest_us().unwrap_or(self.simulation.time_us()))
    }

    /// The furthest time reached.
    pub fn end_s(&self) -> f64 {
        seconds(self.end_us)
    }

    pub fn steps(&self) -> u64 {
        self.simulation.steps()
    }

    /// The level as it is at this time.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Every event up to `end_s`, oldest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> + ExactSizeIterator {
        self.events.iter().map(|(_, event)| event)
    }

    /// The events from `from_s` to `to_s`, oldest first.
    pub fn events_between(&self, from_s: f64, to_s: f64) -> impl DoubleEndedIterator<Item = &Event> {
        let [first, after] = [
            self.events.partition_point(|(_, event)| event.t_s < from_s),
            self.events.partition_point(|(_, event)| event.t_s <= to_s),
        ];
        self.events.range(first.min(after)..after).map(|(_, event)| event)
    }

    /// The times of the user's changes.
    pub fn change_times_s(&self) -> impl Iterator<Item = f64> {
        self.changes.iter().map(|(t_us, _)| seconds(*t_us))
    }

    pub fn animals_at(&self, t_s: f64) -> Vec<Animal> {
        self.simulation.animals_at(t_s)
    }

    pub fn population(&self) -> usize {
        self.simulation.population()
    }

    /// Visits the path through this tick of one animal, or of all.
    pub fn each_path(&self, only: Option<AgentId>, visit: impl FnMut(AgentId, &mut dyn Iterator<Item = (f64, Point)>)) {
        self.simulation.each_path(only, visit);
    }

    pub fn inspect(&self, id: AgentId, t_s: f64) -> Option<Inspection> {
        self.simulation.inspect(id, t_s)
    }

    /// The whole state at this time.
    pub fn snapshot(&self) -> crate::sim::Snapshot {
        self.simulation.snapshot()
    }

    /// Goes on by one tick: again, if this is the past.
    pub fn tick(&mut self) {
        self.catch_up();
        self.simulation.tick();
        let (events, now_us) = (self.simulation.take_events(), self.simulation.time_us());
        if now_us > self.end_us {
            self.end_us = now_us;
            self.events.extend(events.into_iter().map(|event| (now_us, event)));
            self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
            self.keyframes.offer(&self.simulation, self.applied);
        }
    }

    /// Makes again the changes that were made at this very time. `tick` does so by itself.
    pub fn catch_up(&mut self) {
        while let Some((_, change)) =
            self.changes.get(self.applied).filter(|(t_us, _)| *t_us <= self.simulation.time_us())
        {
            // It was accepted once, in the same state.
            _ = apply(&mut self.simulation, &mut self.level, change);
            self.applied += 1;
        }
    }

    /// Jumps to a time at or before `t_s`, from which ticking gets there soonest.
    pub fn jump_before(&mut self, t_s: f64) {
        let (to_us, now_us) = (micros(t_s), self.simulation.time_us());
        let worth_it = |keyframe_us: u64| now_us > to_us || keyframe_us > now_us;
        if let Some((simulation, applied)) = self.keyframes.restore(to_us, worth_it) {
            (self.level, self.simulation, self.applied) = (Arc::new(simulation.level().clone()), simulation, applied);
        }
    }

    /// Stands at the tick that holds `t_s`, which may lie in the past or the future.
    pub fn seek(&mut self, t_s: f64) {
        self.jump_before(t_s);
        while !self.has_reached(t_s) {
            self.tick();
        }
        if self.simulation.time_us() == micros(t_s) {
            self.catch_up();
        }
    }

    /// Changes the run from now on. If this is the past, what had followed is dropped.
    pub fn change(&mut self, change: Change) -> Result<()> {
        self.catch_up();
        apply(&mut self.simulation, &mut self.level, &change)?;
        if matches!(&change, Change::Level(edit) if edit.restarts()) {
            *self = Self::with_budget(&self.level, self.keyframes.budget_bytes());
            return Ok(());
        }
        self.end_us = self.simulation.time_us();
        self.keyframes.drop_after(self.end_us);
        self.events.truncate(self.events.partition_point(|(t_us, _)| *t_us <= self.end_us));
        self.changes.truncate(self.applied);
        self.changes.push((self.end_us, change));
        self.applied += 1;
        Ok(())
    }
}

fn apply(simulation: &mut Simulation, level: &mut Arc<Level>, change: &Change) -> Result<()> {
    match change {
        Change::Level(edit) => simulation.apply(edit).map(|()| *level = Arc::new(simulation.level().clone()))?,
        Change::RemoveAnimal(id) => simulation.remove_animal(*id),
        Change::MoveAnimal(id, at) => simulation.move_animal(*id, *at),
    }
    Ok(())
}
