//! A mouse that comes within range of a set trap's bait may go in.

use super::event::EventKind;
use super::journey::{self, Errand};
use super::motion::{Halt, Motion};
use super::records::{Capture, Fate};
use super::sites::{Fixture, Kind};
use super::whole::{One, Surroundings};
use crate::level::{Occasion, TrapKind};

/// The night for which a trap is set, if it is set and has caught nothing yet.
fn open_for(around: &Surroundings, site: usize, now_s: f64) -> Option<Occasion> {
    let Kind::Trap { schedule, .. } = around.habitat.fixtures.list.get(site)?.kind else { return None };
    schedule.at(now_s, around.habitat.params().start_time).filter(|_| now_s >= around.sites.0[site].shut_until_s)
}

/// The mouse is within range of the bait.
pub(super) fn tempt(one: &mut One, around: &Surroundings, site: usize, now_s: f64) {
    let Fixture { at, kind: Kind::Trap { capture_probability, .. }, .. } = around.habitat.fixtures.list[site] else {
        return;
    };
    let shyness = if one.life.captures > 0 { around.habitat.params().trap_shyness } else { 0.0 };
    if open_for(around, site, now_s).is_some()
        && one.whereabouts.meets_anew(at, now_s)
        && one.dice.chance(capture_probability * (1.0 - shyness))
    {
        journey::begin(one, &around.habitat, Errand::Bait(at, site as u32));
    }
}

/// The mouse has reached the trap, which another may have sprung first.
pub(super) fn spring(one: &mut One, around: &mut Surroundings, site: usize, now_s: f64) {
    let Some(Occasion { session, occasion, check_s, .. }) = open_for(around, site, now_s) else { return };
    let Fixture { at, kind, number, .. } = around.habitat.fixtures.list[site];
    let killed = matches!(kind, Kind::Trap { kind: TrapKind::Kill, .. });
    let (id, species, sex, stage) = (*one.id, one.rodent.species, one.rodent.sex, one.rodent.stage());
    let recapture = one.life.captures > 0;
    let capture =
        Capture { t_s: now_s, id, species, sex, stage, trap: number, session, occasion, recapture, killed, at };
    around.ledger.notes.captures.push(capture);
    around.ledger.tally.captures += 1;
    around.sites.0[site].captures += 1;
    around.sites.0[site].shut_until_s = check_s;
    one.life.captures += 1;
    around.record(EventKind::Capture, one, None, now_s);
    if killed {
        around.end_life(one, Fate::Trap, None, now_s);
    } else {
        one.halt(Halt::Trapped { until_s: check_s });
    }
}

pub(super) fn release(one: &mut One, around: &Surroundings, now_s: f64) {
    *one.motion = Motion::ADRIFT;
    around.record(EventKind::Release, one, None, now_s);
}
