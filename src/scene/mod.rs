//! What a moment looks like. The window and the video painter both draw the ground and one display list from here.

mod canvas;
mod daylight;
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
pub use daylight::{nightfall, sun_or_moon};
pub use heat::Heat;
pub use layers::Arrivals;
pub use legend::{Symbol, legend, species_in};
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
    let in_view = |reach_m: f64| frame.animals.iter().filter(move |animal| view.shows(animal.at, reach_m));
    if let Some(heat) = &frame.heat {
        heat.draw(canvas, view);
    }
    let keys = layers::draw(canvas, frame, view);
    if shown.contains(&Overlay::Grid) {
        overlays::grid(canvas, view, map);
    }
    overlays::edge(canvas, view, map);
    if shown.contains(&Overlay::Zones) {
        frame.level.zones.iter().for_each(|zone| overlays::zone(canvas, view, zone));
    }
    if shown.contains(&Overlay::Discs) {
        for animal in in_view(params.perception_m)
            .filter(|animal| animal.motion != "asleep" && animal.stage != Stage::Pup)
            .take(overlays::MOST_DISCS)
        {
            overlays::disc(canvas, view, map, animal.at, params.perception_m, theme::coat(animal.sex).faded(0.6));
        }
    }
    if let Some(inspection) = &frame.inspection {
        overlays::senses(canvas, view, map, inspection);
        inspection.navigation.iter().for_each(|it| sensor::on_map(canvas, view, it, params.sensor_cell_m));
    }
    for (sex, trail) in &frame.trails {
        overlays::trail(canvas, view, trail, theme::coat(*sex));
    }
    frame.replay.iter().for_each(|replay| replay.draw(canvas, frame, view, shown));
    let margin_m = 3.0 * params.body_length_m + 40.0 / view.px_per_m;
    let length_px = mouse::drawn_length_px(canvas, view, params.body_length_m, in_view(margin_m).count());
    let symbol_px = ((SYMBOL_M * view.px_per_m) as f32).clamp(5.0 * canvas.scale, 14.0 * canvas.scale);
    let symbol_px = symbol_px.max((params.body_length_m * view.px_per_m) as f32 * 0.8);
    let own_px = |animal: &Animal| mouse::own_length_px(view, &frame.level, animal, length_px);
    sites::draw(canvas, frame, view, symbol_px);
    if let Some(inspection) = &frame.inspection {
        household::draw(canvas, frame, view, inspection, symbol_px.max(length_px));
        overlays::selection(canvas, view.pixel(inspection.animal.at), own_px(&inspection.animal).max(length_px));
    }
    // Pups lie under their mother, and a mating male is drawn on top.
    let layer = |animal: &Animal| if animal.stage == Stage::Pup { 0 } else { 1 + u8::from(animal.sex == Sex::Male) };
    for nth in 0..3 {
        in_view(margin_m)
            .filter(|animal| layer(animal) == nth)
            .for_each(|animal| mouse::animal(canvas, view, &frame.level, animal, length_px));
    }
    neighbours::draw(canvas, frame, view, (1.3 * symbol_px).clamp(9.0 * canvas.scale, 18.0 * canvas.scale));
    if length_px >= mouse::SMALLEST_BODY_PX * canvas.scale {
        in_view(margin_m).for_each(|animal| mouse::annotate(canvas, view, animal, own_px(animal), shown));
    }
    layers::keys(canvas, view, keys);
}
