//! Reaching the nearest wall, and following it (sections 3.2.2 and 3.2.3 of the paper).
//!
//! The rule picks the next wall face, cell by cell. The animal walks the smooth contour beside those faces or, if it
//! looks ahead, runs at a point that slides along it (see `steering`).

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::figure4::{Aim, Openings, WallPosition, figure_4};
use super::motion::{Motion, Walker};
use super::parallel::list_from;
use super::path::{Leg, Pace, Path};
use crate::level::Params;
use crate::map::{Cell, Compass, Corner, Face, Map, Passage, Piece, Point, Side, nearest};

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
    pub(super) fn way(&self) -> Point {
        self.face.along(self.side).step().as_dvec2()
    }

    pub(super) fn outwards(&self) -> Point {
        self.face.normal()
    }

    /// A mouse that ever leaves walls does not circle a table leg.
    fn ends_lap(&mut self, params: &Params) -> bool {
        let lapped = params.excursions_per_min > 0.0 && self.winding >= MOST_WINDING;
        if lapped {
            self.winding = 0;
        }
        lapped
    }

    fn reversed(self, piece: Piece) -> Self {
        Self { side: self.side.other(), next: (piece.last_index() + 1).saturating_sub(self.next.max(1)), ..self }
    }
}

/// Traces the contours round the animals on all threads, which the first tick would do with each waiting for the others.
pub(super) fn prepare_contours(world: &mut World) {
    let mut paths = world.query::<&Path>();
    let Habitat { level, contours, .. } = world.resource();
    let mut tiles = Vec::from_iter(paths.iter(world).map(|path| level.map.cell_at(path.end())));
    tiles.dedup_by_key(|cell| *cell / crate::map::TILE_CELLS);
    list_from(&tiles, &mut Vec::<()>::new(), |&cell, _| contours.prepare(&level.map, cell));
}

#[inline(always)]
fn piece<'a>(walker: &Walker<'a>, face: Face) -> Option<Piece<'a>> {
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
    let Some((landing, next)) = nearest(near, reachable, |&(landing, _)| landing) else {
        return stroll(walker);
    };
    *walker.heading = WallHeading { face, side, next, winding: 0 };
    Motion::ToWall { landing }
}

/// The nearest point of the piece of contour that it follows, if it can walk there.
pub(super) fn abreast(walker: &Walker) -> Option<Point> {
    let (here, WallHeading { face, side, next, .. }) = (walker.path.end(), *walker.heading);
    let point = piece(walker, face)?.leg(next, side).nearest_to(here);
    walker.habitat.map().can_walk(here, point).then_some(point)
}

/// The point nearest to `near` on each leg of a piece, with the index of the leg's end.
fn landings(piece: Piece, side: Side, near: Point) -> impl Iterator<Item = (Point, u8)> {
    (1..=piece.last_index()).map(move |next| (piece.leg(next, side).nearest_to(near), next))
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
        let WallHeading { side, next, .. } = *walker.heading;
        if !params.round_corners && next == piece.last_index() && piece.corner(side) == Corner::Outside {
            return go_straight_on(walker);
        }
        match walker.path.walk_leg(map, piece.leg(next, side), pace) {
            Leg::OutOfTime => break,
            Leg::Blocked => return Motion::ADRIFT,
            Leg::Arrived => {}
        }
        let Some(onward) = look_ahead(walker, piece, walker.path.end()) else {
            walker.path.stay(pace.until_s);
            break;
        };
        piece = onward.piece;
        if walker.heading.ends_lap(params) {
            return super::excursion::leave_for_good(walker);
        }
        if params.corner_stop_share > 0.0 && onward.in_nook && walker.dice.chance(params.corner_stop_share) {
            walker.linger(params.corner_s);
            break;
        }
    }
    Motion::AlongWall
}

/// What stops a point that slides along the contour.
#[derive(Clone, Copy)]
pub(super) enum Landmark {
    /// An inside corner.
    Nook,
    /// It has gone right round a post or a block.
    Lapped,
    /// An edit has taken the wall away, or the way on cannot be walked.
    WallGone,
}

/// Moves a point of the contour up to `by_m` along it, as far as the animal could walk straight to it.
pub(super) fn slide(walker: &mut Walker, mut at: Point, mut by_m: f64) -> (Point, Option<Landmark>) {
    let (map, here) = (walker.habitat.map(), walker.path.end());
    let Some(mut piece) = piece(walker, walker.heading.face) else { return (at, Some(Landmark::WallGone)) };
    for _ in 0..MOST_POINTS_SKIPPED {
        let point = piece.point(walker.heading.next, walker.heading.side);
        let leg_m = at.distance(point);
        let onward = if leg_m <= by_m { point } else { at.move_towards(point, by_m.max(0.0)) };
        if !map.can_walk(here, onward) {
            return (at, (at.distance(here) < 1e-6).then_some(Landmark::WallGone));
        }
        (at, by_m) = (onward, by_m - leg_m);
        let Some(onward) = (by_m >= 0.0).then(|| look_ahead(walker, piece, at)).flatten() else { break };
        piece = onward.piece;
        if walker.heading.ends_lap(walker.habitat.params()) {
            return (at, Some(Landmark::Lapped));
        } else if onward.in_nook {
            return (at, Some(Landmark::Nook));
        }
    }
    (at, None)
}

