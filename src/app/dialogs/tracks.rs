//! Loading the tracks of real animals, with a preview of where they fall on the map.

use std::path::PathBuf;

use bevy_egui::egui::{self, Sense, TextEdit, Ui, vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Dialog, FAULT, confirm, modal};
use crate::analysis::{self, Method, ReadOptions, Reading};
use crate::app::actions::Action;
use crate::app::analysing::Request;
use crate::app::derived::Derived;
use crate::app::look::{self, note, row, section};
use crate::app::painting::{self, Ground};
use crate::app::settings::Shelf;
use crate::app::studio::Studio;
use crate::error::{Error, Result};
use crate::map::Point;
use crate::scene::{Canvas, View, theme};
use crate::units::parse_number;

const PREVIEW_PX: f32 = 270.0;
const PREVIEW_ANIMALS: usize = 6;
const PREVIEW_ROWS: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Own,
    Corners,
    Pixel,
}

/// With the paths to preview.
type Found = (Reading, Vec<Vec<Point>>);

pub(in crate::app) struct RealTracks {
    files: Vec<PathBuf>,
    picker: FileDialog,
    scale: Scale,
    /// As typed.
    corners: String,
    pixel_mm: String,
    fps: String,
    body_part: String,
    likelihood: f64,
    outcome: Derived<(Vec<PathBuf>, ReadOptions), Result<Found>>,
    ground: Ground,
}

impl RealTracks {
    pub(in crate::app) fn of(studio: &Studio) -> Self {
        let mut picker = look::file_dialog("Choose track files, or a folder of them", studio.folder(Shelf::Tracks));
        picker.pick_multiple();
        let [corners, pixel_mm, fps, body_part] = Default::default();
        let (files, outcome, ground) = Default::default();
        let likelihood = ReadOptions::default().likelihood;
        Self { files, picker, scale: Scale::Own, corners, pixel_mm, fps, body_part, likelihood, outcome, ground }
    }

    fn options(&self) -> Result<ReadOptions> {
        let positive = |text: &str, what: &str| {
            parse_number(text).filter(|number| *number > 0.0).ok_or_else(|| Error::input(format!("Type {what}.")))
        };
        let corners = || self.corners.parse().map_err(|way_out| Error::input(format!("Corners: {way_out}.")));
        let pixel_m = || positive(&self.pixel_mm, "the length of a pixel, in millimetres").map(|mm| mm / 1000.0);
        let fps = || positive(&self.fps, "the frame rate as a number, or leave it empty");
        Ok(ReadOptions {
            corners: (self.scale == Scale::Corners).then(corners).transpose()?,
            pixel_m: (self.scale == Scale::Pixel).then(pixel_m).transpose()?,
            fps: (!self.fps.trim().is_empty()).then(fps).transpose()?,
            body_parts: self
                .body_part
                .split(',')
                .map(str::trim)
                .filter(|part| !part.is_empty())
                .map(Into::into)
                .collect(),
            likelihood: self.likelihood,
            ..ReadOptions::default()
        })
    }

    fn fields(&mut self, ui: &mut Ui) {
        let field = |text, hint| TextEdit::singleline(text).hint_text(hint).desired_width(230.0);
        ui.horizontal(|ui| {
            if ui.button("Choose files…").clicked() {
                self.picker.pick_multiple();
            }
            let names = self.files.iter().map(|file| file.file_name().unwrap_or_default().to_string_lossy());
            ui.add(egui::Label::new(Vec::from_iter(names).join(", ")).truncate());
        });
        section(ui, "Scale");
        let scales = [(Scale::Own, "As the file says"), (Scale::Corners, "Four corners"), (Scale::Pixel, "Pixel size")];
        look::switch(ui, &mut self.scale, &scales);
        look::form(ui, "scale", |ui| match self.scale {
            Scale::Own => {}
            Scale::Corners => _ = row(ui, "Corners", field(&mut self.corners, "x,y   x,y   x,y   x,y")),
            Scale::Pixel => _ = row(ui, "Millimetres", field(&mut self.pixel_mm, "0.68")),
        });
        if self.scale == Scale::Corners {
            note(ui, "Of the floor: bottom left, bottom right, top right, top left.");
        }
        section(ui, "For DeepLabCut, and files without times");
        look::form(ui, "tracker", |ui| {
            row(ui, "Frame rate", field(&mut self.fps, "frames a second"));
            row(ui, "Body part", field(&mut self.body_part, "the body's centre"));
            row(ui, "Least likelihood", look::bounded(&mut self.likelihood, 0.0..=1.0).speed(0.01));
        });
    }

