//! A courted female leads along the walls, and the male follows her trail. Neither changes anything of the other's.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::motion::{Halt, Motion};
use super::path::Path;
use super::rare::Rare;
use crate::map::Point;

// Distances, in body lengths.
const FOLLOWING_GAP: f64 = 1.15;
const MOUNTING_GAP: f64 = 0.6;
const FURTHEST_LEAD: f64 = 4.0;

/// The way that a courted female has gone, from the last place on it that the male could go straight to.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trail(Rare<Vec<Point>>);

/// How the two stand at the end of a tick.
pub(super) struct Pursuit<'a> {
    habitat: &'a Habitat,
    his: Point,
    hers: &'a Path,
    /// She has led for long enough.
    accepted: bool,
    in_sight: bool,
    /// In body lengths.
    lead: f64,
}

impl<'a> Pursuit<'a> {
    pub(super) fn new(habitat: &'a Habitat, his: Point, hers: &'a Path, accepted: bool) -> Self {
        let lead = his.distance(hers.end()) / habitat.params().body_length_m;
        Self { habitat, his, hers, accepted, in_sight: habitat.map().in_sight(his, hers.end()), lead }
    }

    pub(super) fn ends_in_mounting(&self) -> bool {
        self.accepted && self.in_sight && self.lead <= MOUNTING_GAP * 1.2
    }

    /// Her part: to wait for him, or to go on.
    pub(super) fn lead_on(&self, motion: &mut Motion) {
        // Just round a corner from him she goes on, or he would only bump her.
        let waits = if self.in_sight { self.accepted || self.lead > FURTHEST_LEAD } else { self.lead > FOLLOWING_GAP };
        match motion.halt() {
            None if waits => *motion = Motion::Halted { why: Halt::Waiting, facing: self.hers.course() },
            Some(Halt::Waiting) if !waits => *motion = Motion::ADRIFT,
            _ => {}
        }
    }

    /// His part. Returns the place on her trail that he makes for.
    pub(super) fn follow(&self, Trail(trail): &mut Trail, motion: &mut Motion) -> Option<Point> {
        trail.extend(self.hers.knots().iter().map(|knot| knot.at));
        trail.dedup();
        let furthest = trail.iter().rposition(|&at| self.habitat.map().can_walk(self.his, at))?;
        trail.drain(..furthest);
        // Where a corner hides her, he goes right up to the last of her trail that he can get to.
        let gap = if trail.len() > 1 {
            0.0
        } else if self.accepted {
            MOUNTING_GAP
        } else {
            FOLLOWING_GAP
        };
        if !matches!(*motion, Motion::Halted { .. } | Motion::Dodging { .. }) {
            *motion = Motion::Approach { to: trail[0], short_m: gap * self.habitat.params().body_length_m };
        }
        Some(trail[0])
    }
}
