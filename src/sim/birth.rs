//! A mother that has reached her nest gives birth to a litter.

use bevy_ecs::prelude::*;

use super::dice::Dice;
use super::event::{Event, EventKind, Log};
use super::genes::Genome;
use super::ledger::Ledger;
use super::life::Life;
use super::motion::{Halt, Motion};
use super::population::{self, Mouse, Roster};
use super::records::Entry;
use super::rodent::{AgentId, Breeding, Origin};
use super::schedule::Turnover;
use super::{Clock, Habitat};
use crate::level::Sex;
use crate::units::DAY_S;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(deliver_litters.in_set(Turnover::Births));
}

fn deliver_litters(world: &mut World) {
    for (mother, t_s) in std::mem::take(&mut world.resource_mut::<Ledger>().delivering) {
        deliver(world, mother, t_s);
    }
}

fn deliver(world: &mut World, id: AgentId, t_s: f64) -> Option<()> {
    let entity = world.resource::<Roster>().entity(id)?;
    let mut mother = Mouse::copied_from(world.entity(entity))?;
    let level = &world.resource::<Habitat>().level;
    let traits = &level.species(mother.rodent.species).traits;
    let size = 1 + mother.dice.poisson(traits.embryos - 1.0);
    // One that was pregnant at the start mated outside the run.
    let (father, his_genome) = match mother.life.sire.take().map(|sire| *sire) {
        Some((father, genome)) => (Some(father), genome),
        None => (None, Genome::of_founder(&level.params, &mut mother.dice)),
    };
    mother.life.turn_s = t_s + traits.anoestrus_d * DAY_S;
    (mother.life.litters, mother.life.pups) = (mother.life.litters + 1, mother.life.pups + size);
    mother.rodent.pups = mother.rodent.pups.saturating_add(size as u8);
    let at = mother.path.at(t_s);
    for _ in 0..size {
        let (habitat, now_s) = (world.resource::<Habitat>(), world.resource::<Clock>().end_s());
        let mut pup = Mouse::new(world, Origin::NONE, mother.rodent.species, t_s, |_, _| (at, None));
        let dice: &mut Dice = &mut pup.dice;
        let sex = if dice.chance(0.5) { Sex::Female } else { Sex::Male };
        (pup.rodent.sex, pup.rodent.breeding) = (sex, Breeding::Pup);
        pup.genome = Genome::of_pup(&mother.genome, &his_genome, habitat.params(), dice);
        pup.life = Life::new(Entry::Born, t_s, t_s, dice);
        (pup.life.mother, pup.life.father, pup.home.at) = (Some(id), father, mother.home.at);
        (pup.motion, pup.desire) =
            (Motion::Halted { why: Halt::Nestling, facing: pup.path.course() }, super::Desire::Rest);
        pup.path.stay(now_s);
        world.resource::<Log>().record(Event::new(t_s, EventKind::Birth, pup.id, Some(id), at));
        world.resource_mut::<Ledger>().tally.births += 1;
        population::admit(world, pup);
    }
    world.entity_mut(entity).insert((mother.life, mother.rodent, mother.dice));
    Some(())
}
