//! Finds an event in a run, and the stretch round it that tells its story.
//!
//! For a mating that is the paper's Figure 6: along the walls, the sighting, the mating, and back to the walls.

use super::caption::animals;
use super::recipe::CARD_S;
use super::{Camera, Chapter, Recipe};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::level::Thing;
use crate::map::Point;
use crate::sim::{AgentId, Animal, Event, EventKind, LONGEST_SHORT_STEP_S};
use crate::timeline::Timeline;
use crate::units::duration_text;

const LEAD_IN_S: f64 = 5.0;
const LEAD_OUT_S: f64 = 4.0;
/// Sightings this close together are one chase, in which the mate was lost from view for a moment.
const SAME_CHASE_S: f64 = 10.0;
/// An event longer ago than this did not lead to the next.
const LONGEST_APPROACH_S: f64 = 120.0;
const LONGEST_PARTING_S: f64 = 30.0;
/// In body lengths.
const WELL_APART: f64 = 4.0;
const SHORTEST_CHAPTER_S: f64 = 1.5;
const LOOK_EVERY_S: f64 = 0.1;

pub(crate) struct Search {
    pub(crate) kind: EventKind,
    /// Only an event of this animal will do.
    pub(crate) of: Option<AgentId>,
    pub(crate) within_s: f64,
}

/// Narrows `recipe` to the first such event after its `from_s`, whose time it also returns. `None` if cancelled.
pub(crate) fn find_story(
    timeline: &mut Timeline,
    search: &Search,
    recipe: &Recipe,
    progress: impl FnMut(f64) -> bool,
) -> Result<Option<(Recipe, f64)>> {
    timeline.only_film();
    let Some(event) = find_event(timeline, search, recipe.from_s, progress)? else { return Ok(None) };
    let lead_in_s = LEAD_IN_S + recipe.title.as_ref().map_or(0.0, |_| CARD_S * recipe.speed);
    let story = match event.other {
        Some(female) if event.kind == EventKind::Mating => mating(timeline, &event, female, lead_in_s, recipe),
        _ => {
            let from_s = (event.t_s - lead_in_s).max(0.0);
            let end_s = event.t_s + 2.0 * LEAD_OUT_S;
            Recipe {
                from_s,
                for_s: end_s - from_s,
                camera: camera_for(timeline, &event, from_s),
                panels_s: vec![from_s, event.t_s + LOOK_EVERY_S, event.t_s + LEAD_OUT_S, end_s],
                ..recipe.clone()
            }
        }
    };
    Ok(Some((story, event.t_s)))
}

/// It stands still for an event at which an animal comes or goes, and otherwise follows those concerned.
fn camera_for(timeline: &mut Timeline, event: &Event, from_s: f64) -> Camera {
    use EventKind::{Arrival, Birth, Capture, Death, Emigration, Release};
    timeline.seek(from_s);
    // A long step may end after one of them has died.
    let can_follow = [from_s, timeline.time_s()].into_iter().all(|t_s| {
        let present = timeline.places_at(t_s);
        animals(event).all(|id| present.iter().any(|(other, _)| *other == id))
    });
    match (event.kind, event.other) {
        (Birth | Capture | Release | Emigration | Arrival, _) | (Death, None) => {
            Camera::over(event.at, timeline.level())
        }
        _ if !can_follow => Camera::over(event.at, timeline.level()),
        (_, Some(other)) => Camera::Pair { ids: [event.id, other] },
        (_, None) => Camera::close_up(event.id, timeline.level()),
    }
}

/// Why a level can never have such an event, if that is plain.
fn obstacle(timeline: &Timeline, kind: EventKind) -> Option<&'static str> {
    use EventKind::*;
    let level = timeline.level();
    let lacks = |is_one: fn(&Thing) -> bool| !level.things.iter().any(is_one);
    let is_closed = lacks(|thing| matches!(thing, Thing::Exit { .. }));
    match kind {
        Feeding if lacks(|thing| matches!(thing, Thing::Food { .. })) => Some("in a level without food"),
        Stalk if lacks(|thing| matches!(thing, Thing::Cat { .. })) => Some("in a level without a cat"),
        Capture | Release if lacks(|thing| matches!(thing, Thing::Trap { .. })) => Some("in a level without a trap"),
        Emigration | Arrival if is_closed => Some("in a level without an exit"),
        Sighting | Sniffing | Courtship | Mating | Chase if timeline.population() < 2 && is_closed => {
            Some("with fewer than two mice; try --mice 2")
        }
        _ if kind.is_routine() && level.params.dt > LONGEST_SHORT_STEP_S => Some("in long steps; try --dt 0.1s"),
        _ => None,
    }
}

fn find_event(
    timeline: &mut Timeline,
    &Search { kind, of, within_s }: &Search,
    from_s: f64,
    mut progress: impl FnMut(f64) -> bool,
) -> Result<Option<Event>> {
    let none = |why: String| Err(Error::input(format!("there is no {} {why}", kind.name())));
    if let Some(why) = obstacle(timeline, kind) {
        return none(why.into());
    }
    of.into_iter().try_for_each(|id| Camera::close_up(id, timeline.level()).check_against(timeline))?;
    let end_s = from_s + within_s;
    while !timeline.has_reached(end_s) {
        let before_s = timeline.time_s();
        timeline.tick();
        let wanted = |event: &&Event| event.kind == kind && of.is_none_or(|of| animals(event).any(|id| id == of));
        if let Some(event) = timeline.events_between(before_s.max(from_s), timeline.time_s()).find(wanted) {
            return Ok(Some(*event));
        }
        if !progress(before_s / end_s) {
            return Ok(None);
        }
    }
    let whose = of.map_or(String::new(), |id| format!("of mouse {} ", id.0));
    none(format!("{whose}within {}; try another --seed, or a longer --within", duration_text(within_s)))
}

