//! Estimates the movement parameters from tracks, and tests them on animals that were kept out.

mod linear;
mod profile;
mod search;
mod summary;
mod trials;
mod unknowns;

use std::sync::atomic::{AtomicUsize, Ordering};

pub(crate) use summary::Fit;

use crate::analysis::{Bands, Method, Samples, Track, percentile};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::units::duration_text;
use linear::Matrix;
use search::{NUDGED_RUNS, PLAIN_RUNS, Search};
use summary::Comparison;
use trials::Trial;

/// The stride of each round: first without the animals that are kept out, then with all.
const FIRST_ROUNDS: [f64; 6] = [1.0, 1.0, 1.0, 1.0, 0.7, 0.5];
const LAST_ROUNDS: [f64; 4] = [1.0, 0.6, 0.4, 0.3];
/// One animal in so many is kept out.
const KEPT_OUT: usize = 3;

const SHORTEST_S: f64 = 60.0;
/// The time taken grows with the length of the tracks, so the rest of a longer one is left out.
const LONGEST_S: f64 = 600.0;
/// Darts and pauses cannot be told apart in longer steps.
const STEPS_S: std::ops::RangeInclusive<f64> = 0.04..=1.0;
/// No mouse does this for most of a test, so the scale or the frame rate is wrong.
const IMPOSSIBLE_M_S: f64 = 2.0;

/// Something of one animal, with its name.
type Named<'a, T> = (&'a str, T);

pub(crate) struct Request<'a> {
    pub(crate) level: &'a Level,
    pub(crate) method: Method,
    pub(crate) bands: Bands,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

/// `go_on` is told the share done. `None` if it asks to stop.
pub(crate) fn fit(tracks: &[Track], request: &Request, go_on: &(dyn Fn(f64) -> bool + Sync)) -> Result<Option<Fit>> {
    let &Request { level, method, bands, seed, threads } = request;
    let (usable, remarks) = usable(tracks, &method)?;
    let mut durations_s = Vec::from_iter(usable.iter().map(|(_, samples)| samples.places.len() as f64 * method.step_s));
    let first_places = usable.iter().filter_map(|(_, samples)| samples.places.iter().flatten().next());
    let starts = first_places.filter_map(|&at| level.map().nearest_free_place(at)).collect();
    let trial = Trial { level, method, bands, duration_s: percentile(&mut durations_s, 0.5), starts, threads };
    let animals = Vec::from_iter(usable.iter().map(|(name, samples)| (*name, trial.profile(samples))));

    let runs = (FIRST_ROUNDS.len() + LAST_ROUNDS.len()) * (NUDGED_RUNS + PLAIN_RUNS) + 2 * PLAIN_RUNS;
    let begun = AtomicUsize::new(0);
    let go_on = || go_on(begun.fetch_add(1, Ordering::Relaxed) as f64 / runs as f64);
    let fit = estimate(Search::new(&trial, seed, &go_on), &animals);
    Ok(fit.map(|fit| Fit { remarks, ..fit }))
}

fn estimate(mut search: Search, animals: &[Named<Vec<f64>>]) -> Option<Fit> {
    let group = |wanted: fn(usize) -> bool| -> (Vec<&str>, Matrix) {
        animals.iter().enumerate().filter(|(index, _)| wanted(index + 1)).map(|(_, animal)| animal.clone()).unzip()
    };
    let ((_, used), (names_kept_out, kept_out)) = (group(|nth| nth % KEPT_OUT != 0), group(|nth| nth % KEPT_OUT == 0));
    FIRST_ROUNDS.into_iter().try_for_each(|stride| search.round(&used, stride))?;
    let predicted = search.simulate()?;
    let (names, all) = group(|_| true);
    LAST_ROUNDS.into_iter().try_for_each(|stride| search.round(&all, stride))?;
    let in_the_end = Comparison::of(&names, &all, &search.simulate()?);
    let unseen = (!kept_out.is_empty()).then(|| Comparison::of(&names_kept_out, &kept_out, &predicted));
    Some(Fit { estimates: search.estimates(), unseen, in_the_end, remarks: Vec::new() })
}

/// The names and samples of the tracks that are long enough, and remarks on what is left out.
fn usable<'a>(tracks: &'a [Track], method: &Method) -> Result<(Vec<Named<'a, Samples>>, Vec<String>)> {
    if !STEPS_S.contains(&method.step_s) {
        return Err(Error::input(format!("fitting needs a --step from {}s to {}s", STEPS_S.start(), STEPS_S.end())));
    }
    let (mut usable, mut remarks) = (Vec::new(), Vec::new());
    let (shortest, longest) = (duration_text(SHORTEST_S), duration_text(LONGEST_S));
    method.check(tracks)?;
    for track in tracks {
        let (name, mut samples) = (track.name.as_str(), method.samples(track));
        let most = (LONGEST_S / method.step_s) as usize + 1;
        if samples.places.len() > most {
            samples.places.truncate(most);
            remarks.push(format!("only the first {longest} of `{name}` were used"));
        }
        if samples.tracked_s() < SHORTEST_S - 1.0 {
            remarks.push(format!("`{name}` was left out, being tracked for less than {shortest}"));
            continue;
        }
        check(track, &samples)?;
        usable.push((name, samples));
    }
    if usable.is_empty() {
        return Err(Error::input(format!(
            "no animal is tracked for {shortest}, which is the least that can be fitted"
        )));
    }
    Ok((usable, remarks))
}

fn check(track: &Track, samples: &Samples) -> Result<()> {
    let (name, interval_s) = (&track.name, track.interval_s());
    let mut speeds_m_s = Vec::from_iter(samples.steps().flatten().map(|step| step.length() / samples.step_s));
    let cause = if interval_s > 1.25 * samples.step_s {
        format!(
            "`{name}` has a row only every {interval_s:.2}s, which is slower than the --step; \
             give a longer one, up to {}s, or record more often",
            STEPS_S.end()
        )
    } else if percentile(&mut speeds_m_s, 0.5) > IMPOSSIBLE_M_S {
        format!("`{name}` goes faster than any mouse; check its scale and its frame rate")
    } else if percentile(&mut speeds_m_s, 0.99) < 0.01 {
        format!("`{name}` hardly moves; check its scale and its frame rate, or leave it out")
    } else {
        return Ok(());
    };
    Err(Error::input(cause))
}
