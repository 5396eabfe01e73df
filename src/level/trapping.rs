//! Where traps stand and when they are set.

use serde::{Deserialize, Serialize};

use super::thing::{Limit, within};
use crate::error::{Error, Result};
use crate::map::{Point, direction};
use crate::units::DAY_S;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrapKind {
    /// Holds an animal until the trap is checked. It is then marked and let go.
    #[default]
    Live,
    Kill,
}

/// Rows of traps. A line is a grid of one row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrapGrid {
    pub columns: u32,
    pub rows: u32,
    pub spacing_m: f64,
    /// The direction of the rows. Further rows lie to their left.
    pub angle_deg: f64,
}

impl Default for TrapGrid {
    fn default() -> Self {
        Self { columns: 1, rows: 1, spacing_m: 5.0, angle_deg: 0.0 }
    }
}

impl TrapGrid {
    /// Row by row from `first`. Some may lie in walls or off the map.
    pub fn places(self, first: Point) -> impl Iterator<Item = Point> {
        let along = direction(self.angle_deg.to_radians()) * self.spacing_m;
        (0..self.rows).flat_map(move |row| {
            (0..self.columns).map(move |column| first + along * f64::from(column) + along.perp() * f64::from(row))
        })
    }

    pub(super) fn limits(&self) -> [Limit; 4] {
        [
            within("columns", self.columns.into(), 1.0, 100.0),
            within("rows", self.rows.into(), 1.0, 100.0),
            within("spacing_m", self.spacing_m, 0.01, 1000.0),
            within("angle_deg", self.angle_deg, -360.0, 360.0),
        ]
    }
}

/// Sessions of successive nights. Night 1 is the first that has not ended when the run starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrapSchedule {
    pub first_night: u32,
    /// The length of a session. 0: it never ends.
    pub nights: u32,
    /// From the start of one session to that of the next. 0: there is only one.
    pub every_d: u32,
    pub set_hour: f64,
    pub check_hour: f64,
}

impl Default for TrapSchedule {
    fn default() -> Self {
        Self { first_night: 1, nights: 0, every_d: 0, set_hour: 19.0, check_hour: 7.0 }
    }
}

/// One night for which a trap is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occasion {
    /// Both count from 1, the occasion within its session.
    pub session: u32,
    pub occasion: u32,
    pub set_s: f64,
    pub check_s: f64,
}

impl TrapSchedule {
    /// How long a trap stays set. Equal hours mean all day.
    fn open_s(&self) -> f64 {
        DAY_S - (self.set_hour - self.check_hour).rem_euclid(24.0) * 3600.0
    }

    /// When traps are set for night 1, in a run that starts at this hour. It may be before the start.
    fn first_set_s(&self, start_hour: f64) -> f64 {
        DAY_S - (start_hour - self.check_hour).rem_euclid(24.0) * 3600.0 - self.open_s()
    }

    /// `None` if no trap is set on that night.
    pub fn night(&self, night: u32, start_hour: f64) -> Option<Occasion> {
        let since = night.checked_sub(self.first_night)?;
        let (session, occasion) = since.checked_div(self.every_d).map_or((0, since), |nth| (nth, since % self.every_d));
        let set_s = self.first_set_s(start_hour) + f64::from(night - 1) * DAY_S;
        let night = Occasion { session: session + 1, occasion: occasion + 1, set_s, check_s: set_s + self.open_s() };
        (self.nights == 0 || occasion < self.nights).then_some(night)
    }

    /// The night for which traps are set at `t_s`, if they are.
    pub fn at(&self, t_s: f64, start_hour: f64) -> Option<Occasion> {
        let night = ((t_s - self.first_set_s(start_hour)) / DAY_S + 1.0) as u32;
        self.night(night, start_hour).filter(|night| t_s < night.check_s)
    }

    pub(super) fn check(&self) -> Result<()> {
        within("first_night", self.first_night.into(), 1.0, 36_500.0)?;
        within("nights", self.nights.into(), 0.0, 36_500.0)?;
        within("every_d", self.every_d.into(), 0.0, 36_500.0)?;
        within("set_hour", self.set_hour, 0.0, 24.0)?;
        within("check_hour", self.check_hour, 0.0, 24.0)?;
        if self.every_d > 0 && !(1..=self.every_d).contains(&self.nights) {
            let every_d = self.every_d;
            return Err(Error::input(format!("a session every {every_d} days needs `nights` from 1 to {every_d}")));
        }
        Ok(())
    }
}
