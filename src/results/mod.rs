//! The folder that a headless run writes. Rows are streamed, and files take their names only when the run ends.

pub(crate) mod analysis;
mod checkpoint;
mod contacts;
mod decimal;
mod folder;
mod genepop;
mod ledger;
mod pedigree;
mod places;
mod population;
mod streams;
mod summary;
mod table;
mod track_format;
mod tracks;
mod trapping;
mod zones;

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use serde::{Deserialize, Serialize};

pub(crate) use checkpoint::Checkpoint;
pub(crate) use folder::Folder;
pub(crate) use track_format::TrackFormat;

#[cfg(feature = "app")]
pub(crate) use places::write_risk;

use crate::error::Result;
use crate::files::Draft;
use crate::level::Level;
use crate::sim::{EventKind, Simulation};
use folder::{CHECKPOINT, LEVEL, SAVED_RUN, SUMMARY};
use ledger::Ledger;
use streams::Streams;
use table::Table;
use tracks::Tracks;

/// What was asked of a run, apart from its level. Times are simulated ones.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) end_us: u64,
    /// The time between rows of `tracks.csv`, or `None` for no such file.
    pub(crate) sample_us: Option<u64>,
    #[serde(default)]
    pub(crate) track_format: TrackFormat,
    /// The time that one row of `contacts.csv` may span, or `None` for the whole run.
    pub(crate) contact_bin_us: Option<u64>,
    /// The time between checkpoints.
    pub(crate) checkpoint_us: Option<u64>,
    pub(crate) save_run: bool,
}

impl Plan {
    pub(crate) const SHORTEST_INTERVAL_US: u64 = 1000;

    fn is_sound(&self) -> bool {
        let intervals_us = Self::SHORTEST_INTERVAL_US..u64::MAX / 2;
        [self.sample_us, self.contact_bin_us, self.checkpoint_us]
            .iter()
            .flatten()
            .all(|interval_us| intervals_us.contains(interval_us))
    }
}

pub(crate) struct Results {
    plan: Plan,
    tracks: Option<Tracks>,
    streams: Streams,
    ledger: Ledger,
    started: Instant,
    /// The time that the run took before it was resumed.
    earlier_wall_time_s: f64,
    supersedes: Option<String>,
    /// It comes last, so that the tables are closed before it tidies up.
    folder: Folder,
}

/// A city's takes much memory to write, so it is done before the mice take theirs.
fn draft_level(folder: &Folder, level: &Level) -> Result<()> {
    Draft::holding(&folder.draft(LEVEL), level.to_ron_in_full().as_bytes())?.finish()
}

impl Results {
    /// A new run, with its first rows.
    pub(crate) fn begin(folder: Folder, level: &Level, plan: Plan) -> Result<(Self, Simulation)> {
        let tracks = plan.sample_us.map(|every_us| {
            let header = tracks::header(level);
            Table::begin(&folder.draft(plan.track_format.streamed_file()), &header).map(|table| Tracks {
                table,
                every_us,
                next_us: 0,
            })
        });
        draft_level(&folder, level)?;
        let mut simulation = Simulation::new(level);
        let mut results = Self {
            plan,
            tracks: tracks.transpose()?,
            streams: Streams::begin(&folder, ledger::headers(level))?,
            ledger: Ledger::default(),
            started: Instant::now(),
            earlier_wall_time_s: 0.0,
            supersedes: None,
            folder,
        };
        results.observe(&mut simulation).map(|()| (results, simulation))
    }

