//! What a moment looks like. The window and the video painter both draw the ground and one display list from here.

mod canvas;
mod contents;
mod crowd;
mod daylight;
mod density;
mod detail;
pub mod ground;
mod heat;
mod household;
mod layers;
mod legend;
mod mouse;
mod neighbours;
mod overlays;
mod replay;
mod scale_bar;
mod sensor;
mod sites;
pub mod theme;
mod view;
mod watcher;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use canvas::{Align, Canvas, Colour, Figure, Pixel};
pub use crowd::{Counts, Crowd};
pub use daylight::{nightfall, sun_or_moon};
pub use density::Density;
pub use detail::Detail;
pub use heat::Heat;
pub use layers::Arrivals;
pub use legend::{Symbol, legend};
pub use neighbours::length_m as neighbour_length_m;
pub use replay::{MOST_REPLAYED, Replay};
pub use scale_bar::scale_bar;
pub use sensor::sensor_dial;
pub use view::View;
pub use watcher::{TRAIL_S, Watcher};

use crate::level::{Level, Sex};
use crate::map::Point;
use crate::sim::{AgentId, Animal, Event, Inspection, Neighbour, RiskMap, Site, Stage};

/// From afar, food, nests and traps are drawn about this wide, within limits in pixels.
const SYMBOL_M: f64 = 1.5;

/// One instant of a run: all that is needed to draw it, and nothing that can change.
#[derive(Clone, Debug)]
pub struct Frame {
    pub t_s: f64,
    pub level: Arc<Level>,
    /// In order of number.
    pub animals: Vec<Animal>,
    pub crowd: Crowd,
    pub(crate) contents: contents::Contents,
    pub neighbours: Vec<Neighbour>,
    pub sites: Vec<Site>,
    /// Each runs from its oldest place to the animal's place now.
    pub trails: Vec<(Sex, Vec<Point>)>,
    pub heat: Option<Arc<Heat>>,
    /// These three are `None` unless their overlay is shown. A scent mark has a strength from 0 to 1.
    pub scent: Option<Vec<(Point, f64)>>,
    pub risk: Option<RiskMap>,
    pub arrivals: Option<Arrivals>,
    /// The selected animal.
    pub inspection: Option<Inspection>,
    /// The events of the last few seconds, oldest first.
    pub recent: Vec<Event>,
    /// Real animals, which are drawn as they were at this time.
    pub replay: Option<Arc<Replay>>,
}

impl Frame {
    /// Animals on a map, and nothing else.
    pub fn bare(t_s: f64, level: Arc<Level>, animals: Vec<Animal>) -> Self {
        let (neighbours, sites, trails, recent) = Default::default();
        let (heat, scent, risk, arrivals, inspection) = Default::default();
        Self {
            t_s,
            crowd: Crowd::of(&animals, level.map.size_m()),
            contents: contents::Contents::of(&level),
            level,
            animals,
            neighbours,
            sites,
            trails,
            heat,
            scent,
            risk,
            arrivals,
            inspection,
            recent,
            replay: None,
        }
    }

    /// Where each rodent, cat, person and vehicle is.
    pub fn places(&self) -> impl Iterator<Item = (AgentId, Point)> {
        let neighbours = self.neighbours.iter().map(|neighbour| (neighbour.id, neighbour.at));
        self.animals.iter().map(|animal| (animal.id, animal.at)).chain(neighbours)
    }

    pub fn animal(&self, id: AgentId) -> Option<&Animal> {
        self.animals.binary_search_by_key(&id, |animal| animal.id).ok().map(|index| &self.animals[index])
    }

    /// The time of day, such as `19:05, night`.
    pub fn hour_text(&self) -> String {
        let hour = crate::sim::hour(&self.level.params, self.t_s);
        format!("{}, {}", crate::units::hour_text(hour), if crate::sim::is_night(hour) { "night" } else { "day" })
    }
}

/// Something optional that is drawn over the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
pub enum Overlay {
    Discs,
    Trails,
    Headings,
    Heat,
    Grid,
    Labels,
    Zones,
    Scent,
    Risk,
    Arrivals,
}

pub type Overlays = std::collections::BTreeSet<Overlay>;

