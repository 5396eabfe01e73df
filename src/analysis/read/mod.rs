//! Track files of every format, read into the level's metres and seconds.
//!
//! A format's file finds the `Layout` in a table's first rows. Reading the rows and placing them is shared.

mod deeplabcut;
mod ethovision;
mod named;
mod placing;
mod rows;

use std::fs;
use std::path::{Path, PathBuf};

pub use placing::{Corners, YAxis};

use super::Track;
use crate::error::{Error, Result};
use crate::files::{decode_text, read_bytes};
use crate::map::{Map, Point};
use rows::{Layout, Row};

type Format = fn(&[Row], &ReadOptions) -> Option<Result<Layout>>;
const FORMATS: [Format; 3] = [deeplabcut::layout, ethovision::layout, named::layout];
/// The table must begin within this many rows.
const HEAD_ROWS: usize = 300;

/// What a track file may not say for itself.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadOptions {
    /// Frames a second, for a file without times.
    pub fps: Option<f64>,
    /// The corners of the floor. They settle the scale, the origin and the way up.
    pub corners: Option<Corners>,
    /// The length of one pixel.
    pub pixel_m: Option<f64>,
    /// The length of one unit of x and y, where those are lengths.
    pub unit_m: Option<f64>,
    /// The floor's bottom-left corner, in the file's coordinates.
    pub origin: Option<Point>,
    pub y_axis: Option<YAxis>,
    /// DeepLabCut's body parts to average; none for the body's centre.
    pub body_parts: Vec<String>,
    /// A body part found with less likelihood is missing.
    pub likelihood: f64,
    /// The species to keep; none for all but cats, people and vehicles.
    pub species: Vec<String>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            fps: None,
            corners: None,
            pixel_m: None,
            unit_m: None,
            origin: None,
            y_axis: None,
            body_parts: Vec::new(),
            likelihood: 0.6,
            species: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// At least one, each with a name of its own and at least two fixes.
    pub tracks: Vec<Track>,
    /// What the user should know, such as a guess at the origin.
    pub remarks: Vec<String>,
}

/// Reads every animal in some files. A folder stands for its `tracks.csv`, or else for the tables in it.
pub fn read(paths: &[PathBuf], options: &ReadOptions, map: &Map) -> Result<Reading> {
    let mut reading = Reading::default();
    let mut names = std::collections::HashSet::new();
    for path in paths {
        for file in files_of(path)? {
            let Reading { tracks, remarks } = read_file(&file, options, map).map_err(|error| error.in_file(&file))?;
            reading.remarks.extend(remarks.iter().map(|remark| format!("{}: {remark}", file.display())));
            for track in tracks {
                let candidates = (2..).map(|number| format!("{} ({number})", track.name));
                let name = [track.name.clone()].into_iter().chain(candidates).find(|name| names.insert(name.clone()));
                reading.tracks.push(Track { name: name.unwrap_or_default(), ..track });
            }
        }
    }
    Ok(reading)
}

fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    if path.join("tracks.csv").is_file() {
        return Ok(vec![path.join("tracks.csv")]);
    }
    let is_table = |file: &PathBuf| {
        let hidden = file.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let ending = file.extension().unwrap_or_default();
        file.is_file() && !hidden && ["csv", "tsv", "txt"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    let entries = fs::read_dir(path).map_err(|error| Error::input(format!("cannot read it: {error}")).in_file(path))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_table).collect();
    files.sort();
    if files.is_empty() {
        return Err(Error::input("this folder has no .csv, .tsv or .txt file; name the track files").in_file(path));
    }
    Ok(files)
}

fn read_file(path: &Path, options: &ReadOptions, map: &Map) -> Result<Reading> {
    let bytes = read_bytes(path)?;
    if [&b"PK\x03\x04"[..], b"\x89HDF", b"PAR1", b"\xd0\xcf\x11\xe0"].iter().any(|mark| bytes.starts_with(mark)) {
        return Err(Error::input("this is not a text file; export the tracks as CSV or as text"));
    }
    let text = decode_text(&bytes);
    drop(bytes);
    let found = b",;\t ".iter().find_map(|&separator| {
        let head: Vec<Row> = rows::of(&text, separator).take(HEAD_ROWS).collect();
        FORMATS.iter().find_map(|format| format(&head, options)).map(|layout| (separator, layout))
    });
    let Some((separator, layout)) = found else {
        return Err(Error::input(
            "there is no table of tracks here; it needs a row of column names such as `t,x,y`, \
             or to be an export from DeepLabCut, EthoVision or ezTrack",
        ));
    };
    let layout = layout?;
    let mut remarks = layout.remarks.clone();
    let mut table = rows::collect(rows::of(&text, separator).skip(layout.first_row), &layout, options, &mut remarks)?;
    placing::place(&mut table, &layout, options, map, &mut remarks)?;
    let stem = stem_of(path);
    let alone = table.animals.len() == 1;
    let tracks = table.animals.into_iter().map(|(id, fixes)| {
        let name = if alone { stem.clone() } else { format!("{stem}/{id}") };
        Track { name, fixes, exact: layout.exact }
    });
    Ok(Reading { tracks: tracks.collect(), remarks })
}

/// Every run's file is `tracks.csv`, so its folder names it better.
fn stem_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.file_name()?.to_owned()));
    folder.filter(|_| stem == "tracks").unwrap_or(stem.into()).to_string_lossy().into()
}
