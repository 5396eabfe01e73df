//! Simulated time.
//!
//! The schedule runs once per tick. A tick is one step, or a part of one: a step longer than a second is split, so
//! that animals look round at least that often whatever the time step.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::Params;
use crate::units::{micros, seconds};

const LONGEST_TICK_US: u64 = 1_000_000;
const DUSK_H: f64 = 19.0;
const DAWN_H: f64 = 7.0;

/// The tick being run or, between ticks, the last one.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Clock {
    start_us: u64,
    pub(super) end_us: u64,
    step_start_us: u64,
    pub(super) steps: u64,
    pub(super) agent_steps: u64,
}

impl Clock {
    pub(super) fn advance(&mut self, dt: f64, limit_us: u64, animals: usize) {
        self.start_us = self.end_us;
        // If `dt` has shrunk in mid-step, the step ends one new `dt` from now.
        let step_end_us = Some(self.step_start_us + micros(dt)).filter(|&end_us| end_us > self.start_us);
        let left_us = step_end_us.unwrap_or(self.start_us + micros(dt)).min(limit_us) - self.start_us;
        let tick_us = left_us / left_us.div_ceil(LONGEST_TICK_US).max(1);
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
