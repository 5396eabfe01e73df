//! The long runs behind the checks in docs/model.md. Name parts to run only those: `steps`, `rates`, `village`, `year`.
//! `THIGMO_SEEDS` sets the number of seeds, which is 20 otherwise.

use std::time::Instant;

use thigmo::internal::Fate;
use thigmo::{EventKind, Level, Simulation};

const DAY_S: f64 = 86_400.0;

struct Outcome {
    run: Simulation,
    matings: usize,
    travelled_m: f64,
    fewest: usize,
    most: usize,
}

/// A name, and how to read it from a run.
type Measure = (&'static str, fn(&Outcome) -> f64);

fn simulate(name: &str, settings: &str, seed: u64, days: f64) -> Outcome {
    let mut level = Level::open(name).unwrap();
    level.set_seed(seed);
    settings
        .split_whitespace()
        .filter_map(|it| it.split_once('='))
        .for_each(|(name, value)| level.set(name, value).unwrap());
    let mut outcome =
        Outcome { run: Simulation::new(&level), matings: 0, travelled_m: 0.0, fewest: usize::MAX, most: 0 };
    let Outcome { run, matings, travelled_m, fewest, most } = &mut outcome;
    while run.time_s() < days * DAY_S {
        run.step();
        *matings += run.take_events().iter().filter(|event| event.kind == EventKind::Mating).count();
        *travelled_m += run.notes().ended.iter().map(|life| life.travelled_m).sum::<f64>();
        (*fewest, *most) = (run.population().min(*fewest), run.population().max(*most));
    }
    *travelled_m += run.biographies().iter().map(|life| life.travelled_m).sum::<f64>();
    outcome
}

/// Prints each measure's mean over the seeds and its standard error, and how far it is from that of the first settings.
fn compare(name: &str, days: f64, settings: &[&str], measures: &[Measure]) {
    let seeds: u64 = std::env::var("THIGMO_SEEDS").map_or(20, |seeds| seeds.parse().unwrap());
    println!("\n{name}, {days} days, {seeds} seeds");
    let mut firsts = Vec::new();
    for settings in settings {
        let started = Instant::now();
        let read = |seed| {
            let outcome = simulate(name, settings, seed, days);
            Vec::from_iter(measures.iter().map(|(_, measure)| measure(&outcome)))
        };
        let rows = Vec::from_iter((1..=seeds).map(read));
        println!("  {settings} ({:.0} s)", started.elapsed().as_secs_f64());
        for (column, (name, _)) in measures.iter().enumerate() {
            let (values, count) = (rows.iter().map(|row| row[column]), seeds as f64);
            let mean = values.clone().sum::<f64>() / count;
            let error =
                (values.clone().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
            let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
            firsts.extend((firsts.len() == column).then_some(mean));
            let change = 100.0 * (mean / firsts[column] - 1.0);
            println!("    {name:<32} {mean:>10.4} ± {error:<8.4} {change:>+6.1}%   ({least:.3} to {most:.3})");
        }
    }
}

fn per_mouse_day(outcome: &Outcome, count: f64) -> f64 {
    count / outcome.run.tally().rodent_days
}

fn contacts<const KIND: usize>(outcome: &Outcome) -> f64 {
    per_mouse_day(outcome, outcome.run.tally().contacts.iter().map(|hour| hour[KIND] as f64).sum())
}

const MEAN: Measure = ("mean population", |it| it.run.tally().rodent_days * DAY_S / it.run.time_s());
const LAST: Measure = ("population at the end", |it| it.run.population() as f64);
const DISTANCE: Measure = ("metres per mouse-day", |it| per_mouse_day(it, it.travelled_m));

fn main() {
    let parts = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    if wants("steps") {
        compare("granary", 120.0, &["dt=10s", "dt=1min", "dt=1h"], &[DISTANCE, MEAN, LAST]);
    }
    if wants("rates") {
        let measures: [Measure; 8] = [
            DISTANCE,
            ("matings per mouse-day", |it| per_mouse_day(it, it.matings as f64)),
            ("catches per mouse-day", |it| per_mouse_day(it, it.run.tally().fates[Fate::Cat as usize] as f64)),
            ("captures per mouse-day", |it| per_mouse_day(it, it.run.tally().captures as f64)),
            ("rodent contacts, direct", contacts::<0>),
            ("rodent contacts, shared place", contacts::<1>),
            ("human contacts, direct", contacts::<2>),
            ("human contacts, shared place", contacts::<3>),
        ];
        // A cat that rests so little makes enough catches to count.
        let settings = ["1s", "10s", "1min", "1h"].map(|dt| format!("dt={dt} cat_rest_s=40min"));
        compare("granary", 6.0, &settings.each_ref().map(String::as_str), &measures);
    }
    if wants("village") {
        let measures: [Measure; 5] = [
            MEAN,
            LAST,
            ("fewest", |it| it.fewest as f64),
            ("most", |it| it.most as f64),
            ("born in the run, at the end", |it| {
                it.run.biographies().iter().filter(|life| life.mother.is_some()).count() as f64
            }),
        ];
        // Counting contacts takes time, and has no bearing on the mice.
        let settings = ["", "food_supply=0.5", "cats_hunt=false"].map(|more| format!("dt=1h contacts=false {more}"));
        compare("village", 730.0, &settings.each_ref().map(String::as_str), &measures);
    }
    if wants("year") {
        let started = Instant::now();
        let outcome = simulate("village", "dt=1h", 1, 365.0);
        println!(
            "\nvillage, one year at dt 1 h: {:.1} s, {} {:.0}",
            started.elapsed().as_secs_f64(),
            MEAN.0,
            MEAN.1(&outcome)
        );
    }
}
