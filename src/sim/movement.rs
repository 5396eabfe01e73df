//! Each animal spends the tick: the gait says how fast, the motion says where, and either may change along the way.

use bevy_ecs::prelude::*;

use super::dice::Dice;
use super::gait::Gait;
use super::journey::{self, Route};
use super::mating::Courtship;
use super::motion::{Haste, Motion, Walker};
use super::path::{Leg, Pace, Path};
use super::rail::WallHeading;
use super::rare::Rare;
use super::rodent::Rodent;
use super::schedule::Phase;
use super::steering::{self, Steering};
use super::temperament::Temperament;
use super::{Clock, Effort, Habitat, approach, for_each_animal, wall_following};

/// An animal that changes its mind this often without time passing has nowhere to go, as in a one-cell pocket.
pub(super) const MOST_FALSE_STARTS: u32 = 8;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(move_animals.in_set(Phase::Movement));
}

type Mover<'a> = (
    &'a mut Path,
    &'a mut Motion,
    &'a mut WallHeading,
    &'a mut Gait,
    &'a mut Dice,
    &'a Courtship,
    (&'a Rodent, &'a mut Rare<Route>, &'a mut Steering, &'a Temperament),
);

fn move_animals(habitat: Res<Habitat>, clock: Res<Clock>, mut animals: Query<Mover>) {
    let (habitat, start_s, end_s) = (&*habitat, clock.start_s(), clock.end_s());
    for_each_animal(
        &mut animals,
        Effort::Toil,
        #[inline(always)]
        |(mut path, mut motion, mut heading, mut gait, mut dice, courtship, rest)| {
            let (rodent, mut route, mut steering, temperament) = rest;
            let mut walker = Walker {
                habitat,
                speed_factor: habitat.level.species(rodent.species).traits.speed_factor,
                route: route.bypass_change_detection(),
                path: path.bypass_change_detection(),
                heading: heading.bypass_change_detection(),
                gait: gait.bypass_change_detection(),
                steering: steering.bypass_change_detection(),
                temperament,
                dice: dice.bypass_change_detection(),
            };
            spend_tick(&mut walker, motion.bypass_change_detection(), courtship.is_pursuing(), [start_s, end_s]);
        },
    );
}

#[inline(never)]
fn spend_tick(walker: &mut Walker, motion: &mut Motion, pursuing: bool, [start_s, end_s]: [f64; 2]) {
    walker.path.restart(start_s);
    let (mut now_s, mut knots, mut false_starts) = (start_s, 1, 0);
    while now_s < end_s && false_starts < MOST_FALSE_STARTS {
        let (moving, standing) = (motion.activity(false), motion.activity(true));
        *motion = spend(walker, *motion, pursuing, [now_s, end_s]);
        knots = walker.path.label(knots, moving, standing);
        false_starts = if walker.path.end_s() > now_s { 0 } else { false_starts + 1 };
        now_s = walker.path.end_s();
    }
    if now_s < end_s {
        walker.path.stay(end_s);
    }
}

/// Goes on until the motion or the gait changes, or the tick ends. Returns the motion from then on.
#[inline(always)]
fn spend(walker: &mut Walker, motion: Motion, pursuing: bool, [now_s, end_s]: [f64; 2]) -> Motion {
    let params = walker.habitat.params();
    if let Motion::Bound { haste: Haste::Fleeing | Haste::Chasing, .. } = motion {
        return travel(walker, motion, Pace { speed_m_s: Haste::SPEED * params.speed_m_s, until_s: end_s }, end_s);
    }
    if steering::is_used(params) && (pursuing || !steering::steers(params, &motion)) {
        walker.steering.let_go();
    }
    if let Motion::Halted { facing, .. } = motion {
        walker.path.stay_facing(facing, end_s);
        return motion;
    }
    // A following male goes only where her trail leads, and waits for the next tick to learn where that is.
    if pursuing && !matches!(motion, Motion::Approach { .. } | Motion::Dodging { .. }) {
        walker.path.stay(end_s);
        return motion;
    }
    if pursuing || matches!(motion, Motion::Dodging { .. }) {
        walker.gait.cancel();
        return travel(walker, motion, Pace { speed_m_s: params.speed_m_s * 1.2, until_s: end_s }, end_s);
    }
    let exposed = matches!(motion, Motion::Excursion { .. });
    if let Some(onset) = walker.gait.renew(walker.habitat, walker.temperament, exposed, now_s, walker.dice) {
        return steering::decide(walker, motion, onset);
    }
    let pace = walker.gait.pace(params, now_s, end_s);
    if pace.speed_m_s == 0.0 {
        walker.path.stay(pace.until_s);
        return motion;
    }
    travel(walker, motion, pace, end_s)
}

#[inline(always)]
fn travel(walker: &mut Walker, motion: Motion, pace: Pace, end_s: f64) -> Motion {
    let pace = Pace { speed_m_s: pace.speed_m_s * walker.speed_factor, ..pace };
    match motion {
        _ if steering::steers(walker.habitat.params(), &motion) => steering::go(walker, motion, pace),
        Motion::AlongWall => wall_following::follow(walker, pace),
        _ => go_straight(walker, motion, pace, end_s),
    }
}

fn go_straight(walker: &mut Walker, motion: Motion, pace: Pace, end_s: f64) -> Motion {
    let (to, on_arrival): (_, &dyn Fn(&mut Walker) -> Motion) = match motion {
        Motion::Adrift { side } => return wall_following::choose_wall(walker, walker.path.end(), side),
        Motion::Approach { to, short_m } => return approach::close_in(walker, to, short_m, pace, end_s),
        Motion::Navigating => return super::navigating::go_on(walker, pace),
        Motion::Halted { .. } | Motion::AlongWall | Motion::Excursion { .. } => return motion,
        Motion::ToWall { landing } => (landing, &|_| Motion::AlongWall),
        Motion::Bound { next, haste } => {
            (next, &move |walker| journey::next_turn(&mut walker.route.turns, haste, walker.path.course()))
        }
        Motion::Crossing { to } => (to, &|_| Motion::ADRIFT),
        Motion::Dodging { next, then: Some(then) } => (next, &move |_| Motion::Dodging { next: then, then: None }),
        Motion::Dodging { next, then: None } => (next, &wall_following::rejoin_wall),
    };
    match walker.path.walk(walker.habitat.map(), to, pace) {
        Leg::OutOfTime => motion,
        Leg::Arrived => on_arrival(walker),
        Leg::Blocked => Motion::ADRIFT,
    }
}
