//! `tracks.csv`: everyone's place at regular times.

use super::decimal::Decimal;
use super::streams::{map_cells, map_headings};
use super::table::Table;
use crate::error::Result;
use crate::level::Level;
use crate::map::{Point, degrees};
use crate::sim::{AgentId, Simulation};
use crate::units;

pub(super) struct Tracks {
    pub(super) table: Table,
    pub(super) every_us: u64,
    pub(super) next_us: u64,
}

struct Row<'a> {
    id: AgentId,
    species: &'a str,
    sex: &'a str,
    at: Point,
    facing: Point,
    desire: &'a str,
    motion: &'a str,
}

pub(super) fn header(level: &Level) -> String {
    format!("t_s,id,species,sex,x_m,y_m,heading_deg,desire,motion{}", map_headings(level))
}

impl Tracks {
    /// Writes the samples that fall within the last tick.
    pub(super) fn observe(&mut self, simulation: &Simulation) -> Result<()> {
        while self.next_us <= simulation.time_us() {
            let t_s = units::seconds(self.next_us);
            let time = t_s.to_string();
            for Row { id: AgentId(id), species, sex, at, facing, desire, motion } in rows(simulation, t_s) {
                let ([x, y], more) = (Decimal::place(at, 4), map_cells(simulation.level(), at));
                let heading = Decimal::fixed((degrees(facing) * 10.0).round() % 3600.0 / 10.0, 1);
                self.table
                    .row(format_args!("{time},{id},{species},{sex},{x},{y},{heading},{desire},{motion}{more}"))?;
            }
            self.next_us += self.every_us;
        }
        Ok(())
    }
}

fn rows(simulation: &Simulation, t_s: f64) -> Vec<Row<'_>> {
    let rodents = simulation.animals_at(t_s).into_iter().map(|it| Row {
        id: it.id,
        species: &simulation.level().species(it.species).name,
        sex: it.sex.name(),
        at: it.at,
        facing: it.facing,
        desire: it.desire.name(),
        motion: it.motion,
    });
    let others = simulation.neighbours_at(t_s).into_iter().map(|it| Row {
        id: it.id,
        species: it.role.name(),
        sex: "",
        at: it.at,
        facing: it.facing,
        desire: "none",
        motion: it.motion,
    });
    let mut rows = Vec::from_iter(rodents.chain(others));
    rows.sort_by_key(|row| row.id);
    rows
}