/// The printed rule has no case for a wall that ends, so the animal keeps its direction until it meets another.
fn go_straight_on(walker: &mut Walker) -> Motion {
    let (map, here, gap_m) = (walker.habitat.map(), walker.path.end(), walker.habitat.params().wall_gap_m);
    let way = walker.heading.way();
    let open_m = map.open_distance(here, way, f64::INFINITY);
    // It stops nearer to that wall than to any beside it, so that it is the one chosen.
    let beside_m = gap_m.min(map.cell_m() / 2.0);
    Motion::Crossing { to: here + way * (open_m - 0.9 * beside_m).max(0.0) }
}

#[derive(Clone, Copy)]
struct Onward<'a> {
    piece: Piece<'a>,
    in_nook: bool,
}

/// Having reached a point of the contour, chooses the next one worth walking to. `None` if there is no room to walk.
///
/// Where cells are finer than the gap to the wall, many faces share nearly the same point, and it skips those.
#[inline(always)]
fn look_ahead<'a>(walker: &mut Walker<'a>, piece: Piece<'a>, here: Point) -> Option<Onward<'a>> {
    let map = walker.habitat.map();
    let least_m = walker.habitat.params().wall_gap_m * 0.6;
    let start = *walker.heading;
    let mut onward = Onward { piece, in_nook: false };
    let mut first_skipped = None;
    for _ in 0..MOST_POINTS_SKIPPED {
        if walker.heading.next < onward.piece.last_index() {
            walker.heading.next += 1;
        } else {
            onward.in_nook |= onward.piece.ends_in_nook(walker.heading.side);
            *walker.heading = next_face(walker, onward.piece);
            onward.piece = self::piece(walker, walker.heading.face)?;
        }
        let WallHeading { side, next, .. } = *walker.heading;
        let point = onward.piece.point(next, side);
        let wall_ends = !walker.habitat.params().round_corners && onward.piece.corner(side) == Corner::Outside;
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

/// The face after that of `piece`. Where the wall ends, it lies round the outside corner: our second addition.
#[inline(always)]
fn next_face(walker: &mut Walker, piece: Piece) -> WallHeading {
    let (params, WallHeading { face, side, winding, .. }) = (walker.habitat.params(), *walker.heading);
    // With its side remembered and no ground to balk at, the table always leads on to the next face.
    if (!params.round_corners || params.affinity_weight > 0.0) && goes_back(walker) {
        return WallHeading { face, side: side.other(), next: 1, winding };
    }
    let corner = piece.corner(side);
    let turn = i8::from(corner == Corner::Outside) - i8::from(corner == Corner::Inside);
    WallHeading { face: face.round(corner, side), side, next: 1, winding: winding.saturating_add_signed(turn) }
}

/// Applies Figure 4 at the end of a face.
fn goes_back(walker: &mut Walker) -> bool {
    let (params, WallHeading { face, side, .. }) = (walker.habitat.params(), *walker.heading);
    let open = openings(walker.habitat.map(), face.cell, face.along(side));
    // As printed, a wall ahead always means a toss of the coin. Remembering the side is our first addition.
    let wall = if open.forward || params.round_corners {
        WallPosition::Beside(side)
    } else {
        WallPosition::Forward(walker.dice.side())
    };
    match figure_4(wall, open) {
        Aim::Forward => balks(walker.habitat, [face.cell, face.cell + face.along(side).step()], walker.dice),
        // In a dead end the wall itself leads back, by two inside corners.
        Aim::Back => !params.round_corners && (open.left || open.right),
        Aim::Turn(_) => false,
    }
}

/// Whether the animal balks at ground that it likes less. It never balks at a hole, or on coming out of one.
pub(super) fn balks(habitat: &Habitat, [from, to]: [Cell; 2], dice: &mut super::dice::Dice) -> bool {
    let (map, weight) = (habitat.map(), habitat.params().affinity_weight);
    if weight == 0.0 {
        return false;
    }
    let (from, to) = (map.terrain(from), map.terrain(to));
    let worse = to.affinity < from.affinity && from.passage != Passage::Hole && to.passage != Passage::Hole;
    worse && !dice.chance(libm::pow(to.affinity / from.affinity, weight))
}
