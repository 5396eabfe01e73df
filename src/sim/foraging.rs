//! A hungry mouse that reaches food stops for a meal.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::event::{Event, EventKind, Log};
use super::motion::{Halt, Motion};
use super::path::Path;
use super::rodent::AgentId;
use super::schedule::Encounter;
use super::targeting::Target;
use super::{Clock, Habitat};
use crate::level::{Level, Params, Thing};
use crate::map::Point;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(feed.in_set(Encounter::Feeding));
}

/// Where the food is.
#[derive(Resource)]
pub(super) struct Larder(pub(super) Vec<Point>);

impl Larder {
    pub(super) fn of(level: &Level) -> Self {
        let food = level.things.iter().filter(|thing| matches!(thing, Thing::Food { .. }));
        Self(food.filter_map(|food| level.map.nearest_free_place(food.at()?)).collect())
    }
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Appetite {
    hungry_from_s: f64,
}

impl Appetite {
    pub(super) fn new(params: &Params, now_s: f64, dice: &mut Dice) -> Self {
        Self { hungry_from_s: now_s + dice.unit() * params.meal_interval_s }
    }

    pub(super) fn lose_interest(&mut self, until_s: f64) {
        self.hungry_from_s = self.hungry_from_s.max(until_s);
    }

    pub(super) fn is_hungry(&self, now_s: f64) -> bool {
        now_s >= self.hungry_from_s
    }
}

type Diner<'a> = (&'a AgentId, &'a Path, &'a Target, &'a mut Motion, &'a mut Appetite, &'a mut Dice);

fn feed(habitat: Res<Habitat>, clock: Res<Clock>, log: Res<Log>, mut animals: Query<Diner>) {
    let (params, now_s) = (habitat.params(), clock.end_s());
    animals.iter_mut().for_each(|(&id, path, target, mut motion, mut appetite, mut dice)| match (*motion, *target) {
        (Motion::Approach { .. }, Target::Food { at }) if at.distance(path.end()) <= params.body_length_m => {
            let until_s = now_s + params.meal_s;
            *motion = Motion::Halted {
                why: Halt::Feeding { until_s },
                facing: (at - path.end()).normalize_or(path.course()),
            };
            appetite.hungry_from_s = until_s + dice.between(0.5, 1.5) * params.meal_interval_s;
            log.record(Event { t_s: now_s, kind: EventKind::Feeding, id, other: None, at: path.end() });
        }
        (Motion::Halted { why: Halt::Feeding { until_s }, .. }, _) if now_s >= until_s || target.mate().is_some() => {
            *motion = Motion::ADRIFT
        }
        _ => {}
    });
}
