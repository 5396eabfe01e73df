//! The record of what happens.

use std::sync::Mutex;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::rodent::AgentId;
use super::schedule::Phase;
use crate::map::Point;

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(file_events.in_set(Phase::Observation));
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// The animal has seen a mate and taken it as its target.
    Sighting,
    Sniffing,
    /// A male has begun to follow a female.
    Courtship,
    /// The animal is the male, and the other the female.
    Mating,
    Feeding,
}

impl EventKind {
    pub(crate) const ALL: [Self; 5] = [Self::Sighting, Self::Sniffing, Self::Courtship, Self::Mating, Self::Feeding];

    /// Its word in `events.csv`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sighting => "sighting",
            Self::Sniffing => "sniffing",
            Self::Courtship => "courtship",
            Self::Mating => "mating",
            Self::Feeding => "feeding",
        }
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
}

impl Event {
    pub(crate) fn sentence(&self) -> String {
        let (one, other) = (self.id.0, self.other.map_or(0, |other| other.0));
        match self.kind {
            EventKind::Sighting => format!("Mouse {one} sees a mate, {other}"),
            EventKind::Sniffing => format!("Mouse {one} sniffs {other}"),
            EventKind::Courtship => format!("Male {one} follows female {other}"),
            EventKind::Mating => format!("Male {one} mates with female {other}"),
            EventKind::Feeding => format!("Mouse {one} feeds"),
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
    filed.append(fresh);
}