    /// True once the outcome is that of the fields.
    fn read(&mut self, options: ReadOptions, studio: &Studio) -> bool {
        let (files, map) = (self.files.clone(), studio.document.level().map.clone());
        self.outcome.refresh((files.clone(), options.clone()), || {
            move || {
                let reading = analysis::read(&files, &options, &map)?;
                let path =
                    |track| Method::default().cleaned(track).iter().take(PREVIEW_ROWS).map(|fix| fix.at).collect();
                let paths = reading.tracks.iter().take(PREVIEW_ANIMALS).map(path).collect();
                Ok((reading, paths))
            }
        })
    }

    fn preview(&mut self, ui: &mut Ui, studio: &Studio, shows_paths: bool) {
        let (response, painter) = ui.allocate_painter(vec2(PREVIEW_PX, PREVIEW_PX), Sense::hover());
        let (map, corner) = (&studio.document.level().map, look::pixel(response.rect.min));
        let view = View::fitting(Point::ZERO, map.size_m(), corner, [PREVIEW_PX; 2].into(), 8.0);
        self.ground.paint(&painter, map, &view, 1.0);
        let mut canvas = Canvas::new(1.0);
        let found = self.outcome.value().and_then(|outcome| outcome.as_ref().ok()).filter(|_| shows_paths);
        for path in found.into_iter().flat_map(|(_, paths)| paths) {
            canvas.line(path.iter().map(|&at| view.pixel(at)), 1.0, theme::INK.faded(0.35));
        }
        painting::paint(&painter, canvas);
    }
}

impl Dialog for RealTracks {
    fn show(&mut self, ctx: &egui::Context, studio: &Studio, actions: &mut Vec<Action>) -> bool {
        if *self.picker.state() == DialogState::Open {
            look::show_file_dialog(ctx, &mut self.picker);
            if let Some(files) = self.picker.take_picked_multiple() {
                actions.extend(files.first().map(|file| Action::Browsed(file.clone(), Shelf::Tracks)));
                self.files = files;
            }
            return !self.files.is_empty() || *self.picker.state() == DialogState::Open;
        }
        let options = self.options();
        let is_read = options.clone().is_ok_and(|options| self.read(options, studio));
        if options.is_ok() && !is_read {
            ctx.request_repaint();
        }
        modal(ctx, "Load real tracks", 660.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(370.0);
                    self.fields(ui);
                });
                ui.vertical(|ui| {
                    self.preview(ui, studio, options.is_ok());
                    note(
                        ui,
                        format!(
                            "They are laid on {}. If they ran elsewhere, open that level first.",
                            studio.document.title()
                        ),
                    );
                });
            });
            let outcome = self.outcome.value().filter(|_| is_read);
            // The dialog keeps its height, or its fields would move as they are typed in.
            let end_y = ui.cursor().top() + 64.0;
            match (&options, outcome) {
                (Err(error), _) | (_, Some(Err(error))) => look::problem(ui, in_these_words(error)),
                (_, None) if self.outcome.has_failed() => look::problem(ui, FAULT),
                (_, None) => note(ui, "Reading…"),
                (_, Some(Ok((reading, _)))) => {
                    ui.label(format!("Animals found: {}", reading.tracks.len()));
                    reading.remarks.iter().take(2).for_each(|remark| note(ui, in_these_words(remark)));
                }
            }
            ui.add_space((end_y - ui.cursor().top()).max(0.0));
            let reading = outcome.and_then(|outcome| outcome.as_ref().ok()).map(|(reading, _)| reading);
            confirm(ui, "Load", reading.is_some(), actions, || [Action::Analysis(Request::Load(reading.cloned()))])
        })
    }
}

/// The reader's messages name flags, which are fields here.
fn in_these_words(message: impl ToString) -> String {
    let fields = [
        (", such as --fps 25", ""),
        (" or --origin", ""),
        (" or --track-units", ""),
        ("--corners", "four corners"),
        ("--pixel-size", "pixel size"),
        ("--body-part", "body part"),
        ("--likelihood", "likelihood"),
        ("--level", "the level"),
        ("--fps", "the frame rate"),
    ];
    fields.into_iter().fold(message.to_string(), |message, (flag, field)| message.replace(flag, field))
}
