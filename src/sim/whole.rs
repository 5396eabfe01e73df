//! The whole animal and its surroundings, for the rules that short and long steps share.
//!
//! Those rules are functions of one or two animals at one instant. A short step applies them at its start or end, in
//! order of number; a long step applies them in order of time.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use super::desire::{Desire, Reason};
use super::dice::Dice;
use super::energy::Energy;
use super::event::{Event, EventKind, Log};
use super::foraging::{Appetite, FoodMemory};
use super::genes::Genome;
use super::home::Home;
use super::journey::{Errand, Route};
use super::ledger::Ledger;
use super::life::Life;
use super::mating::Courtship;
use super::motion::{Halt, Motion};
use super::path::Path;
use super::places::Places;
use super::population::Roster;
use super::rare::Rare;
use super::records::Fate;
use super::rhythm::Rhythm;
use super::rodent::{AgentId, Origin, Rodent};
use super::sites::SiteStates;
use super::targeting::Target;
use super::visiting::Whereabouts;
use super::{Clock, Habitat};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Whole {
    pub(super) id: &'static AgentId,
    pub(super) origin: &'static Origin,
    pub(super) genome: &'static Genome,
    pub(super) temperament: &'static super::temperament::Temperament,
    pub(super) rodent: &'static mut Rodent,
    pub(super) life: &'static mut Life,
    pub(super) dice: &'static mut Dice,
    pub(super) rhythm: &'static mut Rhythm,
    pub(super) energy: &'static mut Energy,
    pub(super) appetite: &'static mut Appetite,
    pub(super) memory: &'static mut Rare<FoodMemory>,
    pub(super) home: &'static mut Home,
    pub(super) reason: &'static mut Reason,
    pub(super) desire: &'static mut Desire,
    pub(super) target: &'static mut Target,
    pub(super) errand: &'static mut Errand,
    pub(super) route: &'static mut Rare<Route>,
    pub(super) whereabouts: &'static mut Whereabouts,
    pub(super) motion: &'static mut Motion,
    pub(super) path: &'static mut Path,
    pub(super) courtship: &'static mut Courtship,
}

pub(super) type One<'w, 's> = WholeItem<'w, 's>;

#[derive(SystemParam)]
pub(super) struct Surroundings<'w> {
    pub(super) habitat: Res<'w, Habitat>,
    pub(super) clock: Res<'w, Clock>,
    pub(super) roster: Res<'w, Roster>,
    pub(super) log: Res<'w, Log>,
    pub(super) places: ResMut<'w, Places>,
    pub(super) sites: ResMut<'w, SiteStates>,
    pub(super) ledger: ResMut<'w, Ledger>,
}

impl Surroundings<'_> {
    pub(super) fn record(&self, kind: EventKind, one: &One, other: Option<AgentId>, t_s: f64) {
        if !(kind.is_routine() && self.clock.is_long()) {
            self.log.record(Event::new(t_s, kind, *one.id, other, one.path.at(t_s)));
        }
    }

    /// Breaks off what an animal is doing, which in a long step may reach into the future.
    pub(super) fn interrupt(&mut self, one: &mut One, now_s: f64) {
        if one.path.end_s() > now_s && self.clock.is_long() {
            one.path.end_at(now_s);
            self.ledger.interrupted.push(*one.id);
        }
    }

    /// It stays in the world, doing nothing, until `Phase::Lifecycle`.
    pub(super) fn end_life(&mut self, one: &mut One, fate: Fate, by: Option<AgentId>, t_s: f64) {
        if one.life.end.is_some() {
            return;
        }
        one.path.end_at(t_s);
        one.halt(Halt::Gone);
        (one.life.end, *one.errand) = (Some((t_s, fate)), Errand::None);
        let (kind, cause) =
            if fate == Fate::Emigrated { (EventKind::Emigration, None) } else { (EventKind::Death, Some(fate)) };
        self.log.record(Event { cause, ..Event::new(t_s, kind, *one.id, by, one.path.end()) });
        one.whereabouts.place.take().into_iter().for_each(|place| self.places.leave(place, *one.id, t_s));
        self.ledger.ending.push(*one.id);
    }
}

impl One<'_, '_> {
    pub(super) fn halt(&mut self, why: Halt) {
        *self.motion = Motion::Halted { why, facing: self.path.course() };
    }

    /// Whether a trap, a trail or a rival could turn it aside.
    pub(super) fn is_at_large(&self) -> bool {
        self.motion.halt().is_none() && *self.courtship == Courtship::Single && !self.errand.runs_its_course()
    }
}

impl Roster {
    pub(super) fn one<'w, 's>(&self, mice: &'w mut Query<'_, 's, Whole>, id: AgentId) -> Option<One<'w, 's>> {
        mice.get_mut(self.entity(id)?).ok()
    }

    pub(super) fn two<'w, 's>(
        &self,
        mice: &'w mut Query<'_, 's, Whole>,
        ids: [AgentId; 2],
    ) -> Option<[One<'w, 's>; 2]> {
        mice.get_many_mut([self.entity(ids[0])?, self.entity(ids[1])?]).ok()
    }
}

/// Every animal, first with only the components by which some are `chosen`, and then whole.
pub(super) type Choosing<'w, 's, D> =
    ParamSet<'w, 's, (Query<'static, 'static, (&'static AgentId, D)>, Query<'static, 'static, Whole>)>;

/// Lets them act one at a time, because two may want the last of the food, or one trap.
pub(super) fn in_turn(
    ids: Vec<AgentId>,
    mice: &mut Query<Whole>,
    around: &mut Surroundings,
    act: impl Fn(&mut One, &mut Surroundings),
) {
    for id in ids {
        if let Some(mut one) = around.roster.one(mice, id) {
            act(&mut one, around);
        }
    }
}
