//! A new level, and changes to a level's size and cells.

use bevy_egui::egui::{self, TextEdit, Ui};

use super::{Dialog, confirm, modal};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::filing::Next;
use crate::app::look::{self, centimetres, metres, note, row};
use crate::app::studio::Studio;
use crate::error::Result;
use crate::level::{Edit, Level};
use crate::map::{CELL_RANGE_M, CellBox, Map, Point};

const SIDES_M: std::ops::RangeInclusive<f64> = 0.01..=1e6;
const USUAL_NAME: &str = "My enclosure";

/// Says how many cells that makes. False if it is too many.
fn count_cells(ui: &mut Ui, size_m: Point, cell_m: f64) -> bool {
    let size = (size_m / cell_m).round().max(Point::ONE).as_usizevec2();
    let fits = Map::check_size(size.x, size.y, cell_m);
    match &fits {
        Ok(()) => note(ui, format!("{} × {} cells", size.x, size.y)),
        Err(error) => look::problem(ui, error),
    }
    fits.is_ok()
}

fn replacement(level: Result<Level>) -> [Action; 2] {
    [
        level.map_or_else(|error| Action::Tell(error.into()), |level| Edit::Replace(Box::new(level)).into()),
        Action::Do(Command::Fit),
    ]
}

pub(in crate::app) struct NewLevel {
    name: String,
    floor_m: Point,
    cell_m: f64,
    walled: bool,
    wall_m: f64,
    just_opened: bool,
}

impl Default for NewLevel {
    fn default() -> Self {
        Self {
            name: String::new(),
            floor_m: Point::new(3.0, 2.0),
            cell_m: 0.05,
            walled: true,
            wall_m: 0.1,
            just_opened: true,
        }
    }
}

impl Dialog for NewLevel {
    fn show(&mut self, ctx: &egui::Context, _: &Studio, actions: &mut Vec<Action>) -> bool {
        modal(ctx, "New level", 330.0, |ui| {
            look::form(ui, "new", |ui| {
                let name =
                    row(ui, "Name", TextEdit::singleline(&mut self.name).hint_text(USUAL_NAME).desired_width(200.0));
                if !ui.is_sizing_pass() && std::mem::take(&mut self.just_opened) {
                    name.request_focus();
                }
                row(ui, "Floor width", metres(&mut self.floor_m.x, SIDES_M));
                row(ui, "Floor depth", metres(&mut self.floor_m.y, SIDES_M));
                row(ui, "Cell size", centimetres(&mut self.cell_m, CELL_RANGE_M))
                    .on_hover_text("The smallest detail that can be drawn");
                ui.checkbox(&mut self.walled, "Wall round it");
                ui.add_enabled(self.walled, centimetres(&mut self.wall_m, 0.005..=100.0));
            });
            let wall_m = if self.walled { self.wall_m } else { 0.0 };
            let fits = count_cells(ui, self.floor_m + 2.0 * wall_m, self.cell_m);
            confirm(ui, "Create", fits, actions, || {
                let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(USUAL_NAME);
                let level = Level::blank(name, self.floor_m, self.cell_m, wall_m);
                [level.map_or_else(
                    |error| Action::Tell(error.into()),
                    |level| Action::Leave(Next::Start(Box::new(level), None)),
                )]
            })
        })
    }
}

pub(in crate::app) struct Resize {
    size_m: Point,
    /// The point of the map that stays put: 0, 0.5 or 1 along each axis.
    anchor: Point,
}

impl Resize {
    pub(in crate::app) fn of(level: &Level) -> Self {
        Self { size_m: level.map.size_m(), anchor: Point::ZERO }
    }
}

impl Dialog for Resize {
    fn show(&mut self, ctx: &egui::Context, studio: &Studio, actions: &mut Vec<Action>) -> bool {
        let level = studio.document.level();
        modal(ctx, "Resize the map", 330.0, |ui| {
            note(
                ui,
                "Open ground is added, or the map is cut, away from the side that stays. Nothing is stretched. The run restarts.",
            );
            look::form(ui, "resize", |ui| {
                row(ui, "Width", metres(&mut self.size_m.x, SIDES_M));
                row(ui, "Depth", metres(&mut self.size_m.y, SIDES_M));
                ui.label("Stays");
                look::switch(ui, &mut self.anchor.x, &[(0.0, "West"), (0.5, "Middle"), (1.0, "East")]);
                ui.end_row();
                ui.label("");
                look::switch(ui, &mut self.anchor.y, &[(0.0, "South"), (0.5, "Middle"), (1.0, "North")]);
            });
            let fits = count_cells(ui, self.size_m, level.map.cell_m());
            confirm(ui, "Resize", fits, actions, || {
                let size = (self.size_m / level.map.cell_m()).round().max(Point::ONE).as_ivec2();
                let min = ((level.map.size() - size).as_dvec2() * self.anchor).as_ivec2();
                replacement(level.framed(CellBox { min, max: min + size - 1 }))
            })
        })
    }
}

/// The new cell size.
pub(in crate::app) struct Resolution(pub(in crate::app) f64);

impl Dialog for Resolution {
    fn show(&mut self, ctx: &egui::Context, studio: &Studio, actions: &mut Vec<Action>) -> bool {
        modal(ctx, "Change the cell size", 330.0, |ui| {
            note(
                ui,
                "The place keeps its size in metres. With larger cells no wall is lost, but a narrow gap may close. The run restarts.",
            );
            look::form(ui, "resolution", |ui| row(ui, "Cell size", centimetres(&mut self.0, CELL_RANGE_M)));
            let fits = count_cells(ui, studio.document.level().map.size_m(), self.0);
            confirm(ui, "Change", fits, actions, || replacement(studio.document.level().resampled(self.0)))
        })
    }
}
