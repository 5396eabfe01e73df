//! What a level starts with.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::map::{Map, Point};
use crate::units::trimmed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sex {
    #[serde(alias = "female", alias = "FEMALE")]
    Female,
    #[serde(alias = "male", alias = "MALE")]
    Male,
}

impl Sex {
    pub fn name(self) -> &'static str {
        if self == Self::Female { "female" } else { "male" }
    }
}

/// A mouse's breeding condition at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    /// An adult, ready to mate.
    #[default]
    Ready,
    Immature,
    Pregnant,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Thing {
    Mouse {
        at: Point,
        sex: Sex,
        #[serde(default)]
        condition: Condition,
        /// Drawn at random if not given.
        #[serde(default)]
        heading_deg: Option<f64>,
    },
    /// Adults at free places that the seed chooses, half of each sex.
    Mice {
        count: usize,
    },
    Food {
        at: Point,
    },
}

impl Thing {
    pub fn mouse(at: Point, sex: Sex) -> Self {
        Self::Mouse { at, sex, condition: Condition::Ready, heading_deg: None }
    }

    pub fn at(&self) -> Option<Point> {
        match self {
            Self::Mouse { at, .. } | Self::Food { at } => Some(*at),
            Self::Mice { .. } => None,
        }
    }

    pub fn moved_to(&self, place: Point) -> Self {
        let mut moved = self.clone();
        if let Self::Mouse { at, .. } | Self::Food { at } = &mut moved {
            *at = place;
        }
        moved
    }

    pub fn mice(&self) -> usize {
        match self {
            Self::Mouse { .. } => 1,
            Self::Mice { count } => *count,
            Self::Food { .. } => 0,
        }
    }

    /// A place exactly on the face of a wall, or on the map's edge, is taken to be on its free side.
    pub(super) fn off_the_edge(self, map: &Map) -> Self {
        let Some(at) = self.at().filter(|&at| map.is_wall(map.cell_at(at))) else { return self };
        let mut beside = [Point::X, Point::Y, Point::ONE].into_iter().map(|way| at - way * 1e-4);
        beside
            .find(|&place| !map.is_wall(map.cell_at(place)))
            .map_or(self.clone(), |place| self.moved_to(super::tidy(place)))
    }

    pub(super) fn check(&self, map: &Map) -> Result<()> {
        match *self {
            Self::Mice { count } => return super::check_mice(count),
            Self::Mouse { sex: Sex::Male, condition: Condition::Pregnant, .. } => {
                return Err(Error::input("a male cannot be pregnant; change his sex or his condition"));
            }
            Self::Mouse { heading_deg: Some(heading), .. } if !heading.is_finite() => {
                return Err(Error::input(format!("`heading_deg` is {heading}; give degrees anticlockwise from east")));
            }
            _ => {}
        }
        let Some(at) = self.at() else { return Ok(()) };
        let what = format!("the {} at ({}, {})", if self.mice() == 1 { "mouse" } else { "food" }, at.x, at.y);
        if !at.is_finite() || !map.bounds().contains(map.cell_at(at)) {
            let [width, height] = map.size_m().to_array().map(|side| trimmed(side, 4));
            return Err(Error::input(format!(
                "{what} is outside the map; x runs from 0 to {width} m and y from 0 to {height} m"
            )));
        }
        if map.is_wall(map.cell_at(at)) {
            let free = map.centre(map.cell_at(map.nearest_free_place(at).unwrap_or(at)));
            let [x, y] = free.to_array().map(|metres| trimmed(metres, 4));
            return Err(Error::input(format!(
                "{what} is in a wall; the nearest free cell is at ({x}, {y}), counting from the bottom left"
            )));
        }
        Ok(())
    }
}
