//! The visual sensor (section 4): rays over the 180 degrees ahead, each of which reads the distance to a wall.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Fan, Settings};
use crate::fuzzy::lesser;
use crate::map::{Map, Point, direction};

/// Four to each of the paper's sectors.
pub const RAYS: usize = 16;
pub(super) const RAY_SPACING: f32 = PI / RAYS as f32;

/// How far to the left of straight ahead a ray points. `ray` may lie between two.
pub fn ray_angle(ray: f32) -> f32 {
    (ray + 0.5) * RAY_SPACING - PI / 2.0
}

/// The unit vector at an angle, with x ahead and y to the left.
fn way(angle: f32) -> Vec2 {
    direction(f64::from(angle)).as_vec2()
}

pub(super) fn angle_of(way: Vec2) -> f32 {
    libm::atan2f(way.y, way.x)
}

/// The rays' unit vectors: the parts ahead, and the parts to the left.
pub(super) static WAYS: LazyLock<[Fan; 2]> =
    LazyLock::new(|| [0, 1].map(|axis| std::array::from_fn(|ray| way(ray_angle(ray as f32))[axis])));

/// One look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    /// A ray that meets nothing reads `range`.
    pub readings: Fan,
    pub range: f32,
    pub noise: f32,
}

impl Scan {
    /// Each distance is wrong by a share of itself, drawn evenly from within the noise. `unit` draws from 0 to 1.
    pub fn take(map: &Map, at: Point, facing: Point, settings: &Settings, mut unit: impl FnMut() -> f64) -> Self {
        let (range, noise, [ahead, left]) = (settings.range_cells, settings.noise, &*WAYS);
        let (range_m, cells_per_m) = (f64::from(range) * settings.cell_m, 1.0 / settings.cell_m);
        let readings = std::array::from_fn(|ray| {
            let open_m = map.open_distance(at, facing.rotate(Vec2::new(ahead[ray], left[ray]).as_dvec2()), range_m);
            if open_m >= range_m {
                return range;
            }
            lesser((open_m * cells_per_m) as f32 * (1.0 + noise * (2.0 * unit() as f32 - 1.0)), range)
        });
        Self { readings, range, noise }
    }

    /// Each ray that meets a wall, and where.
    pub(super) fn hits(&self) -> impl Iterator<Item = (usize, Vec2)> {
        let [ahead, left] = &*WAYS;
        let rays = (0..RAYS).filter(|&ray| self.readings[ray] < self.range);
        rays.map(|ray| (ray, Vec2::new(ahead[ray], left[ray]) * self.readings[ray]))
    }

    /// How far off the nearest wall is. Neighbouring rays are averaged, to tame the noise.
    pub(super) fn nearest(&self) -> f32 {
        self.readings.windows(3).map(|three| (three[0] + three[1] + three[2]) / 3.0).fold(self.range, lesser)
    }

    /// The least that a distance read as `reading` can really be.
    pub(super) fn at_least(&self, reading: f32) -> f32 {
        reading / (1.0 + self.noise)
    }

    /// How far a body could go along each ray. One that is already close to a wall squeezes along it.
    pub(super) fn free(&self, half_width: f32) -> Fan {
        let (half_width, [ahead, left]) = ((0.85 * self.nearest()).clamp(0.6 * half_width, half_width), &*WAYS);
        let mut free = self.readings;
        for (_, hit) in self.hits() {
            for ray in 0..RAYS {
                let (along, across) = (hit.x * ahead[ray] + hit.y * left[ray], hit.y * ahead[ray] - hit.x * left[ray]);
                let blocks = (along > 0.0) & (across.abs() < half_width);
                free[ray] = lesser(free[ray], if blocks { along } else { f32::MAX });
            }
        }
        free
    }
}

/// All that a navigator knows when it decides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub scan: Scan,
    /// A unit vector, x east and y north.
    pub facing: Point,
    /// The goal, with x ahead and y to the left.
    pub(super) goal: Vec2,
    pub distance: f32,
    pub bearing: f32,
}

impl Situation {
    pub fn new(scan: Scan, facing: Point, to_goal_m: Point, settings: &Settings) -> Self {
        let goal = (Point::new(facing.dot(to_goal_m), facing.perp_dot(to_goal_m)) / settings.cell_m).as_vec2();
        Self { scan, facing, goal, distance: goal.length(), bearing: angle_of(goal) }
    }

    /// The first place seen that would stop a body on its way to the goal. A goal just out of view is judged by the edge.
    pub(super) fn blocker(&self, half_width: f32) -> Option<Vec2> {
        let way = if self.goal.x > 0.0 { self.goal / self.distance } else { Vec2::Y * self.goal.y.signum() };
        let blocks = |hit: &Vec2| {
            let along = way.dot(*hit);
            // The goal may be tucked against a wall. Far off, the rays are further apart than a body is wide.
            let half_width = half_width.min(0.3 * (self.distance - along)).max(0.55 * RAY_SPACING * along);
            0.0 < along && along < self.distance && way.perp_dot(*hit).abs() < half_width
        };
        self.scan.hits().map(|(_, hit)| hit).filter(blocks).min_by(|a, b| way.dot(*a).total_cmp(&way.dot(*b)))
    }

    /// A place seen from here, as it lies from the goal. In this form it can be remembered while the navigator moves.
    pub(super) fn fix(&self, seen: Vec2) -> Vec2 {
        self.facing.as_vec2().rotate(seen - self.goal)
    }

    /// Where a remembered place lies from here.
    pub(super) fn recall(&self, fixed: Vec2) -> Vec2 {
        (self.facing.as_vec2() * Vec2::new(1.0, -1.0)).rotate(fixed) + self.goal
    }
}
