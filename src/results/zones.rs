//! Each animal's time in each zone, and its entries, measured along its path and not from samples.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::SPECIES;
use super::table::{Table, text_field};
use crate::error::Result;
use crate::sim::{AgentId, Simulation};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Stay {
    inside: bool,
    time_s: f64,
    entries: u64,
}

/// For each animal, a stay for each of the level's zones.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ZoneTally(HashMap<AgentId, Vec<Stay>>);

impl ZoneTally {
    pub(super) fn observe(&mut self, simulation: &Simulation) {
        let zones = &simulation.level().zones;
        if zones.is_empty() {
            return;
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
    }

    /// Writes nothing for a level without zones.
    pub(super) fn write(&self, path: &Path, simulation: &Simulation) -> Result<()> {
        let zones = &simulation.level().zones;
        if zones.is_empty() {
            return Ok(());
        }
        let mut table = Table::begin(path, "id,species,sex,zone,time_s,entries")?;
        for animal in simulation.animals() {
            for (zone, Stay { time_s, entries, .. }) in zones.iter().zip(self.0.get(&animal.id).into_iter().flatten()) {
                let (id, sex, name) = (animal.id.0, animal.sex.name(), text_field(&zone.name));
                table.row(format_args!("{id},{SPECIES},{sex},{name},{time_s:.3},{entries}"))?;
            }
        }
        table.secure().map(drop)
    }
}
