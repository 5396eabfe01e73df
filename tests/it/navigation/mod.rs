//! The fuzzy navigator of Jaafar and McKenzie (2008), its baselines, and `thigmo navigate`.

mod command;
mod equations;
mod in_the_model;
mod journeys;
mod rule_files;
mod sensing;

use thigmo::Preset;
use thigmo::internal::Params;
use thigmo::internal::navigation::Settings;

fn usual() -> Settings {
    Params::of(Preset::Paper).navigation()
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
