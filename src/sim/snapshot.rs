//! All that bears on the future of a run, as plain data. Everything else is a cache, rebuilt identically.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::census::check_roll;
use super::ledger::Ledger;
use super::neighbours::Neighbours;
use super::places::{PlaceStates, Places};
use super::population::{self, Mouse, Roster};
use super::reached::Reached;
use super::records::{FirstArrival, Tally};
use super::sites::{Fixtures, SiteStates};
use super::{Clock, Simulation};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::map::Point;

/// Raise it whenever a level, seed and parameters come to give another run than in the last release, or a
/// snapshot of that release can no longer be read.
/// Files that name an earlier one are played back from their tracks, since they can no longer be replayed.
pub const MODEL_VERSION: u32 = 3;

/// Far above any dart. An animal much faster than this would not get to the end of a tick.
const IMPOSSIBLE_SPEED_M_S: f64 = 1000.0;

/// A run at one moment. It can be serialised, but only the same version of thigmo is sure to read it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Snapshot {
    level: Level,
    state: State,
}

#[derive(Deserialize)]
struct Unchecked {
    level: Level,
    state: State,
}

impl TryFrom<Unchecked> for Snapshot {
    type Error = Error;

    fn try_from(Unchecked { level, state }: Unchecked) -> Result<Self> {
        Self::checked(level, state)
    }
}

/// A snapshot without its level. It is stored as JSON, which has no infinity: write "never" as `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    clock: Clock,
    last_id: u32,
    mice: Vec<Mouse>,
    departed: Vec<Mouse>,
    neighbours: Neighbours,
    sites: SiteStates,
    places: PlaceStates,
    tally: Tally,
    first_arrivals: Vec<FirstArrival>,
}

impl Snapshot {
    /// Refuses a state that no run of this level could be in.
    pub(crate) fn checked(level: Level, state: State) -> Result<Self> {
        let now_s = state.clock.end_s();
        check_roll(state.clock.end_us, state.last_id, state.mice.iter().map(|mouse| mouse.id))?;
        check_roll(state.clock.end_us, state.last_id, state.neighbours.0.iter().map(|other| other.id))?;
        if state.sites.0.len() != Fixtures::of(&level).list.len() {
            return Err(Error::input("its food, nests and traps are not those of its level"));
        }
        let mice = state.mice.iter().chain(&state.departed).map(|mouse| (mouse.id, &mouse.path));
        for (id, path) in mice.chain(state.neighbours.0.iter().map(|other| (other.id, &other.path))) {
            let on_map = |at: Point| level.map.bounds().contains(level.map.cell_at(at));
            if path.knots().is_empty() || !path.knots().iter().all(|knot| on_map(knot.at)) {
                return Err(Error::input(format!("mouse {} is not on the map", id.0)));
            }
        }
        for Mouse { id, gait, .. } in &state.mice {
            if !(0.0..IMPOSSIBLE_SPEED_M_S).contains(&gait.pace(&level.params, now_s, now_s + 1.0).speed_m_s) {
                return Err(Error::input(format!("mouse {} has an impossible speed", id.0)));
            }
        }
        Ok(Self { level, state })
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn time_us(&self) -> u64 {
        self.state.clock.end_us
    }

    /// The least memory that a snapshot of so many animals takes.
    pub(crate) fn bytes_for(animals: usize) -> usize {
        size_of::<Self>() + animals * size_of::<Mouse>()
    }

    /// About how much memory it takes, without its map.
    pub(crate) fn own_bytes(&self) -> usize {
        let paths: usize = self.state.mice.iter().map(|mouse| size_of_val(mouse.path.knots())).sum();
        let lists = size_of_val(&self.level.things[..]) + size_of_val(&self.level.zones[..]);
        Self::bytes_for(self.state.mice.len()) + paths + lists + self.state.places.bytes()
    }

    /// What its map takes, which is nothing if it shares that of an earlier snapshot.
    pub(crate) fn map_bytes_beside(&self, earlier: Option<&Self>) -> usize {
        let shares_map = earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier.level.map, &self.level.map));
        if shares_map { 0 } else { self.level.map.size().element_product() as usize * 9 / 8 }
    }
}

impl Simulation {
    /// The state now. Events not yet taken are no part of it.
    pub fn snapshot(&self) -> Snapshot {
        let roster = self.world.resource::<Roster>();
        let mut mice = Vec::with_capacity(roster.living());
        mice.extend(roster.entities().filter_map(|entity| Mouse::copied_from(self.world.entity(entity))));
        let ledger = self.world.resource::<Ledger>();
        let state = State {
            clock: self.clock().clone(),
            last_id: roster.last_id(),
            mice,
            departed: ledger.departed.clone(),
            neighbours: self.world.resource::<Neighbours>().clone(),
            sites: self.world.resource::<SiteStates>().clone(),
            places: self.world.resource::<Places>().states(),
            tally: ledger.tally.clone(),
            first_arrivals: ledger.reached.all().collect(),
        };
        Snapshot { level: self.level().clone(), state }
    }

    /// A run that goes on exactly as the one in the snapshot would have.
    pub fn restore(Snapshot { level, state }: &Snapshot) -> Self {
        let mut simulation = Self::empty(level.clone());
        simulation.world.insert_resource(state.clock.clone());
        simulation.world.resource_mut::<Roster>().skip_to(state.last_id);
        let (world, tally, departed) = (&mut simulation.world, state.tally.clone(), state.departed.clone());
        let reached = Reached::of(world.resource(), state.first_arrivals.iter().copied());
        world.insert_resource(Ledger { tally, reached, departed, ..Ledger::default() });
        world.insert_resource(Places::restored(world.resource(), &state.places));
        world.insert_resource(state.neighbours.clone());
        world.insert_resource(state.sites.clone());
        for mouse in &state.mice {
            population::admit(&mut simulation.world, mouse.clone());
        }
        simulation
    }
}
