//! Where a run's files are while it goes on, and how they take their places without harming earlier results.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::{check_folder, lock, numbered, unwritable, write_failed};

pub(super) const TRACKS: &str = "tracks.csv";
pub(super) const TRACKS_GZ: &str = "tracks.csv.gz";
pub(super) const TRACKS_PARQUET: &str = "tracks.parquet";
pub(super) const EVENTS: &str = "events.csv";
pub(super) const ZONES: &str = "zones.csv";
pub(super) const POPULATION: &str = "population.csv";
pub(super) const PEDIGREE: &str = "pedigree.csv";
pub(super) const GENOTYPES: &str = "genotypes.gen";
pub(super) const CONTACTS: &str = "contacts.csv";
pub(super) const CAPTURES: &str = "captures.csv";
pub(super) const OCCASIONS: &str = "occasions.csv";
pub(super) const TRAPS: &str = "traps.csv";
pub(super) const BUILDINGS: &str = "buildings.csv";
/// A raster, and its coordinate system.
pub(super) const FIRST_ARRIVAL: [&str; 2] = ["first_arrival.asc", "first_arrival.prj"];
pub(super) const RISK_HUMAN: [&str; 2] = ["risk_human.asc", "risk_human.prj"];
pub(super) const RISK_RODENT: [&str; 2] = ["risk_rodent.asc", "risk_rodent.prj"];
pub(super) const LEVEL: &str = "level.ron";
pub(super) const SUMMARY: &str = "summary.json";
pub(super) const SAVED_RUN: &str = "run.thigmo";
pub(super) const CHECKPOINT: &str = "checkpoint.gz";
/// The checkpoint moves last, so that a run killed while its files are moving can still be resumed.
const FILES: &[&[&str]] = &[
    &[TRACKS, TRACKS_GZ, TRACKS_PARQUET],
    &[EVENTS, ZONES, POPULATION, PEDIGREE, GENOTYPES, CONTACTS, CAPTURES, OCCASIONS, TRAPS, BUILDINGS],
    &FIRST_ARRIVAL,
    &RISK_HUMAN,
    &RISK_RODENT,
    &[LEVEL, SAVED_RUN, SUMMARY, CHECKPOINT],
];
const UNFINISHED: &str = "thigmo-unfinished";

/// A folder of results, which one run at a time may write to.
pub(crate) struct Folder {
    path: PathBuf,
    /// Where files are written. It outlasts the run only if it holds a checkpoint.
    unfinished: PathBuf,
    lock: Option<File>,
}

impl Folder {
    /// Fails at once if it cannot be written, so that no work is wasted.
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        check_folder(path)?;
        let unfinished = path.join(UNFINISHED);
        let lock = fs::create_dir_all(&unfinished).and_then(|()| lock(&unfinished.join("lock")));
        let taken =
            || Error::input("another run is writing to this folder; wait for it, or choose another").in_file(path);
        let lock = lock.map_err(|error| unwritable(path, &error))?.ok_or_else(taken)?;
        Ok(Self { path: path.into(), unfinished, lock: Some(lock) })
    }

    pub(super) fn draft(&self, name: &str) -> PathBuf {
        self.unfinished.join(name)
    }

    pub(super) fn published(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// The checkpoint of the last run begun in a folder, and whether that run was killed or failed.
    pub(super) fn last_checkpoint(path: &Path) -> Option<(PathBuf, bool)> {
        let places = [(path.join(UNFINISHED).join(CHECKPOINT), true), (path.join(CHECKPOINT), false)];
        places.into_iter().find(|(file, _)| file.exists())
    }

    /// Clears away what a killed run has left. If that run can be resumed, it is kept, in the folder returned.
    pub(crate) fn clear_drafts(&self) -> Result<Option<PathBuf>> {
        if self.draft(CHECKPOINT).exists() {
            return self.set_aside(&self.unfinished);
        }
        remove_files(&self.unfinished).map(|()| None)
    }

    /// Removes a file that an earlier stage of this run wrote, and that this stage has nothing for.
    fn remove_stale(&self, name: &str) -> Result<()> {
        let is_stale = self.published(name).is_file() && !self.draft(name).exists();
        if is_stale {
            fs::remove_file(self.published(name)).map_err(|error| write_failed(&self.path, error))
        } else {
            Ok(())
        }
    }

    /// Moves the drafts into place. Returns the folder to which earlier results were moved, if there were any.
    pub(super) fn publish(&self, supersede: bool) -> Result<Option<PathBuf>> {
        // Each other file of a superseded run has a draft that replaces it in one step.
        let earlier = if supersede { self.remove_stale(GENOTYPES).map(|()| None) } else { self.set_aside(&self.path) };
        let published = earlier.and_then(|earlier| move_files(&self.unfinished, &self.path).map(|()| earlier));
        published.map_err(|error| self.rescue(error))
    }

    /// Keeps the finished drafts that could not take their places, as when a spreadsheet on Windows holds a file open.
    fn rescue(&self, error: Error) -> Error {
        let (kept, can_resume) = (numbered(&self.path.join("new"), "-"), self.draft(CHECKPOINT).exists());
        if can_resume || fs::create_dir(&kept).is_err() || move_files(&self.unfinished, &kept).is_err() {
            return error;
        }
        Error::other(format!("{error}; the new results that could not take their places are in {}", kept.display()))
    }

    fn set_aside(&self, from: &Path) -> Result<Option<PathBuf>> {
        if files_in(from).next().is_none() {
            return Ok(None);
        }
        let aside = numbered(&self.path.join("earlier"), "-");
        fs::create_dir(&aside).map_err(|error| write_failed(&aside, error))?;
        move_files(from, &aside).map(|()| Some(aside))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if !self.draft(CHECKPOINT).exists() {
            // Windows does not remove a folder with an open file in it.
            self.lock = None;
            _ = fs::remove_dir_all(&self.unfinished);
        }
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = &'static str> {
    FILES.concat().into_iter().filter(|name| folder.join(name).is_file())
}

fn move_files(from: &Path, to: &Path) -> Result<()> {
    files_in(from).try_for_each(|name| {
        fs::rename(from.join(name), to.join(name)).map_err(|error| write_failed(&to.join(name), error))
    })
}

fn remove_files(folder: &Path) -> Result<()> {
    files_in(folder)
        .try_for_each(|name| fs::remove_file(folder.join(name)).map_err(|error| write_failed(folder, error)))
}
