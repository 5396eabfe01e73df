//! The folder of a sweep. Its plan, and then each run, takes its place in one step, so a kill leaves nothing half done
//! where it would be read, and any number of machines can share it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use super::design::Design;
use super::plan::Plan;
use super::plan_file::LEVELS;
use crate::error::{Error, Result};
use crate::files::{Draft, lock, unwritable, write_failed};
use crate::level::Level;
use crate::sim::MODEL_VERSION;

pub(super) const RESULTS: &str = "results.csv";
pub(super) const MEANS: &str = "means.csv";
pub(super) const REPORT: &str = "report.html";
pub(super) const SLURM: &str = "slurm";
const PLAN: &str = "plan";
const PLAN_FILE: &str = "plan.ron";
const RUNS: &str = "runs";
const FAILED: &str = "failed";
const UNFINISHED: &str = "unfinished";
const SUMMARY: &str = "summary.json";

#[derive(Clone)]
pub(crate) struct Sweep {
    pub(crate) path: PathBuf,
    pub(crate) design: Design,
}

impl Sweep {
    /// The copy of its plan that a sweep's folder holds, if it is one.
    pub(crate) fn plan_in(path: &Path) -> Option<PathBuf> {
        Some(path.join(PLAN).join(PLAN_FILE)).filter(|file| file.is_file())
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let refusal = || Error::input("no sweep has been begun in this folder; check its name").in_file(path);
        let plan = Plan::read(&Self::plan_in(path).ok_or_else(refusal)?, &|source| Level::open(source))?;
        Ok(Self { path: path.into(), design: Design::of(plan)? })
    }

    /// Begins a sweep in a new folder, or takes up the same sweep in an old one.
    pub(crate) fn begin(path: &Path, design: &Design) -> Result<Self> {
        let refuse = |cause: String| Error::input(cause).in_file(path);
        let names = [RESULTS, MEANS, REPORT, PLAN, RUNS, FAILED, UNFINISHED, SLURM];
        // Another shard may be beginning too. It writes the plan first, so the plan is looked for last.
        let taken = names.into_iter().find(|name| path.join(name).exists());
        if Self::plan_in(path).is_none() {
            if let Some(name) = taken {
                return Err(refuse(format!("it holds a `{name}` that is not this sweep's; choose another folder")));
            }
            let work = fs::create_dir_all(path).and_then(|()| scratch_in(path));
            let work = work.map_err(|error| unwritable(path, &error))?;
            write_plan(design.plan(), &work.path().join(PLAN))?;
            let placed = fs::rename(work.path().join(PLAN), path.join(PLAN));
            placed.or_else(|error| Self::plan_in(path).map(drop).ok_or_else(|| write_failed(path, error)))?;
        }
        let sweep = Self::open(path)?;
        match sweep.design.plan().difference(design.plan()) {
            None => Ok(sweep),
            Some(was) => Err(refuse(format!(
                "the plan has changed: the sweep in this folder has {was}; choose another folder, or go on with the \
                 old plan by giving only `--out`"
            ))),
        }
    }

    fn run_folder(&self, run: usize) -> PathBuf {
        self.path.join(RUNS).join((run + 1).to_string())
    }

    fn failure_note(&self, run: usize) -> PathBuf {
        self.path.join(FAILED).join(format!("{}.txt", run + 1))
    }

    /// `None` unless the run has finished.
    pub(super) fn summary(&self, run: usize) -> Option<Value> {
        self.summary_in(&self.run_folder(run), run)
    }

    fn summary_in(&self, folder: &Path, run: usize) -> Option<Value> {
        let summary: Value = serde_json::from_slice(&fs::read(folder.join(SUMMARY)).ok()?).ok()?;
        let is_sound = summary["complete"] == true && summary["model_version"] == MODEL_VERSION;
        (is_sound && summary["seed"] == self.design.seed_of(run)).then_some(summary)
    }

    /// Why the run failed when it was last tried.
    pub(super) fn failure(&self, run: usize) -> Option<String> {
        fs::read_to_string(self.failure_note(run)).ok().map(|cause| cause.trim().into())
    }

    pub(super) fn note_failure(&self, run: usize, cause: &str) -> Result<()> {
        Draft::holding(&self.failure_note(run), format!("{cause}\n").as_bytes())?.finish()
    }

