//! The tools, the settings of the one in hand, and the terrains to paint with.

use bevy_egui::egui::{self, Align2, Button, DragValue, FontId, Sense, Shape, Ui, vec2};

use super::things;
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::editor::{Editor, Settings, Tool, ZoneShape};
use crate::app::look::{self, centimetres, row};
use crate::app::studio::Studio;
use crate::map::{Map, TerrainId};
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
    look::note(ui, editor.tool.hint());
    settings(ui, editor.tool, &mut editor.settings, &studio.level().map);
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

fn settings(ui: &mut Ui, tool: Tool, settings: &mut Settings, map: &Map) {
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
            things::sex_and_condition(ui, "tool", &mut settings.sex, &mut settings.condition)
        }),
        Tool::Scatter => {
            _ = look::form(ui, "tool", |ui| row(ui, "Mice", DragValue::new(&mut settings.scattered).range(1..=5000)))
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
