//! The folder that a headless run writes. Rows are streamed, and files take their names only when the run ends.

mod table;
mod zones;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::files::{self, Draft};
use crate::level::params::{self, Kind};
use crate::level::{Condition, Georeference, Level, Sex};
use crate::map::Point;
use crate::sim::{Animal, EventKind, Simulation};
use crate::units::{self, trimmed};
use table::Table;
use zones::ZoneTally;

const FILES: [&str; 5] = ["tracks.csv", "events.csv", "zones.csv", "level.ron", "summary.json"];
const SPECIES: &str = "house_mouse";

pub(crate) struct Results {
    folder: PathBuf,
    level: Level,
    tracks: Option<Tracks>,
    events: Table,
    event_counts: BTreeMap<EventKind, u64>,
    zones: ZoneTally,
}

struct Tracks {
    table: Table,
    every_us: u64,
    next_us: u64,
}

impl Results {
    /// `sample_s`: the time between rows of `tracks.csv`, or `None` for no such file.
    pub(crate) fn begin(folder: &Path, level: &Level, sample_s: Option<f64>) -> Result<Self> {
        if folder.is_file() {
            return Err(Error::input("this is a file; results need a folder").in_file(folder));
        }
        let more = if level.georeference.is_some() { ",map_x,map_y" } else { "" };
        let tracks = sample_s.map(|sample_s| {
            let table = Table::begin(
                &folder.join("tracks.csv"),
                &format!("t_s,id,species,sex,x_m,y_m,heading_deg,desire,motion{more}"),
            )?;
            Ok(Tracks { table, every_us: units::micros(sample_s), next_us: 0 })
        });
        Ok(Self {
            folder: folder.into(),
            level: level.clone(),
            tracks: tracks.transpose()?,
            events: Table::begin(&folder.join("events.csv"), "t_s,event,id,other_id,x_m,y_m")?,
            event_counts: EventKind::ALL.map(|kind| (kind, 0)).into(),
            zones: ZoneTally::default(),
        })
    }

    /// Call it at the start and after every tick.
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
        self.event_counts[&kind]
    }

    /// Returns the folder to which an earlier run's results were moved, if there were any.
    pub(crate) fn finish(self, simulation: &Simulation, wall_time_s: f64, complete: bool) -> Result<Option<PathBuf>> {
        let summary = format!("{:#}\n", self.summary(simulation, wall_time_s, complete));
        let mut drafts = vec![self.events.into_draft()?];
        drafts.extend(self.tracks.map(|tracks| tracks.table.into_draft()).transpose()?);
        drafts.extend(self.zones.write(&self.folder.join("zones.csv"), simulation)?);
        drafts.push(Draft::holding(&self.folder.join("level.ron"), self.level.to_ron_in_full().as_bytes())?);
        drafts.push(Draft::holding(&self.folder.join("summary.json"), summary.as_bytes())?);
        let earlier = set_earlier_results_aside(&self.folder)?;
        drafts.into_iter().try_for_each(Draft::finish).map(|()| earlier)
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
                "events": Value::from_iter(self.event_counts.iter().map(|(kind, count)| (kind.name(), *count))),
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

fn set_earlier_results_aside(folder: &Path) -> Result<Option<PathBuf>> {
    let earlier: Vec<_> = FILES.into_iter().filter(|name| folder.join(name).is_file()).collect();
    if earlier.is_empty() {
        return Ok(None);
    }
    let aside = files::numbered(&folder.join("earlier"), "-");
    let moved = fs::create_dir(&aside)
        .and_then(|()| earlier.iter().try_for_each(|name| fs::rename(folder.join(name), aside.join(name))));
    moved.map(|()| Some(aside.clone())).map_err(|error| files::write_failed(&aside, error))
}
