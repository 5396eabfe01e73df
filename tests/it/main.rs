//! Every test, in one binary so that Bevy links once.

mod commands;
mod ecology;
mod import;
mod levels;
mod model;
mod navigation;
mod plan;
mod support;
mod timeline;
mod video;
mod village;
#[cfg(feature = "app")]
mod window;
