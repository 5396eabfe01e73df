//! The numbers by which a track is compared: the nine usual figures, then the shapes of distributions and of time.
//!
//! They say nothing of the arena's shape, so they can be taken on any map.

use crate::analysis::{Arena, Figures, Samples, mean, percentile};
use crate::map::Point;

/// No wall is looked for beyond this.
const FAR_M: f64 = 0.2;
/// A step faster than this is a run. One faster than `FASTEST_M_S` is most likely a tracker's jump.
const RUN_M_S: f64 = 0.15;
const FASTEST_M_S: f64 = 0.6;

// Places in a profile.
pub(super) const FIGURES: usize = Figures::ALL.len();
pub(super) const TOP_SPEED: usize = 1;
pub(super) const WALL_SHARE: usize = 2;
pub(super) const PAUSE_SHARE: usize = 6;
pub(super) const TURN: usize = 8;
pub(super) const RESTING_GAP: usize = FIGURES;
pub(super) const EARLY_HURRY: usize = FIGURES + 1;

struct Step {
    /// The share of the track that has passed.
    progress: f64,
    way: Point,
    speed_m_s: f64,
    moving: bool,
    wall_m: f64,
    /// To a second wall, along the nearest one.
    corner_m: f64,
    /// From the step before, in degrees anticlockwise. `None` after a gap.
    turn_deg: Option<f64>,
}

/// What a track has too little of to measure is 0.
pub(super) fn profile(samples: &Samples, arena: &Arena, pause_m_s: f64) -> Vec<f64> {
    let steps = steps(samples, arena, pause_m_s);
    let mut profile = Figures::of(samples, arena, pause_m_s).values().to_vec();
    let gaps_m = steps.iter().filter(|step| !step.moving).map(|step| step.wall_m);
    profile.push(percentile(&mut Vec::from_iter(gaps_m), 0.3));
    habituation(&steps, &mut profile);
    places_and_speeds(&steps, &mut profile);
    turns(&steps, &mut profile);
    bouts(&steps, samples.step_s, &mut profile);
    persistence(&steps, &mut profile);
    profile.iter().map(|&value| if value.is_finite() { value } else { 0.0 }).collect()
}

fn steps(samples: &Samples, arena: &Arena, pause_m_s: f64) -> Vec<Step> {
    let mut last: Option<Point> = None;
    let step = |(index, (at, way)): (usize, (&Option<Point>, Option<Point>))| {
        let before = std::mem::replace(&mut last, way);
        let (at, way) = (*at).zip(way)?;
        let outwards = arena.map.nearest_wall(at, FAR_M).map(|(_, wall)| at - wall);
        let along = outwards.and_then(Point::try_normalize).map(Point::perp);
        let open_m = |way: Point| arena.map.open_distance(at, way, 0.1);
        let speed_m_s = way.length() / samples.step_s;
        Some(Step {
            progress: index as f64 / samples.places.len() as f64,
            way,
            speed_m_s,
            moving: speed_m_s >= pause_m_s,
            wall_m: outwards.map_or(FAR_M, Point::length),
            corner_m: along.map_or(FAR_M, |along| open_m(along).min(open_m(-along))),
            turn_deg: before.map(|before| angle_deg(before, way)),
        })
    };
    samples.places.iter().zip(samples.steps()).enumerate().filter_map(step).collect()
}

/// The first fifth of the track, and the rest of its first half, against its second half.
fn habituation(steps: &[Step], profile: &mut Vec<f64>) {
    let [early, middle, late] = [0.0..0.2, 0.2..0.5, 0.5..1.0].map(|part| {
        let steps = steps.iter().filter(|step| part.contains(&step.progress));
        (running_speed_m_s(steps.clone()), mean(steps.map(|step| f64::from(step.moving))))
    });
    profile.extend([libm::log(early.0 / late.0), libm::log(middle.0 / late.0), early.1 - late.1, middle.1 - late.1]);
}

fn places_and_speeds(steps: &[Step], profile: &mut Vec<f64>) {
    let [paused, moving] = [false, true].map(|moving| steps.iter().filter(move |step| step.moving == moving));
    let speeds_m_s = steps.iter().map(|step| step.speed_m_s);
    profile.extend(below(speeds_m_s, [0.005, 0.01, 0.02, 0.07, 0.12, 0.2, 0.3, 0.4, 0.5]));
    let changes_m_s = steps.windows(2).map(|pair| pair[1].speed_m_s - pair[0].speed_m_s);
    profile.extend(below(changes_m_s, [-0.15, -0.06, -0.02, 0.02, 0.06, 0.15]));
    profile.extend(below(paused.clone().map(|step| step.wall_m), [0.012, 0.015, 0.02, 0.025, 0.035, 0.05, 0.1]));
    profile.extend(below(moving.clone().map(|step| step.wall_m), [0.016, 0.02, 0.025, 0.035, 0.05, 0.07, 0.1, 0.14]));
    profile.extend(below(paused.map(|step| step.corner_m), [0.025, 0.035, 0.06, 0.099]));
    profile.extend(below(moving.map(|step| step.corner_m), [0.05, 0.099]));
    let in_the_open = steps.iter().filter(|step| step.wall_m > 0.06);
    profile.push(libm::log(running_speed_m_s(in_the_open) / running_speed_m_s(steps.iter())));
}

