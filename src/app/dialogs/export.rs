//! Choosing what to export of the run: a video of the in-out range, or a picture.

use std::path::Path;

use bevy_egui::egui::{self, DragValue, TextEdit};

use super::{Dialog, FilePicker, Purpose, confirm, modal};
use crate::app::actions::Action;
use crate::app::look::{self, note, row};
use crate::app::playback::takes_long_steps;
use crate::app::studio::Studio;
use crate::error::Error;
use crate::sim::Event;
use crate::units::{parse_stopwatch, stopwatch_text};
use crate::video::{Camera, Format, Recipe};

/// With no in point, a video covers this much before the moment on show: the thing has just been seen.
const LOOK_BACK_S: f64 = 30.0;
/// Or, if the moment on show is that of an event, so much before and after it.
const AROUND_EVENT_S: [f64; 2] = [10.0, 15.0];
/// At a high speed it covers more, so as to last this long.
const SHORTEST_VIDEO_S: f64 = 10.0;
const SIZES: [([u32; 2], &str); 4] = [
    ([640, 360], "640 × 360"),
    ([1280, 720], "1280 × 720"),
    ([1920, 1080], "1920 × 1080"),
    ([3840, 2160], "3840 × 2160"),
];

#[derive(Clone, Copy, PartialEq)]
enum Product {
    Film,
    Still,
    /// A lettered panel for each of several moments.
    Sequence,
}

const KINDS: [((Product, &str), &str); 7] = [
    ((Product::Film, "mp4"), "Video (MP4)"),
    ((Product::Film, "gif"), "Animation (GIF)"),
    ((Product::Film, ""), "Numbered frames (PNG)"),
    ((Product::Still, "png"), "This moment (PNG)"),
    ((Product::Still, "svg"), "This moment (SVG)"),
    ((Product::Sequence, "png"), "Sequence figure (PNG)"),
    ((Product::Sequence, "svg"), "Sequence figure (SVG)"),
];

pub(in crate::app) struct Export {
    /// With the file's ending.
    kind: (Product, &'static str),
    recipe: Recipe,
    to_s: f64,
    title: String,
    cameras: Vec<(Camera, String)>,
}

impl Export {
    pub(in crate::app) fn of(studio: &Studio) -> Self {
        let (view, report) = (&studio.camera.view, studio.report());
        let mut cameras = vec![
            (Camera::Whole, "The whole map".into()),
            (
                Camera::View { corner: view.centre - view.size_m() / 2.0, size_m: view.size_m() },
                "The window's view".into(),
            ),
        ];
        let width_m = if studio.camera.is_fitted() { view.size_m().x.min(3.0) } else { view.size_m().x };
        cameras.extend(
            studio
                .selected_animal()
                .map(|animal| (Camera::Follow { id: animal.id, width_m }, format!("Following mouse {}", animal.id.0))),
        );
        let camera = cameras
            [if studio.camera.following { cameras.len() - 1 } else { usize::from(!studio.camera.is_fitted()) }]
        .0;
        let (marks, speed) = (&studio.marks, studio.playback.video_speed(studio.level()));
        let look_back_s = LOOK_BACK_S.max(SHORTEST_VIDEO_S * speed);
        let to_s = marks.out_s.unwrap_or(if marks.in_s.is_some() { report.end_s } else { report.frame.t_s });
        let from_s = marks.in_s.unwrap_or((to_s - look_back_s).max(report.earliest_s));
        let is_on_show = |event: &Event| (event.t_s - report.frame.t_s).abs() < 1e-4;
        let at_event = studio.worker.is_in_past() && report.events.iter().any(is_on_show);
        let (from_s, to_s, speed) = match marks.in_s.or(marks.out_s) {
            None if at_event && !takes_long_steps(studio.level()) => {
                ((to_s - AROUND_EVENT_S[0]).max(report.earliest_s), to_s + AROUND_EVENT_S[1], speed.min(1.0))
            }
            _ => (from_s, to_s, speed),
        };
        let recipe = Recipe {
            from_s,
            speed,
            camera,
            overlays: studio.overlays.clone(),
            replay: studio.analyst.replay(),
            ..Recipe::default()
        };
        Self {
            kind: KINDS[0].0,
            recipe,
            to_s: if to_s > from_s { to_s } else { from_s + look_back_s },
            title: String::new(),
            cameras,
        }
    }

