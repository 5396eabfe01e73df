//! Errands by the fuzzy navigator. A mouse that uses it is given no route: only its sensor, and where its goal lies.

use serde::{Deserialize, Serialize};

use super::journey::Errand;
use super::motion::{Haste, Motion, Walker};
use super::path::{Leg, Pace};
use super::population::Mouse;
use super::whole::{One, Whole};
use super::{Habitat, LONGEST_SHORT_STEP_S, Simulation};
use crate::level::{Level, Wayfinding};
use crate::map::{Point, Side};
use crate::navigation::{Escape, Reasoning, Scan, Situation, explain};

/// It gives up after the time to go this many times the straight distance, and this many sensor cells more.
const LONGEST_DETOUR: f64 = 20.0;
const SPARE_CELLS: f64 = 2000.0;

/// One errand by the navigator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Voyage {
    goal: Point,
    /// It stops this far before its goal.
    short_m: f64,
    escape: Escape,
    decisions_left: u32,
    decision: Option<Decision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Decision {
    at: Point,
    situation: Situation,
    course: Point,
    /// Of the gait's speed.
    speed_share: f64,
    /// It holds for as long as the gait would take to go this far.
    left_m: f64,
}

/// A navigating mouse's last decision, for the inspector.
#[derive(Clone, Debug, PartialEq)]
pub struct Navigation {
    /// Where it was made.
    pub at: Point,
    pub situation: Situation,
    pub reasoning: Reasoning,
    /// Set if the escape routine has overruled the behaviours, with the side of any wall that it skirts.
    pub escape: Option<Option<Side>>,
    pub course: Point,
    pub speed_share: f64,
}

impl Navigation {
    /// In radians to the left.
    pub fn turn(&self) -> f32 {
        let facing = self.situation.facing;
        libm::atan2(facing.perp_dot(self.course), facing.dot(self.course)) as f32
    }
}

/// A long step has no room for ten decisions a second.
pub(super) fn is_chosen(one: &One, level: &Level) -> bool {
    level.params.dt <= LONGEST_SHORT_STEP_S && level.wayfinding(one.origin.0, one.rodent.species) == Wayfinding::Fuzzy
}

/// Starts a voyage or, after a stop, goes on with it. False if it has been given up, which is all that tells a
/// navigator that there is no way.
pub(super) fn set_out(one: &mut One, habitat: &Habitat, errand: Errand, goal: Point, short_m: f64) -> bool {
    let goes_on = *one.errand == errand;
    match one.route.voyage.as_deref_mut().filter(|voyage| voyage.goal == goal) {
        Some(Voyage { decisions_left: 0, .. }) => {
            // Once the errand is dropped, the next attempt is refused too, so that the mouse chooses another goal.
            one.route.voyage.take_if(|_| !goes_on);
            return false;
        }
        Some(voyage) if goes_on => voyage.decision.iter_mut().for_each(|decision| decision.left_m = 0.0),
        _ => {
            let settings = habitat.params().navigation();
            let longest_m = LONGEST_DETOUR * one.path.end().distance(goal) + SPARE_CELLS * settings.cell_m;
            let (escape, decisions_left) = (Escape::default(), (longest_m / settings.stride_m()) as u32);
            one.route.voyage = Some(Box::new(Voyage { goal, short_m, escape, decisions_left, decision: None }));
        }
    }
    true
}

/// Carries out one decision, or as much of it as there is time for.
pub(super) fn go_on(walker: &mut Walker, pace: Pace) -> Motion {
    let (level, map, here, now_s) =
        (&walker.habitat.level, walker.habitat.map(), walker.path.end(), walker.path.end_s());
    let (Some(voyage), settings) = (walker.route.voyage.as_deref_mut(), level.params.navigation()) else {
        return Motion::ADRIFT;
    };
    let decision = match &mut voyage.decision {
        Some(decision) if decision.left_m > 0.0 => decision,
        last => {
            let stop = voyage.goal.move_towards(here, voyage.short_m);
            if here.distance(stop) <= settings.arrival_m() && map.in_sight(here, voyage.goal) {
                return Motion::Bound { next: stop, haste: Haste::None };
            }
            let Some(left) = voyage.decisions_left.checked_sub(1) else { return Motion::ADRIFT };
            voyage.decisions_left = left;
            let facing = walker.path.course();
            let scan = Scan::take(map, here, facing, &settings, || walker.dice.unit());
            let situation = Situation::new(scan, facing, voyage.goal - here, &settings);
            let (step, left_m) =
                (level.navigator().decide(&mut voyage.escape, &situation, &settings), settings.stride_m());
            last.insert(Decision {
                at: here,
                situation,
                course: step.course,
                speed_share: step.length_m / left_m,
                left_m,
            })
        }
    };
    let end_s = now_s + decision.left_m / pace.speed_m_s;
    let (until_s, course) = (end_s.min(pace.until_s), decision.course);
    decision.left_m = (end_s - until_s) * pace.speed_m_s;
    let pace = Pace { speed_m_s: decision.speed_share * pace.speed_m_s, until_s };
    if pace.speed_m_s == 0.0 || walker.path.walk(map, here + course * settings.cell_m, pace) == Leg::Blocked {
        walker.path.stay_facing(course, until_s);
    }
    Motion::Navigating
}

/// The behaviours' reasoning is worked out afresh, because a step keeps only what the sensor read.
pub(super) fn inspect(mouse: &Mouse, level: &Level) -> Option<Navigation> {
    let on_its_way = |voyage: &&Voyage| mouse.errand.goal().is_some_and(|(goal, _)| goal == voyage.goal);
    let (voyage, settings) = (mouse.route.voyage.as_deref().filter(on_its_way)?, level.params.navigation());
    let Decision { at, situation, course, speed_share, .. } =
        voyage.decision.filter(|decision| decision.situation.scan.range == settings.range_cells)?;
    let reasoning = explain(level.navigator().rules(), &situation, settings.optimism);
    Some(Navigation {
        at,
        situation,
        reasoning,
        escape: voyage.escape.detour().filter(|_| settings.escape),
        course,
        speed_share,
    })
}

impl Simulation {
    /// After an edit, a mouse whose way of finding its goal has changed sets out again.
    pub(super) fn follow_wayfinding(&mut self) {
        let level = self.level().clone();
        for mut one in self.world.query::<Whole>().iter_mut(&mut self.world) {
            let is_under_way = matches!(*one.motion, Motion::Navigating | Motion::Bound { haste: Haste::None, .. });
            if is_under_way && one.route.voyage.is_some() != is_chosen(&one, &level) {
                *one.motion = Motion::ADRIFT;
            }
        }
    }
}
