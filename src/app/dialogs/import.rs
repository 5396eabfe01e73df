//! Importing a map, with a preview of the level that it will make.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, ScrollArea, Sense, Slider, Ui, vec2};
use egui_file_dialog::FileDialog;

use super::{Dialog, FAULT, confirm, modal};
use crate::app::actions::Action;
use crate::app::derived::Derived;
use crate::app::filing::Next;
use crate::app::look::{self, centimetres, metres, note, row, section};
use crate::app::painting::{self, Ground, Picture};
use crate::app::palette::Palette;
use crate::app::studio::Studio;
use crate::error::Result;
use crate::level::import::{MapKind, Scale, Survey, Units, import, survey};
use crate::level::{ImportOptions, Level, Underlay};
use crate::map::{CELL_RANGE_M, Point, Terrain};
use crate::scene::{Canvas, View, theme};

const LENGTHS_M: std::ops::RangeInclusive<f64> = 0.001..=1e6;
const MOST_CODES: usize = 100;
const UNITS: [(Option<Units>, &str); 5] = [
    (None, "as the file says"),
    (Some(Units::Metres), "metres"),
    (Some(Units::Feet), "feet"),
    (Some(Units::Degrees), "degrees"),
    (Some(Units::WebMercator), "Web Mercator"),
];

/// The level, and remarks on it.
type Made = (Level, Vec<String>);

pub(in crate::app) struct Import {
    file: PathBuf,
    /// But for a picture's scale, which comes from `width_m` or `measure`.
    options: ImportOptions,
    width_m: f64,
    /// Up to two pixels of a picture that the user has clicked, and the distance between them.
    measure: Option<(Vec<Point>, f64)>,
    /// Whether mice, food, people and the rest are added by rule.
    peopled: bool,
    survey: Derived<ImportOptions, Result<Survey>>,
    outcome: Derived<(ImportOptions, bool), Result<Made>>,
    layer_picker: FileDialog,
    ground: Ground,
    picture: Picture,
}

