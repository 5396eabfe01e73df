//! The decision table printed as Figure 4 of Sall, Dembele and Le Fur (2019).

use crate::map::Side;

/// Where the wall is, seen from the animal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallPosition {
    /// With the figure's "flag", a side chosen at random.
    Forward(Side),
    Beside(Side),
}

/// Which of the four cells around the animal are free.
#[derive(Clone, Copy, Debug)]
pub struct Openings {
    pub forward: bool,
    pub left: bool,
    pub right: bool,
    pub back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Forward,
    Turn(Side),
    Back,
}

pub fn figure_4(wall: WallPosition, open: Openings) -> Aim {
    let can_go = |side| if side == Side::Left { open.left } else { open.right };
    match wall {
        WallPosition::Forward(flag) if can_go(flag) => Aim::Turn(flag),
        WallPosition::Forward(_) if open.back => Aim::Back,
        WallPosition::Forward(flag) => Aim::Turn(flag.other()),
        WallPosition::Beside(_) if open.forward => Aim::Forward,
        WallPosition::Beside(side) if can_go(side.other()) => Aim::Turn(side.other()),
        WallPosition::Beside(_) => Aim::Back,
    }
}
