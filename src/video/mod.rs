//! Videos and pictures of a run, painted and encoded on the CPU.
//!
//! `export` plays a `Recipe`. For each instant, `camera` frames it, `caption` words it and `page` lays it out. A page is
//! then written by `svg`, or painted by `paint` and handed by a `Film` to an encoder. `sidecar` records what remakes it.

mod camera;
mod caption;
mod destination;
mod encode;
mod export;
mod film;
mod ground;
mod layout;
mod lettering;
mod page;
mod paint;
mod plate;
mod recipe;
mod sidecar;
mod story;
mod svg;

pub use camera::{Camera, Shot};
pub(crate) use destination::Format;
pub use destination::{Finished, check_path};
pub use export::export;
pub(crate) use export::{Run, export_runs};
pub use film::Film;
pub(crate) use plate::Plate;
pub use recipe::{Chapter, Cue, Recipe};
pub(crate) use sidecar::Sidecar;
pub(crate) use story::{Search, find_story};
