//! Cats, people and vehicles. Each acts whenever its last leg or wait ends, whatever the time step.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::path::{Knot, Leg, Pace, Path};
use super::places::{Place, Who};
use super::records::{Neighbour, Role};
use super::rodent::AgentId;
use super::runway::Runway;
use super::schedule::Encounter;
use super::whole::{Surroundings, Whole};
use super::{Habitat, cats, contacts, people, vehicles};
use crate::map::{Network, Point};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(go_about.in_set(Encounter::Neighbours));
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Doing {
    Asleep,
    Still,
    Moving,
    /// `unnoticed`: the mouse will not see it coming.
    Stalking {
        prey: AgentId,
        unnoticed: bool,
        until_s: f64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Other {
    pub(super) id: AgentId,
    pub(super) role: Role,
    pub(super) origin: usize,
    pub(super) doing: Doing,
    pub(super) dice: Dice,
    pub(super) path: Path,
    /// The end of a leg or wait that reaches into the next tick.
    pub(super) ahead: Vec<Knot>,
    /// A person's way, last turn first.
    pub(super) turns: Vec<Point>,
    pub(super) runway: Option<Runway>,
    pub(super) place: Option<Place>,
}

/// In order of number.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Neighbours(pub(super) Vec<Other>);

impl Neighbours {
    pub(super) fn get(&mut self, id: AgentId) -> Option<&mut Other> {
        self.0.binary_search_by_key(&id, |other| other.id).ok().map(|index| &mut self.0[index])
    }
}

impl Role {
    fn network(self, habitat: &Habitat) -> &Network {
        if self == Self::Vehicle { habitat.roads() } else { habitat.footways() }
    }
}

impl Other {
    pub(super) fn new(habitat: &Habitat, id: AgentId, role: Role, origin: usize, at: Point, now_s: f64) -> Self {
        let mut dice = Dice::new(habitat.level.seed, id.0);
        let path = Path::standing(at, dice.direction(), now_s);
        let (ahead, turns, runway, place) = Default::default();
        let mut other = Self { id, role, origin, doing: Doing::Still, dice, path, ahead, turns, runway, place };
        other.put_down(habitat, at, now_s);
        other
    }

    /// At the nearest place where it can be, with no plans.
    pub(super) fn put_down(&mut self, habitat: &Habitat, at: Point, now_s: f64) {
        let at = self.role.network(habitat).map.nearest_free_place(at).unwrap_or(at);
        self.path.put_down(at, self.path.course(), now_s);
        (self.ahead, self.turns, self.runway) = Default::default();
        self.doing = Doing::Still;
    }

    /// Whether a mouse that has it in sight takes fright.
    pub(super) fn is_alarming(&self) -> bool {
        match self.doing {
            Doing::Asleep | Doing::Stalking { unnoticed: true, .. } => false,
            Doing::Still => self.role != Role::Vehicle,
            Doing::Moving | Doing::Stalking { .. } => true,
        }
    }

    pub(super) fn wait(&mut self, doing: Doing, for_s: f64) {
        self.doing = doing;
        self.path.stay(self.path.end_s() + for_s.max(1e-3));
    }

    /// Goes towards `to`, for at most `stride_m`.
    pub(super) fn stride(&mut self, habitat: &Habitat, to: Point, speed_m_s: f64, stride_m: f64) -> Leg {
        let pace = Pace { speed_m_s, until_s: self.path.end_s() + stride_m / speed_m_s };
        self.path.walk(&self.role.network(habitat).map, to, pace)
    }

    pub(super) fn seen_at(&self, t_s: f64) -> Neighbour {
        let (at, moves) = (self.path.at(t_s), self.path.moves_at(t_s));
        let prey = if let Doing::Stalking { prey, .. } = self.doing { Some(prey) } else { None };
        let motion = match (moves, self.role) {
            (true, Role::Vehicle) => "driving",
            (true, _) if prey.is_some() => "stalking",
            (true, _) => "walking",
            _ if self.path.activity_at(t_s).is_some() => "asleep",
            _ => "still",
        };
        Neighbour {
            id: self.id,
            role: self.role,
            at,
            facing: self.path.facing_at(t_s),
            motion,
            prey,
            origin: self.origin,
        }
    }
}

/// Takes stock of where it has got to, and begins its next leg or wait.
pub(super) fn act(other: &mut Other, mice: &mut Query<Whole>, around: &mut Surroundings) {
    let (at, now_s) = (other.path.end(), other.path.end_s());
    let place = Some(around.places.at(around.habitat.map(), at));
    if place != other.place {
        // In a short step the mice have already been counted at its end.
        let counted_s = if around.clock.is_long() { now_s } else { around.clock.end_s() };
        contacts::move_in(around, (other.id, Who::Other(other.role)), [other.place, place], at, counted_s);
        other.place = place;
    }
    match other.role {
        Role::Cat => cats::act(other, mice, around),
        Role::Person => people::act(other, &around.habitat),
        Role::Vehicle => vehicles::act(other, &around.habitat),
    }
    if other.path.end_s() <= now_s {
        other.wait(other.doing, 0.1);
    }
    if other.doing == Doing::Asleep {
        other.path.label_after(now_s, super::motion::Activity::Asleep, super::Desire::Rest);
    }
}

fn go_about(mut neighbours: ResMut<Neighbours>, mut mice: Query<Whole>, mut around: Surroundings) {
    let (start_s, end_s) = (around.clock.start_s(), around.clock.end_s());
    for other in &mut neighbours.0 {
        other.path.take_up(start_s, &mut other.ahead);
        while other.path.end_s() < end_s {
            act(other, &mut mice, &mut around);
        }
        other.path.hold_over(end_s, &mut other.ahead);
    }
}
