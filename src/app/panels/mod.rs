//! The panels round the map. Each reads the `Studio` and adds to a list of `Action`s.

mod analysis;
mod events;
mod inspector;
mod level;
mod menu;
mod parameters;
mod scrub;
mod things;
mod toolbox;
mod transport;

use bevy_egui::egui::{self, Panel, ScrollArea, Ui};

use super::actions::Action;
use super::command::Command;
use super::editor::Editor;
use super::look;
use super::studio::Studio;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Inspector,
    Parameters,
    Level,
    Events,
    Analysis,
}

pub(super) fn show(ui: &mut Ui, studio: &Studio, editor: &mut Editor, tab: &mut Tab, actions: &mut Vec<Action>) {
    Panel::top("menu").show(ui, |ui| menu::show(ui, studio, editor, actions));
    Panel::bottom("transport").show(ui, |ui| {
        scrub::show(ui, studio, actions);
        transport::show(ui, studio, actions);
        ui.add_space(3.0);
    });
    Panel::left("toolbox").resizable(false).exact_size(206.0).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| toolbox::show(ui, studio, editor, actions));
    });
    Panel::right("side").resizable(true).default_size(340.0).size_range(340.0..=520.0).show(ui, |ui| {
        ui.add_space(4.0);
        look::switch(
            ui,
            tab,
            &[
                (Tab::Inspector, "Inspect"),
                (Tab::Parameters, "Parameters"),
                (Tab::Level, "Level"),
                (Tab::Events, "Events"),
                (Tab::Analysis, "Analysis"),
            ],
        );
        ui.separator();
        let panel = match tab {
            Tab::Inspector => inspector::show,
            Tab::Parameters => parameters::show,
            Tab::Level => level::show,
            Tab::Analysis => analysis::show,
            // Its list is long, and scrolls by itself.
            Tab::Events => return events::show(ui, studio, actions),
        };
        ScrollArea::vertical().id_salt(*tab as u8).auto_shrink(false).show(ui, |ui| panel(ui, studio, actions));
    });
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
