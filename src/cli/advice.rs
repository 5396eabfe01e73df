//! What suits a long run: fewer samples, and a word before time is wasted.

use crate::level::{Level, Thing};
use crate::sim::LONGEST_SHORT_STEP_S;
use crate::units::{DAY_S, duration_text};

/// Open-field measures are commonly taken five times a second.
const SAMPLES_S: [f64; 8] = [0.2, 1.0, 10.0, 60.0, 600.0, 3600.0, 21_600.0, DAY_S];
/// A run no longer than this is always sampled finely.
const SHORT_RUN_S: f64 = 3600.0;
const MOST_ROWS: f64 = 1e6;
/// A run this long is about lives, and not about steps.
const LONG_RUN_S: f64 = 7.0 * DAY_S;

/// The time between rows of `tracks.csv`, and a note if it is not the finest.
pub(super) fn usual_sample_s(level: &Level, duration_s: f64) -> (f64, Option<String>) {
    let moves = |thing: &&Thing| matches!(thing, Thing::Cat { .. } | Thing::Person { .. } | Thing::Vehicle { .. });
    let movers = (level.mice() + level.things.iter().filter(moves).count()) as f64;
    let fits = |&sample_s: &f64| duration_s <= SHORT_RUN_S || movers * duration_s / sample_s <= MOST_ROWS;
    let finest_s = level.params.dt.max(SAMPLES_S[0]);
    let coarser = SAMPLES_S.into_iter().filter(|&sample_s| sample_s > finest_s);
    let sample_s = [finest_s].into_iter().chain(coarser).find(fits).unwrap_or(DAY_S);
    let note =
        format!("tracks are sampled every {}, to keep them small; `--sample` changes that", duration_text(sample_s));
    (sample_s, (sample_s > finest_s).then_some(note))
}

pub(super) fn notes(level: &Level, duration_s: f64) -> impl Iterator<Item = &'static str> {
    let feeds =
        |thing: &Thing| matches!(thing, Thing::Food { stock_g, .. } if stock_g * level.params.food_supply > 0.0);
    let must_eat =
        level.mice() > 0 && level.species_present().into_iter().any(|id| level.species(id).traits.food_g_d > 0.0);
    let notes = [
        (
            duration_s >= DAY_S && must_eat && !level.things.iter().any(feeds),
            "there is no food, so the mice will starve within days; add some with `--populate`, or `--set food_g_d=0`",
        ),
        (
            duration_s >= LONG_RUN_S && level.params.dt <= LONGEST_SHORT_STEP_S,
            "a run this long is far quicker with `--dt 1h`",
        ),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
}
