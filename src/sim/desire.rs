//! What an animal wants: first from its body, then from what it perceives.

use bevy_ecs::prelude::*;

use super::drive::Drive;
use super::foraging::Appetite;
use super::journey::Errand;
use super::mating::Courtship;
use super::motion::{Halt, Motion};
use super::perception::Percepts;
use super::rhythm::Rhythm;
use super::rodent::{Breeding, Rodent};
use super::schedule::Phase;
use super::words::words;
use super::{Clock, Effort, for_each_animal, foraging, home};

pub(super) fn plugin(schedule: &mut Schedule) {
    schedule.add_systems(select_desires.in_set(Phase::DesireSelection));
}

macro_rules! desires {
    ($($(#[$meaning:meta])* $variant:ident = $word:literal, $label:literal $(, $drive:path)?;)*) => {
        words! {
            /// What an animal wants now.
            #[derive(Component)]
            #[require(Reason)]
            #[non_exhaustive]
            pub Desire {
                $($(#[$meaning])* $variant = $word,)*
            }
        }

        impl Desire {
            /// The answer to "What does it want?"
            pub(crate) fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }

            pub(super) fn drive(self) -> Option<&'static Drive> {
                match self {
                    $($(Self::$variant => Some(&$drive),)?)*
                    _ => None,
                }
            }

            #[inline(always)]
            fn most_urgent(body: Body, now_s: f64) -> Option<Self> {
                let mut most = (0, None);
                $($(if $drive.urgency > most.0 && ($drive.holds)(body, now_s) {
                    most = ($drive.urgency, Some(Self::$variant));
                })?)*
                most.1
            }
        }
    };
}

// Name = word in tracks.csv, label, and any drive. A new one goes last.
desires! {
    None = "none", "Nothing in particular", home::DISPERSAL;
    Reproduction = "reproduction", "A mate";
    Foraging = "foraging", "Food", foraging::HUNGER;
    Rest = "rest", "Rest", home::SLEEP;
    /// To give birth, in a nest.
    Spawning = "spawning", "To give birth";
    Suckling = "suckling", "To suckle her pups", home::NURSING;
    Flee = "flee", "To get away";
    Hide = "hide", "To hide";
}

/// Why it wants that, most pressing first. It is worked out anew before each use, so is no part of a snapshot.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Reason {
    Pup,
    Trapped,
    Asleep,
    Suckling,
    Hiding,
    Fleeing,
    SeesDanger,
    Courting,
    InLabour,
    SeesMate,
    Eating,
    /// By that desire's `Drive`.
    Driven(Desire),
    ReadyToMate,
    #[default]
    Content,
}

impl Reason {
    pub(super) fn desire(self) -> Desire {
        match self {
            Self::Fleeing | Self::SeesDanger => Desire::Flee,
            Self::Hiding => Desire::Hide,
            Self::InLabour => Desire::Spawning,
            Self::Suckling => Desire::Suckling,
            Self::Courting | Self::SeesMate | Self::ReadyToMate => Desire::Reproduction,
            Self::Eating => Desire::Foraging,
            Self::Pup | Self::Asleep => Desire::Rest,
            Self::Trapped | Self::Content => Desire::None,
            Self::Driven(desire) => desire,
        }
    }

    /// Whether it sends the animal to a place that it remembers or chooses.
    pub(super) fn is_an_errand(self) -> bool {
        matches!(self, Self::InLabour | Self::Driven(_))
    }
}

pub(super) type Body<'a> = (&'a Rodent, &'a Courtship, &'a Motion, &'a Errand, &'a Rhythm, &'a Appetite);

#[inline(always)]
pub(super) fn reason(
    body @ (rodent, courtship, motion, errand, ..): Body,
    now_s: f64,
    sees_danger: bool,
    sees_mate: bool,
) -> Reason {
    let ready = matches!(rodent.breeding, Breeding::Ready);
    match motion.halt() {
        Some(Halt::Nestling) => Reason::Pup,
        Some(Halt::Trapped { .. } | Halt::Gone) => Reason::Trapped,
        Some(Halt::Asleep | Halt::Nesting) => Reason::Asleep,
        Some(Halt::Suckling { .. }) => Reason::Suckling,
        Some(Halt::Hiding { .. }) => Reason::Hiding,
        _ if matches!(errand, Errand::Flee(_)) => Reason::Fleeing,
        _ if sees_danger => Reason::SeesDanger,
        _ if !matches!(courtship, Courtship::Single) => Reason::Courting,
        _ if rodent.is_in_labour() => Reason::InLabour,
        _ if ready && sees_mate => Reason::SeesMate,
        Some(Halt::Feeding { .. }) => Reason::Eating,
        _ => Desire::most_urgent(body, now_s)
            .map_or(if ready { Reason::ReadyToMate } else { Reason::Content }, Reason::Driven),
    }
}

fn select_desires(clock: Res<Clock>, mut animals: Query<(Body, &Percepts, &mut Reason, &mut Desire)>) {
    let now_s = clock.start_s();
    for_each_animal(
        &mut animals,
        Effort::Glance,
        #[inline(always)]
        |(body, percepts, mut why, mut desire)| {
            let reason = reason(body, now_s, percepts.danger.is_some(), percepts.mate.is_some());
            (*why.bypass_change_detection(), *desire.bypass_change_detection()) = (reason, reason.desire());
        },
    );
}
