//! What a video tracker reports of an animal: its place, plus the sway of its body, plus the tracker's own error.
//!
//! Both are functions of the seed, the animal and the time alone. They change what is observed, never what happens.

use super::dice::Dice;
use super::rodent::AgentId;
use super::temperament::Temperament;
use crate::level::Level;
use crate::map::Point;
use crate::units::micros;

/// The body shifts to a new posture this often.
const POSTURE_S: f64 = 0.27;
/// Spells of stillness and of fidgeting last about this long.
const SPELL_S: f64 = 0.75;
// SDs of the logarithms of their sizes.
const SWAY_SPREAD: f64 = 1.4;
const ERROR_SPREAD: f64 = 0.9;
/// Sway levels off at this share of the distance to the nearest wall, or of half a body length.
const MOST_SWAY: f64 = 0.36;

#[derive(Clone, Copy)]
enum Source {
    Posture = 1,
    Spell,
    Tracker,
}

/// Where an animal that is `at` a place is seen. It is never in a wall or beyond one.
pub(super) fn seen_at(level: &Level, id: AgentId, temperament: &Temperament, at: Point, t_s: f64) -> Point {
    let (map, params) = (&level.map, &level.params);
    if params.sway_m == 0.0 && params.tracker_noise_m == 0.0 {
        return at;
    }
    let dice = |source: Source, index: u64| Dice::keyed([level.seed, id.0.into(), source as u64, index]);
    let posture = |index: u64| {
        let (spell, share) = split(index as f64 * POSTURE_S / SPELL_S);
        let [from, to] = [spell, spell + 1].map(|spell| dice(Source::Spell, spell).bell());
        let unrest = (from * (1.0 - share) + to * share) / Point::new(share, 1.0 - share).length();
        scatter(&mut dice(Source::Posture, index), unrest, SWAY_SPREAD)
    };
    let (index, share) = split(t_s / POSTURE_S);
    let sway = posture(index).lerp(posture(index + 1), share * share * (3.0 - 2.0 * share))
        * (params.sway_m * temperament.fidgeting(params));
    let room_m = params.body_length_m / 2.0;
    let most_m = MOST_SWAY * map.nearest_wall(at, room_m).map_or(room_m, |(_, wall)| wall.distance(at));
    let mut tracker = dice(Source::Tracker, micros(t_s));
    let blunder = tracker.bell();
    let error = scatter(&mut tracker, blunder, ERROR_SPREAD) * params.tracker_noise_m;
    let seen = at + sway / (1.0 + sway.length_squared() / (most_m * most_m)).sqrt() + error;
    if map.can_walk(at, seen) { seen } else { at }
}

fn split(number: f64) -> (u64, f64) {
    (number as u64, number.fract())
}

/// A displacement whose SD on each axis is log-normal with a mean of 1, and is `size` SDs from the usual.
fn scatter(dice: &mut Dice, size: f64, spread: f64) -> Point {
    Point::new(dice.bell(), dice.bell()) * libm::exp(spread * (size - spread / 2.0))
}
