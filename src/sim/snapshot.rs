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

impl Simulation {
    /// The state now. Events not yet taken are no part of it.
    pub fn snapshot(&self) -> Snapshot {
        let roster = self.world.resource::<Roster>();
        Snapshot {
            level: self.level().clone(),
            clock: self.clock().clone(),
            last_id: roster.last_id(),
            mice: roster.entities().filter_map(|entity| Mouse::copied_from(self.world.entity(entity))).collect(),
        }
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
