//! The top bar: menus, the level picker, and recording.

use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};

use crate::app::actions::Action;
use crate::app::command::{Command, MENUS};
use crate::app::editor::Editor;
use crate::app::filing::Next;
use crate::app::look;
use crate::app::palette;
use crate::app::studio::{Selection, Studio};
use crate::level::builtin;
use crate::scene::theme;
use crate::units::stopwatch_text;

pub(super) fn show(ui: &mut Ui, studio: &Studio, editor: &Editor, actions: &mut Vec<Action>) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        ui.scope(|ui| {
            egui::containers::menu::menu_style(ui.style_mut());
            ui.spacing_mut().button_padding.x = 6.0;
            for (title, groups) in MENUS {
                ui.menu_button(title, |ui| {
                    menu(ui, groups.iter().map(|group| group.iter().map(|entry| entry.0)), studio, editor, actions)
                });
            }
            super::button(ui, "Help", Command::Help, actions);
        });
        ui.separator();
        level_picker(ui, studio, actions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            super::button(ui, "Export…", Command::ExportVideo, actions);
            let (face, ink) = match studio.report().recorded_s {
                Some(length_s) => (format!("⏹ Stop recording {}", stopwatch_text(length_s)), theme::HEART),
                None => ("⏺ Record".into(), theme::INK),
            };
            super::command_button(
                ui,
                Button::new(RichText::new(&face).color(palette::ink(ui.ctx(), ink))),
                &face,
                Command::Record,
                actions,
            );
            studio.jobs.show(ui);
        });
    });
    ui.add_space(1.0);
}

fn menu(
    ui: &mut Ui,
    groups: impl Iterator<Item = impl Iterator<Item = Command>>,
    studio: &Studio,
    editor: &Editor,
    actions: &mut Vec<Action>,
) {
    ui.set_min_width(230.0);
    for (nth, group) in groups.enumerate() {
        if nth > 0 {
            ui.separator();
        }
        for command in group {
            let item = Button::new(command.words()).shortcut_text(command.key_text(ui.ctx()));
            if ui.add_enabled(applies(command, studio, editor), item).clicked() {
                actions.push(Action::Do(command));
            }
            if command == Command::Open {
                ui.add_enabled_ui(!studio.memory.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| recent(ui, studio, actions))
                });
            }
        }
    }
}

fn applies(command: Command, studio: &Studio, editor: &Editor) -> bool {
    match command {
        Command::Undo => studio.document.can_undo(),
        Command::Redo => studio.document.can_redo(),
        Command::Paste => editor.clipboard.is_some(),
        Command::Cut | Command::Copy => studio.selection != Selection::Nothing,
        Command::Turn(_) | Command::Crop => {
            matches!(studio.selection, Selection::Area(_))
        }
        Command::Delete => studio.selection != Selection::Nothing,
        Command::Follow => studio.selected_animal().is_some(),
        _ => true,
    }
}

fn recent(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    for file in &studio.memory.recent {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if ui.add(Button::selectable(false, name)).on_hover_text(file.display().to_string()).clicked() {
            actions.push(Action::Leave(Next::Open(file.clone())));
        }
    }
}

fn level_picker(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let label = ui.label("Level:");
    let picker = egui::ComboBox::from_id_salt("level")
        .selected_text(studio.document.title())
        .width(170.0)
        .truncate()
        .height(520.0);
    let list = |ui: &mut Ui| {
        let entry = |ui: &mut Ui, name: &'static str, actions: &mut Vec<Action>| {
            let about = |ui: &mut Ui| _ = builtin::open(name).and_then(Result::ok).map(|level| ui.label(level.about));
            if ui.add(Button::selectable(false, name)).on_hover_ui(about).clicked() {
                actions.push(Action::Leave(Next::BuiltIn(name)));
            }
        };
        look::section(ui, "Built in");
        builtin::names().for_each(|name| entry(ui, name, actions));
        if !studio.memory.recent.is_empty() {
            look::section(ui, "Recent");
            recent(ui, studio, actions);
        }
        look::section(ui, "Navigation experiments");
        builtin::navigation_names().for_each(|name| entry(ui, name, actions));
    };
    ui.allocate_ui(egui::vec2(190.0, 22.0), |ui| picker.show_ui(ui, list).response.labelled_by(label.id));
    super::button(ui, "Gallery…", Command::Gallery, actions);
    if studio.document.is_unsaved() {
        ui.label(RichText::new("unsaved changes").color(palette::ink(ui.ctx(), theme::WARNING)));
        super::button(ui, "Save", Command::Save, actions);
    }
}