    /// The bookmarks in the range or, if there are fewer than two, four evenly spaced moments.
    fn panels_s(&self, studio: &Studio) -> Vec<f64> {
        let range = self.recipe.from_s..=self.to_s;
        let marked = Vec::from_iter(
            studio.marks.bookmarks.iter().map(|bookmark| bookmark.t_s).filter(|t_s| range.contains(t_s)),
        );
        if marked.len() > 1 {
            marked
        } else {
            (0..4).map(|nth| range.start() + (range.end() - range.start()) * f64::from(nth) / 3.0).collect()
        }
    }

    fn recipe(&self, studio: &Studio) -> Recipe {
        let title = Some(self.title.trim().to_owned()).filter(|title| !title.is_empty());
        let recipe = Recipe { for_s: self.to_s - self.recipe.from_s, title, ..self.recipe.clone() };
        match self.kind.0 {
            Product::Film => recipe,
            Product::Still => Recipe { from_s: studio.frame().t_s, ..recipe },
            Product::Sequence => Recipe { panels_s: self.panels_s(studio), ..recipe },
        }
    }
}

fn time(t_s: &mut f64, earliest_s: f64) -> DragValue<'_> {
    let field = DragValue::new(t_s).range(earliest_s..=f64::MAX).speed(0.1).update_while_editing(false);
    field.custom_formatter(|t_s, _| stopwatch_text(t_s)).custom_parser(parse_stopwatch)
}

impl Dialog for Export {
    fn show(&mut self, ctx: &egui::Context, studio: &Studio, actions: &mut Vec<Action>) -> bool {
        modal(ctx, "Export a video or picture", 380.0, |ui| {
            ui.spacing_mut().combo_width = 210.0;
            look::form(ui, "export", |ui| {
                let recipe = &mut self.recipe;
                ui.label("Make");
                if look::choice(ui, "kind", &mut self.kind, &KINDS).changed() && self.kind.1 == "gif" {
                    (recipe.size, recipe.fps) = (SIZES[0].0, 20);
                }
                ui.end_row();
                if self.kind.0 != Product::Still {
                    row(ui, "From", time(&mut recipe.from_s, studio.report().earliest_s))
                        .on_hover_text("The timeline's in point (I)");
                    row(ui, "To", time(&mut self.to_s, 0.0)).on_hover_text("The timeline's out point (O)");
                }
                ui.label("Camera");
                look::choice(
                    ui,
                    "camera",
                    &mut recipe.camera,
                    &Vec::from_iter(self.cameras.iter().map(|(camera, name)| (*camera, name.as_str()))),
                );
                ui.end_row();
                ui.label("Size");
                look::choice(ui, "size", &mut recipe.size, &SIZES);
                ui.end_row();
                if self.kind.0 == Product::Film {
                    row(ui, "Speed", look::bounded(&mut recipe.speed, 0.01..=1_000_000.0).speed(0.02).suffix("×"));
                    row(ui, "Frames a second", look::bounded(&mut recipe.fps, 1..=120));
                }
                row(
                    ui,
                    "Title",
                    TextEdit::singleline(&mut self.title).hint_text("none").desired_width(205.0).char_limit(200),
                );
                row(ui, "Captions", egui::Checkbox::new(&mut recipe.captions, "say what happens"));
            });
            let recipe = self.recipe(studio);
            let fault = match self.kind.0 != Product::Still && recipe.for_s <= 0.0 {
                true => Some(Error::input("It must end after it starts.")),
                false => {
                    Format::of(&Path::new("export").with_extension(self.kind.1)).and_then(|it| recipe.check(it)).err()
                }
            };
            let ready = fault.is_none();
            match self.kind.0 {
                _ if let Some(fault) = fault => look::problem(ui, fault),
                Product::Film => note(
                    ui,
                    format!(
                        "{} of video, with the overlays that the window shows.",
                        stopwatch_text(recipe.for_s / recipe.speed)
                    ),
                ),
                Product::Still => note(ui, "With the overlays that the window shows."),
                Product::Sequence => note(
                    ui,
                    format!(
                        "{} panels. To choose their moments, put bookmarks (K) in the range.",
                        recipe.panels_s.len()
                    ),
                ),
            }
            confirm(ui, "Choose a file…", ready, actions, || {
                [Action::ask(FilePicker::new(Purpose::Export(Box::new(recipe), self.kind.1), studio))]
            })
        })
    }
}
