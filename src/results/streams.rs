//! The tables that grow as a run goes on, by name.

use std::collections::BTreeMap;
use std::fmt::{Arguments, Display};

use super::folder::Folder;
use super::table::{Extent, Table};
use crate::error::Result;
use crate::level::Level;
use crate::map::Point;
use crate::timeline::archive::damaged;
use crate::units::trimmed;

/// A file's name and its first row.
pub(super) type Header = (&'static str, String);
pub(super) type Extents = BTreeMap<String, Extent>;

pub(super) struct Streams(Vec<(&'static str, Table)>);

impl Streams {
    pub(super) fn begin(folder: &Folder, headers: Vec<Header>) -> Result<Self> {
        let begin = |(name, header): Header| Ok((name, Table::begin(&folder.draft(name), &header)?));
        headers.into_iter().map(begin).collect::<Result<_>>().map(Self)
    }

    pub(super) fn resume(folder: &Folder, headers: Vec<Header>, extents: &Extents) -> Result<Self> {
        let resume = |(name, _): Header| {
            let extent = extents.get(name).ok_or_else(|| damaged("the checkpoint lacks one of its tables"))?;
            Ok((name, Table::resume(&folder.draft(name), &folder.published(name), *extent)?))
        };
        headers.into_iter().map(resume).collect::<Result<_>>().map(Self)
    }

    /// It does nothing if the level has no such table.
    pub(super) fn row(&mut self, name: &str, row: Arguments) -> Result<()> {
        self.0.iter_mut().find(|(known, _)| *known == name).map_or(Ok(()), |(_, table)| table.row(row))
    }

    pub(super) fn secure(&mut self) -> Result<Extents> {
        self.0.iter_mut().map(|(name, table)| Ok((name.to_string(), table.secure()?))).collect()
    }
}

/// An empty cell for `None`.
pub(super) fn or_blank(value: Option<impl Display>) -> String {
    super::decimal::OrBlank(value).to_string()
}

pub(super) fn measure(value: Option<f64>, decimals: usize) -> String {
    or_blank(value.map(|value| trimmed(value, decimals)))
}

/// The last two headings of a table with places, if the level has a georeference.
pub(super) fn map_headings(level: &Level) -> &'static str {
    if level.georeference.is_some() { ",map_x,map_y" } else { "" }
}

pub(super) fn map_cells(level: &Level, at: Point) -> String {
    level.georeference.as_ref().map_or(String::new(), |georeference| {
        let (Point { x, y }, decimals) = (georeference.map_coordinates(at), georeference.decimals());
        format!(",{x:.decimals$},{y:.decimals$}")
    })
}