/// Adds all that lies on the ground: overlays, things and animals. The ground itself is drawn first, from `ground`.
pub fn draw(canvas: &mut Canvas, frame: &Frame, view: &View, shown: &Overlays) {
    let (map, params) = (&frame.level.map, &frame.level.params);
    let detail = Detail::of(frame, view);
    let density_share = detail.density_share();
    // It lies under the maps that the user has asked for.
    let density = (density_share > 0.0).then(|| Density::of(frame, view, canvas.scale));
    let mut keys = Vec::from_iter(density.map(|density| density.draw(canvas, view, density_share)));
    if let Some(heat) = &frame.heat {
        heat.draw(canvas, view);
    }
    keys.extend(layers::draw(canvas, frame, view));
    if shown.contains(&Overlay::Grid) {
        overlays::grid(canvas, view, map);
    }
    overlays::edge(canvas, view, map);
    if shown.contains(&Overlay::Zones) {
        frame.level.zones.iter().for_each(|zone| overlays::zone(canvas, view, zone));
    }
    if shown.contains(&Overlay::Discs) {
        overlays::discs(canvas, view, frame, &detail.animals_within(frame, view, params.perception_m));
    }
    if let Some(inspection) = &frame.inspection {
        overlays::senses(canvas, view, map, inspection);
        inspection.navigation.iter().for_each(|it| sensor::on_map(canvas, view, it, params.sensor_cell_m));
    }
    for (sex, trail) in frame.trails.iter().filter(|_| density_share < 1.0) {
        let colour = theme::coat(*sex).faded(1.0 - density_share);
        overlays::trail(canvas, view, trail, colour, if detail.is_crowded() { 2 } else { overlays::TRAIL_PARTS });
    }
    frame.replay.iter().for_each(|replay| replay.draw(canvas, frame, view, shown));
    let length_px = mouse::drawn_length_px(canvas, view, params.body_length_m, detail.in_view);
    let symbol_px = ((SYMBOL_M * view.px_per_m) as f32).clamp(5.0 * canvas.scale, 14.0 * canvas.scale);
    let symbol_px = symbol_px.max((params.body_length_m * view.px_per_m) as f32 * 0.8);
    sites::draw(canvas, frame, view, symbol_px);
    let animals = detail.animals(frame, view);
    let has_bodies = !detail.is_crowded() && length_px >= mouse::SMALLEST_BODY_PX * canvas.scale;
    let own_px = |animal: &Animal| mouse::own_length_px(view, &frame.level, animal, length_px);
    let point_out = |canvas: &mut Canvas, inspection: &Inspection, length_px: f32| {
        let own_px = mouse::own_length_px(view, &frame.level, &inspection.animal, length_px);
        household::draw(canvas, frame, view, inspection, symbol_px.max(length_px));
        overlays::selection(canvas, view.pixel(inspection.animal.at), own_px.max(length_px));
    };
    frame.inspection.iter().filter(|_| !detail.is_crowded()).for_each(|it| point_out(canvas, it, length_px));
    // Pups lie under their mother, and a mating male is drawn on top.
    let layer = |animal: &Animal| if animal.stage == Stage::Pup { 0 } else { 1 + u8::from(animal.sex == Sex::Male) };
    for animal in (0..3).flat_map(|nth| animals.iter().filter(move |animal| layer(animal) == nth)) {
        if has_bodies {
            mouse::animal(canvas, view, &frame.level, animal, length_px);
        } else {
            mouse::mark(canvas, view, animal, own_px(animal), 1.0 - density_share);
        }
    }
    neighbours::draw(canvas, frame, view, (1.3 * symbol_px).clamp(9.0 * canvas.scale, 18.0 * canvas.scale));
    for animal in animals.iter().filter(|_| has_bodies) {
        mouse::annotate(canvas, view, animal, own_px(animal), shown);
    }
    // In a crowd the selected mouse is drawn whole, and over all the others.
    if let Some(inspection) = frame.inspection.as_ref().filter(|_| detail.is_crowded()) {
        let alone_px = mouse::drawn_length_px(canvas, view, params.body_length_m, 1);
        point_out(canvas, inspection, alone_px);
        mouse::animal(canvas, view, &frame.level, &inspection.animal, alone_px);
    }
    layers::keys(canvas, view, keys);
}
