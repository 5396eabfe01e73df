//! Contacts: two that are in one place at once, or one after the other within `contact_window_s`.

use super::clock::hour;
use super::places::{Place, Visit, Who};
use super::records::{Contact, Role};
use super::rodent::AgentId;
use super::whole::Surroundings;
use crate::map::Point;

/// In a throng, one that comes in has contacts only with people, and with so many of the last to come before it.
const MOST_CONTACTS: usize = 64;

/// The hour of the run. A pair's contacts within one count once.
pub(super) fn period(t_s: f64) -> u64 {
    (t_s / 3600.0) as u64
}

/// Moves an individual from one place to another, or renews its visit to the same one.
pub(super) fn move_in(
    around: &mut Surroundings,
    (id, who): (AgentId, Who),
    [from, to]: [Option<Place>; 2],
    at: Point,
    now_s: f64,
) {
    let (params, places, ledger) = (around.habitat.params(), &mut *around.places, &mut *around.ledger);
    if let Some(place) = from {
        places.leave(place, id, now_s);
        if !params.contacts {
            // Only a contact would ask about those that left before the first who is still there came.
            let visits = &mut places.of(place).visits;
            visits.drain(..visits.iter().position(Visit::goes_on).unwrap_or(visits.len()));
        }
    }
    let Some(place) = to else { return };
    let before = places.enter(place, id, who, now_s).filter(|before| period(before.entered_s) == period(now_s));
    if !params.contacts {
        return;
    }
    if places.met.0 != period(now_s) {
        places.met.0 = period(now_s);
        places.met.1.clear();
    }
    // Those that had left when it last came here in this hour were counted then.
    let since_s = before.map_or(f64::MIN, |before| before.entered_s).max(now_s - params.contact_window_s);
    let mut met = std::mem::take(&mut places.met.1);
    let most = if places.has_had_others() { usize::MAX } else { MOST_CONTACTS };
    let history = places.of(place);
    let others =
        history.visits.iter().rev().skip(1).filter(|it| it.part == place.part && it.left_s > since_s).take(most);
    for (_, other) in others.enumerate().filter(|(nth, it)| *nth < MOST_CONTACTS || matches!(it.who, Who::Other(_))) {
        let Some(contact) = between((id, who), other, at, now_s) else { continue };
        if met.insert(key(&contact)) {
            history.contacts[contact.kind()] += 1;
            ledger.tally.contacts[hour(params, now_s) as usize % 24][contact.kind()] += 1;
            ledger.notes.contacts.push(contact);
        }
    }
    places.met.1 = met;
}

/// The same for all of a pair's contacts of one kind. No run has 2³¹ animals.
fn key(contact: &Contact) -> u64 {
    u64::from(contact.id.0) << 33 | u64::from(contact.other.0) << 1 | u64::from(contact.direct)
}

fn between(comer: (AgentId, Who), visit: &Visit, at: Point, t_s: f64) -> Option<Contact> {
    let mut pair = [comer, (visit.id, visit.who)];
    pair.sort_unstable_by_key(|&(id, who)| (matches!(who, Who::Other(_)), id));
    let [(id, Who::Rodent(species)), (other, who)] = pair else { return None };
    let other_species = match who {
        Who::Rodent(species) => Some(species),
        Who::Other(Role::Person) => None,
        Who::Other(_) => return None,
    };
    Some(Contact { t_s, id, species, other, other_species, direct: visit.goes_on(), at })
}
