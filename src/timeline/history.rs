//! What the user has done to a run, in order.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::level::{Edit, Level};
use crate::map::Point;
use crate::sim::{AgentId, Simulation};

/// Any one part of a change, apart from its lists.
const PART_BYTES: usize = 256;
/// Copying this many cells of a map takes as long as a tick of one animal.
const CELLS_PER_WORK: usize = 500;

/// Something that the user does to a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Level(Edit),
    RemoveAnimal(AgentId),
    MoveAnimal(AgentId, Point),
}

impl Change {
    pub(super) fn restarts(&self) -> bool {
        matches!(self, Self::Level(edit) if edit.restarts())
    }

    /// A refused change changes nothing.
    pub(super) fn make(&self, simulation: &mut Simulation) -> Result<()> {
        match *self {
            Self::Level(ref edit) => simulation.apply(edit)?,
            Self::RemoveAnimal(id) => simulation.remove_animal(id),
            Self::MoveAnimal(id, at) if at.is_finite() => simulation.move_animal(id, at),
            Self::MoveAnimal(..) => return Err(Error::input("that is no place to put a mouse")),
        }
        Ok(())
    }

    /// Its effect on the level alone.
    pub(super) fn make_in(&self, level: &mut Level) {
        if let Self::Level(edit) = self {
            // An edit that this release refuses is no reason to withhold the rest of an old run.
            _ = level.apply(edit);
        }
    }

    /// About what making it costs, in ticks of one animal.
    pub(super) fn work(&self, simulation: &Simulation) -> usize {
        let cells = simulation.level().map.size().element_product() as usize;
        if let Self::Level(_) = self { cells / CELLS_PER_WORK + simulation.population() + self.bytes() / 16 } else { 0 }
    }

    fn bytes(&self) -> usize {
        let Self::Level(edit) = self else { return PART_BYTES };
        let lists = |part: &Edit| match part {
            Edit::Paint(cells) => size_of_val(&cells[..]),
            Edit::SetTerrains(terrains) => terrains.len() * PART_BYTES,
            Edit::SetZones(zones) => zones.iter().map(|zone| PART_BYTES + size_of_val(&zone.shape.ring()[..])).sum(),
            Edit::SetParams(_, params) => size_of_val(&**params),
            Edit::SetWords { name, about } => name.len() + about.len(),
            _ => 0,
        };
        PART_BYTES + edit.parts().into_iter().map(|part| PART_BYTES + lists(part)).sum::<usize>()
    }
}

#[derive(Clone)]
pub(super) struct History {
    /// The level before the first of the changes: that of time 0, unless early changes have been forgotten.
    first_level: Level,
    /// Each with the time, between two ticks, at which it was made.
    changes: Vec<(u64, Arc<Change>)>,
    pub(super) has_forgotten: bool,
    bytes: usize,
}

impl History {
    pub(super) fn new(first_level: Level) -> Self {
        Self { first_level, changes: Vec::new(), has_forgotten: false, bytes: 0 }
    }

    pub(super) fn first_level(&self) -> &Level {
        &self.first_level
    }

    pub(super) fn changes(&self) -> &[(u64, Arc<Change>)] {
        &self.changes
    }

    pub(super) fn push(&mut self, t_us: u64, change: Change) {
        self.bytes += change.bytes();
        self.changes.push((t_us, Arc::new(change)));
    }

    pub(super) fn truncate(&mut self, count: usize) {
        self.bytes -= self.changes.drain(count..).map(|(_, change)| change.bytes()).sum::<usize>();
    }

    /// If the changes take more than `most_bytes`: how many of the oldest to forget, to have room for a while.
    pub(super) fn excess(&self, most_bytes: usize) -> Option<usize> {
        let mut left_bytes = Some(self.bytes).filter(|&bytes| bytes > most_bytes)?;
        let last = self.changes.iter().position(|(_, change)| {
            left_bytes -= change.bytes();
            left_bytes <= most_bytes / 2
        });
        last.map(|last| last + 1)
    }

    /// `level` is what the first `count` changes had led to.
    pub(super) fn forget(&mut self, count: usize, level: &Level) {
        self.bytes -= self.changes.drain(..count).map(|(_, change)| change.bytes()).sum::<usize>();
        (self.first_level, self.has_forgotten) = (level.clone(), true);
    }
}
