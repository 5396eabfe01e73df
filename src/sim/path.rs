//! Where an animal is at each instant of a tick. Every movement goes through `Feet::go`, which never enters a wall.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::Desire;
use super::motion::Activity;
use crate::map::{ClearLeg, Map, Point, turn_towards};

/// The body swings round to the way of travel at this rate.
const TURN_RADIANS_S: f64 = 14.0;
/// Enough for most ticks of 0.2 s. More take memory of their own.
const INLINE_KNOTS: usize = 4;

/// Knots are a fifth of what an animal takes in memory, so they have no padding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(Rust, packed(2))]
pub(super) struct Knot {
    pub(super) t_s: f64,
    pub(super) at: Point,
    /// The way of travel up to this knot or, standing still, the way that the animal turns to face.
    course: Point,
    /// What the animal was doing up to this knot. `None` where a meeting or an edit has left it standing.
    activity: Option<Activity>,
    /// What it wanted up to this knot, in a long step.
    desire: Option<Desire>,
}

/// Straight legs at even speed. It has at least one knot, and the last is where the animal is now.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Path {
    knots: SmallVec<[Knot; INLINE_KNOTS]>,
    /// The body's direction at the first knot.
    facing: Point,
    /// The length of all its earlier ticks' paths.
    earlier_m: f64,
}

/// A speed, and the time until which it is kept.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) speed_m_s: f64,
    pub(super) until_s: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leg {
    Arrived,
    OutOfTime,
    /// A wall is in the way, and the animal has not moved.
    Blocked,
}

impl Path {
    pub(super) fn standing(at: Point, facing: Point, t_s: f64) -> Self {
        Self {
            knots: smallvec![Knot { t_s, at, course: facing, activity: None, desire: None }],
            facing,
            earlier_m: 0.0,
        }
    }

    /// Starts again from another place. Being carried there is no travel.
    pub(super) fn put_down(&mut self, at: Point, facing: Point, t_s: f64) {
        *self = Self { earlier_m: self.travelled_m(), ..Self::standing(at, facing, t_s) };
    }

    /// Since it came into the run.
    pub(super) fn travelled_m(&self) -> f64 {
        self.knots.windows(2).fold(self.earlier_m, |sum_m, leg| sum_m + leg[0].at.distance(leg[1].at))
    }

    #[inline(always)]
    pub(super) fn knots(&self) -> &[Knot] {
        &self.knots
    }

    #[inline(always)]
    fn last(&self) -> &Knot {
        &self.knots[self.knots.len() - 1]
    }

    #[inline(always)]
    pub(super) fn end(&self) -> Point {
        self.last().at
    }

    #[inline(always)]
    pub(super) fn end_s(&self) -> f64 {
        self.last().t_s
    }

    #[inline(always)]
    pub(super) fn course(&self) -> Point {
        self.last().course
    }

    /// Forgets the last tick.
    #[inline(always)]
    pub(super) fn restart(&mut self, t_s: f64) {
        let (mut facing, mut earlier_m, knots) = (self.facing, self.earlier_m, self.knots.as_mut_slice());
        let last = knots[knots.len() - 1];
        let legs = || knots.iter().zip(&knots[1..]);
        // The same as `facing_at` its end, and `travelled_m`, but quicker.
        legs().for_each(|(from, to)| earlier_m += from.at.distance(to.at));
        if legs().next_back().is_some_and(|(from, to)| (to.t_s - from.t_s) * TURN_RADIANS_S >= std::f64::consts::PI) {
            facing = last.course;
        } else {
            for (from, to) in legs().filter(|(from, _)| from.t_s < last.t_s) {
                facing = turn_towards(facing, to.course, (to.t_s - from.t_s) * TURN_RADIANS_S);
            }
        }
        knots[0] = Knot { t_s, ..last };
        let was_short = knots.len() < INLINE_KNOTS;
        (self.facing, self.earlier_m) = (facing, earlier_m);
        self.knots.truncate(1);
        if was_short && self.knots.capacity() <= 2 * INLINE_KNOTS && self.knots.spilled() {
            self.knots.shrink_to_fit();
        }
    }

    /// Ends the path with the tick, and keeps in `ahead` the knots that lie beyond.
    pub(super) fn hold_over(&mut self, end_s: f64, ahead: &mut Vec<Knot>) {
        if self.end_s() > end_s {
            ahead.extend(&self.knots[self.knots.partition_point(|knot| knot.t_s <= end_s)..]);
            self.end_at(end_s);
        }
    }

    /// Forgets the last tick, and goes on with the legs that it held over.
    pub(super) fn take_up(&mut self, t_s: f64, ahead: &mut Vec<Knot>) {
        self.restart(t_s);
        ahead.drain(..).filter(|knot| knot.t_s > t_s).for_each(|knot| self.knots.push(knot));
    }

    pub(super) fn stay(&mut self, until_s: f64) {
        self.stay_facing(self.course(), until_s);
    }

    #[inline]
    pub(super) fn stay_facing(&mut self, course: Point, until_s: f64) {
        self.knots.push(Knot { t_s: until_s, at: self.end(), course, activity: None, desire: None });
    }

    /// Goes straight towards `to`, until there or out of time.
    #[inline(always)]
    pub(super) fn walk(&mut self, map: &Map, to: Point, pace: Pace) -> Leg {
        self.feet().go(map, to, None, pace)
    }

