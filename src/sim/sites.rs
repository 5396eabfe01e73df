//! Food, nests, traps and exits: where they are, and what state they are in.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Habitat;
use super::dice::Dice;
use super::habitat::place_key;
use super::records::Tally;
use crate::level::{Level, SpeciesId, Thing, TrapKind, TrapSchedule};
use crate::map::{NumberMap, Point};
use crate::units::DAY_S;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// With `food_supply` allowed for.
    Food {
        capacity_g: f64,
        renewal_g_d: f64,
    },
    Nest,
    Trap {
        kind: TrapKind,
        capture_probability: f64,
        bait_m: f64,
        schedule: TrapSchedule,
    },
    Exit {
        radius_m: f64,
        arrivals_d: f64,
        species: SpeciesId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fixture {
    pub(super) at: Point,
    pub(super) kind: Kind,
    pub(super) origin: usize,
    /// Counts from 1 among those of its kind.
    pub(super) number: u32,
}

#[derive(Default)]
pub(super) struct Fixtures {
    pub(super) list: Vec<Fixture>,
    food: NumberMap<(u64, u64), usize>,
}

impl Fixtures {
    /// A trap of a grid that falls in a wall is put at the nearest free place, and one off the map is left out.
    pub(super) fn of(level: &Level) -> Self {
        let (mut fixtures, mut counts, map) = (Self::default(), [0; 4], &*level.map);
        for (origin, thing) in level.things.iter().enumerate() {
            let supply = level.params.food_supply;
            let (count, kind, grid) = match *thing {
                Thing::Food { stock_g, renewal_g_d, .. } => {
                    (0, Kind::Food { capacity_g: stock_g * supply, renewal_g_d: renewal_g_d * supply }, None)
                }
                Thing::Nest { .. } => (1, Kind::Nest, None),
                Thing::Trap { kind, capture_probability, bait_m, grid, schedule, .. } => {
                    (2, Kind::Trap { kind, capture_probability, bait_m, schedule }, Some(grid))
                }
                Thing::Exit { radius_m, arrivals_d, .. } => {
                    let species = level.species_named(thing.species()).unwrap_or_default();
                    (3, Kind::Exit { radius_m, arrivals_d, species }, None)
                }
                _ => continue,
            };
            let places = thing.at().into_iter().flat_map(|first| grid.unwrap_or_default().places(first));
            for at in
                places.filter(|&at| map.bounds().contains(map.cell_at(at))).filter_map(|at| map.nearest_free_place(at))
            {
                counts[count] += 1;
                fixtures.add(Fixture { at, kind, origin, number: counts[count] });
            }
        }
        fixtures
    }

    /// Mice know food by its place, so two patches in one place are one.
    fn add(&mut self, fixture: Fixture) {
        if let Kind::Food { capacity_g: more_g, renewal_g_d: more_g_d } = fixture.kind {
            let index = *self.food.entry(place_key(fixture.at)).or_insert(self.list.len());
            if let Some(Fixture { kind: Kind::Food { capacity_g, renewal_g_d }, .. }) = self.list.get_mut(index) {
                (*capacity_g, *renewal_g_d) = (*capacity_g + more_g, *renewal_g_d + more_g_d);
                return;
            }
        }
        self.list.push(fixture);
    }

    pub(super) fn food_at(&self, at: Point) -> Option<usize> {
        self.food.get(&place_key(at)).copied()
    }

    pub(super) fn nests(&self) -> impl Iterator<Item = Point> {
        self.list.iter().filter(|it| it.kind == Kind::Nest).map(|it| it.at)
    }

    /// The places that mice go to again and again.
    pub(super) fn destinations(&self) -> impl Iterator<Item = Point> {
        self.list.iter().filter(|it| matches!(it.kind, Kind::Food { .. } | Kind::Nest)).map(|it| it.at)
    }
}

/// Each kind of fixture uses the fields that bear on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SiteState {
    stock_g: f64,
    as_of_s: f64,
    /// A trap that has sprung is shut until then.
    pub(super) shut_until_s: f64,
    pub(super) captures: u32,
    /// The arrivals that an exit is expected to have before its next one.
    pub(super) until_arrival: f64,
    pub(super) dice: Dice,
}

/// One for each fixture.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SiteStates(pub(super) Vec<SiteState>);

impl SiteState {
    fn new(habitat: &Habitat, index: usize, now_s: f64) -> Self {
        // Animals' generators are numbered from 1 up, and these from the top down.
        let mut dice = Dice::new(habitat.level.seed, u32::MAX - index as u32);
        let stock_g =
            if let Kind::Food { capacity_g, .. } = habitat.fixtures.list[index].kind { capacity_g } else { 0.0 };
        Self { stock_g, as_of_s: now_s, shut_until_s: 0.0, captures: 0, until_arrival: dice.exponential(), dice }
    }

    /// The food in a patch now, and how much of it has come since the last meal there.
    pub(super) fn stock_g(&self, kind: Kind, now_s: f64) -> (f64, f64) {
        let Kind::Food { capacity_g, renewal_g_d } = kind else { return (0.0, 0.0) };
        let stock_g = (self.stock_g + renewal_g_d * (now_s - self.as_of_s) / DAY_S).min(capacity_g);
        (stock_g, stock_g - self.stock_g)
    }
}

impl SiteStates {
    /// The states for the habitat's fixtures. One that stands where it did before keeps its own.
    pub(super) fn carried_over(&self, before: &Fixtures, habitat: &Habitat, now_s: f64) -> Self {
        let key = |fixture: &Fixture| (place_key(fixture.at), std::mem::discriminant(&fixture.kind));
        // Several may stand in one place, and are then matched in order.
        let mut known = NumberMap::<_, Vec<&SiteState>>::default();
        before
            .list
            .iter()
            .zip(&self.0)
            .rev()
            .for_each(|(fixture, state)| known.entry(key(fixture)).or_default().push(state));
        let states = habitat.fixtures.list.iter().enumerate().map(|(index, fixture)| {
            known
                .get_mut(&key(fixture))
                .and_then(Vec::pop)
                .cloned()
                .unwrap_or_else(|| SiteState::new(habitat, index, now_s))
        });
        Self(states.collect())
    }

    /// Brings a patch up to date, for a meal to be taken from it.
    pub(super) fn renew(&mut self, habitat: &Habitat, site: usize, now_s: f64, tally: &mut Tally) -> &mut f64 {
        let state = &mut self.0[site];
        let (stock_g, renewed_g) = state.stock_g(habitat.fixtures.list[site].kind, now_s);
        tally.renewed_g += renewed_g;
        (state.stock_g, state.as_of_s) = (stock_g, now_s);
        &mut state.stock_g
    }
}
