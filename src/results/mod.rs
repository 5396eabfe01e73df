//! The folder that a headless run writes. Rows are streamed, and files take their names only when the run ends.

mod checkpoint;
mod folder;
mod table;
mod zones;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) use checkpoint::Checkpoint;
pub(crate) use folder::Folder;
pub(crate) use table::text_field;

use crate::error::Result;
use crate::files::Draft;
use crate::level::params::{self, Kind};
use crate::level::{Condition, Georeference, Level, Sex};
use crate::map::Point;
use crate::sim::{Animal, EventKind, MODEL_VERSION, Simulation};
use crate::units::{self, trimmed};
use folder::{CHECKPOINT, EVENTS, LEVEL, SAVED_RUN, SUMMARY, TRACKS, ZONES};
use table::Table;
use zones::ZoneTally;

const SPECIES: &str = "house_mouse";

/// What was asked of a run, apart from its level. Times are simulated ones.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) end_us: u64,
    /// The time between rows of `tracks.csv`, or `None` for no such file.
    pub(crate) sample_us: Option<u64>,
    /// The time between checkpoints.
    pub(crate) checkpoint_us: Option<u64>,
    pub(crate) save_run: bool,
}

impl Plan {
    pub(crate) const SHORTEST_INTERVAL_US: u64 = 1000;

    fn is_sound(&self) -> bool {
        let intervals_us = Self::SHORTEST_INTERVAL_US..u64::MAX / 2;
        self.sample_us.iter().chain(&self.checkpoint_us).all(|interval_us| intervals_us.contains(interval_us))
    }
}

pub(crate) struct Results {
    plan: Plan,
    level: Level,
    tracks: Option<Tracks>,
    events: Table,
    event_counts: BTreeMap<EventKind, u64>,
    zones: ZoneTally,
    started: Instant,
    /// The time that the run took before it was resumed.
    earlier_wall_time_s: f64,
    supersedes: Option<String>,
    /// It comes last, so that the tables are closed before it tidies up.
    folder: Folder,
}

struct Tracks {
    table: Table,
    every_us: u64,
    next_us: u64,
}

impl Results {
    /// A new run, with its first rows.
    pub(crate) fn begin(folder: Folder, level: &Level, plan: Plan) -> Result<(Self, Simulation)> {
        let more = if level.georeference.is_some() { ",map_x,map_y" } else { "" };
        let tracks = plan.sample_us.map(|every_us| {
            let header = format!("t_s,id,species,sex,x_m,y_m,heading_deg,desire,motion{more}");
            Table::begin(&folder.draft(TRACKS), &header).map(|table| Tracks { table, every_us, next_us: 0 })
        });
        let mut simulation = Simulation::new(level);
        let mut results = Self {
            plan,
            level: level.clone(),
            tracks: tracks.transpose()?,
            events: Table::begin(&folder.draft(EVENTS), "t_s,event,id,other_id,x_m,y_m")?,
            event_counts: BTreeMap::new(),
            zones: ZoneTally::default(),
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
            table(TRACKS, extent).map(|table| Tracks { table, every_us, next_us })
        });
        let simulation = Simulation::restore(snapshot);
        let results = Self {
            plan: *plan,
            level: snapshot.level().clone(),
            tracks: tracks.transpose()?,
            events: table(EVENTS, checkpoint.events)?,
            event_counts: checkpoint.event_counts,
            zones: checkpoint.zones,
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
        while let Some(tracks) = self.tracks.as_mut().filter(|tracks| tracks.next_us <= simulation.time_us()) {
            let t_s = units::seconds(tracks.next_us);
            for animal in simulation.animals_at(t_s) {
                track_row(&mut tracks.table, t_s, &animal, self.level.georeference.as_ref())?;
            }
            tracks.next_us += tracks.every_us;
        }
        for event in simulation.take_events() {
            *self.event_counts.entry(event.kind).or_default() += 1;
            let other = event.other.map_or(String::new(), |other| other.0.to_string());
            let (t_s, kind, Point { x, y }) = (trimmed(event.t_s, 3), event.kind.name(), event.at);
            self.events.row(format_args!("{t_s},{kind},{},{other},{x:.4},{y:.4}", event.id.0))?;
        }
        self.zones.observe(simulation);
        Ok(())
    }

    pub(crate) fn count(&self, kind: EventKind) -> u64 {
        self.event_counts.get(&kind).copied().unwrap_or(0)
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
            events: self.events.secure()?,
            event_counts: self.event_counts.clone(),
            zones: self.zones.clone(),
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
        let summary = format!("{:#}\n", self.summary(simulation, wall_time_s, complete));
        self.events.secure()?;
        self.tracks.as_mut().map(|tracks| tracks.table.secure()).transpose()?;
        self.zones.write(&self.folder.draft(ZONES), simulation)?;
        Draft::holding(&self.folder.draft(LEVEL), self.level.to_ron_in_full().as_bytes())?.finish()?;
        Draft::holding(&self.folder.draft(SUMMARY), summary.as_bytes())?.finish()?;
        if let Some(checkpoint) = checkpoint {
            let supersedes = (!complete).then_some(summary);
            Checkpoint { complete, wall_time_s, supersedes, ..checkpoint }.write(&self.folder.draft(CHECKPOINT))?;
        }
        let published = || fs::read_to_string(self.folder.published(SUMMARY)).ok();
        self.folder.publish(self.supersedes.is_some() && published() == self.supersedes)
    }

    fn summary(&self, simulation: &Simulation, wall_time_s: f64, complete: bool) -> Value {
        let parameters = params::ALL.iter().map(|param| {
            let value = (param.get)(&self.level.params);
            (param.name, if param.kind == Kind::Switch { json!(value != 0.0) } else { json!(value) })
        });
        let animals = simulation.animals();
        let count = |test: fn(&Animal) -> bool| animals.iter().filter(|animal| test(animal)).count();
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "model_version": MODEL_VERSION,
            "level": self.level.name,
            "seed": self.level.seed,
            "preset": self.level.preset.name(),
            "parameters": Value::from_iter(parameters),
            "duration_s": simulation.time_s(),
            "sample_s": self.tracks.as_ref().map(|tracks| units::seconds(tracks.every_us)),
            "complete": complete,
            "counts": {
                "mice": animals.len(),
                "females": count(|animal| animal.sex == Sex::Female),
                "males": count(|animal| animal.sex == Sex::Male),
                "pregnant": count(|animal| animal.condition == Condition::Pregnant),
                "events": Value::from_iter(EventKind::ALL.map(|kind| (kind.name(), self.count(kind)))),
            },
            "steps": simulation.steps(),
            "agent_steps": simulation.agent_steps(),
            "wall_time_s": wall_time_s,
        })
    }
}

fn track_row(table: &mut Table, t_s: f64, animal: &Animal, georeference: Option<&Georeference>) -> Result<()> {
    let (id, sex, Point { x, y }) = (animal.id.0, animal.sex.name(), animal.at);
    let heading = (animal.heading_deg() * 10.0).round() % 3600.0 / 10.0;
    let more = georeference.map_or(String::new(), |georeference| {
        let (Point { x, y }, decimals) = (georeference.map_coordinates(animal.at), georeference.decimals());
        format!(",{x:.decimals$},{y:.decimals$}")
    });
    table.row(format_args!(
        "{t_s},{id},{SPECIES},{sex},{x:.4},{y:.4},{heading:.1},{},{}{more}",
        animal.desire.name(),
        animal.motion
    ))
}
