//! The order of a step, to be read beside the paper's process overview (its Figure 1).

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};

use super::*;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// Bodies change with time: waking, growing sleepy, recovering.
    Physiology,
    /// Each animal finds the nearest mate and danger within its perception disc.
    Perception,
    /// What a wall hides gives way to the nearest that is in sight.
    Occlusion,
    /// Its state and what it perceives give it a desire.
    DesireSelection,
    /// The desire gives it a target, or leaves it to the walls.
    Targeting,
    /// It moves, which yields a timed path.
    Movement,
    /// Paths that come together stop there; then animals court, mate, sniff, feed or are caught.
    Interaction,
    /// Animals are born, grow up, come into season, arrive and die.
    Lifecycle,
    /// The step's events are put in order.
    Observation,
}

/// The order within `Phase::Targeting`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Choice {
    Mates,
    Flight,
    Errands,
}

/// The order within `Phase::Interaction`. Each stage leaves alone the animals that an earlier one has engaged.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Encounter {
    Meeting,
    Mating,
    Greeting,
    /// Food, nests, traps, scent, rivals and contacts in the place that each has come to.
    Visiting,
    /// Those at the end of an errand do what they came for.
    Arriving,
    /// Cats, people and vehicles move, and cats hunt.
    Neighbours,
}

/// The order within `Phase::Lifecycle`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Turnover {
    Births,
    Ageing,
    Departures,
    Arrivals,
}

type Plugin = fn(&mut Schedule);

const AT_ANY_STEP: [Plugin; 6] =
    [birth::plugin, life::plugin, ledger::plugin, immigration::plugin, places::plugin, event::plugin];

pub(super) fn short_step() -> Schedule {
    process(&[
        rhythm::plugin,
        perception::plugin,
        occlusion::plugin,
        desire::plugin,
        targeting::plugin,
        danger::plugin,
        journey::plugin,
        movement::plugin,
        meeting::plugin,
        mating::plugin,
        greeting::plugin,
        visiting::plugin,
        neighbours::plugin,
    ])
}

/// Each animal goes through the phases up to `Interaction` many times within a long step, at its own pace.
pub(super) fn long_step() -> Schedule {
    process(&[long_step::plugin])
}

fn process(plugins: &[Plugin]) -> Schedule {
    use Encounter::*;
    use Phase::*;
    use Turnover::*;
    let mut schedule = Schedule::default();
    // Systems run one at a time, each over all threads. Two whose order matters and is not stated are a bug.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule.configure_sets(
        (Physiology, Perception, Occlusion, DesireSelection, Targeting, Movement, Interaction, Lifecycle, Observation)
            .chain(),
    );
    schedule.configure_sets((Choice::Mates, Choice::Flight, Choice::Errands).chain().in_set(Targeting));
    schedule.configure_sets((Meeting, Mating, Greeting, Visiting, Arriving, Neighbours).chain().in_set(Interaction));
    schedule.configure_sets((Births, Ageing, Departures, Arrivals).chain().in_set(Lifecycle));
    plugins.iter().chain(&AT_ANY_STEP).for_each(|plugin| plugin(&mut schedule));
    schedule
}
