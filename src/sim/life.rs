//! Growing up, breeding cycles, ageing and death. Each animal is looked at once an hour.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::{hour, since_dusk_h};
use super::dice::Dice;
use super::event::EventKind;
use super::genes::Genome;
use super::motion::Motion;
use super::records::{Entry, Fate};
use super::rodent::{AgentId, Breeding, Rodent};
use super::schedule::Turnover;
use super::whole::{Choosing, One, Surroundings};
use super::{chosen, foraging, home};
use crate::level::species::Traits;
use crate::level::{Condition, Params, Sex};
use crate::units::DAY_S;

const CHECKUP_S: f64 = 3600.0;
/// A pup that is not suckled for this long dies.
const NEGLECT_S: f64 = DAY_S;
/// Founders that are adult have been so for up to this long.
const FOUNDER_SPREAD_D: f64 = 60.0;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(grow_older.in_set(Turnover::Ageing));
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Life {
    pub(super) born_s: f64,
    pub(super) entry: Entry,
    pub(super) entered_s: f64,
    pub(super) mother: Option<AgentId>,
    pub(super) father: Option<AgentId>,
    pub(super) end: Option<(f64, Fate)>,
    pub(super) litters: u32,
    pub(super) pups: u32,
    pub(super) captures: u32,
    /// When a female's oestrus starts or ends, or her litter is due.
    pub(super) turn_s: f64,
    /// The father of her unborn litter, who may not live to see it.
    pub(super) sire: Option<Box<(AgentId, Genome)>>,
    /// The hazard that it can still take: an exponential draw, used up as time passes.
    luck: f64,
    checked_s: f64,
    /// When a pup last had milk.
    fed_s: f64,
}

pub(super) fn maturity_d(traits: &Traits, sex: Sex) -> f64 {
    if sex == Sex::Female { traits.female_maturity_d } else { traits.male_maturity_d }
}

fn in_season(params: &Params, traits: &Traits, t_s: f64) -> bool {
    let day = params.start_day + (params.start_time / 24.0 + t_s / DAY_S).floor();
    (day - traits.season_start_day).rem_euclid(365.0) < traits.season_d
}

impl Life {
    pub(super) fn new(entry: Entry, born_s: f64, now_s: f64, dice: &mut Dice) -> Self {
        Self {
            born_s,
            entry,
            entered_s: now_s,
            mother: None,
            father: None,
            end: None,
            litters: 0,
            pups: 0,
            captures: 0,
            turn_s: now_s,
            sire: None,
            luck: dice.exponential(),
            checked_s: now_s,
            fed_s: now_s,
        }
    }

    /// Gives an animal an age and a breeding state that suit a level's word for it.
    pub(super) fn assume(
        &mut self,
        rodent: &mut Rodent,
        condition: Condition,
        (params, traits): (&Params, &Traits),
        now_s: f64,
        dice: &mut Dice,
    ) {
        let maturity_d = maturity_d(traits, rodent.sex);
        let age_d = match condition {
            Condition::Immature => traits.weaning_d + dice.between(0.0, 0.5) * (maturity_d - traits.weaning_d),
            _ => maturity_d + dice.unit() * FOUNDER_SPREAD_D.min((traits.greatest_age_d - maturity_d) / 2.0).max(0.0),
        };
        self.born_s = now_s - age_d * DAY_S;
        (rodent.breeding, self.turn_s) = match condition {
            Condition::Immature => (Breeding::Immature, now_s),
            Condition::Pregnant => {
                (Breeding::Pregnant { sire: None }, now_s + dice.between(0.1, 1.0) * traits.gestation_d * DAY_S)
            }
            Condition::Ready if rodent.sex == Sex::Female && !in_season(params, traits, now_s) => {
                (Breeding::Anoestrus, now_s)
            }
            Condition::Ready => (Breeding::Ready, now_s + traits.oestrus_h * 3600.0),
        };
    }

    pub(super) fn conceive(&mut self, rodent: &mut Rodent, sire: (AgentId, &Genome), traits: &Traits, now_s: f64) {
        rodent.breeding = Breeding::Pregnant { sire: Some(sire.0) };
        (self.sire, self.turn_s) = (Some(Box::new((sire.0, sire.1.clone()))), now_s + traits.gestation_d * DAY_S);
    }

    pub(super) fn age_d(&self, now_s: f64) -> f64 {
        (now_s - self.born_s) / DAY_S
    }

