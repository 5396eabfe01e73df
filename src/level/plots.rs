//! A map cut into plots of one use, and the good places in them for food, nests and beds.

use std::collections::BTreeMap;

use super::land_use::LandUse;
use super::{Level, Thing, tidy};
use crate::map::{Cell, CellBox, Map, Passage, Point, nearest, shapes};

/// How far from its food a nest may lie.
const NEST_RANGE_M: f64 = 6.0;

/// Cells of one use that touch.
pub(super) struct Plot {
    pub(super) land_use: LandUse,
    pub(super) cells: Vec<Cell>,
}

pub(super) struct Plots<'a> {
    map: &'a Map,
    /// Those that the level's mice can reach, in the order of their first cells.
    list: Vec<Plot>,
    /// The share of the indoor floor that they cannot.
    pub(super) sealed_share: f64,
    /// By `Map::index`, the largest part of their space that people can walk, which leaves out holes.
    walkable: Vec<bool>,
    /// All false between searches.
    seen: Vec<bool>,
}

impl<'a> Plots<'a> {
    pub(super) fn of(level: &'a Level) -> Self {
        let map = level.map();
        let mouse = level.things.iter().filter(|thing| thing.mice() > 0).find_map(Thing::at);
        let space = mouse.map_or_else(
            || largest(map, |cell| !map.is_wall(cell)),
            |at| shapes::flood(map, map.cell_at(at), |cell| !map.is_wall(cell)),
        );
        let reached = marks(map, &space);
        let walkable = largest(map, |cell| reached[map.index(cell)] && map.terrain(cell).passage != Passage::Hole);
        let uses = Vec::from_iter(map.terrains().iter().map(LandUse::of));
        let use_of = |cell: Cell| uses[usize::from(map.terrain_id(cell).0)];
        let (mut list, mut seen) = (Vec::new(), marks(map, &[]));
        for first in map.bounds().cells().filter(|&cell| reached[map.index(cell)]) {
            let land_use = use_of(first);
            let belongs = |cell: Cell| !map.is_wall(cell) && use_of(cell) == land_use;
            let cells = shapes::flood_unseen(map, first, &mut seen, belongs);
            list.extend((!cells.is_empty()).then_some(Plot { land_use, cells }));
        }
        seen.fill(false);
        let is_indoors = |&cell: &Cell| !map.is_wall(cell) && map.terrain(cell).setting == crate::map::Setting::Indoors;
        let indoors = map.bounds().cells().filter(is_indoors).count();
        let sealed = indoors - space.into_iter().filter(is_indoors).count();
        Self { map, list, sealed_share: sealed as f64 / indoors.max(1) as f64, walkable: marks(map, &walkable), seen }
    }

    pub(super) fn used_as(&self, land_use: LandUse) -> impl Iterator<Item = &Plot> {
        self.list.iter().filter(move |plot| plot.land_use == land_use)
    }

    /// All the cells that are no road, unless there is nothing else.
    pub(super) fn ground(&self) -> Vec<Cell> {
        let is_road = |plot: &Plot| matches!(plot.land_use, LandUse::Road | LandUse::WayOut);
        let all_road = self.list.iter().all(is_road);
        let plots = self.list.iter().filter(|plot| all_road || !is_road(plot));
        plots.flat_map(|plot| plot.cells.iter().copied()).collect()
    }

    pub(super) fn area_m2(&self, cells: &[Cell]) -> f64 {
        cells.len() as f64 * self.map.cell_m() * self.map.cell_m()
    }

    /// The cells cut by a grid into lots of about this area. Slivers are left out.
    pub(super) fn lots(&self, cells: &[Cell], lot_m2: f64) -> Vec<Vec<Cell>> {
        let Some(bounds) = CellBox::around(cells.iter().copied()) else { return Vec::new() };
        let size = bounds.size().as_dvec2();
        let across = (size * self.map.cell_m() / lot_m2.sqrt()).round().max(Point::ONE);
        let mut lots = BTreeMap::<_, Vec<Cell>>::new();
        for &cell in cells {
            let lot = ((cell - bounds.min).as_dvec2() / size * across).as_ivec2();
            lots.entry((lot.y, lot.x)).or_default().push(cell);
        }
        let most = lots.values().map(Vec::len).max().unwrap_or(0);
        lots.into_values().filter(|lot| 2 * lot.len() >= most).collect()
    }

    pub(super) fn place(&self, cell: Cell) -> Point {
        tidy(self.map.centre(cell))
    }

    pub(super) fn middle(&self, cells: &[Cell]) -> Option<Point> {
        crate::map::most_central(&Vec::from_iter(cells.iter().map(|&cell| self.map.centre(cell)))).map(tidy)
    }

    /// The middle of the part that people can walk to, if there is one.
    pub(super) fn standing_place(&self, cells: &[Cell]) -> Option<Point> {
        self.middle(&Vec::from_iter(cells.iter().copied().filter(|&cell| self.walkable[self.map.index(cell)])))
    }

    /// Cover counts for most, then a corner, then a wall. A gap between two walls is a way through, and no shelter.
    fn shelter(&self, cell: Cell) -> u8 {
        let walled = |step: Cell| u8::from(self.map.is_wall(cell + step)) + u8::from(self.map.is_wall(cell - step));
        let walls = match (walled(Cell::X), walled(Cell::Y)) {
            (2, 0) | (0, 2) => 0,
            (across, along) => (across + along).min(2),
        };
        walls + if self.map.terrain(cell).passage == Passage::Cover { 2 } else { 0 }
    }

    /// By a wall if it can be, and as near to the middle as that allows.
    pub(super) fn larder(&self, cells: &[Cell]) -> Option<Point> {
        let middle = self.middle(cells)?;
        let by_walls = cells.iter().filter(|&&cell| self.shelter(cell) > 0);
        Some(nearest(middle, by_walls, |&&cell| self.map.centre(cell)).map_or(middle, |&cell| self.place(cell)))
    }

    /// The most sheltered place a short walk from the food, if any has shelter; of equals, one about halfway out.
    pub(super) fn nest_for(&mut self, food: Point) -> Option<Point> {
        let map = self.map;
        let is_near = |cell: Cell| !map.is_wall(cell) && map.centre(cell).distance(food) <= NEST_RANGE_M;
        let cells = shapes::flood_unseen(map, map.cell_at(food), &mut self.seen, is_near);
        cells.iter().for_each(|&cell| self.seen[map.index(cell)] = false);
        let off_mm = |cell: Cell| ((map.centre(cell).distance(food) - NEST_RANGE_M / 2.0).abs() * 1e3) as i64;
        let best = cells.into_iter().max_by_key(|&cell| (self.shelter(cell), -off_mm(cell)));
        best.filter(|&cell| self.shelter(cell) > 0).map(|cell| self.place(cell))
    }
}

fn marks(map: &Map, cells: &[Cell]) -> Vec<bool> {
    let mut marks = vec![false; map.size().element_product() as usize];
    cells.iter().for_each(|&cell| marks[map.index(cell)] = true);
    marks
}

fn largest(map: &Map, belongs: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut seen = marks(map, &[]);
    let spaces = map.bounds().cells().map(|first| shapes::flood_unseen(map, first, &mut seen, &belongs));
    spaces.max_by_key(Vec::len).unwrap_or_default()
}
