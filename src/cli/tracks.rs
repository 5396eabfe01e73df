//! The flags that say how track files are read and measured, which several commands share.

use std::path::{Path, PathBuf};

use crate::analysis::{self, Bands, Corners, Method, ReadOptions, Reading, Track, YAxis};
use crate::error::Result;
use crate::level::Level;
use crate::map::Point;
use crate::units::{parse_duration, parse_length, parse_number};

const USUAL_LEVEL: &str = "open-field";

/// Opens `--level`. Without it, a run's tracks have their level beside them, and others are from the open field.
pub(super) fn level(given: Option<&Path>, tracks: &[PathBuf]) -> Result<Level> {
    let beside = |path: &PathBuf| match path.file_name() {
        _ if path.is_dir() => Some(path.join("level.ron")),
        Some(name) if analysis::TRACKS_OF_A_RUN.iter().any(|own| name == *own) => {
            Some(path.with_file_name("level.ron"))
        }
        _ => None,
    };
    let source = given.map_or_else(
        || {
            let source = tracks.first().and_then(beside).filter(|file| file.is_file()).unwrap_or(USUAL_LEVEL.into());
            super::note(format_args!("there is no --level, so it is taken to be {}", source.display()));
            source
        },
        PathBuf::from,
    );
    Level::open(source)
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Reading tracks")]
pub(super) struct TrackFlags {
    /// The floor's four corners in the file's x and y: bottom left, bottom right, top right, top left.
    /// Such as 292,688,901,660,871,73,285,81, or the names of four DeepLabCut body parts
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", allow_hyphen_values = true)]
    corners: Option<Corners>,
    /// Instead of --corners: the length of one pixel, such as 0.68mm; a bare number is metres
    #[arg(long, alias = "m-per-px", value_name = "LENGTH", value_parser = length, conflicts_with = "corners")]
    pixel_size: Option<f64>,
    /// Instead of --corners: the unit of x and y, if the file does not say: m (the default), cm or mm
    #[arg(long, value_name = "UNIT", value_parser = unit, conflicts_with_all = ["corners", "pixel_size"])]
    track_units: Option<f64>,
    /// Instead of --corners: the floor's bottom-left corner in the file's x and y
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true, conflicts_with = "corners")]
    origin: Option<Point>,
    /// Which way y grows [default: down for pixels, up for lengths]
    #[arg(long, value_name = "WAY", ignore_case = true, conflicts_with = "corners")]
    y_axis: Option<YAxis>,
    /// The video's frames a second, for files that have frames and no times
    #[arg(long, visible_alias = "fps", value_name = "N", value_parser = rate)]
    frame_rate: Option<f64>,
    /// The DeepLabCut body part to follow, or several to average [default: the body's centre]
    #[arg(long, alias = "bodypart", value_name = "NAME", value_delimiter = ',')]
    body_part: Vec<String>,
    /// A point found with less likelihood than this is missing
    #[arg(long, aliases = ["min-likelihood", "pcutoff"], value_name = "P", value_parser = share, default_value_t = ReadOptions::default().likelihood)]
    likelihood: f64,
    /// The species to read from a tracks.csv, or `all` [default: all but cat, person and vehicle]
    #[arg(id = "track_species", long = "species", value_name = "NAME", value_delimiter = ',')]
    species: Vec<String>,
}

impl TrackFlags {
    /// Every animal in the files, in the level's metres. Remarks are printed.
    pub(super) fn read(&self, files: &[PathBuf], level: &Level) -> Result<Vec<Track>> {
        let reading = self.reading(files, level, None)?;
        reading.remarks.iter().for_each(super::note);
        Ok(reading.tracks)
    }

    /// `corners` take the place of those of the flags.
    pub(super) fn reading(&self, files: &[PathBuf], level: &Level, corners: Option<&Corners>) -> Result<Reading> {
        let options = ReadOptions {
            fps: self.frame_rate,
            corners: corners.or(self.corners.as_ref()).cloned(),
            pixel_m: self.pixel_size,
            unit_m: self.track_units,
            origin: self.origin,
            y_axis: self.y_axis,
            body_parts: self.body_part.clone(),
            likelihood: self.likelihood,
            species: self.species.clone(),
        };
        analysis::read(files, &options, level.map())
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Definitions")]
pub(super) struct MethodFlags {
    /// Drops this much from the start of a real track
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "0.5s")]
    skip: f64,
    /// Drops a row this far from the median of the five round it, as a tracker's jump
    #[arg(long, value_name = "LENGTH", value_parser = length, default_value = "3cm")]
    jump: f64,
    /// Bridges gaps up to this long, and leaves longer ones out
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "2s")]
    max_gap: f64,
    /// Resamples tracks this often, which smooths them
    #[arg(long, value_name = "TIME", value_parser = step, default_value = "0.2s")]
    step: f64,
    /// A step slower than this many metres a second is a pause
    #[arg(long, value_name = "M_S", value_parser = rate, default_value = "0.04")]
    pause_speed: f64,
    /// By a wall is within this of one
    #[arg(long, value_name = "LENGTH", value_parser = length, default_value = "5cm")]
    wall_band: f64,
    /// In a corner is within this of two walls that meet
    #[arg(long, value_name = "LENGTH", value_parser = length, default_value = "10cm")]
    corner_band: f64,
    /// The centre is beyond this from all walls
    #[arg(long, value_name = "LENGTH", value_parser = length, default_value = "10cm")]
    centre_band: f64,
}

impl MethodFlags {
    pub(super) fn method(&self) -> Method {
        let Self { skip, jump, max_gap, step, pause_speed, .. } = *self;
        Method { skip_s: skip, jump_m: jump, step_s: step, max_gap_s: max_gap, pause_m_s: pause_speed }
    }

    pub(super) fn bands(&self) -> Bands {
        Bands { wall_m: self.wall_band, corner_m: self.corner_band, centre_m: self.centre_band }
    }
}

fn length(text: &str) -> Result<f64, &'static str> {
    parse_length(text, 1.0).filter(|length_m| (1e-9..1e6).contains(length_m)).ok_or("give a length above 0, like 5cm")
}

fn unit(text: &str) -> Result<f64, &'static str> {
    let unit_m = parse_length(&format!("1{}", text.to_lowercase()), 1.0);
    unit_m.filter(|_| text.chars().all(char::is_alphabetic)).ok_or("use m, cm or mm; for pixels give --pixel-size")
}

fn place(text: &str) -> Result<Point, &'static str> {
    let place = text.split_once(',').and_then(|(x, y)| Some(Point::new(parse_number(x)?, parse_number(y)?)));
    place.ok_or("give x and y, like 292,688")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    parse_number(text).filter(|rate| (1e-6..1e6).contains(rate)).ok_or("give a number above 0")
}

fn share(text: &str) -> Result<f64, &'static str> {
    parse_number(text).filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}

fn step(text: &str) -> Result<f64, &'static str> {
    parse_duration(text).ok().filter(|step_s| *step_s >= 0.001).ok_or("give a time of at least 1ms, like 0.2s")
}
