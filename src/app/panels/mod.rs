//! The panels round the map. Each reads the `Studio` and adds to a list of `Action`s.

mod analysis;
mod events;
mod fields;
mod hint;
mod inspector;
mod level;
mod life;
mod menu;
mod navigator;
mod parameters;
mod plots;
mod scrub;
mod side;
mod species;
mod standing;
mod things;
mod toolbox;
mod transport;
mod zone;

use bevy_egui::egui::{self, Panel, ScrollArea, Ui};

pub(super) use side::{Side, Tab};

use super::actions::Action;
use super::command::Command;
use super::editor::Editor;
use super::studio::Studio;

pub(super) fn show(ui: &mut Ui, studio: &Studio, editor: &mut Editor, side: &mut Side, actions: &mut Vec<Action>) {
    Panel::top("menu").show(ui, |ui| menu::show(ui, studio, editor, actions));
    if !studio.settings.hint_seen {
        hint::show(ui, actions);
    }
    Panel::bottom("transport").show(ui, |ui| {
        scrub::show(ui, studio, actions);
        transport::show(ui, studio, actions);
        ui.add_space(3.0);
    });
    Panel::left("toolbox").resizable(false).exact_size(206.0).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| toolbox::show(ui, studio, editor, actions));
    });
    side.show(ui, studio, actions);
}

/// A button for a command, whose tooltip gives its key.
pub(super) fn button(ui: &mut Ui, face: &str, command: Command, actions: &mut Vec<Action>) {
    command_button(ui, egui::Button::new(face), face, command, actions);
}

fn command_button(ui: &mut Ui, button: egui::Button, face: &str, command: Command, actions: &mut Vec<Action>) {
    let response = ui.add(button).on_hover_text(command.tooltip(ui.ctx()));
    // A screen reader can do nothing with a symbol.
    if !face.contains(char::is_alphabetic) {
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, command.words()));
    }
    if response.clicked() {
        actions.push(Action::Do(command));
    }
}