    #[inline(always)]
    pub(super) fn feet(&mut self) -> Feet<'_> {
        Feet { at: self.end(), t_s: self.end_s(), path: self }
    }

    /// The index of the knot that ends the leg under way at `t_s`.
    fn leg_at(&self, t_s: f64) -> usize {
        // In a long step the path is long, and it is nearly always its last leg that is asked for.
        match self.knots.len() - 1 {
            last @ 1.. if self.knots[last - 1].t_s < t_s => last,
            last => self.knots.partition_point(|knot| knot.t_s < t_s).min(last),
        }
    }

    pub(super) fn at(&self, t_s: f64) -> Point {
        let leg = self.leg_at(t_s);
        let (from, to) = (&self.knots[leg.saturating_sub(1)], &self.knots[leg]);
        if t_s >= to.t_s || leg == 0 {
            to.at
        } else {
            from.at + (to.at - from.at) * ((t_s - from.t_s) / (to.t_s - from.t_s))
        }
    }

    /// Names what was done on each leg from knot number `first` on, and returns the number of the next.
    #[inline(always)]
    pub(super) fn label(&mut self, first: usize, moving: Activity, standing: Activity) -> usize {
        let knots = self.knots.as_mut_slice();
        let mut from = knots[first - 1].at;
        for knot in &mut knots[first..] {
            knot.activity = Some(if { knot.at } == from { standing } else { moving });
            from = knot.at;
        }
        knots.len()
    }

    /// Names what is done, and wanted, on each leg that ends after `t_s`.
    pub(super) fn label_after(&mut self, t_s: f64, activity: Activity, desire: Desire) {
        let legs = self.knots.iter_mut().rev().take_while(|knot| knot.t_s > t_s);
        legs.for_each(|knot| (knot.activity, knot.desire) = (Some(activity), Some(desire)));
    }

    pub(super) fn desire_at(&self, t_s: f64) -> Option<Desire> {
        self.knots[self.leg_at(t_s)].desire
    }

    pub(super) fn moves_at(&self, t_s: f64) -> bool {
        let leg = self.leg_at(t_s);
        let [from, to] = [leg.saturating_sub(1), leg].map(|knot| self.knots[knot].at);
        from != to
    }

    pub(super) fn activity_at(&self, t_s: f64) -> Option<Activity> {
        self.knots[self.leg_at(t_s)].activity
    }

    pub(super) fn course_at(&self, t_s: f64) -> Point {
        self.knots[self.leg_at(t_s)].course
    }

    pub(super) fn facing_at(&self, t_s: f64) -> Point {
        let turn = |leg: &[Knot]| (leg[1].t_s.min(t_s) - leg[0].t_s) * TURN_RADIANS_S;
        // A leg long enough for any turn makes those before it irrelevant.
        let first =
            self.knots[..=self.leg_at(t_s)].windows(2).rposition(|leg| turn(leg) >= std::f64::consts::PI).unwrap_or(0);
        let legs = self.knots[first..].windows(2).take_while(|leg| leg[0].t_s < t_s);
        legs.fold(self.facing, |facing, leg| turn_towards(facing, leg[1].course, turn(leg)))
    }

    /// Drops all that comes after `t_s`.
    pub(super) fn end_at(&mut self, t_s: f64) {
        let (leg, at) = (self.leg_at(t_s), self.at(t_s));
        self.knots.truncate(leg + 1);
        self.knots[leg] = Knot { t_s, at, ..self.knots[leg] };
    }

    /// Stops at `t_s`, and stays there for the rest of the tick.
    pub(super) fn cut_short(&mut self, t_s: f64) {
        let end_s = self.end_s();
        self.end_at(t_s);
        self.stay(end_s);
    }

    /// The middle and the radius of a disc that holds it.
    #[inline]
    pub(super) fn sweep(&self) -> (Point, f64) {
        let middle = self.knots[0].at.midpoint(self.end());
        let further =
            |most: f64, knot: &Knot| Some(knot.at.distance_squared(middle)).filter(|&it| it > most).unwrap_or(most);
        (middle, self.knots.iter().fold(0.0, further).sqrt())
    }

    /// How far it strays from where the tick began.
    pub(super) fn reach_m(&self) -> f64 {
        self.knots.iter().map(|knot| knot.at.distance_squared(self.knots[0].at)).fold(0.0, f64::max).sqrt()
    }
}

/// The end of a path, held ready for several legs in a row.
pub(super) struct Feet<'a> {
    path: &'a mut Path,
    at: Point,
    t_s: f64,
}

impl Feet<'_> {
    pub(super) fn at(&self) -> Point {
        self.at
    }

    /// Goes towards the end of a leg of contour. One that is on the leg need not test the walls again.
    #[inline(always)]
    pub(super) fn walk_leg(&mut self, map: &Map, leg: ClearLeg, pace: Pace) -> Leg {
        self.go(map, leg.end(), Some(leg), pace)
    }

    #[inline(always)]
    fn go(&mut self, map: &Map, to: Point, clear: Option<ClearLeg>, pace: Pace) -> Leg {
        let (length_m, range_m) = (self.at.distance(to), (pace.until_s - self.t_s) * pace.speed_m_s);
        if length_m < 1e-9 {
            return Leg::Arrived;
        }
        let course = (to - self.at) / length_m;
        let (leg, t_s, at) = if length_m <= range_m {
            (Leg::Arrived, (self.t_s + length_m / pace.speed_m_s).min(pace.until_s), to)
        } else {
            (Leg::OutOfTime, pace.until_s, self.at + course * range_m)
        };
        if !clear.is_some_and(|clear| clear.holds(self.at)) && !map.can_walk(self.at, at) {
            return Leg::Blocked;
        }
        self.path.knots.push(Knot { t_s, at, course, activity: None, desire: None });
        (self.at, self.t_s) = (at, t_s);
        leg
    }
}
