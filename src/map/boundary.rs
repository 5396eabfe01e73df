//! The boundary between free cells and walls, walked face by face.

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

    pub fn step(self) -> Cell {
        [Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y][self as usize]
    }

    /// A quarter turn to that side.
    pub fn turned(self, side: Side) -> Self {
        Self::ALL[(self as usize + if side == Side::Left { 1 } else { 3 }) % 4]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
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

    /// The face after this one. A wall ahead counts first, so nothing slips between walls that touch at a corner.
    #[inline]
    pub fn next(self, side: Side, map: &Map) -> (Corner, Self) {
        let forward = self.along(side);
        let ahead = self.cell + forward.step();
        if map.is_wall(ahead) {
            (Corner::Inside, Self { cell: self.cell, wall: forward })
        } else if map.is_wall(ahead + self.wall.step()) {
            (Corner::Straight, Self { cell: ahead, wall: self.wall })
        } else {
            (Corner::Outside, Self { cell: ahead + self.wall.step(), wall: forward.opposite() })
        }
    }
}
