//! Places: squares of the map, split by walls. Each knows who is in it, who has lately been, and its freshest scent mark.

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
use crate::map::{Cell, CellBox, Compass, Map, NumberSet, Passage, Point};

/// How often the visits that no longer count are cleared out.
const TIDYING_S: f64 = 3.0 * 3600.0;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(forget_old_visits.in_set(Phase::Observation));
}

fn forget_old_visits(habitat: Res<Habitat>, clock: Res<Clock>, mut places: ResMut<Places>) {
    if clock.passes_multiple_of(TIDYING_S) {
        let oldest_s = clock.end_s() - habitat.params().contact_window_s;
        for square in &mut places.squares {
            square.history.visits.retain(|visit| visit.left_s.is_none_or(|left_s| left_s >= oldest_s));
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
    pub(super) left_s: Option<f64>,
}

/// What has happened in a square.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History {
    /// Each individual's last visit to each part, in order of entry.
    pub(super) visits: Vec<Visit>,
    pub(super) mark: Option<Mark>,
    pub(super) contacts: [u32; Contact::KINDS.len()],
}

#[derive(Default)]
pub(super) struct Square {
    pub(super) history: History,
    /// The part of each cell. Empty if there is only one.
    parts: Vec<u8>,
    /// For each part: its cell nearest to the square's middle, and the fixtures round it once they have been listed.
    pub(super) surroundings: Vec<(Cell, Option<Box<[Nearby]>>)>,
}

/// All of `Places` that is no cache.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PlaceStates {
    squares: Vec<(u32, History)>,
    hour: u64,
    met: Vec<(AgentId, AgentId, bool)>,
}

impl PlaceStates {
    pub(super) fn bytes(&self) -> usize {
        let visits: usize = self.squares.iter().map(|(_, history)| size_of_val(&history.visits[..])).sum();
        size_of_val(&self.squares[..]) + visits + size_of_val(&self.met[..])
    }
}

#[derive(Resource)]
pub(super) struct Places {
    side_cells: i32,
    grid: CellBox,
    /// For each square, its place in `squares`, or 0 for the blank one until something goes there.
    slots: Vec<u32>,
    squares: Vec<Square>,
    /// For each square, how many rodents and how many others are in it now.
    present: Vec<[u32; 2]>,
    /// The pairs that have had a contact in this hour of the run, and whether it was direct.
    pub(super) met: (u64, NumberSet<(AgentId, AgentId, bool)>),
}

fn side_cells(habitat: &Habitat) -> i32 {
    (habitat.params().place_m / habitat.map().cell_m()).round().max(1.0) as i32
}

impl Places {
    pub(super) fn new(habitat: &Habitat) -> Self {
        let side_cells = side_cells(habitat);
        let grid = CellBox { min: Cell::ZERO, max: habitat.map().bounds().max / side_cells };
        let slots = vec![0; grid.size().element_product() as usize];
        Self {
            side_cells,
            grid,
            present: vec![[0; 2]; slots.len()],
            slots,
            squares: vec![Square::default()],
            met: Default::default(),
        }
    }

    pub(super) fn fits(&self, habitat: &Habitat) -> bool {
        self.side_cells == side_cells(habitat)
    }

    pub(super) fn side_m(&self, map: &Map) -> f64 {
        f64::from(self.side_cells) * map.cell_m()
    }

    pub(super) fn size(&self) -> Cell {
        self.grid.size()
    }

