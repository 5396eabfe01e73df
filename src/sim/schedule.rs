//! The order of a step, to be read beside the paper's process overview (its Figure 1).

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};

use super::*;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// Bodies change with time: waking, sleeping, recovering.
    Physiology,
    /// Each animal lists what lies within its perception disc.
    Perception,
    /// What a wall hides is struck from that list.
    Occlusion,
    /// Its state and what it perceives give it a desire.
    DesireSelection,
    /// The desire gives it a target, or leaves it to the walls.
    Targeting,
    /// It moves, which yields a timed path.
    Movement,
    /// Paths that come together stop there; then animals court, mate, sniff or feed.
    Interaction,
    /// The step's events are put in order.
    Observation,
}

/// The order within `Phase::Interaction`. Each stage leaves alone the animals that an earlier one has engaged.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Encounter {
    Meeting,
    Mating,
    Greeting,
    Feeding,
}

pub(super) fn process() -> Schedule {
    use Phase::*;
    let mut schedule = Schedule::default();
    // Systems run one at a time, each over all threads. Two whose order matters and is not stated are a bug.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule.configure_sets(
        (Physiology, Perception, Occlusion, DesireSelection, Targeting, Movement, Interaction, Observation).chain(),
    );
    schedule.configure_sets(
        (Encounter::Meeting, Encounter::Mating, Encounter::Greeting, Encounter::Feeding).chain().in_set(Interaction),
    );
    for plugin in [
        rhythm::plugin,
        perception::plugin,
        occlusion::plugin,
        desire::plugin,
        targeting::plugin,
        movement::plugin,
        meeting::plugin,
        mating::plugin,
        greeting::plugin,
        foraging::plugin,
        event::plugin,
    ] {
        plugin(&mut schedule);
    }
    schedule
}
