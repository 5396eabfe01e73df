//! Bringing animals into a run, finding them by number, and taking them out.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::desire::Desire;
use super::dice::Dice;
use super::energy::Energy;
use super::foraging::{Appetite, FoodMemory};
use super::gait::Gait;
use super::genes::Genome;
use super::greeting::Manners;
use super::home::Home;
use super::journey::{Errand, Route};
use super::life::Life;
use super::mating::Courtship;
use super::motion::Motion;
use super::neighbours::{Neighbours, Other};
use super::path::Path;
use super::perception::PerceptionDisc;
use super::places::Places;
use super::pursuit::Trail;
use super::rail::WallHeading;
use super::rare::Rare;
use super::records::{Entry, Role};
use super::rhythm::Rhythm;
use super::rodent::{AgentId, Breeding, Origin, Rodent};
use super::scatter::Scatter;
use super::steering::Steering;
use super::targeting::Target;
use super::temperament::Temperament;
use super::visiting::Whereabouts;
use super::{Clock, Habitat, sensing};
use crate::level::{Condition, Sex, SpeciesId, Thing};
use crate::map::{Map, Point, direction};

macro_rules! state {
    ($($field:ident: $component:ty,)*) => {
        /// Every component that bears on an animal's future. A snapshot holds exactly these.
        #[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub(super) struct Mouse {
            $(pub(super) $field: $component,)*
        }

        impl Mouse {
            pub(super) fn copied_from(entity: EntityRef) -> Option<Self> {
                Some(Self { $($field: entity.get::<$component>()?.clone(),)* })
            }

            /// Exchanges all that the entities in each pair of rows have, in turn.
            pub(super) fn swap_rows(world: &mut World, swaps: &[[u32; 2]]) {
                $(swap_in_column::<$component>(world, swaps);)*
            }
        }
    };
}

fn swap_in_column<C: Component<Mutability = Mutable>>(world: &mut World, swaps: &[[u32; 2]]) {
    let mut column = world.query::<&mut C>();
    let mut values = Vec::from_iter(column.iter_mut(world).map(Mut::into_inner));
    for rows in swaps {
        if let Ok([a, b]) = values.get_disjoint_mut(rows.map(|row| row as usize)) {
            std::mem::swap(*a, *b);
        }
    }
}

state! {
    id: AgentId,
    origin: Origin,
    rodent: Rodent,
    dice: Dice,
    rhythm: Rhythm,
    appetite: Appetite,
    disc: PerceptionDisc,
    desire: Desire,
    target: Target,
    motion: Motion,
    heading: WallHeading,
    gait: Gait,
    steering: Steering,
    temperament: Temperament,
    path: Path,
    courtship: Courtship,
    trail: Trail,
    manners: Manners,
    life: Life,
    genome: Genome,
    energy: Energy,
    memory: Rare<FoodMemory>,
    home: Home,
    errand: Errand,
    route: Rare<Route>,
    whereabouts: Whereabouts,
}

/// The entity of every number given out so far, for as long as its animal lives.
#[derive(Resource, Default)]
pub(super) struct Roster {
    entities: Vec<Option<Entity>>,
    living: usize,
}

impl Roster {
    pub(super) fn entity(&self, id: AgentId) -> Option<Entity> {
        *self.entities.get((id.0 as usize).checked_sub(1)?)?
    }

    /// In order of number.
    pub(super) fn entities(&self) -> impl DoubleEndedIterator<Item = Entity> {
        self.entities.iter().flatten().copied()
    }

    pub(super) fn living(&self) -> usize {
        self.living
    }

    pub(super) fn last_id(&self) -> u32 {
        self.entities.len() as u32
    }

    pub(super) fn seat(&mut self, id: AgentId, entity: Entity) {
        self.entities[id.0 as usize - 1] = Some(entity);
    }

    pub(super) fn skip_to(&mut self, id: u32) {
        self.entities.resize(self.entities.len().max(id as usize), None);
    }
}

pub(super) fn admit(world: &mut World, mouse: Mouse) {
    let id = mouse.id.0;
    let entity = world.spawn(mouse).id();
    let mut roster = world.resource_mut::<Roster>();
    roster.skip_to(id);
    roster.seat(AgentId(id), entity);
    roster.living += 1;
}

pub(super) fn remove(world: &mut World, entity: Entity) {
    if let Some(&AgentId(id)) = world.get(entity) {
        let now_s = world.resource::<Clock>().end_s();
        if let Some(place) = world.get::<Whereabouts>(entity).and_then(|whereabouts| whereabouts.place) {
            world.resource_mut::<Places>().leave(place, AgentId(id), now_s);
        }
        world.despawn(entity);
        let mut roster = world.resource_mut::<Roster>();
        roster.entities[id as usize - 1] = None;
        roster.living -= 1;
    }
}

pub(super) fn populate(world: &mut World) {
    let things = world.resource::<Habitat>().level.things.clone();
    // The mice are numbered first, so that adding a cat to a level changes no mouse's number.
    for mice in [true, false] {
        for (index, thing) in things.iter().enumerate().filter(|(_, thing)| (thing.mice() > 0) == mice) {
            release(world, Origin(index), thing, 0);
        }
    }
}

