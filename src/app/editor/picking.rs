//! What lies under the pointer, and what dragging it does.

use super::placing::{places, stops};
use super::sketch::Sketch;
use crate::app::actions::Action;
use crate::app::revising::{Revision, removal};
use crate::app::studio::{Selection, Studio};
use crate::level::{Clip, Edit, Thing, tidy};
use crate::map::{Cell, CellBox, Point, nearest_on_segment, shapes};
use crate::scene::{Detail, Overlay, neighbour_length_m};
use crate::sim::Stage;

/// Generous, because the target is often running.
const REACH_PX: f64 = 16.0;
const EDGE_REACH_PX: f64 = 7.0;

pub(super) fn pick(studio: &Studio, at: Point) -> Option<Selection> {
    let (level, px_per_m) = (studio.level(), studio.camera.view.px_per_m);
    let (frame, reach_m) = (studio.frame(), (REACH_PX / px_per_m).max(0.6 * level.params.body_length_m));
    // Each with its distance. In one place, a mother comes before her pups, and they before their nest.
    let animals = frame.animals.iter().map(|animal| {
        let handicap_px = if animal.stage == Stage::Pup { 0.5 } else { 0.0 };
        (Selection::Animal(animal.id), animal.at.distance(at) + handicap_px / px_per_m)
    });
    let neighbours = frame.neighbours.iter().filter(|_| frame.level.things == level.things).map(|neighbour| {
        (
            Selection::Thing(neighbour.origin),
            (neighbour.at.distance(at) - neighbour_length_m(neighbour.role) / 3.0).max(0.0),
        )
    });
    let things = level.things.iter().enumerate().flat_map(|(index, thing)| {
        let is_selected = studio.selection == Selection::Thing(index);
        let stands = matches!(thing, Thing::Food { .. } | Thing::Nest { .. } | Thing::Trap { .. } | Thing::Exit { .. });
        let handicap_m = if is_selected { -1.0 } else { 1.0 } / px_per_m;
        let places = if stands || is_selected { places(thing) } else { Vec::new() };
        places.into_iter().map(move |place| (Selection::Thing(index), place.distance(at) + handicap_m))
    });
    let near = animals.chain(neighbours).chain(things).filter(|(_, away_m)| *away_m <= reach_m);
    let nearest = near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(what, _)| what);
    nearest.or_else(|| {
        let on_edge = |ring: &[Point]| {
            shapes::sides(ring).any(|(a, b)| nearest_on_segment(at, a, b).distance(at) * px_per_m <= EDGE_REACH_PX)
        };
        let zone = level.zones.iter().rposition(|zone| on_edge(&zone.shape.ring()));
        zone.filter(|_| studio.overlays.contains(&Overlay::Zones)).map(Selection::Zone)
    })
}

/// In a crowd some mouse is always within reach, so a drag there pans, unless it starts on the selected one.
fn is_one_of_crowd(studio: &Studio, what: Selection) -> bool {
    matches!(what, Selection::Animal(_))
        && what != studio.selection
        && Detail::of(studio.frame(), &studio.camera.view).is_crowded()
}

/// What a press takes hold of.
pub(super) fn grab(studio: &Studio, at: Point) -> Option<Selection> {
    pick(studio, at).filter(|what| !is_one_of_crowd(studio, *what))
}

/// What a click selects, if its press took hold of nothing.
pub(super) fn click(studio: &Studio, at: Point) -> Selection {
    pick(studio, at).filter(|what| is_one_of_crowd(studio, *what)).unwrap_or_default()
}

/// The thing of this kind that starts under the pointer, whatever sits on it and wherever it has gone since.
pub(super) fn start_at(studio: &Studio, at: Point, noun: &str) -> Option<usize> {
    let is_under = |place: &Point| place.distance(at) * studio.camera.view.px_per_m <= EDGE_REACH_PX;
    studio.level().things.iter().rposition(|thing| thing.noun() == noun && places(thing).iter().any(is_under))
}

/// The selected person, and the stop of theirs that is under the pointer.
pub(super) fn stop_at(studio: &Studio, at: Point) -> Option<(usize, usize)> {
    let Selection::Thing(person) = studio.selection else { return None };
    let is_under = |place: Point| place.distance(at) * studio.camera.view.px_per_m <= EDGE_REACH_PX;
    stops(studio.level(), person).iter().rposition(|stop| is_under(stop.at)).map(|nth| (person, nth))
}

pub(super) fn removal_at(studio: &Studio, at: Point) -> Option<Action> {
    match pick(studio, at)? {
        Selection::Animal(id) => Some(Action::Revise(removal(studio.level(), studio.editable_animal(id)?))),
        Selection::Thing(index) => Some(Edit::RemoveThing(index).into()),
        _ => None,
    }
}

/// Where an area lands when it is dragged from one place to another.
pub(super) fn landing(sketch: &Sketch, area: CellBox, from: Point, to: Point) -> CellBox {
    let shift: Cell = ((to - from) / sketch.map.cell_m()).round().as_ivec2();
    CellBox { min: area.min + shift, max: area.max + shift }.pushed_into(sketch.map.bounds())
}

pub(super) fn carry(studio: &Studio, sketch: &Sketch, what: Selection, from: Point, to: Point) -> Vec<Action> {
    let (level, place) = (studio.level(), sketch.rounded(to));
    // Traps in a row can be taken by any of them.
    let shifted = |thing: &Thing| match *thing {
        Thing::Trap { at, grid, .. } if grid.columns * grid.rows > 1 => tidy(at + sketch.rounded(to - from)),
        _ => place,
    };
    let moved = |index: usize| {
        level.things.get(index).map(|thing| Edit::ReplaceThing(index, thing.moved_to(shifted(thing))).into())
    };
    match what {
        Selection::Thing(index) => Vec::from_iter(moved(index)),
        Selection::Animal(id) => match studio.editable_animal(id).map(|animal| (animal, removal(level, animal))) {
            // One of a group leaves it, to have a starting place of its own.
            Some((animal, Revision::Without(id, fewer))) => {
                let edit =
                    Edit::Several(vec![fewer, Edit::InsertThing(level.things.len(), animal.as_thing(place, level))]);
                vec![Action::Revise(Revision::Without(id, edit)), Action::Select(Selection::Thing(level.things.len()))]
            }
            Some((_, Revision::Dismiss(id))) => vec![Action::Revise(Revision::Lift(id, to))],
            found => Vec::from_iter(found.and_then(|(animal, _)| moved(animal.origin))),
        },
        Selection::Zone(index) => {
            let (mut zones, shift) = (level.zones.clone(), sketch.rounded(to - from));
            zones
                .get_mut(index)
                .into_iter()
                .for_each(|zone| zone.shape = zone.shape.moved(|point| tidy(point + shift)));
            vec![Edit::SetZones(zones).into()]
        }
        Selection::Area(area) => {
            let landing = landing(sketch, area, from, to);
            vec![Clip::of(level, area).moved(level, area, landing.min).into(), Action::Select(Selection::Area(landing))]
        }
        Selection::Nothing => Vec::new(),
    }
}
