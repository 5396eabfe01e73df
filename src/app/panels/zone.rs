//! The form for a zone.

use bevy_egui::egui::{self, Ui};

use super::fields::{name_field, place};
use crate::app::actions::Action;
use crate::app::look::{self, metres, row};
use crate::level::{Edit, Level, Shape, tidy};

pub(super) fn show(ui: &mut Ui, level: &Level, index: usize, actions: &mut Vec<Action>) {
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
