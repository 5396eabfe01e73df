//! A rectangle of a level with the things in it, to move, copy, turn and flip.

use super::{Edit, Level, Thing, tidy};
use crate::error::Result;
use crate::map::{Cell, CellBox, Map, Passage, Point, Terrain, TerrainId, degrees, direction};

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    size: Cell,
    cell_m: f64,
    /// Row by row from the bottom, naming `terrains`.
    cells: Vec<TerrainId>,
    terrains: Vec<Terrain>,
    /// Placed in cells from the bottom-left corner, not in metres.
    things: Vec<Thing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    FlipSideways,
    FlipUpsideDown,
}

impl Turn {
    fn of(self, way: Point) -> Point {
        match self {
            Self::Clockwise => -way.perp(),
            Self::FlipSideways => way.with_x(-way.x),
            Self::FlipUpsideDown => way.with_y(-way.y),
        }
    }
}

impl Clip {
    pub fn of(level: &Level, area: CellBox) -> Self {
        let map = &level.map;
        let relative = |thing: &Thing| thing.moved(|at| at / map.cell_m() - area.min.as_dvec2());
        Self {
            size: area.size(),
            cell_m: map.cell_m(),
            cells: area.cells().map(|cell| map.terrain_id(cell)).collect(),
            terrains: map.terrains().to_vec(),
            things: things_in(level, area).map(|index| relative(&level.things[index])).collect(),
        }
    }

    /// One thing of a map, and no ground.
    pub fn of_thing(thing: &Thing, map: &Map) -> Self {
        let own = thing.at().unwrap_or_default();
        let things = vec![thing.moved(|at| (at - own) / map.cell_m() + 0.5)];
        Self { size: Cell::ONE, cell_m: map.cell_m(), cells: Vec::new(), terrains: Vec::new(), things }
    }

    /// The cells that it covers when its middle is at `cell`.
    pub fn around(&self, cell: Cell) -> CellBox {
        let min = cell - (self.size - 1) / 2;
        CellBox { min, max: min + self.size - 1 }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let size = turn.of(self.size.as_dvec2()).abs().as_ivec2();
        let moved = |at: Point| turn.of(at - self.size.as_dvec2() / 2.0) + size.as_dvec2() / 2.0;
        let mut cells = self.cells.clone();
        for (cell, id) in self.placed(Cell::ZERO) {
            let to = moved(cell.as_dvec2() + 0.5).as_ivec2();
            cells[(to.y * size.x + to.x) as usize] = id;
        }
        let things = self.things.iter().map(|thing| {
            let mut thing = thing.moved(moved);
            if let Thing::Mouse { heading_deg: Some(heading), .. } = &mut thing {
                *heading = (degrees(turn.of(direction(heading.to_radians()))) * 100.0).round() / 100.0 % 360.0;
            }
            if let Thing::Trap { at, grid, .. } = &mut thing {
                // Rows follow each other to the left, so in a mirror each is laid from its other end.
                let mut along = turn.of(direction(grid.angle_deg.to_radians()));
                if turn != Turn::Clockwise && grid.rows > 1 {
                    *at += along * grid.spacing_m * f64::from(grid.columns - 1) / self.cell_m;
                    along = -along;
                }
                if grid.columns * grid.rows > 1 {
                    grid.angle_deg = (degrees(along) * 100.0).round() / 100.0 % 360.0;
                }
            }
            thing
        });
        Self { size, cell_m: self.cell_m, cells, terrains: self.terrains.clone(), things: things.collect() }
    }

    fn placed(&self, min: Cell) -> impl Iterator<Item = (Cell, TerrainId)> {
        CellBox { min, max: min + self.size - 1 }.cells().zip(self.cells.iter().copied())
    }

