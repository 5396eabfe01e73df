//! `captures.csv`, `traps.csv` and `occasions.csv`: what a trapper would write down, and the truth beside it.

use serde::{Deserialize, Serialize};

use super::folder::{CAPTURES, Folder, OCCASIONS, TRAPS};
use super::streams::{Header, Streams, map_cells, map_headings, measure, or_blank};
use super::table::Table;
use crate::error::Result;
use crate::level::{Level, SpeciesId, Thing, TrapKind, TrapSchedule};
use crate::map::Point;
use crate::sim::{Capture, Simulation, Site, SiteStatus, Stage};
use crate::units::{DAY_S, trimmed};

/// An animal this near to a trap is counted as within its reach.
const NEAR_M: f64 = 20.0;

/// One species on one night of one schedule.
#[derive(Clone, Serialize, Deserialize)]
struct Night {
    /// A place in `Trapping::schedules`.
    schedule: usize,
    session: u32,
    occasion: u32,
    set_s: f64,
    check_s: f64,
    species: SpeciesId,
    /// The weaned animals when the traps were set.
    population: usize,
    near: usize,
    captures: u32,
    recaptures: u32,
}

/// Traps that are set and checked together.
#[derive(Clone, Serialize, Deserialize)]
struct Round {
    schedule: TrapSchedule,
    /// Their `Site::number`s and places.
    traps: Vec<(u32, Point)>,
    /// The first night that has not yet been dealt with, and how many have been trapped.
    next_night: u32,
    nights: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Trapping {
    schedules: Option<Vec<Round>>,
    open: Vec<Night>,
    pub(super) animals_caught: u64,
    pub(super) trap_nights: u64,
}

pub(super) fn headers(level: &Level) -> Vec<Header> {
    let captures = "session,id,occasion,trap,schedule,t_s,species,sex,stage,recapture,killed,population,x_m,y_m";
    let occasions = "session,occasion,schedule,set_s,check_s,traps,species,captures,recaptures,population,near_traps";
    let has_traps = level.things.iter().any(|thing| matches!(thing, Thing::Trap { .. }));
    if has_traps { vec![(CAPTURES, captures.into()), (OCCASIONS, occasions.into())] } else { Vec::new() }
}

fn traps(simulation: &Simulation) -> impl Iterator<Item = (Site, &Thing)> {
    let traps = simulation.sites().into_iter().filter(|site| matches!(site.status, SiteStatus::Trap { .. }));
    traps.filter_map(|site| Some((site, simulation.level().things.get(site.origin)?)))
}

fn rounds(simulation: &Simulation) -> Vec<Round> {
    let mut rounds = Vec::<Round>::new();
    for (site, thing) in traps(simulation) {
        let &Thing::Trap { schedule, .. } = thing else { continue };
        match rounds.iter_mut().find(|round| round.schedule == schedule) {
            Some(round) => round.traps.push((site.number, site.at)),
            None => rounds.push(Round { schedule, traps: vec![(site.number, site.at)], next_night: 1, nights: 0 }),
        }
    }
    rounds
}

impl Trapping {
    pub(super) fn observe(&mut self, simulation: &Simulation, streams: &mut Streams) -> Result<()> {
        self.set_traps(simulation);
        simulation.notes().captures.iter().try_for_each(|capture| self.note(capture, simulation.level(), streams))?;
        self.write(|night| night.check_s <= simulation.time_s(), simulation.level(), streams)
    }

    fn set_traps(&mut self, simulation: &Simulation) {
        let (level, now_s) = (simulation.level(), simulation.time_s());
        for (schedule, round) in self.schedules.get_or_insert_with(|| rounds(simulation)).iter_mut().enumerate() {
            // Night n is set within a day of the start of day n.
            while f64::from(round.next_night) <= now_s / DAY_S + 2.0 {
                let night = round.schedule.night(round.next_night, level.params.start_time);
                if night.is_some_and(|night| night.set_s > now_s) {
                    break;
                }
                round.next_night += 1;
                let Some(night) = night else { continue };
                let animals = simulation.animals();
                self.open.extend(level.species_present().into_iter().map(|species| {
                    let weaned = animals.iter().filter(|it| it.species == species && it.stage != Stage::Pup);
                    let is_near = |at: Point| round.traps.iter().any(|(_, trap)| trap.distance(at) <= NEAR_M);
                    Night {
                        schedule,
                        session: night.session,
                        occasion: night.occasion,
                        set_s: night.set_s.max(0.0),
                        check_s: night.check_s,
                        species,
                        population: weaned.clone().count(),
                        near: weaned.filter(|it| is_near(it.at)).count(),
                        captures: 0,
                        recaptures: 0,
                    }
                }));
            }
        }
    }

