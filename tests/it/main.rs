//! Every test, in one binary so that Bevy links once.

mod commands;
mod levels;
mod model;
mod plan;
mod support;
mod video;
