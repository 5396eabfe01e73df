//! A figure that is drawn point by point: its typed sizes, its next point, and what it makes when it is whole.

use bevy_egui::egui::{Event, Key};

use super::sketch::Form;
use super::{CLICK_PX, Editor, Gesture, Tool, adding, zoning};
use crate::app::actions::Action;
use crate::app::notices::Notice;
use crate::app::studio::{Selection, Studio};
use crate::map::Point;

impl Editor {
    pub(super) fn type_in(
        &mut self,
        event: &Event,
        pointer: Option<Point>,
        shift: bool,
        studio: &Studio,
        actions: &mut Vec<Action>,
    ) {
        if matches!((&self.gesture, event), (Gesture::Routine(_), Event::Key { key: Key::Enter, pressed: true, .. })) {
            self.gesture = Gesture::Idle;
        }
        let Gesture::Figure { points, typed, .. } = &mut self.gesture else { return };
        match event {
            Event::Text(text) if typed.len() < 30 => typed.push_str(text),
            Event::Key { key: Key::Backspace, pressed: true, .. } if typed.is_empty() && points.len() > 1 => {
                _ = points.pop()
            }
            Event::Key { key: Key::Backspace, pressed: true, .. } => _ = typed.pop(),
            Event::Key { key: Key::Enter, pressed: true, .. } => {
                let (points, typed) = (points.clone(), typed.trim().to_owned());
                let (sketch, last) = (self.sketch(studio), points[points.len() - 1]);
                let towards = pointer.map_or(last, |pointer| sketch.next_point(last, pointer, shift));
                if typed.is_empty() && points.len() > 2 {
                    self.gesture = self.finish_figure(points, studio, actions);
                } else if let Some(next) = sketch.typed_point(last, towards, &typed) {
                    self.gesture = self.extend_figure(points, next, studio, actions);
                } else if !typed.is_empty() {
                    actions.push(Action::Tell(Notice::news(format!(
                        "\"{typed}\" is not a size. Type it like 2.5, 40cm or 4 x 3."
                    ))));
                }
            }
            _ => {}
        }
    }

    pub(super) fn extend_figure(
        &self,
        mut points: Vec<Point>,
        next: Point,
        studio: &Studio,
        actions: &mut Vec<Action>,
    ) -> Gesture {
        let sketch = self.sketch(studio);
        let near = |point: Point| point.distance(next) * sketch.px_per_m <= 2.0 * CLICK_PX;
        let is_polygon = sketch.form() == Some(Form::Corners);
        // A second click on the last corner is a double click.
        if is_polygon && points.len() > 2 && (near(points[0]) || points[points.len() - 1] == next) {
            return self.finish_figure(points, studio, actions);
        }
        points.push(next);
        points.dedup();
        match points.len() {
            _ if is_polygon => Gesture::Figure { points, held: None, typed: String::new() },
            1 => Gesture::Idle,
            _ => self.finish_figure(points, studio, actions),
        }
    }

    fn finish_figure(&self, points: Vec<Point>, studio: &Studio, actions: &mut Vec<Action>) -> Gesture {
        let (level, sketch) = (studio.level(), self.sketch(studio));
        let area = sketch.cell_box(points[0], points[1]).within(level.map.bounds());
        match self.tool {
            Tool::Ruler => return Gesture::Measured(points),
            Tool::Area => actions.push(Action::Select(Selection::Area(area))),
            Tool::Scatter => actions.push(
                level
                    .scattering(area, self.settings.scattered)
                    .map_or_else(|error| Action::Tell(error.into()), Action::from),
            ),
            Tool::Place => actions.extend(adding(level, self.settings.traps(points[0], points[1]))),
            Tool::Zone => actions.extend(zoning::adding(level, "zone 1", sketch.zone(&points))),
            _ => self.paint(&points, studio, actions),
        }
        Gesture::Idle
    }
}
