//! All that a headless run needs to go on as though it had never stopped.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Plan;
use super::folder::Folder;
use super::ledger::Ledger;
use super::streams::Extents;
use super::table::Extent;
use crate::error::{Error, Result};
use crate::level::Level;
use crate::sim::{MODEL_VERSION, Snapshot};
use crate::timeline::archive::{Kind, Reader, Writer, damaged};

/// Room for a snapshot of as many mice as a level can have.
const CHECKPOINT: Kind = Kind { name: "checkpoint", format: 1, most_bytes: 8 << 30 };

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub(crate) plan: Plan,
    /// Whether the results beside it reach the end of the plan.
    pub(crate) complete: bool,
    pub(super) wall_time_s: f64,
    /// The summary of an incomplete stage of this same run. While that is in the folder, its files may be replaced.
    pub(super) supersedes: Option<String>,
    pub(super) tracks: Option<Extent>,
    pub(super) streams: Extents,
    pub(super) ledger: Ledger,
    pub(super) snapshot: Snapshot,
}

impl Checkpoint {
    pub(crate) fn exists_in(folder: &Path) -> bool {
        Folder::last_checkpoint(folder).is_some()
    }

    /// That of the last run begun in the folder.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let Some((path, was_killed)) = Folder::last_checkpoint(folder) else {
            let cause =
                "there is no checkpoint here to resume from; a run leaves one at Ctrl-C, or with `--checkpoint`";
            return Err(Error::input(cause).in_file(folder));
        };
        let checkpoint = Reader::open(&path, CHECKPOINT).and_then(Self::parse).map_err(|error| error.in_file(&path))?;
        Ok(Self { complete: checkpoint.complete && !was_killed, ..checkpoint })
    }

    fn parse(mut file: Reader) -> Result<Self> {
        if file.header.model != MODEL_VERSION {
            return Err(Error::input(format!(
                "an earlier model began this run, and one table must not mix two; finish it with thigmo {}, or run \
                 again without `--resume`",
                file.header.version.escape_debug()
            )));
        }
        let checkpoint: Self = file.line()?;
        let Self { plan, tracks, snapshot, .. } = &checkpoint;
        if !plan.is_sound() || snapshot.time_us() > plan.end_us || tracks.is_some() != plan.sample_us.is_some() {
            return Err(damaged("its plan does not fit its run"));
        }
        Ok(checkpoint)
    }

    pub(crate) fn level(&self) -> &Level {
        self.snapshot.level()
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let mut file = Writer::begin(path, CHECKPOINT)?;
        file.line(self)?;
        file.finish()
    }
}
