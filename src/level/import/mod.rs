//! Other programs' maps turned into levels.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Level;
use crate::error::{Error, Result};
use crate::map::Point;

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct ImportOptions {
    /// The side of a cell, in metres
    #[arg(long = "cell", value_name = "M")]
    pub cell_m: Option<f64>,
}

impl ImportOptions {
    /// What the options mean for a level that needs no importing.
    pub(super) fn apply_to_level(&self, level: Level) -> Result<Level> {
        self.cell_m.map_or(Ok(level.clone()), |cell_m| level.resampled(cell_m))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Georeference {
    origin: Point,
}

impl Georeference {
    pub(super) fn checked(self) -> Result<Self> {
        Ok(self)
    }

    /// The georeference of a map whose bottom-left corner lies at `origin` of this one.
    pub(super) fn with_origin_at(self, origin: Point) -> Self {
        Self { origin: self.origin + origin }
    }

    /// A place in the coordinates of the file that the map came from.
    pub(crate) fn map_coordinates(&self, at: Point) -> Point {
        self.origin + at
    }

    /// How many decimals of those coordinates are worth writing.
    pub(crate) fn decimals(&self) -> usize {
        4
    }
}

pub(super) fn import(_path: &Path, _options: &ImportOptions) -> Result<(Level, Vec<String>)> {
    Err(Error::input("this is not a level file"))
}
