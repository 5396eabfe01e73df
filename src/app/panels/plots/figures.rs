//! The numbers behind each plot, worked out from a run's readings.

use std::sync::Arc;

use crate::level::{Sex, SpeciesId};
use crate::scene::{Colour, theme};
use crate::sim::{Contact, Desire, Fate, SpeciesCount, Stage};
use crate::timeline::Reading;
use crate::units::DAY_S;

/// About one to every two pixels.
const MOST_POINTS: f64 = 150.0;

/// The readings to plot, and that of the moment on show.
pub(super) type Counts<'a> = (&'a [&'a Reading], &'a Reading);

pub(super) struct Series {
    pub(super) name: String,
    /// Its value at the moment on show, for the key.
    pub(super) now: Option<String>,
    pub(super) colour: Colour,
    /// Seconds, or the hour of the day, and the value then.
    pub(super) points: Vec<[f64; 2]>,
}

/// One reading to a stretch of time, and the last. A stretch of many hours is made whole days, to level day and night.
pub(super) fn thinned(readings: &[Arc<Reading>]) -> Vec<&Reading> {
    let span_s = readings.last().map_or(0.0, |last| last.t_s() - readings[0].t_s());
    let stretch_s =
        if span_s > 12.0 * DAY_S { (span_s / MOST_POINTS / DAY_S).ceil() * DAY_S } else { span_s / MOST_POINTS };
    let mut kept = Vec::from_iter(readings.iter().map(Arc::as_ref));
    let last = kept.pop();
    kept.dedup_by_key(|reading| (reading.t_s() / stretch_s.max(1e-6)) as u64);
    kept.into_iter().chain(last).collect()
}

fn series(
    (readings, now): Counts,
    name: &str,
    colour: Colour,
    decimals: usize,
    value: impl Fn(&Reading) -> Option<f64>,
) -> Series {
    let points = Vec::from_iter(readings.iter().filter_map(|reading| Some([reading.t_s(), value(reading)?])));
    let now = value(now);
    Series { name: name.into(), now: now.map(|now| format!("{now:.decimals$}")), colour, points }
}

pub(super) fn counts(reading: &Reading, only: Option<SpeciesId>) -> impl Iterator<Item = &SpeciesCount> {
    (0..).zip(&reading.species).filter(move |(nth, _)| only.is_none_or(|only| only.0 == *nth)).map(|(_, count)| count)
}

/// To be stacked: females from adults to pups, and then males.
pub(super) fn population(readings: Counts, only: Option<SpeciesId>) -> Vec<Series> {
    let stages = [(Stage::Adult, "adults", 0.0), (Stage::Juvenile, "juveniles", 0.4), (Stage::Pup, "pups", 0.72)];
    let of_sex = |sex: Sex| {
        stages.map(|(stage, name, paleness)| {
            let count =
                |count: &SpeciesCount| if sex == Sex::Female { count.females } else { count.males }[stage as usize];
            let [r, g, b, _] = theme::coat(sex).0.map(|channel| channel + (f32::from(255 - channel) * paleness) as u8);
            let name = format!("{} {name}", if sex == Sex::Female { '♀' } else { '♂' });
            series(readings, &name, Colour::rgb([r, g, b]), 0, |it| {
                Some(counts(it, only).map(count).sum::<u32>().into())
            })
        })
    };
    [Sex::Female, Sex::Male].into_iter().flat_map(of_sex).collect()
}

/// To be stacked: the percentage of time spent on each, from one reading to the next.
pub(super) fn desires(readings: &[&Reading]) -> Vec<Series> {
    let share = |desire: Desire, from: &Reading, to: &Reading| {
        let spent_s = |desire: Desire| to.spent_s(desire) - from.spent_s(desire);
        100.0 * spent_s(desire) / Desire::ALL.into_iter().map(spent_s).sum::<f64>().max(1e-9)
    };
    let one = |desire: Desire| {
        let points = Vec::from_iter(readings.windows(2).map(|pair| [pair[1].t_s(), share(desire, pair[0], pair[1])]));
        let colour = match desire {
            Desire::Rest => Colour::rgb([95, 105, 135]),
            Desire::None => Colour::rgb([205, 205, 205]),
            _ => theme::desire(desire).1,
        };
        points.iter().any(|[_, share]| *share > 0.0).then(|| Series {
            name: desire.name().into(),
            now: None,
            colour,
            points,
        })
    };
    Desire::ALL.into_iter().filter_map(one).collect()
}

/// To be stacked: all the deaths so far, by cause.
pub(super) fn deaths(readings: Counts) -> Vec<Series> {
    let colour = |fate: Fate| match fate {
        Fate::Natural | Fate::Emigrated => theme::IDLE,
        Fate::OldAge => theme::ZONE,
        Fate::Starvation => theme::ACCENT,
        Fate::PupLoss => theme::SKIN,
        Fate::Neglect => theme::SKY,
        Fate::Cat => theme::INK,
        Fate::Trap => theme::WARNING,
    };
    let has_killed =
        |fate: &Fate| *fate != Fate::Emigrated && readings.0.iter().any(|it| it.tally.fates[*fate as usize] > 0);
    let one = |fate: Fate| {
        series(readings, &fate.name().replace('_', " "), colour(fate), 0, |it| {
            Some(it.tally.fates[fate as usize] as f64)
        })
    };
    Fate::ALL.into_iter().filter(has_killed).map(one).collect()
}

/// Over several species it is the mean of their values, weighted by their numbers.
pub(super) fn heterozygosity(readings: Counts, only: Option<SpeciesId>) -> Vec<Series> {
    let line = |name: &str, colour: Colour, share: fn(&SpeciesCount) -> Option<f64>| {
        series(readings, name, colour, 2, |reading| {
            let known = counts(reading, only).filter_map(|count| Some((share(count)?, f64::from(count.total()))));
            let (sum, animals) =
                known.fold((0.0, 0.0), |(sum, all), (share, count)| (sum + share * count, all + count));
            (animals > 0.0).then(|| sum / animals)
        })
    };
    vec![
        line("observed", theme::ZONE, |count| count.observed_heterozygosity),
        line("expected", theme::IDLE, |count| count.expected_heterozygosity),
    ]
}

/// To be stacked: all the contacts so far with people, or else between rodents, by the hour of the day.
pub(super) fn contacts(reading: &Reading, with_people: bool) -> Vec<Series> {
    let one = |(nth, (name, colour)): (usize, (&str, Colour))| {
        let counts = reading.tally.contacts.map(|kinds| kinds[Contact::kinds(with_people)[nth]]);
        let points = (0..).zip(counts).map(|(hour, count)| [f64::from(hour) + 0.5, count as f64]).collect();
        Series { name: name.into(), now: Some(counts.iter().sum::<u64>().to_string()), colour, points }
    };
    [("direct", theme::PERSON), ("shared place", Colour::rgb([190, 165, 215]))]
        .into_iter()
        .enumerate()
        .map(one)
        .collect()
}
