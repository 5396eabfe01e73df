//! The contour as an animal goes along it: which point comes next and, by Figure 4, which wall face.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::dice::Dice;
use super::figure4::{Aim, Openings, WallPosition, figure_4};
use crate::level::Params;
use crate::map::{Cell, ClearLeg, Compass, Corner, Face, Map, Passage, Piece, Point, Side};

/// A lap and a quarter.
const MOST_WINDING: u8 = 5;
/// Past this many contour points that all but coincide, the animal is in a pocket no larger than itself.
pub(super) const MOST_POINTS_SKIPPED: usize = 4096;
/// A point nearer than this share of the gap to the wall is not worth walking to.
const LEAST_LEG: f64 = 0.6;

/// The wall that an animal follows, or last followed. Keeping its direction is the paper's cure for two-cell loops.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WallHeading {
    pub(super) face: Face,
    pub(super) side: Side,
    /// The point of the face's piece of contour that it is walking to.
    pub(super) next: u8,
    /// Outside corners rounded on this wall, less inside ones, and never below 0. Four make a lap of a block.
    pub(super) winding: u8,
}

impl Default for WallHeading {
    fn default() -> Self {
        Self { face: Face { cell: Cell::ZERO, wall: Compass::South }, side: Side::Right, next: 0, winding: 0 }
    }
}

impl WallHeading {
    pub(super) fn way(&self) -> Point {
        self.face.along(self.side).step().as_dvec2()
    }

    pub(super) fn outwards(&self) -> Point {
        self.face.normal()
    }

    /// A mouse that ever leaves walls does not circle a table leg.
    pub(super) fn ends_lap(&mut self, params: &Params) -> bool {
        let lapped = params.excursions_per_min > 0.0 && self.winding >= MOST_WINDING;
        if lapped {
            self.winding = 0;
        }
        lapped
    }

    pub(super) fn reversed(self, piece: Piece) -> Self {
        Self { side: self.side.other(), next: (piece.last_index() + 1).saturating_sub(self.next.max(1)), ..self }
    }
}

/// A heading, with the contour that it names.
#[derive(Clone, Copy)]
pub(super) struct Rail<'a> {
    pub(super) habitat: &'a Habitat,
    pub(super) heading: WallHeading,
    pub(super) piece: Piece<'a>,
    /// The one that ends at the heading's next point.
    pub(super) leg: ClearLeg,
}

impl<'a> Rail<'a> {
    /// `None` if the map has no such face.
    #[inline(always)]
    pub(super) fn of(habitat: &'a Habitat, heading: WallHeading) -> Option<Self> {
        let piece = habitat.contours.piece(habitat.map(), heading.face)?;
        Some(Self { habitat, heading, piece, leg: piece.leg(heading.next, heading.side) })
    }

    /// Whether the printed rule loses the wall after this face.
    #[inline(always)]
    pub(super) fn wall_ends(&self) -> bool {
        !self.habitat.params().round_corners && self.piece.corner(self.heading.side) == Corner::Outside
    }

    /// Having reached a point, chooses the next one worth walking to. Returns whether an inside corner lies between them,
    /// or `None` if there is no room to walk.
    #[inline(always)]
    pub(super) fn look_ahead(&mut self, here: Point, dice: &mut Dice) -> Option<bool> {
        let start = self.heading;
        let mut in_nook = Some(self.advance(dice)?);
        if !self.is_worth_a_walk(here) {
            (*self, in_nook) = self.skip(start, in_nook == Some(true), here, dice);
        }
        in_nook
    }

    #[inline(always)]
    fn is_worth_a_walk(&self, here: Point) -> bool {
        let least_m = self.habitat.params().wall_gap_m * LEAST_LEG;
        self.leg.end().distance_squared(here) >= least_m * least_m || self.wall_ends()
    }

    /// Where cells are finer than the gap to the wall, many faces share nearly the same point.
    #[inline(never)]
    fn skip(mut self, start: WallHeading, mut in_nook: bool, here: Point, dice: &mut Dice) -> (Self, Option<bool>) {
        let nearest = (self, Some(in_nook));
        for _ in 1..MOST_POINTS_SKIPPED {
            let is_back_at_start = self.heading == start && self.habitat.params().round_corners;
            let Some(passes_nook) = (!is_back_at_start).then(|| self.advance(dice)).flatten() else { break };
            in_nook |= passes_nook;
            if self.is_worth_a_walk(here) {
                return if self.habitat.map().can_walk(here, self.leg.end()) { (self, Some(in_nook)) } else { nearest };
            }
        }
        (self, None)
    }

    /// On to the very next point. Returns whether the last was in an inside corner.
    #[inline(always)]
    fn advance(&mut self, dice: &mut Dice) -> Option<bool> {
        if self.heading.next < self.piece.last_index() {
            self.heading.next += 1;
            self.leg = self.piece.leg(self.heading.next, self.heading.side);
            return Some(false);
        }
        let in_nook = self.piece.ends_in_nook(self.heading.side);
        self.heading = self.next_face(dice);
        *self = Self::of(self.habitat, self.heading)?;
        Some(in_nook)
    }

    /// Where the wall ends, the next face lies round the outside corner: our second addition.
    #[inline(always)]
    fn next_face(&self, dice: &mut Dice) -> WallHeading {
        let (params, WallHeading { face, side, winding, .. }) = (self.habitat.params(), self.heading);
        // With its side remembered and no ground to balk at, the table always leads on to the next face.
        if (!params.round_corners || params.affinity_weight > 0.0) && goes_back(self.habitat, face, side, dice) {
            return WallHeading { face, side: side.other(), next: 1, winding };
        }
        let corner = self.piece.corner(side);
        let turn = i8::from(corner == Corner::Outside) - i8::from(corner == Corner::Inside);
        WallHeading { face: face.round(corner, side), side, next: 1, winding: winding.saturating_add_signed(turn) }
    }
}

pub(super) fn openings(map: &Map, cell: Cell, forward: Compass) -> Openings {
    let free = |way: Compass| !map.is_wall(cell + way.step());
    Openings {
        forward: free(forward),
        left: free(forward.turned(Side::Left)),
        right: free(forward.turned(Side::Right)),
        back: free(forward.opposite()),
    }
}

/// Applies Figure 4 at the end of a face.
#[inline(never)]
fn goes_back(habitat: &Habitat, face: Face, side: Side, dice: &mut Dice) -> bool {
    let (round_corners, open) = (habitat.params().round_corners, openings(habitat.map(), face.cell, face.along(side)));
    // As printed, a wall ahead always means a toss of the coin. Remembering the side is our first addition.
    let wall =
        if open.forward || round_corners { WallPosition::Beside(side) } else { WallPosition::Forward(dice.side()) };
    match figure_4(wall, open) {
        Aim::Forward => balks(habitat, [face.cell, face.cell + face.along(side).step()], dice),
        // In a dead end the wall itself leads back, by two inside corners.
        Aim::Back => !round_corners && (open.left || open.right),
        Aim::Turn(_) => false,
    }
}

/// Whether the animal balks at ground that it likes less. It never balks at a hole, or on coming out of one.
pub(super) fn balks(habitat: &Habitat, [from, to]: [Cell; 2], dice: &mut Dice) -> bool {
    let (map, weight) = (habitat.map(), habitat.params().affinity_weight);
    if weight == 0.0 {
        return false;
    }
    let (from, to) = (map.terrain(from), map.terrain(to));
    let worse = to.affinity < from.affinity && from.passage != Passage::Hole && to.passage != Passage::Hole;
    worse && !dice.chance(libm::pow(to.affinity / from.affinity, weight))
}
