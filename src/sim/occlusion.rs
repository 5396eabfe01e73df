//! Walls hide what lies behind them (section 3.2.1 of the paper).

use bevy_ecs::prelude::*;

use super::crowd::Crowd;
use super::perception::Percepts;
use super::schedule::Phase;
use super::{Habitat, for_each_animal};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(hide_what_walls_cover.in_set(Phase::Occlusion));
}

fn hide_what_walls_cover(habitat: Res<Habitat>, crowd: Res<Crowd>, mut animals: Query<&mut Percepts>) {
    let map = habitat.map();
    for_each_animal(&mut animals, |percepts| {
        let Percepts { eye, slots } = percepts.into_inner();
        if slots.is_empty() {
            return;
        }
        let (viewpoint, spots) = (map.viewpoint(*eye), crowd.spots());
        let plain = move_forward(slots, |slot| viewpoint.plainly_sees(&spots[slot as usize]));
        let seen = plain + move_forward(&mut slots[plain..], |slot| viewpoint.sees(&spots[slot as usize]));
        slots.truncate(seen);
    });
}

/// Brings the slots that pass the test to the front, without a branch, and counts them.
#[inline(always)]
fn move_forward(slots: &mut [u32], test: impl Fn(u32) -> bool) -> usize {
    let mut passed = 0;
    for index in 0..slots.len() {
        let passes = test(slots[index]);
        slots.swap(passed, index);
        passed += usize::from(passes);
    }
    passed
}
