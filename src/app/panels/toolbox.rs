//! The tools, the settings of the one in hand, and the terrains to paint with.

use bevy_egui::egui::{self, Align2, Button, FontId, Sense, Shape, Ui, vec2};

use super::things;
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::editor::{Editor, Kind, Settings, Tool, TrapLayout, ZoneShape};
use crate::app::look::{self, centimetres, metres, row};
use crate::app::painting;
use crate::app::studio::Studio;
use crate::level::{Edit, Level};
use crate::map::{Map, TerrainId};
use crate::scene::Canvas;
use crate::units::length_text;

pub(super) fn show(ui: &mut Ui, studio: &Studio, editor: &mut Editor, actions: &mut Vec<Action>) {
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for tool in Tool::all() {
            if tool_button(ui, tool, tool == editor.tool).clicked() {
                actions.push(Action::Do(Command::Use(tool)));
            }
        }
    });
    ui.separator();
    if editor.tool == Tool::Place {
        kinds(ui, editor);
    }
    look::note(ui, if editor.tool == Tool::Place { editor.settings.kind.about().2 } else { editor.tool.hint() });
    settings(ui, editor.tool, &mut editor.settings, studio.level());
    if editor.tool == Tool::Place {
        let removals = editor.settings.removals(studio.level());
        let meaning = "Takes every thing of this kind off the map. Undo brings them back.";
        if !removals.is_empty() && ui.button("Remove them all").on_hover_text(meaning).clicked() {
            actions.push(Edit::Several(removals).into());
        }
    }
    if editor.tool.paints() || editor.tool == Tool::Picker {
        look::section(ui, "Paint with");
        palette(ui, &studio.level().map, &mut editor.settings.terrain);
    }
}

fn tool_button(ui: &mut Ui, tool: Tool, in_hand: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(61.0, 40.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, in_hand, tool.name()));
    let (visuals, painter) = (ui.style().interact_selectable(&response, in_hand), ui.painter());
    if in_hand || response.hovered() {
        painter.rect_filled(rect, 4, visuals.weak_bg_fill);
    }
    let corner = rect.center_top() + vec2(-8.0, 4.0);
    for line in tool.icon() {
        painter.add(Shape::line(line.iter().map(|&(x, y)| corner + vec2(x, y)).collect(), (1.3, visuals.text_color())));
    }
    painter.text(
        rect.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        tool.name(),
        FontId::proportional(11.5),
        visuals.text_color(),
    );
    response.on_hover_text(Command::Use(tool).tooltip(ui.ctx()))
}

/// What the Place tool can place, two to a row.
fn kinds(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for kind in Kind::ALL {
            let ((name, symbol, _), chosen) = (kind.about(), kind == editor.settings.kind);
            let (rect, response) = ui.allocate_exact_size(vec2(92.0, 22.0), Sense::click());
            response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, chosen, name));
            // A mouse is long, with its tail.
            let mut canvas = Canvas::new(if kind == Kind::Founders { 0.65 } else { 1.0 });
            let visuals = ui.style().interact_selectable(&response, chosen);
            if chosen || response.hovered() {
                ui.painter().rect_filled(rect, 4, visuals.weak_bg_fill);
            }
            symbol.draw(&mut canvas, look::pixel(rect.left_center() + vec2(13.0, 0.0)));
            painting::paint(ui.painter(), crate::app::palette::suited(ui.ctx(), canvas));
            let (left, font) = (rect.left_center() + vec2(27.0, 0.0), FontId::proportional(13.5));
            ui.painter().text(left, Align2::LEFT_CENTER, name, font, visuals.text_color());
            if response.clicked() {
                editor.choose(kind);
            }
        }
    });
}

fn placing(ui: &mut Ui, settings: &mut Settings, level: &Level) {
    match settings.kind {
        Kind::Founders => look::form(ui, "tool", |ui| {
            row(ui, "Mice", look::bounded(&mut settings.scattered, 1..=5000));
            things::species(ui, "tool", level, &mut settings.species);
        }),
        Kind::Trap => {
            let layouts =
                [(TrapLayout::Single, "One"), (TrapLayout::Line, "In a line"), (TrapLayout::Grid, "In a grid")];
            look::switch(ui, &mut settings.trap_layout, &layouts);
            look::form(ui, "tool", |ui| {
                things::trap_kind(ui, &mut settings.trap_kind);
                if settings.trap_layout != TrapLayout::Single {
                    row(ui, "Spacing", metres(&mut settings.trap_spacing_m, 0.01..=1000.0));
                }
            });
        }
        _ => {}
    }
}

fn settings(ui: &mut Ui, tool: Tool, settings: &mut Settings, level: &Level) {
    let map = &level.map;
    settings.species.take_if(|name| level.species_named(Some(name)).is_err());
    let outlined = matches!(tool, Tool::Rectangle | Tool::Ellipse | Tool::Polygon);
    if outlined {
        look::switch(ui, &mut settings.filled, &[(false, "Outline"), (true, "Filled")]);
    }
    let size = match tool {
        Tool::Brush | Tool::Line => Some(("Thickness", &mut settings.thickness_m)),
        _ if outlined && !settings.filled => Some(("Thickness", &mut settings.thickness_m)),
        Tool::Eraser => Some(("Size", &mut settings.eraser_m)),
        Tool::Door => Some(("Width", &mut settings.door_m)),
        Tool::Hole => Some(("Width", &mut settings.hole_m)),
        _ => None,
    };
    if let Some((label, length_m)) = size {
        let field = centimetres(length_m, map.cell_m()..=300.0 * map.cell_m());
        let meaning = format!("Rounded to whole cells of {}", length_text(map.cell_m()));
        look::form(ui, "tool", |ui| row(ui, label, field).on_hover_text(meaning));
    }
    match tool {
        Tool::Eraser => {
            _ = ui
                .checkbox(&mut settings.walls_only, "Walls and holes only")
                .on_hover_text("Otherwise everything becomes open ground")
        }
        Tool::Mouse => look::form(ui, "tool", |ui| {
            things::sex_and_condition(ui, "tool", &mut settings.sex, &mut settings.condition);
            things::species(ui, "tool", level, &mut settings.species);
        }),
        Tool::Place => placing(ui, settings, level),
        Tool::Scatter => {
            _ = look::form(ui, "tool", |ui| row(ui, "Mice", look::bounded(&mut settings.scattered, 1..=5000)))
        }
        Tool::Zone => {
            _ = look::choice(
                ui,
                "zone",
                &mut settings.zone_shape,
                &[(ZoneShape::Rectangle, "Rectangle"), (ZoneShape::Circle, "Circle"), (ZoneShape::Polygon, "Polygon")],
            )
        }
        _ => {}
    }
}

fn palette(ui: &mut Ui, map: &Map, chosen: &mut TerrainId) {
    if usize::from(chosen.0) >= map.terrains().len() {
        *chosen = TerrainId::WALL;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.y = 1.0;
    ui.spacing_mut().interact_size.y = 20.0;
    for (index, terrain) in map.terrains().iter().enumerate() {
        ui.horizontal(|ui| {
            look::swatch(ui, terrain.colour);
            let button = Button::selectable(chosen.0 == index as u8, &terrain.name).truncate();
            if ui.add(button).on_hover_text(super::level::passage_words(terrain.passage)).clicked() {
                *chosen = TerrainId(index as u8);
            }
        });
    }
}
