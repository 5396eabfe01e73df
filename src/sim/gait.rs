//! Darts, shuffles and pauses. Speed changes stride by stride, on the animal's own time, so the time step is no matter.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::dice::Dice;
use super::path::Pace;
use super::temperament::Temperament;
use crate::level::Params;

/// A running mouse takes about ten strides a second.
const STRIDE_S: f64 = 0.1;
// SDs of the logarithms.
const DART_SPREAD: f64 = 0.5;
const PAUSE_SPREAD: f64 = 0.77;
/// The SD of a stride's speed over its dart's, and the correlation between one stride's and the next.
const SURGE: f64 = 0.25;
const SURGE_MEMORY: f64 = 0.63;
/// A shuffle's mean duration, and its speed over a dart's.
const SHUFFLE_S: f64 = 0.47;
const SHUFFLE_SPEED: f64 = 0.25;
/// A mouse in the open is this much less likely to potter.
const EXPOSED_SHUFFLING: f64 = 0.75;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Gait {
    Moving(Bout),
    Pausing { until_s: f64 },
}

/// A dart or a shuffle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Bout {
    /// When the present stride ends.
    stride_until_s: f64,
    /// Strides taken, the present one included, and strides in all.
    taken: u16,
    strides: u16,
    cruising_m_s: f32,
    /// The present stride's, in SDs.
    surge: f32,
    speed_m_s: f32,
}

impl Default for Gait {
    fn default() -> Self {
        Self::Pausing { until_s: 0.0 }
    }
}

/// The start of a bout, which is when a mouse decides what to do next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Onset {
    Dart,
    /// A small, slow shift on the spot, as a mouse makes while it sniffs about.
    Shuffle,
}

/// The share of its speed that an animal has so many strides from the start of a bout, or from its end.
pub(super) struct Ramp(Vec<f64>);

impl Ramp {
    pub(super) fn of(params: &Params) -> Self {
        let share = |strides: u16| 1.0 - libm::exp(-(f64::from(strides) + 0.5) * STRIDE_S / params.speed_up_s);
        Self((0..u16::MAX).map(share).take_while(|&share| share < 1.0).collect())
    }

    #[inline(always)]
    fn at(&self, strides: u16) -> f64 {
        self.0.get(usize::from(strides)).copied().unwrap_or(1.0)
    }
}

impl Bout {
    /// Speed builds up from the start of the bout, and dies away towards its end.
    #[inline(always)]
    fn next_stride(mut self, ramp: &Ramp, now_s: f64, dice: &mut Dice) -> Self {
        let surge = SURGE_MEMORY * f64::from(self.surge) + (1.0 - SURGE_MEMORY * SURGE_MEMORY).sqrt() * dice.bell();
        self.taken += 1;
        let effort = (1.0 + SURGE * surge).max(0.1) * ramp.at(self.taken - 1) * ramp.at(self.strides - self.taken);
        let speed_m_s = self.cruising_m_s * effort as f32;
        Self { stride_until_s: now_s + STRIDE_S, surge: surge as f32, speed_m_s, ..self }
    }
}

impl Gait {
    /// Begins the next stride, bout or pause if this one is over. An `exposed` animal is out in the open.
    #[inline(always)]
    pub(super) fn renew(
        &mut self,
        habitat: &Habitat,
        temperament: &Temperament,
        exposed: bool,
        now_s: f64,
        dice: &mut Dice,
    ) -> Option<Onset> {
        let params = habitat.params();
        let steady = params.pause_s == 0.0;
        match *self {
            Self::Moving(Bout { stride_until_s: until_s, .. }) | Self::Pausing { until_s } if now_s < until_s => {}
            // With no pause and no decision to time, strides would only cost random numbers.
            _ if steady && params.excursions_per_min + params.turn_back_share + params.look_ahead_s == 0.0 => {}
            Self::Moving(bout) if bout.taken < bout.strides => {
                *self = Self::Moving(bout.next_stride(&habitat.ramp, now_s, dice))
            }
            Self::Moving(_) if !steady => self.pause(now_s, params.pause_s * temperament.patience(params, now_s), dice),
            _ => return Some(self.set_off(habitat, temperament, exposed, now_s, dice)),
        }
        None
    }

