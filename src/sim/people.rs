//! A person goes to each stop of a daily routine at its hour, and then to bed.

use super::Habitat;
use super::clock::hour;
use super::neighbours::{Doing, Other};
use super::path::Leg;
use crate::level::{Stop, Thing};

const WALKING_M_S: f64 = 1.2;
/// One with no routine gets up at this hour, and stays where the bed is.
const RISING_HOUR: f64 = 6.0;

pub(super) fn act(person: &mut Other, habitat: &Habitat) {
    let Some(Thing::Person { at: bed, routine, bed_hour }) = habitat.level.things.get(person.origin) else {
        return person.wait(Doing::Still, 3600.0);
    };
    if person.turns.is_empty() {
        let (here, now_h) = (person.path.end(), hour(habitat.params(), person.path.end_s()));
        let rising = routine.is_empty().then_some(Stop { hour: RISING_HOUR, at: *bed });
        let stops = routine.iter().copied().chain(rising).map(|stop| (stop, Doing::Still));
        let stops = stops.chain([(Stop { hour: *bed_hour, at: *bed }, Doing::Asleep)]);
        let since_h = |(stop, _): &(Stop, Doing)| (now_h - stop.hour).rem_euclid(24.0);
        let next_in_h = 24.0 - stops.clone().map(|stop| since_h(&stop)).fold(0.0, f64::max);
        let Some((stop, doing)) = stops.min_by(|a, b| since_h(a).total_cmp(&since_h(b))) else { return };
        match habitat.walk(here, stop.at).filter(|turns| turns.last().is_some_and(|to| to.distance(here) > 1e-6)) {
            Some(turns) => person.turns = turns.into_iter().rev().collect(),
            None => return person.wait(doing, next_in_h * 3600.0 + 1e-3),
        }
    }
    let Some(&to) = person.turns.last() else { return };
    person.doing = Doing::Moving;
    match person.stride(habitat, to, WALKING_M_S, 0.75 * habitat.params().place_m) {
        Leg::Arrived => _ = person.turns.pop(),
        Leg::OutOfTime => {}
        Leg::Blocked => {
            person.turns.clear();
            person.wait(Doing::Still, 60.0);
        }
    }
}
