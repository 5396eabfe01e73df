//! Play, pause and speed: how real time turns into simulated time.

use std::collections::VecDeque;

use super::worker::Worker;
use crate::level::Level;
use crate::sim::LONGEST_SHORT_STEP_S;
use crate::units::DAY_S;

/// The last stands for "as fast as possible".
#[rustfmt::skip]
pub(super) const SPEEDS: [f64; 17] = [
    0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0, 1000.0, 3600.0,
    DAY_S / 4.0, DAY_S, 3.0 * DAY_S, 10.0 * DAY_S, f64::INFINITY,
];
/// The places in it of real time, and of a day a second.
pub(super) const REAL_TIME: usize = 3;
pub(super) const DAY_A_SECOND: usize = 13;
/// A frame that took longer than this was a stall, and is not made up for.
const LONGEST_FRAME_S: f64 = 0.5;

pub(super) struct Playback {
    pub(super) playing: bool,
    /// A place in `SPEEDS`.
    pub(super) gear: usize,
    /// The time step to go back to after watching days.
    pub(super) short_dt: Option<f64>,
    /// Real and simulated times over the last second or so of play.
    recent: VecDeque<(f64, f64)>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { playing: true, gear: REAL_TIME, short_dt: None, recent: VecDeque::new() }
    }
}

pub(super) fn takes_long_steps(level: &Level) -> bool {
    level.params.dt > LONGEST_SHORT_STEP_S
}

impl Playback {
    pub(super) fn speed(&self) -> f64 {
        SPEEDS[self.gear]
    }

    /// A video cannot follow "as fast as possible", so it takes a minute a second or, in long steps, a day.
    pub(super) fn video_speed(&self, level: &Level) -> f64 {
        match self.speed() {
            f64::INFINITY if takes_long_steps(level) => DAY_S,
            f64::INFINITY => 60.0,
            speed => speed,
        }
    }

    pub(super) fn set(&mut self, playing: bool, gear: usize, worker: &mut Worker) {
        (self.playing, self.gear) = (playing, gear.min(SPEEDS.len() - 1));
        self.recent.clear();
        worker.send(|stage| stage.pause());
    }

    /// Call it once a frame, with the window's clock.
    pub(super) fn advance(&mut self, now_s: f64, worker: &mut Worker) {
        if !self.playing {
            return;
        }
        let elapsed_s =
            self.recent.back().map_or(1.0 / 60.0, |(then_s, _)| (now_s - then_s).clamp(1e-6, LONGEST_FRAME_S));
        let speed = self.speed();
        worker.send(move |stage| stage.play(elapsed_s, speed));
        let t_s = worker.report.frame.t_s;
        self.recent.retain(|(_, then_t_s)| *then_t_s <= t_s);
        while self.recent.get(1).is_some_and(|(then_s, _)| *then_s < now_s - 2.0) {
            self.recent.pop_front();
        }
        self.recent.push_back((now_s, t_s));
    }

    /// Simulated seconds per real second, once there is enough play to tell.
    pub(super) fn achieved(&self) -> Option<f64> {
        let (first, last) = (self.recent.front()?, self.recent.back()?);
        (last.0 - first.0 > 1.0).then(|| (last.1 - first.1) / (last.0 - first.0))
    }
}
