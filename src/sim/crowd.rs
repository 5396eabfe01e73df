//! Everyone's place at the start of the tick, sorted into squares so that neighbours are found without a search.

use std::ops::Range;

use bevy_ecs::prelude::*;
use glam::IVec2;

use super::rodent::AgentId;
use crate::level::{Sex, SpeciesId};
use crate::map::{Map, Point, Spot};

/// What can be perceived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Presence {
    /// `available`: awake, ready to mate and not already courting.
    Mouse { id: AgentId, species: SpeciesId, sex: Sex, available: bool },
    /// A cat, a person or a vehicle that would alarm a mouse.
    Danger(AgentId),
}

impl Presence {
    pub(super) fn is_danger(self) -> bool {
        matches!(self, Self::Danger(_))
    }

    pub(super) fn id(self) -> AgentId {
        let (Self::Mouse { id, .. } | Self::Danger(id)) = self;
        id
    }

    pub(super) fn mouse(self) -> Option<AgentId> {
        if let Self::Mouse { id, .. } = self { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) at: Point,
    pub(super) presence: Presence,
}

/// Rebuilt every tick. The order of members within a square is arbitrary, so nothing may depend on it.
#[derive(Resource, Default)]
pub(super) struct Crowd {
    members: Vec<Member>,
    /// The members' places again, ready for lines of sight.
    spots: Vec<Spot>,
    unsorted: Vec<(u32, Member)>,
    /// Where each square's members start, row by row.
    starts: Vec<u32>,
    squares: IVec2,
    squares_per_m: f64,
    has_danger: bool,
}

impl Crowd {
    /// `radius_m` is that of the usual search. Any dangers come last.
    pub(super) fn rebuild(&mut self, map: &Map, radius_m: f64, members: impl Iterator<Item = Member>) {
        let size_m = map.size_m();
        self.unsorted.clear();
        members.for_each(|member| self.unsorted.push((0, member)));
        self.has_danger = self.unsorted.last().is_some_and(|(_, member)| member.presence.is_danger());
        // A few squares per member at most, so that a vast, empty map costs nothing.
        let most_squares = (4 * self.unsorted.len()).max(1) as f64;
        let side_m =
            radius_m.max((size_m.element_product() / most_squares).sqrt()).max(size_m.max_element() / most_squares);
        self.squares_per_m = 1.0 / side_m;
        self.squares = (size_m * self.squares_per_m).as_ivec2() + 1;
        self.starts.clear();
        self.starts.resize(self.squares.element_product() as usize + 2, 0);
        for index in 0..self.unsorted.len() {
            let square = self.square(self.unsorted[index].1.at);
            let square = square.y * self.squares.x + square.x;
            self.unsorted[index].0 = square as u32;
            self.starts[square as usize + 2] += 1;
        }
        for square in 2..self.starts.len() {
            self.starts[square] += self.starts[square - 1];
        }
        self.members.resize(self.unsorted.len(), Member { at: Point::ZERO, presence: Presence::Danger(AgentId(0)) });
        // Filling each square moves its start to its end, which is the next square's start.
        for &(square, member) in &self.unsorted {
            let slot = &mut self.starts[square as usize + 1];
            self.members[*slot as usize] = member;
            *slot += 1;
        }
        self.spots.clear();
        self.spots.extend(self.members.iter().map(|member| map.spot(member.at)));
    }

    #[inline]
    fn square(&self, at: Point) -> IVec2 {
        (at * self.squares_per_m).as_ivec2().clamp(IVec2::ZERO, self.squares - 1)
    }

    #[inline]
    pub(super) fn member(&self, slot: u32) -> &Member {
        &self.members[slot as usize]
    }

    pub(super) fn has_danger(&self) -> bool {
        self.has_danger
    }

    /// By slot.
    pub(super) fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The slots of the squares within `radius_m` of `at`, as one run for each row of squares.
    #[inline]
    pub(super) fn runs_near(&self, at: Point, radius_m: f64) -> impl Iterator<Item = Range<u32>> {
        let (low, high) = (self.square(at - radius_m), self.square(at + radius_m));
        let rows = (low.y..high.y + 1).map(|y| (y * self.squares.x) as usize);
        rows.map(move |row| self.starts[row + low.x as usize]..self.starts[row + high.x as usize + 1])
    }

    /// Calls `visit` for each member within `radius_m` of `at`.
    #[inline]
    pub(super) fn each_within(&self, at: Point, radius_m: f64, visit: impl FnMut(&Member)) {
        let members = self.runs_near(at, radius_m).flatten().map(|slot| self.member(slot));
        members.filter(|member| member.at.distance_squared(at) <= radius_m * radius_m).for_each(visit);
    }
}