fn turns(steps: &[Step], profile: &mut Vec<f64>) {
    let between = |test: fn(&Step) -> bool| {
        steps.windows(2).filter(move |pair| pair.iter().all(test)).filter_map(|pair| pair[1].turn_deg.map(f64::abs))
    };
    profile.extend(below(between(|step| step.moving), [5.0, 10.0, 20.0, 45.0, 90.0, 135.0]));
    profile.extend(below(between(|step| !step.moving), [45.0, 90.0, 135.0]));
    profile.extend(below(between(|step| step.speed_m_s > RUN_M_S), [5.0, 15.0, 30.0]));
}

fn bouts(steps: &[Step], step_s: f64, profile: &mut Vec<f64>) {
    let spells =
        |moving: bool| steps.chunk_by(|a, b| a.moving == b.moving).filter(move |spell| spell[0].moving == moving);
    let duration_s = |spell: &[Step]| spell.len() as f64 * step_s;
    profile.extend(below(spells(true).map(duration_s), [0.3, 0.7, 1.3, 2.1, 3.3]));
    profile.extend(below(spells(false).map(duration_s), [0.3, 0.7, 1.3, 2.5]));
    let darts: Vec<_> = spells(true).filter(|spell| spell.len() >= 3).collect();
    let course = |steps: &[Step]| steps[0].way + steps[1].way;
    let changes_deg =
        darts.windows(2).map(|pair| angle_deg(course(&pair[0][pair[0].len() - 2..]), course(pair[1])).abs());
    profile.extend(below(changes_deg, [45.0, 120.0]));
}

/// How long speed, place and direction last.
fn persistence(steps: &[Step], profile: &mut Vec<f64>) {
    let series = |value: fn(&Step) -> f64| Vec::from_iter(steps.iter().map(value));
    profile.extend(autocorrelations(series(|step| step.speed_m_s.min(FASTEST_M_S)), [1, 2, 5, 10]));
    profile.extend(autocorrelations(series(|step| libm::log(step.speed_m_s + 0.002)), [1, 3]));
    profile.extend(autocorrelations(series(|step| step.wall_m), [2, 5]));
    profile.extend(autocorrelations(series(|step| step.turn_deg.unwrap_or(0.0)), [1]));
    let running_turn =
        |step: &Step| step.turn_deg.filter(|_| step.speed_m_s > RUN_M_S).unwrap_or(0.0).clamp(-60.0, 60.0);
    profile.extend(autocorrelations(series(running_turn), [1, 2]));
    let length_m: f64 = steps.iter().map(|step| step.way.length()).sum();
    let chord_m = |steps: &[Step]| steps.iter().map(|step| step.way).sum::<Point>().length();
    profile.extend([5, 10, 20].map(|count| steps.chunks(count).map(chord_m).sum::<f64>() / length_m));
}

fn running_speed_m_s<'a>(steps: impl Iterator<Item = &'a Step>) -> f64 {
    mean(steps.filter(|step| step.moving).map(|step| step.speed_m_s.min(FASTEST_M_S)))
}

fn angle_deg(from: Point, to: Point) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to)).to_degrees()
}

/// The share of values below each limit, on the arcsine scale, where its variance does not depend on the share.
fn below<const N: usize>(values: impl Iterator<Item = f64>, limits: [f64; N]) -> [f64; N] {
    let (mut counts, mut all) = ([0.0; N], 0.0);
    for value in values {
        counts.iter_mut().zip(limits).for_each(|(count, limit)| *count += f64::from(value < limit));
        all += 1.0;
    }
    counts.map(|count: f64| libm::asin((count / all).sqrt()))
}

fn autocorrelations<const N: usize>(mut series: Vec<f64>, lags: [usize; N]) -> [f64; N] {
    let centre = mean(series.iter().copied());
    series.iter_mut().for_each(|value| *value -= centre);
    let product = |lag: usize| series.iter().zip(series.iter().skip(lag)).map(|(a, b)| a * b).sum::<f64>();
    let variance = product(0);
    lags.map(|lag| product(lag) / variance)
}
