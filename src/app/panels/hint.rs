//! A strip under the menus that tells a new user what to try, until they dismiss it.

use bevy_egui::egui::{Align, Frame, Layout, Margin, Panel, RichText, Ui};

use super::button;
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::palette::Palette;

const TRY: &str = "Click a mouse to see what it wants. Press B and drag to build a wall. Space pauses.";

pub(super) fn show(ui: &mut Ui, actions: &mut Vec<Action>) {
    let frame = Frame::NONE.fill(Palette::of(ui.ctx()).banner).inner_margin(Margin::symmetric(10, 6));
    Panel::top("hint").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new("New here?").color(ui.visuals().selection.stroke.color));
            ui.label(TRY);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Got it").on_hover_text("Help brings this back").clicked() {
                    actions.push(Action::ShowHint(false));
                }
                button(ui, "Build your own", Command::New, actions);
                button(ui, "See other places", Command::Gallery, actions);
            });
        });
    });
}
