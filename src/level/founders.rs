//! Choosing a level's first animals: where they are let go, and what they are.

use super::{Level, SpeciesId, Thing};
use crate::error::Result;
use crate::map::Point;

impl Level {
    /// Replaces the level's mice by `count` adults, shared among the places in pairs.
    pub(crate) fn release(&mut self, count: usize, places: &[Point]) -> Result<()> {
        super::check_mice(count)?;
        let mut groups = Vec::new();
        let mut left = count;
        for (index, &at) in places.iter().enumerate() {
            let share = (2 * left.div_ceil(2).div_ceil(places.len() - index)).min(left);
            left -= share;
            let group = Thing::Mice { count: share, at: Some(at), species: self.only_species() };
            let group = group.off_the_edge(&self.map);
            groups.push(group.check(self).map(|()| group)?);
        }
        self.things.retain(|thing| !matches!(thing, Thing::Mouse { .. } | Thing::Mice { .. }));
        self.things.extend(groups);
        Ok(())
    }

    /// The species that all of its mice are said to be, if they agree.
    pub(super) fn only_species(&self) -> Option<String> {
        let mut named = self.things.iter().filter(|thing| thing.mice() > 0).map(Thing::species);
        let first = named.next()??;
        named.all(|other| other == Some(first)).then(|| first.into())
    }

    /// Makes all of its mice, and those that come in by its exits, of one species.
    pub(crate) fn set_species(&mut self, id: SpeciesId) {
        let name = (id != SpeciesId::default()).then(|| self.species(id).name.clone());
        for thing in &mut self.things {
            if let Thing::Mouse { species, .. } | Thing::Mice { species, .. } | Thing::Exit { species, .. } = thing {
                species.clone_from(&name);
            }
        }
    }

    /// Those that start in it or can come in, in order. With none, it is the house mouse.
    pub(crate) fn species_present(&self) -> Vec<SpeciesId> {
        let brings =
            |thing: &&Thing| thing.mice() > 0 || matches!(thing, Thing::Exit { arrivals_d, .. } if *arrivals_d > 0.0);
        let named = self.things.iter().filter(brings).filter_map(|thing| self.species_named(thing.species()).ok());
        let present = Vec::from_iter(std::collections::BTreeSet::from_iter(named));
        if present.is_empty() { vec![SpeciesId::default()] } else { present }
    }
}
