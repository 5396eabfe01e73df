//! A mouse does not ride the contour as a rail. It runs at a point of it a little way ahead, one stride at a time.
//!
//! So it cuts corners, swings in to a wall, wobbles along it and slows down to turn. Figure 4 moves the point, and the
//! mouse never takes a stride from which it could not walk straight there, so it gets through whatever the contour does.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::excursion;
use super::gait::Onset;
use super::motion::{Motion, Walker};
use super::path::{Leg, Pace};
use super::wall_following::{self, Landmark};
use crate::level::Params;
use crate::map::{Point, direction};

/// How far ahead it looks when standing, in body lengths.
const LEAST_LOOK: f64 = 0.5;
/// The SD of the logarithm of how far ahead it looks, from one bout to the next.
const LOOK_SPREAD: f64 = 0.7;
/// The share of the turn to its aim that it makes in one stride.
const RESPONSE: f64 = 0.6;
/// A turn of this many radians halves its speed, and none takes it below `SLOWEST_TURNING` of it.
const SLOWING_TURN: f64 = 0.34;
const SLOWEST_TURNING: f64 = 0.14;
/// Past this many radians it is turning about, which it does away from the wall.
const ABOUT_TURN: f64 = 2.2;
/// The SD of the turn on the spot that begins a shuffle, or a dart in the open, in radians.
const PIVOT: f64 = 0.7;
/// `wobble_deg` is for a stride of this length.
const WOBBLE_STRIDE_M: f64 = 0.025;
/// It stops from `speed_m_s` within this many body lengths.
const BRAKING: f64 = 0.85;
/// Its body keeps its middle up to this many body lengths out of a corner.
const CORNER_ROOM: f64 = 0.28;
/// It lets no stride take it nearer to a wall than this share of its gap.
const LEAST_GAP: f64 = 0.84;
/// The chance of going on turning, into the open, at a corner that it cuts, over that of leaving after a pause.
const SWINGING_OUT: f64 = 0.44;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Steering {
    aim: Option<Aim>,
    stride: Option<Stride>,
    /// The logarithm of how far ahead it looks in this bout, over the usual.
    foresight: f64,
    /// What it has worked out for this bout.
    #[serde(skip)]
    style: Style,
}

/// No part of the state, since it follows from the rest. `look` is 0 until it is worked out.
#[derive(Clone, Copy, Debug, Default)]
struct Style {
    /// How far ahead it looks, over the usual.
    look: f64,
    wobble: f64,
}