    /// A run as it was at its checkpoint. Rows written since then are dropped, to be written again.
    pub(crate) fn resume(folder: Folder, checkpoint: Checkpoint) -> Result<(Self, Simulation)> {
        if !folder.draft(CHECKPOINT).exists() {
            folder.clear_drafts()?;
        }
        let Checkpoint { plan, snapshot, .. } = &checkpoint;
        let table = |name, extent| Table::resume(&folder.draft(name), &folder.published(name), extent);
        let tracks = checkpoint.tracks.zip(plan.sample_us).map(|(extent, every_us)| {
            let next_us = (snapshot.time_us() / every_us + 1) * every_us;
            table(plan.track_format.streamed_file(), extent).map(|table| Tracks { table, every_us, next_us })
        });
        draft_level(&folder, snapshot.level())?;
        let simulation = Simulation::restore(snapshot);
        let results = Self {
            plan: *plan,
            tracks: tracks.transpose()?,
            streams: Streams::resume(&folder, ledger::headers(snapshot.level()), &checkpoint.streams)?,
            ledger: checkpoint.ledger,
            started: Instant::now(),
            earlier_wall_time_s: checkpoint.wall_time_s,
            supersedes: checkpoint.supersedes,
            folder,
        };
        Ok((results, simulation))
    }

    pub(crate) fn plan(&self) -> Plan {
        self.plan
    }

    /// Call it after every tick.
    pub(crate) fn observe(&mut self, simulation: &mut Simulation) -> Result<()> {
        self.tracks.iter_mut().try_for_each(|tracks| tracks.observe(simulation))?;
        self.ledger.observe(simulation, &self.plan, &mut self.streams)
    }

    pub(crate) fn count(&self, kind: EventKind) -> u64 {
        self.ledger.events.get(&kind).copied().unwrap_or(0)
    }

    /// When the last rodent went, if none is left.
    pub(crate) fn extinct_s(&self) -> Option<f64> {
        self.ledger.turnover.extinct_s
    }

    fn wall_time_s(&self) -> f64 {
        self.earlier_wall_time_s + self.started.elapsed().as_secs_f64()
    }

    /// The run as it is now, with its rows so far safely on the disk.
    pub(crate) fn checkpoint(&mut self, simulation: &Simulation) -> Result<Checkpoint> {
        Ok(Checkpoint {
            plan: self.plan,
            complete: false,
            wall_time_s: self.wall_time_s(),
            supersedes: self.supersedes.clone(),
            tracks: self.tracks.as_mut().map(|tracks| tracks.table.secure()).transpose()?,
            streams: self.streams.secure()?,
            ledger: self.ledger.clone(),
            snapshot: simulation.snapshot(),
        })
    }

    /// Leaves a checkpoint from which the run can be resumed if it is killed.
    pub(crate) fn write_checkpoint(&mut self, simulation: &Simulation) -> Result<()> {
        self.checkpoint(simulation)?.write(&self.folder.draft(CHECKPOINT))
    }

    pub(crate) fn saved_run_path(&self) -> PathBuf {
        self.folder.published(SAVED_RUN)
    }

    /// Puts the files in their places, with the checkpoint if there is one.
    /// Returns the folder to which an earlier run's results were moved, if there were any.
    pub(crate) fn finish(
        &mut self,
        simulation: &Simulation,
        checkpoint: Option<Checkpoint>,
    ) -> Result<Option<PathBuf>> {
        let (wall_time_s, complete) = (self.wall_time_s(), simulation.time_us() == self.plan.end_us);
        self.ledger.close(simulation, &self.folder, &mut self.streams)?;
        let summary = format!("{:#}\n", summary::summary(simulation, &self.plan, &self.ledger, wall_time_s));
        self.streams.secure()?;
        self.tracks.as_mut().map(|tracks| tracks.table.secure()).transpose()?;
        self.plan.track_format.finish(&self.folder, checkpoint.is_some())?;
        Draft::holding(&self.folder.draft(SUMMARY), summary.as_bytes())?.finish()?;
        if let Some(checkpoint) = checkpoint {
            let supersedes = (!complete).then_some(summary);
            Checkpoint { complete, wall_time_s, supersedes, ..checkpoint }.write(&self.folder.draft(CHECKPOINT))?;
        }
        let published = || fs::read_to_string(self.folder.published(SUMMARY)).ok();
        self.folder.publish(self.supersedes.is_some() && published() == self.supersedes)
    }
}
