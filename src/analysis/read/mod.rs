//! Track files of every format, read into the level's metres and seconds.
//!
//! A format's file finds the `Layout` in a table's first rows. Reading the rows and placing them is shared.

mod deeplabcut;
mod ethovision;
mod named;
mod parquet;
mod placing;
mod rows;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

pub use placing::{Corners, PixelGrid, YAxis};

use super::Track;
use crate::error::{Error, Result};
use crate::files::{MAX_FILE_BYTES, read_bytes};
use crate::map::{Map, Point};
use crate::table_text::{self, Row};
use rows::Layout;

type Format = fn(&[Row], &ReadOptions) -> Option<Result<Layout>>;
const FORMATS: [Format; 3] = [deeplabcut::layout, ethovision::layout, named::layout];
/// The table must begin within this many rows.
const HEAD_ROWS: usize = 300;
const MAX_COLUMNS: usize = 10_000;
/// What `thigmo run` may have called them.
pub(crate) const TRACKS_OF_A_RUN: [&str; 3] = ["tracks.csv", "tracks.csv.gz", "tracks.parquet"];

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
    /// For each track, the pixels to which its tracker rounded it, if it did.
    pub pixel_grids: Vec<Option<PixelGrid>>,
    /// What the user should know, such as a guess at the origin.
    pub remarks: Vec<String>,
}

/// Reads every animal in some files. A folder stands for its `tracks.csv`, or else for the tables in it.
pub fn read(paths: &[PathBuf], options: &ReadOptions, map: &Map) -> Result<Reading> {
    let mut reading = Reading::default();
    let mut names = std::collections::HashSet::new();
    for path in paths {
        for file in files_of(path)? {
            let Reading { tracks, pixel_grids, remarks } =
                read_file(&file, options, map).map_err(|error| error.in_file(&file))?;
            reading.remarks.extend(remarks.iter().map(|remark| format!("{}: {remark}", file.display())));
            reading.pixel_grids.extend(pixel_grids);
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
    let of_a_run = TRACKS_OF_A_RUN.map(|name| path.join(name));
    if let Some(file) = of_a_run.into_iter().find(|file| file.is_file()) {
        return Ok(vec![file]);
    }
    let is_table = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let has = |ending: &&str| name.trim_end_matches(".gz").ends_with(ending);
        file.is_file() && !name.starts_with('.') && [".csv", ".tsv", ".txt", ".parquet"].iter().any(has)
    };
    let entries = fs::read_dir(path).map_err(|error| Error::input(format!("cannot read it: {error}")).in_file(path))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_table).collect();
    files.sort();
    if files.is_empty() {
        return Err(
            Error::input("this folder has no .csv, .tsv, .txt or .parquet file; name the track files").in_file(path)
        );
    }
    Ok(files)
}

fn read_file(path: &Path, options: &ReadOptions, map: &Map) -> Result<Reading> {
    let bytes = unpacked(path)?;
    if [&b"PK\x03\x04"[..], b"\x89HDF", b"\xd0\xcf\x11\xe0"].iter().any(|mark| bytes.starts_with(mark)) {
        return Err(Error::input("this is not a text file; export the tracks as CSV or as text"));
    }
    let text = table_text::text_of(&bytes)?;
    drop(bytes);
    let found = b",;\t ".iter().find_map(|&separator| {
        let head = table_text::rows(&text, separator).take(HEAD_ROWS).take_while(|row| row.width() <= MAX_COLUMNS);
        let head = Vec::from_iter(head);
        FORMATS.iter().find_map(|format| format(&head, options)).map(|layout| (separator, layout))
    });
    let Some((separator, layout)) = found else {
        return Err(Error::input(
            "there is no table of tracks here; it needs a row of column names such as `t,x,y`, \
             or to be an export from DeepLabCut, EthoVision or ezTrack",
        ));
    };
    let layout = layout?;
    if layout.animals.len() > 1 {
        table_text::check_rows(text.lines().count() * layout.animals.len())?;
    }
    let mut remarks = layout.remarks.clone();
    let mut table =
        rows::collect(table_text::rows(&text, separator).skip(layout.first_row), &layout, options, &mut remarks)?;
    let grid = placing::place(&mut table, &layout, options, map, &mut remarks)?;
    let pixel_grids = vec![grid; table.animals.len()];
    let stem = stem_of(path);
    let alone = table.animals.len() == 1;
    let tracks = table.animals.into_iter().map(|(id, fixes)| {
        let name = if alone { stem.clone() } else { format!("{stem}/{id}") };
        Track { name, fixes, exact: layout.exact }
    });
    Ok(Reading { tracks: tracks.collect(), pixel_grids, remarks })
}

/// The bytes of the file's table as text.
fn unpacked(path: &Path) -> Result<Vec<u8>> {
    let (bytes, mut text) = (read_bytes(path)?, Vec::new());
    if bytes.starts_with(parquet::MARK) {
        text = parquet::as_csv(path)?;
    } else if bytes.starts_with(b"\x1f\x8b") {
        let read = MultiGzDecoder::new(&bytes[..]).take(MAX_FILE_BYTES).read_to_end(&mut text);
        read.map_err(|error| Error::input(format!("the compressed file is damaged ({error}); copy it again")))?;
    } else {
        return Ok(bytes);
    }
    if text.len() as u64 >= MAX_FILE_BYTES {
        let most = MAX_FILE_BYTES >> 20;
        return Err(Error::input(format!("unpacked, it is larger than the limit of {most} MB; sample less often")));
    }
    Ok(text)
}

/// Every run's file is `tracks.csv`, so its folder names it better.
fn stem_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = Path::new(name.trim_end_matches(".gz")).file_stem().unwrap_or_default();
    let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.file_name()?.to_owned()));
    folder.filter(|_| stem == "tracks").unwrap_or(stem.into()).to_string_lossy().into()
}
