//! An animal that wants a mate makes for the nearest in sight. `journey` sees to targets that are remembered.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::crowd::{Crowd, Member};
use super::desire::Reason;
use super::event::{Event, EventKind, Log};
use super::mating::{self, Courtship};
use super::motion::Motion;
use super::perception::Percepts;
use super::rodent::{AgentId, Rodent};
use super::schedule::Choice;
use super::{Clock, Habitat, for_each_animal};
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

type Chooser<'a> = (&'a AgentId, &'a Rodent, &'a Reason, &'a Courtship, &'a Percepts, &'a mut Target, &'a mut Motion);

fn choose_targets(
    habitat: Res<Habitat>,
    clock: Res<Clock>,
    crowd: Res<Crowd>,
    log: Res<Log>,
    mut animals: Query<Chooser>,
) {
    let short_m = STOP_SHORT * habitat.params().body_length_m;
    for_each_animal(&mut animals, |(&id, rodent, reason, courtship, percepts, mut target, mut motion)| {
        // A courting pair steer by each other, which `mating` sees to.
        if *courtship != Courtship::Single {
            return;
        }
        let (eye, seen) = (percepts.eye, percepts.members(&crowd));
        let mates = seen.filter(|member| mating::suits(rodent, member.presence));
        let chosen = (*reason == Reason::SeesMate).then(|| nearest(eye, mates)).flatten();
        let chosen = chosen.map_or(Target::None, |mate| Target::Mate { id: mate.presence.id(), at: mate.at });
        if let Some(mate) = chosen.mate().filter(|&mate| target.mate() != Some(mate)) {
            log.record(Event::new(clock.start_s(), EventKind::Sighting, id, Some(mate), eye));
        }
        *target = chosen;
        match (*motion, chosen.at()) {
            (Motion::Halted { .. } | Motion::Dodging { .. }, _) => {}
            (_, Some(to)) => *motion = Motion::Approach { to, short_m },
            (Motion::Approach { .. }, None) => *motion = Motion::ADRIFT,
            (_, None) => {}
        }
    });
}

/// Ties go by number, never by the order of the list.
pub(super) fn nearest<'a>(to: Point, members: impl Iterator<Item = &'a Member>) -> Option<&'a Member> {
    members.min_by_key(|member| (member.at.distance_squared(to).to_bits(), member.presence.id()))
}