impl PartialEq for Style {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The point of the contour that it runs at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Aim {
    at: Point,
    stop: Option<Stop>,
}

/// It means to go right up to its aim, and to pause there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stop {
    AtWall,
    InCorner { short_m: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Stride {
    to: Point,
    speed_m_s: f64,
    until_s: f64,
}

impl Steering {
    /// Something else is moving the animal, or holding it.
    pub(super) fn let_go(&mut self) {
        (self.aim, self.stride) = (None, None);
    }

    /// Call it when a parameter has changed.
    pub(super) fn reconsider(&mut self) {
        self.style = Style::default();
    }
}

/// Whether this file moves the animal. If not, one on a wall walks the contour itself.
#[inline]
pub(super) fn steers(params: &Params, motion: &Motion) -> bool {
    match motion {
        Motion::AlongWall | Motion::ToWall { .. } => looks_ahead(params),
        Motion::Excursion { .. } => true,
        _ => false,
    }
}

/// Whether it ever does. A `paper` mouse does not pay for it.
#[inline]
pub(super) fn is_used(params: &Params) -> bool {
    params.look_ahead_s + params.excursions_per_min > 0.0
}

fn looks_ahead(params: &Params) -> bool {
    params.look_ahead_s > 0.0 && params.round_corners
}

/// At the start of a bout, it may turn on the spot, turn back, or leave the wall.
pub(super) fn decide(walker: &mut Walker, motion: Motion, onset: Onset) -> Motion {
    let params = walker.habitat.params();
    walker.steering.stride = None;
    walker.steering.foresight = LOOK_SPREAD * (walker.dice.bell() - LOOK_SPREAD / 2.0);
    walker.steering.reconsider();
    if onset == Onset::Dart && motion == Motion::AlongWall {
        if walker.dice.chance(params.turn_back_share) {
            turn_back(walker);
        }
        if walker.dice.chance(walker.temperament.leaving_share(params, walker.path.end_s())) {
            let along = way_along_wall(walker);
            walker.steering.let_go();
            return excursion::set_out(walker, along);
        }
    } else if steers(params, &motion) && params.pause_s > 0.0 && !matches!(motion, Motion::ToWall { .. }) {
        let course = direction(PIVOT * walker.dice.bell()).rotate(walker.path.course());
        walker.path.stay_facing(course, walker.path.end_s());
    }
    motion
}

fn turn_back(walker: &mut Walker) {
    wall_following::turn_back(walker);
    if let Some(Aim { at, .. }) = walker.steering.aim {
        let (at, _) = wall_following::slide(walker, at, at.distance(walker.path.end()));
        walker.steering.aim = Some(Aim { at, stop: None });
    }
}

fn way_along_wall(walker: &Walker) -> Point {
    let ahead = walker.steering.aim.map(|aim| aim.at - walker.path.end());
    let distant = ahead.filter(|ahead| ahead.length() > LEAST_LOOK * walker.habitat.params().body_length_m);
    distant.map_or_else(|| walker.heading.way(), Point::normalize)
}

/// Takes the present stride, or as much of it as `pace` leaves time for.
#[inline(always)]
pub(super) fn go(walker: &mut Walker, mut motion: Motion, pace: Pace) -> Motion {
    let now_s = walker.path.end_s();
    if walker.steering.stride.is_none_or(|stride| now_s >= stride.until_s) {
        walker.steering.stride = None;
        let stride = walker.gait.stride(walker.habitat.params(), now_s);
        motion = plan(walker, motion, Pace { speed_m_s: stride.speed_m_s * walker.speed_factor, ..stride });
    }
    let Some(Stride { to, speed_m_s, until_s }) = walker.steering.stride else { return motion };
    let pace = Pace { speed_m_s, until_s: until_s.min(pace.until_s) };
    match walker.path.walk(walker.habitat.map(), to, pace) {
        Leg::Blocked => return Motion::ADRIFT,
        Leg::Arrived => walker.path.stay(pace.until_s),
        Leg::OutOfTime => {}
    }
    motion
}

/// Chooses the next stride, unless the animal stops or gives up this motion.
fn plan(walker: &mut Walker, motion: Motion, pace: Pace) -> Motion {
    let params = walker.habitat.params();
    if walker.steering.style.look == 0.0 {
        let wobble = params.wobble_deg.to_radians() * walker.temperament.fidgeting(params);
        walker.steering.style = Style { look: libm::exp(walker.steering.foresight), wobble };
    }
    let look_m =
        (LEAST_LOOK * params.body_length_m + pace.speed_m_s * params.look_ahead_s) * walker.steering.style.look;
    if let Motion::Excursion { left_m, bend } = motion {
        walker.steering.aim = None;
        let stride_m = pace.speed_m_s * (pace.until_s - walker.path.end_s());
        let (motion, way) = excursion::go_on(walker, left_m, bend, stride_m, look_m);
        if let Some(way) = way {
            set_stride(walker, way, pace);
        } else if let Motion::ToWall { landing } = motion {
            let stop = walker.dice.chance(params.corner_stop_share).then_some(Stop::AtWall);
            walker.steering.aim = Some(Aim { at: landing, stop });
        }
        return motion;
    }
    let here = walker.path.end();
    let Some(mut aim) = walker.steering.aim.or_else(|| first_aim(walker, motion)) else { return Motion::ADRIFT };
    let lead_m = aim.at.distance(here);
    if aim.stop.is_none() && lead_m < look_m {
        let (at, landmark) = wall_following::slide(walker, aim.at, look_m - lead_m);
        aim.at = at;
        match landmark {
            Some(Landmark::WallGone) => return Motion::ADRIFT,
            Some(Landmark::Lapped) => return excursion::leave_for_good(walker),
            Some(Landmark::Nook) if walker.dice.chance(params.corner_stop_share) => {
                let short_m = walker.dice.unit() * CORNER_ROOM * params.body_length_m;
                aim.stop = Some(Stop::InCorner { short_m });
            }
            Some(Landmark::Nook) if swings_out(walker) => {
                return excursion::swing_out(walker);
            }
            Some(Landmark::Nook) => aim.at = wall_following::slide(walker, at, look_m - at.distance(here)).0,
            None => {}
        }
    }
    walker.steering.aim = Some(aim);
    pursue(walker, aim, pace);
    if lead_m < look_m { Motion::AlongWall } else { motion }
}

fn swings_out(walker: &mut Walker) -> bool {
    walker.dice.chance(SWINGING_OUT * walker.temperament.leaving_share(walker.habitat.params(), walker.path.end_s()))
}

fn first_aim(walker: &Walker, motion: Motion) -> Option<Aim> {
    let at = if let Motion::ToWall { landing } = motion { landing } else { wall_following::abreast(walker)? };
    Some(Aim { at, stop: None })
}

fn pursue(walker: &mut Walker, aim: Aim, mut pace: Pace) {
    let (map, params, here) = (walker.habitat.map(), walker.habitat.params(), walker.path.end());
    let (stride_s, mut gap_m) = (pace.until_s - walker.path.end_s(), walker.temperament.extra_gap_m(params));
    if aim.stop.is_none() {
        gap_m += params.running_gap_m * (pace.speed_m_s / params.speed_m_s).min(2.0);
    }
    let (ahead, mut response) = (aim.at + walker.heading.outwards() * gap_m - here, RESPONSE);
    if let Some(stop) = aim.stop {
        let short_m = if let Stop::InCorner { short_m } = stop { short_m } else { 0.0 };
        let left_m = ahead.length().min(aim.at.distance(here)) - short_m;
        if left_m < params.body_length_m / 20.0 {
            return arrive(walker, aim.at, stop);
        }
        let braked_m_s = params.speed_m_s * (left_m / (BRAKING * params.body_length_m)).sqrt();
        pace.speed_m_s = pace.speed_m_s.min(braked_m_s).min(left_m / stride_s);
        response = (2.0 * pace.speed_m_s * stride_s / ahead.length()).clamp(RESPONSE, 1.0);
    }
    let course = walker.path.course();
    let mut turn = libm::atan2(course.perp_dot(ahead), course.dot(ahead));
    if turn.abs() > ABOUT_TURN {
        // The wall is on the side that it will have once it has turned.
        turn = -turn.abs() * excursion::away_from_wall(walker);
    }
    let wobble = walker.steering.style.wobble
        * (pace.speed_m_s * stride_s / WOBBLE_STRIDE_M).min(2.0).sqrt()
        * walker.dice.bell();
    if params.pause_s > 0.0 {
        pace.speed_m_s *= SLOWEST_TURNING + (1.0 - SLOWEST_TURNING) / (1.0 + (turn / SLOWING_TURN).powi(2));
    }
    let (way, stride_m) = (direction(turn * response + wobble).rotate(course), pace.speed_m_s * stride_s);
    let next = here + way * stride_m;
    if aim.at.distance(here) > stride_m && has_room(walker, next) && map.can_walk(next, aim.at) {
        set_stride(walker, way, pace);
    } else {
        walker.steering.stride = Some(Stride { to: aim.at, speed_m_s: pace.speed_m_s, until_s: pace.until_s });
    }
}

fn arrive(walker: &mut Walker, at: Point, stop: Stop) {
    let params = walker.habitat.params();
    walker.steering.aim = Some(Aim { at, stop: None });
    walker.linger(if stop == Stop::AtWall { params.pause_s } else { params.corner_s });
}

/// Whether it can step to `next` without brushing a wall.
#[inline(always)]
pub(super) fn has_room(walker: &Walker, next: Point) -> bool {
    let (map, params, here) = (walker.habitat.map(), walker.habitat.params(), walker.path.end());
    let least_m = LEAST_GAP * (params.wall_gap_m + walker.temperament.extra_gap_m(params));
    map.can_walk(here, next) && !closes_on_wall(walker, next, least_m)
}

/// Whether `place` is within `gap_m` of a wall, and nearer to one than the animal is now.
#[inline(always)]
pub(super) fn closes_on_wall(walker: &Walker, place: Point, gap_m: f64) -> bool {
    let map = walker.habitat.map();
    let wall = map.nearest_wall(place, gap_m);
    wall.is_some_and(|(_, wall)| map.nearest_wall(walker.path.end(), wall.distance(place)).is_none())
}

#[inline(always)]
fn set_stride(walker: &mut Walker, way: Point, Pace { speed_m_s, until_s }: Pace) {
    // The stride ends when its time is up, well before `to`.
    walker.steering.stride = Some(Stride { to: walker.path.end() + way * (1.0 + speed_m_s), speed_m_s, until_s });
}