impl Import {
    pub(in crate::app) fn of(file: &Path) -> Self {
        let folder =
            std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned())).unwrap_or_default();
        Self {
            file: file.into(),
            options: ImportOptions::default(),
            width_m: 10.0,
            measure: None,
            peopled: false,
            survey: Derived::default(),
            outcome: Derived::default(),
            layer_picker: look::map_dialog("Choose a map to lay on top", folder),
            ground: Ground::default(),
            picture: Picture::default(),
        }
    }

    fn chosen(&self, survey: &Survey) -> ImportOptions {
        let mut options = self.options.clone();
        match &self.measure {
            _ if survey.kind != MapKind::Picture => {}
            Some((points, length_m)) if points.len() == 2 => {
                options.scale = Some(Scale { from: points[0], to: points[1], length_m: *length_m })
            }
            _ => options.width_m = Some(self.width_m),
        }
        // A grid is previewed as it is until the user says which code is wall.
        options.no_walls = survey.kind == MapKind::Raster && options.terrains.iter().all(|(_, name)| name != "wall");
        options.line_width_m.take_if(|_| !has_lines(survey));
        options
    }

    /// It is shown for a file that cannot be read too, since this may be the way out.
    fn units(&mut self, ui: &mut Ui) {
        let applies = match self.survey.value() {
            Some(Ok(survey)) => survey.has_scale,
            Some(Err(error)) => error.to_string().contains("--units"),
            None => false,
        };
        if applies || self.options.units.is_some() {
            ui.horizontal(|ui| {
                let label = ui.label("Coordinates");
                look::choice(ui, "units", &mut self.options.units, &UNITS).labelled_by(label.id);
            });
        }
    }

    fn scale(&mut self, ui: &mut Ui, survey: &Survey) {
        if survey.kind == MapKind::Picture {
            let mut by_points = self.measure.is_some();
            look::switch(ui, &mut by_points, &[(false, "Whole width"), (true, "Two points")]);
            self.measure = by_points.then(|| self.measure.take().unwrap_or((Vec::new(), 1.0)));
        }
        look::form(ui, "scale", |ui| {
            match &mut self.measure {
                Some((_, length_m)) => _ = row(ui, "Between them", metres(length_m, LENGTHS_M)),
                None if survey.kind == MapKind::Picture => _ = row(ui, "Width", metres(&mut self.width_m, LENGTHS_M)),
                None => {}
            }
            let made =
                self.outcome.value().and_then(|outcome| outcome.as_ref().ok()).map(|(level, _)| level.map.cell_m());
            let mut cell_m = self.options.cell_m.or(made).or(survey.cell_m).unwrap_or(0.05);
            let field =
                if cell_m < 0.5 { centimetres(&mut cell_m, CELL_RANGE_M) } else { metres(&mut cell_m, CELL_RANGE_M) };
            let meaning = if survey.has_scale || survey.kind == MapKind::Picture {
                "Larger cells are faster; thin walls are kept"
            } else {
                "The file does not say how large its cells are"
            };
            if row(ui, "Cell size", field).on_hover_text(meaning).changed() {
                self.options.cell_m = Some(cell_m);
            }
        });
    }

    fn walls(&mut self, ui: &mut Ui, survey: &Survey) {
        let options = &mut self.options;
        section(ui, "Walls");
        match survey.kind {
            MapKind::Picture => {
                let mut threshold = options.threshold.unwrap_or(0.5);
                if look::form(ui, "walls", |ui| {
                    row(ui, "Threshold", Slider::new(&mut threshold, 0.0..=1.0).max_decimals(2))
                })
                .changed()
                {
                    options.threshold = Some(threshold);
                }
                ui.checkbox(&mut options.invert, "Light is wall, not dark");
            }
            MapKind::Raster => _ = ui.checkbox(&mut options.pad_rows, "Pad short rows"),
            MapKind::Vector => _ = ui.checkbox(&mut options.solid, "Buildings are solid"),
        }
        if has_lines(survey) {
            let mut width_m = options.line_width_m.or(options.cell_m).or(survey.cell_m).unwrap_or(1.0);
            let field = look::form(ui, "lines", |ui| row(ui, "Width of lines", metres(&mut width_m, 0.005..=100.0)));
            if field.on_hover_text("Such as roads. Say below what they are.").changed() {
                options.line_width_m = Some(width_m);
            }
        }
        ui.checkbox(&mut options.doors, "Open a door in each closed room");
        let peopled = ui.checkbox(&mut self.peopled, "Add food, nests, people and traps");
        // Nobody could live in closed rooms.
        options.doors |= peopled.on_hover_text("By rule, as Map > People this map does").changed() && self.peopled;
        ui.horizontal_wrapped(|ui| {
            if ui.button("Add a layer…").on_hover_text("Another map to lay over this one").clicked() {
                self.layer_picker.pick_file();
            }
            options.layers.retain(|layer| {
                !ui.button(format!("{} ×", layer.file_name().unwrap_or_default().display()))
                    .on_hover_text("Remove this layer")
                    .clicked()
            });
        });
    }

    fn codes(&mut self, ui: &mut Ui, survey: &Survey) {
        section(ui, if survey.kind == MapKind::Picture { "What each colour is" } else { "What each code is" });
        let standard = Terrain::standard();
        let names = Vec::from_iter(
            [("", "(as it is)")]
                .into_iter()
                .chain(standard.iter().map(|terrain| (terrain.name.as_str(), terrain.name.as_str()))),
        );
        let made = self.outcome.value().and_then(|outcome| outcome.as_ref().ok()).map(|(level, _)| level.map.clone());
        let rules = self.options.terrains.clone();
        let colour_of = |code: &String| {
            let name =
                rules.iter().find(|(known, _)| known == code).map_or(format!("code {code}"), |(_, name)| name.clone());
            made.as_ref()?.terrains().iter().find(|terrain| terrain.name == name).map(|terrain| terrain.colour)
        };
        egui::Grid::new("codes").show(ui, |ui| {
            for (code, count) in survey.codes.iter().take(MOST_CODES) {
                let label = ui.horizontal(|ui| {
                    Terrain::parse_colour(code)
                        .or_else(|| colour_of(code))
                        .into_iter()
                        .for_each(|colour| look::swatch(ui, colour));
                    ui.label(code).id
                });
                let rules = &mut self.options.terrains;
                let before =
                    rules.iter().find(|(known, _)| known == code).map_or(String::new(), |(_, name)| name.clone());
                let mut name = before.as_str();
                if look::choice(ui, ("code", code), &mut name, &names).labelled_by(label.inner).changed() {
                    rules.retain(|(known, _)| known != code);
                    rules.extend((!name.is_empty()).then(|| (code.clone(), name.into())));
                }
                ui.weak(count.to_string()).on_hover_text("How many times it is found");
                ui.end_row();
            }
        });
    }

    /// The picture itself while two points are being chosen on it, and otherwise the level.
    fn preview(&mut self, ui: &mut Ui, size: egui::Vec2) {
        let (area, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Preview"));
        let (painter, mut canvas) = (ui.painter_at(area), Canvas::new(1.0));
        painter.rect_filled(area, 4, Palette::of(ui.ctx()).well);
        let fitting = |size: Point| {
            View::fitting(Point::ZERO, size, look::pixel(area.min), look::pixel(area.size().to_pos2()), 8.0)
        };
        let pixels =
            self.measure.as_ref().and_then(|_| self.picture.load(ui.ctx(), &self.file).ok().and(self.picture.size()));
        if let Some(((points, _), pixels)) = self.measure.as_mut().zip(pixels) {
            let view = fitting(pixels);
            self.picture.paint(&painter, &view, &Underlay { file: String::new(), at: Point::ZERO, width_m: pixels.x });
            if let Some(clicked) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                points.truncate(points.len() % 2);
                points.push(view.place(look::pixel(clicked)).clamp(Point::ZERO, pixels));
            }
            canvas.line(points.iter().map(|&point| view.pixel(point)), 2.0, theme::WARNING);
            points.iter().for_each(|&point| canvas.circle(view.pixel(point), 4.0, theme::WARNING));
            if points.len() < 2 {
                canvas.tag(
                    look::pixel(area.center_top() + vec2(0.0, 18.0)),
                    14.0,
                    "Click two points whose distance you know",
                    theme::INK,
                );
            }
        } else if let Some(Ok((level, _))) = self.outcome.value() {
            let (map, view) = (&level.map, fitting(level.map.size_m()));
            self.ground.paint(&painter, map, &view, 1.0);
            let cell = response.hover_pos().map(|pointer| map.cell_at(view.place(look::pixel(pointer))));
            if let Some(cell) = cell.filter(|&cell| map.bounds().contains(cell)) {
                canvas.tag(
                    view.pixel(map.centre(cell)) - crate::scene::Pixel::Y * 20.0,
                    14.0,
                    &map.terrain(cell).name,
                    theme::INK,
                );
            }
        }
        painting::paint(&painter, canvas);
    }

    fn verdict(&self, ui: &mut Ui) {
        match (self.survey.value(), self.outcome.value()) {
            (Some(Err(error)), _) | (_, Some(Err(error))) => look::problem(ui, in_these_words(error)),
            _ if self.survey.has_failed() || self.outcome.has_failed() => look::problem(ui, FAULT),
            (_, Some(Ok((level, remarks)))) => {
                let map = &level.map;
                ui.label(look::extent(map));
                if !map.bounds().cells().any(|cell| map.is_wall(cell)) {
                    look::problem(ui, "There is no wall yet. Say which code is wall.");
                } else {
                    // What follows the semicolon names a flag, which is a field here.
                    let remarks = remarks.iter().filter(|remark| !remark.contains("`--no-walls`"));
                    let guesses = remarks.filter_map(|remark| remark.split("; ").next());
                    let guesses = guesses.filter(|guess| !guess.contains("`--") && !guess.contains("in cells of"));
                    note(ui, Vec::from_iter(guesses).join("; "));
                }
            }
            _ => note(ui, "Reading…"),
        }
    }
}

