//! Places: the parts of the map's `Squares`. Each knows who is in it, who has lately been, and its freshest scent mark.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::records::{Contact, Role};
use super::rodent::AgentId;
use super::scent::Mark;
use super::schedule::Phase;
use super::sensing::Nearby;
use super::{Clock, Habitat};
use crate::level::SpeciesId;
use crate::map::{Cell, Map, NumberSet, Point, Squares};

/// How often the visits that no longer count are cleared out.
const TIDYING_S: f64 = 3.0 * 3600.0;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(forget_old_visits.in_set(Phase::Observation));
}

fn forget_old_visits(habitat: Res<Habitat>, clock: Res<Clock>, mut places: ResMut<Places>) {
    if clock.passes_multiple_of(TIDYING_S) {
        let oldest_s = clock.end_s() - habitat.params().contact_window_s;
        for history in &mut places.histories {
            history.visits.retain(|visit| visit.left_s >= oldest_s);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Place {
    square: u32,
    /// Which of the square's parts.
    pub(super) part: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Who {
    Rodent(SpeciesId),
    Other(Role),
}

impl Who {
    pub(super) const RODENTS: usize = 0;
    pub(super) const OTHERS: usize = 1;

    fn group(self) -> usize {
        if matches!(self, Self::Rodent(_)) { Self::RODENTS } else { Self::OTHERS }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Visit {
    pub(super) id: AgentId,
    pub(super) who: Who,
    pub(super) part: u8,
    pub(super) entered_s: f64,
    /// Infinite for as long as it is there.
    #[serde(with = "never_as_none")]
    pub(super) left_s: f64,
}

impl Visit {
    pub(super) fn goes_on(&self) -> bool {
        self.left_s == f64::INFINITY
    }
}

/// JSON has no infinity.
mod never_as_none {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(t_s: &f64, to: S) -> Result<S::Ok, S::Error> {
        t_s.is_finite().then_some(t_s).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
        Ok(Option::deserialize(from)?.unwrap_or(f64::INFINITY))
    }
}

/// What has happened in a square. A city has millions, so it is kept small.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History {
    /// Each individual's last visit to each part, in order of entry.
    pub(super) visits: Vec<Visit>,
    pub(super) mark: Option<Box<Mark>>,
    pub(super) contacts: [u32; Contact::KINDS.len()],
}

/// For each part of a square, the fixtures round it once they have been listed.
type Surroundings = Vec<Option<Box<[Nearby]>>>;

/// All of `Places` that is no cache.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PlaceStates {
    squares: Vec<(u32, History)>,
    hour: u64,
    met: Vec<u64>,
}

impl PlaceStates {
    pub(super) fn bytes(&self) -> usize {
        let visits: usize = self.squares.iter().map(|(_, history)| size_of_val(&history.visits[..])).sum();
        size_of_val(&self.squares[..]) + visits + size_of_val(&self.met[..])
    }
}

#[derive(Resource)]
pub(super) struct Places {
    squares: Squares,
    /// For each square, its place in `histories`, or 0 for the blank one until something goes there.
    slots: Vec<u32>,
    histories: Vec<History>,
    /// In the same order. It stays empty in a level with no fixtures.
    surroundings: Vec<Surroundings>,
    /// For each square, how many rodents and how many others are in it now. It is empty until there are any others.
    present: Vec<[u32; 2]>,
    /// The hour of the run, and the `contacts::key` of each contact in it.
    pub(super) met: (u64, NumberSet<u64>),
}

impl Places {
    pub(super) fn new(habitat: &Habitat) -> Self {
        let squares = Squares::new(habitat.map(), habitat.params().place_m);
        let count = squares.size().element_product() as usize;
        Self {
            squares,
            slots: vec![0; count],
            histories: vec![History::default()],
            surroundings: Vec::new(),
            present: Vec::new(),
            met: Default::default(),
        }
    }

    pub(super) fn fits(&self, habitat: &Habitat) -> bool {
        self.squares.have_side(habitat.map(), habitat.params().place_m)
    }

    pub(super) fn side_m(&self, map: &Map) -> f64 {
        self.squares.side_m(map)
    }

    pub(super) fn size(&self) -> Cell {
        self.squares.size()
    }

    /// The squares in which anything has happened, in order.
    pub(super) fn histories(&self) -> impl Iterator<Item = (u32, &History)> {
        let used = (0..).zip(&self.slots).filter(|(_, slot)| **slot != 0);
        let histories = used.map(|(square, &slot)| (square, &self.histories[slot as usize]));
        histories.filter(|(_, history)| **history != History::default())
    }

    pub(super) fn states(&self) -> PlaceStates {
        let mut met = Vec::from_iter(self.met.1.iter().copied());
        met.sort_unstable();
        let squares = self.histories().map(|(square, history)| (square, history.clone())).collect();
        PlaceStates { squares, hour: self.met.0, met }
    }

    pub(super) fn restored(habitat: &Habitat, states: &PlaceStates) -> Self {
        let mut places = Self::new(habitat);
        places.met = (states.hour, states.met.iter().copied().collect());
        for (square, history) in &states.squares {
            if (*square as usize) < places.slots.len() {
                *places.of(Place { square: *square, part: 0 }) = history.clone();
            }
        }
        if places.histories.iter().flat_map(|it| &it.visits).any(|visit| visit.who.group() == Who::OTHERS) {
            places.count_present();
        }
        places
    }

    /// Whether a cat, a person or a vehicle may have a visit in any.
    pub(super) fn has_had_others(&self) -> bool {
        !self.present.is_empty()
    }

    fn count_present(&mut self) {
        let count = |&slot: &u32| {
            let present = self.histories[slot as usize].visits.iter().filter(|visit| visit.goes_on());
            [Who::RODENTS, Who::OTHERS]
                .map(|group| present.clone().filter(|visit| visit.who.group() == group).count() as u32)
        };
        self.present = self.slots.iter().map(count).collect();
    }

    /// Forgets what was worked out from the map and the fixtures.
    pub(super) fn forget_surroundings(&mut self) {
        self.squares.forget_parts();
        self.surroundings.clear();
    }

    #[inline]
    fn slot(&mut self, place: Place) -> usize {
        let square = (place.square as usize).min(self.slots.len() - 1);
        if self.slots[square] == 0 {
            self.slots[square] = self.histories.len() as u32;
            self.histories.push(History::default());
        }
        self.slots[square] as usize
    }

    /// That of the place's whole square.
    #[inline]
    pub(super) fn of(&mut self, place: Place) -> &mut History {
        let slot = self.slot(place);
        &mut self.histories[slot]
    }

    #[inline]
    pub(super) fn at(&mut self, map: &Map, at: Point) -> Place {
        let (square, part) = self.squares.locate(map, at);
        Place { square, part }
    }

    /// The fixtures round a place. The first time, `list` is asked for those round its middle.
    #[inline]
    pub(super) fn round(&mut self, map: &Map, place: Place, list: impl FnOnce(Point) -> Box<[Nearby]>) -> &[Nearby] {
        let (slot, part) = (self.slot(place), usize::from(place.part));
        if self.surroundings.len() <= slot {
            self.surroundings.resize(slot + 1, Vec::new());
        }
        let parts = &mut self.surroundings[slot];
        if parts.len() <= part {
            parts.resize(part + 1, None);
        }
        parts[part].get_or_insert_with(|| list(self.squares.middle(map, place.square, place.part)))
    }

    /// The visit goes last in its square's list. Returns the same individual's visit before it.
    pub(super) fn enter(&mut self, place: Place, id: AgentId, who: Who, now_s: f64) -> Option<Visit> {
        if who.group() == Who::OTHERS && !self.has_had_others() {
            self.count_present();
        }
        self.present.get_mut(place.square as usize).into_iter().for_each(|present| present[who.group()] += 1);
        let visits = &mut self.of(place).visits;
        let before =
            visits.iter().rposition(|it| it.id == id && it.part == place.part).map(|index| visits.remove(index));
        // Most lists are short, and would be left mostly empty by doubling.
        if visits.len() == visits.capacity() {
            visits.reserve_exact(1 + visits.len() / 2);
        }
        visits.push(Visit { id, who, part: place.part, entered_s: now_s, left_s: f64::INFINITY });
        before
    }

    pub(super) fn leave(&mut self, place: Place, id: AgentId, now_s: f64) {
        if let Some(visit) = self.of(place).visits.iter_mut().rfind(|it| it.id == id && it.goes_on()) {
            visit.left_s = now_s;
            let group = visit.who.group();
            self.present.get_mut(place.square as usize).into_iter().for_each(|present| present[group] -= 1);
        }
    }

    /// The rodents or, with `Who::OTHERS`, the cats, people and vehicles now in the squares that a disc touches.
    /// It finds none until one of the latter has entered a place.
    #[inline]
    pub(super) fn near(&self, map: &Map, at: Point, radius_m: f64, group: usize) -> SmallVec<[AgentId; 8]> {
        let mut ids = SmallVec::new();
        for row in self.squares.rows_near(map, at, radius_m) {
            for (present, &slot) in self.present.get(row.clone()).unwrap_or_default().iter().zip(&self.slots[row]) {
                if present[group] > 0 {
                    let visits = self.histories[slot as usize].visits.iter();
                    ids.extend(visits.filter(|it| it.goes_on() && it.who.group() == group).map(|it| it.id));
                }
            }
        }
        ids
    }
}
