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
        if !slots.is_empty() {
            let viewpoint = map.viewpoint(*eye);
            let (all, mut seen) = (slots.as_mut_slice(), 0);
            for index in 0..all.len() {
                all[seen] = all[index];
                seen += usize::from(viewpoint.sees(crowd.member(all[index]).at));
            }
            slots.truncate(seen);
        }
    });
}
