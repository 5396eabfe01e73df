//! The level as a whole: its name, size, warnings, zones, terrains and tracing picture.

use bevy_egui::egui::{self, Button, Id, RichText, Slider, TextEdit, Ui};

use super::{button, fields, things};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::look::{self, metres, note, row, section};
use crate::app::palette;
use crate::app::studio::{Selection, Studio};
use crate::level::{Edit, Level, Thing};
use crate::map::{Map, Passage, Setting, Terrain, TerrainId};
use crate::scene::{Overlay, theme};

const PASSAGES: [(Passage, &str); 4] =
    [(Passage::Ground, "ground"), (Passage::Wall, "wall"), (Passage::Hole, "hole"), (Passage::Cover, "cover")];

const SETTINGS: [(Setting, &str); 3] =
    [(Setting::Outdoors, "outdoors"), (Setting::Indoors, "indoors"), (Setting::Road, "road")];

pub(super) fn passage_words(passage: Passage) -> &'static str {
    match passage {
        Passage::Ground => "Ground: mice cross it",
        Passage::Wall => "A wall: it stops mice and their sight, and they follow it",
        Passage::Hole => "A hole: mice go through it",
        Passage::Cover => "Cover: shelter that mice cross and prefer",
    }
}

pub(super) fn show(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let level = studio.level();
    let (mut name, mut about) = (level.name.clone(), level.about.clone());
    look::form(ui, "words", |ui| {
        row(ui, "Name", |ui: &mut Ui| fields::name_field(ui, Id::new("level name"), &mut name, 220.0));
        row(ui, "About", TextEdit::multiline(&mut about).desired_rows(2).desired_width(220.0));
    });
    if (&name, &about) != (&level.name, &level.about) {
        actions.push(Edit::SetWords { name, about }.into());
    }
    note(ui, look::extent(&level.map));
    ui.horizontal(|ui| {
        [Command::Resize, Command::Resolution].map(|command| button(ui, command.words(), command, actions))
    });
    warnings(ui, studio, actions);
    underlay(ui, studio, actions);
    contents(ui, level, actions);
    terrains(ui, level, actions);
}

fn warnings(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    if studio.warnings().is_empty() {
        return;
    }
    let title =
        RichText::new(format!("Warnings ({})", studio.warnings().len())).color(palette::ink(ui.ctx(), theme::WARNING));
    egui::CollapsingHeader::new(title).id_salt("warnings").default_open(studio.warnings().len() < 5).show(ui, |ui| {
        if ui.checkbox(&mut { studio.shows_warnings }, "Mark them on the map").changed() {
            actions.push(Action::ShowWarnings(!studio.shows_warnings));
        }
        for warning in studio.warnings() {
            if ui.add(Button::new(RichText::new(&warning.text).size(13.0)).wrap()).on_hover_text("Show me").clicked() {
                actions.push(Action::GoTo { at: warning.at, t_s: None, animal: None });
            }
        }
    });
}

fn underlay(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let Some(before) = &studio.level().underlay else { return };
    let (mut underlay, mut opacity) = (before.clone(), studio.map_opacity);
    section(ui, "Picture to trace");
    look::form(ui, "underlay", |ui| {
        row(ui, "Width", metres(&mut underlay.width_m, 0.01..=1e6));
        fields::place(ui, "Corner", &mut underlay.at);
        if row(ui, "Map", Slider::new(&mut opacity, 0.0..=1.0).show_value(false))
            .on_hover_text("How much the map hides the picture")
            .changed()
        {
            actions.push(Action::MapOpacity(opacity));
        }
    });
    if ui.button("Remove the picture").clicked() {
        actions.push(Edit::SetUnderlay(None).into());
    } else if underlay != *before {
        actions.push(Edit::SetUnderlay(Some(underlay)).into());
    }
}

