//! The ground: a raster of terrains, and the geometry of its walls. Plain data, no ECS.
//!
//! Places are metres, x east and y north, from the bottom-left corner. Cell (0, 0) is the bottom-left one.

mod boundary;
mod buildings;
mod clearance;
mod contour;
mod network;
mod numbers;
mod raster;
mod routes;
pub mod shapes;
mod shelter;
mod sight;
mod squares;
mod terrain;
mod wall_bits;

pub use boundary::{Compass, Corner, Face, Side};
pub use buildings::{Building, Buildings};
pub use contour::{ClearLeg, Contours, Piece};
pub use network::{Network, Node};
pub use numbers::{NumberMap, NumberSet};
pub(crate) use raster::whole_parts;
pub use raster::{CELL_RANGE_M, Cell, CellBox, MAX_CELLS, Map, TILE_CELLS};
pub use routes::Catchment;
pub use shelter::Refuges;
pub use squares::Squares;
pub use terrain::{Passage, Setting, Terrain, TerrainId};

/// A place or a displacement, in metres.
pub type Point = glam::DVec2;

/// The unit vector `radians` anticlockwise from east. `libm` gives the same bits on every machine.
pub fn direction(radians: f64) -> Point {
    let (sin, cos) = libm::sincos(radians);
    Point::new(cos, sin)
}

/// Degrees anticlockwise from east, from 0 up to 360.
pub fn degrees(direction: Point) -> f64 {
    libm::atan2(direction.y, direction.x).to_degrees().rem_euclid(360.0) % 360.0
}

/// Turns the unit vector `from` towards the unit vector `to`, by at most `max_radians`.
#[inline]
pub fn turn_towards(from: Point, to: Point, max_radians: f64) -> Point {
    // Most turns are small, and up to half a circle the cosine lies below this parabola.
    let is_surely_within = from.dot(to) >= 1.0 - 0.2 * max_radians * max_radians;
    if is_surely_within | (from == to) | (max_radians >= std::f64::consts::PI) {
        return to;
    }
    // A Padé approximation of the half angle's tangent, which is good to a degree and much cheaper than a sine.
    let half = max_radians / 2.0;
    let half_turn = Point::new(15.0 - 6.0 * half * half, half * (15.0 - half * half));
    let turn = half_turn.rotate(half_turn) / half_turn.length_squared();
    if from.dot(to) >= turn.x {
        return to;
    }
    Point::new(turn.x, turn.y.copysign(from.perp_dot(to))).rotate(from).normalize()
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub fn nearest_on_segment(point: Point, a: Point, b: Point) -> Point {
    let length2 = a.distance_squared(b);
    if length2 == 0.0 { a } else { a + (b - a) * ((point - a).dot(b - a) / length2).clamp(0.0, 1.0) }
}

/// The first of the items whose place is nearest to `to`.
pub fn nearest<T>(to: Point, items: impl Iterator<Item = T>, place: impl Fn(&T) -> Point) -> Option<T> {
    items.min_by(|a, b| place(a).distance_squared(to).total_cmp(&place(b).distance_squared(to)))
}

/// The first of the places that is nearest to their mean.
pub fn most_central(places: &[Point]) -> Option<Point> {
    nearest(places.iter().sum::<Point>() / places.len() as f64, places.iter().copied(), |&at| at)
}
