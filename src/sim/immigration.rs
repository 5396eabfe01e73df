//! Arrivals by the exits.

use bevy_ecs::prelude::*;

use super::event::{Event, EventKind, Log};
use super::ledger::Ledger;
use super::population::{self, Mouse};
use super::records::Entry;
use super::rodent::Origin;
use super::schedule::Turnover;
use super::sites::{Kind, SiteStates};
use super::{Clock, Habitat};
use crate::level::{Condition, Sex};
use crate::units::DAY_S;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(let_in_immigrants.in_set(Turnover::Arrivals));
}

/// Each exit's arrivals are a Poisson process. They come in at the end of the tick, and set out to settle.
fn let_in_immigrants(world: &mut World) {
    let (start_s, now_s) = (world.resource::<Clock>().start_s(), world.resource::<Clock>().end_s());
    for site in 0..world.resource::<Habitat>().fixtures.list.len() {
        let exit = &world.resource::<Habitat>().fixtures.list[site];
        let (at, Kind::Exit { arrivals_d, species, .. }) = (exit.at, exit.kind) else { continue };
        let state = &mut world.resource_mut::<SiteStates>().into_inner().0[site];
        state.until_arrival -= arrivals_d * (now_s - start_s) / DAY_S;
        let mut sexes = Vec::new();
        while state.until_arrival < 0.0 {
            state.until_arrival += state.dice.exponential();
            sexes.push(if state.dice.chance(0.5) { Sex::Female } else { Sex::Male });
        }
        for sex in sexes {
            let mut mouse = Mouse::new(world, Origin::NONE, species, now_s, |_, _| (at, None));
            mouse.assume(world.resource(), sex, Condition::Ready, now_s);
            (mouse.life.entry, mouse.rodent.dispersing) = (Entry::Immigrant, true);
            mouse.whereabouts.meets_anew(at, now_s);
            world.resource::<Log>().record(Event::new(now_s, EventKind::Arrival, mouse.id, None, at));
            world.resource_mut::<Ledger>().tally.arrivals += 1;
            population::admit(world, mouse);
        }
    }
}