fn contents(ui: &mut Ui, level: &Level, actions: &mut Vec<Action>) {
    section(ui, "At the start");
    note(ui, level.inventory());
    let groups = Vec::from_iter((0..level.things.len()).filter(|&index| level.things[index].at().is_none()));
    groups.iter().for_each(|&index| things::thing(ui, level, index, actions));
    ui.horizontal_wrapped(|ui| {
        if groups.is_empty() && ui.button("Add mice at random places").clicked() {
            actions.push(Edit::InsertThing(level.things.len(), Thing::scattered(10)).into());
        }
        button(ui, Command::People.words(), Command::People, actions);
    });
    if !level.zones.is_empty() {
        section(ui, "Zones");
        ui.horizontal_wrapped(|ui| {
            for (index, zone) in level.zones.iter().enumerate() {
                if ui.add(Button::new(&zone.name).truncate()).clicked() {
                    actions.extend([Action::Select(Selection::Zone(index)), Action::Show(Overlay::Zones, true)]);
                }
            }
        });
    }
}

fn terrains(ui: &mut Ui, level: &Level, actions: &mut Vec<Action>) {
    section(ui, "Terrains: name, kind, setting, affinity");
    let (mut terrains, standard, mut removed) = (level.map.terrains().to_vec(), Terrain::standard().len(), None);
    for (index, terrain) in terrains.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 3.0;
            ui.spacing_mut().icon_width = 9.0;
            ui.spacing_mut().icon_spacing = 1.0;
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.5));
            ui.spacing_mut().interact_size.x = 20.0;
            ui.spacing_mut().combo_width = 60.0;
            ui.color_edit_button_srgb(&mut terrain.colour);
            fields::name_field(ui, Id::new(("terrain", index)), &mut terrain.name, 86.0)
                .on_hover_text(format!("Its letter in the level file is {}", terrain.letter));
            let kind = ui.add_enabled_ui(index >= Terrain::FIXED, |ui| {
                look::choice(ui, ("passage", index), &mut terrain.passage, &PASSAGES)
            });
            kind.response.on_hover_text(passage_words(terrain.passage));
            if matches!(terrain.passage, Passage::Ground | Passage::Cover) {
                ui.spacing_mut().combo_width = 70.0;
                let setting = look::choice(ui, ("setting", index), &mut terrain.setting, &SETTINGS);
                let name = format!("Setting of {}", terrain.name);
                setting.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, &name));
                setting.on_hover_text("Indoor cells that touch make up a building. Vehicles keep to roads.");
                let field = look::bounded(&mut terrain.affinity, 0.0..=1.0).speed(0.005).min_decimals(2);
                ui.add(field).on_hover_text("Affinity: how much mice like it, from 0 to 1");
            }
            if index >= standard {
                let (remove, name) = (ui.small_button("×"), format!("Remove {}", terrain.name));
                remove.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
                if remove.on_hover_text("Remove it. Any of it on the map becomes open ground.").clicked() {
                    removed = Some(index);
                }
            }
        });
    }
    let mut names = (terrains.len() + 1..).map(|nth| format!("terrain {nth}"));
    let name = names.find(|name| terrains.iter().all(|terrain| terrain.name != *name)).unwrap_or_default();
    let added = Terrain::added_to(&terrains, &name);
    if ui.add_enabled(added.is_some(), Button::new("Add a terrain")).clicked() {
        terrains.extend(added);
    }
    if let Some(index) = removed {
        actions.push(removal(&level.map, terrains, index).into());
    } else if terrains != level.map.terrains() {
        actions.push(Edit::SetTerrains(terrains).into());
    }
}

/// Cells name a terrain by its place in the list, so those of later terrains move up with them.
fn removal(map: &Map, mut terrains: Vec<Terrain>, index: usize) -> Edit {
    terrains.remove(index);
    let renumbered = |cell| match map.terrain_id(cell).0 {
        id if usize::from(id) < index => None,
        id if usize::from(id) == index => Some((cell, TerrainId::OPEN)),
        id => Some((cell, TerrainId(id - 1))),
    };
    Edit::Several(vec![Edit::Paint(map.bounds().cells().filter_map(renumbered).collect()), Edit::SetTerrains(terrains)])
}
