//! A run follows the edits made to its level, between two ticks.

use bevy_ecs::prelude::*;

use super::foraging::Larder;
use super::mating::Courtship;
use super::motion::Motion;
use super::path::Path;
use super::perception::PerceptionDisc;
use super::population::{self, Roster};
use super::rodent::{AgentId, Origin, Rodent};
use super::{Habitat, Simulation};
use crate::error::Result;
use crate::level::{Edit, Level, Thing};
use crate::map::{CellBox, Contours, Point, direction};

impl Simulation {
    /// Changes the level, and the run with it. A refused edit changes nothing.
    #[doc(hidden)]
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        let before = self.level().clone();
        self.world.resource_mut::<Habitat>().level.apply(edit)?;
        if edit.restarts() {
            *self = Self::new(&self.level().clone());
            return Ok(());
        }
        self.follow_walls(&before, edit);
        let mut things = before.things;
        for part in edit.parts() {
            self.follow_thing(&mut things, part);
        }
        let radius_m = self.level().params.perception_m;
        self.world
            .query::<&mut PerceptionDisc>()
            .iter_mut(&mut self.world)
            .for_each(|mut disc| disc.radius_m = radius_m);
        self.world.insert_resource(Larder::of(self.level()));
        Ok(())
    }

    /// Takes one animal out of the run, and leaves the level alone.
    #[doc(hidden)]
    pub fn remove_animal(&mut self, id: AgentId) {
        if let Some(entity) = self.world.resource::<Roster>().entity(id) {
            population::remove(&mut self.world, entity);
        }
    }

    /// Picks an animal up and puts it down at the free place nearest to `at`, and leaves the level alone.
    #[doc(hidden)]
    pub fn move_animal(&mut self, id: AgentId, at: Point) {
        if let Some(entity) = self.world.resource::<Roster>().entity(id).filter(|_| at.is_finite()) {
            self.put_down(entity, at, None);
        }
    }

    fn put_down(&mut self, entity: Entity, at: Point, heading_deg: Option<f64>) {
        let (at, now_s) = (self.level().map.nearest_free_place(at).unwrap_or(at), self.time_s());
        let mut animal = self.world.entity_mut(entity);
        let facing =
            heading_deg.map(|degrees| direction(degrees.to_radians())).or(animal.get::<Path>().map(Path::course));
        animal.insert((Path::standing(at, facing.unwrap_or(Point::X), now_s), Motion::ADRIFT, Courtship::Single));
    }

    fn follow_walls(&mut self, before: &Level, edit: &Edit) {
        let Habitat { level, contours } = self.world.resource_mut::<Habitat>().into_inner();
        let (map, gap_m) = (level.map.clone(), level.params.wall_gap_m);
        let rewalled = map.terrains().iter().zip(before.map.terrains()).any(|(now, was)| now.passage != was.passage);
        let changed = if rewalled || gap_m != before.params.wall_gap_m {
            *contours = Contours::new(&map, gap_m);
            Some(map.bounds())
        } else {
            let painted =
                edit.parts().into_iter().flat_map(|part| if let Edit::Paint(cells) = part { &cells[..] } else { &[] });
            CellBox::around(
                painted.map(|&(cell, _)| cell).filter(|&cell| map.is_wall(cell) != before.map.is_wall(cell)),
            )
        };
        let Some(changed) = changed else { return };
        contours.forget(&map, changed);
        let near = changed.grown(contours.reach_cells(&map));
        let mut covered = Vec::new();
        for (entity, path, mut motion) in self.world.query::<(Entity, &Path, &mut Motion)>().iter_mut(&mut self.world) {
            if !map.can_walk(path.end(), path.end()) {
                covered.push((entity, path.end()));
            } else if matches!(*motion, Motion::ToWall { .. })
                || *motion == Motion::AlongWall && near.contains(map.cell_at(path.end()))
            {
                *motion = Motion::ADRIFT;
            }
        }
        for (entity, at) in covered {
            self.put_down(entity, at, None);
        }
    }

    /// `things` is the level's list as it was before this part of the edit, and is kept up to date.
    fn follow_thing(&mut self, things: &mut Vec<Thing>, part: &Edit) {
        match part {
            Edit::InsertThing(index, thing) => {
                self.renumber_origins(*index, 1);
                things.insert(*index, thing.clone());
                population::release(&mut self.world, Origin(*index), thing, 0);
            }
            Edit::RemoveThing(index) => {
                self.keep_at_most(*index, 0);
                self.renumber_origins(*index, -1);
                things.remove(*index);
            }
            Edit::ReplaceThing(index, thing) => match (std::mem::replace(&mut things[*index], thing.clone()), thing) {
                (
                    Thing::Mouse { at: was_at, sex: was_sex, condition: was, heading_deg: was_heading },
                    &Thing::Mouse { at, sex, condition, heading_deg },
                ) => {
                    for entity in self.offspring_of(*index) {
                        if (sex, condition) != (was_sex, was) {
                            self.world.entity_mut(entity).insert((
                                Rodent { sex, breeding: condition.into() },
                                Motion::ADRIFT,
                                Courtship::Single,
                            ));
                        }
                        if (at, heading_deg) != (was_at, was_heading) {
                            self.put_down(entity, at, heading_deg);
                        }
                    }
                }
                (was, _) => {
                    let both_groups = matches!((was, thing), (Thing::Mice { .. }, Thing::Mice { .. }));
                    let present = self.keep_at_most(*index, if both_groups { thing.mice() } else { 0 });
                    population::release(&mut self.world, Origin(*index), thing, present);
                }
            },
            Edit::MoveStart(index, at) => things[*index] = things[*index].moved_to(*at),
            _ => {}
        }
    }

    /// The animals that a thing put here, in order of number.
    fn offspring_of(&self, index: usize) -> Vec<Entity> {
        self.world
            .resource::<Roster>()
            .entities()
            .filter(|&entity| self.world.get(entity) == Some(&Origin(index)))
            .collect()
    }

    /// Returns how many are left.
    fn keep_at_most(&mut self, index: usize, count: usize) -> usize {
        let animals = self.offspring_of(index);
        animals.iter().skip(count).for_each(|&entity| population::remove(&mut self.world, entity));
        animals.len().min(count)
    }

    fn renumber_origins(&mut self, from: usize, by: isize) {
        let mut origins = self.world.query::<&mut Origin>();
        origins
            .iter_mut(&mut self.world)
            .filter(|origin| origin.0 >= from)
            .for_each(|mut origin| origin.0 = origin.0.saturating_add_signed(by));
    }
}
