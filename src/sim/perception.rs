//! An animal that is awake perceives everything within its disc. Walls are left to `occlusion`.
//!
//! Only the nearest mate and the nearest danger can change what it does, so no other is looked for.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::crowd::{Crowd, LEAST_SQUARE, Placed, Slot};
use super::mating::Courtship;
use super::motion::{Halt, Haste, Motion};
use super::neighbours::Neighbours;
use super::path::Path;
use super::rodent::{AgentId, Breeding, Rodent};
use super::schedule::Phase;
use super::{Effort, Habitat, for_each_animal, list_from_animals};
use crate::level::{Sex, SpeciesId};
use crate::map::Point;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((gather, perceive).chain().in_set(Phase::Perception));
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Percepts)]
pub(super) struct PerceptionDisc {
    pub(super) radius_m: f64,
}

/// A mouse or a danger, where it was at the start of the tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub(super) at: Point,
    pub(super) id: AgentId,
    /// `None` for a danger.
    kind: Option<(SpeciesId, Sex)>,
}

impl Placed for Seen {
    fn at(&self) -> Point {
        self.at
    }
}

/// All that there is to perceive in this tick.
#[derive(Resource, Default)]
pub(super) struct InView {
    unsorted: Vec<Seen>,
    /// The mice that are free and ready to mate, by sex.
    mates: [Crowd<Seen>; 2],
    /// The cats, people and vehicles that would alarm a mouse.
    dangers: Crowd<Seen>,
}

/// Where an animal looks from, and how far.
#[derive(Clone, Copy)]
pub(super) struct Gaze {
    pub(super) eye: Point,
    pub(super) radius_m: f64,
}

impl InView {
    pub(super) fn has_danger(&self) -> bool {
        !self.dangers.members().is_empty()
    }

    pub(super) fn mate(&self, slot: Slot, seeker: &Rodent) -> Seen {
        self.mates_of(seeker).members()[slot as usize]
    }

    pub(super) fn danger(&self, slot: Slot) -> Seen {
        self.dangers.members()[slot as usize]
    }

    fn mates_of(&self, seeker: &Rodent) -> &Crowd<Seen> {
        &self.mates[usize::from(seeker.sex == Sex::Female)]
    }

    #[inline(always)]
    pub(super) fn nearest_mate(&self, gaze: Gaze, seeker: &Rodent, is_clear: impl Fn(Point) -> bool) -> Option<Slot> {
        let suits = |seen: &Seen| seen.kind.is_some_and(|(species, _)| species == seeker.species) && is_clear(seen.at);
        self.mates_of(seeker).nearest(gaze.eye, gaze.radius_m, |seen| seen.id.0, suits)
    }

    #[inline(always)]
    pub(super) fn nearest_danger(&self, gaze: Gaze, is_clear: impl Fn(Point) -> bool) -> Option<Slot> {
        self.dangers.nearest(gaze.eye, gaze.radius_m, |seen| seen.id.0, |seen| is_clear(seen.at))
    }
}

/// The nearest of each in this tick's `InView`. Made anew every tick, so no part of a snapshot.
#[derive(Component, Default)]
pub(super) struct Percepts {
    pub(super) mate: Option<Slot>,
    pub(super) danger: Option<Slot>,
}

#[inline]
fn wants_a_mate(rodent: &Rodent, courtship: &Courtship) -> bool {
    matches!((rodent.breeding, courtship), (Breeding::Ready, Courtship::Single))
}

/// Whether it is awake, ready to mate and not otherwise engaged.
#[inline]
pub(super) fn is_available(rodent: &Rodent, courtship: &Courtship, motion: &Motion) -> bool {
    wants_a_mate(rodent, courtship)
        && match motion {
            Motion::Halted { why, .. } => matches!(why, Halt::Sniffing { .. } | Halt::Feeding { .. } | Halt::Arrived),
            Motion::Bound { haste, .. } => *haste != Haste::Fleeing,
            _ => true,
        }
}

fn gather(
    habitat: Res<Habitat>,
    neighbours: Res<Neighbours>,
    in_view: ResMut<InView>,
    mut animals: Query<(&AgentId, &Path, &Rodent, &Courtship, &Motion)>,
) {
    let InView { unsorted, mates, dangers } = in_view.into_inner();
    let (size_m, least_side_m) = (habitat.map().size_m(), LEAST_SQUARE * habitat.params().body_length_m);
    unsorted.clear();
    list_from_animals(
        &mut animals,
        Effort::Glance,
        unsorted,
        #[inline(always)]
        |(&id, path, rodent, courtship, motion), found| {
            if is_available(rodent, courtship, motion) {
                found.push(Seen { at: path.end(), id, kind: Some((rodent.species, rodent.sex)) });
            }
        },
    );
    // Most are ready at the start, and few later.
    unsorted.shrink_to(2 * unsorted.len() + 1024);
    for (crowd, sex) in mates.iter_mut().zip([Sex::Female, Sex::Male]) {
        let of_sex = unsorted.iter().filter(|seen| seen.kind.is_some_and(|kind| kind.1 == sex));
        crowd.rebuild(size_m, least_side_m, of_sex.copied());
    }
    let alarming = neighbours.0.iter().filter(|other| other.is_alarming());
    dangers.rebuild(
        size_m,
        least_side_m,
        alarming.map(|other| Seen { at: other.path.end(), id: other.id, kind: None }),
    );
}

type Perceiver<'a> = (&'a PerceptionDisc, &'a Path, &'a Rodent, &'a Courtship, &'a Motion, &'a mut Percepts);

fn perceive(in_view: Res<InView>, mut animals: Query<Perceiver>) {
    let (in_view, has_danger) = (&*in_view, in_view.has_danger());
    for_each_animal(
        &mut animals,
        Effort::Toil,
        #[inline(always)]
        |(disc, path, rodent, courtship, motion, mut percepts)| {
            let seeks = wants_a_mate(rodent, courtship);
            *percepts.bypass_change_detection() = if (seeks || has_danger) && motion.perceives() {
                look(in_view, Gaze { eye: path.end(), radius_m: disc.radius_m }, seeks.then_some(rodent))
            } else {
                Percepts::default()
            };
        },
    );
}

#[inline(never)]
fn look(in_view: &InView, gaze: Gaze, seeker: Option<&Rodent>) -> Percepts {
    Percepts {
        mate: seeker.and_then(|seeker| in_view.nearest_mate(gaze, seeker, |_| true)),
        danger: in_view.has_danger().then(|| in_view.nearest_danger(gaze, |_| true)).flatten(),
    }
}