/// Adds the individuals that `thing` stands for, but for the first `present` of them.
pub(super) fn release(world: &mut World, origin: Origin, thing: &Thing, present: usize) {
    let (habitat, now_s) = (world.resource::<Habitat>(), world.resource::<Clock>().end_s());
    let species = habitat.level.species_named(thing.species()).unwrap_or_default();
    let (at, role) = match *thing {
        Thing::Mouse { at, sex, condition, heading_deg, .. } => {
            let mouse = Mouse::new(world, origin, species, now_s, |_, _| (at, heading_deg));
            return found(world, mouse, sex, condition);
        }
        Thing::Mice { count, at, .. } if count > present => {
            let near = at.map(|at| (at, 2.0 * habitat.params().body_length_m * (count as f64).sqrt()));
            let mut scatter = Scatter::new(world);
            for sex in [Sex::Female, Sex::Male].into_iter().cycle().take(count).skip(present) {
                let mouse =
                    Mouse::new(world, origin, species, now_s, |map, dice| (scatter.place(map, near, dice), None));
                found(world, mouse, sex, Condition::Ready);
            }
            return;
        }
        Thing::Cat { at } => (at, Role::Cat),
        Thing::Person { at, .. } => (at, Role::Person),
        Thing::Vehicle { at } => (at, Role::Vehicle),
        _ => return,
    };
    let id = world.resource::<Roster>().last_id() + 1;
    let other = Other::new(habitat, AgentId(id), role, origin.0, at, now_s);
    world.resource_mut::<Roster>().skip_to(id);
    world.resource_mut::<Neighbours>().0.push(other);
}

fn found(world: &mut World, mut mouse: Mouse, sex: Sex, condition: Condition) {
    let (habitat, now_s, here) = (world.resource::<Habitat>(), mouse.path.end_s(), mouse.path.end());
    mouse.assume(habitat, sex, condition, now_s);
    let (food, nest) = sensing::known_from(habitat, here);
    food.iter().for_each(|&at| mouse.memory.learn(at, here, now_s));
    (mouse.appetite.has_a_lead, mouse.home.at) = (!food.is_empty(), nest);
    admit(world, mouse);
}

impl Mouse {
    /// The animal with the next number, at the place and with the heading that `place` gives. It has yet to be given
    /// a sex, an age and genes.
    pub(super) fn new(
        world: &World,
        origin: Origin,
        species: SpeciesId,
        now_s: f64,
        place: impl FnOnce(&Map, &mut Dice) -> (Point, Option<f64>),
    ) -> Self {
        let habitat = world.resource::<Habitat>();
        let (map, params) = (habitat.map(), habitat.params());
        let id = AgentId(world.resource::<Roster>().last_id() + 1);
        let mut dice = Dice::new(habitat.level.seed, id.0);
        let (wanted, heading_deg) = place(map, &mut dice);
        let at = map.nearest_free_place(wanted).unwrap_or(wanted);
        let facing = heading_deg.map_or_else(|| dice.direction(), |degrees| direction(degrees.to_radians()));
        Self {
            id,
            origin,
            rodent: Rodent {
                sex: Sex::Female,
                species,
                breeding: Breeding::Ready,
                pups: 0,
                urges: Default::default(),
                dispersing: false,
            },
            rhythm: Rhythm::new(now_s, &mut dice),
            appetite: Appetite::new(params, now_s, &mut dice),
            disc: PerceptionDisc { radius_m: params.perception_m },
            desire: Desire::None,
            target: Target::default(),
            motion: Motion::ADRIFT,
            heading: WallHeading::default(),
            gait: Gait::default(),
            steering: Steering::default(),
            temperament: Temperament::new(habitat.level.seed, id, now_s),
            path: Path::standing(at, facing, now_s),
            courtship: Courtship::Single,
            trail: Trail::default(),
            manners: Manners::default(),
            life: Life::new(Entry::Founder, now_s, now_s, &mut dice),
            genome: Genome::default(),
            energy: Energy::full(now_s),
            memory: Rare::default(),
            home: Home::new(at, now_s),
            errand: Errand::None,
            route: Rare::default(),
            whereabouts: Whereabouts::new(at),
            dice,
        }
    }

    /// Makes it a weaned animal of this kind, whose parents are not in the run.
    pub(super) fn assume(&mut self, habitat: &Habitat, sex: Sex, condition: Condition, now_s: f64) {
        let (params, traits) = (habitat.params(), &habitat.level.species(self.rodent.species).traits);
        (self.rodent.sex, self.rodent.pups, self.life.sire) = (sex, 0, None);
        self.life.assume(&mut self.rodent, condition, (params, traits), now_s, &mut self.dice);
        self.desire = if self.rodent.breeding == Breeding::Ready { Desire::Reproduction } else { Desire::None };
        if self.genome.loci().is_empty() {
            self.genome = Genome::of_founder(params, &mut self.dice);
        }
    }
}
