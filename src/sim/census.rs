//! The little that any model needs to take up a run: who is alive, in what condition, where, and when.
//!
//! Saved runs hold it beside their snapshots, and every later release must read it. So it names no component, and a
//! field added here needs a default.

use serde::{Deserialize, Serialize};

use super::genes::Genome;
use super::ledger::Ledger;
use super::motion::{Halt, Motion};
use super::population::{self, Mouse, Roster};
use super::records::Tally;
use super::rodent::{AgentId, Breeding, Origin};
use super::{Animal, Clock, Simulation};
use crate::error::{Error, Result};
use crate::level::{Condition, Level, Sex, SpeciesId};
use crate::map::Point;
use crate::units::{DAY_S, seconds};

/// The roster has a place for every number, so a file may not claim any number that it likes.
const HIGHEST_ID: u32 = 50_000_000;
const LONGEST_RUN_S: f64 = 1000.0 * 365.0 * DAY_S;

#[derive(Serialize, Deserialize)]
pub(crate) struct Census {
    pub(crate) t_us: u64,
    steps: u64,
    agent_steps: u64,
    last_id: u32,
    animals: Vec<Entry>,
    #[serde(default)]
    tally: Tally,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    id: AgentId,
    origin: usize,
    sex: Sex,
    condition: Condition,
    sire: Option<AgentId>,
    /// When an adult that has mated, or failed to, is ready again.
    ready_at_s: Option<f64>,
    at: Point,
    heading_deg: f64,
    #[serde(default)]
    species: SpeciesId,
    #[serde(default)]
    lineage: Option<Lineage>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Lineage {
    born_s: f64,
    mother: Option<AgentId>,
    father: Option<AgentId>,
    genome: Genome,
    /// When her litter is due, or her oestrus starts or ends.
    turn_s: f64,
    sire_genome: Option<Genome>,
    anoestrous: bool,
    is_pup: bool,
    pups: u8,
    home: Option<Point>,
}

impl Entry {
    fn of(animal: &Animal) -> Self {
        let &Animal { id, origin, sex, condition, at, species, .. } = animal;
        let (sire, ready_at_s, lineage) = Default::default();
        Self { id, origin, sex, condition, sire, ready_at_s, at, heading_deg: animal.heading_deg(), species, lineage }
    }

    fn with_all_of(self, Mouse { rodent, life, genome, home, .. }: Mouse) -> Self {
        let (sire, sire_genome) = life.sire.map(|sire| *sire).unzip();
        let lineage = Lineage {
            born_s: life.born_s,
            mother: life.mother,
            father: life.father,
            genome,
            turn_s: life.turn_s,
            sire_genome,
            anoestrous: rodent.breeding == Breeding::Anoestrus,
            is_pup: rodent.breeding == Breeding::Pup,
            pups: rodent.pups,
            home: home.at,
        };
        let ready_at_s = if let Breeding::Recovering { until_s } = rodent.breeding { Some(until_s) } else { None };
        Self { sire, ready_at_s, lineage: Some(lineage), ..self }
    }

    fn tell(&self, Mouse { rodent, life, genome, home, motion, .. }: &mut Mouse) {
        match (&mut rodent.breeding, self.ready_at_s) {
            (Breeding::Pregnant { sire, .. }, _) => *sire = self.sire,
            (ready @ Breeding::Ready, Some(until_s)) => *ready = Breeding::Recovering { until_s },
            _ => {}
        }
        let Some(lineage) = self.lineage.clone() else { return };
        (life.born_s, life.mother, life.father, life.turn_s) =
            (lineage.born_s, lineage.mother, lineage.father, lineage.turn_s);
        (life.sire, *genome) = (self.sire.zip(lineage.sire_genome).map(Box::new), lineage.genome);
        (rodent.pups, home.at) = (lineage.pups, lineage.home);
        if lineage.anoestrous {
            rodent.breeding = Breeding::Anoestrus;
        } else if lineage.is_pup {
            (rodent.breeding, *motion) = (Breeding::Pup, Motion::Halted { why: Halt::Nestling, facing: Point::X });
        }
    }
}

/// Refuses a time, or numbers of animals, that no run could have.
pub(crate) fn check_roll(t_us: u64, last_id: u32, mut ids: impl Iterator<Item = AgentId>) -> Result<()> {
    if seconds(t_us) > LONGEST_RUN_S {
        return Err(Error::input("its clock is out of range"));
    }
    let highest = ids.try_fold(0, |before, id| (id.0 > before).then_some(id.0));
    if highest.is_none_or(|highest| highest > last_id) || last_id > HIGHEST_ID {
        return Err(Error::input("its animals are misnumbered"));
    }
    Ok(())
}

impl Census {
    /// An earlier moment of the same run, of which only the look of the animals is known.
    pub(crate) fn earlier(&self, t_us: u64, steps: u64, animals: &[Animal]) -> Self {
        let agent_steps = steps.saturating_mul(animals.len() as u64);
        Self {
            t_us,
            steps,
            agent_steps,
            last_id: self.last_id,
            animals: animals.iter().map(Entry::of).collect(),
            tally: Tally::default(),
        }
    }

    pub(crate) fn last_id(&self) -> u32 {
        self.last_id
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_roll(self.t_us, self.last_id, self.animals.iter().map(|entry| entry.id))
    }
}

impl Simulation {
    pub(crate) fn census(&self) -> Census {
        let roster = self.world.resource::<Roster>();
        let entry = |animal: &Animal| {
            let mouse = roster.entity(animal.id).and_then(|entity| Mouse::copied_from(self.world.entity(entity)));
            mouse.into_iter().fold(Entry::of(animal), Entry::with_all_of)
        };
        Census {
            t_us: self.time_us(),
            steps: self.steps(),
            agent_steps: self.agent_steps(),
            last_id: roster.last_id(),
            animals: self.animals().iter().map(entry).collect(),
            tally: self.tally().clone(),
        }
    }

    /// Each animal starts as one that has just been put down. The census must have passed its `check`.
    pub(crate) fn from_census(level: &Level, census: &Census) -> Self {
        let mut simulation = Self::empty(level.clone());
        let (world, now_s) = (&mut simulation.world, seconds(census.t_us));
        let mut clock = world.resource_mut::<Clock>();
        (clock.end_us, clock.steps, clock.agent_steps) = (census.t_us, census.steps, census.agent_steps);
        for entry in &census.animals {
            let &Entry { id, sex, condition, heading_deg, .. } = entry;
            let at = entry.at.clamp(Point::ZERO, level.map.size_m());
            world.resource_mut::<Roster>().skip_to(id.0 - 1);
            let mut mouse =
                Mouse::new(world, Origin(entry.origin), entry.species, now_s, |_, _| (at, Some(heading_deg)));
            mouse.assume(world.resource(), sex, condition, now_s);
            entry.tell(&mut mouse);
            population::admit(world, mouse);
        }
        world.resource_mut::<Roster>().skip_to(census.last_id);
        world.resource_mut::<Ledger>().tally = census.tally.clone();
        // Cats, people and vehicles start again from their places in the level, with new numbers.
        for (index, thing) in level.things.iter().enumerate().filter(|(_, thing)| thing.mice() == 0) {
            population::release(world, Origin(index), thing, 0);
        }
        simulation
    }

    /// Whether `t_s` lies within the last tick.
    pub(crate) fn has_just_passed(&self, t_s: f64) -> bool {
        (self.clock().start_s()..=self.time_s()).contains(&t_s)
    }
}
