//! Every test, in one binary so that Bevy links once.

mod analysis;
mod commands;
mod fit;
mod import;
mod levels;
mod model;
mod plan;
mod support;
mod timeline;
mod video;
#[cfg(feature = "app")]
mod window;
