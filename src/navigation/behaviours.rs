//! What the three behaviours are told of each candidate heading. Their rules are in `assets/navigation/`.

use std::f32::consts::TAU;

use super::evidence::SECTORS;
use super::sensor::WAYS;
use super::{Fan, RAYS, Situation, ray_angle};
use crate::fuzzy::{Degrees, Rules, lesser};

pub(super) const BEHAVIOURS: [&str; 3] = ["path planning", "goal seeking", "obstacle avoidance"];
pub(super) const INPUTS: [&str; 7] =
    ["free", "crowding", "confidence", "goal_angle", "goal_distance", "progress", "turn"];

/// Places in the lists of outputs and of constants. Every method's lists start with these.
pub(super) const SPEED: usize = 0;
pub(super) const PATIENCE: usize = 0;
pub(super) const STEERING: usize = 1;
pub(super) const HALF_WIDTH: usize = 2;
/// The next output of the methods that judge headings.
pub(super) const DESIRABILITY: usize = 1;

/// The value of each of `INPUTS` for each heading.
pub(super) fn inputs(rules: &Rules, situation: &Situation) -> [Fan; INPUTS.len()] {
    let &Situation { ref scan, goal, distance, bearing, .. } = situation;
    let (sectors, room, [ahead, left]) = (scan.sectors(), scan.free(rules.constant(HALF_WIDTH)), &*WAYS);
    let reach = lesser(scan.range, distance).max(1e-3);
    let mut all = [[0.0; RAYS]; INPUTS.len()];
    let [free, crowding, confidence, goal_angle, goal_distance, progress, turn] = &mut all;
    for ray in 0..RAYS {
        let (angle, sector) = (ray_angle(ray as f32), sectors[ray * SECTORS / RAYS]);
        // A wall beyond the goal is not in the way.
        let (clear, gone) = (room[ray] >= distance, lesser(room[ray], reach));
        free[ray] = if clear { scan.range } else { room[ray] };
        crowding[ray] = if clear { 0.0 } else { sector.crowding };
        confidence[ray] = sector.confidence;
        goal_angle[ray] = lesser((bearing - angle).abs(), TAU - (bearing - angle).abs()).to_degrees();
        goal_distance[ray] = distance;
        let (x, y) = (goal.x - gone * ahead[ray], goal.y - gone * left[ray]);
        progress[ray] = (distance - (x * x + y * y).sqrt()) / reach;
        turn[ray] = angle.abs().to_degrees();
    }
    all
}

/// The lowest speed that any of the behaviours asks for along a ray.
pub(super) fn speed(rules: &Rules, behaviours: usize, degrees: &Degrees<RAYS>, ray: usize) -> f32 {
    (0..behaviours).map(|behaviour| rules.centroid(behaviour, SPEED, degrees, 1.0)[ray]).fold(1.0, lesser)
}

/// The ray with the best score, and the angle of the peak, which may lie between it and a neighbour.
pub(super) fn peak(scores: &Fan) -> (usize, f32) {
    // Of equal scores, the one nearest to straight ahead wins.
    let outwards = (0..RAYS / 2).flat_map(|k| [RAYS / 2 + k, RAYS / 2 - 1 - k]);
    let best = outwards.fold(RAYS / 2, |best, ray| if scores[ray] > scores[best] { ray } else { best });
    let [right, left] = [best.saturating_sub(1), (best + 1).min(RAYS - 1)].map(|ray| scores[ray]);
    let drop = scores[best] - lesser(right, left);
    (best, ray_angle(best as f32 + if drop > 0.0 { 0.5 * (left - right) / drop } else { 0.0 }))
}
