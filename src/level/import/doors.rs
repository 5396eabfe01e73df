//! Opens a door in each closed room, so that every free cell can be reached from the largest space.
//!
//! All spaces grow into the walls at once. Where two meet there is a way through, as long as the wall is thick. Each
//! room then takes the way that leads out through the least wall, so it opens onto the street if it can.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use crate::map::{Cell, CellBox, Compass, Map, Point, Terrain, TerrainId, nearest_on_segment, shapes};

const USUAL_WIDTH_M: f64 = 0.8;
const NAME: &str = "door";

/// For each cell, the nearest space and how many steps away it is.
struct Reach {
    space: Vec<u32>,
    depth: Vec<u32>,
    spaces: usize,
    largest: u32,
}

/// The places where the wall between two spaces is thinnest.
struct Ways {
    wall_cells: u32,
    /// Neighbouring cells, one reached from each space.
    meetings: Vec<[Cell; 2]>,
}

/// Returns how many doors it opened.
pub(super) fn open(map: &mut Map, width_m: Option<f64>) -> usize {
    let reach = Reach::of(map);
    let ways = reach.ways(map);
    let doors: Vec<_> = reach.choose(&ways).into_iter().map(|ways| reach.door(map, ways, width_m)).collect();
    if !doors.is_empty() {
        let terrain = door_terrain(map);
        map.paint(doors.iter().flatten().map(|&cell| (cell, terrain)));
    }
    doors.len()
}

fn door_terrain(map: &mut Map) -> TerrainId {
    let mut terrains = map.terrains().to_vec();
    let is_door = |terrain: &Terrain| terrain.name == NAME && terrain.passage != crate::map::Passage::Wall;
    if let Some(index) = terrains.iter().position(is_door) {
        return TerrainId(index as u8);
    }
    let Some(door) = Terrain::added_to(&terrains, NAME) else { return TerrainId::OPEN };
    terrains.push(Terrain { colour: [232, 184, 120], ..door });
    map.set_terrains(terrains);
    TerrainId(map.terrains().len() as u8 - 1)
}

fn neighbours(map: &Map, cell: Cell) -> impl Iterator<Item = Cell> {
    Compass::ALL.into_iter().map(move |way| cell + way.step()).filter(|&next| map.bounds().contains(next))
}

impl Reach {
    fn of(map: &Map) -> Self {
        let cells = map.size().element_product() as usize;
        let mut reach = Self { space: vec![0; cells], depth: vec![0; cells], spaces: 0, largest: 0 };
        let (mut seen, mut front, mut most_cells) = (vec![false; cells], VecDeque::new(), 0);
        for start in map.bounds().cells() {
            if seen[map.index(start)] || map.is_wall(start) {
                continue;
            }
            let floor = shapes::flood_unseen(map, start, &mut seen, |cell| !map.is_wall(cell));
            if floor.len() > most_cells {
                (most_cells, reach.largest) = (floor.len(), reach.spaces as u32);
            }
            floor.iter().for_each(|&cell| reach.space[map.index(cell)] = reach.spaces as u32);
            front.extend(floor.into_iter().filter(|&cell| neighbours(map, cell).any(|next| map.is_wall(next))));
            reach.spaces += 1;
        }
        while let Some(cell) = front.pop_front() {
            let from = map.index(cell);
            for next in neighbours(map, cell) {
                let to = map.index(next);
                if !std::mem::replace(&mut seen[to], true) {
                    (reach.space[to], reach.depth[to]) = (reach.space[from], reach.depth[from] + 1);
                    front.push_back(next);
                }
            }
        }
        reach
    }

