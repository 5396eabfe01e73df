//! What the selected mouse knows and whom it belongs to: its route, home, food and family.

use super::canvas::circle_points;
use super::{Canvas, Frame, Pixel, View, theme};
use crate::sim::Inspection;

const MOST_RELATIVES: usize = 40;

/// `size` is the width of the symbols that it rings.
pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, view: &View, inspection: &Inspection, size: f32) {
    let Inspection { animal, household, .. } = inspection;
    let (eye, radius) = (view.pixel(animal.at), 0.5 * size + 4.0 * canvas.scale);
    // A label is left out where it would lie on the mouse or on another.
    let mut labelled = vec![eye];
    let mut label = |canvas: &mut Canvas, at: Pixel, words: &str, colour| {
        if labelled.iter().all(|other| (*other - at).abs().cmpgt(Pixel::new(48.0, 22.0) * canvas.scale).any()) {
            canvas.tag(at - Pixel::Y * (radius + 9.0 * canvas.scale), 11.0, words, colour);
            labelled.push(at);
        }
    };
    if let Some(home) = household.home.map(|home| view.pixel(home)) {
        canvas.ring(circle_points(home, radius, 24), 2.0, theme::DARK_STRAW);
        label(canvas, home, "home", theme::DARK_STRAW);
    }
    for at in household.known_food.iter().map(|(at, _)| view.pixel(*at)) {
        canvas.ring(circle_points(at, radius, 24), 2.0, theme::ACCENT);
        label(canvas, at, "known food", theme::ACCENT);
    }
    for (relation, relative) in household.family.iter().take(MOST_RELATIVES) {
        if let Some(at) = frame.animal(*relative).map(|relative| view.pixel(relative.at)) {
            canvas.line([eye, at], 1.0, theme::ZONE.faded(0.4));
            canvas.ring(circle_points(at, radius, 24), 1.3, theme::ZONE);
            label(canvas, at, relation, theme::ZONE);
        }
    }
    if !household.route.is_empty() {
        let route = std::iter::once(eye).chain(household.route.iter().map(|&place| view.pixel(place)));
        canvas.line(route.clone(), 4.0, theme::PLATE.faded(0.7));
        canvas.line(route, 2.0, theme::HEART);
    }
}
