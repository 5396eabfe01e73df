//! The first rodent to reach each building.

use super::Habitat;
use super::records::FirstArrival;

/// By the building's place in the map's list.
#[derive(Default)]
pub(super) struct Reached(pub(super) Vec<Option<FirstArrival>>);

impl Reached {
    /// Arrivals keep their places, so they can be given again to buildings that an edit has joined or split.
    pub(super) fn of(habitat: &Habitat, arrivals: impl Iterator<Item = FirstArrival>) -> Self {
        let mut reached = Self::default();
        arrivals.for_each(|arrival| reached.note(habitat, arrival));
        reached
    }

    pub(super) fn all(&self) -> impl Iterator<Item = FirstArrival> {
        self.0.iter().flatten().copied()
    }

    #[inline]
    pub(super) fn note(&mut self, habitat: &Habitat, arrival: FirstArrival) {
        if let Some(building) = habitat.buildings().at(habitat.map(), habitat.map().cell_at(arrival.at)) {
            self.0.resize(self.0.len().max(building + 1), None);
            let first = self.0[building].get_or_insert(arrival);
            if arrival.t_s < first.t_s {
                *first = arrival;
            }
        }
    }
}
