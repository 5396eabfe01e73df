//! What a moment looks like. The window and the video painter both draw the ground and one display list from here.

mod canvas;
mod furniture;
pub mod ground;
mod heat;
mod mouse;
mod overlays;
mod sensor;
pub mod theme;
mod view;
mod watcher;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use canvas::{Align, Canvas, Colour, Figure, Pixel};
pub use furniture::{legend, scale_bar};
pub use heat::Heat;
pub use sensor::sensor_dial;
pub use view::View;
pub use watcher::{TRAIL_S, Watcher};

use crate::level::{Level, Sex, Thing};
use crate::map::Point;
use crate::sim::{AgentId, Animal, Event, Inspection};

/// One instant of a run: all that is needed to draw it, and nothing that can change.
#[derive(Clone, Debug)]
pub struct Frame {
    pub t_s: f64,
    pub level: Arc<Level>,
    /// In order of number.
    pub animals: Vec<Animal>,
    /// Each runs from its oldest place to the animal's place now.
    pub trails: Vec<(Sex, Vec<Point>)>,
    pub heat: Option<Arc<Heat>>,
    /// The selected animal.
    pub inspection: Option<Inspection>,
    /// The events of the last few seconds, oldest first.
    pub recent: Vec<Event>,
}

impl Frame {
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
}

pub type Overlays = std::collections::BTreeSet<Overlay>;

/// Adds all that lies on the ground: overlays, food and animals. The ground itself is drawn first, from `ground`.
pub fn draw(canvas: &mut Canvas, frame: &Frame, view: &View, shown: &Overlays) {
    let (map, params) = (&frame.level.map, &frame.level.params);
    let in_view = |reach_m: f64| frame.animals.iter().filter(move |animal| view.shows(animal.at, reach_m));
    if let Some(heat) = &frame.heat {
        heat.draw(canvas, view);
    }
    if shown.contains(&Overlay::Grid) {
        overlays::grid(canvas, view, map);
    }
    overlays::edge(canvas, view, map);
    if shown.contains(&Overlay::Zones) {
        frame.level.zones.iter().for_each(|zone| overlays::zone(canvas, view, zone));
    }
    if shown.contains(&Overlay::Discs) {
        for animal in in_view(params.perception_m).filter(|animal| animal.motion != "asleep").take(overlays::MOST_DISCS)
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
    let margin_m = 3.0 * params.body_length_m + 40.0 / view.px_per_m;
    let length_px = mouse::drawn_length_px(canvas, view, params.body_length_m, in_view(margin_m).count());
    for food in frame.level.things.iter().filter(|thing| matches!(thing, Thing::Food { .. })) {
        food.at()
            .filter(|&at| view.shows(at, margin_m))
            .into_iter()
            .for_each(|at| mouse::food(canvas, view.pixel(at), length_px));
    }
    if let Some(inspection) = &frame.inspection {
        overlays::selection(canvas, view.pixel(inspection.animal.at), length_px);
    }
    // Females first, so that a mating male is drawn on top.
    for sex in [Sex::Female, Sex::Male] {
        in_view(margin_m)
            .filter(|animal| animal.sex == sex)
            .for_each(|animal| mouse::animal(canvas, view, map, animal, length_px));
    }
    if length_px >= mouse::SMALLEST_BODY_PX * canvas.scale {
        in_view(margin_m).for_each(|animal| mouse::annotate(canvas, view, animal, length_px, shown));
    }
}
