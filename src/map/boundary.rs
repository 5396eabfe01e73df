//! The boundary between free cells and walls, walked face by face.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use super::{Cell, Map, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Compass {
    East,
    North,
    West,
    South,
}

impl Compass {
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    #[inline(always)]
    pub fn step(self) -> Cell {
        const STEPS: &[Cell; 4] = &[Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y];
        STEPS[self as usize]
    }

    /// A quarter turn to that side.
    #[inline(always)]
    pub fn turned(self, side: Side) -> Self {
        self.turned_left(1 + 2 * side as u8)
    }

    #[inline(always)]
    fn turned_left(self, quarters: u8) -> Self {
        match (self as u8 + quarters) % 4 {
            0 => Self::East,
            1 => Self::North,
            2 => Self::West,
            _ => Self::South,
        }
    }

    pub fn opposite(self) -> Self {
        self.turned_left(2)
    }
}

/// A side of an animal's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// How one face joins the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    Straight,
    /// As in a room.
    Inside,
    /// As round a block.
    Outside,
}

/// The side of a free cell that a wall lies against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    pub cell: Cell,
    pub wall: Compass,
}

impl Face {
    pub fn exists(self, map: &Map) -> bool {
        !map.is_wall(self.cell) && map.is_wall(self.cell + self.wall.step())
    }

    /// Points out of the wall.
    pub fn normal(self) -> Point {
        (-self.wall.step()).as_dvec2()
    }

    /// The way along it that keeps the wall on `side`.
    pub fn along(self, side: Side) -> Compass {
        self.wall.turned(side.other())
    }

    /// Where it ends, going along it with the wall on `side`.
    pub(super) fn end(self, side: Side, map: &Map) -> Point {
        (self.cell * 2 + 1 + self.wall.step() + self.along(side).step()).as_dvec2() * (map.cell_m() / 2.0)
    }

    /// How it joins the face after it. A wall ahead counts first, so nothing slips between walls that touch at a corner.
    #[inline]
    pub fn corner(self, side: Side, map: &Map) -> Corner {
        let ahead = self.cell + self.along(side).step();
        if map.is_wall(ahead) {
            Corner::Inside
        } else if map.is_wall(ahead + self.wall.step()) {
            Corner::Straight
        } else {
            Corner::Outside
        }
    }

    /// The face that lies round its `corner`. It takes no branch, because in a town one cannot be foreseen.
    #[inline(always)]
    pub fn round(self, corner: Corner, side: Side) -> Self {
        let forward = self.along(side);
        let ahead = select_unpredictable(corner == Corner::Inside, Cell::ZERO, forward.step());
        let aside = select_unpredictable(corner == Corner::Outside, self.wall.step(), Cell::ZERO);
        Self { cell: self.cell + ahead + aside, wall: [self.wall, forward, forward.opposite()][corner as usize] }
    }

    /// The face after this one.
    #[inline]
    pub fn next(self, side: Side, map: &Map) -> Self {
        self.round(self.corner(side, map), side)
    }
}
