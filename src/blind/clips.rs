//! Cutting the clips. Each real one has a simulated twin that was filmed alike: at the same time since the start, with
//! the same frames missing, through the same pixels, and with the same cleaning and smoothing.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::Kind;
use crate::analysis::{Arena, Fix, Method, Reading, Track};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::map::{Cell, Map, Point};
use crate::sim::Simulation;
use crate::units::{duration_text, micros};

pub(super) const FPS: u32 = 15;
/// Weights of five frames in a row. They take out the tremor from frame to frame, which is the tracker's and not the mouse's.
const SMOOTHING: [f64; 5] = [0.0625, 0.25, 0.375, 0.25, 0.0625];
/// No clip starts sooner, since a real mouse is put down by hand and a simulated one is not.
const SETTLING_S: f64 = 10.0;
/// Clips come from this much of the start of a track, because each twin is simulated from its start.
const LATEST_S: f64 = 3600.0;

pub(crate) struct Clip {
    pub(super) kind: Kind,
    pub(super) source: String,
    pub(super) from_s: f64,
    pub(super) places: Vec<Point>,
}

pub(crate) struct Plan {
    /// Of each kind.
    pub(crate) pairs: usize,
    pub(crate) clip_s: f64,
}

/// The clips in the order of showing, or `None` if `go_on`, which is told the share done, said to stop.
pub(crate) fn cut(
    real: &Reading,
    level: &Level,
    plan: &Plan,
    go_on: &dyn Fn(f64) -> bool,
) -> Result<Option<Vec<Clip>>> {
    // The tracks take part in the shuffle, or every test with the usual seed would have the same answers.
    let mut digest = flate2::Crc::new();
    real.tracks.iter().flat_map(|track| &track.fixes).for_each(|fix| digest.update(&fix.at.x.to_le_bytes()));
    let mut dice = Pcg32::seed_from_u64(level.seed ^ u64::from(digest.sum()) << 32);
    let method = Method { step_s: 1.0 / f64::from(FPS), max_gap_s: 0.5, ..Method::default() };
    let frames = (plan.clip_s * f64::from(FPS)).round() as usize + 1;
    let cleaned: Vec<Track> = real.tracks.iter().map(|track| settled(track, &method)).collect();
    let stretches = choose(&cleaned, &method, frames, plan, &mut dice)?;
    let (arena, symmetries) = (Arena::new(level.map()), symmetries(level.map()));
    let mut clips = Vec::new();
    for (done, (animal, from_s)) in stretches.into_iter().enumerate() {
        if !go_on(done as f64 / plan.pairs as f64) {
            return Ok(None);
        }
        let (track, seed) = (&cleaned[animal], dice.next_u32());
        let mut twin = simulate(level, seed, track.fixes.iter().map(|fix| fix.t_s), from_s + plan.clip_s + 5.0)?;
        if let Some(grid) = real.pixel_grids[animal] {
            twin.fixes.iter_mut().for_each(|fix| fix.at = grid.nearest(fix.at));
        }
        twin.fixes = Method { skip_s: 0.0, ..method }.cleaned(&twin);
        for (kind, track) in [(Kind::Real, track), (Kind::Simulated, &twin)] {
            let turned = symmetries[dice.next_u32() as usize % symmetries.len()];
            let place = |frame: usize| {
                let t_s = from_s + frame as f64 * method.step_s;
                let part =
                    |(weight, away): (&f64, i32)| track.place_at(t_s + f64::from(away) * method.step_s) * *weight;
                let at: Point = SMOOTHING.iter().zip(-2..).map(part).sum();
                turned.of(arena.on_floor(at).unwrap_or(at), level.map().size_m())
            };
            clips.push(Clip { kind, source: track.name.clone(), from_s, places: (0..frames).map(place).collect() });
        }
    }
    shuffle(&mut clips, &mut dice);
    Ok(Some(clips))
}

/// Cleaned, and timed from its first row.
fn settled(track: &Track, method: &Method) -> Track {
    let fixes = method.cleaned(track).into_iter().map(|fix| Fix { t_s: fix.t_s - track.fixes[0].t_s, ..fix });
    Track { name: track.name.clone(), fixes: fixes.take_while(|fix| fix.t_s <= LATEST_S).collect(), exact: true }
}

