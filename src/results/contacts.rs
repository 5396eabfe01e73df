//! `contacts.csv`: an edge list. One row sums a pair's contacts of one kind in one building, or outdoors.
//!
//! A village has tens of millions of contacts a year, but few pairs. A row is written once it can grow no more.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::decimal::{Decimal, OrBlank};
use super::folder::CONTACTS;
use super::streams::{Header, Streams, map_cells, map_headings};
use crate::error::Result;
use crate::level::Level;
use crate::map::NumberMap;
use crate::sim::{AgentId, Contact, Role, Simulation};
use crate::units::{DAY_S, micros};

/// A city has new pairs without end. Past this many, all their rows are written, and a pair that meets again gets another.
const MOST_OPEN_ROWS: usize = 400_000;

/// By `Contact::kind`.
pub(super) type Counts = [u64; Contact::KINDS.len()];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
struct Key {
    bin: u64,
    pair: [AgentId; 2],
    direct: bool,
    building: Option<u32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Edge {
    first: Contact,
    last_s: f64,
    count: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Edges {
    #[serde(with = "as_list")]
    open: NumberMap<Key, Edge>,
    /// Rodents that have gone, and when, whose rows are still open.
    gone: Vec<(AgentId, f64)>,
    day: u64,
    /// By place in the list of buildings, and of zones.
    pub(super) in_buildings: BTreeMap<usize, Counts>,
    pub(super) in_zones: BTreeMap<usize, Counts>,
}

pub(super) fn header(level: &Level) -> Option<Header> {
    let columns = "id,other_id,species,other_species,kind,count,t_s,last_s,building,x_m,y_m";
    level.params.contacts.then(|| (CONTACTS, format!("{columns}{}", map_headings(level))))
}

impl Edges {
    pub(super) fn observe(
        &mut self,
        simulation: &Simulation,
        bin_us: Option<u64>,
        streams: &mut Streams,
    ) -> Result<()> {
        let (level, notes, now_s) = (simulation.level(), simulation.notes(), simulation.time_s());
        let bin_at = |t_s: f64| bin_us.map_or(0, |bin_us| micros(t_s) / bin_us);
        for contact in &notes.contacts {
            let building = simulation.buildings().at(&level.map, level.map.cell_at(contact.at));
            building.into_iter().for_each(|index| self.in_buildings.entry(index).or_default()[contact.kind()] += 1);
            let zones = level.zones.iter().enumerate().filter(|(_, zone)| zone.shape.contains(contact.at));
            zones.for_each(|(index, _)| self.in_zones.entry(index).or_default()[contact.kind()] += 1);
            let (pair, building) = ([contact.id, contact.other], building.map(|index| index as u32 + 1));
            let key = Key { bin: bin_at(contact.t_s), pair, direct: contact.direct, building };
            let edge = self.open.entry(key).or_insert(Edge { first: *contact, last_s: 0.0, count: 0 });
            (edge.last_s, edge.count) = (edge.last_s.max(contact.t_s), edge.count + 1);
            if self.open.len() >= MOST_OPEN_ROWS {
                self.close(simulation, streams)?;
            }
        }
        self.gone.extend(notes.ended.iter().map(|life| (life.id, now_s)));
        let day = (now_s / DAY_S) as u64;
        if std::mem::replace(&mut self.day, day) == day {
            return Ok(());
        }
        // A place that an animal used can still give a contact after its death.
        let settled = self.gone.extract_if(.., |(_, t_s)| *t_s + level.params.contact_window_s < now_s);
        let settled: HashSet<AgentId> = settled.map(|(id, _)| id).collect();
        let is_done = |key: &Key| key.bin < bin_at(now_s) || key.pair.iter().any(|id| settled.contains(id));
        write(self.open.iter().filter(|(key, _)| is_done(key)), level, streams)?;
        self.open.retain(|key, _| !is_done(key));
        Ok(())
    }

    pub(super) fn close(&mut self, simulation: &Simulation, streams: &mut Streams) -> Result<()> {
        write(self.open.iter(), simulation.level(), streams).map(|()| self.open.clear())
    }
}

fn write<'a>(edges: impl Iterator<Item = (&'a Key, &'a Edge)>, level: &Level, streams: &mut Streams) -> Result<()> {
    let mut edges = Vec::from_iter(edges.map(|(key, edge)| (micros(edge.first.t_s), key, edge)));
    edges.sort_unstable_by_key(|&(t_us, key, _)| (t_us, key));
    edges.into_iter().try_for_each(|(_, key, &Edge { first, last_s, count })| {
        let [x, y] = Decimal::place(first.at, 2);
        let row = format_args!(
            "{},{},{},{},{},{count},{},{},{},{x},{y}{}",
            first.id.0,
            first.other.0,
            level.species(first.species).name,
            first.other_species.map_or(Role::Person.name(), |other| &level.species(other).name),
            Contact::KINDS[first.kind()],
            Decimal::trimmed(first.t_s, 1),
            Decimal::trimmed(last_s, 1),
            OrBlank(key.building),
            map_cells(level, first.at),
        );
        streams.row(CONTACTS, row)
    })
}

/// JSON has no keys but text.
mod as_list {
    use super::*;

    pub(super) fn serialize<S: serde::Serializer>(open: &NumberMap<Key, Edge>, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(BTreeMap::from_iter(open))
    }

    pub(super) fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<NumberMap<Key, Edge>, D::Error> {
        Vec::<(Key, Edge)>::deserialize(from).map(NumberMap::from_iter)
    }
}
