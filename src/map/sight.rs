//! Straight lines among walls: what can be seen, and what can be walked.

use super::raster::whole_parts;
use super::{Cell, CellBox, Map, Point};

/// No animal's centre comes closer than this to a wall, so a place rounded for a table is still outside it.
pub(super) const SKIN_M: f64 = 0.0003;
/// A line of sight that touches a wall cell, even at a corner, is cut. The excess covers rounding.
const TOUCH_CELLS: f64 = 1e-9;

impl Map {
    /// Whether no wall lies between two places. It is the same both ways.
    #[inline]
    pub fn in_sight(&self, a: Point, b: Point) -> bool {
        self.misses_walls(a, b, TOUCH_CELLS)
    }

    /// Whether an animal can go straight from one place to the other.
    #[inline(always)]
    pub fn can_walk(&self, from: Point, to: Point) -> bool {
        self.misses_walls(from, to, SKIN_M * self.cells_per_m)
    }

    /// Whether two bodies this close would touch: round a corner, but not through a thin wall.
    pub fn within_touch(&self, a: Point, b: Point) -> bool {
        [a, a.with_x(b.x), a.with_y(b.y)].into_iter().any(|via| self.in_sight(a, via) && self.in_sight(via, b))
    }

    /// The cells that a rectangle, measured in cells, touches. `None` if it reaches beyond the grid.
    #[inline(always)]
    pub(super) fn cells_under(&self, min: Point, max: Point) -> Option<CellBox> {
        let is_inside = (min.x >= 0.0) & (min.y >= 0.0) & (max.x < self.extent.x) & (max.y < self.extent.y);
        is_inside.then(|| CellBox { min: whole_parts(min), max: whole_parts(max) })
    }

    /// Whether the segment keeps more than `margin` cells from every wall.
    #[inline(always)]
    fn misses_walls(&self, a: Point, b: Point, margin: f64) -> bool {
        let (a, b) = (a * self.cells_per_m, b * self.cells_per_m);
        let Some(cells) = self.cells_under(a.min(b) - margin, a.max(b) + margin) else { return false };
        self.walls.is_small_and_free(cells) || self.misses_walls_among(cells, a, b, margin)
    }

    /// Tests, row by row, the run of cells that the segment passes within `margin` of. All is measured in cells.
    fn misses_walls_among(&self, CellBox { min, max }: CellBox, a: Point, b: Point, margin: f64) -> bool {
        let (low, high) = if (a.y, a.x) <= (b.y, b.x) { (a, b) } else { (b, a) };
        let run_per_rise = (high.x - low.x) / (high.y - low.y);
        let x_at = |y: f64| low.x + run_per_rise * (y.max(low.y).min(high.y) - low.y);
        for row in min.y..max.y + 1 {
            // Most rows have no wall anywhere near, which costs no arithmetic to learn.
            if self.walls.any(row, min.x, max.x) {
                let (enters, leaves) = (x_at(f64::from(row) - margin), x_at(f64::from(row + 1) + margin));
                let (first, last) = ((enters.min(leaves) - margin) as i32, (enters.max(leaves) + margin) as i32);
                if high.y - low.y < 1e-12
                    || self.walls.any(row, first.max(min.x).min(max.x), last.min(max.x).max(min.x))
                {
                    return false;
                }
            }
        }
        true
    }

    /// How far a ray goes from `from` along the unit vector `towards` before it meets a wall, up to `limit_m`.
    pub fn open_distance(&self, from: Point, towards: Point, limit_m: f64) -> f64 {
        let mut cell = self.cell_at(from);
        let step = Cell::new(if towards.x > 0.0 { 1 } else { -1 }, if towards.y > 0.0 { 1 } else { -1 });
        let mut gone_m = 0.0;
        while gone_m < limit_m && !self.is_wall(cell) {
            let exit = (cell + step.max(Cell::ZERO)).as_dvec2() * self.cell_m();
            let exit_m = [0, 1]
                .map(|axis| if towards[axis] == 0.0 { f64::MAX } else { (exit[axis] - from[axis]) / towards[axis] });
            let axis = usize::from(exit_m[1] < exit_m[0]);
            gone_m = exit_m[axis];
            cell[axis] += step[axis];
        }
        gone_m.clamp(0.0, limit_m)
    }
}