    fn ways(&self, map: &Map) -> BTreeMap<(u32, u32), Ways> {
        let mut all = BTreeMap::new();
        let pairs = map.bounds().cells().flat_map(|cell| [[cell, cell + Cell::X], [cell, cell + Cell::Y]]);
        for meeting in pairs.filter(|&[_, next]| map.bounds().contains(next)) {
            let [a, b] = meeting.map(|cell| map.index(cell));
            if self.space[a] != self.space[b] {
                let wall_cells = self.depth[a] + self.depth[b];
                let key = (self.space[a].min(self.space[b]), self.space[a].max(self.space[b]));
                let ways = all.entry(key).or_insert(Ways { wall_cells, meetings: Vec::new() });
                if wall_cells < ways.wall_cells {
                    *ways = Ways { wall_cells, meetings: Vec::new() };
                }
                if wall_cells == ways.wall_cells {
                    ways.meetings.push(meeting);
                }
            }
        }
        all
    }

    /// The tree of shortest paths from the largest space. Of two as short, the one through the longer wall wins.
    fn choose<'a>(&self, all: &'a BTreeMap<(u32, u32), Ways>) -> Vec<&'a Ways> {
        let mut exits = vec![Vec::new(); self.spaces];
        for (&(a, b), ways) in all {
            exits[a as usize].push((b, ways));
            exits[b as usize].push((a, ways));
        }
        let (mut reached, mut chosen) = (vec![false; self.spaces], Vec::new());
        let mut queue = BinaryHeap::from([(Reverse(0), 0, self.largest, None)]);
        while let Some((Reverse(wall_cells), _, space, by)) = queue.pop() {
            if reached.get_mut(space as usize).is_none_or(|reached| std::mem::replace(reached, true)) {
                continue;
            }
            chosen.extend(by.map(|key| &all[&key]));
            queue.extend(exits[space as usize].iter().map(|&(next, ways)| {
                let key = (space.min(next), space.max(next));
                (Reverse(wall_cells + ways.wall_cells), ways.meetings.len(), next, Some(key))
            }));
        }
        chosen
    }

    /// The wall cells to clear, in the middle of the wall.
    fn door(&self, map: &Map, Ways { meetings, .. }: &Ways, width_m: Option<f64>) -> Vec<Cell> {
        let places = meetings.iter().map(|meeting| meeting[0]);
        let middle = places.clone().map(|cell| cell.as_dvec2()).sum::<Point>() / meetings.len() as f64;
        let off_middle = |meeting: &&[Cell; 2]| (meeting[0].as_dvec2().distance_squared(middle) * 16.0) as u64;
        let Some(meeting) = meetings.iter().min_by_key(off_middle) else { return Vec::new() };
        let halves = meeting.map(|cell| self.way_back(map, cell));
        let [a, b] = [0, 1].map(|side| map.centre(*halves[side].last().unwrap_or(&meeting[side])));
        let wall_m = CellBox::around(places).map_or(0.0, |wall| f64::from(wall.size().max_element())) * map.cell_m();
        let width_m = width_m.unwrap_or(USUAL_WIDTH_M.min(wall_m / 2.0));

        let joined = meeting.map(|cell| self.space[map.index(cell)]);
        let is_theirs = |cell: Cell| joined.contains(&self.space[map.index(cell)]);
        let widens = |cell: Cell| {
            // The nudge lets a door be an even number of cells wide.
            let centre = map.centre(cell) - Point::new(1e-6, 2e-6) * map.cell_m();
            centre.distance(nearest_on_segment(centre, a, b)) < width_m / 2.0
                && neighbours(map, cell).all(|next| is_theirs(next) || map.is_wall(next))
        };
        let mut cells: Vec<Cell> = halves.concat().into_iter().filter(|&cell| map.is_wall(cell)).collect();
        let mut taken: std::collections::HashSet<Cell> = cells.iter().copied().collect();
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            cells.extend(neighbours(map, cell).filter(|&next| map.is_wall(next) && widens(next) && taken.insert(next)));
            done += 1;
        }
        cells
    }

    /// From a cell to the floor of the space that reached it.
    fn way_back(&self, map: &Map, from: Cell) -> Vec<Cell> {
        let nearer = |&cell: &Cell| {
            let here = map.index(cell);
            neighbours(map, cell).find(|&next| {
                self.space[map.index(next)] == self.space[here] && self.depth[map.index(next)] < self.depth[here]
            })
        };
        std::iter::successors(Some(from), nearer).collect()
    }
}
