//! Each animal's time in each zone, and its entries, measured along its path and not from samples.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::folder::ZONES;
use super::streams::{Header, Streams};
use crate::error::Result;
use crate::level::Level;
use crate::sim::{AgentId, Biography, Simulation};
use crate::table_text::text_field;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Stay {
    inside: bool,
    time_s: f64,
    entries: u64,
}

/// For each animal, a stay for each of the level's zones.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ZoneTally(HashMap<AgentId, Vec<Stay>>);

pub(super) fn header(level: &Level) -> Option<Header> {
    (!level.zones.is_empty()).then(|| (ZONES, "id,species,sex,zone,time_s,entries".into()))
}

impl ZoneTally {
    pub(super) fn observe(&mut self, simulation: &Simulation, streams: &mut Streams) -> Result<()> {
        let zones = &simulation.level().zones;
        if zones.is_empty() {
            return Ok(());
        }
        let mut cuts = Vec::new();
        simulation.each_path(None, |id, knots| {
            let Some(mut from) = knots.next() else { return };
            // Starting in a zone is no entry.
            let at_start =
                || zones.iter().map(|zone| Stay { inside: zone.shape.contains(from.1), ..Stay::default() }).collect();
            let stays = self.0.entry(id).or_insert_with(at_start);
            for to in knots {
                for (zone, stay) in zones.iter().zip(stays.iter_mut()) {
                    zone.shape.cut(from.1, to.1, &mut cuts);
                    for part in cuts.windows(2).filter(|part| part[1] > part[0]) {
                        let inside = zone.shape.contains(from.1.lerp(to.1, (part[0] + part[1]) / 2.0));
                        stay.entries += u64::from(inside && !stay.inside);
                        stay.time_s += if inside { (part[1] - part[0]) * (to.0 - from.0) } else { 0.0 };
                        stay.inside = inside;
                    }
                }
                from = to;
            }
        });
        self.write(&simulation.notes().ended, simulation, streams)
    }

    /// Writes the rows of these animals, and forgets them.
    pub(super) fn write(&mut self, lives: &[Biography], simulation: &Simulation, streams: &mut Streams) -> Result<()> {
        let level = simulation.level();
        for life in lives {
            let stays = self.0.remove(&life.id).into_iter().flatten().chain(std::iter::repeat(Stay::default()));
            for (zone, Stay { time_s, entries, .. }) in level.zones.iter().zip(stays) {
                let (id, species, sex) = (life.id.0, &level.species(life.species).name, life.sex.name());
                streams.row(
                    ZONES,
                    format_args!("{id},{species},{sex},{},{time_s:.3},{entries}", text_field(&zone.name)),
                )?;
            }
        }
        Ok(())
    }
}
