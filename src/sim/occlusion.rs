//! Walls hide what lies behind them (section 3.2.1 of the paper).

use bevy_ecs::prelude::*;

use super::path::Path;
use super::perception::{Gaze, InView, PerceptionDisc, Percepts};
use super::rodent::Rodent;
use super::schedule::Phase;
use super::{Effort, Habitat, for_each_animal};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(hide_what_walls_cover.in_set(Phase::Occlusion));
}

/// Where a wall hides the nearest, the nearest that is in sight takes its place.
fn hide_what_walls_cover(
    habitat: Res<Habitat>,
    in_view: Res<InView>,
    mut animals: Query<(&PerceptionDisc, &Path, &Rodent, &mut Percepts)>,
) {
    let look_again = |gaze: Gaze, rodent: &Rodent, percepts: &mut Percepts| {
        let is_clear = |at| habitat.map().in_sight(gaze.eye, at);
        if percepts.mate.is_some_and(|slot| !is_clear(in_view.mate(slot, rodent).at)) {
            percepts.mate = in_view.nearest_mate(gaze, rodent, is_clear);
        }
        if percepts.danger.is_some_and(|slot| !is_clear(in_view.danger(slot).at)) {
            percepts.danger = in_view.nearest_danger(gaze, is_clear);
        }
    };
    for_each_animal(
        &mut animals,
        Effort::Glance,
        #[inline(always)]
        |(disc, path, rodent, mut percepts)| {
            if percepts.mate.or(percepts.danger).is_some() {
                look_again(Gaze { eye: path.end(), radius_m: disc.radius_m }, rodent, &mut percepts);
            }
        },
    );
}
