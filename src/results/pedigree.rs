//! `pedigree.csv`: a row for every rodent, written when its life ends or the run does.

use serde::{Deserialize, Serialize};

use super::folder::PEDIGREE;
use super::genepop;
use super::streams::{Header, Streams, measure, or_blank};
use crate::error::Result;
use crate::sim::{Biography, Entry, Simulation};
use crate::units::{DAY_S, trimmed};

/// A sum, and what it is to be divided by.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Mean(f64, f64);

impl Mean {
    fn add(&mut self, value: f64, weight: f64) {
        *self = Self(self.0 + value, self.1 + weight);
    }

    pub(super) fn value(self) -> Option<f64> {
        (self.1 > 0.0).then(|| self.0 / self.1)
    }
}

/// Over the rows so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Lives {
    /// By the day lived since weaning.
    pub(super) distance_m_d: Mean,
    pub(super) home_range_m2: Mean,
    /// Of those born in the run that grew up.
    pub(super) dispersal_m: Mean,
}

pub(super) fn header() -> Header {
    let life = "id,mother,father,species,sex,stage,entry,born_s,entered_s,end_s,fate";
    (PEDIGREE, format!("{life},litters,pups,captures,travelled_m,eaten_g,home_range_m2,dispersal_m,genotype"))
}

impl Lives {
    pub(super) fn add(&mut self, lives: &[Biography], simulation: &Simulation, streams: &mut Streams) -> Result<()> {
        for life in lives {
            let (species, end_s) = (simulation.level().species(life.species), life.end.map(|(t_s, _)| t_s));
            let in_nest_s = if life.entry == Entry::Born { species.traits.weaning_d * DAY_S } else { 0.0 };
            let about_s = end_s.unwrap_or(simulation.time_s()) - life.entered_s - in_nest_s;
            self.distance_m_d.add(life.travelled_m, about_s.max(0.0) / DAY_S);
            life.home_range_m2.into_iter().for_each(|area_m2| self.home_range_m2.add(area_m2, 1.0));
            let grew_up = life.entry == Entry::Born && life.stage == crate::sim::Stage::Adult;
            life.dispersal_m.filter(|_| grew_up).into_iter().for_each(|gone_m| self.dispersal_m.add(gone_m, 1.0));

            let [mother, father] = [life.mother, life.father].map(|parent| or_blank(parent.map(|id| id.0)));
            let row = format_args!(
                "{},{mother},{father},{},{},{},{},{},{},{},{},{},{},{},{:.2},{:.2},{},{},{}",
                life.id.0,
                species.name,
                life.sex.name(),
                life.stage.name(),
                life.entry.name(),
                trimmed(life.born_s, 3),
                trimmed(life.entered_s, 3),
                measure(end_s, 3),
                life.end.map_or("alive", |(_, fate)| fate.name()),
                life.litters,
                life.pups,
                life.captures,
                life.travelled_m,
                life.eaten_g,
                measure(life.home_range_m2, 3),
                measure(life.dispersal_m, 3),
                genepop::alleles(life, "/"),
            );
            streams.row(PEDIGREE, row)?;
        }
        Ok(())
    }
}
