//! What kinds of thing a level has. A level may list every mouse of a city, so its list is read once for a frame.

use crate::level::{Level, SpeciesId, Thing};

#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    pub(super) species: Vec<SpeciesId>,
    pub(super) food: bool,
    pub(super) nests: bool,
    pub(super) cats: bool,
    pub(super) people: bool,
    pub(super) vehicles: bool,
    pub(super) exits: bool,
    /// Their places in the level's list.
    pub(super) traps: Vec<usize>,
}

impl Contents {
    pub(super) fn of(level: &Level) -> Self {
        let mut has = Self { species: level.species_present(), ..Self::default() };
        for (index, thing) in level.things.iter().enumerate() {
            match thing {
                Thing::Mouse { .. } | Thing::Mice { .. } => {}
                Thing::Food { .. } => has.food = true,
                Thing::Nest { .. } => has.nests = true,
                Thing::Cat { .. } => has.cats = true,
                Thing::Person { .. } => has.people = true,
                Thing::Vehicle { .. } => has.vehicles = true,
                Thing::Exit { .. } => has.exits = true,
                Thing::Trap { .. } => has.traps.push(index),
            }
        }
        has
    }
}
