//! Looking at a run without changing it.

use bevy_ecs::prelude::*;

use super::Simulation;
use super::crowd::Presence;
use super::desire::{self, Body, Desire, Reason};
use super::foraging::{Appetite, Larder};
use super::mating::Courtship;
use super::motion::{Halt, Motion};
use super::path::Path;
use super::perception::{PerceptionDisc, Percepts, is_available};
use super::population::{Mouse, Roster};
use super::rodent::{AgentId, Breeding, Origin, Rodent};
use super::sway;
use super::temperament::Temperament;
use crate::level::{Condition, Level, Sex, Thing};
use crate::map::{Point, Side, degrees};
use crate::units::stopwatch_text;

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
    pub(crate) condition: Condition,
    /// Unit vectors: the body's direction, and the way of travel that it is swinging round to.
    pub(crate) facing: Point,
    pub(crate) course: Point,
    /// The level's thing that put it here.
    pub(crate) origin: usize,
}

impl Animal {
    /// The body's direction, in degrees anticlockwise from east.
    pub fn heading_deg(&self) -> f64 {
        degrees(self.facing)
    }

    /// A level's mouse like this one, starting at `at`.
    pub(crate) fn as_thing(&self, at: Point) -> Thing {
        Thing::Mouse { at, sex: self.sex, condition: self.condition, heading_deg: None }
    }
}

/// Something within an animal's perception disc.
#[derive(Clone, Debug, PartialEq)]
pub struct Noticed {
    /// `None` for food.
    pub mouse: Option<(AgentId, Sex)>,
    pub at: Point,
    pub is_mate: bool,
    pub hidden: bool,
}

/// All that the inspector tells of one animal.
#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    pub animal: Animal,
    pub state: String,
    pub why: String,
    pub doing: String,
    pub target: Option<(String, Point)>,
    pub wall_side: Option<Side>,
    pub perception_m: f64,
    /// Nearest first.
    pub noticed: Vec<Noticed>,
}

type Looks<'a> = (&'a AgentId, &'a Origin, &'a Rodent, &'a Desire, &'a Motion, &'a Path, &'a Temperament);

fn animal((id, origin, rodent, desire, motion, path, temperament): Looks, level: &Level, t_s: f64) -> Animal {
    let condition = match rodent.breeding {
        Breeding::Immature => Condition::Immature,
        Breeding::Pregnant { .. } => Condition::Pregnant,
        Breeding::Ready | Breeding::Recovering { .. } => Condition::Ready,
    };
    let (at, facing, course) = (path.at(t_s), path.facing_at(t_s), path.course_at(t_s));
    let at = sway::seen_at(level, *id, temperament, at, t_s);
    let motion = path.activity_at(t_s).unwrap_or_else(|| motion.activity(t_s > 0.0)).name();
    Animal { id: *id, sex: rodent.sex, at, desire: *desire, motion, condition, facing, course, origin: origin.0 }
}

impl Simulation {
    /// Every living animal now, in order of number.
    pub fn animals(&self) -> Vec<Animal> {
        self.animals_at(self.time_s())
    }

    /// The same at an instant within the last tick, along each animal's path. The desire is that of the whole tick.
    #[doc(hidden)]
    pub fn animals_at(&self, t_s: f64) -> Vec<Animal> {
        let Some(mut query) = self.world.try_query::<Looks>() else { return Vec::new() };
        let (level, mut animals) = (self.level(), Vec::with_capacity(self.population()));
        query.iter(&self.world).for_each(|looks| animals.push(animal(looks, level, t_s)));
        animals.sort_by_key(|animal| animal.id);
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
    }

    /// The mice that an animal perceived at the start of the last tick, in order of number.
    #[doc(hidden)]
    pub fn perceived_by(&self, id: AgentId) -> Vec<AgentId> {
        let percepts = self.entity(id).and_then(|entity| entity.get::<Percepts>());
        let members = percepts.into_iter().flat_map(|percepts| percepts.members(self.world.resource()));
        let mut ids: Vec<_> = members.filter_map(|member| member.presence.mouse()).collect();
        ids.sort_unstable();
        ids
    }

