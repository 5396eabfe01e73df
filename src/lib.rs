//! Mice that keep to walls: an agent-based model, headless or in a window.
//!
//! The supported interface is small: open a [`Level`], start a [`Simulation`] of it, and step it. Turn off the default
//! feature, `app`, to leave out the window.
//!
//! ```
#![doc = include_str!("../docs/example.rs")]
//! ```

// The headless build leaves out the only user of a few helpers.
#![cfg_attr(not(feature = "app"), allow(dead_code))]

mod analysis;
#[cfg(feature = "app")]
mod app;
mod blind;
mod cli;
mod error;
mod files;
mod fit;
mod fuzzy;
mod level;
mod map;
mod navigation;
mod parallel;
mod report;
mod results;
mod ron_text;
mod scene;
mod sim;
mod sweep;
mod table_text;
mod timeline;
mod trials;
mod units;
mod video;

#[doc(hidden)]
pub use cli::main;
pub use error::Error;
pub use level::{Level, Preset, Sex};
/// Metres east (`x`) and north (`y`) of the map's bottom-left corner.
pub use map::Point;
pub use sim::{AgentId, Animal, Desire, Event, EventKind, Simulation, Snapshot};

/// What this crate's own tests and benchmarks reach for. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub mod analysis {
        pub use crate::analysis::*;
    }
    pub mod navigation {
        pub use crate::fuzzy::*;
        pub use crate::navigation::*;
    }
    pub mod report {
        pub use crate::report::*;
    }
    #[cfg(feature = "app")]
    pub use crate::app::Workbench;
    pub use crate::level::Params;
    pub use crate::level::import::{ImportOptions, MapKind, Scale, Survey, Units, import, load_picture, survey};
    pub use crate::level::{Clip, Turn, Warning, cleared, ground_around, warnings};
    pub use crate::level::{
        Condition, Edit, Shape, Species, SpeciesId, Stop, Thing, TrapGrid, TrapKind, TrapSchedule, Zone,
    };
    pub use crate::map::*;
    pub use crate::scene::*;
    pub use crate::sim::{Aim, Inspection, Noticed, Openings, WallPosition, figure_4, mean_speed_m_s};
    pub use crate::sim::{
        Biography, Capture, Contact, Entry, Fate, Headcount, Neighbour, Role, Site, SiteStatus, Stage, Tally,
    };
    pub use crate::sim::{Genome, LONGEST_SHORT_STEP_S, MODEL_VERSION};
    pub use crate::timeline::{Bookmark, Change, Marks, Opened, Reading, Timeline};
    pub use crate::video::{Camera, Chapter, Cue, Film, Finished, Recipe, Shot, check_path, export};
}
