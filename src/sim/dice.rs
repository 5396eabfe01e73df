//! Random numbers. Each animal has its own generator, so no result depends on the order in which animals are updated.

use bevy_ecs::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::map::{Point, Side, direction};

/// The distributions are written out over `libm`, so that they give the same bits on every machine and in every release.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dice(Pcg32);

impl Dice {
    pub(super) fn new(seed: u64, id: u32) -> Self {
        let run = Pcg32::seed_from_u64(seed).next_u64();
        Self(Pcg32::seed_from_u64(run ^ u64::from(id)))
    }

    /// A generator for one use, the same whenever the key is.
    pub(super) fn keyed(key: [u64; 4]) -> Self {
        // SplitMix64's mixing.
        let mix = |state: u64, part: u64| {
            let mixed = (state ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ mixed >> 31
        };
        Self(Pcg32::new(key.into_iter().fold(0, mix), 0))
    }

    /// Uniform, strictly between 0 and 1.
    #[inline(always)]
    pub(super) fn unit(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 4_294_967_296.0
    }

    pub(super) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    #[inline(always)]
    pub(super) fn chance(&mut self, probability: f64) -> bool {
        probability > 0.0 && self.unit() < probability
    }

    pub(super) fn side(&mut self) -> Side {
        if self.chance(0.5) { Side::Left } else { Side::Right }
    }

    pub(super) fn direction(&mut self) -> Point {
        direction(self.between(0.0, std::f64::consts::TAU))
    }

    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get((self.unit() * items.len() as f64) as usize)
    }

    /// With a mean of 1.
    pub(super) fn exponential(&mut self) -> f64 {
        -libm::log(self.unit())
    }

    pub(super) fn poisson(&mut self, mean: f64) -> u32 {
        let mut left = mean;
        (0..)
            .find(|_| {
                left -= self.exponential();
                left < 0.0
            })
            .unwrap_or(0)
    }

    pub(super) fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.unit())).sqrt() * self.direction().x
    }

    /// Much like `normal`, but cheap and never beyond 3.
    #[inline(always)]
    pub(super) fn bell(&mut self) -> f64 {
        2.0 * (self.unit() + self.unit() + self.unit()) - 3.0
    }

    /// Log-normal with this mean: mostly short, now and then long. `spread` is the SD of the logarithm.
    pub(super) fn skewed(&mut self, mean: f64, spread: f64) -> f64 {
        mean * libm::exp(spread * (self.normal() - spread / 2.0))
    }
}
