//! Whole lives: breeding, genes, food, neighbours, traps, and what the time step must not change.

mod danger;
mod food;
mod genes;
mod life;
mod social;
mod time_step;
mod traps;

use std::collections::BTreeMap;

use thigmo::internal::{Biography, Capture, Contact};
use thigmo::{Event, EventKind, Level, Simulation};

use crate::plan::{Plan, configured};

const DAY_S: f64 = 86_400.0;
/// Mice that need no food and are seldom up, which makes long lives quick to simulate.
const DROWSY: &str = "dt=1h food_g_d=0 awake_night_share=0.05 awake_day_share=0 contacts=false";

fn pen(width_m: usize, height_m: usize) -> Plan {
    Plan::from_fn(width_m * 2, height_m * 2, 0.5, |_| false)
}

/// A level from rows of any terrains.
fn drawn(cell_m: f64, rows: &[&str], things: &str, settings: &str, seed: u64) -> Level {
    let text = format!("Level(cell_m: {cell_m:?}, map: {rows:?}, things: [{things}])");
    configured(Level::from_ron(&text).unwrap(), "wild", settings, seed)
}

/// A run, with all that it has reported.
struct Story {
    run: Simulation,
    events: Vec<Event>,
    contacts: Vec<Contact>,
    captures: Vec<Capture>,
    ended: Vec<Biography>,
}

impl Story {
    fn of(level: &Level, days: f64) -> Self {
        Self::watched(level, days, |_| {})
    }

    /// `look` is called after every tick.
    fn watched(level: &Level, days: f64, mut look: impl FnMut(&Simulation)) -> Self {
        let (events, contacts, captures, ended) = Default::default();
        let mut story = Self { run: Simulation::new(level), events, contacts, captures, ended };
        while story.run.time_s() < days * DAY_S {
            story.run.tick();
            story.events.extend(story.run.take_events());
            story.contacts.extend(&story.run.notes().contacts);
            story.captures.extend(&story.run.notes().captures);
            story.ended.extend(story.run.notes().ended.iter().cloned());
            look(&story.run);
        }
        story
    }

    fn all(&self, kind: EventKind) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |event| event.kind == kind)
    }

    fn count(&self, kind: EventKind) -> usize {
        self.all(kind).count()
    }

    /// Of the living and the dead, by number.
    fn lives(&self) -> BTreeMap<u32, Biography> {
        self.ended.iter().cloned().chain(self.run.biographies()).map(|life| (life.id.0, life)).collect()
    }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}

/// Within four standard errors of a binomial count.
#[track_caller]
fn assert_share(count: usize, of: usize, expected: f64) {
    let (share, error) = (count as f64 / of as f64, (expected * (1.0 - expected) / of as f64).sqrt());
    println!("{count} of {of}: {share:.3}, expected {expected:.3}");
    assert!((share - expected).abs() < 4.0 * error, "{count} of {of} is {share:.3}, not {expected:.3}");
}
