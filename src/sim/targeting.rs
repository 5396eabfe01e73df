//! An animal chooses the nearest thing in sight that meets its desire. With none, it is left to the walls.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::crowd::{Crowd, Member, Presence};
use super::desire::Desire;
use super::event::{Event, EventKind, Log};
use super::mating::{self, Courtship};
use super::motion::Motion;
use super::perception::Percepts;
use super::rodent::{AgentId, Rodent};
use super::schedule::Phase;
use super::{Clock, Habitat, for_each_animal};
use crate::map::Point;

/// An animal aims to stop this many body lengths short: a little within the distance at which it meets things.
const STOP_SHORT: f64 = 0.8;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(choose_targets.in_set(Phase::Targeting));
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Target {
    #[default]
    None,
    Mate {
        id: AgentId,
        at: Point,
    },
    Food {
        at: Point,
    },
}

impl Target {
    pub(super) fn mate(self) -> Option<AgentId> {
        if let Self::Mate { id, .. } = self { Some(id) } else { None }
    }

    pub(super) fn at(self) -> Option<Point> {
        match self {
            Self::Mate { at, .. } | Self::Food { at } => Some(at),
            Self::None => None,
        }
    }

    fn of(member: &Member) -> Self {
        match member.presence {
            Presence::Mouse { id, .. } => Self::Mate { id, at: member.at },
            Presence::Food => Self::Food { at: member.at },
        }
    }
}

type Chooser<'a> = (&'a AgentId, &'a Rodent, &'a Desire, &'a Courtship, &'a Percepts, &'a mut Target, &'a mut Motion);

fn choose_targets(
    habitat: Res<Habitat>,
    clock: Res<Clock>,
    crowd: Res<Crowd>,
    log: Res<Log>,
    mut animals: Query<Chooser>,
) {
    let short_m = STOP_SHORT * habitat.params().body_length_m;
    for_each_animal(&mut animals, |(&id, rodent, desire, courtship, percepts, mut target, mut motion)| {
        // A courting pair steer by each other, which `mating` sees to.
        if *courtship != Courtship::Single {
            return;
        }
        let (eye, seen) = (percepts.eye, percepts.members(&crowd));
        let chosen = match desire {
            Desire::Reproduction => nearest(eye, seen.filter(|member| mating::suits(rodent.sex, member.presence))),
            Desire::Foraging => nearest(eye, seen.filter(|member| member.presence == Presence::Food)),
            Desire::Rest | Desire::None => None,
        };
        let chosen = chosen.map_or(Target::None, Target::of);
        if let Some(mate) = chosen.mate().filter(|&mate| target.mate() != Some(mate)) {
            log.record(Event {
                t_s: clock.start_s(),
                kind: EventKind::Sighting,
                id,
                other: Some(mate),
                at: percepts.eye,
            });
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

/// Ties go by number and then by place, never by the order of the list.
fn nearest<'a>(to: Point, members: impl Iterator<Item = &'a Member>) -> Option<&'a Member> {
    let rank = |member: &Member| (member.presence.mouse(), member.at.x.to_bits(), member.at.y.to_bits());
    members.min_by(|a, b| {
        a.at.distance_squared(to).total_cmp(&b.at.distance_squared(to)).then_with(|| rank(a).cmp(&rank(b)))
    })
}
