//! Fuzzy numbers, Mamdani inference and ranking, as pure functions. Equations are those of Jaafar and McKenzie (2008).
//!
//! Functions take `N` cases side by side, such as all of a navigator's candidate headings, so that they vectorise.

mod inference;
mod number;
mod ranking;
mod read;

pub use inference::{Degrees, Firing, Rules};
pub use number::Trapezoid;
pub use ranking::{alpha_weight, barriers, hurwicz};
pub use read::Vocabulary;

/// Unlike `f32::min` it has no case for NaN, which makes it one instruction.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
