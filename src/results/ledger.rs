//! All that is counted on the way to the tables. A checkpoint holds it whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::contacts::{self, Edges};
use super::decimal::{Decimal, OrBlank};
use super::folder::{EVENTS, Folder};
use super::pedigree::{self, Lives};
use super::population::{self, Turnover};
use super::streams::{Header, Streams};
use super::trapping::{self, Trapping};
use super::zones::{self, ZoneTally};
use super::{Plan, genepop, places};
use crate::error::Result;
use crate::level::Level;
use crate::sim::{EventKind, Fate, Simulation};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub(super) events: BTreeMap<EventKind, u64>,
    pub(super) turnover: Turnover,
    pub(super) lives: Lives,
    pub(super) edges: Edges,
    pub(super) trapping: Trapping,
    zones: ZoneTally,
}

/// Those of the tables that this level can fill.
pub(super) fn headers(level: &Level) -> Vec<Header> {
    let always = [(EVENTS, "t_s,event,id,other_id,x_m,y_m,cause".into()), population::header(), pedigree::header()];
    always
        .into_iter()
        .chain(contacts::header(level))
        .chain(trapping::headers(level))
        .chain(zones::header(level))
        .collect()
}

impl Ledger {
    /// Call it at the start, and after every tick.
    pub(super) fn observe(&mut self, simulation: &mut Simulation, plan: &Plan, streams: &mut Streams) -> Result<()> {
        let events = simulation.take_events();
        for event in &events {
            *self.events.entry(event.kind).or_default() += 1;
            let (other, cause) = (OrBlank(event.other.map(|other| other.0)), event.cause.map_or("", Fate::name));
            let (t_s, kind, [x, y]) = (Decimal::trimmed(event.t_s, 3), event.kind.name(), Decimal::place(event.at, 4));
            streams.row(EVENTS, format_args!("{t_s},{kind},{},{other},{x},{y},{cause}", event.id.0))?;
        }
        self.turnover.observe(simulation, &events, streams)?;
        self.lives.add(&simulation.notes().ended, simulation, streams)?;
        self.edges.observe(simulation, plan.contact_bin_us, streams)?;
        self.trapping.observe(simulation, streams)?;
        self.zones.observe(simulation, streams)
    }

    /// Writes the rows that were still open, and the files that tell of the end. No checkpoint may follow.
    pub(super) fn close(&mut self, simulation: &Simulation, folder: &Folder, streams: &mut Streams) -> Result<()> {
        self.turnover.close(simulation, streams)?;
        for life in simulation.lives().map(|life| [life]) {
            self.lives.add(&life, simulation, streams)?;
            self.zones.write(&life, simulation, streams)?;
        }
        self.edges.close(simulation, streams)?;
        self.trapping.close(simulation, folder, streams)?;
        genepop::write(simulation, folder)?;
        places::write(simulation, &self.edges, folder)
    }
}
