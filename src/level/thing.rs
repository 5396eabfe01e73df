//! What a level starts with.

use serde::{Deserialize, Serialize};

use super::{Level, TrapGrid, TrapKind, TrapSchedule};
use crate::error::{Error, Result};
use crate::map::{Map, Point};
use crate::units::trimmed;

/// A rodent's sex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sex {
    #[serde(alias = "female", alias = "FEMALE")]
    Female,
    #[serde(alias = "male", alias = "MALE")]
    Male,
}

impl Sex {
    /// Its word in `tracks.csv`.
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

/// A species is named as in the level's list. `None` is the house mouse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Thing {
    Mouse {
        at: Point,
        sex: Sex,
        #[serde(default, skip_serializing_if = "is_usual")]
        condition: Condition,
        /// Drawn at random if not given.
        #[serde(default, skip_serializing_if = "is_usual")]
        heading_deg: Option<f64>,
        #[serde(default, skip_serializing_if = "is_usual")]
        species: Option<String>,
        /// `None` is the way of its species.
        #[serde(default, skip_serializing_if = "is_usual")]
        navigator: Option<super::Wayfinding>,
    },
    /// Adults, half of each sex: let go together round `at` or, without it, at free places that the seed chooses.
    Mice {
        count: usize,
        #[serde(default, skip_serializing_if = "is_usual")]
        at: Option<Point>,
        #[serde(default, skip_serializing_if = "is_usual")]
        species: Option<String>,
    },
    /// It starts full, and is made up to `stock_g` at the rate of its renewal.
    Food {
        at: Point,
        #[serde(default = "usual::stock_g")]
        stock_g: f64,
        #[serde(default = "usual::renewal_g_d")]
        renewal_g_d: f64,
    },
    Nest {
        at: Point,
    },
    /// It patrols round `at`.
    Cat {
        at: Point,
    },
    /// Sleeps at `at`, and goes to each stop of the routine in turn, every day.
    Person {
        at: Point,
        #[serde(default, skip_serializing_if = "is_usual")]
        routine: Vec<Stop>,
        #[serde(default = "usual::bed_hour")]
        bed_hour: f64,
    },
    /// It starts on the road nearest to `at`.
    Vehicle {
        at: Point,
    },
    /// One trap, or a line or grid of them that starts at `at`.
    Trap {
        at: Point,
        #[serde(default)]
        kind: TrapKind,
        /// That an animal which comes within the bait's range goes in.
        #[serde(default = "usual::capture_probability")]
        capture_probability: f64,
        #[serde(default = "usual::bait_m")]
        bait_m: f64,
        #[serde(default, skip_serializing_if = "is_usual")]
        grid: TrapGrid,
        #[serde(default, skip_serializing_if = "is_usual")]
        schedule: TrapSchedule,
    },
    /// A way out of the map, and in.
    Exit {
        at: Point,
        #[serde(default = "usual::radius_m")]
        radius_m: f64,
        /// The mean number of adults that come in each day.
        #[serde(default, skip_serializing_if = "is_usual")]
        arrivals_d: f64,
        #[serde(default, skip_serializing_if = "is_usual")]
        species: Option<String>,
    },
}

/// A person sets out for `at` at this hour, and stays there until the next stop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    pub hour: f64,
    pub at: Point,
}

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The values of the fields that a level leaves out. All are assumptions.
mod usual {
    macro_rules! values {
        ($($name:ident = $value:literal),*) => { $(pub(super) fn $name() -> f64 { $value })* };
    }

    values!(
        stock_g = 500.0,
        renewal_g_d = 50.0,
        bed_hour = 22.0,
        capture_probability = 0.1,
        bait_m = 0.5,
        radius_m = 1.0
    );
}

/// Whether a field is within its range.
pub(super) type Limit = Result<()>;

pub(super) fn within(field: &str, value: f64, min: f64, max: f64) -> Limit {
    let short = |number: f64| if number.abs() < 1e10 { number.to_string() } else { format!("{number:e}") };
    let refusal =
        || Error::input(format!("`{field}` cannot be {}; use {} to {}", short(value), short(min), short(max)));
    (min..=max).contains(&value).then_some(()).ok_or_else(refusal)
}

/// For a place that may lie off the map.
pub(super) fn on_earth(field: &str, place: Point) -> Limit {
    place.to_array().into_iter().try_for_each(|metres| within(field, metres, -1e9, 1e9))
}

macro_rules! place_of {
    ($thing:expr, $scattered:expr) => {
        match $thing {
            Thing::Mice { at, .. } => $scattered(at),
            Thing::Mouse { at, .. }
            | Thing::Food { at, .. }
            | Thing::Nest { at }
            | Thing::Cat { at }
            | Thing::Person { at, .. }
            | Thing::Vehicle { at }
            | Thing::Trap { at, .. }
            | Thing::Exit { at, .. } => Some(at),
        }
    };
}

