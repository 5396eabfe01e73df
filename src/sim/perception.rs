//! An animal that is awake perceives everything within its disc. Walls are left to `occlusion`.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::crowd::{Crowd, Member, Presence};
use super::mating::Courtship;
use super::motion::{Halt, Haste, Motion};
use super::neighbours::Neighbours;
use super::path::Path;
use super::rodent::{AgentId, Breeding, Rodent};
use super::schedule::Phase;
use super::{Habitat, for_each_animal};
use crate::map::Point;

const BATCH: usize = 16;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((gather_crowd, perceive).chain().in_set(Phase::Perception));
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Percepts)]
pub(super) struct PerceptionDisc {
    pub(super) radius_m: f64,
}

/// Made anew every tick, so no part of a snapshot.
#[derive(Component, Default)]
pub(super) struct Percepts {
    /// Where the animal is. It is copied here so that several phases need not fetch its whole path.
    pub(super) eye: Point,
    /// Places in this tick's `Crowd`, in no meaningful order.
    pub(super) slots: Vec<u32>,
}

impl Percepts {
    pub(super) fn members<'a>(&self, crowd: &'a Crowd) -> impl Iterator<Item = &'a Member> + Clone {
        self.slots.iter().map(|&slot| crowd.member(slot))
    }
}

pub(super) fn is_available(rodent: &Rodent, courtship: &Courtship, motion: &Motion) -> bool {
    let is_at_ease = match motion {
        Motion::Halted { why, .. } => matches!(why, Halt::Sniffing { .. } | Halt::Feeding { .. } | Halt::Arrived),
        Motion::Bound { haste, .. } => *haste != Haste::Fleeing,
        _ => true,
    };
    rodent.breeding == Breeding::Ready && *courtship == Courtship::Single && is_at_ease
}

/// How an animal looks to others, unless it is in a nest or a trap.
pub(super) fn presence(id: AgentId, rodent: &Rodent, courtship: &Courtship, motion: &Motion) -> Option<Presence> {
    let (species, sex, available) = (rodent.species, rodent.sex, is_available(rodent, courtship, motion));
    (!motion.is_withdrawn()).then_some(Presence::Mouse { id, species, sex, available })
}

fn gather_crowd(
    habitat: Res<Habitat>,
    neighbours: Res<Neighbours>,
    mut crowd: ResMut<Crowd>,
    mut animals: Query<(&AgentId, &Path, &Rodent, &Courtship, &Motion, &mut Percepts)>,
) {
    let mice = animals.iter_mut().filter_map(|(&id, path, rodent, courtship, motion, mut percepts)| {
        percepts.eye = path.end();
        Some(Member { at: path.end(), presence: presence(id, rodent, courtship, motion)? })
    });
    let alarming = neighbours.0.iter().filter(|other| other.is_alarming());
    let dangers = alarming.map(|other| Member { at: other.path.end(), presence: Presence::Danger(other.id) });
    crowd.rebuild(habitat.map(), habitat.params().perception_m, mice.chain(dangers));
}

fn perceive(crowd: Res<Crowd>, mut animals: Query<(&AgentId, &PerceptionDisc, &Motion, &mut Percepts)>) {
    for_each_animal(&mut animals, |(&own_id, disc, motion, percepts)| {
        let Percepts { eye, slots } = percepts.into_inner();
        slots.clear();
        if !motion.perceives() {
            return;
        }
        let (eye, radius2) = (*eye, disc.radius_m * disc.radius_m);
        for run in crowd.runs_near(eye, disc.radius_m) {
            // Every candidate is written down, and kept by moving on. A branch would be mispredicted half the time.
            for (batch, first) in
                crowd.spots()[run.start as usize..run.end as usize].chunks(BATCH).zip(run.step_by(BATCH))
            {
                let (mut found, mut count) = ([0; BATCH], 0);
                for (spot, slot) in batch.iter().zip(first..) {
                    found[count % BATCH] = slot;
                    count += usize::from(spot.at.distance_squared(eye) <= radius2);
                }
                // Copying all of a fixed length is faster than copying the few that count.
                let kept = slots.len() + count;
                slots.extend_from_slice(&found);
                slots.truncate(kept);
            }
        }
        if let Some(own) = slots.iter().position(|&slot| crowd.member(slot).presence.mouse() == Some(own_id)) {
            slots.swap_remove(own);
        }
    });
}
