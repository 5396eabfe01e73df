//! Walls hide what lies behind them (section 3.2.1 of the paper).

use bevy_ecs::prelude::*;

use super::crowd::Crowd;
use super::path::Path;
use super::perception::Percepts;
use super::schedule::Phase;
use super::{Habitat, for_each_animal};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(hide_what_walls_cover.in_set(Phase::Occlusion));
}

fn hide_what_walls_cover(habitat: Res<Habitat>, crowd: Res<Crowd>, mut animals: Query<(&Path, &mut Percepts)>) {
    let map = habitat.map();
    for_each_animal(&mut animals, |(path, mut percepts)| {
        let eye = path.end();
        percepts.0.retain(|slot| map.in_sight(eye, crowd.member(*slot).at));
    });
}
