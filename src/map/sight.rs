//! Straight lines among walls: what can be seen, and what can be walked.

use super::{Cell, Map, Point};

/// No animal's centre comes closer than this to a wall, so a place rounded for a table is still outside it.
pub(super) const SKIN_M: f64 = 0.0003;
/// A line of sight that touches a wall cell, even at a corner, is cut. The excess covers rounding.
const TOUCH_CELLS: f64 = 1e-9;

/// A place to look from, with the walls of the 8 x 8 cells round it in one word. Most lines of sight need no more.
pub struct Viewpoint<'a> {
    map: &'a Map,
    eye: Point,
    /// The middle of the bottom-left of those cells, in cells.
    corner: Point,
    /// A byte for each row.
    walls: u64,
}

impl Viewpoint<'_> {
    /// The same as `Map::in_sight`.
    #[inline(always)]
    pub fn sees(&self, place: Point) -> bool {
        // From here on, the middles of cells are whole numbers.
        let [a, b] = [self.eye, place].map(|point| point * self.map.cells_per_m - self.corner);
        // Adding this leaves the nearest whole number in the low bits, much faster than a cast.
        let rounded = |number: f64| (number + 6_755_399_441_055_744.0).to_bits() as u32;
        let [[left, bottom], [right, top]] =
            [a.min(b) - TOUCH_CELLS, a.max(b) + TOUCH_CELLS].map(|end| end.to_array().map(rounded));
        if left | bottom | right | top > 7 {
            return self.map.in_sight(self.eye, place);
        }
        let rows = 0x0101_0101_0101_0101 >> (8 * (7 - top + bottom)) << (8 * bottom);
        let mut walls = self.walls & (((2 << right) - (1 << left)) * rows);
        let reach = (b - a).abs().element_sum() * (0.5 + TOUCH_CELLS);
        while walls != 0 {
            let wall = Point::new(f64::from(walls.trailing_zeros() % 8), f64::from(walls.trailing_zeros() / 8));
            if (b - a).perp_dot(wall - a).abs() <= reach {
                return false;
            }
            walls &= walls - 1;
        }
        true
    }
}

impl Map {
    #[inline]
    pub fn viewpoint(&self, eye: Point) -> Viewpoint<'_> {
        let corner = (eye * self.cells_per_m - 3.5).as_ivec2().clamp(Cell::NEG_ONE, self.size() - 1);
        let row = |up: i32| u64::from(self.walls.eight(corner.x, (corner.y + up).min(self.size().y))) << (8 * up);
        Viewpoint { map: self, eye, corner: corner.as_dvec2() + 0.5, walls: (0..8).map(row).sum() }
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