    /// Keeps the files of a run that stopped early, as one does whose population outgrows the limit, beside its note.
    pub(super) fn keep_stopped(&self, run: usize, files: &Path) -> Result<()> {
        if !files.join(SUMMARY).is_file() {
            return Ok(());
        }
        let place = self.failure_note(run).with_extension("");
        _ = fs::remove_dir_all(&place);
        let moved = fs::create_dir_all(self.path.join(FAILED)).and_then(|()| fs::rename(files, &place));
        moved.map_err(|error| write_failed(&place, error))
    }

    /// Moves the files of a run that has just finished into their place.
    pub(super) fn keep(&self, run: usize, files: &Path) -> Result<()> {
        if self.summary_in(files, run).is_none() {
            return Err(Error::other("it left no summary, or that of another version of thigmo"));
        }
        let (plan, place) = (self.design.plan(), self.run_folder(run));
        let moved = || {
            let kept = if plan.keep_files || plan.sample_s.is_some() { files.into() } else { summary_alone(files)? };
            fs::create_dir_all(self.path.join(RUNS))?;
            if place.is_dir() && self.summary(run).is_none() {
                fs::remove_dir_all(&place)?;
            }
            fs::rename(kept, &place)
        };
        // Shards that overlap may both finish a run, and they agree on its results.
        moved().or_else(|error| self.summary(run).map(drop).ok_or_else(|| write_failed(&place, error)))?;
        _ = fs::remove_file(self.failure_note(run));
        _ = fs::remove_dir_all(self.failure_note(run).with_extension(""));
        Ok(())
    }

    /// Copies in what another folder has done of the same plan.
    pub(crate) fn adopt(&self, other: &Self) -> Result<()> {
        if let Some(has) = other.design.plan().difference(self.design.plan()) {
            return Err(Error::input(format!("its plan is another, with {has}; leave it out")).in_file(&other.path));
        }
        let desk = self.claim("merge")?;
        for run in (0..self.design.runs()).filter(|&run| self.summary(run).is_none()) {
            if other.summary(run).is_some() {
                let (work, from) = (desk.scratch()?, other.run_folder(run));
                let copy = work.path().join("copy");
                copy_files(&from, &copy).map_err(|error| write_failed(&copy, error))?;
                self.keep(run, &copy)?;
            } else if let Some(cause) = other.failure(run) {
                self.note_failure(run, &cause)?;
            }
        }
        Ok(())
    }

    /// A place to work, cleared of what a killed sweep left there. One program at a time has that of any one name.
    pub(super) fn claim(&self, name: &str) -> Result<Desk> {
        let path = self.path.join(UNFINISHED).join(name);
        let lock = fs::create_dir_all(&path).and_then(|()| lock(&path.with_extension("lock")));
        let taken = || Error::input("these runs are under way already; wait for them").in_file(&self.path);
        let lock = lock.map_err(|error| write_failed(&path, error))?.ok_or_else(taken)?;
        fs::read_dir(&path).into_iter().flatten().flatten().for_each(|left| _ = fs::remove_dir_all(left.path()));
        Ok(Desk { path, _lock: lock })
    }

    /// For when every run has finished.
    pub(super) fn tidy(&self) {
        [UNFINISHED, FAILED].into_iter().for_each(|name| _ = fs::remove_dir_all(self.path.join(name)));
    }
}

pub(super) struct Desk {
    path: PathBuf,
    _lock: File,
}

impl Desk {
    pub(super) fn scratch(&self) -> Result<TempDir> {
        scratch_in(&self.path).map_err(|error| write_failed(&self.path, error))
    }
}

fn scratch_in(folder: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(".thigmo-").tempdir_in(folder)
}

fn write_plan(plan: &Plan, folder: &Path) -> Result<()> {
    for named in &plan.levels {
        let file = folder.join(LEVELS).join(format!("{}.ron", named.name));
        Draft::holding(&file, named.level.to_ron_in_full().as_bytes())?.finish()?;
    }
    Draft::holding(&folder.join(PLAN_FILE), plan.to_ron().as_bytes())?.finish()
}

fn summary_alone(files: &Path) -> io::Result<PathBuf> {
    let alone = files.with_extension("kept");
    fs::create_dir(&alone)?;
    fs::rename(files.join(SUMMARY), alone.join(SUMMARY)).map(|()| alone)
}

fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_file() {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