    fn schedule_of(&self, trap: u32) -> Option<(usize, &Round)> {
        self.schedules.iter().flatten().enumerate().find(|(_, round)| round.traps.iter().any(|it| it.0 == trap))
    }

    fn note(&mut self, capture: &Capture, level: &Level, streams: &mut Streams) -> Result<()> {
        let &Capture { session, occasion, trap, species, recapture, at: Point { x, y }, .. } = capture;
        let schedule = self.schedule_of(trap).map(|(index, _)| index);
        let is_its = |it: &&mut Night| {
            (Some(it.schedule), it.session, it.occasion, it.species) == (schedule, session, occasion, species)
        };
        let population = self.open.iter_mut().find(is_its).map(|night| {
            night.captures += 1;
            night.recaptures += u32::from(recapture);
            night.population
        });
        self.animals_caught += u64::from(!recapture);
        let row = format_args!(
            "{session},{},{occasion},{trap},{},{},{},{},{},{},{},{},{x:.4},{y:.4}",
            capture.id.0,
            or_blank(schedule.map(|index| index + 1)),
            trimmed(capture.t_s, 3),
            level.species(species).name,
            capture.sex.name(),
            capture.stage.name(),
            u8::from(recapture),
            u8::from(capture.killed),
            or_blank(population),
        );
        streams.row(CAPTURES, row)
    }

    fn write(&mut self, is_over: impl Fn(&Night) -> bool, level: &Level, streams: &mut Streams) -> Result<()> {
        for night in self.open.extract_if(.., |night| is_over(night)) {
            let Night { schedule, session, occasion, captures, recaptures, population, near, .. } = night;
            let Some(round) = self.schedules.iter_mut().flatten().nth(schedule) else { continue };
            if level.species_present().first() == Some(&night.species) {
                round.nights += 1;
                self.trap_nights += round.traps.len() as u64;
            }
            let row = format_args!(
                "{session},{occasion},{},{},{},{},{},{captures},{recaptures},{population},{near}",
                schedule + 1,
                trimmed(night.set_s, 3),
                trimmed(night.check_s, 3),
                round.traps.len(),
                level.species(night.species).name,
            );
            streams.row(OCCASIONS, row)?;
        }
        Ok(())
    }

    /// A night that the end of the run cuts short has its row, with that as the time of its check.
    pub(super) fn close(&mut self, simulation: &Simulation, folder: &Folder, streams: &mut Streams) -> Result<()> {
        let (level, now_s) = (simulation.level(), simulation.time_s());
        self.open.iter_mut().for_each(|night| night.check_s = now_s);
        self.write(|night| night.set_s < now_s, level, streams)?;
        if headers(level).is_empty() {
            return Ok(());
        }
        let columns = "trap,x_m,y_m,schedule,kind,capture_probability,bait_m,wall_m,building,nights,captures";
        let mut table = Table::begin(&folder.draft(TRAPS), &format!("{columns}{}", map_headings(level)))?;
        for (Site { number, at, status, .. }, thing) in traps(simulation) {
            let (Thing::Trap { kind, capture_probability, bait_m, .. }, SiteStatus::Trap { captures, .. }) =
                (thing, status)
            else {
                continue;
            };
            let (map, round) = (level.map(), self.schedule_of(number));
            table.row(format_args!(
                "{number},{:.4},{:.4},{},{},{capture_probability},{bait_m},{},{},{},{captures}{}",
                at.x,
                at.y,
                or_blank(round.map(|(index, _)| index + 1)),
                if *kind == TrapKind::Live { "live" } else { "kill" },
                measure(map.nearest_wall(at, map.size_m().max_element()).map(|(_, wall)| wall.distance(at)), 3),
                or_blank(simulation.buildings().at(map, map.cell_at(at)).map(|index| index + 1)),
                round.map_or(0, |(_, round)| round.nights),
                map_cells(level, at),
            ))?;
        }
        table.secure().map(drop)
    }
}
