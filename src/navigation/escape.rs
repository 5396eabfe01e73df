//! Escape from local minima. The paper only says that its agent "follows the wall", so this is our reconstruction, after
//! the DistBug algorithm. It has the same sensor as the behaviours, and remembers two places and a few numbers.
//!
//! When the behaviours stop getting nearer to the goal, it makes straight for the goal, and skirts whatever is in the way
//! until it sees free ground nearer to the goal than it has been. It hands back once it is nearer than they ever were.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::sensor::angle_of;
use super::steering::Command;
use super::{Situation, ray_angle};
use crate::map::Side;

/// Its distance from a wall that it skirts, in sensor cells. It passes through openings over twice as wide.
const WIDEST_GAP: f32 = 0.35;
const NARROWEST_GAP: f32 = 0.06;
/// Less than this, in cells, does not count as getting nearer.
const GAIN: f32 = 0.1;
/// The first leash is this many cells, plus this share of the distance to the goal.
const LEASH_CELLS: f32 = 30.0;
const LEASH_SHARE: f32 = 0.25;
/// In decisions.
const SHORTEST_LAP: u32 = 16;

/// A navigator's whole memory of one journey.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Escape {
    /// The nearest that the behaviours have come to the goal.
    record: f32,
    /// Decisions since then.
    idle: u32,
    detour: Option<Detour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Detour {
    /// Where it keeps walls.
    side: Side,
    gap: f32,
    lap: Lap,
    /// `None` while it makes straight for the goal.
    skirting: Option<Skirting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Skirting {
    /// The point of the wall that it is steering round.
    pivot: Vec2,
    /// The least distance to the goal on this wall.
    nearest: f32,
    /// It turns back once it is this much further from the goal than that.
    leash: f32,
}

/// Notices a return to the same place and heading, by Brent's method: the mark moves on after ever longer spells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Lap {
    mark: Vec2,
    facing: Vec2,
    decisions: u32,
    spell: u32,
}

impl Default for Escape {
    fn default() -> Self {
        Self { record: f32::MAX, idle: 0, detour: None }
    }
}

impl Escape {
    /// `None` leaves the decision to the behaviours, which get `patience` decisions in which to come nearer.
    pub(super) fn steer(&mut self, situation: &Situation, patience: f32) -> Option<Command> {
        let is_nearer = situation.distance < self.record - GAIN;
        let is_done = |detour: &Detour| detour.skirting.is_none() && detour.open_way(situation) >= 2.0;
        if is_nearer && self.detour.as_ref().is_none_or(is_done) {
            *self = Self { record: situation.distance, ..Self::default() };
        }
        self.idle = self.idle.saturating_add(1);
        if self.detour.is_none() && self.idle as f32 > patience {
            // What blocks the way lies on the goal's side, so this goes on the way that the behaviours were going.
            let side = if situation.bearing > 0.0 { Side::Left } else { Side::Right };
            self.detour = Some(Detour { side, gap: WIDEST_GAP, lap: Lap::from(situation), skirting: None });
        }
        self.detour.as_mut().map(|detour| detour.steer(situation))
    }

    /// What it is doing, if it has taken over, and on which side it keeps the wall, if it is skirting one.
    pub fn detour(&self) -> Option<Option<Side>> {
        self.detour.map(|detour| detour.skirting.map(|_| detour.side))
    }
}

