//! Darts and pauses. Their timing is continuous, so it does not depend on the time step.

use std::f64::consts::PI;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::path::Pace;
use crate::level::Params;

// SDs of the logarithms.
const DART_SPREAD: f64 = 0.6;
const VIGOUR_SPREAD: f64 = 0.3;
const PAUSE_SPREAD: f64 = 0.9;
/// The share of a dart's mean speed with which it starts and ends.
const LAUNCH: f64 = 0.45;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Gait {
    /// `vigour` is this dart's mean speed over `speed_m_s`.
    Darting {
        since_s: f64,
        until_s: f64,
        vigour: f64,
    },
    Pausing {
        until_s: f64,
    },
}

impl Default for Gait {
    fn default() -> Self {
        Self::Pausing { until_s: 0.0 }
    }
}

/// The start of a dart, which is when a mouse decides what to do next.
pub(super) struct Onset {
    pub(super) dart_s: f64,
}

impl Gait {
    /// Begins the next dart or pause if this one is over.
    pub(super) fn renew(&mut self, params: &Params, now_s: f64, dice: &mut Dice) -> Option<Onset> {
        let steady = params.pause_s == 0.0;
        match *self {
            Self::Darting { until_s, .. } | Self::Pausing { until_s } if now_s < until_s => None,
            // With no pause and no decision to time, darts would only cost random numbers.
            _ if steady && params.excursions_per_min == 0.0 && params.turn_back_share == 0.0 => None,
            Self::Darting { .. } if !steady => {
                self.pause(now_s, params.pause_s, dice);
                None
            }
            _ => {
                let dart_s = dice.skewed(params.dart_s, DART_SPREAD);
                *self =
                    Self::Darting { since_s: now_s, until_s: now_s + dart_s, vigour: dice.skewed(1.0, VIGOUR_SPREAD) };
                Some(Onset { dart_s })
            }
        }
    }

    pub(super) fn pause(&mut self, now_s: f64, mean_s: f64, dice: &mut Dice) {
        *self = Self::Pausing { until_s: now_s + dice.skewed(mean_s, PAUSE_SPREAD) };
    }

    /// Something more pressing sets the pace; a new dart follows it.
    pub(super) fn cancel(&mut self) {
        *self = Self::default();
    }

    pub(super) fn is_pausing(&self, now_s: f64) -> bool {
        matches!(*self, Self::Pausing { until_s } if now_s < until_s)
    }

    /// The mean speed from now until this dart or pause ends, or until `end_s` if that is sooner.
    pub(super) fn pace(&self, params: &Params, now_s: f64, end_s: f64) -> Pace {
        match *self {
            Self::Pausing { until_s } if now_s < until_s => Pace { speed_m_s: 0.0, until_s: until_s.min(end_s) },
            Self::Darting { since_s, until_s, vigour } if now_s < until_s => {
                let (dart_s, until_s) = (until_s - since_s, until_s.min(end_s));
                // Speed rises and falls as half a sine wave over a floor. This is its integral over the dart.
                let covered = |t_s: f64| {
                    let phase = (t_s - since_s) / dart_s;
                    LAUNCH * phase + (1.0 - LAUNCH) * (1.0 - libm::cos(PI * phase)) / 2.0
                };
                let surge =
                    || vigour * ((covered(until_s) - covered(now_s)) * dart_s / (until_s - now_s)).clamp(LAUNCH, 2.0);
                Pace { speed_m_s: params.speed_m_s * if params.pause_s == 0.0 { 1.0 } else { surge() }, until_s }
            }
            _ => Pace { speed_m_s: params.speed_m_s, until_s: end_s },
        }
    }
}

/// The length of a wandering mouse's path for each second that it is awake.
pub(super) fn mean_speed_m_s(params: &Params) -> f64 {
    params.speed_m_s * params.dart_s / (params.dart_s + params.pause_s)
}
