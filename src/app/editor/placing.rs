//! The Place tool: founders, nests, cats, people, vehicles, traps and exits.

use super::tool::Settings;
use crate::error::{Error, Result};
use crate::level::{Edit, Level, Sex, Stop, Thing, TrapGrid};
use crate::map::{Point, degrees};
use crate::scene::Symbol;
use crate::sim::Role;

/// A first stop is at this hour, and each later one shares what is left of the day.
const RISING_HOUR: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Kind {
    Founders,
    Nest,
    Cat,
    Person,
    Vehicle,
    Trap,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum TrapLayout {
    Single,
    Line,
    Grid,
}

impl Kind {
    pub(in crate::app) const ALL: [Self; 7] =
        [Self::Founders, Self::Nest, Self::Cat, Self::Person, Self::Vehicle, Self::Trap, Self::Exit];

    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Its name, its symbol, and how to place it.
    pub(in crate::app) fn about(self) -> (&'static str, Symbol, &'static str) {
        match self {
            Self::Founders => ("Founders", Symbol::Mouse(Sex::Female), "Click to let a group of adults go together."),
            Self::Nest => ("Nest", Symbol::Nest, "Click to place a nest."),
            Self::Cat => ("Cat", Symbol::Neighbour(Role::Cat), "Click the middle of its range."),
            Self::Person => (
                "Person",
                Symbol::Neighbour(Role::Person),
                "Click where they sleep, then each stop of their day, then press Enter.",
            ),
            Self::Vehicle => ("Vehicle", Symbol::Neighbour(Role::Vehicle), "Click a road."),
            Self::Trap => {
                ("Traps", Symbol::Trap { sprung: false }, "Click to set one trap. Drag out a line or a grid.")
            }
            Self::Exit => ("Exit", Symbol::Exit, "Click where mice can leave the map, and come into it."),
        }
    }
}

impl Settings {
    pub(super) fn thing(&self, at: Point) -> Thing {
        match self.kind {
            Kind::Founders => Thing::Mice { count: self.scattered, at: Some(at), species: self.species.clone() },
            Kind::Nest => Thing::Nest { at },
            Kind::Cat => Thing::Cat { at },
            Kind::Person => Thing::person(at),
            Kind::Vehicle => Thing::Vehicle { at },
            Kind::Trap => self.traps(at, at),
            Kind::Exit => Thing::exit(at),
        }
    }

    /// The edits that take away every thing of the kind in hand.
    pub(in crate::app) fn removals(&self, level: &Level) -> Vec<Edit> {
        let noun = self.thing(Point::ZERO).noun();
        let own = level.things.iter().enumerate().rev().filter(|(_, it)| it.noun() == noun && it.at().is_some());
        own.map(|(index, _)| Edit::RemoveThing(index)).collect()
    }

    /// As many as fit, at the chosen spacing, along the line between two places or in the rectangle that they span.
    pub(super) fn traps(&self, from: Point, to: Point) -> Thing {
        let (spacing_m, span) = (self.trap_spacing_m, to - from);
        let count = |length_m: f64| (length_m.abs() / spacing_m + 1.02).min(100.0) as u32;
        let (first, laid) = match self.trap_layout {
            TrapLayout::Single => (from, TrapGrid::default()),
            TrapLayout::Line => {
                let angle_deg = (degrees(span.normalize_or(Point::X)) * 10.0).round() / 10.0 % 360.0;
                (from, TrapGrid { columns: count(span.length()), rows: 1, spacing_m, angle_deg })
            }
            TrapLayout::Grid => {
                (from.min(to), TrapGrid { columns: count(span.x), rows: count(span.y), spacing_m, angle_deg: 0.0 })
            }
        };
        let mut thing = Thing::trap(first);
        if let Thing::Trap { kind, grid, .. } = &mut thing {
            (*kind, *grid) = (self.trap_kind, laid);
        }
        thing
    }
}

/// Every place at which a thing stands, or starts.
pub(super) fn places(thing: &Thing) -> Vec<Point> {
    match *thing {
        Thing::Trap { at, grid, .. } => grid.places(at).collect(),
        _ => Vec::from_iter(thing.at()),
    }
}

/// A person's stops, and none for any other thing.
pub(super) fn stops(level: &Level, index: usize) -> &[Stop] {
    if let Some(Thing::Person { routine, .. }) = level.things.get(index) { routine } else { &[] }
}

/// Moves a person's `nth` stop or, if there is no such stop, adds one.
pub(super) fn with_stop(level: &Level, index: usize, nth: usize, at: Point) -> Result<Edit> {
    let Some(Thing::Person { at: home, mut routine, bed_hour }) = level.things.get(index).cloned() else {
        return Err(Error::input("that person is no longer in the level"));
    };
    let at = level.map.nearest_free_place(at).map_or(at, crate::level::tidy);
    let later = |last: &Stop| (last.hour + ((bed_hour - last.hour).rem_euclid(24.0) / 2.0).min(3.0)) % 24.0;
    let hour = routine.last().map_or(RISING_HOUR, |last| (later(last) * 60.0).round() / 60.0);
    match routine.get_mut(nth) {
        Some(stop) => stop.at = at,
        None => routine.push(Stop { hour, at }),
    }
    Ok(Edit::ReplaceThing(index, Thing::Person { at: home, routine, bed_hour }))
}
