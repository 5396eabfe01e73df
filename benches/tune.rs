//! Tunes the numbers in a navigator's rule file, and prints the result. Every method gets the same search.
//!
//!     cargo bench --bench tune -- fusion > tuned.ron
//!
//! It trains on maps of its own, so the built-in levels and the real maps stay a fair test. Speeds are left as they are.

use thigmo::internal::navigation::*;
use thigmo::internal::{Cell, CellBox, Map, Params, Point, Terrain, TerrainId};
use thigmo::{Error, Preset};

const MAPS: u64 = 240;
const TRIES: u32 = 400;
/// The cost of a failure. A perfect run costs 1.
const WORST: f64 = 3.0;

/// Up to 16 blocks, bars, corners and cups between a start and a goal 3.4 m apart. `None` if they bar the way.
fn course(seed: u64) -> Option<(Map, Task)> {
    let mut unit = Task::dice(seed, 3);
    let mut between = |low: i32, high: i32| low + (unit() * f64::from(high - low + 1)) as i32;
    let (mut plots, mut walls): (Vec<CellBox>, Vec<CellBox>) = Default::default();
    for _ in 0..between(8, 50) {
        let (kind, min) = (between(0, 9), Cell::new(between(8, 28), between(2, 22)));
        let size = match kind {
            0..=5 => Cell::new(between(2, 4), between(2, 4)),
            6 | 7 => Cell::new(1, between(5, 11)),
            _ => Cell::new(between(4, 7), between(6, 10)),
        };
        let plot = CellBox { min, max: min + size - 1 };
        if plots.len() < 16 && plots.iter().all(|other| other.grown(2).within(plot).size().min_element() == 0) {
            let (top_left, bottom_right) = (min.with_y(plot.max.y), min.with_x(plot.max.x));
            let sides = [(bottom_right, plot.max), (top_left, plot.max), (min, bottom_right)];
            match kind {
                0..=7 => walls.push(plot),
                _ => walls.extend(sides[..kind as usize - 6].iter().map(|&(a, b)| CellBox::spanning(a, b))),
            }
            plots.push(plot);
        }
    }
    let terrain = |cell| if walls.iter().any(|wall| wall.contains(cell)) { TerrainId::WALL } else { TerrainId::OPEN };
    let map = Map::from_fn(42, 32, 0.1, Terrain::standard(), terrain).ok()?;
    let [from, to] = [0.45, 3.85].map(|x| Point::new(x, f64::from(between(8, 24)) / 10.0 + 0.03));
    let shortest_m = length_m(&Corners::of(&map).ok()?.shortest_path(from, to)?);
    Some((map, Task { from, to, shortest_m, seed }))
}

/// The mean of path and time, each as a multiple of the least possible, with penalties for turning and near misses.
fn cost(navigator: &Navigator, courses: &[(Map, Task)]) -> f64 {
    let settings = Params::of(Preset::Paper).navigation();
    let costs = courses.iter().map(|(map, task)| {
        let trial = attempt(map, navigator, &settings, task, |_, _| {});
        let effort = (trial.path_m + trial.time_s * settings.speed_m_s) / 2.0 / task.shortest_m;
        let roughness = (0.01 * trial.turned.to_degrees() + trial.near_misses as f64) / trial.decisions as f64;
        if trial.reached && trial.collisions == 0 { (effort + roughness).min(WORST) } else { WORST }
    });
    costs.sum::<f64>() / courses.len() as f64
}

/// A line of a constant or a term, as its first name and its pieces, some of which are numbers.
fn pieces(line: &str) -> Option<(&str, impl Iterator<Item = &str>)> {
    let name = line.trim_start().strip_prefix("(\"")?.split('"').next()?;
    Some((
        name,
        line.split_inclusive([' ', '[', ']', ',', ')']).flat_map(|piece| {
            let (body, end) = piece.split_at(piece.len() - 1);
            [body, end]
        }),
    ))
}

/// Scales one number, wherever the same variable has it, so that terms which share a corner go on sharing it.
fn mutated(text: &str, unit: &mut impl FnMut() -> f64) -> String {
    let mut numbers = Vec::new();
    for (line, (name, pieces)) in text.lines().filter_map(|line| Some((line, pieces(line)?))) {
        let is_end_of_scale = |value: f64| line.contains('[') && [0.0, 1.0, -1.0, 180.0].contains(&value);
        let values = pieces.filter_map(|piece| piece.parse().ok());
        numbers.extend(values.filter(|&value| name != "speed" && !is_end_of_scale(value)).map(|value| (name, value)));
    }
    let (chosen, old) = numbers[(unit() * numbers.len() as f64) as usize];
    let new: f64 = format!("{:.1e}", old * libm::exp(1.2 * (unit() - 0.5))).parse().expect("it is a number");
    let line = |line: &str| match pieces(line).filter(|(name, _)| *name == chosen) {
        Some((_, all)) => {
            all.map(|piece| if piece.parse() == Ok(old) { new.to_string() } else { piece.into() }).collect()
        }
        None => line.to_string(),
    };
    text.lines().map(|text| line(text) + "\n").collect()
}

fn main() -> Result<(), Error> {
    let named = |method: &Method| std::env::args().any(|word| word == method.name());
    let Some(method) = Method::ALL.into_iter().find(named) else {
        eprintln!("name a method to tune: {}", Method::ALL.map(Method::name).join(", "));
        return Ok(());
    };
    let (courses, mut unit) = (Vec::from_iter((0..MAPS).filter_map(course)), Task::dice(0, 4));
    let mut best = method.built_in_rules().to_string();
    let first = cost(&Navigator::new(method, &best)?, &courses);
    let (mut least, mut tries) = (first, 0);
    while tries < TRIES {
        let text = mutated(&best, &mut unit);
        let Some(navigator) = Navigator::new(method, &text).ok().filter(|_| text != best) else { continue };
        let cost = cost(&navigator, &courses);
        if cost < least {
            (best, least) = (text, cost);
        }
        tries += 1;
    }
    eprintln!("{}: the cost fell from {first:.3} to {least:.3}", method.name());
    print!("{best}");
    Ok(())
}
