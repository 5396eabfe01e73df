//! The books of a run: its sums, what this tick has added, and who is about to come or go.

use bevy_ecs::prelude::*;

use super::Clock;
use super::population::{self, Mouse, Roster};
use super::records::{Notes, Tally};
use super::rodent::AgentId;
use super::schedule::Turnover;
use crate::units::DAY_S;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(see_off.in_set(Turnover::Departures));
}

#[derive(Resource, Default)]
pub(super) struct Ledger {
    pub(super) tally: Tally,
    pub(super) notes: Notes,
    pub(super) reached: super::reached::Reached,
    /// Those that left in the last tick, which can still be looked at up to the instant when they did.
    pub(super) departed: Vec<Mouse>,
    /// Those whose lives have ended in this tick.
    pub(super) ending: Vec<AgentId>,
    /// The mothers that have reached their nests to give birth in this tick, and when.
    pub(super) delivering: Vec<(AgentId, f64)>,
    /// Those that a long step must ask anew what they do.
    pub(super) interrupted: Vec<AgentId>,
}

impl Ledger {
    pub(super) fn turn_page(&mut self, clock: &Clock, living: usize) {
        self.tally.rodent_days += living as f64 * (clock.end_s() - clock.start_s()) / DAY_S;
        self.notes = Notes::default();
        self.departed.clear();
    }
}

fn see_off(world: &mut World) {
    let mut ending = std::mem::take(&mut world.resource_mut::<Ledger>().ending);
    ending.sort_unstable();
    for id in ending {
        let Some(entity) = world.resource::<Roster>().entity(id) else { continue };
        let Some(mouse) = Mouse::copied_from(world.entity(entity)) else { continue };
        population::remove(world, entity);
        let biography = mouse.biography();
        let mut ledger = world.resource_mut::<Ledger>();
        biography.end.into_iter().for_each(|(_, fate)| ledger.tally.fates[fate as usize] += 1);
        ledger.notes.ended.push(biography);
        ledger.departed.push(mouse);
    }
}
