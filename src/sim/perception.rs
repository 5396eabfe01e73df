//! An animal that is awake perceives everything within its disc. Walls are left to `occlusion`.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::crowd::{Crowd, Member, Presence};
use super::foraging::Larder;
use super::mating::Courtship;
use super::motion::{Halt, Motion};
use super::path::Path;
use super::rodent::{AgentId, Breeding, Rodent};
use super::schedule::Phase;
use super::{Habitat, for_each_animal};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems((gather_crowd, perceive).chain().in_set(Phase::Perception));
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Percepts)]
pub(super) struct PerceptionDisc {
    pub(super) radius_m: f64,
}

/// Slots in this tick's `Crowd`, in no meaningful order. Made anew every tick, so no part of a snapshot.
#[derive(Component, Default)]
pub(super) struct Percepts(pub(super) SmallVec<[u32; 14]>);

impl Percepts {
    pub(super) fn members<'a>(&self, crowd: &'a Crowd) -> impl Iterator<Item = &'a Member> {
        self.0.iter().map(|&slot| crowd.member(slot))
    }
}

pub(super) fn is_available(rodent: &Rodent, courtship: &Courtship, motion: &Motion) -> bool {
    rodent.breeding == Breeding::Ready && *courtship == Courtship::Single && motion.halt() != Some(Halt::Asleep)
}

fn gather_crowd(
    habitat: Res<Habitat>,
    larder: Res<Larder>,
    mut crowd: ResMut<Crowd>,
    animals: Query<(&AgentId, &Path, &Rodent, &Courtship, &Motion)>,
) {
    let mice = animals.iter().map(|(&id, path, rodent, courtship, motion)| {
        let available = is_available(rodent, courtship, motion);
        Member { at: path.end(), presence: Presence::Mouse { id, sex: rodent.sex, available } }
    });
    let food = larder.0.iter().map(|&at| Member { at, presence: Presence::Food });
    crowd.rebuild(habitat.map().size_m(), habitat.params().perception_m, mice.chain(food));
}

fn perceive(crowd: Res<Crowd>, mut animals: Query<(&AgentId, &Path, &PerceptionDisc, &Motion, &mut Percepts)>) {
    for_each_animal(&mut animals, |(own_id, path, disc, motion, percepts)| {
        let percepts = &mut percepts.into_inner().0;
        percepts.clear();
        if motion.halt() != Some(Halt::Asleep) {
            crowd.each_within(path.end(), disc.radius_m, |slot, member| {
                if !matches!(member.presence, Presence::Mouse { id, .. } if id == *own_id) {
                    percepts.push(slot);
                }
            });
        }
    });
}
