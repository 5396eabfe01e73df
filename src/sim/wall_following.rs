//! Reaching the nearest wall, and following it (sections 3.2.2 and 3.2.3 of the paper).
//!
//! `rail` picks the next wall face, cell by cell. The animal walks the smooth contour beside those faces or, if it
//! looks ahead, runs at a point that slides along it (see `steering`).

use bevy_ecs::prelude::*;

use super::Habitat;
use super::dice::Dice;
use super::figure4::{Aim, WallPosition, figure_4};
use super::motion::{Motion, Walker};
use super::parallel::list_from;
use super::path::{Feet, Leg, Pace, Path};
use super::rail::{MOST_POINTS_SKIPPED, Rail, WallHeading, openings};
use crate::map::{Face, Piece, Point, Side, nearest};

/// An animal meets a wall head on, and tosses a coin, if its course is within about 15 degrees of square to it.
const HEAD_ON_SINE: f64 = 0.25;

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

/// Why an animal stops walking the contour.
enum Break {
    OutOfTime,
    WallEnds,
    NoRoom,
    At(Landmark),
}

/// Walks the contour until out of time, or until something changes the motion or the gait.
pub(super) fn follow(walker: &mut Walker, pace: Pace) -> Motion {
    // No piece means that an edit has taken the wall away.
    let Some(mut rail) = Rail::of(walker.habitat, *walker.heading) else { return Motion::ADRIFT };
    let stop = walk_rail(&mut rail, walker.path.feet(), pace, walker.dice);
    *walker.heading = rail.heading;
    match stop {
        Break::OutOfTime => {}
        Break::WallEnds => return go_straight_on(walker),
        Break::NoRoom => walker.path.stay(pace.until_s),
        Break::At(Landmark::WallGone) => return Motion::ADRIFT,
        Break::At(Landmark::Lapped) => return super::excursion::leave_for_good(walker),
        Break::At(Landmark::Nook) => walker.linger(walker.habitat.params().corner_s),
    }
    Motion::AlongWall
}

#[inline(always)]
fn walk_rail(rail: &mut Rail, mut feet: Feet, pace: Pace, dice: &mut Dice) -> Break {
    let (map, params) = (rail.habitat.map(), rail.habitat.params());
    for _ in 0..MOST_POINTS_SKIPPED {
        if rail.wall_ends() && rail.heading.next == rail.piece.last_index() {
            return Break::WallEnds;
        }
        match feet.walk_leg(map, rail.leg, pace) {
            Leg::OutOfTime => break,
            Leg::Blocked => return Break::At(Landmark::WallGone),
            Leg::Arrived => {}
        }
        let Some(in_nook) = rail.look_ahead(feet.at(), dice) else { return Break::NoRoom };
        if rail.heading.ends_lap(params) {
            return Break::At(Landmark::Lapped);
        }
        if params.corner_stop_share > 0.0 && in_nook && dice.chance(params.corner_stop_share) {
            return Break::At(Landmark::Nook);
        }
    }
    Break::OutOfTime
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
    let Some(mut rail) = Rail::of(walker.habitat, *walker.heading) else { return (at, Some(Landmark::WallGone)) };
    for _ in 0..MOST_POINTS_SKIPPED {
        let (point, leg_m) = (rail.leg.end(), at.distance(rail.leg.end()));
        let onward = if leg_m <= by_m { point } else { at.move_towards(point, by_m.max(0.0)) };
        if !map.can_walk(here, onward) {
            return (at, (at.distance(here) < 1e-6).then_some(Landmark::WallGone));
        }
        (at, by_m) = (onward, by_m - leg_m);
        let in_nook = (by_m >= 0.0).then(|| rail.look_ahead(at, walker.dice)).flatten();
        *walker.heading = rail.heading;
        let Some(in_nook) = in_nook else { break };
        if walker.heading.ends_lap(walker.habitat.params()) {
            return (at, Some(Landmark::Lapped));
        } else if in_nook {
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