    /// Uses up the luck that the time since the last check has cost. True if none is left.
    fn runs_out_of_luck(&mut self, traits: &Traits, is_pup: bool, now_s: f64) -> bool {
        let (from_d, to_d) = (self.age_d(self.checked_s), self.age_d(now_s));
        self.luck -= if is_pup {
            let days = (to_d.min(traits.weaning_d) - from_d).max(0.0);
            -libm::log((1.0 - traits.pup_loss_share).max(1e-12)) * days / traits.weaning_d
        } else {
            let since_weaning_d = (from_d + to_d) / 2.0 - traits.weaning_d;
            let doublings = if traits.ageing_d > 0.0 { (since_weaning_d / traits.ageing_d).min(50.0) } else { 0.0 };
            traits.mortality_d * libm::exp2(doublings) * (to_d - from_d)
        };
        self.checked_s = now_s;
        self.luck < 0.0
    }
}

/// Checks fall on whole hours of the run, so that most ticks have none.
fn grow_older(mut mice: Choosing<&Life>, mut around: Surroundings) {
    let now_s = around.clock.end_s();
    if !around.clock.passes_multiple_of(CHECKUP_S) {
        return;
    }
    let (living, mut mice) = (chosen(&mut mice.p0(), |life| life.end.is_none()), mice.p1());
    for id in living {
        let Some(mut one) = around.roster.one(&mut mice, id) else { continue };
        let mother = one.life.mother.filter(|_| one.rodent.breeding == Breeding::Pup);
        match mother.filter(|&mother| around.roster.entity(mother).is_some()) {
            None => check(&mut one, &mut around, now_s),
            Some(mother) => {
                if let Some([mut pup, mut mother]) = around.roster.two(&mut mice, [id, mother]) {
                    check_pup(&mut pup, &mut mother, &mut around, now_s);
                }
            }
        }
    }
}

fn check_pup(pup: &mut One, mother: &mut One, around: &mut Surroundings, now_s: f64) {
    if mother.energy.has_milk() && mother.rodent.pups > 0 {
        pup.life.fed_s = pup.life.fed_s.max(mother.home.suckled_s);
    }
    check(pup, around, now_s);
    if pup.life.end.is_some() || pup.rodent.breeding != Breeding::Pup {
        mother.rodent.pups = mother.rodent.pups.saturating_sub(1);
        // It has followed her to food.
        *pup.memory = mother.memory.clone();
        foraging::review(pup, around.habitat.params());
    }
}

fn check(one: &mut One, around: &mut Surroundings, now_s: f64) {
    let traits = &around.habitat.level.species(one.rodent.species).traits;
    let is_pup = one.rodent.breeding == Breeding::Pup;
    one.energy.burn(&one.rodent, traits, now_s);
    let fate = match one.life.runs_out_of_luck(traits, is_pup, now_s) {
        true if is_pup => Fate::PupLoss,
        true => Fate::Natural,
        _ if is_pup && now_s - one.life.fed_s > NEGLECT_S => Fate::Neglect,
        _ if one.energy.share <= 0.0 => Fate::Starvation,
        _ if one.life.age_d(now_s) >= traits.greatest_age_d => Fate::OldAge,
        _ => {
            develop(one, around, now_s);
            return foraging::review(one, around.habitat.params());
        }
    };
    around.end_life(one, fate, None, now_s);
}

fn develop(one: &mut One, around: &Surroundings, now_s: f64) {
    let (params, traits) = (around.habitat.params(), &around.habitat.level.species(one.rodent.species).traits);
    let (age_d, female) = (one.life.age_d(now_s), one.rodent.sex == Sex::Female);
    let turns = female && now_s >= one.life.turn_s;
    let is_fit = || in_season(params, traits, now_s) && !one.energy.is_underfed();
    match one.rodent.breeding {
        Breeding::Pup if age_d >= traits.weaning_d => {
            (one.rodent.breeding, *one.motion) = (Breeding::Immature, Motion::ADRIFT);
            around.record(EventKind::Weaning, one, one.life.mother, now_s);
        }
        Breeding::Immature if age_d >= maturity_d(traits, one.rodent.sex) => {
            (one.rodent.breeding, one.life.turn_s) =
                (if female { Breeding::Anoestrus } else { Breeding::Ready }, now_s);
            if one.dice.chance(params.dispersal_share) {
                home::leave_birthplace(one);
                around.record(EventKind::Dispersal, one, None, now_s);
            }
        }
        Breeding::Pregnant { .. } if turns => one.rodent.breeding = Breeding::InLabour,
        Breeding::Ready | Breeding::Recovering { .. } if turns => {
            one.rodent.breeding = Breeding::Anoestrus;
            one.life.turn_s += traits.cycle_d * DAY_S - traits.oestrus_h * 3600.0 - CHECKUP_S;
        }
        // Oestrus comes at the first check from dusk on, and no two checks are two hours apart.
        Breeding::Anoestrus if turns && since_dusk_h(hour(params, now_s)) < 2.0 && is_fit() => {
            (one.rodent.breeding, one.life.turn_s) = (Breeding::Ready, now_s + traits.oestrus_h * 3600.0);
        }
        _ => {}
    }
}
