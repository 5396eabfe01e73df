//! Walls, corners and the centre, found from any map.

use crate::map::{Map, Point};

/// A second wall makes a corner if it leans away from the right angle by less than this tangent, about 33 degrees.
/// A round wall leans more, and so does the staircase of a slanted one.
const CORNER_LEAN: f64 = 0.65;

/// The distances from the walls that divide the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bands {
    /// By a wall is within this of one.
    pub wall_m: f64,
    /// In a corner is within this of two that meet.
    pub corner_m: f64,
    /// The centre is beyond this from all.
    pub centre_m: f64,
}

impl Default for Bands {
    fn default() -> Self {
        Self { wall_m: 0.05, corner_m: 0.1, centre_m: 0.1 }
    }
}

#[derive(Clone, Copy)]
pub struct Arena<'a> {
    pub map: &'a Map,
    pub bands: Bands,
}

/// What kind of place a sample is in. By a wall and in a corner overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whereabouts {
    pub by_wall: bool,
    pub in_corner: bool,
    pub in_centre: bool,
}

impl<'a> Arena<'a> {
    /// With the bands of the reference figures.
    pub fn new(map: &'a Map) -> Self {
        Self { map, bands: Bands::default() }
    }

    /// To the nearest wall. It is 0 in a wall or off the map, where a tracker puts a mouse that rears.
    pub fn wall_distance_m(&self, at: Point) -> f64 {
        if self.is_in_wall(at) {
            return 0.0;
        }
        self.map.nearest_wall(at, f64::INFINITY).map_or(0.0, |(_, wall)| wall.distance(at))
    }

    pub fn whereabouts(&self, at: Point) -> Whereabouts {
        let Bands { wall_m, corner_m, centre_m } = self.bands;
        let reach_m = wall_m.max(corner_m).max(centre_m);
        let Some(at) = self.on_floor(at) else {
            return Whereabouts { by_wall: true, in_corner: false, in_centre: false };
        };
        let Some((_, wall)) = self.map.nearest_wall(at, reach_m * 1.001) else {
            return Whereabouts { by_wall: false, in_corner: false, in_centre: true };
        };
        let away_m = wall.distance(at);
        Whereabouts {
            by_wall: away_m < wall_m,
            in_corner: away_m < corner_m && self.is_corner(at, (at - wall) / away_m, away_m),
            in_centre: away_m > centre_m,
        }
    }

    fn is_in_wall(&self, at: Point) -> bool {
        at.cmplt(Point::ZERO).any() || at.cmpge(self.map.size_m()).any() || self.map.is_wall(self.map.cell_at(at))
    }

    pub(super) fn on_map(&self, at: Point) -> Point {
        let inset = Point::splat(1e-6);
        at.clamp(inset, self.map.size_m() - inset)
    }

    /// The place itself, or the floor beside it if it is just inside a wall or off the map.
    pub fn on_floor(&self, at: Point) -> Option<Point> {
        let at = self.on_map(at);
        if self.map.in_sight(at, at) { Some(at) } else { self.map.nearest_free_place(at) }
    }

    /// From close by, the steps of a slanted wall can pass for a corner. A true one is also seen from further off.
    fn is_corner(&self, at: Point, outwards: Point, away_m: f64) -> bool {
        self.meets_second_wall(at, outwards) && {
            let corner_m = self.bands.corner_m;
            let room_m = self.map.open_distance(at, outwards, 2.0 * corner_m) / 2.0;
            let further = at + outwards * (0.7 * corner_m - away_m).clamp(0.0, room_m);
            let wall = self.map.nearest_wall(further, corner_m);
            wall.is_some_and(|(_, wall)| self.meets_second_wall(further, (further - wall).normalize_or(outwards)))
        }
    }

    /// Looks both ways along the nearest wall. A second look, from further out, gives the slant of what the first met.
    fn meets_second_wall(&self, at: Point, outwards: Point) -> bool {
        let corner_m = self.bands.corner_m;
        [outwards.perp(), -outwards.perp()].into_iter().any(|along| {
            let near_m = self.map.open_distance(at, along, corner_m);
            near_m < corner_m && {
                let out_m = self.map.open_distance(at, outwards, corner_m) / 2.0;
                let limit_m = near_m + CORNER_LEAN * out_m;
                self.map.open_distance(at + outwards * out_m, along, limit_m) < limit_m
            }
        })
    }
}
