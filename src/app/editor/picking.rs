//! What lies under the pointer, and what dragging it does.

use super::sketch::Sketch;
use crate::app::actions::Action;
use crate::app::revising::{Revision, removal};
use crate::app::studio::{Selection, Studio};
use crate::level::{Clip, Edit, Thing, tidy};
use crate::map::{Cell, CellBox, Point, nearest_on_segment, shapes};
use crate::scene::Overlay;

/// Generous, because the target is often running.
const REACH_PX: f64 = 16.0;
const EDGE_REACH_PX: f64 = 7.0;

pub(super) fn pick(studio: &Studio, at: Point) -> Option<Selection> {
    let (level, px_per_m) = (studio.level(), studio.camera.view.px_per_m);
    let animals = studio.frame().animals.iter().map(|animal| (Selection::Animal(animal.id), animal.at));
    let food = level.things.iter().enumerate().filter_map(|(index, thing)| match thing {
        Thing::Food { at } => Some((Selection::Thing(index), *at)),
        _ => None,
    });
    let reach_m = (REACH_PX / px_per_m).max(0.6 * level.params.body_length_m);
    let near = animals.chain(food).filter(|(_, place)| place.distance(at) <= reach_m);
    let nearest = near.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at))).map(|(what, _)| what);
    nearest.or_else(|| {
        let on_edge = |ring: &[Point]| {
            shapes::sides(ring).any(|(a, b)| nearest_on_segment(at, a, b).distance(at) * px_per_m <= EDGE_REACH_PX)
        };
        let zone = level.zones.iter().rposition(|zone| on_edge(&zone.shape.ring()));
        zone.filter(|_| studio.overlays.contains(&Overlay::Zones)).map(Selection::Zone)
    })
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
    let moved =
        |index: usize| level.things.get(index).map(|thing| Edit::ReplaceThing(index, thing.moved_to(place)).into());
    match what {
        Selection::Thing(index) => Vec::from_iter(moved(index)),
        Selection::Animal(id) => match studio.editable_animal(id).map(|animal| (animal, removal(level, animal))) {
            // One of a group leaves it, to have a starting place of its own.
            Some((animal, Revision::Without(id, fewer))) => {
                let edit = Edit::Several(vec![fewer, Edit::InsertThing(level.things.len(), animal.as_thing(place))]);
                vec![Action::Revise(Revision::Without(id, edit)), Action::Select(Selection::Thing(level.things.len()))]
            }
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
