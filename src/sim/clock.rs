//! Simulated time.
//!
//! The schedule runs once per tick. A tick is one step, but a short step longer than a second is split in two, so that
//! animals look round at least that often.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::Params;
use crate::units::{micros, seconds};

/// A step any longer is a long one: see `long_step`.
pub const LONGEST_SHORT_STEP_S: f64 = 2.0;
const LONGEST_SHORT_TICK_US: u64 = 1_000_000;
const DUSK_H: f64 = 19.0;
const DAWN_H: f64 = 7.0;

/// The tick being run or, between ticks, the last one.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Clock {
    start_us: u64,
    pub(super) end_us: u64,
    step_start_us: u64,
    long: bool,
    pub(super) steps: u64,
    pub(super) agent_steps: u64,
}

impl Clock {
    pub(super) fn advance(&mut self, dt: f64, limit_us: u64, animals: usize) {
        self.start_us = self.end_us;
        // If `dt` has shrunk in mid-step, the step ends one new `dt` from now.
        let step_end_us = Some(self.step_start_us + micros(dt)).filter(|&end_us| end_us > self.start_us);
        let left_us = step_end_us.unwrap_or(self.start_us + micros(dt)).min(limit_us) - self.start_us;
        self.long = dt > LONGEST_SHORT_STEP_S;
        let tick_us = if self.long { left_us } else { left_us / left_us.div_ceil(LONGEST_SHORT_TICK_US).max(1) };
        self.end_us += tick_us;
        if step_end_us.is_none() {
            self.step_start_us = self.start_us;
        }
        if tick_us == left_us {
            self.step_start_us = self.end_us;
            self.steps += 1;
            self.agent_steps += animals as u64;
        }
    }

    pub(super) fn is_long(&self) -> bool {
        self.long
    }

    pub(super) fn passes_multiple_of(&self, interval_s: f64) -> bool {
        self.end_us / micros(interval_s) > self.start_us / micros(interval_s)
    }

    pub(super) fn start_s(&self) -> f64 {
        seconds(self.start_us)
    }

    pub(super) fn end_s(&self) -> f64 {
        seconds(self.end_us)
    }
}

/// The hour of the day, `t_s` into a run.
pub(crate) fn hour(params: &Params, t_s: f64) -> f64 {
    (params.start_time + t_s / 3600.0) % 24.0
}

pub(crate) fn is_night(hour: f64) -> bool {
    !(DAWN_H..DUSK_H).contains(&hour)
}

pub(super) fn since_dusk_h(hour: f64) -> f64 {
    (hour - DUSK_H).rem_euclid(24.0)
}

/// The hours until the next dusk or dawn.
pub(super) fn until_twilight_h(hour: f64) -> f64 {
    24.0 - since_dusk_h(hour).max((hour - DAWN_H).rem_euclid(24.0))
}
