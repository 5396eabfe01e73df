//! Looking at a run without changing it.

use bevy_ecs::prelude::*;

use super::Simulation;
use super::desire::Desire;
use super::ledger::Ledger;
use super::life::Life;
use super::motion::{Activity, Motion};
use super::path::Path;
use super::population::{Mouse, Roster};
use super::records::{Entry, Stage};
use super::rodent::{AgentId, Origin, Rodent};
use super::sway;
use super::temperament::Temperament;
use crate::level::{Condition, Level, Sex, SpeciesId, Thing};
use crate::map::{Point, degrees};

/// An animal at one instant: a row of `tracks.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animal {
    pub id: AgentId,
    pub sex: Sex,
    /// Metres east and north of the map's bottom-left corner, with any sway and tracker noise.
    pub at: Point,
    pub desire: Desire,
    /// Its word in `tracks.csv`, such as `along_wall`.
    pub motion: &'static str,
    #[doc(hidden)]
    pub species: SpeciesId,
    #[doc(hidden)]
    pub stage: Stage,
    pub(crate) condition: Condition,
    /// Unit vectors: the body's direction, and the way of travel that it is swinging round to.
    pub(crate) facing: Point,
    pub(crate) course: Point,
    /// The level's thing that put it here, or `usize::MAX` if it was born here or came in by an exit.
    pub(crate) origin: usize,
}

impl Animal {
    /// The body's direction, in degrees anticlockwise from east.
    pub fn heading_deg(&self) -> f64 {
        degrees(self.facing)
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.motion == Activity::Asleep.name()
    }

    /// As `Motion::perceives`, but from what a row of tracks tells.
    pub(crate) fn perceives(&self) -> bool {
        let unaware = [Activity::Asleep, Activity::InNest, Activity::Suckling, Activity::Trapped];
        self.stage != Stage::Pup && unaware.iter().all(|activity| activity.name() != self.motion)
    }

    /// A level's mouse like this one, starting at `at`.
    pub(crate) fn as_thing(&self, at: Point, level: &Level) -> Thing {
        let species = (self.species != SpeciesId::default()).then(|| level.species(self.species).name.clone());
        let own = level.things.get(self.origin);
        let navigator = if let Some(&Thing::Mouse { navigator, .. }) = own { navigator } else { None };
        Thing::Mouse { at, sex: self.sex, condition: self.condition, heading_deg: None, species, navigator }
    }
}

type Looks<'a> = (&'a AgentId, &'a Origin, &'a Rodent, &'a Desire, &'a Motion, &'a Path, &'a Temperament);

fn animal((id, origin, rodent, desire, motion, path, temperament): Looks, level: &Level, t_s: f64) -> Animal {
    let (at, facing, course) = (path.at(t_s), path.facing_at(t_s), path.course_at(t_s));
    // A wall may have been painted over its path since it walked there.
    let is_walled_in = level.map.is_wall(level.map.cell_at(at));
    let at = is_walled_in.then(|| level.map.nearest_free_place(at)).flatten().unwrap_or(at);
    let at = sway::seen_at(level, *id, temperament, at, t_s);
    let motion = path.activity_at(t_s).unwrap_or_else(|| motion.activity(t_s > 0.0)).name();
    let (species, stage, condition) = (rodent.species, rodent.stage(), rodent.condition());
    let desire = path.desire_at(t_s).unwrap_or(*desire);
    Animal { id: *id, sex: rodent.sex, at, desire, motion, species, stage, condition, facing, course, origin: origin.0 }
}

impl Mouse {
    pub(super) fn seen_at(&self, level: &Level, t_s: f64) -> Animal {
        animal(
            (&self.id, &self.origin, &self.rodent, &self.desire, &self.motion, &self.path, &self.temperament),
            level,
            t_s,
        )
    }
}

impl Life {
    /// One that an edit has added counts as there throughout the last tick.
    fn includes(&self, t_s: f64) -> bool {
        (self.entry == Entry::Founder || self.entered_s <= t_s) && self.end.is_none_or(|(end_s, _)| t_s < end_s)
    }
}

impl Simulation {
    /// Every living rodent now, in order of number.
    pub fn animals(&self) -> Vec<Animal> {
        self.animals_at(self.time_s())
    }

    /// The same at an instant within the last tick, along each animal's path.
    #[doc(hidden)]
    pub fn animals_at(&self, t_s: f64) -> Vec<Animal> {
        let (level, mut animals) = (self.level(), Vec::with_capacity(self.population()));
        if let Some(mut query) = self.world.try_query::<(Looks, &Life)>() {
            let is_now = t_s >= self.time_s();
            let living = query.iter(&self.world).filter(|(_, life)| is_now || life.includes(t_s));
            living.for_each(|(looks, _)| animals.push(animal(looks, level, t_s)));
        }
        let departed = self.world.resource::<Ledger>().departed.iter();
        animals.extend(departed.filter(|mouse| mouse.life.includes(t_s)).map(|mouse| mouse.seen_at(level, t_s)));
        animals.sort_by_cached_key(|animal| animal.id);
        animals
    }

    /// The first `most` of the same, at a cost that does not grow with the others.
    pub(crate) fn first_animals_at(&self, t_s: f64, most: usize) -> Vec<Animal> {
        let (level, is_now) = (self.level(), t_s >= self.time_s());
        let entities = self.world.resource::<Roster>().entities();
        let living = entities.filter_map(|entity| self.world.entity(entity).get_components::<(Looks, &Life)>().ok());
        let living = living.filter(|(_, life)| is_now || life.includes(t_s)).take(most);
        let mut animals = Vec::from_iter(living.map(|(looks, _)| animal(looks, level, t_s)));
        let departed = self.world.resource::<Ledger>().departed.iter();
        animals.extend(departed.filter(|mouse| mouse.life.includes(t_s)).map(|mouse| mouse.seen_at(level, t_s)));
        animals.sort_by_key(|animal| animal.id);
        animals.truncate(most);
        animals
    }

    /// Visits the path through the last tick of one animal, or of all, as times and places joined by straight legs.
    #[doc(hidden)]
    pub fn each_path(
        &self,
        only: Option<AgentId>,
        mut visit: impl FnMut(AgentId, &mut dyn Iterator<Item = (f64, Point)>),
    ) {
        let roster = self.world.resource::<Roster>();
        let all = only.is_none().then(|| roster.entities()).into_iter().flatten();
        for entity in all.chain(only.and_then(|id| roster.entity(id))) {
            if let Ok((id, path)) = self.world.entity(entity).get_components::<(&AgentId, &Path)>() {
                visit(*id, &mut path.knots().iter().map(|knot| (knot.t_s, knot.at)));
            }
        }
        for mouse in self.world.resource::<Ledger>().departed.iter().filter(|it| only.is_none_or(|id| id == it.id)) {
            visit(mouse.id, &mut mouse.path.knots().iter().map(|knot| (knot.t_s, knot.at)));
        }
    }

    /// `None` unless it is a living rodent.
    pub(crate) fn species_of(&self, id: AgentId) -> Option<SpeciesId> {
        Some(self.entity(id)?.get::<Rodent>()?.species)
    }

    pub(super) fn entity(&self, id: AgentId) -> Option<EntityRef<'_>> {
        Some(self.world.entity(self.world.resource::<Roster>().entity(id)?))
    }
}
