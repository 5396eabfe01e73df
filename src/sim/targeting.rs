//! An animal that wants a mate makes for the nearest in sight. `journey` sees to targets that are remembered.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::desire::Reason;
use super::event::{Event, EventKind, Log};
use super::mating::Courtship;
use super::motion::Motion;
use super::path::Path;
use super::perception::{InView, Percepts};
use super::rodent::{AgentId, Rodent};
use super::schedule::Choice;
use super::{Clock, Effort, Habitat, for_each_animal};
use crate::map::Point;

/// An animal aims to stop this many body lengths short: a little within the distance at which it meets things.
pub(super) const STOP_SHORT: f64 = 0.8;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(choose_targets.in_set(Choice::Mates));
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Target {
    #[default]
    None,
    Mate {
        id: AgentId,
        at: Point,
    },
}

impl Target {
    pub(super) fn mate(self) -> Option<AgentId> {
        if let Self::Mate { id, .. } = self { Some(id) } else { None }
    }

    pub(super) fn at(self) -> Option<Point> {
        if let Self::Mate { at, .. } = self { Some(at) } else { None }
    }
}

type Chooser<'a> =
    (&'a AgentId, &'a Rodent, &'a Reason, &'a Courtship, &'a Path, &'a Percepts, &'a mut Target, &'a mut Motion);

fn choose_targets(
    habitat: Res<Habitat>,
    clock: Res<Clock>,
    in_view: Res<InView>,
    log: Res<Log>,
    mut animals: Query<Chooser>,
) {
    let short_m = STOP_SHORT * habitat.params().body_length_m;
    for_each_animal(
        &mut animals,
        Effort::Glance,
        #[inline(always)]
        |(&id, rodent, reason, courtship, path, percepts, mut target, mut motion)| {
            // A courting pair steer by each other, which `mating` sees to.
            if !matches!(courtship, Courtship::Single) {
                return;
            }
            let Some(mate) =
                percepts.mate.filter(|_| *reason == Reason::SeesMate).map(|slot| in_view.mate(slot, rodent))
            else {
                if target.mate().is_some() {
                    *target = Target::None;
                }
                if matches!(*motion, Motion::Approach { .. }) {
                    *motion = Motion::ADRIFT;
                }
                return;
            };
            if target.mate() != Some(mate.id) {
                log.record(Event::new(clock.start_s(), EventKind::Sighting, id, Some(mate.id), path.end()));
            }
            *target = Target::Mate { id: mate.id, at: mate.at };
            if !matches!(*motion, Motion::Halted { .. } | Motion::Dodging { .. }) {
                *motion = Motion::Approach { to: mate.at, short_m };
            }
        },
    );
}
