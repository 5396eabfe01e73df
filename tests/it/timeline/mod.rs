//! Rewinding, saving and resuming. The oracle is a plain `Simulation`, run once from the start.

mod bad_files;
mod earlier_model;
pub mod file;
mod model_version;
pub mod months;
mod resume;
mod rewind;
mod story;
