//! Straight lines among walls: what can be seen, and what can be walked.

use super::{Cell, Map, Point};

/// No animal's centre comes closer than this to a wall, so a place rounded for a table is still outside it.
pub(super) const SKIN_M: f64 = 0.0003;
/// A line of sight that touches a wall cell, even at a corner, is cut. The excess covers rounding.
const TOUCH_CELLS: f64 = 1e-9;

/// The cell of an 8 x 8 window, along each axis, that holds the eye.
const EYE: u32 = 3;

/// For each cell of the window, the cells of the rectangle between it and the eye's. A byte is a row.
const BETWEEN: [u64; 64] = {
    const fn span(to: u32) -> (u32, u32) {
        if to < EYE { (to, EYE) } else { (EYE, to) }
    }
    let (mut table, mut cell) = ([0; 64], 0);
    while cell < 64 {
        let ((left, right), (bottom, top)) = (span(cell % 8), span(cell / 8));
        table[cell as usize] =
            ((2 << right) - (1 << left)) * (0x0101_0101_0101_0101 >> (8 * (7 - top + bottom)) << (8 * bottom));
        cell += 1;
    }
    table
};

/// A place that may be looked at many times, with its cell worked out once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub at: Point,
    /// Far off the grid if the place is all but on a cell's edge, where the short cuts of `Viewpoint` do not hold.
    cell: Cell,
}

/// A place to look from, with the walls of the 8 x 8 cells round it in one word. Most lines of sight need no more.
pub struct Viewpoint<'a> {
    map: &'a Map,
    eye: Point,
    /// The bottom-left of those cells.
    corner: Cell,
    walls: u64,
}

impl Viewpoint<'_> {
    /// The walls that might hide a spot. `None` if it is beyond the window.
    #[inline(always)]
    fn walls_before(&self, spot: &Spot) -> Option<u64> {
        let cell = spot.cell.wrapping_sub(self.corner).as_uvec2();
        (cell.x | cell.y < 8).then_some(self.walls & BETWEEN[(cell.y % 8 * 8 + cell.x % 8) as usize])
    }

    /// True only if the spot is in sight. It takes no branch, so it is the test to try first.
    #[inline(always)]
    pub fn plainly_sees(&self, spot: &Spot) -> bool {
        self.walls_before(spot) == Some(0)
    }

    /// The same as `Map::in_sight`.
    #[inline(always)]
    pub fn sees(&self, spot: &Spot) -> bool {
        let Some(mut walls) = self.walls_before(spot) else { return self.map.in_sight(self.eye, spot.at) };
        let (eye, way) = (self.eye * self.map.cells_per_m - self.corner.as_dvec2() - 0.5, spot.at - self.eye);
        let reach = way.abs().element_sum() * (0.5 + TOUCH_CELLS);
        let mut hidden = false;
        while walls != 0 {
            let wall = Point::new(f64::from(walls.trailing_zeros() % 8), f64::from(walls.trailing_zeros() / 8));
            hidden |= way.perp_dot(wall - eye).abs() <= reach;
            walls &= walls - 1;
        }
        !hidden
    }
}

impl Map {
    #[inline]
    pub fn spot(&self, at: Point) -> Spot {
        let [low, high] = [-2.0, 2.0].map(|by| (at * self.cells_per_m + by * TOUCH_CELLS).as_ivec2());
        Spot { at, cell: if low == high { low } else { Cell::splat(i32::MIN / 2) } }
    }

    #[inline]
    pub fn viewpoint(&self, eye: Point) -> Viewpoint<'_> {
        let cell = self.spot(eye).cell;
        if !self.bounds().contains(cell) {
            return Viewpoint { map: self, eye, corner: Cell::splat(i32::MAX / 2), walls: u64::MAX };
        }
        let corner = cell - EYE as i32;
        let (first, missing) = (corner.x.max(-1), (-1 - corner.x).max(0));
        let row = |up: i32| {
            u64::from(self.walls.eight(first, (corner.y + up).clamp(-1, self.size().y)) << missing) << (8 * up)
        };
        Viewpoint { map: self, eye, corner, walls: (0..8).map(row).sum() }
    }

    /// Whether no wall lies between two places. It is the same both ways.
    #[inline]
    pub fn in_sight(&self, a: Point, b: Point) -> bool {
        self.misses_walls(a, b, TOUCH_CELLS)
    }

    /// Whether an animal can go straight from one place to the other.
    #[inline]
    pub fn can_walk(&self, from: Point, to: Point) -> bool {
        self.misses_walls(from, to, SKIN_M * self.cells_per_m)
    }

    /// Whether two bodies this close would touch: round a corner, but not through a thin wall.
    pub fn within_touch(&self, a: Point, b: Point) -> bool {
        [a, a.with_x(b.x), a.with_y(b.y)].into_iter().any(|via| self.in_sight(a, via) && self.in_sight(via, b))
    }

    /// Tests, row by row, the run of cells that the segment passes within `margin` cells of.
    #[inline]
    fn misses_walls(&self, a: Point, b: Point, margin: f64) -> bool {
        let (low, high) = if (a.y, a.x) <= (b.y, b.x) { (a, b) } else { (b, a) };
        let (low, high) = (low * self.cells_per_m, high * self.cells_per_m);
        let (min, max) = (low.min(high) - margin, low.max(high) + margin);
        if !(min.cmpge(Point::ZERO).all() && max.cmplt(self.size().as_dvec2()).all()) {
            return false;
        }
        let (min, max) = (min.as_ivec2(), max.as_ivec2());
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
