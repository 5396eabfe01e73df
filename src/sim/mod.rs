//! The model. Each file is one concern; `schedule` puts them in order. Nothing here knows of a window.

mod approach;
mod birth;
mod cats;
mod census;
mod clock;
mod contacts;
mod crowd;
mod danger;
mod desire;
mod dice;
mod drive;
mod editing;
mod energy;
mod event;
mod excursion;
mod figure4;
mod foraging;
mod gait;
mod genes;
mod greeting;
mod habitat;
mod home;
mod immigration;
mod inspecting;
mod journey;
mod ledger;
mod life;
mod long_step;
mod mating;
mod meeting;
mod motion;
mod movement;
mod navigating;
mod neighbours;
mod observe;
mod occlusion;
mod parallel;
mod path;
mod people;
mod perception;
mod places;
mod population;
mod pursuit;
mod rail;
mod rare;
mod reached;
mod records;
mod rhythm;
mod rodent;
mod runway;
mod scatter;
mod scent;
mod schedule;
mod seating;
mod sensing;
mod sites;
mod snapshot;
mod steering;
mod survey;
mod sway;
mod targeting;
mod temperament;
mod territory;
mod trapping;
mod vehicles;
mod visiting;
mod wall_following;
mod whole;
mod words;

use bevy_ecs::prelude::*;

pub(crate) use census::{Census, check_roll};
pub use clock::LONGEST_SHORT_STEP_S;
pub(crate) use clock::{hour, is_night};
pub use desire::Desire;
pub use event::{Event, EventKind};
pub use figure4::{Aim, Openings, WallPosition, figure_4};
pub use gait::mean_speed_m_s;
pub use genes::Genome;
pub use inspecting::{Inspection, Noticed};
pub use navigating::Navigation;
pub use observe::Animal;
pub(crate) use parallel::use_threads;
pub use records::*;
pub use rodent::AgentId;
pub(crate) use snapshot::State;
pub use snapshot::{MODEL_VERSION, Snapshot};
pub(crate) use survey::unvisited_sites;

use crate::level::Level;
use clock::Clock;
use habitat::Habitat;
use parallel::{Effort, chosen, for_each_animal, list_from_animals};

/// One run of a level. Any number can coexist.
///
/// The same level, seed and parameters give the same run, whatever the number of threads.
pub struct Simulation {
    world: World,
    short_step: Schedule,
    long_step: Schedule,
    seating: seating::Seating,
}

impl Simulation {
    /// The level at its start.
    pub fn new(level: &Level) -> Self {
        let mut simulation = Self::empty(level.clone());
        population::populate(&mut simulation.world);
        if level.params.dt <= LONGEST_SHORT_STEP_S {
            simulation.seating.keep(&mut simulation.world);
            wall_following::prepare_contours(&mut simulation.world);
        }
        simulation
    }

    fn empty(level: Level) -> Self {
        use_threads(None);
        let mut world = World::new();
        let habitat = Habitat::new(level);
        world.insert_resource(places::Places::new(&habitat));
        world.insert_resource(sites::SiteStates::default().carried_over(&Default::default(), &habitat, 0.0));
        world.insert_resource(habitat);
        world.init_resource::<ledger::Ledger>();
        world.init_resource::<neighbours::Neighbours>();
        world.init_resource::<Clock>();
        world.init_resource::<population::Roster>();
        world.init_resource::<perception::InView>();
        world.init_resource::<meeting::Meetings>();
        world.init_resource::<event::Log>();
        Self {
            world,
            short_step: schedule::short_step(),
            long_step: schedule::long_step(),
            seating: Default::default(),
        }
    }

    /// Advances by the time step `dt`.
    pub fn step(&mut self) {
        let steps = self.steps();
        while self.steps() == steps {
            self.tick();
        }
    }

    /// Advances by the time step or, if that is between one and two seconds, by the next half of it.
    #[doc(hidden)]
    pub fn tick(&mut self) {
        self.tick_until(u64::MAX);
    }

    /// A tick that stops short at `limit_us`, to end a run on time.
    pub(crate) fn tick_until(&mut self, limit_us: u64) {
        let (dt, animals) = (self.level().params.dt, self.population());
        let was_long = self.clock().is_long();
        self.world.resource_mut::<Clock>().advance(dt, limit_us, animals);
        let clock = self.clock().clone();
        self.world.resource_mut::<ledger::Ledger>().turn_page(&clock, animals);
        if was_long && !clock.is_long() {
            self.leave_runways();
        }
        if clock.is_long() {
            self.long_step.run(&mut self.world);
        } else {
            self.seating.keep(&mut self.world);
            self.short_step.run(&mut self.world);
        }
        // Nothing reads Bevy's change ticks, but they must not be left to wrap in a long run.
        self.world.check_change_ticks();
    }

    /// Simulated seconds since the start.
    pub fn time_s(&self) -> f64 {
        self.clock().end_s()
    }

    pub(crate) fn time_us(&self) -> u64 {
        self.clock().end_us
    }

    /// Steps completed.
    pub fn steps(&self) -> u64 {
        self.clock().steps
    }

    /// The sum, over steps, of the animals alive in each.
    pub(crate) fn agent_steps(&self) -> u64 {
        self.clock().agent_steps
    }

    /// The level with every edit made so far.
    pub fn level(&self) -> &Level {
        &self.world.resource::<Habitat>().level
    }

    /// The number of living rodents, pups included.
    pub fn population(&self) -> usize {
        self.world.resource::<population::Roster>().living()
    }

    /// What has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.world.resource_mut::<event::Log>().take()
    }

    fn clock(&self) -> &Clock {
        self.world.resource()
    }
}
