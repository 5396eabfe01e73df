//! The folder that an analysis writes: its tables, its occupancy maps and its report.

mod page;
mod tables;

use std::path::{Path, PathBuf};

use crate::analysis::{Bands, FloorPlan, Group, Method, Occupancy};
use crate::error::Result;
use crate::files::write_together;
use crate::level::Level;
use crate::report::png;

pub(crate) const REPORT: &str = "report.html";
const PICTURES: [&str; 2] = ["occupancy.png", "occupancy-against.png"];
const TABLES: [&str; 4] = ["animals.csv", "distributions.csv", "occupancy.csv", "comparison.csv"];
const PICTURE_PX: u32 = 640;

pub(crate) struct Analysis<'a> {
    pub(crate) level: &'a Level,
    /// One, or two to compare.
    pub(crate) groups: &'a [Group],
    pub(crate) method: Method,
    pub(crate) bands: Bands,
    /// What the user was told while the tracks were read and measured.
    pub(crate) remarks: &'a [String],
}

impl Analysis<'_> {
    /// Returns the folder to which an earlier analysis was moved, if there was one.
    pub(crate) fn write(&self, folder: &Path) -> Result<Option<PathBuf>> {
        let (map, groups) = (self.level.map(), self.groups);
        let occupancies: Vec<Occupancy> = groups.iter().map(|group| Occupancy::of(&group.animals, map)).collect();
        let (plan, darkest) =
            (FloorPlan::of(map, PICTURE_PX), occupancies.iter().map(Occupancy::most).fold(0.0, f64::max));
        let pictures = Vec::from_iter(occupancies.iter().map(|occupancy| occupancy.picture(&plan, darkest)));
        let texts = [
            Some(tables::animals(self)),
            Some(tables::distributions(groups)),
            Some(tables::occupancy(groups, &occupancies)),
            tables::comparison(self),
        ];
        let page = page::report(self, &page::Maps { pictures: &pictures, darkest, square_m: occupancies[0].square_m });
        let texts = TABLES.into_iter().zip(texts).chain([(REPORT, Some(page))]);
        let pictures = PICTURES.into_iter().enumerate().map(|(nth, name)| (name, pictures.get(nth).map(png)));
        write_together(folder, texts.map(|(name, text)| (name, text.map(String::into_bytes))).chain(pictures))
    }
}
