//! A past that an earlier model made, shown from its samples.

use super::tracks::{Look, Looks, Pose, Sample};
use crate::map::{Map, Point, direction};
use crate::sim::{AgentId, Animal, Neighbour};
use crate::units::seconds;

/// The time between two samples.
pub(super) struct Span<'a> {
    pub(super) from: &'a Sample,
    pub(super) to: &'a Sample,
    pub(super) looks: &'a Looks,
    pub(super) map: &'a Map,
}

impl Span<'_> {
    /// Where the one that ends in this pose starts, among `before`, and where it walks to. With a wall between, it waits.
    fn leg<'a>(&self, before: &'a [Pose], end: &'a Pose) -> [&'a Pose; 2] {
        let start = before.binary_search_by_key(&end.id, |pose| pose.id).map_or(end, |index| &before[index]);
        [start, if self.map.in_sight(start.place(), end.place()) { end } else { start }]
    }

    /// Its place, the way that it faces, and the way that it is turning to.
    fn between(&self, before: &[Pose], pose: &Pose, t_s: f64) -> [Point; 3] {
        let (from_s, to_s) = (seconds(self.from.t_us), seconds(self.to.t_us));
        let share = if t_s < to_s && from_s < to_s { ((t_s - from_s) / (to_s - from_s)).max(0.0) } else { 1.0 };
        let [start, end] = if share < 1.0 { self.leg(before, pose) } else { [pose; 2] };
        let [start_deg, end_deg] = [start, end].map(|pose| f64::from(pose.heading_deg));
        let turn_deg = (end_deg - start_deg + 180.0).rem_euclid(360.0) - 180.0;
        let [facing, course] = [start_deg + share * turn_deg, end_deg].map(|degrees| direction(degrees.to_radians()));
        [start.place().lerp(end.place(), share), facing, course]
    }

    pub(super) fn animals_at(&self, t_s: f64) -> Vec<Animal> {
        let animal = |pose: &Pose| {
            let [at, facing, course] = self.between(&self.from.poses, pose, t_s);
            let Look { species, stage, sex, condition, desire, motion } = self.looks.rodents[usize::from(pose.look)];
            let (id, origin) = (AgentId(pose.id), pose.thing());
            Animal { id, origin, at, facing, course, species, stage, sex, condition, desire, motion }
        };
        self.to.poses.iter().map(animal).collect()
    }

    pub(super) fn neighbours_at(&self, t_s: f64) -> Vec<Neighbour> {
        let neighbour = |pose: &Pose| {
            let [at, facing, _] = self.between(&self.from.neighbours, pose, t_s);
            let (role, motion) = self.looks.neighbours[usize::from(pose.look)];
            Neighbour { id: AgentId(pose.id), role, at, facing, motion, prey: None, origin: pose.thing() }
        };
        self.to.neighbours.iter().map(neighbour).collect()
    }

    pub(super) fn each_path(
        &self,
        only: Option<AgentId>,
        mut visit: impl FnMut(AgentId, &mut dyn Iterator<Item = (f64, Point)>),
    ) {
        for pose in self.to.poses.iter().filter(|pose| only.is_none_or(|id| id.0 == pose.id)) {
            let times_s = [self.from.t_us, self.to.t_us].map(seconds);
            visit(AgentId(pose.id), &mut times_s.into_iter().zip(self.leg(&self.from.poses, pose).map(Pose::place)));
        }
    }
}
