//! A map file in memory, and the files that go with it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::ImportOptions;
use super::table::words;
use crate::error::{Error, Result};
use crate::files;

/// How many lines of title or notes may come before a header.
const PREAMBLE_LINES: usize = 30;

/// Files that people try in good faith, and what to do with each.
const NEAR_MISSES: &[(&[&str], &str)] = &[
    (&["shx", "dbf", "prj", "cpg", "qmd"], "this is one part of a shapefile; name the .shp file"),
    (&["ron"], "a level cannot be a layer; export it with `thigmo export` and use that"),
    (&["zip", "gz", "7z"], "this is an archive; unpack it and name the map in it"),
    (&["xlsx", "xls", "ods"], "this is a workbook; save the sheet as CSV"),
    (&["tif", "tiff"], "TIFF is not read; save it as PNG, or as an ESRI ASCII grid to keep its coordinates"),
    (&["gif", "bmp", "webp", "heic", "pdf", "svg"], "this kind of picture is not read; save it as PNG"),
    (&["gpkg", "kml", "kmz", "osm", "dxf", "dwg"], "this GIS format is not read; save it as GeoJSON or Shapefile"),
    (&["scen"], "this is a list of Moving AI tasks; name the .map file"),
];

pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub options: &'a ImportOptions,
    pub bytes: Vec<u8>,
    text: OnceCell<String>,
}

/// A line of text and its number, counted from 1.
pub(super) type Line<'a> = (usize, &'a str);

impl<'a> Source<'a> {
    pub(super) fn open(path: &'a Path, options: &'a ImportOptions) -> Result<Self> {
        let source = Self { path, options, bytes: files::read_bytes(path)?, text: OnceCell::new() };
        let is_read = super::FORMATS.iter().any(|format| source.ends_in(format.endings));
        if let Some((_, cause)) = NEAR_MISSES.iter().find(|(endings, _)| !is_read && source.ends_in(endings)) {
            return Err(Error::input(*cause));
        }
        if source.bytes.iter().all(u8::is_ascii_whitespace) {
            return Err(Error::input("the file is empty"));
        }
        Ok(source)
    }

    pub(super) fn ends_in(&self, endings: &[&str]) -> bool {
        self.path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }

    pub(super) fn text(&self) -> &str {
        self.text.get_or_init(|| files::decode_text(&self.bytes))
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        (1..).zip(self.text().lines())
    }

    /// The lines that hold more than a spreadsheet's padding, from the first that starts with one of `keywords`.
    pub(super) fn lines_from(&self, keywords: &[&str]) -> Option<impl Iterator<Item = Line<'_>> + use<'_, 'a>> {
        let filled = self.lines().filter(|(_, line)| words(line).next().is_some());
        let opens = |(_, line): Line| keywords.iter().any(|known| keyed(line).0.eq_ignore_ascii_case(known));
        let start = filled.clone().take(PREAMBLE_LINES).position(opens)?;
        Some(filled.skip(start))
    }

    /// The file of the same name with another ending, in either case.
    pub(super) fn beside(&self, ending: &str) -> Option<PathBuf> {
        let endings = [ending.to_lowercase(), ending.to_uppercase()];
        endings.into_iter().map(|ending| self.path.with_extension(ending)).find(|path| path.is_file())
    }

    pub(super) fn unknown(&self, formats: impl Iterator<Item = &'static str>) -> Error {
        if self.lines_from(&["cell_m"]).is_some() {
            return Error::input("this looks like a level; give it the ending .ron");
        }
        let formats = formats.collect::<Vec<_>>().join(", ");
        Error::input(format!("this is neither a level nor a map that thigmo reads; it reads {formats}"))
    }
}

/// A header line's keyword and value, as in `ncols 250`, `ncols = 250` or `"ncols";250;;;`.
pub(super) fn keyed(line: &str) -> (&str, &str) {
    let padding = |letter: char| letter.is_whitespace() || ",;|:=\"".contains(letter);
    let line = line.trim_matches(padding);
    let (key, value) = line.split_once(padding).unwrap_or((line, ""));
    (key, value.trim_start_matches(padding))
}
