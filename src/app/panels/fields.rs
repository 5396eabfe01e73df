//! Fields and rows that several panels share.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, DragValue, TextEdit, Ui};

use crate::app::actions::Action;
use crate::app::look::{self, metres};
use crate::app::studio::Selection;
use crate::map::Point;
use crate::sim::AgentId;
use crate::units::{hour_text, parse_hour, parse_number, trimmed};

const ANYWHERE: RangeInclusive<f64> = -1e6..=1e6;

/// One row of a form.
pub(super) fn place(ui: &mut Ui, label: &str, at: &mut Point) {
    ui.label(label);
    ui.horizontal(|ui| {
        ui.add(metres(&mut at.x, ANYWHERE).prefix("x "));
        ui.add(metres(&mut at.y, ANYWHERE).prefix("y "));
    });
    ui.end_row();
}

/// A text field whose value counts only when the user leaves it, since half a name may not be valid.
pub(super) fn name_field(ui: &mut Ui, id: egui::Id, name: &mut String, width: f32) -> egui::Response {
    let mut draft = ui.data_mut(|data| data.get_temp(id)).unwrap_or_else(|| name.clone());
    let response = ui.add(TextEdit::singleline(&mut draft).id(id.with("field")).desired_width(width).char_limit(200));
    if response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) && !draft.trim().is_empty() {
        *name = draft.trim().into();
    }
    let typing = response.has_focus();
    ui.data_mut(|data| if typing { _ = data.insert_temp(id, draft) } else { data.remove::<String>(id) });
    response
}

/// A number to drag or type, with a decimal point or a comma.
pub(super) fn number<'a>(value: &'a mut f64, range: RangeInclusive<f64>, unit: &'static str) -> DragValue<'a> {
    let speed = (value.abs() * 0.01).max(0.002);
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed).suffix(unit);
    let parse = move |text: &str| parse_number(text.trim().trim_end_matches(unit.trim()));
    field
        .max_decimals(4)
        .update_while_editing(false)
        .custom_formatter(|value, _| trimmed(value, 4))
        .custom_parser(parse)
}

/// An hour of the day.
pub(super) fn hour(hour: &mut f64) -> DragValue<'_> {
    let field = DragValue::new(hour).range(0.0..=24.0).speed(0.05).update_while_editing(false);
    field.custom_formatter(|hour, _| hour_text(hour)).custom_parser(parse_hour)
}

/// Labelled values that cannot be edited.
pub(super) fn facts<'a>(ui: &mut Ui, id: &str, rows: impl IntoIterator<Item = (&'a str, String)>) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        look::form(ui, id, |ui| {
            for (label, value) in rows {
                ui.weak(label);
                ui.add(egui::Label::new(value).truncate());
                ui.end_row();
            }
        });
    });
}

/// Words that select a mouse when they are clicked.
pub(super) fn link(ui: &mut Ui, words: String, id: AgentId, actions: &mut Vec<Action>) {
    if ui.link(words).clicked() {
        actions.push(Action::Select(Selection::Animal(id)));
    }
}