    /// The squares in which anything has happened, in order.
    pub(super) fn histories(&self) -> impl Iterator<Item = (u32, &History)> {
        let used = (0..).zip(&self.slots).filter(|(_, slot)| **slot != 0);
        let histories = used.map(|(square, &slot)| (square, &self.squares[slot as usize].history));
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
                let present = history.visits.iter().filter(|visit| visit.left_s.is_none());
                present.for_each(|visit| places.present[*square as usize][visit.who.group()] += 1);
                places.square_mut(*square).history = history.clone();
            }
        }
        places
    }

    /// Forgets what was worked out from the map and the fixtures.
    pub(super) fn forget_surroundings(&mut self) {
        self.squares.iter_mut().for_each(|square| (square.parts, square.surroundings) = Default::default());
    }

    #[inline]
    fn square_mut(&mut self, square: u32) -> &mut Square {
        let slot = &mut self.slots[square as usize];
        if *slot == 0 {
            *slot = self.squares.len() as u32;
            self.squares.push(Square::default());
        }
        &mut self.squares[*slot as usize]
    }

    pub(super) fn of(&mut self, place: Place) -> &mut Square {
        self.square_mut(place.square.min(self.slots.len() as u32 - 1))
    }

    #[inline]
    pub(super) fn at(&mut self, map: &Map, at: Point) -> Place {
        let (cell, side) = (map.cell_at(at).clamp(Cell::ZERO, map.bounds().max), self.side_cells);
        let corner = (cell.as_uvec2() / side as u32).as_ivec2();
        let within = cell - corner * side;
        let index = (corner.y * self.grid.size().x + corner.x) as u32;
        let square = self.square_mut(index);
        if square.surroundings.is_empty() {
            square.divide(map, CellBox { min: corner * side, max: (corner + 1) * side - 1 });
        }
        Place { square: index, part: square.parts.get((within.y * side + within.x) as usize).map_or(0, |&part| part) }
    }

    /// The visit goes last in its square's list. Returns the same individual's visit before it.
    pub(super) fn enter(&mut self, place: Place, id: AgentId, who: Who, now_s: f64) -> Option<Visit> {
        self.present[place.square as usize][who.group()] += 1;
        let visits = &mut self.of(place).history.visits;
        let before =
            visits.iter().rposition(|it| it.id == id && it.part == place.part).map(|index| visits.remove(index));
        visits.push(Visit { id, who, part: place.part, entered_s: now_s, left_s: None });
        before
    }

    pub(super) fn leave(&mut self, place: Place, id: AgentId, now_s: f64) {
        let square = self.of(place);
        if let Some(visit) = square.history.visits.iter_mut().rfind(|it| it.id == id && it.left_s.is_none()) {
            visit.left_s = Some(now_s);
            let group = visit.who.group();
            self.present.get_mut(place.square as usize).into_iter().for_each(|present| present[group] -= 1);
        }
    }

    /// The rodents or, with `Who::OTHERS`, the cats, people and vehicles now in the squares that a disc touches.
    #[inline]
    pub(super) fn near(&self, map: &Map, at: Point, radius_m: f64, group: usize) -> SmallVec<[AgentId; 8]> {
        let [min, max] = [at - radius_m, at + radius_m].map(|at| (at / self.side_m(map)).as_ivec2());
        let (near, columns, mut ids) = (CellBox { min, max }.within(self.grid), self.grid.size().x, SmallVec::new());
        for y in near.min.y..near.max.y + 1 {
            for square in (y * columns + near.min.x) as usize..(y * columns + near.max.x + 1) as usize {
                if self.present[square][group] > 0 {
                    let visits = self.squares[self.slots[square] as usize].history.visits.iter();
                    ids.extend(visits.filter(|it| it.left_s.is_none() && it.who.group() == group).map(|it| it.id));
                }
            }
        }
        ids
    }
}

impl Square {
    /// Finds the parts between which no animal can pass without leaving the square or going through a hole.
    fn divide(&mut self, map: &Map, cells: CellBox) {
        let index = |cell: Cell| ((cell - cells.min).y * cells.size().x + (cell - cells.min).x) as usize;
        let is_hole = |cell: Cell| map.terrain(cell).passage == Passage::Hole;
        let middle = (cells.min + cells.within(map.bounds()).max) / 2;
        let mut parts = vec![None; cells.size().element_product() as usize];
        for first in cells.cells().filter(|&cell| !map.is_wall(cell)) {
            let part = self.surroundings.len().min(u8::MAX.into()) as u8;
            let (mut open, mut central) = (vec![first], None);
            while let Some(cell) = open.pop() {
                if cells.contains(cell)
                    && !map.is_wall(cell)
                    && is_hole(cell) == is_hole(first)
                    && parts[index(cell)].is_none()
                {
                    parts[index(cell)] = Some(part);
                    central = central.into_iter().chain([cell]).min_by_key(|cell: &Cell| cell.distance_squared(middle));
                    open.extend(Compass::ALL.map(|way| cell + way.step()));
                }
            }
            self.surroundings.extend(central.map(|cell| (cell, None)));
        }
        match self.surroundings.len() {
            0 => self.surroundings.push((middle, None)),
            1 => {}
            _ => self.parts = parts.into_iter().map(Option::unwrap_or_default).collect(),
        }
    }
}
