//! What a mouse notices as it goes: food by sight or smell, nests, the bait of traps, and exits.

use smallvec::SmallVec;

use super::habitat::RUNWAY_LEG_M;
use super::journey::{self, Errand};
use super::places::Place;
use super::records::Fate;
use super::sites::{Fixture, Kind};
use super::whole::{One, Surroundings};
use super::{Habitat, foraging, home, long_step, trapping};
use crate::map::{Point, nearest_on_segment};

/// A fixture that might be noticed from a place.
#[derive(Clone, Copy)]
pub(super) struct Nearby {
    site: u32,
    /// It is food, and within `smell_m` of the place's middle by way of any corners.
    smelt: bool,
}

fn list_round(habitat: &Habitat, middle: Point, side_m: f64) -> Box<[Nearby]> {
    let params = habitat.params();
    let nearby = (0..).zip(&habitat.fixtures.list).filter_map(|(site, &Fixture { at, kind, .. })| {
        let range_m = match kind {
            Kind::Food { .. } | Kind::Nest => params.perception_m,
            // The last leg may have passed it.
            Kind::Trap { bait_m: range_m, .. } | Kind::Exit { radius_m: range_m, .. } => {
                range_m + side_m.max(RUNWAY_LEG_M)
            }
        };
        let way_m = || {
            let turns = habitat.map().straightened(middle, &habitat.route(middle, at)?);
            Some(turns.iter().fold((middle, 0.0), |(from, sum_m), &to| (to, sum_m + from.distance(to))).1)
        };
        let may_smell = matches!(kind, Kind::Food { .. }) && at.distance(middle) < params.smell_m;
        let smelt =
            may_smell && (habitat.map().can_walk(middle, at) || way_m().is_some_and(|way_m| way_m < params.smell_m));
        (smelt || at.distance(middle) <= range_m + 1.5 * side_m).then_some(Nearby { site, smelt })
    });
    nearby.collect()
}

/// The animal has just come from `from` to where it is, in `place`.
pub(super) fn notice(one: &mut One, around: &mut Surroundings, place: Place, from: Point, now_s: f64) {
    let (habitat, here) = (&*around.habitat, one.path.end());
    let (map, params, side_m) = (habitat.map(), habitat.params(), around.places.side_m(habitat.map()));
    let nearby = match habitat.fixtures.list[..] {
        [] => &[],
        _ => around.places.round(map, place, |middle| list_round(habitat, middle, side_m)),
    };
    let is_within =
        |eye: Point, at: Point, range_m: f64| eye.distance_squared(at) <= range_m * range_m && map.in_sight(eye, at);
    let passes = |at: Point, range_m: f64| is_within(nearest_on_segment(at, from, here), at, range_m);
    let mut met = SmallVec::<[usize; 2]>::new();
    for &Nearby { site, smelt } in nearby.iter() {
        let Fixture { at, ref kind, .. } = habitat.fixtures.list[site as usize];
        match *kind {
            Kind::Food { .. } if !one.memory.knows(at) && (smelt || passes(at, params.perception_m)) => {
                one.memory.learn(at, here, now_s);
                foraging::review(one, params);
                if matches!(*one.errand, Errand::Search(_)) && one.memory.knows(at) {
                    journey::cancel(one);
                }
            }
            Kind::Nest if home::wants(one, at) && passes(at, params.perception_m) => one.home.at = Some(at),
            Kind::Trap { bait_m: range_m, .. } | Kind::Exit { radius_m: range_m, .. } => {
                let stray_m =
                    if around.clock.is_long() { long_step::stray_m(one, params, from.distance(here)) } else { 0.0 };
                met.extend(passes(at, range_m + stray_m).then_some(site as usize));
            }
            _ => {}
        }
    }
    let lures =
        |it: &Nearby| matches!(habitat.fixtures.list[it.site as usize].kind, Kind::Trap { .. } | Kind::Exit { .. });
    (one.whereabouts.lively, one.whereabouts.lured) =
        (!nearby.is_empty(), nearby.iter().any(|it| params.perception_m < side_m || lures(it)));
    for site in met {
        match around.habitat.fixtures.list[site] {
            _ if !one.is_at_large() => {}
            Fixture { kind: Kind::Trap { .. }, .. } => trapping::tempt(one, around, site, now_s),
            _ if one.home.at.is_some() && !matches!(*one.errand, Errand::Search(_)) => {}
            Fixture { at, .. } if one.whereabouts.meets_anew(at, now_s) => {
                around.end_life(one, Fate::Emigrated, None, now_s)
            }
            _ => {}
        }
    }
}

/// A founder starts by knowing the food within `familiar_m`, and the nearest nest.
pub(super) fn known_from(habitat: &Habitat, here: Point) -> (Vec<Point>, Option<Point>) {
    let familiar_m = habitat.params().familiar_m;
    let near = habitat.fixtures.list.iter().filter(|it| familiar_m > 0.0 && it.at.distance(here) <= familiar_m);
    let near = Vec::from_iter(
        near.filter(|it| matches!(it.kind, Kind::Food { .. } | Kind::Nest) && habitat.runways().joins(here, it.at)),
    );
    let nest = crate::map::nearest(here, near.iter().filter(|it| it.kind == Kind::Nest), |it| it.at).map(|it| it.at);
    (near.iter().filter(|it| it.kind != Kind::Nest).map(|it| it.at).collect(), nest)
}
