//! What kinds of thing a level has. A level may list every mouse of a city, so its list is read once for a frame.

use crate::level::{Level, SpeciesId, Thing};

#[derive(Clone, Debug)]
pub(crate) struct Contents {
    nouns: Vec<&'static str>,
    pub(super) species: Vec<SpeciesId>,
    /// Their places in the level's list.
    pub(super) traps: Vec<usize>,
}

impl Contents {
    pub(super) fn of(level: &Level) -> Self {
        let mut contents = Self { nouns: Vec::new(), species: super::species_in(level), traps: Vec::new() };
        for (index, thing) in level.things.iter().enumerate() {
            if !contents.has(thing.noun()) {
                contents.nouns.push(thing.noun());
            }
            contents.traps.extend(matches!(thing, Thing::Trap { .. }).then_some(index));
        }
        contents
    }

    /// By its `Thing::noun`.
    pub(super) fn has(&self, noun: &str) -> bool {
        self.nouns.contains(&noun)
    }
}
