//! Looking through one animal's eyes, and putting what it does into words.

use super::desire::{self, Reason};
use super::life::Life;
use super::mating::{self, Courtship};
use super::motion::{Haste, Motion};
use super::neighbours::Neighbours;
use super::path::Path;
use super::perception::is_available;
use super::population::Mouse;
use super::records::{Household, Role};
use super::rodent::{AgentId, Breeding, Rodent};
use super::sites::Kind;
use super::{Animal, Habitat, Simulation};
use crate::level::Sex;
use crate::map::{Point, Side};
use crate::units::{span_text, stopwatch_text};

/// Something within an animal's perception disc.
#[derive(Clone, Debug, PartialEq)]
pub struct Noticed {
    /// `None` for food, and for a danger.
    pub mouse: Option<(AgentId, Sex)>,
    pub at: Point,
    pub danger: Option<(AgentId, Role)>,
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
    pub household: Household,
    /// While it is on an errand by the fuzzy navigator.
    pub navigation: Option<super::Navigation>,
    /// Nearest first.
    pub noticed: Vec<Noticed>,
}

impl Simulation {
    /// At an instant within the last tick. What is in its body and mind is as at the tick's end.
    #[doc(hidden)]
    pub fn inspect(&self, id: AgentId, t_s: f64) -> Option<Inspection> {
        let mouse = Mouse::copied_from(self.entity(id)?)?;
        let (mut animal, noticed) = (mouse.seen_at(self.level(), t_s), self.noticed(&mouse, t_s));
        let sees = |test: fn(&Noticed) -> bool| noticed.iter().any(|noticed| !noticed.hidden && test(noticed));
        let body = (&mouse.rodent, &mouse.courtship, &mouse.motion, &mouse.errand, &mouse.rhythm, &mouse.appetite);
        let reason = desire::reason(body, t_s, sees(|it| it.danger.is_some()), sees(|it| it.is_mate));
        animal.desire = reason.desire();
        let mate = mouse.target.mate().zip(mouse.target.at()).map(|(mate, at)| (format!("mouse {}", mate.0), at));
        let follows_wall = mouse.motion == Motion::AlongWall;
        Some(Inspection {
            animal,
            state: state(&mouse, t_s),
            why: why(reason, &mouse, t_s),
            doing: doing(&mouse),
            target: mate.or(mouse.errand.goal().map(|(at, what)| (what.into(), at))),
            wall_side: follows_wall.then_some(mouse.heading.side).or(mouse.route.runway.map(|runway| runway.side)),
            perception_m: mouse.disc.radius_m,
            household: self.household(&mouse),
            navigation: super::navigating::inspect(&mouse, self.level()),
            noticed,
        })
    }

    /// Worked out afresh, because a step keeps no list of what walls hide.
    fn noticed(&self, mouse: &Mouse, t_s: f64) -> Vec<Noticed> {
        let query = self.world.try_query::<(&AgentId, &Path, &Rodent, &Courtship, &Motion)>();
        let Some(mut query) = query.filter(|_| mouse.motion.perceives()) else { return Vec::new() };
        let (habitat, eye) = (self.world.resource::<Habitat>(), mouse.path.at(t_s));
        let is_ready = is_available(&mouse.rodent, &mouse.courtship, &mouse.motion);
        let at = |at: Point| Noticed { mouse: None, danger: None, at, is_mate: false, hidden: false };
        let others = query.iter(&self.world).filter(|(id, .., motion)| **id != mouse.id && !motion.is_withdrawn());
        let mice = others.map(|(&id, path, rodent, courtship, motion)| {
            let is_mate = is_ready && mating::suits(&mouse.rodent, rodent) && is_available(rodent, courtship, motion);
            Noticed { mouse: Some((id, rodent.sex)), is_mate, ..at(path.at(t_s)) }
        });
        let food = habitat.fixtures.list.iter().filter(|it| matches!(it.kind, Kind::Food { .. })).map(|it| at(it.at));
        let alarming = self.world.resource::<Neighbours>().0.iter().filter(|other| other.is_alarming());
        let dangers = alarming.map(|other| Noticed { danger: Some((other.id, other.role)), ..at(other.path.at(t_s)) });
        let near = mice.chain(food).chain(dangers).filter(|it| it.at.distance(eye) <= mouse.disc.radius_m);
        let mut noticed = Vec::from_iter(near.map(|it| Noticed { hidden: !habitat.map().in_sight(eye, it.at), ..it }));
        noticed.sort_by(|a, b| a.at.distance(eye).total_cmp(&b.at.distance(eye)));
        noticed
    }

