//! Short trips into the open: out at a slant, a wavering arc, and back to whichever wall is nearest.

use super::motion::{Motion, Walker};
use super::wall_following;
use crate::map::{Point, Side, direction, turn_towards};

const LENGTH_SPREAD: f64 = 0.9;
/// The SD of the turn at each body length, in radians.
const WAVER: f64 = 0.22;
/// The sharpest turn towards a wall at each body length, in radians.
const HOMING_TURN: f64 = 0.6;

pub(super) fn set_out(walker: &mut Walker) -> Motion {
    let length_m = walker.dice.skewed(walker.habitat.params().excursion_m, LENGTH_SPREAD);
    let away = if walker.heading.side == Side::Left { -1.0 } else { 1.0 };
    let course = walker.path.course();
    let ways = [(); 3].map(|()| direction(away * walker.dice.between(0.5, 1.5)).rotate(course));
    ways.into_iter().find_map(|way| stride(walker, way, length_m)).unwrap_or(Motion::AlongWall)
}

/// Sets out for the wall across the way, because a short trip would only lead back to the same post.
pub(super) fn leave_for_good(walker: &mut Walker) -> Motion {
    match set_out(walker) {
        Motion::Excursion { next, left_m } => {
            let across_m =
                walker.habitat.map().open_distance(next, (next - walker.path.end()).normalize(), f64::INFINITY);
            Motion::Excursion { next, left_m: left_m.max(across_m) }
        }
        hemmed_in => hemmed_in,
    }
}

/// Chooses the next stride, on reaching the end of the last.
pub(super) fn go_on(walker: &mut Walker, left_m: f64) -> Motion {
    let (here, course) = (walker.path.end(), walker.path.course());
    let way = if left_m > 0.0 {
        Some(waver(walker, course))
    } else {
        let home = wall_following::nearest_contour(walker).map(|home| home - here);
        let distant = home.filter(|home| home.length() > walker.habitat.params().body_length_m);
        distant.map(|home| turn_towards(course, home.normalize(), HOMING_TURN))
    };
    way.and_then(|way| stride(walker, way, left_m)).unwrap_or_else(|| wall_following::rejoin_wall(walker))
}

/// A small random turn, which goes more often to the side with the better ground.
fn waver(walker: &mut Walker, course: Point) -> Point {
    let (map, params, here) = (walker.habitat.map(), walker.habitat.params(), walker.path.end());
    let [left, right] = [0.6, -0.6].map(|radians| {
        let ahead = here + direction(radians).rotate(course) * (3.0 * params.body_length_m).max(map.cell_m() / 2.0);
        let ground = map.terrain(map.cell_at(if map.in_sight(here, ahead) { ahead } else { here }));
        libm::pow(ground.affinity + 0.01, params.affinity_weight)
    });
    let pull = 2.0 * (left - right) / (left + right);
    direction(WAVER * (walker.dice.normal() + pull)).rotate(course).normalize()
}

/// One body length along `way`, if that keeps the gap to the wall ahead.
fn stride(walker: &Walker, way: Point, left_m: f64) -> Option<Motion> {
    let (params, here) = (walker.habitat.params(), walker.path.end());
    let next = here + way * params.body_length_m;
    let roomy = walker.habitat.map().can_walk(here, next + way * params.wall_gap_m);
    let clear = roomy && walker.habitat.map().nearest_wall(next, params.wall_gap_m * 0.9).is_none();
    clear.then_some(Motion::Excursion { next, left_m: left_m - params.body_length_m })
}
