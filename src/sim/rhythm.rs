//! Spells awake and asleep, mostly awake at night. A sleepy mouse goes to its nest or, with none, settles by a wall.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::{hour, is_night, until_twilight_h};
use super::dice::Dice;
use super::home::Home;
use super::mating::Courtship;
use super::motion::{Halt, Motion};
use super::path::Path;
use super::schedule::Phase;
use super::{Clock, Effort, Habitat, for_each_animal};
use crate::level::Params;
use crate::map::{Passage, Point};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(sleep_and_wake.in_set(Phase::Physiology));
}

/// The animal's place in its own sleep cycle. It is awake for the first part of each, as long a part as the hour allows.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rhythm {
    cycle_start_s: f64,
    /// This cycle's length over `sleep_cycle_s`.
    stretch: f64,
    sleepy: bool,
}

fn awake_share(params: &Params, t_s: f64) -> f64 {
    if is_night(hour(params, t_s)) { params.awake_night_share } else { params.awake_day_share }
}

impl Rhythm {
    /// An animal that has just been put down is at the start of a cycle, so a run opens on mice that are awake.
    pub(super) fn new(now_s: f64, dice: &mut Dice) -> Self {
        Self { cycle_start_s: now_s, stretch: dice.between(0.5, 1.5), sleepy: false }
    }

    pub(super) fn keep_time(&mut self, params: &Params, now_s: f64, dice: &mut Dice) {
        self.keep_time_at(awake_share(params, now_s), params, now_s, dice);
    }

    #[inline]
    fn keep_time_at(&mut self, awake_share: f64, params: &Params, now_s: f64, dice: &mut Dice) {
        if now_s >= self.cycle_end_s(params) {
            *self = Self::new(now_s, dice);
        }
        self.sleepy = now_s - self.cycle_start_s >= awake_share * self.stretch * params.sleep_cycle_s;
    }

    fn cycle_end_s(&self, params: &Params) -> f64 {
        self.cycle_start_s + self.stretch * params.sleep_cycle_s
    }

    /// The soonest that a sleeper might wake.
    pub(super) fn next_change_s(&self, params: &Params, now_s: f64) -> f64 {
        self.cycle_end_s(params).min(now_s + until_twilight_h(hour(params, now_s)) * 3600.0 + 1e-3)
    }

    pub(super) fn wants_sleep(&self) -> bool {
        self.sleepy
    }
}

/// A sleeper would block a hole, or the way to food.
pub(super) fn is_fit_to_sleep_at(habitat: &Habitat, here: Point) -> bool {
    let is_clear_of = |at: Point| at.distance(here) > 2.0 * habitat.params().body_length_m;
    habitat.map().terrain(habitat.map().cell_at(here)).passage != Passage::Hole
        && habitat.fixtures.destinations().all(is_clear_of)
}

fn sleep_and_wake(
    habitat: Res<Habitat>,
    clock: Res<Clock>,
    mut animals: Query<(&mut Rhythm, &mut Motion, &mut Dice, &Courtship, &Path, &Home)>,
) {
    let (params, now_s) = (habitat.params(), clock.start_s());
    let awake_share = awake_share(params, now_s);
    for_each_animal(
        &mut animals,
        Effort::Glance,
        #[inline(always)]
        |(mut rhythm, mut motion, mut dice, courtship, path, home)| {
            rhythm.bypass_change_detection().keep_time_at(awake_share, params, now_s, dice.bypass_change_detection());
            if !rhythm.sleepy && matches!(*motion, Motion::Halted { why: Halt::Asleep, .. }) {
                *motion = Motion::ADRIFT;
            }
            let fit_place = || home.at.is_none() && is_fit_to_sleep_at(&habitat, path.end());
            if rhythm.sleepy && matches!((&*motion, courtship), (Motion::AlongWall, Courtship::Single)) && fit_place() {
                *motion = Motion::Halted { why: Halt::Asleep, facing: path.course() };
            }
        },
    );
}