impl Detour {
    fn steer(&mut self, situation: &Situation) -> Command {
        let &Situation { distance, bearing, .. } = situation;
        if self.lap.is_complete(situation, self.gap) {
            // It has followed the wrong wall, or passed an opening as too narrow. After the finest try, it changes sides.
            let finer = Some((self.gap / 2.0, self.side)).filter(|(gap, _)| *gap >= NARROWEST_GAP);
            ((self.gap, self.side), self.skirting) = (finer.unwrap_or((WIDEST_GAP, self.side.other())), None);
        } else if let Some(skirting) = &mut self.skirting {
            skirting.nearest = skirting.nearest.min(distance);
            if distance > skirting.nearest + skirting.leash {
                // The other way round may be much shorter. The leash grows, so each way is tried in full in the end.
                self.side = self.side.other();
                (skirting.leash, self.lap) = (skirting.leash * 2.0, Lap::from(situation));
            }
            let nearest = skirting.nearest;
            if self.may_leave(situation, nearest) {
                self.skirting = None;
            }
        } else if let Some(blocker) = self.blocker(situation).filter(|_| bearing.abs() < FRAC_PI_2)
            && blocker.length() < 3.0 * self.gap
        {
            let (pivot, leash) = (situation.fix(blocker), LEASH_CELLS + LEASH_SHARE * distance);
            self.skirting = Some(Skirting { pivot, nearest: pivot.length(), leash });
        }
        let turn = match &mut self.skirting {
            Some(skirting) => skirting.turn(situation, self.side, self.gap),
            None => bearing,
        };
        Command { turn, speed: (2.0 * self.gap / WIDEST_GAP).min(1.0) }
    }

    fn blocker(&self, situation: &Situation) -> Option<Vec2> {
        situation.blocker(0.7 * self.gap)
    }

    /// How far the way to the goal is surely open.
    fn open_way(&self, situation: &Situation) -> f32 {
        let seen = self.blocker(situation).map_or(situation.scan.range, Vec2::length);
        if situation.bearing.abs() < 0.6 * PI { situation.scan.at_least(seen) } else { 0.0 }
    }

    /// Leaving only for ground nearer than any before is what rules out going round in circles.
    fn may_leave(&self, situation: &Situation, nearest: f32) -> bool {
        let open = self.open_way(situation);
        let on_wall_side = sign(self.side) * situation.bearing < -FRAC_PI_4;
        open >= situation.distance
            || (!on_wall_side && open > self.gap && situation.distance - open < nearest - self.gap)
    }
}

/// 1 if turning away from a wall on this side is turning left.
fn sign(side: Side) -> f32 {
    if side == Side::Right { 1.0 } else { -1.0 }
}

impl Skirting {
    /// The heading that passes the pivot at `gap`. If more wall lies across that heading, that becomes the pivot.
    fn turn(&mut self, situation: &Situation, side: Side, gap: f32) -> f32 {
        // Deep in a corner no heading keeps the full gap, so it is regained little by little.
        let kept = gap.min(1.3 * situation.scan.nearest());
        let berth = |away: f32| {
            if away > kept { libm::asinf(kept / away) } else { FRAC_PI_2 + FRAC_PI_4 * (1.0 - away / kept) }
        };
        // Angles are measured away from the wall's side.
        let (sign, mut pivot) = (sign(side), situation.recall(self.pivot));
        let angle = sign * angle_of(pivot);
        let mut turn = berth(pivot.length()) + if angle > 3.0 * FRAC_PI_4 { angle - TAU } else { angle };
        let mut pushed = true;
        while std::mem::take(&mut pushed) {
            for (ray, hit) in situation.scan.hits() {
                // Wall that is much further than the pivot may lie beyond an opening.
                let away = situation.scan.readings[ray];
                if away < (pivot.length() + gap).min(4.0 * gap) {
                    let (angle, berth) = (sign * ray_angle(ray as f32), berth(away));
                    if angle - berth < turn && turn < angle + berth {
                        (turn, pivot, pushed) = (angle + berth, hit, true);
                    }
                }
            }
        }
        self.pivot = situation.fix(pivot);
        sign * turn
    }
}

impl Lap {
    fn from(situation: &Situation) -> Self {
        Self {
            mark: situation.fix(Vec2::ZERO),
            facing: situation.facing.as_vec2(),
            decisions: 0,
            spell: 2 * SHORTEST_LAP,
        }
    }

    fn is_complete(&mut self, situation: &Situation, gap: f32) -> bool {
        let now = Self::from(situation);
        self.decisions += 1;
        let is_back =
            self.decisions >= SHORTEST_LAP && now.mark.distance(self.mark) < gap && now.facing.dot(self.facing) > 0.7;
        if is_back {
            *self = now;
        } else if self.decisions == self.spell {
            *self = Self { spell: self.spell.saturating_mul(2), ..now };
        }
        is_back
    }
}
