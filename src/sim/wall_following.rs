//! Reaching the nearest wall, and following it (sections 3.2.2 and 3.2.3 of the paper).
//!
//! The rule picks the next wall face, cell by cell. The animal itself walks the smooth contour beside those faces.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::figure4::{Aim, Openings, WallPosition, figure_4};
use super::motion::{Motion, Walker};
use super::path::{Leg, Pace};
use crate::map::{Cell, Compass, Corner, Face, Map, Passage, Piece, Point, Side, nearest_on_segment};

/// An animal meets a wall head on, and tosses a coin, if its course is within about 15 degrees of square to it.
const HEAD_ON_SINE: f64 = 0.25;
/// A lap and a quarter.
const MOST_WINDING: u8 = 5;
/// Past this many contour points that all but coincide, the animal is in a pocket no larger than itself.
const MOST_POINTS_SKIPPED: usize = 4096;

/// The wall that an animal follows, or last followed. Keeping its direction is the paper's cure for two-cell loops.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WallHeading {
    face: Face,
    pub(super) side: Side,
    /// The point of the face's piece of contour that it is walking to.
    next: u8,
    /// Outside corners rounded on this wall, less inside ones, and never below 0. Four make a lap of a block.
    winding: u8,
}

impl Default for WallHeading {
    fn default() -> Self {
        Self { face: Face { cell: Cell::ZERO, wall: Compass::South }, side: Side::Right, next: 0, winding: 0 }
    }
}

impl WallHeading {
    fn reversed(self, piece: &Piece) -> Self {
        Self { side: self.side.other(), next: (piece.last_index() + 1).saturating_sub(self.next.max(1)), ..self }
    }
}

#[inline(always)]
fn piece<'a>(walker: &Walker<'a>, face: Face) -> Option<&'a Piece> {
    walker.habitat.contours.piece(walker.habitat.map(), face)
}

fn openings(map: &Map, cell: Cell, forward: Compass) -> Openings {
    let free = |way: Compass| !map.is_wall(cell + way.step());
    Openings {
        forward: free(forward),
        left: free(forward.turned(Side::Left)),
        right: free(forward.turned(Side::Right)),
        back: free(forward.opposite()),
    }
}

/// Heads for the place just before the wall that is nearest to `near`.
pub(super) fn choose_wall(walker: &mut Walker, near: Point, side: Option<Side>) -> Motion {
    let (map, here) = (walker.habitat.map(), walker.path.end());
    let Some((face, piece)) = map.nearest_face(near).and_then(|face| Some((face, piece(walker, face)?))) else {
        return stroll(walker);
    };
    let side = side.unwrap_or_else(|| side_on_arrival(walker, face));
    let reachable = landings(piece, side, near).filter(|&(landing, _)| map.can_walk(here, landing));
    let Some((landing, next)) =
        reachable.min_by(|a, b| a.0.distance_squared(near).total_cmp(&b.0.distance_squared(near)))
    else {
        return stroll(walker);
    };
    *walker.heading = WallHeading { face, side, next, winding: 0 };
    Motion::ToWall { landing }
}

/// The nearest point of the contour beside the nearest wall.
pub(super) fn nearest_contour(walker: &Walker) -> Option<Point> {
    let here = walker.path.end();
    let piece = piece(walker, walker.habitat.map().nearest_face(here)?)?;
    landings(piece, Side::Left, here)
        .map(|(landing, _)| landing)
        .min_by(|a, b| a.distance_squared(here).total_cmp(&b.distance_squared(here)))
}

/// The point nearest to `near` on each leg of a piece, with the index of the leg's end.
fn landings(piece: &Piece, side: Side, near: Point) -> impl Iterator<Item = (Point, u8)> {
    (1..=piece.last_index())
        .map(move |next| (nearest_on_segment(near, piece.point(next - 1, side), piece.point(next, side)), next))
}

/// Joins a wall a little way ahead, as an animal does that is already running beside it.
pub(super) fn rejoin_wall(walker: &mut Walker) -> Motion {
    let here = walker.path.end();
    let ahead = here + walker.path.course() * walker.habitat.params().body_length_m;
    choose_wall(walker, if walker.habitat.map().can_walk(here, ahead) { ahead } else { here }, None)
}

fn side_on_arrival(walker: &mut Walker, face: Face) -> Side {
    let slant = face.along(Side::Left).step().as_dvec2().dot(walker.path.course());
    if slant.abs() > HEAD_ON_SINE && walker.habitat.params().round_corners {
        return if slant > 0.0 { Side::Left } else { Side::Right };
    }
    let flag = walker.dice.side();
    match figure_4(WallPosition::Forward(flag), openings(walker.habitat.map(), face.cell, face.wall)) {
        Aim::Turn(way) => way.other(),
        // The way back runs along the wall that blocks the flag's side.
        Aim::Back | Aim::Forward => flag.other(),
    }
}

/// Where no place before the wall can be reached in a straight line, any short walk gives a new view.
fn stroll(walker: &mut Walker) -> Motion {
    let (map, here) = (walker.habitat.map(), walker.path.end());
    let way = walker.dice.direction();
    let to = here + way * map.open_distance(here, way, 4.0 * map.cell_m()) / 2.0;
    Motion::Crossing { to: if map.can_walk(here, to) { to } else { map.centre(map.cell_at(here)) } }
}

pub(super) fn turn_back(walker: &mut Walker) {
    if let Some(piece) = piece(walker, walker.heading.face) {
        *walker.heading = walker.heading.reversed(piece);
    }
}