/// `timeline` stands at the mating.
fn mating(timeline: &mut Timeline, mating: &Event, female: AgentId, lead_in_s: f64, recipe: &Recipe) -> Recipe {
    let ids = [mating.id, female];
    let theirs: Vec<Event> = timeline
        .events()
        .filter(|event| event.other.is_some() && animals(event).all(|id| ids.contains(&id)))
        .copied()
        .collect();
    let latest = |kind: EventKind, before_s: f64, gap_s: f64| {
        theirs.iter().rfind(|event| event.kind == kind && (before_s - gap_s..before_s).contains(&event.t_s))
    };
    let courtship_s = latest(EventKind::Courtship, mating.t_s, f64::INFINITY).map(|event| event.t_s);
    let met_s = courtship_s.unwrap_or(mating.t_s);
    let last_sighting = latest(EventKind::Sighting, met_s + 1e-6, LONGEST_APPROACH_S);
    let sighting =
        std::iter::successors(last_sighting, |later| latest(EventKind::Sighting, later.t_s, SAME_CHASE_S)).last();
    let seen_s = sighting.map_or(met_s, |event| event.t_s.min(met_s));
    let from_s = (seen_s - lead_in_s).max(0.0);

    let level = timeline.level().clone();
    let parted_s = mating.t_s + level.params.mating_s;
    let along_walls = |pair: [Animal; 2]| pair.iter().all(|animal| keeps_to_a_wall(&level, animal));
    let on_their_ways = |pair: [Animal; 2]| {
        along_walls(pair) && pair[0].at.distance(pair[1].at) > WELL_APART * level.params.body_length_m
    };
    let back_s = times_when(timeline, ids, parted_s, parted_s + LONGEST_PARTING_S, on_their_ways).next();
    let end_s = back_s.unwrap_or(parted_s) + LEAD_OUT_S;
    let away_s = times_when(timeline, ids, back_s.unwrap_or(end_s), end_s, on_their_ways).last();
    let on_walls_s = times_when(timeline, ids, from_s, seen_s, along_walls).last();

    // The words claim no more than was seen to happen.
    let both = format!("Male {} and female {}", mating.id.0, female.0);
    let mutual = theirs.iter().filter(|event| event.kind == EventKind::Sighting && event.t_s == seen_s).count() > 1;
    let opening = format!("{both}{}", if on_walls_s.is_some() { " follow the walls" } else { ", before they meet" });
    let approach = |sighting: &Event| match sighting.id == female {
        _ if mutual => "They see each other, and approach",
        true => "She sees him, and approaches",
        false => "He sees her, and approaches",
    };
    let ending = if back_s.is_some() { "They go back to the walls, and their own ways" } else { "They have mated" };
    let chapters = [
        Some((0.0, opening.as_str())),
        sighting.map(|sighting| (seen_s, approach(sighting))),
        courtship_s.map(|t_s| (t_s, "They meet, and he follows her")),
        Some((mating.t_s, "They mate")),
        Some((parted_s.max(mating.t_s + SHORTEST_CHAPTER_S), ending)),
    ];
    let mounted_s = mating.t_s + 0.5 * level.params.mating_s;
    Recipe {
        from_s,
        for_s: end_s - from_s,
        camera: Camera::Pair { ids },
        chapters: chapters
            .into_iter()
            .flatten()
            .map(|(from_s, words)| Chapter { from_s, words: words.into() })
            .collect(),
        panels_s: vec![on_walls_s.unwrap_or(from_s), seen_s.midpoint(met_s), mounted_s, away_s.unwrap_or(end_s)],
        ..recipe.clone()
    }
}

/// It follows one, or has paused within a body's length of where it would.
fn keeps_to_a_wall(level: &Level, animal: &Animal) -> bool {
    let reach_m = level.params.wall_gap_m + level.params.body_length_m;
    let meets_wall = |way: Point| level.map.open_distance(animal.at, way, 2.0 * reach_m) < reach_m;
    animal.motion == "along_wall"
        || animal.motion == "pause" && [Point::X, Point::Y, -Point::X, -Point::Y].into_iter().any(meets_wall)
}

/// The times, from one to before another, at which `test` holds for two animals.
fn times_when(
    timeline: &mut Timeline,
    ids: [AgentId; 2],
    from_s: f64,
    to_s: f64,
    test: impl Fn([Animal; 2]) -> bool,
) -> impl Iterator<Item = f64> {
    timeline.jump_before(from_s);
    let times_s = (0..).map(move |k| from_s + f64::from(k) * LOOK_EVERY_S).take_while(move |t_s| *t_s < to_s - 1e-6);
    times_s.filter(move |&t_s| {
        timeline.play_to(t_s, |_| true);
        let animals = timeline.animals_at(t_s);
        let [a, b] = ids.map(|id| animals.iter().find(|animal| animal.id == id).copied());
        a.zip(b).is_some_and(|pair| test(pair.into()))
    })
}
