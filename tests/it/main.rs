//! Every test, in one binary so that Bevy links once.

mod analysis;
mod commands;
mod ecology;
mod fit;
mod hardening;
mod import;
mod levels;
#[cfg(unix)]
mod manual;
mod model;
mod navigation;
mod plan;
mod support;
mod sweep;
mod timeline;
mod video;
mod village;
#[cfg(feature = "app")]
mod window;
