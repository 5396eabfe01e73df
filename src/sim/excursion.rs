//! Trips into the open: out at a slant, along a wandering arc, and on to the wall that comes up ahead or lies nearest.

use super::motion::{Motion, Walker};
use super::{steering, wall_following};
use crate::map::{Point, Side, direction, turn_towards};

/// The SD of the logarithm of a trip's length.
const LENGTH_SPREAD: f64 = 0.6;
/// The SD of the path's bend, in radians a metre, and the distance over which a bend lasts.
const BEND: f64 = 1.4;
const BEND_M: f64 = 0.25;
/// The mean bend of a mouse that swings out of a corner.
const SWING: f64 = 7.0;
/// The bend towards ground that is much better than that on the other side.
const TERRAIN_BEND: f64 = 5.5;
/// It makes for a wall that comes within this share of the distance that it looks ahead.
const NOTICING: f64 = 0.7;
/// The bend back to the nearest wall at the end of a trip. It doubles in `BEND_M`, so no mouse orbits a post.
const HOMING: f64 = 7.0;

/// The sign of a turn away from the wall that it follows, anticlockwise being positive.
pub(super) fn away_from_wall(walker: &Walker) -> f64 {
    if walker.heading.side == Side::Left { -1.0 } else { 1.0 }
}

/// Straight away from the nearest wall.
fn outwards(walker: &Walker) -> Point {
    let here = walker.path.end();
    let wall = walker.habitat.map().nearest_wall(here, f64::INFINITY);
    wall.and_then(|(_, wall)| (here - wall).try_normalize()).unwrap_or(walker.path.course())
}

fn length_m(walker: &mut Walker) -> f64 {
    walker.dice.skewed(walker.habitat.params().excursion_m, LENGTH_SPREAD)
}

/// Turns on the spot from the way `along` the wall.
pub(super) fn set_out(walker: &mut Walker, along: Point) -> Motion {
    let (params, here) = (walker.habitat.params(), walker.path.end());
    let slant = away_from_wall(walker) * params.excursion_deg.to_radians();
    let ways = [(); 3].map(|()| direction(slant * walker.dice.between(0.3, 1.7)).rotate(along));
    let Some(way) = ways.into_iter().find(|&way| steering::has_room(walker, here + way * params.body_length_m)) else {
        return Motion::AlongWall;
    };
    walker.path.stay_facing(way, walker.path.end_s());
    Motion::Excursion { left_m: length_m(walker), bend: BEND * walker.dice.bell() }
}

/// Turns for a corner and goes on turning, so that it never takes to the next wall.
pub(super) fn swing_out(walker: &mut Walker) -> Motion {
    let bend = away_from_wall(walker) * SWING * walker.dice.between(0.5, 1.5);
    Motion::Excursion { left_m: length_m(walker), bend }
}

/// Sets out for the wall across the way, because a short trip would only lead back to the same post.
pub(super) fn leave_for_good(walker: &mut Walker) -> Motion {
    walker.steering.let_go();
    match set_out(walker, -away_from_wall(walker) * outwards(walker).perp()) {
        Motion::Excursion { left_m, .. } => {
            let across_m = walker.habitat.map().open_distance(walker.path.end(), walker.path.course(), f64::INFINITY);
            Motion::Excursion { left_m: left_m.max(across_m), bend: 0.0 }
        }
        // Its aim is forgotten, and may have been round a corner.
        _ => Motion::Adrift { side: Some(walker.heading.side) },
    }
}

/// The motion from now on and, unless the trip is over, the way of the next stride.
pub(super) fn go_on(
    walker: &mut Walker,
    left_m: f64,
    bend: f64,
    stride_m: f64,
    look_m: f64,
) -> (Motion, Option<Point>) {
    let (map, gap_m) = (walker.habitat.map(), walker.habitat.params().wall_gap_m);
    let (here, course) = (walker.path.end(), walker.path.course());
    let reach_m = NOTICING * look_m + gap_m;
    let ahead = here + course * (map.open_distance(here, course, reach_m + gap_m / 2.0) - gap_m / 2.0).max(0.0);
    let way = if left_m > 0.0 {
        direction((bend + terrain_bend(walker)) * stride_m.min(BEND_M)).rotate(course).normalize()
    } else {
        turn_towards(course, -outwards(walker), HOMING * (1.0 - left_m / BEND_M) * stride_m)
    };
    let meets_wall =
        steering::closes_on_wall(walker, ahead, gap_m) || !steering::has_room(walker, here + way * stride_m);
    if meets_wall {
        return (wall_following::choose_wall(walker, if map.can_walk(here, ahead) { ahead } else { here }, None), None);
    }
    let kept = libm::exp(-stride_m / BEND_M);
    let bend = kept * bend + (1.0 - kept * kept).sqrt() * BEND * walker.dice.bell();
    (Motion::Excursion { left_m: left_m - stride_m, bend }, Some(way))
}

fn terrain_bend(walker: &Walker) -> f64 {
    let (map, params, here) = (walker.habitat.map(), walker.habitat.params(), walker.path.end());
    let reach_m = (3.0 * params.body_length_m).max(map.cell_m() / 2.0);
    let affinity = |at: Point| map.terrain(map.cell_at(at)).affinity;
    let own = affinity(here);
    let [left, right] = [Point::new(0.8, 0.6), Point::new(0.8, -0.6)].map(|aside| {
        let ahead = here + aside.rotate(walker.path.course()) * reach_m;
        Some(affinity(ahead)).filter(|&ahead_is| ahead_is != own && map.in_sight(here, ahead)).unwrap_or(own)
    });
    if left == right {
        return 0.0;
    }
    let [left, right] = [left, right].map(|affinity| libm::pow(affinity + 0.01, params.affinity_weight));
    TERRAIN_BEND * (left - right) / (left + right)
}
