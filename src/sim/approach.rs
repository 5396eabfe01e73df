//! A target in sight is approached straight, as in the paper's Figure 6.

use super::motion::{Motion, Walker};
use super::path::{Leg, Pace};
use crate::map::Point;

/// The animal waits out the tick on arriving, because only `Phase::Interaction` can tell what it has reached.
pub(super) fn close_in(walker: &mut Walker, to: Point, short_m: f64, pace: Pace, end_s: f64) -> Motion {
    let here = walker.path.end();
    let stop = here.move_towards(to, (here.distance(to) - short_m).max(0.0));
    match walker.path.walk(walker.habitat.map(), stop, pace) {
        Leg::Blocked => return Motion::ADRIFT,
        Leg::Arrived => walker.path.stay_facing((to - here).normalize_or(walker.path.course()), end_s),
        Leg::OutOfTime => {}
    }
    Motion::Approach { to, short_m }
}
