//! The little that any model needs to take up a run: who is alive, in what condition, where, and when.
//!
//! Saved runs hold it beside their snapshots, and every later release must read it. So it names no component, and a
//! field added here needs a default.

use serde::{Deserialize, Serialize};

use super::population::{self, Roster};
use super::rodent::{AgentId, Breeding, Origin, Rodent};
use super::{Animal, Clock, Simulation};
use crate::error::{Error, Result};
use crate::level::{Condition, Level, Sex, Thing};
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
}

impl Entry {
    fn of(animal: &Animal) -> Self {
        let &Animal { id, origin, sex, condition, at, .. } = animal;
        Self { id, origin, sex, condition, sire: None, ready_at_s: None, at, heading_deg: animal.heading_deg() }
    }

    fn tell(&self, breeding: &mut Breeding) {
        match (breeding, self.ready_at_s) {
            (Breeding::Pregnant { sire, .. }, _) => *sire = self.sire,
            (ready @ Breeding::Ready, Some(until_s)) => *ready = Breeding::Recovering { until_s },
            _ => {}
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
        Self { t_us, steps, agent_steps, last_id: self.last_id, animals: animals.iter().map(Entry::of).collect() }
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
            let rodent = roster.entity(animal.id).and_then(|entity| self.world.get::<Rodent>(entity));
            match rodent.map(|rodent| rodent.breeding) {
                Some(Breeding::Pregnant { sire, .. }) => Entry { sire, ..Entry::of(animal) },
                Some(Breeding::Recovering { until_s }) => Entry { ready_at_s: Some(until_s), ..Entry::of(animal) },
                _ => Entry::of(animal),
            }
        };
        Census {
            t_us: self.time_us(),
            steps: self.steps(),
            agent_steps: self.agent_steps(),
            last_id: roster.last_id(),
            animals: self.animals().iter().map(entry).collect(),
        }
    }

    /// Each animal starts as one that has just been put down. The census must have passed its `check`.
    pub(crate) fn from_census(level: &Level, census: &Census) -> Self {
        let mut simulation = Self::empty(level.clone());
        let world = &mut simulation.world;
        let mut clock = world.resource_mut::<Clock>();
        (clock.end_us, clock.steps, clock.agent_steps) = (census.t_us, census.steps, census.agent_steps);
        for entry in &census.animals {
            let &Entry { id, sex, condition, heading_deg, .. } = entry;
            let at = entry.at.clamp(Point::ZERO, level.map.size_m());
            world.resource_mut::<Roster>().skip_to(id.0 - 1);
            let thing = Thing::Mouse { at, sex, condition, heading_deg: Some(heading_deg) };
            population::release(world, Origin(entry.origin), &thing, 0);
            let entity = world.resource::<Roster>().entity(id);
            if let Some(mut rodent) = entity.and_then(|entity| world.get_mut::<Rodent>(entity)) {
                entry.tell(&mut rodent.breeding);
            }
        }
        world.resource_mut::<Roster>().skip_to(census.last_id);
        simulation
    }

    /// Whether `t_s` lies within the last tick.
    pub(crate) fn has_just_passed(&self, t_s: f64) -> bool {
        (self.clock().start_s()..=self.time_s()).contains(&t_s)
    }
}
