//! The yardstick: the true shortest path, at any angle. It bends only at the walls' outside corners, so A* over the
//! lines of sight between those finds it exactly. No navigator has any of this.

use crate::error::{Error, Result};
use crate::map::{Cell, CellBox, Map, Point, shapes};

/// The search can take time in proportion to the square of this.
const MOST_CORNERS: usize = 40_000;
/// A line of sight may not touch a wall, so corners are moved out by this many cells.
const OFFSET_CELLS: f64 = 1e-6;

pub fn length_m(path: &[Point]) -> f64 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// A map's outside corners.
pub struct Corners<'a> {
    map: &'a Map,
    /// Each has the slope, 1 or -1, of the diagonal on which its wall cell lies.
    corners: Vec<(Point, f64)>,
}

impl<'a> Corners<'a> {
    pub fn of(map: &'a Map) -> Result<Self> {
        let corners = CellBox { min: Cell::ONE, max: map.size() - 1 }.cells().filter_map(|joint| {
            let around = [Cell::ZERO, Cell::X, Cell::Y, Cell::ONE].into_iter();
            let mut walls = around.filter(|&back| map.is_wall(joint - back));
            let outwards = (walls.next().filter(|_| walls.next().is_none())? * 2 - 1).as_dvec2();
            Some(((joint.as_dvec2() + outwards * OFFSET_CELLS) * map.cell_m(), outwards.x * outwards.y))
        });
        let corners = Vec::from_iter(corners.take(MOST_CORNERS + 1));
        if corners.len() > MOST_CORNERS {
            return Err(Error::input(format!(
                "the walls have more corners than the limit of {MOST_CORNERS} for a shortest path; use a larger `--cell`"
            )));
        }
        Ok(Self { map, corners })
    }

    /// From one free place to another. `None` if walls part them.
    pub fn shortest_path(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let map = self.map;
        if !map.in_sight(from, to)
            && !shapes::flood(map, map.cell_at(from), |cell| !map.is_wall(cell)).contains(&map.cell_at(to))
        {
            return None;
        }
        let nodes = Vec::from_iter([(from, 0.0), (to, 0.0)].into_iter().chain(self.corners.iter().copied()));
        let to_go_m = Vec::from_iter(nodes.iter().map(|(place, _)| place.distance(to)));
        let (mut gone_m, mut before) = (vec![f64::INFINITY; nodes.len()], vec![0; nodes.len()]);
        let (mut open, mut current) = (Vec::from_iter(1..nodes.len()), 0);
        gone_m[0] = 0.0;
        while current != 1 {
            let (here, slope) = nodes[current];
            for &next in &open {
                let (way, next_slope) = (nodes[next].0 - here, nodes[next].1);
                // A taut path only grazes a corner: it never points into its wall cell, or straight out of it.
                let lean =
                    if way.abs().min_element() < 4.0 * OFFSET_CELLS * map.cell_m() { 0.0 } else { way.x * way.y };
                if lean * slope <= 0.0 && lean * next_slope <= 0.0 {
                    let length_m = gone_m[current] + way.length();
                    if length_m < gone_m[next] && map.in_sight(here, nodes[next].0) {
                        (gone_m[next], before[next]) = (length_m, current);
                    }
                }
            }
            let estimate_m = |index: &usize| gone_m[open[*index]] + to_go_m[open[*index]];
            let best = (0..open.len()).min_by(|a, b| estimate_m(a).total_cmp(&estimate_m(b)));
            current = open.swap_remove(best.filter(|best| estimate_m(best).is_finite())?);
        }
        let backwards = std::iter::successors(Some(1), |&node| (node != 0).then(|| before[node]));
        let mut path = Vec::from_iter(backwards.map(|node| nodes[node].0));
        path.reverse();
        Some(path)
    }
}
