//! The fuzzy navigator of Jaafar and McKenzie (2008), and the methods that it is compared with. Plain data, no ECS.
//!
//! Only `sensor` looks at the map on a navigator's behalf. A decision is made from a `Situation`, which holds the
//! sensor's readings and the way to the goal. Inside it, lengths are in sensor cells and angles in radians to the left.

mod baselines;
mod behaviours;
mod escape;
mod evidence;
mod method;
mod selection;
mod sensor;
mod shortest;
mod steering;
mod trial;

pub use escape::Escape;
pub use evidence::{Evidence, Sector};
pub use method::{Method, Navigator};
pub use selection::{Reasoning, explain};
pub use sensor::{RAYS, Scan, Situation, ray_angle};
pub use shortest::{Corners, length_m};
pub use steering::Step;
pub use trial::{Task, Trial, attempt};

/// A value for each of the sensor's rays, from right to left. These are also the candidate headings.
pub type Fan = [f32; RAYS];

/// What the user can set. `level/params.rs` gives the meanings and the defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub cell_m: f64,
    pub range_cells: f32,
    pub noise: f32,
    pub optimism: f32,
    pub escape: bool,
    /// The top speed.
    pub speed_m_s: f64,
}

impl Settings {
    /// The distance gone between two decisions at top speed.
    pub fn stride_m(&self) -> f64 {
        f64::from(steering::STRIDE) * self.cell_m
    }

    /// The time between two decisions.
    pub fn interval_s(&self) -> f64 {
        self.stride_m() / self.speed_m_s
    }

    /// A goal this near, with no wall between, is simply stepped onto.
    pub fn arrival_m(&self) -> f64 {
        0.5 * self.cell_m
    }
}