impl Thing {
    pub fn mouse(at: Point, sex: Sex) -> Self {
        Self::Mouse { at, sex, condition: Condition::Ready, heading_deg: None, species: None, navigator: None }
    }

    pub fn scattered(count: usize) -> Self {
        Self::Mice { count, at: None, species: None }
    }

    pub fn food(at: Point) -> Self {
        Self::Food { at, stock_g: usual::stock_g(), renewal_g_d: usual::renewal_g_d() }
    }

    pub fn person(at: Point) -> Self {
        Self::Person { at, routine: Vec::new(), bed_hour: usual::bed_hour() }
    }

    pub fn trap(at: Point) -> Self {
        let (kind, grid, schedule) = Default::default();
        Self::Trap {
            at,
            kind,
            capture_probability: usual::capture_probability(),
            bait_m: usual::bait_m(),
            grid,
            schedule,
        }
    }

    pub fn exit(at: Point) -> Self {
        Self::Exit { at, radius_m: usual::radius_m(), arrivals_d: 0.0, species: None }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Mouse { .. } => "mouse",
            Self::Mice { .. } => "group of mice",
            Self::Food { .. } => "food",
            Self::Nest { .. } => "nest",
            Self::Cat { .. } => "cat",
            Self::Person { .. } => "person",
            Self::Vehicle { .. } => "vehicle",
            Self::Trap { .. } => "trap",
            Self::Exit { .. } => "exit",
        }
    }

    pub fn at(&self) -> Option<Point> {
        place_of!(self, Option::as_ref).copied()
    }

    /// A person's stops stay where they are.
    pub fn moved_to(&self, place: Point) -> Self {
        let mut moved = self.clone();
        place_of!(&mut moved, Option::as_mut).into_iter().for_each(|at| *at = place);
        moved
    }

    /// With every place in it moved, a person's stops too.
    pub fn moved(&self, place: impl Fn(Point) -> Point) -> Self {
        let mut moved = self.at().map_or(self.clone(), |at| self.moved_to(place(at)));
        if let Self::Person { routine, .. } = &mut moved {
            routine.iter_mut().for_each(|stop| stop.at = place(stop.at));
        }
        moved
    }

    pub fn mice(&self) -> usize {
        match self {
            Self::Mouse { .. } => 1,
            Self::Mice { count, .. } => *count,
            _ => 0,
        }
    }

    pub fn species(&self) -> Option<&str> {
        match self {
            Self::Mouse { species, .. } | Self::Mice { species, .. } | Self::Exit { species, .. } => species.as_deref(),
            _ => None,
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

    fn check_fields(&self) -> Result<()> {
        match *self {
            Self::Mice { count, .. } => {
                super::check_mice(count).map_err(|error| Error::input(format!("`count` is too large: {error}")))
            }
            Self::Mouse { sex: Sex::Male, condition: Condition::Pregnant, .. } => {
                Err(Error::input("a male cannot be pregnant; change his sex or his condition"))
            }
            Self::Mouse { heading_deg: Some(heading), .. } => within("heading_deg", heading, -36_000.0, 36_000.0),
            Self::Food { stock_g, renewal_g_d, .. } => {
                within("stock_g", stock_g, 0.0, 1e9).and(within("renewal_g_d", renewal_g_d, 0.0, 1e9))
            }
            Self::Person { ref routine, bed_hour, .. } => {
                within("the number of stops", routine.len() as f64, 0.0, 100.0)?;
                within("bed_hour", bed_hour, 0.0, 24.0)?;
                routine
                    .iter()
                    .try_for_each(|Stop { hour, at }| within("hour", *hour, 0.0, 24.0).and(on_earth("at", *at)))
            }
            Self::Trap { capture_probability, bait_m, grid, schedule, .. } => {
                within("capture_probability", capture_probability, 0.0, 1.0)?;
                within("bait_m", bait_m, 0.01, 20.0)?;
                grid.limits().into_iter().collect::<Limit>().and(schedule.check())
            }
            Self::Exit { radius_m, arrivals_d, .. } => {
                within("radius_m", radius_m, 0.01, 20.0).and(within("arrivals_d", arrivals_d, 0.0, 1000.0))
            }
            Self::Mouse { .. } | Self::Nest { .. } | Self::Cat { .. } | Self::Vehicle { .. } => Ok(()),
        }
    }

    pub(super) fn check(&self, level: &Level) -> Result<()> {
        self.check_fields()?;
        level.species_named(self.species())?;
        let (Some(at), map) = (self.at(), &*level.map) else { return Ok(()) };
        on_earth("at", at)?;
        let what = format_args!("the {} at ({}, {})", self.noun(), at.x, at.y);
        if !map.bounds().contains(map.cell_at(at)) {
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