fn has_lines(survey: &Survey) -> bool {
    survey.codes.iter().any(|(code, _)| code == "lines")
}

fn make(file: &Path, options: &ImportOptions, peopled: bool) -> Result<Made> {
    let (mut level, mut remarks) = import(file, options)?;
    if peopled {
        level.apply(&level.peopling()?)?;
        remarks.push(level.inventory());
    }
    Ok((level, remarks))
}

/// The reader's messages name flags, which are fields here.
fn in_these_words(message: impl ToString) -> String {
    let fields = [
        ("give `--units metres` or `--units degrees`", "choose one under Coordinates"),
        ("give `--units`", "choose the Coordinates"),
        ("`--units`", "Coordinates"),
        ("give `--pad-rows`", "tick Pad short rows"),
        ("draw doors, or add `--doors`", "open a door in each"),
        ("`--threshold`", "the threshold"),
        ("`--invert`", "Light is wall"),
        ("`--terrain`", "the list of codes"),
    ];
    fields.into_iter().fold(message.to_string(), |message, (flag, field)| message.replace(flag, field))
}

impl Dialog for Import {
    fn show(&mut self, ctx: &egui::Context, _: &Studio, actions: &mut Vec<Action>) -> bool {
        look::show_file_dialog(ctx, &mut self.layer_picker);
        self.options.layers.extend(self.layer_picker.take_picked());
        if *self.layer_picker.state() == egui_file_dialog::DialogState::Open {
            return true;
        }
        let (file, layers, units) = (self.file.clone(), self.options.layers.clone(), self.options.units);
        let reading = ImportOptions { layers, units, ..Default::default() };
        let mut current = self.survey.refresh(reading.clone(), || move || survey(&file, &reading));
        let found = self.survey.value().and_then(|survey| survey.as_ref().ok()).cloned();
        if let Some(survey) = &found {
            let (file, options, peopled) = (self.file.clone(), self.chosen(survey), self.peopled);
            current &= self.outcome.refresh((options.clone(), peopled), || move || make(&file, &options, peopled));
        }
        if !current {
            ctx.request_repaint();
        }
        let room = (ctx.content_rect().size() - vec2(90.0, 210.0)).min(vec2(960.0, 480.0));
        modal(ctx, &format!("Import {}", self.file.file_name().unwrap_or_default().display()), room.x, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(290.0);
                    ScrollArea::vertical().auto_shrink(false).max_height(room.y).min_scrolled_height(room.y).show(
                        ui,
                        |ui| {
                            section(ui, "Scale");
                            self.units(ui);
                            for part in [Self::scale, Self::walls, Self::codes] {
                                found.iter().for_each(|survey| part(self, ui, survey));
                            }
                        },
                    );
                });
                self.preview(ui, vec2(ui.available_width(), room.y));
            });
            ui.vertical(|ui| {
                ui.set_min_height(40.0);
                self.verdict(ui);
            });
            let measured = self.measure.as_ref().is_none_or(|(points, _)| points.len() == 2);
            let made = self
                .outcome
                .value()
                .and_then(|outcome| outcome.as_ref().ok())
                .filter(|_| current && measured && found.is_some());
            confirm(ui, "Import", made.is_some(), actions, || {
                made.map(|(level, _)| Action::Leave(Next::Start(Box::new(level.clone()), None)))
            })
        })
    }
}
