//! All that bears on the future of a run, as plain data. Everything else is a cache, rebuilt identically.

use serde::{Deserialize, Serialize};

use super::population::{self, Mouse, Roster};
use super::{Clock, Simulation};
use crate::level::Level;

/// A run at one moment. It can be serialised, but only the same version of thigmo is sure to read it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    level: Level,
    clock: Clock,
    last_id: u32,
    mice: Vec<Mouse>,
}

impl Snapshot {
    /// About how much memory the animals of a snapshot take.
    pub(crate) fn bytes_for(animals: usize) -> usize {
        size_of::<Self>() + animals * size_of::<Mouse>()
    }

    /// About how much memory it takes, given that it may share its map with an earlier one.
    pub(crate) fn bytes_beside(&self, earlier: Option<&Self>) -> usize {
        let shares_map = earlier.is_some_and(|earlier| std::sync::Arc::ptr_eq(&earlier.level.map, &self.level.map));
        let map_bytes = if shares_map { 0 } else { self.level.map.size().element_product() as usize * 9 / 8 };
        Self::bytes_for(self.mice.len()) + size_of_val(&self.level.things[..]) + map_bytes
    }
}

impl Simulation {
    /// The state now. Events not yet taken are no part of it.
    pub fn snapshot(&self) -> Snapshot {
        let roster = self.world.resource::<Roster>();
        let mut mice = Vec::with_capacity(roster.living());
        mice.extend(roster.entities().filter_map(|entity| Mouse::copied_from(self.world.entity(entity))));
        Snapshot { level: self.level().clone(), clock: self.clock().clone(), last_id: roster.last_id(), mice }
    }

    /// A run that goes on exactly as the one in the snapshot would have.
    pub fn restore(snapshot: &Snapshot) -> Self {
        let mut simulation = Self::empty(snapshot.level.clone());
        simulation.world.insert_resource(snapshot.clock.clone());
        simulation.world.resource_mut::<Roster>().skip_to(snapshot.last_id);
        for mouse in &snapshot.mice {
            population::admit(&mut simulation.world, mouse.clone());
        }
        simulation
    }
}
