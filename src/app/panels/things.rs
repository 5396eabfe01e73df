//! Forms for a level's things and zones.

use bevy_egui::egui::{self, DragValue, TextEdit, Ui};

use crate::app::actions::Action;
use crate::app::look::{self, metres, row};
use crate::level::{Condition, Edit, Level, MAX_MICE, Sex, Shape, Thing, tidy};
use crate::map::Point;

const ANYWHERE: std::ops::RangeInclusive<f64> = -1e6..=1e6;

/// Two rows of a form.
pub(super) fn sex_and_condition(ui: &mut Ui, id: &str, sex: &mut Sex, condition: &mut Condition) {
    ui.label("Sex");
    look::switch(ui, sex, &[(Sex::Female, "Female"), (Sex::Male, "Male")]);
    ui.end_row();
    let conditions =
        [(Condition::Ready, "adult"), (Condition::Immature, "immature"), (Condition::Pregnant, "pregnant")];
    if *sex == Sex::Male && *condition == Condition::Pregnant {
        *condition = Condition::Ready;
    }
    ui.label("State");
    look::choice(ui, (id, "condition"), condition, &conditions[..if *sex == Sex::Male { 2 } else { 3 }]);
    ui.end_row();
}

/// One row of a form.
pub(super) fn place(ui: &mut Ui, label: &str, at: &mut Point) {
    ui.label(label);
    ui.horizontal(|ui| {
        ui.add(metres(&mut at.x, ANYWHERE).prefix("x "));
        ui.add(metres(&mut at.y, ANYWHERE).prefix("y "));
    });
    ui.end_row();
}

pub(super) fn thing(ui: &mut Ui, level: &Level, index: usize, actions: &mut Vec<Action>) {
    let Some(before) = level.things.get(index) else { return };
    let mut thing = before.clone();
    look::form(ui, &format!("thing {index}"), |ui| match &mut thing {
        Thing::Food { at } => place(ui, "Place", at),
        Thing::Mice { count } => {
            let field = DragValue::new(count).range(0..=MAX_MICE).update_while_editing(false);
            row(ui, "Mice at random places", field)
                .on_hover_text("Adults, half of each sex, at free places that the seed chooses");
        }
        Thing::Mouse { at, sex, condition, heading_deg } => {
            sex_and_condition(ui, "thing", sex, condition);
            place(ui, "Place", at);
            ui.label("Heading");
            ui.horizontal(|ui| {
                if ui.checkbox(&mut heading_deg.is_none(), "random").changed() {
                    *heading_deg = heading_deg.xor(Some(0.0));
                }
                heading_deg.iter_mut().for_each(|heading| {
                    _ = ui.add(DragValue::new(heading).range(-360..=360).clamp_existing_to_range(false).suffix("°"))
                });
            });
            ui.end_row();
        }
    });
    if thing != *before {
        actions.push(Edit::ReplaceThing(index, thing).into());
    }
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

pub(super) fn zone(ui: &mut Ui, level: &Level, index: usize, actions: &mut Vec<Action>) {
    let mut zones = level.zones.clone();
    let Some(zone) = zones.get_mut(index) else { return };
    look::form(ui, "zone", |ui| {
        row(ui, "Name", |ui: &mut Ui| name_field(ui, egui::Id::new(("zone", index)), &mut zone.name, 180.0));
        match &mut zone.shape {
            Shape::Rectangle { from, to } => {
                let before = (from.min(*to), (*to - *from).abs());
                let (mut corner, mut size) = before;
                place(ui, "Corner", &mut corner);
                row(ui, "Width", metres(&mut size.x, 0.001..=1e6));
                row(ui, "Height", metres(&mut size.y, 0.001..=1e6));
                if (corner, size) != before {
                    (*from, *to) = (tidy(corner), tidy(corner + size));
                }
            }
            Shape::Circle { centre, radius_m } => {
                place(ui, "Centre", centre);
                row(ui, "Radius", metres(radius_m, 0.001..=1e6));
            }
            Shape::Polygon { corners } => corners
                .iter_mut()
                .take(50)
                .enumerate()
                .for_each(|(nth, corner)| place(ui, &format!("Corner {}", nth + 1), corner)),
        }
    });
    if zones != level.zones {
        actions.push(Edit::SetZones(zones).into());
    }
}