    fn set_off(
        &mut self,
        habitat: &Habitat,
        temperament: &Temperament,
        exposed: bool,
        now_s: f64,
        dice: &mut Dice,
    ) -> Onset {
        let params = habitat.params();
        let shuffle_share = temperament.shuffle_share(params, now_s) * if exposed { EXPOSED_SHUFFLING } else { 1.0 };
        let (onset, mean_s, effort) = if params.pause_s > 0.0 && dice.chance(shuffle_share) {
            (Onset::Shuffle, SHUFFLE_S, SHUFFLE_SPEED)
        } else {
            (Onset::Dart, params.dart_s, 1.0)
        };
        let bout = Bout {
            stride_until_s: now_s,
            taken: 0,
            strides: ((dice.skewed(mean_s, DART_SPREAD) / STRIDE_S + 0.5) as u16).max(1),
            cruising_m_s: (temperament.speed_m_s(params, now_s) * effort) as f32,
            surge: dice.bell() as f32,
            speed_m_s: 0.0,
        };
        *self = Self::Moving(bout.next_stride(&habitat.ramp, now_s, dice));
        onset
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

    /// The speed from now until this stride or pause ends, or until `end_s` if that is sooner.
    #[inline(always)]
    pub(super) fn pace(&self, params: &Params, now_s: f64, end_s: f64) -> Pace {
        match *self {
            Self::Pausing { until_s } if now_s < until_s => Pace { speed_m_s: 0.0, until_s: until_s.min(end_s) },
            Self::Moving(Bout { stride_until_s, speed_m_s, .. }) if now_s < stride_until_s => Pace {
                speed_m_s: if params.pause_s == 0.0 { params.speed_m_s } else { speed_m_s.into() },
                until_s: stride_until_s.min(end_s),
            },
            _ => Pace { speed_m_s: params.speed_m_s, until_s: end_s },
        }
    }

    /// The whole of the stride that begins now.
    pub(super) fn stride(&self, params: &Params, now_s: f64) -> Pace {
        self.pace(params, now_s, now_s + STRIDE_S)
    }
}

/// The path length per second awake of an average mouse that wanders in a room that it knows, pauses and all.
///
/// Its constants were measured in a room of 3 m. It is good to 3% for the presets, and to about 10% far from them.
pub fn mean_speed_m_s(params: &Params) -> f64 {
    /// Along a wall: the share of its speed that steering leaves it, and the further loss to wobble.
    const STEERING: f64 = 0.95;
    const WOBBLING_S_M: f64 = 13.4;
    /// The share of an excursion's length that is spent in the open, and the distance between chances to stop.
    const IN_THE_OPEN: f64 = 0.7;
    const BETWEEN_CORNERS_M: f64 = 1.4;
    let &Params { speed_m_s, dart_s, speed_up_s, pause_s, .. } = params;
    let in_corners_s_m = |stay_s: f64| params.corner_stop_share * stay_s / BETWEEN_CORNERS_M;
    if pause_s == 0.0 {
        return 1.0 / (1.0 / speed_m_s + in_corners_s_m(params.corner_s));
    }
    // The integral of the two ramps over a bout, and its mean over log-normal bouts by Gauss-Hermite quadrature.
    let at_full_speed_s = |mean_s: f64| -> f64 {
        let of_bout = |(sds, weight): (f64, f64)| {
            let bout_s = mean_s * libm::exp(DART_SPREAD * (sds - DART_SPREAD / 2.0));
            let faded = libm::exp(-bout_s / speed_up_s);
            weight * (bout_s * (1.0 + faded) - 2.0 * speed_up_s * (1.0 - faded))
        };
        [(-1.732, 1.0 / 6.0), (0.0, 2.0 / 3.0), (1.732, 1.0 / 6.0)].map(of_bout).iter().sum()
    };
    let open_m = IN_THE_OPEN * params.excursion_m * (1.0 - libm::exp(-params.excursions_per_min / 60.0 * dart_s));
    let open_share = open_m / (open_m + speed_m_s * at_full_speed_s(dart_s));
    let wobbling = WOBBLING_S_M * params.wobble_deg.to_radians().powi(2) * speed_m_s.min(0.5) * (1.0 - open_share);
    let kept = if params.look_ahead_s > 0.0 { STEERING / (1.0 + wobbling) } else { 1.0 };
    // All that goes with one dart.
    let shuffle_share = params.shuffle_share * (1.0 - (1.0 - EXPOSED_SHUFFLING) * open_share);
    let shuffles = shuffle_share / (1.0 - shuffle_share);
    let shuffling_s = shuffles * (SHUFFLE_S + pause_s);
    let length_m = kept * speed_m_s * (at_full_speed_s(dart_s) + shuffles * SHUFFLE_SPEED * at_full_speed_s(SHUFFLE_S));
    length_m / (dart_s + pause_s + shuffling_s + length_m * in_corners_s_m(params.corner_s + shuffling_s))
}
