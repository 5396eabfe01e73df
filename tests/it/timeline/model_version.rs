//! Saved runs are replayed only by the model that made them, so the model must not change under the same number.

use std::fmt::Write;

use thigmo::Simulation;
use thigmo::internal::MODEL_VERSION;

use super::story::yard;
use crate::plan::configured;

/// A model version, and the checksum of the runs below.
const FINGERPRINT: (u32, u32) = (3, 0x38f8_b12a);

#[test]
fn the_model_does_not_change_without_its_version() {
    let mut output = String::new();
    for (preset, settings, until_s) in [
        ("wild", "", 120.0),
        ("paper", "round_corners=false", 60.0),
        ("wild", "dt=0.02s", 20.0),
        ("wild", "dt=1min start_time=06:30", 3600.0),
        ("paper", "dt=1h", 3600.0),
    ] {
        let mut simulation = Simulation::new(&configured(yard(12, 1), preset, settings, 7));
        while simulation.time_s() < until_s {
            simulation.step();
        }
        for event in simulation.take_events() {
            writeln!(output, "{} {} {} {}", event.t_s, event.kind.name(), event.id.0, event.at).unwrap();
        }
        for animal in simulation.animals() {
            writeln!(output, "{} {} {} {}", animal.at, animal.heading_deg(), animal.desire.name(), animal.motion)
                .unwrap();
        }
    }
    let mut crc = flate2::Crc::new();
    crc.update(output.as_bytes());
    assert!(
        (MODEL_VERSION, crc.sum()) == FINGERPRINT,
        "The model's output or version has changed. If model {} has been released, raise MODEL_VERSION above it. \
         Then set FINGERPRINT to (MODEL_VERSION's value, {:#010x}).",
        FINGERPRINT.0,
        crc.sum()
    );
}