    fn household(&self, mouse: &Mouse) -> Household {
        let own = &mouse.life;
        let kinship = |id: AgentId, life: &Life| match Some(id) {
            _ if id == mouse.id => None,
            id if id == own.mother => Some("mother"),
            id if id == own.father => Some("father"),
            _ if [life.mother, life.father].contains(&Some(mouse.id)) => Some("offspring"),
            _ => (own.mother.is_some() && life.mother == own.mother).then_some("sibling"),
        };
        let mut family = Vec::new();
        if let Some(mut lives) = self.world.try_query::<(&AgentId, &Life)>() {
            family.extend(lives.iter(&self.world).filter_map(|(&id, life)| Some((kinship(id, life)?, id))));
        }
        family.sort_unstable_by_key(|&(_, id)| id);
        let next = if let Motion::Bound { next, .. } = mouse.motion { Some(next) } else { None };
        Household {
            biography: mouse.biography(),
            energy_share: mouse.energy.share.clamp(0.0, 1.0),
            home: mouse.home.at,
            known_food: mouse.memory.patches.iter().map(|patch| (patch.at, patch.yield_share)).collect(),
            average_yield: mouse.memory.average_yield,
            route: next
                .map_or(Vec::new(), |next| [next].into_iter().chain(mouse.route.turns.iter().rev().copied()).collect()),
            family,
        }
    }
}

fn state(Mouse { rodent, life, .. }: &Mouse, now_s: f64) -> String {
    let due = format!("due in {}", span_text((life.turn_s - now_s).max(0.0)));
    let state = match (rodent.breeding, rodent.sex) {
        (Breeding::Pup, _) => "pup, not yet weaned".into(),
        (Breeding::Immature, _) => "immature".into(),
        (Breeding::Anoestrus, _) => "adult, not in oestrus".into(),
        (Breeding::Ready, Sex::Female) => "adult, receptive".into(),
        (Breeding::Ready, Sex::Male) => "adult, ready to mate".into(),
        (Breeding::Pregnant { sire: Some(sire) }, _) => format!("pregnant by male {}, {due}", sire.0),
        (Breeding::Pregnant { sire: None }, _) => format!("pregnant, {due}"),
        (Breeding::InLabour, _) => "about to give birth".into(),
        (Breeding::Recovering { until_s }, _) => {
            format!("adult, ready again in {}", stopwatch_text((until_s - now_s).max(0.0)))
        }
    };
    if rodent.pups > 0 { format!("{state}; suckling {}", rodent.pups) } else { state }
}

fn why(reason: Reason, mouse @ Mouse { rodent, appetite, .. }: &Mouse, now_s: f64) -> String {
    let (it, mate) =
        if rodent.sex == Sex::Female { ("She", "a male that is ready") } else { ("He", "a receptive female") };
    let hunger = if appetite.is_hungry(now_s) { "knows of no food" } else { "is not hungry" };
    match (reason, rodent.breeding) {
        (Reason::Pup, _) => format!("{it} is too young to leave the nest."),
        (Reason::Trapped, _) => format!("{it} is in a trap, until it is checked."),
        (Reason::Asleep, _) => format!("{it} is asleep, and perceives nothing."),
        (Reason::Suckling, _) => format!("{it} is in the nest with her pups."),
        (Reason::Hiding, _) => format!("{it} has had a fright, and keeps still."),
        (Reason::Fleeing | Reason::SeesDanger, _) => format!("{it} has seen a danger, which overrides all else."),
        (Reason::Courting, _) => format!("{it} has met a mate, and stays until they have mated."),
        (Reason::InLabour, _) => "Her litter is due, and she needs a nest.".into(),
        (Reason::SeesMate, _) => format!("{it} is ready to mate, and sees {mate}."),
        (Reason::Eating, _) => format!("{it} was hungry, and has reached food."),
        (Reason::Driven(desire), _) => desire.drive().map_or(String::new(), |drive| (drive.why)(mouse, it)),
        (Reason::ReadyToMate, _) => format!("{it} is ready to mate but sees no mate, so keeps to the walls."),
        (Reason::Content, Breeding::Immature) => format!("{it} is too young to mate, and {hunger}."),
        (Reason::Content, Breeding::Pregnant { .. }) => format!("{it} is pregnant, and {hunger}."),
        (Reason::Content, _) => format!("{it} has no wish to mate just now, and {hunger}."),
    }
}

fn doing(mouse: &Mouse) -> String {
    let moving = match (mouse.motion, mouse.courtship) {
        (Motion::Halted { .. }, _) => return mouse.motion.activity(false).name().replace('_', " "),
        (Motion::Dodging { .. }, _) => "getting clear of another mouse",
        (_, Courtship::Following { .. }) => "following the female",
        (_, Courtship::Leading { .. }) => "leading the male",
        (Motion::Bound { haste: Haste::Fleeing, .. }, _) => return "running away".into(),
        (Motion::Bound { haste: Haste::Chasing, .. }, _) => return "chasing an intruder".into(),
        (Motion::Bound { .. }, _) if mouse.route.turns.is_empty() => "going straight to the target",
        (Motion::Bound { .. }, _) => "going to the target along the walls",
        (Motion::Navigating, _) => "feeling its way to the target",
        _ if mouse.route.runway.is_some() => "following a wall",
        (Motion::Adrift { .. } | Motion::ToWall { .. }, _) => "going to the nearest wall",
        (Motion::AlongWall, _) => "following a wall",
        (Motion::Crossing { .. }, _) => "crossing open ground",
        (Motion::Excursion { .. }, _) => "venturing into the open",
        (Motion::Approach { .. }, _) => "going straight to the target",
    };
    if mouse.gait.is_pausing(mouse.path.end_s()) { format!("{moving} (pausing)") } else { moving.into() }
}
