//! A vehicle drives by day with the road's edge on its right, and parks now and then.

use super::Habitat;
use super::clock::{hour, is_night};
use super::neighbours::{Doing, Other};
use super::path::Leg;
use super::runway::Runway;
use crate::map::Side;

const DRIVING_M_S: f64 = 6.0;
const STRIDE_M: f64 = 6.0;
/// The chance of parking after each stride, and the mean time parked.
const PARKING_SHARE: f64 = 0.02;
const PARKED_S: f64 = 1200.0;
/// The chance of crossing over, at each turn, to follow another edge.
const CROSSING_SHARE: f64 = 0.05;

pub(super) fn act(vehicle: &mut Other, habitat: &Habitat) {
    let (here, dice) = (vehicle.path.end(), &mut vehicle.dice);
    let parked_s = dice.between(0.5, 1.5) * PARKED_S;
    if is_night(hour(habitat.params(), vehicle.path.end_s())) || dice.chance(PARKING_SHARE) {
        return vehicle.wait(Doing::Still, parked_s);
    }
    let to = Runway::onward(&mut vehicle.runway, habitat.roads(), here, dice, |runway, node, dice| {
        let across = dice.chance(CROSSING_SHARE).then(|| dice.pick(&node.across)).flatten();
        let on_the_right = Runway { side: Side::Right, ..runway };
        if let Some(&node) = across { Runway::new(node, dice) } else { on_the_right.along(node, dice) }
    });
    vehicle.doing = Doing::Moving;
    if to.is_none_or(|to| to == here || vehicle.stride(habitat, to, DRIVING_M_S, STRIDE_M) == Leg::Blocked) {
        vehicle.runway = None;
        vehicle.wait(Doing::Still, parked_s);
    }
}
