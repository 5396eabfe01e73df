//! Counting and mapping a whole run, without changing it.

use std::sync::Arc;

use super::energy::Energy;
use super::genes::{self, Genome};
use super::home::Home;
use super::ledger::Ledger;
use super::life::Life;
use super::neighbours::Neighbours;
use super::path::Path;
use super::places::Places;
use super::population::{Mouse, Roster};
use super::records::*;
use super::rodent::{AgentId, Breeding, Rodent};
use super::sites::{Fixture, Fixtures, Kind, SiteState, SiteStates};
use super::{Desire, Habitat, Simulation};
use crate::level::{Condition, Level, Sex};
use crate::map::{Buildings, Point};

/// A scent mark weaker than this is not shown.
const FAINTEST: f64 = 0.05;

type Lived<'a> = (&'a AgentId, &'a Rodent, &'a Life, &'a Home, &'a Path, &'a Energy, &'a Genome);

fn biography((id, rodent, life, home, path, energy, genome): Lived) -> Biography {
    let (home_range_m2, dispersal_m) = home.range().unzip();
    Biography {
        id: *id,
        species: rodent.species,
        sex: rodent.sex,
        stage: rodent.stage(),
        mother: life.mother,
        father: life.father,
        born_s: life.born_s,
        entry: life.entry,
        entered_s: life.entered_s,
        end: life.end,
        litters: life.litters,
        pups: life.pups,
        captures: life.captures,
        travelled_m: path.travelled_m(),
        eaten_g: energy.eaten_g,
        home_range_m2,
        dispersal_m,
        genome: genome.clone(),
    }
}

impl Mouse {
    pub(super) fn biography(&self) -> Biography {
        biography((&self.id, &self.rodent, &self.life, &self.home, &self.path, &self.energy, &self.genome))
    }
}

/// With no state, food is full and a trap is empty.
fn site(level: &Level, &Fixture { at, kind, origin, number }: &Fixture, state: Option<&SiteState>, now_s: f64) -> Site {
    let status = match kind {
        Kind::Food { capacity_g, .. } => {
            SiteStatus::Food { stock_g: state.map_or(capacity_g, |state| state.stock_g(kind, now_s).0), capacity_g }
        }
        Kind::Nest => SiteStatus::Nest,
        Kind::Trap { schedule, .. } => SiteStatus::Trap {
            set: schedule.at(now_s, level.params.start_time).is_some(),
            sprung: state.is_some_and(|state| now_s < state.shut_until_s),
            captures: state.map_or(0, |state| state.captures),
        },
        Kind::Exit { .. } => SiteStatus::Exit,
    };
    Site { number, origin, at, status }
}

/// What a level alone tells of its sites at a time.
pub(crate) fn unvisited_sites(level: &Level, t_s: f64) -> Vec<Site> {
    Fixtures::of(level).list.iter().map(|fixture| site(level, fixture, None, t_s)).collect()
}

#[doc(hidden)]
impl Simulation {
    /// Every cat, person and vehicle at an instant within the last tick, in order of number.
    pub fn neighbours_at(&self, t_s: f64) -> Vec<Neighbour> {
        self.world.resource::<Neighbours>().0.iter().map(|other| other.seen_at(t_s)).collect()
    }

    /// Every food patch, nest, trap and exit now, in the level's order.
    pub fn sites(&self) -> Vec<Site> {
        let (habitat, states) = (self.world.resource::<Habitat>(), &self.world.resource::<SiteStates>().0);
        let sites = habitat.fixtures.list.iter().zip(states);
        sites.map(|(fixture, state)| site(&habitat.level, fixture, Some(state), self.time_s())).collect()
    }

    pub fn notes(&self) -> &Notes {
        &self.world.resource::<Ledger>().notes
    }

    pub fn tally(&self) -> &Tally {
        &self.world.resource::<Ledger>().tally
    }

    pub fn headcount(&self) -> Headcount {
        let habitat = self.world.resource::<Habitat>();
        let mut count = Headcount { renewed_g: self.tally().renewed_g, ..Headcount::default() };
        let mut species = vec![(SpeciesCount::default(), Vec::new()); habitat.level.species.len()];
        let mut mice = self.world.try_query::<(&Rodent, &Desire, &Genome)>();
        for (rodent, desire, genome) in mice.iter_mut().flat_map(|mice| mice.iter(&self.world)) {
            let index = Some(usize::from(rodent.species.0)).filter(|&index| index < species.len());
            let (own, genomes) = &mut species[index.unwrap_or(0)];
            (if rodent.sex == Sex::Female { &mut own.females } else { &mut own.males })[rodent.stage() as usize] += 1;
            own.pregnant += u32::from(rodent.condition() == Condition::Pregnant);
            count.desires[*desire as usize] += u32::from(rodent.breeding != Breeding::Pup);
            genomes.push(genome);
        }
        count.species.extend(species.into_iter().map(|(own, genomes)| {
            let (observed_heterozygosity, expected_heterozygosity) = genes::heterozygosity(&genomes).unzip();
            SpeciesCount { observed_heterozygosity, expected_heterozygosity, ..own }
        }));
        for (fixture, state) in habitat.fixtures.list.iter().zip(&self.world.resource::<SiteStates>().0) {
            let (stock_g, renewed_g) = state.stock_g(fixture.kind, self.time_s());
            (count.food_g, count.renewed_g) = (count.food_g + stock_g, count.renewed_g + renewed_g);
        }
        count
    }

    /// Of the living, in order of number.
    pub fn biographies(&self) -> Vec<Biography> {
        self.lives().collect()
    }

    /// The same one at a time, since a city's would take much memory.
    pub(crate) fn lives(&self) -> impl Iterator<Item = Biography> {
        let entities = self.world.resource::<Roster>().entities();
        entities.filter_map(|entity| self.world.entity(entity).get_components::<Lived>().ok()).map(biography)
    }

    pub fn buildings(&self) -> &Arc<Buildings> {
        self.world.resource::<Habitat>().buildings()
    }

    /// For each building.
    pub fn first_arrivals(&self) -> Vec<Option<FirstArrival>> {
        let reached = &self.world.resource::<Ledger>().reached.0;
        (0..self.buildings().list.len()).map(|building| reached.get(building).copied().flatten()).collect()
    }

    pub fn risk_map(&self) -> RiskMap {
        let places = self.world.resource::<Places>();
        let [columns, rows] = places.size().to_array().map(|side| side as usize);
        let squares = places.histories().filter(|(_, history)| history.contacts.iter().any(|&count| count > 0));
        let squares = squares.map(|(square, it)| (square as usize % columns, square as usize / columns, it.contacts));
        RiskMap { side_m: places.side_m(&self.level().map), columns, rows, squares: squares.collect() }
    }

    /// Each with its strength, from 0 to 1.
    pub fn scent_marks(&self) -> Vec<(Point, f64)> {
        let marks = self.world.resource::<Places>().histories().filter_map(|(_, history)| history.mark.as_deref());
        let marks = marks.map(|mark| (mark.at, mark.strength(&self.level().params, self.time_s())));
        marks.filter(|&(_, strength)| strength >= FAINTEST).collect()
    }
}
