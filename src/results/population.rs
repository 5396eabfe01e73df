//! `population.csv`: each species every hour, with what has come and gone since the row before.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::folder::POPULATION;
use super::streams::{Header, Streams, measure};
use crate::error::Result;
use crate::level::SpeciesId;
use crate::sim::{Event, EventKind, Fate, Simulation, SpeciesCount, Stage};
use crate::units::{DAY_S, trimmed};

const EVERY_US: u64 = 3_600_000_000;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Change {
    births: u32,
    arrivals: u32,
    /// By `Fate`.
    fates: [u32; Fate::ALL.len()],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Turnover {
    since_last_row: BTreeMap<SpeciesId, Change>,
    last_row_us: Option<u64>,
    /// When the last rodent went, if none has come since.
    pub(super) extinct_s: Option<f64>,
}

pub(super) fn causes_of_death() -> impl Iterator<Item = Fate> {
    Fate::ALL.into_iter().filter(|&fate| fate != Fate::Emigrated)
}

pub(super) fn header() -> Header {
    let stages = ["female", "male"].map(|sex| String::from_iter(Stage::ALL.map(|it| format!(",{sex}_{}s", it.name()))));
    let causes = String::from_iter(causes_of_death().map(|fate| format!(",deaths_{}", fate.name())));
    let (stages, last) = (stages.concat(), "observed_heterozygosity,expected_heterozygosity,food_g");
    (POPULATION, format!("t_s,day,species,total{stages},pregnant,births,deaths,arrivals,emigrations{causes},{last}"))
}

impl Turnover {
    pub(super) fn observe(&mut self, simulation: &Simulation, events: &[Event], streams: &mut Streams) -> Result<()> {
        let ended = &simulation.notes().ended;
        for event in events.iter().filter(|event| matches!(event.kind, EventKind::Birth | EventKind::Arrival)) {
            let gone = || ended.iter().find(|it| it.id == event.id).map(|it| it.species);
            let species = simulation.species_of(event.id).or_else(gone);
            let change = self.since_last_row.entry(species.unwrap_or_default()).or_default();
            *(if event.kind == EventKind::Birth { &mut change.births } else { &mut change.arrivals }) += 1;
        }
        for (species, (t_s, fate)) in ended.iter().filter_map(|life| Some((life.species, life.end?))) {
            self.since_last_row.entry(species).or_default().fates[fate as usize] += 1;
            self.extinct_s = Some(self.extinct_s.unwrap_or(0.0).max(t_s));
        }
        self.extinct_s = self.extinct_s.filter(|_| simulation.population() == 0);
        let is_due = self.last_row_us.is_none_or(|last_us| last_us / EVERY_US < simulation.time_us() / EVERY_US);
        if is_due { self.close(simulation, streams) } else { Ok(()) }
    }

    /// Writes the rows for now, unless they are written.
    pub(super) fn close(&mut self, simulation: &Simulation, streams: &mut Streams) -> Result<()> {
        let now_us = simulation.time_us();
        if self.last_row_us.replace(now_us) == Some(now_us) {
            return Ok(());
        }
        let (level, headcount, t_s) = (simulation.level(), simulation.headcount(), simulation.time_s());
        for id in level.species_present() {
            let count: &SpeciesCount = &headcount.species[usize::from(id.0)];
            let Change { births, arrivals, fates } = self.since_last_row.remove(&id).unwrap_or_default();
            let stages = String::from_iter(count.females.iter().chain(&count.males).map(|count| format!(",{count}")));
            let causes = String::from_iter(causes_of_death().map(|fate| format!(",{}", fates[fate as usize])));
            let (deaths, left) = (causes_of_death().map(|fate| fates[fate as usize]), fates[Fate::Emigrated as usize]);
            let row = format_args!(
                "{t_s},{},{},{}{stages},{},{births},{},{arrivals},{left}{causes},{},{},{:.1}",
                trimmed(t_s / DAY_S, 4),
                level.species(id).name,
                count.total(),
                count.pregnant,
                deaths.sum::<u32>(),
                measure(count.observed_heterozygosity, 4),
                measure(count.expected_heterozygosity, 4),
                headcount.food_g,
            );
            streams.row(POPULATION, row)?;
        }
        Ok(())
    }
}