    fn entity(&self, id: AgentId) -> Option<EntityRef<'_>> {
        Some(self.world.entity(self.world.resource::<Roster>().entity(id)?))
    }

    /// Looks through one animal's eyes, at an instant within the last tick.
    #[doc(hidden)]
    pub fn inspect(&self, id: AgentId, t_s: f64) -> Option<Inspection> {
        let entity = self.entity(id)?;
        let (mouse, mut animal) =
            (Mouse::copied_from(entity)?, animal(entity.get_components::<Looks>().ok()?, self.level(), t_s));
        let noticed = self.noticed(&mouse, t_s);
        let seen = noticed.iter().filter(|(_, noticed)| !noticed.hidden).map(|(presence, _)| *presence);
        let reason = desire::reason(entity.get_components::<Body>().ok()?, t_s, seen);
        animal.desire = reason.desire();
        let target = mouse
            .target
            .at()
            .map(|at| (mouse.target.mate().map_or("food".into(), |mate| format!("mouse {}", mate.0)), at));
        Some(Inspection {
            animal,
            state: state(&mouse.rodent, t_s),
            why: why(reason, &mouse.rodent, &mouse.appetite, t_s),
            doing: doing(&mouse),
            target,
            wall_side: (mouse.motion == Motion::AlongWall).then_some(mouse.heading.side),
            perception_m: mouse.disc.radius_m,
            noticed: noticed.into_iter().map(|(_, noticed)| noticed).collect(),
        })
    }

    /// Worked out afresh, because a step keeps no list of what walls hide.
    fn noticed(&self, mouse: &Mouse, t_s: f64) -> Vec<(Presence, Noticed)> {
        let (eye, &PerceptionDisc { radius_m }) = (mouse.path.at(t_s), &mouse.disc);
        let query = self.world.try_query::<(&AgentId, &Path, &Rodent, &Courtship, &Motion)>();
        let Some(mut query) = query.filter(|_| mouse.motion.halt() != Some(Halt::Asleep)) else { return Vec::new() };
        let mice = query.iter(&self.world).filter(|(id, ..)| **id != mouse.id).map(
            |(&id, path, rodent, courtship, motion)| {
                (
                    Presence::Mouse { id, sex: rodent.sex, available: is_available(rodent, courtship, motion) },
                    path.at(t_s),
                )
            },
        );
        let near = mice
            .chain(self.world.resource::<Larder>().0.iter().map(|&at| (Presence::Food, at)))
            .filter(|(_, at)| at.distance(eye) <= radius_m);
        let mut noticed = Vec::from_iter(near.map(|(presence, at)| {
            let other = if let Presence::Mouse { id, sex, .. } = presence { Some((id, sex)) } else { None };
            let is_mate = is_available(&mouse.rodent, &mouse.courtship, &mouse.motion)
                && super::mating::suits(mouse.rodent.sex, presence);
            (presence, Noticed { mouse: other, at, is_mate, hidden: !self.level().map.in_sight(eye, at) })
        }));
        noticed.sort_by(|a, b| a.1.at.distance(eye).total_cmp(&b.1.at.distance(eye)));
        noticed
    }
}

fn state(rodent: &Rodent, now_s: f64) -> String {
    match (rodent.breeding, rodent.sex) {
        (Breeding::Immature, _) => "immature".into(),
        (Breeding::Ready, Sex::Female) => "adult, receptive".into(),
        (Breeding::Ready, Sex::Male) => "adult, ready to mate".into(),
        (Breeding::Pregnant { sire: Some(sire) }, _) => format!("pregnant by male {}", sire.0),
        (Breeding::Pregnant { sire: None }, _) => "pregnant".into(),
        (Breeding::Recovering { until_s }, _) => {
            format!("adult, ready again in {}", stopwatch_text((until_s - now_s).max(0.0)))
        }
    }
}

fn why(reason: Reason, rodent: &Rodent, appetite: &Appetite, now_s: f64) -> String {
    let (it, mate) =
        if rodent.sex == Sex::Female { ("She", "a male that is ready") } else { ("He", "a receptive female") };
    let hunger = if appetite.is_hungry(now_s) { "sees no food" } else { "is not hungry" };
    match (reason, rodent.breeding) {
        (Reason::Courting, _) => format!("{it} has met a mate, and stays until they have mated."),
        (Reason::Asleep, _) => format!("{it} is asleep, and perceives nothing."),
        (Reason::SeesMate, _) => format!("{it} is ready to mate, and sees {mate}."),
        (Reason::Eating, _) => format!("{it} was hungry, and has reached food."),
        (Reason::SeesFood, _) => format!("{it} is hungry, and sees food."),
        (Reason::Sleepy, _) => format!("{it} has been awake long enough for this time of day."),
        (Reason::ReadyToMate, _) => format!("{it} is ready to mate but sees no mate, so keeps to the walls."),
        (Reason::Content, Breeding::Immature) => format!("{it} is too young to mate, and {hunger}."),
        (Reason::Content, Breeding::Pregnant { .. }) => format!("{it} is pregnant, and {hunger}."),
        (Reason::Content, _) => format!("{it} has no wish to mate just now, and {hunger}."),
    }
}

fn doing(mouse: &Mouse) -> String {
    let moving = match (mouse.motion, mouse.courtship) {
        (Motion::Halted { .. }, _) => return mouse.motion.activity(false).name().into(),
        (Motion::Dodging { .. }, _) => "getting clear of another mouse",
        (_, Courtship::Following { .. }) => "following the female",
        (_, Courtship::Leading { .. }) => "leading the male",
        (Motion::Adrift { .. } | Motion::ToWall { .. }, _) => "going to the nearest wall",
        (Motion::AlongWall, _) => "following a wall",
        (Motion::Crossing { .. }, _) => "crossing open ground",
        (Motion::Excursion { .. }, _) => "venturing into the open",
        (Motion::Approach { .. }, _) => "going straight to the target",
    };
    if mouse.gait.is_pausing(mouse.path.end_s()) { format!("{moving} (pausing)") } else { moving.into() }
}
