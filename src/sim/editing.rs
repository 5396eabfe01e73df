//! A run follows the edits made to its level, between two ticks.

use bevy_ecs::prelude::*;

use super::journey;
use super::mating::Courtship;
use super::motion::{Halt, Motion};
use super::neighbours::Neighbours;
use super::path::Path;
use super::perception::PerceptionDisc;
use super::places::Places;
use super::population::{self, Mouse, Roster};
use super::reached::Reached;
use super::rodent::{AgentId, Breeding, Origin, Rodent};
use super::sites::SiteStates;
use super::steering::Steering;
use super::visiting::Whereabouts;
use super::whole::Whole;
use super::{Habitat, Simulation, ledger::Ledger};
use crate::error::Result;
use crate::level::{Edit, Level, Thing};
use crate::map::{Cell, CellBox, Map, Passage, Point, Setting, direction};

/// The cells that an edit paints.
fn painted(edit: &Edit) -> impl Iterator<Item = Cell> {
    let parts = edit.parts().into_iter();
    parts.flat_map(|part| if let Edit::Paint(cells) = part { &cells[..] } else { &[] }).map(|&(cell, _)| cell)
}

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
        self.follow_ground(&before, edit);
        let mut things = before.things.clone();
        for part in edit.parts() {
            self.follow_thing(&mut things, part);
        }
        let radius_m = self.level().params.perception_m;
        for (mut disc, mut steering) in
            self.world.query::<(&mut PerceptionDisc, &mut Steering)>().iter_mut(&mut self.world)
        {
            disc.radius_m = radius_m;
            steering.reconsider();
        }
        self.follow_fixtures();
        self.follow_wayfinding();
        Ok(())
    }

    /// Takes one animal out of the run, and leaves the level alone.
    #[doc(hidden)]
    pub fn remove_animal(&mut self, id: AgentId) {
        if let Some(entity) = self.world.resource::<Roster>().entity(id) {
            let pup = Mouse::copied_from(self.world.entity(entity)).filter(|it| it.rodent.breeding == Breeding::Pup);
            let mother = pup.and_then(|pup| self.world.resource::<Roster>().entity(pup.life.mother?));
            if let Some(mut mother) = mother.and_then(|mother| self.world.get_mut::<Rodent>(mother)) {
                mother.pups = mother.pups.saturating_sub(1);
            }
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
        let mut mice = self.world.query::<Whole>();
        let Ok(mut one) = mice.get_mut(&mut self.world, entity) else { return };
        let facing = heading_deg.map_or(one.path.course(), |degrees| direction(degrees.to_radians()));
        one.path.put_down(at, facing, now_s);
        one.whereabouts.look_again(at);
        journey::cancel(&mut one);
        (*one.route, *one.courtship) = (Default::default(), Courtship::Single);
        if one.motion.halt() != Some(Halt::Nestling) {
            *one.motion = Motion::ADRIFT;
        }
    }

    /// The runways are gone, or the steps have become too short for them.
    pub(super) fn leave_runways(&mut self) {
        for mut one in self.world.query::<Whole>().iter_mut(&mut self.world) {
            if one.route.runway.is_some() || !one.route.ahead.is_empty() {
                (one.route.runway, one.route.ahead) = Default::default();
            }
            // It finds a new way to the same goal.
            if matches!(*one.motion, Motion::Bound { .. }) {
                *one.motion = Motion::ADRIFT;
            }
        }
    }

    /// Discards the ways and the buildings, if the edit has outdated them.
    fn follow_ground(&mut self, before: &Level, edit: &Edit) {
        let now_s = self.time_s();
        let habitat = self.world.resource_mut::<Habitat>().into_inner();
        let (now, was) = (habitat.level.map.clone(), &before.map);
        let differs = |aspect: fn(&Map, Cell) -> (Passage, Setting)| {
            let kinds = |map: &Map| Vec::from_iter(map.terrains().iter().map(|it| (it.passage, it.setting)));
            kinds(&now) != kinds(was) || painted(edit).any(|cell| aspect(&now, cell) != aspect(was, cell))
        };
        let rebuilt = differs(|map, cell| (Passage::Ground, map.terrain(cell).setting));
        if !differs(|map, cell| (map.terrain(cell).passage, map.terrain(cell).setting))
            && habitat.params().wall_gap_m == before.params.wall_gap_m
        {
            return;
        }
        habitat.forget_ways(rebuilt);
        self.leave_runways();
        self.world.resource_scope(|world, habitat: Mut<Habitat>| {
            for other in &mut world.resource_mut::<Neighbours>().0 {
                other.put_down(&habitat, other.path.end(), now_s);
            }
            if rebuilt {
                let reached = &mut world.resource_mut::<Ledger>().into_inner().reached;
                *reached = Reached::of(&habitat, reached.all());
            }
        });
    }

    fn follow_fixtures(&mut self) {
        let now_s = self.time_s();
        let earlier = self.world.resource_mut::<Habitat>().refurnish();
        let habitat = self.world.resource::<Habitat>();
        let states = self.world.resource::<SiteStates>().carried_over(&earlier, habitat, now_s);
        let (nests, renumbered) = (Vec::from_iter(habitat.fixtures.nests()), habitat.fixtures.list != earlier.list);
        let lost_nests = Vec::from_iter(earlier.nests().filter(|nest| !nests.contains(nest)));
        let new_places = (!self.world.resource::<Places>().fits(habitat)).then(|| Places::new(habitat));
        self.world.insert_resource(states);
        self.world.resource_mut::<Places>().forget_surroundings();
        for mut one in self.world.query::<Whole>().iter_mut(&mut self.world) {
            one.whereabouts.look_again(one.path.end());
            one.home.at = one.home.at.filter(|nest| one.rodent.pups > 0 || !lost_nests.contains(nest));
            if renumbered && matches!(*one.errand, journey::Errand::Bait(..)) {
                journey::cancel(&mut one);
            }
        }
        if let Some(places) = new_places {
            self.world.insert_resource(places);
            self.world.query::<&mut Whereabouts>().iter_mut(&mut self.world).for_each(|mut it| it.place = None);
            self.world.resource_mut::<Neighbours>().0.iter_mut().for_each(|other| other.place = None);
        }
    }

    fn follow_walls(&mut self, before: &Level, edit: &Edit) {
        let habitat = self.world.resource_mut::<Habitat>().into_inner();
        let map = habitat.level.map.clone();
        let rewalled = map.terrains().iter().zip(before.map.terrains()).any(|(now, was)| now.passage != was.passage);
        let painted = CellBox::around(painted(edit).filter(|&cell| map.is_wall(cell) != before.map.is_wall(cell)));
        let changed = match painted {
            _ if rewalled || habitat.params().wall_gap_m != before.params.wall_gap_m => None,
            None => return,
            cells => cells,
        };
        habitat.forget_contours(changed);
        let near = changed.unwrap_or(map.bounds()).grown(habitat.contours.reach_cells(&map));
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
                    Thing::Mouse {
                        at: was_at,
                        sex: was_sex,
                        condition: was,
                        heading_deg: was_heading,
                        species: was_of,
                        ..
                    },
                    &Thing::Mouse { at, sex, condition, heading_deg, ref species, .. },
                ) if *species == was_of => {
                    for entity in self.offspring_of(*index) {
                        if let Some(mut mouse) =
                            Mouse::copied_from(self.world.entity(entity)).filter(|_| (sex, condition) != (was_sex, was))
                        {
                            mouse.assume(self.world.resource(), sex, condition, self.time_s());
                            let here = mouse.path.end();
                            self.world.entity_mut(entity).insert(mouse);
                            self.put_down(entity, here, None);
                        }
                        if (at, heading_deg) != (was_at, was_heading) {
                            self.put_down(entity, at, heading_deg);
                        }
                    }
                }
                // A person's routine is read from the level.
                (Thing::Person { at: was_at, .. }, Thing::Person { at, .. }) if was_at == *at => {
                    let now_s = self.time_s();
                    self.world.resource_scope(|world, mut neighbours: Mut<Neighbours>| {
                        let own = neighbours.0.iter_mut().filter(|other| other.origin == *index);
                        own.for_each(|other| other.put_down(world.resource(), other.path.end(), now_s));
                    });
                }
                (was, _) => {
                    let both_groups = matches!((&was, thing), (Thing::Mice { .. }, Thing::Mice { .. }))
                        && (was.at(), was.species()) == (thing.at(), thing.species());
                    // Those of a group that have died are not made good.
                    let had = if both_groups { was.mice().min(thing.mice()) } else { 0 };
                    self.keep_at_most(*index, had);
                    population::release(&mut self.world, Origin(*index), thing, had);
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

    fn keep_at_most(&mut self, index: usize, count: usize) {
        let now_s = self.time_s();
        let others = &mut self.world.resource_mut::<Neighbours>().into_inner().0;
        for other in Vec::from_iter(others.extract_if(.., |other| other.origin == index)) {
            other.place.into_iter().for_each(|place| self.world.resource_mut::<Places>().leave(place, other.id, now_s));
        }
        let animals = self.offspring_of(index);
        animals.iter().skip(count).for_each(|&entity| population::remove(&mut self.world, entity));
    }

    fn renumber_origins(&mut self, from: usize, by: isize) {
        let renumber = |origin: &mut usize| {
            if (from..Origin::NONE.0).contains(origin) {
                *origin = origin.saturating_add_signed(by);
            }
        };
        self.world.query::<&mut Origin>().iter_mut(&mut self.world).for_each(|mut origin| renumber(&mut origin.0));
        self.world.resource_mut::<Neighbours>().0.iter_mut().for_each(|other| renumber(&mut other.origin));
    }
}
