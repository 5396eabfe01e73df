//! The range of a chart's axis, and its ticks.

use crate::units::trimmed;

pub(super) struct Axis {
    /// The ends, as logarithms on a logarithmic axis.
    low: f64,
    high: f64,
    logarithmic: bool,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    /// The first name is at 0, the next at 1, and so on.
    pub(super) fn of_names(names: &[String]) -> Self {
        let ticks = names.iter().enumerate().map(|(at, name)| (at as f64, name.clone())).collect();
        Self { low: -0.5, high: names.len() as f64 - 0.5, logarithmic: false, ticks }
    }

    /// From one round number to another.
    pub(super) fn linear(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = match span(values) {
            (low, high) if high - low > 1e-9 * high.abs().max(1e-3) => (low, high),
            (0.0, _) => (0.0, 1.0),
            (low, high) => (low - low.abs().max(1e-6) / 2.0, high + low.abs().max(1e-6) / 2.0),
        };
        let rough = (high - low) / 6.0;
        let power = libm::log10(rough).floor();
        let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * libm::pow(10.0, power));
        let step = steps.into_iter().find(|step| *step >= rough * 0.999).unwrap_or(rough);
        let (first, last) = ((low / step + 1e-9).floor(), (high / step - 1e-9).ceil());
        let tick = |count: i32| (first + f64::from(count)) * step + 0.0;
        let ticks = (0..=(last - first) as i32).map(tick).map(|at| (at, label(at, (-power).max(0.0) as usize)));
        Self { low: first * step, high: last * step, logarithmic: false, ticks: ticks.collect() }
    }

    /// Values that are not above 0 have no place on it.
    pub(super) fn logarithmic(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = span(values.map(libm::log10));
        let (low, high) = (low.floor(), high.ceil().max(low.floor() + 1.0));
        let powers = (low as i32..=high as i32).step_by(((high - low) / 6.0).ceil() as usize);
        let tick = |power: i32| (libm::pow(10.0, power.into()), (-power).max(0) as usize);
        let ticks = powers.map(tick).map(|(at, decimals)| (at, label(at, decimals))).collect();
        Self { low, high, logarithmic: true, ticks }
    }

    /// From 0 at one end to 1 at the other. It is not finite for a value that has no place.
    pub(super) fn share(&self, value: f64) -> f64 {
        (if self.logarithmic { libm::log10(value) } else { value } - self.low) / (self.high - self.low)
    }
}

fn label(value: f64, decimals: usize) -> String {
    if value != 0.0 && !(1e-4..1e7).contains(&value.abs()) { format!("{value:.1e}") } else { trimmed(value, decimals) }
}

/// The least and the greatest of the finite values, or zeros.
pub(super) fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let spans = values.filter(|value| value.is_finite()).map(|value| (value, value));
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

/// Cuts a label that would run into the next.
pub(super) fn shortened(text: &str, room_px: f64) -> String {
    let letters = (room_px / 6.2).max(2.0) as usize;
    if text.chars().count() <= letters { text.into() } else { text.chars().take(letters - 1).chain(['…']).collect() }
}