/// Walks the contour until out of time, or until something changes the motion or the gait.
pub(super) fn follow(walker: &mut Walker, pace: Pace) -> Motion {
    let (map, params) = (walker.habitat.map(), walker.habitat.params());
    // No piece means that an edit has taken the wall away.
    let Some(mut piece) = piece(walker, walker.heading.face) else { return Motion::ADRIFT };
    for _ in 0..MOST_POINTS_SKIPPED {
        let WallHeading { face, side, next, .. } = *walker.heading;
        if !params.round_corners && next == piece.last_index() && face.next(side, map).0 == Corner::Outside {
            return go_straight_on(walker);
        }
        match walker.path.walk(map, piece.point(next, side), pace) {
            Leg::OutOfTime => break,
            Leg::Blocked => return Motion::ADRIFT,
            Leg::Arrived => {}
        }
        let Some(onward) = look_ahead(walker, piece) else {
            walker.path.stay(pace.until_s);
            break;
        };
        piece = onward.piece;
        // A mouse that ever leaves walls does not circle a table leg.
        if walker.heading.winding >= MOST_WINDING && params.excursions_per_min > 0.0 {
            walker.heading.winding = 0;
            return super::excursion::leave_for_good(walker);
        }
        if onward.in_nook && walker.dice.chance(params.corner_stop_share) {
            walker.gait.pause(walker.path.end_s(), params.corner_s, walker.dice);
            break;
        }
    }
    Motion::AlongWall
}

/// The printed rule has no case for a wall that ends, so the animal keeps its direction until it meets another.
fn go_straight_on(walker: &mut Walker) -> Motion {
    let (map, here, gap_m) = (walker.habitat.map(), walker.path.end(), walker.habitat.params().wall_gap_m);
    let way = walker.heading.face.along(walker.heading.side).step().as_dvec2();
    let open_m = map.open_distance(here, way, f64::INFINITY);
    // It stops nearer to that wall than to any beside it, so that it is the one chosen.
    let beside_m = gap_m.min(map.cell_m() / 2.0);
    Motion::Crossing { to: here + way * (open_m - 0.9 * beside_m).max(0.0) }
}

#[derive(Clone, Copy)]
struct Onward<'a> {
    piece: &'a Piece,
    in_nook: bool,
}

/// Having reached a point of the contour, chooses the next one worth walking to. `None` if there is no room to walk.
///
/// Where cells are finer than the gap to the wall, many faces share nearly the same point, and it skips those.
fn look_ahead<'a>(walker: &mut Walker<'a>, piece: &'a Piece) -> Option<Onward<'a>> {
    let (map, here) = (walker.habitat.map(), walker.path.end());
    let least_m = walker.habitat.params().wall_gap_m * 0.6;
    let start = *walker.heading;
    let mut onward = Onward { piece, in_nook: false };
    let mut first_skipped = None;
    for _ in 0..MOST_POINTS_SKIPPED {
        if walker.heading.next < onward.piece.last_index() {
            walker.heading.next += 1;
        } else {
            onward.in_nook |= onward.piece.ends_in_nook(walker.heading.side);
            *walker.heading = next_face(walker);
            onward.piece = self::piece(walker, walker.heading.face)?;
        }
        let WallHeading { face, side, next, .. } = *walker.heading;
        let point = onward.piece.point(next, side);
        let wall_ends = !walker.habitat.params().round_corners && face.next(side, map).0 == Corner::Outside;
        if wall_ends || point.distance_squared(here) >= least_m * least_m {
            if let Some((heading, nearer)) = first_skipped.filter(|_| !map.can_walk(here, point)) {
                (*walker.heading, onward) = (heading, nearer);
            }
            return Some(onward);
        }
        if *walker.heading == start && walker.habitat.params().round_corners {
            break;
        }
        first_skipped.get_or_insert((*walker.heading, onward));
    }
    None
}

/// Applies Figure 4 at the end of a face.
fn next_face(walker: &mut Walker) -> WallHeading {
    let (map, params) = (walker.habitat.map(), walker.habitat.params());
    let WallHeading { face, side, .. } = *walker.heading;
    let open = openings(map, face.cell, face.along(side));
    // As printed, a wall ahead always means a toss of the coin. Remembering the side is our first addition.
    let wall = if open.forward || params.round_corners {
        WallPosition::Beside(side)
    } else {
        WallPosition::Forward(walker.dice.side())
    };
    let goes_back = match figure_4(wall, open) {
        Aim::Forward => balks(walker.habitat, [face.cell, face.cell + face.along(side).step()], walker.dice),
        // In a dead end the wall itself leads back, by two inside corners.
        Aim::Back => !params.round_corners && (open.left || open.right),
        Aim::Turn(_) => false,
    };
    // Where the wall ends, the next face lies round the outside corner: our second addition.
    let ((corner, face), side) =
        if goes_back { ((Corner::Straight, face), side.other()) } else { (face.next(side, map), side) };
    let turn = i8::from(corner == Corner::Outside) - i8::from(corner == Corner::Inside);
    WallHeading { face, side, next: 1, winding: walker.heading.winding.saturating_add_signed(turn) }
}

/// Whether the animal balks at ground that it likes less. It never balks at a hole, or on coming out of one.
pub(super) fn balks(habitat: &super::Habitat, [from, to]: [Cell; 2], dice: &mut super::dice::Dice) -> bool {
    let (map, weight) = (habitat.map(), habitat.params().affinity_weight);
    if weight == 0.0 {
        return false;
    }
    let (from, to) = (map.terrain(from), map.terrain(to));
    let worse = to.affinity < from.affinity && from.passage != Passage::Hole && to.passage != Passage::Hole;
    worse && !dice.chance(libm::pow(to.affinity / from.affinity, weight))
}
