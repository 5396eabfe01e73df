//! The record of what happens.

use std::sync::Mutex;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::records::Fate;
use super::rodent::AgentId;
use super::schedule::Phase;
use super::words::words;
use crate::map::Point;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(file_events.in_set(Phase::Observation));
}

words! {
    /// What happened.
    #[non_exhaustive]
    pub EventKind {
        /// The animal has seen a mate and taken it as its target.
        Sighting = "sighting",
        Sniffing = "sniffing",
        /// A male has begun to follow a female.
        Courtship = "courtship",
        /// The animal is the male, and the other the female.
        Mating = "mating",
        Feeding = "feeding",
        /// There is one for each pup. The other is its mother.
        Birth = "birth",
        Weaning = "weaning",
        /// A young adult leaves its birthplace.
        Dispersal = "dispersal",
        /// The other, if any, is the cat that caught it.
        Death = "death",
        /// The animal chases the other from round its nest.
        Chase = "chase",
        /// The animal runs from the other: a cat, a person or a vehicle.
        Flight = "flight",
        /// The other, a cat, has seen the animal.
        Stalk = "stalk",
        /// It has gone into a trap.
        Capture = "capture",
        Release = "release",
        Emigration = "emigration",
        /// It has come in by an exit.
        Arrival = "arrival",
    }
}

impl EventKind {
    /// Whether it happens too often to be recorded in long steps.
    pub(crate) fn is_routine(self) -> bool {
        matches!(self, Self::Sighting | Self::Sniffing | Self::Courtship | Self::Feeding | Self::Flight)
    }
}

/// A row of `events.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    pub t_s: f64,
    pub kind: EventKind,
    pub id: AgentId,
    pub other: Option<AgentId>,
    /// Where the animal was, in metres.
    pub at: Point,
    /// Of a death.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub cause: Option<Fate>,
}

impl Event {
    pub(super) fn new(t_s: f64, kind: EventKind, id: AgentId, other: Option<AgentId>, at: Point) -> Self {
        Self { t_s, kind, id, other, at, cause: None }
    }

    pub(crate) fn sentence(&self) -> String {
        let (one, other) = (self.id.0, self.other.map_or(0, |other| other.0));
        match self.kind {
            EventKind::Sighting => format!("Mouse {one} sees a mate, {other}"),
            EventKind::Sniffing => format!("Mouse {one} sniffs {other}"),
            EventKind::Courtship => format!("Male {one} follows female {other}"),
            EventKind::Mating => format!("Male {one} mates with female {other}"),
            EventKind::Feeding => format!("Mouse {one} feeds"),
            EventKind::Birth => format!("Female {other} gives birth to {one}"),
            EventKind::Weaning => format!("Mouse {one} is weaned"),
            EventKind::Dispersal => format!("Mouse {one} leaves its birthplace"),
            EventKind::Death => match self.cause {
                Some(Fate::Cat) => format!("Cat {other} catches mouse {one}"),
                Some(Fate::Trap) => format!("A trap kills mouse {one}"),
                Some(Fate::Starvation) => format!("Mouse {one} starves"),
                Some(Fate::OldAge) => format!("Mouse {one} dies of old age"),
                Some(Fate::PupLoss) => format!("Pup {one} dies"),
                Some(Fate::Neglect) => format!("Pup {one} dies for want of milk"),
                _ => format!("Mouse {one} dies"),
            },
            EventKind::Chase => format!("Male {one} chases {other} away"),
            EventKind::Flight => format!("Mouse {one} flees from {other}"),
            EventKind::Stalk => format!("Cat {other} stalks mouse {one}"),
            EventKind::Capture => format!("Mouse {one} is trapped"),
            EventKind::Release => format!("Mouse {one} is let out of a trap"),
            EventKind::Emigration => format!("Mouse {one} leaves by an exit"),
            EventKind::Arrival => format!("Mouse {one} comes in by an exit"),
        }
    }
}

#[derive(Resource, Default)]
pub(super) struct Log {
    /// This tick's, in whatever order the threads came to them.
    fresh: Mutex<Vec<Event>>,
    filed: Vec<Event>,
}

impl Log {
    pub(super) fn record(&self, event: Event) {
        self.fresh.lock().expect("no thread panics").push(event);
    }

    pub(super) fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.filed)
    }
}

fn file_events(log: ResMut<Log>) {
    let Log { fresh, filed } = log.into_inner();
    let fresh = fresh.get_mut().expect("no thread panics");
    fresh.sort_unstable_by_key(|event| (event.t_s.to_bits(), event.kind, event.id, event.other));
    if filed.is_empty() {
        // A city's first tick has a million, which are neither copied nor left room for.
        std::mem::swap(filed, fresh);
    } else {
        filed.append(fresh);
    }
}
