//! The way back from a level's metres to the coordinates of the file that it came from.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::level::thing::within;
use crate::map::Point;

/// Where a level lies in a GIS. An import scales each axis evenly, so this undoes it exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Georeference {
    /// The coordinates of the map's bottom-left corner.
    origin: Point,
    /// How much they grow in a metre east, and in a metre north.
    #[serde(default = "same_units")]
    units_per_m: Point,
    /// The coordinate system as a `.prj` file words it, if that is known.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    prj: String,
}

fn same_units() -> Point {
    Point::ONE
}

impl Georeference {
    pub(super) fn new(origin: Point, units_per_m: Point, prj: &str) -> Result<Self> {
        Self { origin, units_per_m, prj: prj.into() }.checked()
    }

    pub(in crate::level) fn checked(self) -> Result<Self> {
        let axis = |axis: usize| {
            within("origin", self.origin[axis], -1e13, 1e13).and(within(
                "units_per_m",
                self.units_per_m[axis],
                1e-9,
                1e9,
            ))
        };
        axis(0).and(axis(1)).map_err(|error| Error::input(format!("in the georeference, {error}")))?;
        Ok(self)
    }

    /// Whether map coordinates say more than the level's own.
    pub(super) fn adds_something(&self) -> bool {
        self.origin != Point::ZERO || self.units_per_m != Point::ONE || !self.prj.is_empty()
    }

    /// The georeference of a map whose bottom-left corner lies at `origin` of this one.
    pub(in crate::level) fn with_origin_at(self, origin: Point) -> Self {
        Self { origin: self.map_coordinates(origin), ..self }
    }

    /// A place in the coordinates of the file that the map came from.
    pub(crate) fn map_coordinates(&self, at: Point) -> Point {
        self.origin + at * self.units_per_m
    }

    pub(super) fn place_of(&self, coordinates: Point) -> Point {
        (coordinates - self.origin) / self.units_per_m
    }

    pub(in crate::level) fn units_per_m(&self) -> Point {
        self.units_per_m
    }

    pub(in crate::level) fn prj(&self) -> Option<&str> {
        (!self.prj.is_empty()).then_some(&self.prj)
    }

    /// How many decimals of those coordinates are worth writing: as for places, about a tenth of a millimetre.
    pub(crate) fn decimals(&self) -> usize {
        (4.0 - libm::log10(self.units_per_m.min_element())).round().clamp(0.0, 12.0) as usize
    }
}