    /// Its cells with their bottom-left one at `min`, in the terrains of `map`, which may be another level's.
    pub fn cells_on(&self, map: &Map, min: Cell) -> Vec<(Cell, TerrainId)> {
        let counterpart = |terrain: &Terrain| {
            let namesake =
                map.terrains().iter().position(|other| other.name == terrain.name && other.passage == terrain.passage);
            TerrainId(
                namesake.or(map.terrains().iter().position(|other| other.passage == terrain.passage)).unwrap_or(0)
                    as u8,
            )
        };
        let ids: Vec<TerrainId> = self.terrains.iter().map(counterpart).collect();
        self.placed(min).map(|(cell, id)| (cell, ids[usize::from(id.0)])).collect()
    }

    /// Things that would land beyond the map are brought to its edge.
    pub fn pasted(&self, level: &Level, min: Cell) -> Edit {
        let map = &level.map;
        let place = |at: Point| tidy((at + min.as_dvec2()) * map.cell_m());
        let things = self
            .things
            .iter()
            .enumerate()
            .map(|(nth, thing)| Edit::InsertThing(level.things.len() + nth, thing.moved(place)));
        Edit::Several([Edit::Paint(self.cells_on(map, min))].into_iter().chain(things).collect())
    }

    /// Clears `from` and puts this clip, which came from there, down at `min`. Its mice stay the same animals.
    pub fn moved(&self, level: &Level, from: CellBox, min: Cell) -> Edit {
        let Edit::Several(pasted) = self.pasted(level, min) else { unreachable!("a paste has several parts") };
        let mut indices = things_in(level, from);
        let parts = pasted.into_iter().map(|part| match part {
            Edit::InsertThing(index, thing) => Edit::ReplaceThing(indices.next().unwrap_or(index), thing),
            other => other,
        });
        Edit::Several([Edit::paint(from.cells(), ground_around(&level.map, from))].into_iter().chain(parts).collect())
    }
}

impl Level {
    /// The whole level turned, grid and zones too. A georeference or a picture to trace would no longer fit, and goes.
    pub(crate) fn turned(&self, turn: Turn) -> Result<Self> {
        let (map, clip) = (&self.map, Clip::of(self, self.map.bounds()).turned(turn));
        let terrain_at = |cell: Cell| clip.cells[(cell.y * clip.size.x + cell.x) as usize];
        let turned =
            Map::from_fn(clip.size.x as usize, clip.size.y as usize, map.cell_m(), clip.terrains.clone(), terrain_at)?;
        let mut level = Self { georeference: None, underlay: None, ..self.clone() };
        for (index, thing) in things_in(self, map.bounds()).zip(&clip.things) {
            level.things[index] = thing.moved(|at| tidy(at * map.cell_m()));
        }
        let place = |at: Point| tidy(turn.of(at - map.size_m() / 2.0) + turned.size_m() / 2.0);
        level.zones.iter_mut().for_each(|zone| zone.shape = zone.shape.moved(place));
        level.on(turned)
    }
}

/// Leaves only the surrounding ground in an area.
pub fn cleared(level: &Level, area: CellBox) -> Edit {
    let removals = things_in(level, area).rev().map(Edit::RemoveThing);
    Edit::Several(removals.chain([Edit::paint(area.cells(), ground_around(&level.map, area))]).collect())
}

fn things_in(level: &Level, area: CellBox) -> impl DoubleEndedIterator<Item = usize> {
    (0..level.things.len())
        .filter(move |&index| level.things[index].at().is_some_and(|at| area.contains(level.map.cell_at(at))))
}

/// The commonest ground just outside an area, looking a little further if there is only wall.
pub fn ground_around(map: &Map, area: CellBox) -> TerrainId {
    let commonest = |margin: i32| {
        let mut counts = [0u32; 256];
        let ring = area.grown(margin).within(map.bounds()).cells().filter(|&cell| !area.contains(cell));
        ring.filter(|&cell| map.terrain(cell).passage == Passage::Ground)
            .for_each(|cell| counts[usize::from(map.terrain_id(cell).0)] += 1);
        (0..=255).rev().filter(|&id| counts[usize::from(id)] > 0).max_by_key(|&id| counts[usize::from(id)])
    };
    [1, 4, 16].into_iter().find_map(commonest).map_or(TerrainId::OPEN, TerrainId)
}
