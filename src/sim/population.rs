//! Bringing animals into a run, finding them by number, and taking them out.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::desire::Desire;
use super::dice::Dice;
use super::foraging::Appetite;
use super::gait::Gait;
use super::greeting::Manners;
use super::mating::{Courtship, Scent};
use super::motion::Motion;
use super::path::Path;
use super::perception::PerceptionDisc;
use super::rhythm::Rhythm;
use super::rodent::{AgentId, Origin, Rodent};
use super::steering::Steering;
use super::targeting::Target;
use super::temperament::Temperament;
use super::wall_following::WallHeading;
use super::{Clock, Habitat};
use crate::level::{Condition, Sex, Thing};
use crate::map::{Cell, Map, Point, direction};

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

            /// Gives the entity in each row all that the one in row `from_rows[row]` had.
            pub(super) fn reorder(world: &mut World, from_rows: &[u32]) {
                $(
                    let mut column = world.query::<&mut $component>();
                    let before: Vec<$component> = column.iter(world).cloned().collect();
                    for (mut value, &row) in column.iter_mut(world).zip(from_rows) {
                        *value = before[row as usize].clone();
                    }
                )*
            }
        }
    };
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
    scent: Scent,
    manners: Manners,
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
        world.despawn(entity);
        let mut roster = world.resource_mut::<Roster>();
        roster.entities[id as usize - 1] = None;
        roster.living -= 1;
    }
}

pub(super) fn populate(world: &mut World) {
    let things = world.resource::<Habitat>().level.things.clone();
    for (index, thing) in things.iter().enumerate() {
        release(world, Origin(index), thing, 0);
    }
}

/// Adds the animals that `thing` stands for, but for the first `present` of them.
pub(super) fn release(world: &mut World, origin: Origin, thing: &Thing, present: usize) {
    match *thing {
        Thing::Mouse { at, sex, condition, heading_deg } => {
            spawn(world, origin, sex, condition, heading_deg, |_, _| at)
        }
        Thing::Mice { count } if count > present => {
            let mut scatter = Scatter::new(world);
            for sex in [Sex::Female, Sex::Male].into_iter().cycle().take(count).skip(present) {
                spawn(world, origin, sex, Condition::Ready, None, |map, dice| scatter.place(map, dice));
            }
        }
        Thing::Mice { .. } | Thing::Food { .. } => {}
    }
}

fn spawn(
    world: &mut World,
    origin: Origin,
    sex: Sex,
    condition: Condition,
    heading_deg: Option<f64>,
    place: impl FnOnce(&Map, &mut Dice) -> Point,
) {
    let (habitat, now_s) = (world.resource::<Habitat>(), world.resource::<Clock>().end_s());
    let (map, params) = (habitat.map(), habitat.params());
    let id = AgentId(world.resource::<Roster>().last_id() + 1);
    let mut dice = Dice::new(habitat.level.seed, id.0);
    let wanted = place(map, &mut dice);
    let facing = heading_deg.map_or_else(|| dice.direction(), |degrees| direction(degrees.to_radians()));
    let mouse = Mouse {
        id,
        origin,
        rodent: Rodent { sex, breeding: condition.into() },
        rhythm: Rhythm::new(now_s, &mut dice),
        appetite: Appetite::new(params, now_s, &mut dice),
        disc: PerceptionDisc { radius_m: params.perception_m },
        desire: if condition == Condition::Ready { Desire::Reproduction } else { Desire::None },
        target: Target::default(),
        motion: Motion::ADRIFT,
        heading: WallHeading::default(),
        gait: Gait::default(),
        steering: Steering::default(),
        temperament: Temperament::new(habitat.level.seed, id, now_s),
        path: Path::standing(map.nearest_free_place(wanted).unwrap_or(wanted), facing, now_s),
        courtship: Courtship::Single,
        scent: Scent::default(),
        manners: Manners::default(),
        dice,
    };
    admit(world, mouse);
}

/// Chooses free places evenly, and apart from other solid bodies for as long as there is room.
struct Scatter {
    /// The number of free cells up to the end of each row.
    free_cells: Vec<usize>,
    /// Places taken, by the square of one body's width that each lies in.
    taken: HashMap<Cell, Point>,
    body_m: Option<f64>,
}

impl Scatter {
    fn new(world: &mut World) -> Self {
        let habitat = world.resource::<Habitat>();
        let (map, params) = (habitat.map(), habitat.params());
        let free_cells = (0..map.size().y).scan(0, |sum, y| {
            *sum += free_in_row(map, y).count();
            Some(*sum)
        });
        let body_m = params.solid_bodies.then_some(params.body_length_m);
        let mut scatter = Self { free_cells: free_cells.collect(), taken: HashMap::new(), body_m };
        let places: Vec<_> = world
            .resource::<Roster>()
            .entities()
            .filter_map(|entity| world.get::<Path>(entity))
            .map(Path::end)
            .collect();
        places.into_iter().for_each(|place| _ = scatter.claim(place));
        scatter
    }

    fn place(&mut self, map: &Map, dice: &mut Dice) -> Point {
        let mut place = Point::ZERO;
        for _ in 0..20 {
            place = self.any_free_place(map, dice);
            if self.claim(place) {
                break;
            }
        }
        place
    }

    fn any_free_place(&self, map: &Map, dice: &mut Dice) -> Point {
        let nth = (dice.unit() * self.free_cells[self.free_cells.len() - 1] as f64) as usize;
        let row = self.free_cells.partition_point(|&sum| sum <= nth);
        // Guessing is quick on an open row; counting along it is certain.
        let guesses = (0..8).map(|_| Cell::new(dice.between(0.0, f64::from(map.size().x)) as i32, row as i32));
        let guessed = guesses.into_iter().find(|&cell| !map.is_wall(cell));
        let cell =
            guessed.or_else(|| free_in_row(map, row as i32).nth(self.free_cells[row] - 1 - nth)).unwrap_or_default();
        map.centre(cell) + Point::new(dice.between(-0.4, 0.4), dice.between(-0.4, 0.4)) * map.cell_m()
    }

    fn claim(&mut self, place: Point) -> bool {
        let Some(body_m) = self.body_m else { return true };
        let square = (place / body_m).as_ivec2();
        let around = crate::map::CellBox::spanning(square, square).grown(1).cells();
        let near = around.filter_map(|square| self.taken.get(&square)).any(|other| other.distance(place) < body_m);
        !near && !self.taken.contains_key(&square) && self.taken.insert(square, place).is_none()
    }
}

fn free_in_row(map: &Map, y: i32) -> impl Iterator<Item = Cell> {
    (0..map.size().x).map(move |x| Cell::new(x, y)).filter(|&cell| !map.is_wall(cell))
}