/// Stretches with no long gap that do not overlap, taken from each animal in turn. What the mouse does plays no part.
fn choose(
    tracks: &[Track],
    method: &Method,
    frames: usize,
    plan: &Plan,
    dice: &mut Pcg32,
) -> Result<Vec<(usize, f64)>> {
    let mut stretches = Vec::new();
    let mut animals: Vec<usize> = (0..tracks.len()).collect();
    shuffle(&mut animals, dice);
    for animal in animals {
        let samples = method.samples(&tracks[animal]);
        let (mut starts_s, mut unbroken) = (Vec::new(), 0);
        for (frame, place) in samples.places.iter().enumerate() {
            let t_s = samples.start_s + frame as f64 * samples.step_s;
            unbroken = if place.is_some() && t_s >= SETTLING_S { unbroken + 1 } else { 0 };
            if unbroken == frames {
                starts_s.push(t_s - (frames - 1) as f64 * samples.step_s);
                unbroken = 0;
            }
        }
        shuffle(&mut starts_s, dice);
        stretches.extend(starts_s.into_iter().enumerate().map(|(turn, from_s)| (turn, animal, from_s)));
    }
    if stretches.len() < plan.pairs {
        return Err(Error::input(format!(
            "the test needs {} real clips of {}, but after their first {SETTLING_S} s the tracks hold {} without a gap; \
             give fewer --clips, a shorter --clip-length, or more tracks",
            plan.pairs,
            duration_text(plan.clip_s),
            stretches.len()
        )));
    }
    stretches.sort_by_key(|(turn, ..)| *turn);
    Ok(stretches.into_iter().take(plan.pairs).map(|(_, animal, from_s)| (animal, from_s)).collect())
}

/// A mouse of its own, alone in the level, seen at those of the times that come by `end_s`.
fn simulate(level: &Level, seed: u32, times_s: impl Iterator<Item = f64>, end_s: f64) -> Result<Track> {
    let mut level = level.clone();
    level.set_seed(seed.into());
    if level.mice() != 1 {
        level.set_mice(1)?;
    }
    let mut simulation = Simulation::new(&level);
    let fix = |t_s: f64| {
        while simulation.time_us() < micros(t_s) {
            simulation.tick();
        }
        let gone = || Error::input("the simulated mouse died or left before its clip; use a level with no such risks");
        simulation.animals_at(t_s).first().map(|animal| Fix { t_s, at: animal.at }).ok_or_else(gone)
    };
    let fixes = times_s.take_while(|t_s| *t_s <= end_s).map(fix).collect::<Result<_>>()?;
    Ok(Track { name: format!("{} preset, seed {seed}", level.preset.name()), fixes, exact: false })
}

fn shuffle<T>(items: &mut [T], dice: &mut Pcg32) {
    (1..items.len()).rev().for_each(|last| items.swap(last, dice.next_u32() as usize % (last + 1)));
}

/// A reflection or a quarter turn. Clips are turned at random, so that a tilted camera or a corner that real mice
/// favour is no clue.
#[derive(Clone, Copy)]
struct Symmetry(u8);

impl Symmetry {
    fn of(self, at: Point, size: Point) -> Point {
        let flipped = Point::select(glam::BVec2::new(self.0 & 1 != 0, self.0 & 2 != 0), size - at, at);
        if self.0 & 4 == 0 { flipped } else { Point::new(flipped.y, flipped.x) }
    }
}

/// Those that leave the map as it is. Leaving it alone is one.
fn symmetries(map: &Map) -> Vec<Symmetry> {
    let keeps = |symmetry: &Symmetry| {
        let image = |cell: Cell| symmetry.of(cell.as_dvec2(), (map.size() - 1).as_dvec2()).as_ivec2();
        map.bounds().cells().all(|cell| map.terrain_id(cell) == map.terrain_id(image(cell)))
    };
    (0..if map.size().x == map.size().y { 8 } else { 4 }).map(Symmetry).filter(keeps).collect()
}
