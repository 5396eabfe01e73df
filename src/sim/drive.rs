//! A desire that comes from the body and sends the animal on an errand. `desire` lists them.

use serde::{Deserialize, Serialize};

use super::desire::{Body, Desire};
use super::population::Mouse;
use super::rare::Rare;
use super::whole::{One, Surroundings};

/// Something that an animal does at a time.
type Act = fn(&mut One, &mut Surroundings, f64);

pub(super) struct Drive {
    /// Of those that hold, the highest wins. It is above 0.
    pub(super) urgency: u8,
    /// Whether the animal feels it at a time.
    pub(super) holds: fn(Body, f64) -> bool,
    /// The inspector's sentence, given "She" or "He".
    pub(super) why: fn(&Mouse, &str) -> String,
    /// Begins an errand, if there is one to be had.
    pub(super) set_out: Act,
    /// If that errand is an `Errand::For`: what it leads to, and what the animal does there.
    pub(super) goal: Option<(&'static str, Act)>,
}

/// When each desire that comes back with time is next due. All are due at first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Urges(Rare<Vec<(Desire, f64)>>);

impl Urges {
    pub(super) fn is_due(&self, desire: Desire, now_s: f64) -> bool {
        self.0.iter().all(|&(other, due_s)| other != desire || now_s >= due_s)
    }

    pub(super) fn put_off(&mut self, desire: Desire, until_s: f64) {
        self.0.retain(|&(other, _)| other != desire);
        self.0.push((desire, until_s));
    }
}
