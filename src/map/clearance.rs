//! Distances to walls, and places that keep clear of them.

use super::sight::SKIN_M;
use super::{Cell, CellBox, Compass, Face, Map, Point};

/// Two walls form a corner, to be backed out of, when they meet at 60 degrees or more. Otherwise they form a passage.
const CORNER_SINE: f64 = 0.5;

impl Map {
    /// The nearest wall cell within `limit_m` of a place on the grid, and its nearest point.
    #[inline(always)]
    pub fn nearest_wall(&self, from: Point, limit_m: f64) -> Option<(Cell, Point)> {
        // The excess covers rounding.
        let (middle, reach) = (from * self.cells_per_m, limit_m.abs() * self.cells_per_m + 1e-9);
        let is_clear =
            self.cells_under(middle - reach, middle + reach).is_some_and(|it| self.walls.is_small_and_free(it));
        if is_clear { None } else { self.search_for_wall(from, limit_m) }
    }

    fn search_for_wall(&self, from: Point, limit_m: f64) -> Option<(Cell, Point)> {
        let home = self.cell_at(from).clamp(Cell::ZERO, self.size() - 1);
        let longest = f64::from(self.size().max_element() + 1);
        let (mut nearest, mut nearest_m) = (None, limit_m);
        for away in 0.. {
            let reach = (nearest_m * self.cells_per_m).min(longest) as i32 + 1;
            if away > reach {
                break;
            }
            for y in [home.y + away, home.y - away - 1].into_iter().filter(|y| (-1..=self.size().y).contains(y)) {
                for x in [self.walls.next_west(home.x, y, reach), self.walls.next_east(home.x, y, reach)]
                    .into_iter()
                    .flatten()
                {
                    let cell = Cell::new(x, y);
                    let point = from.clamp(cell.as_dvec2() * self.cell_m(), (cell + 1).as_dvec2() * self.cell_m());
                    if point.distance_squared(from) < nearest_m * nearest_m {
                        (nearest, nearest_m) = (Some((cell, point)), point.distance(from));
                    }
                }
            }
        }
        nearest
    }

    /// The wall face nearest to a free place.
    pub fn nearest_face(&self, from: Point) -> Option<Face> {
        let (wall, point) = self.nearest_wall(from, f64::INFINITY)?;
        let faces = Compass::ALL.into_iter().map(|towards| Face { cell: wall - towards.step(), wall: towards });
        let squareness = |face: &Face| face.normal().dot(from - point);
        faces.filter(|face| face.exists(self)).max_by(|a, b| squareness(a).total_cmp(&squareness(b)))
    }

    /// `near` itself if an animal can stand there, else the nearest place where it can.
    pub fn nearest_free_place(&self, near: Point) -> Option<Point> {
        if self.can_walk(near, near) {
            return Some(near);
        }
        let home = self.cell_at(near).clamp(Cell::ZERO, self.size() - 1);
        let inset_m = (self.cell_m() / 2.0).min(30.0 * SKIN_M);
        let place_in = |cell: Cell| {
            let leeway = Point::splat(self.cell_m() / 2.0 - inset_m);
            near.clamp(self.centre(cell) - leeway, self.centre(cell) + leeway)
        };
        let nearest_within = |reach: i32| {
            let cells = CellBox::spanning(home, home).grown(reach).within(self.bounds()).cells();
            super::nearest(near, cells.filter(|&cell| !self.is_wall(cell)).map(place_in), |&at| at)
        };
        let mut reaches = (0..).map(|power| 1 << power).take_while(|reach| reach / 2 <= self.size().max_element());
        // A square's corner can be further than a cell just beyond its side.
        reaches.find(|&reach| nearest_within(reach).is_some()).and_then(|reach| nearest_within(reach * 3 / 2 + 1))
    }

    /// The place `gap_m` out from the point `touch` of a wall, along the unit vector `outwards`.
    /// Where another wall is in the way, it is the middle of the passage, or the nook of the corner.
    pub(super) fn stand_off(&self, touch: Point, outwards: Point, gap_m: f64) -> Point {
        let slack_m = gap_m * 1e-6;
        // Shrink a ball that touches the wall until no other wall reaches into it.
        let (mut radius_m, mut other) = (gap_m, None);
        // The first guess may lie beyond a thin wall.
        radius_m = radius_m.min(self.open_distance(touch + outwards * slack_m, outwards, 2.0 * gap_m) / 2.0 + slack_m);
        for _ in 0..16 {
            let Some((_, point)) = self.nearest_wall(touch + outwards * radius_m, radius_m - slack_m) else { break };
            let chord = point - touch;
            radius_m = (chord.length_squared() / (2.0 * chord.dot(outwards)).max(slack_m)).min(radius_m);
            other = Some(point);
        }
        let middle = touch + outwards * radius_m;
        match other {
            _ if radius_m < self.cell_m().min(gap_m) / 8.0 => {
                self.climb_out(touch + outwards * (self.cell_m().min(gap_m) / 8.0), gap_m)
            }
            Some(_) => self.climb_out(middle, gap_m),
            None if radius_m < gap_m - slack_m => self.climb_out(middle, gap_m),
            None => middle,
        }
    }

    /// Moves away from the walls until `gap_m` from all of them, or until that gains too little.
    pub(super) fn climb_out(&self, mut place: Point, gap_m: f64) -> Point {
        let clearance =
            |place: Point| self.nearest_wall(place, 2.0 * gap_m).map_or(2.0 * gap_m, |(_, wall)| wall.distance(place));
        let away_from_wall = |place: Point| {
            self.nearest_wall(place, 2.0 * gap_m).map_or(Point::ZERO, |(_, wall)| (place - wall).normalize_or_zero())
        };
        let (mut clear_m, mut stride_m) = (clearance(place), gap_m);
        for _ in 0..24 {
            stride_m = stride_m.min(gap_m - clear_m).min(clear_m);
            if stride_m < gap_m * 0.004 {
                break;
            }
            // Stepping away from one wall shows the other; between the two lies the way up the ridge.
            let first = away_from_wall(place);
            let both = (first + away_from_wall(place + first * stride_m * 0.99)).normalize_or_zero();
            let tries =
                [first, both].map(|towards| place + towards * stride_m * 0.99).map(|next| (next, clearance(next)));
            let (next, next_m) = if tries[1].1 > tries[0].1 { tries[1] } else { tries[0] };
            if next_m - clear_m >= CORNER_SINE * stride_m {
                (place, clear_m, stride_m) = (next, next_m, stride_m * 2.0);
            } else {
                stride_m /= 2.0;
            }
        }
        place
    }
}
