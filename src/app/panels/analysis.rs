//! The open-field figures of the run so far, beside those of any real animals.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, ColorImage, Id, RichText, TextureHandle, TextureOptions, Ui};
use egui_plot::{Line, Plot};

use crate::analysis::{Distribution, Figures, Group, Track, columns};
use crate::app::actions::Action;
use crate::app::analysing::{Findings, MOST_MICE, Request, Shown};
use crate::app::dialogs::{FilePicker, Purpose, RealTracks};
use crate::app::look::{self, note, section};
use crate::app::palette;
use crate::app::studio::Studio;
use crate::level::{Edit, Preset};
use crate::report::number;
use crate::report::statistics::Summary;
use crate::scene::MOST_REPLAYED;
use crate::units::stopwatch_text;

const MOST_REMARKS: usize = 4;

pub(super) fn show(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    real_animals(ui, studio, actions);
    fair_comparison(ui, studio, actions);
    let frame = studio.frame();
    if frame.replay.as_ref().is_some_and(|replay| replay.places(frame.t_s).next().is_none()) {
        note(ui, "The real tracks have ended, or have a gap here. They start with the run.");
    }
    let Some(findings) = studio.analyst.findings() else { return };
    // The remarks on reading come first, and were seen when the tracks were loaded.
    let seen = studio.analyst.real.as_ref().map_or(0, |real| real.reading.remarks.len());
    findings.remarks.iter().skip(seen).take(MOST_REMARKS).for_each(|remark| note(ui, remark));
    if findings.groups.is_empty() {
        return note(ui, "Figures appear here once mice have run for a second.");
    }
    ui.horizontal(|ui| {
        ui.weak(format!("The run up to {}", stopwatch_text(findings.until_s)));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button("Save the report…").on_hover_text("Writes a folder with report.html and the tables").clicked()
            {
                actions.push(Action::ask(FilePicker::new(Purpose::Analysis, studio)));
            }
        });
    });
    table(ui, "figures", studio, findings, 0..Figures::ALL.len());
    ui.collapsing("Distance, bouts and zones", |ui| {
        table(ui, "further", studio, findings, Figures::ALL.len()..usize::MAX)
    });
    histogram(ui, findings);
    section(ui, "Where the time was spent");
    maps(ui, findings);
    let step_s = findings.method.step_s;
    note(
        ui,
        format!("Means of up to {MOST_MICE} mice, in steps of {step_s} s. Real animals count for their whole track."),
    );
}

fn real_animals(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        let Some(real) = &studio.analyst.real else {
            if ui.button("Load real tracks…").on_hover_text("Replays tracked animals here, and measures them").clicked()
            {
                actions.push(Action::ask(RealTracks::of(studio)));
            }
            return;
        };
        let names = real.reading.tracks.iter().take(MOST_REPLAYED).map(|track| track.name.as_str());
        let each = names.enumerate().map(|(index, name)| (Shown::One(index), name));
        let options = Vec::from_iter([(Shown::None, "none"), (Shown::All, "all")].into_iter().chain(each));
        let (label, mut shown) = (ui.label("Replay in white"), real.shown);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let list = ui.allocate_ui(egui::vec2(110.0, 22.0), |ui| look::choice(ui, "replayed", &mut shown, &options));
        if list.inner.labelled_by(label.id).changed() {
            actions.push(Action::Analysis(Request::Replay(shown)));
        }
        if ui.button("Unload").on_hover_text("Takes the real animals away").clicked() {
            actions.push(Action::Analysis(Request::Load(None)));
        }
    });
}

/// Offers what it takes for the run's figures to be comparable with the real animals'.
fn fair_comparison(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let (Some(real), level) = (&studio.analyst.real, studio.document.level()) else { return };
    let real_s = real.reading.tracks.iter().map(Track::duration_s).fold(0.0, f64::max);
    let (is_fitted, is_as_long) = (level.preset == Preset::Lab, studio.frame().t_s >= real_s - 1e-3);
    if is_fitted && is_as_long {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let meaning = "Restarts with the preset that was fitted to laboratory mice in an open field";
        if !is_fitted && ui.button("Use the lab preset").on_hover_text(meaning).clicked() {
            let mut level = level.clone();
            level.set_preset(Preset::Lab);
            actions.push(Edit::Replace(Box::new(level)).into());
        }
        let words = format!("Run as long ({})", stopwatch_text(real_s));
        if !is_as_long && ui.button(words).on_hover_text("Runs on to the end of the longest real track").clicked() {
            actions.push(Action::RunTo(real_s));
        }
    });
}

fn ink(ctx: &egui::Context, group: &Group) -> Color32 {
    palette::series(ctx, usize::from(group.name != "real"))
}

fn table(ui: &mut Ui, id: &str, studio: &Studio, findings: &Findings, rows: std::ops::Range<usize>) {
    ui.spacing_mut().interact_size.y = 16.0;
    egui::Grid::new(id).striped(true).min_col_width(44.0).spacing([8.0, 3.0]).show(ui, |ui| {
        let text = |words: String| RichText::new(words).size(12.5);
        ui.label("");
        for group in &findings.groups {
            ui.label(text(group.name.clone()).color(ink(ui.ctx(), group)))
                .on_hover_text(format!("Animals: {}", group.animals.len()));
        }
        ui.end_row();
        for (index, (column, label)) in columns(studio.level()).into_iter().enumerate().take(rows.end).skip(rows.start)
        {
            ui.label(text(label)).on_hover_text(column);
            for all in findings.groups.iter().map(|group| Summary::of(group.column(index))) {
                ui.label(text(number(all.mean))).on_hover_text(format!("SD {}, n = {}", number(all.sd), all.count));
            }
            ui.end_row();
        }
    });
    ui.spacing_mut().interact_size.y = 22.0;
}

fn histogram(ui: &mut Ui, findings: &Findings) {
    let id = Id::new("distribution");
    let mut of: Distribution = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    look::choice(ui, id, &mut of, &Distribution::ALL.map(|of| (of, of.words()[1])));
    ui.data_mut(|data| data.insert_temp(id, of));
    let ((width, shares), [name, _, unit, counted]) = (&findings.histograms[of as usize], of.words());
    let plot = Plot::new(name).height(124.0).x_axis_label(RichText::new(unit).small()).include_y(0.0);
    let plot = plot.y_axis_label(RichText::new(counted).small()).y_axis_min_width(26.0);
    look::still(plot).show_x(false).show_y(false).show(ui, |plot| {
        for (group, shares) in findings.groups.iter().zip(shares) {
            let steps = shares.iter().flat_map(|&(x, share)| [[x - width / 2.0, share], [x + width / 2.0, share]]);
            plot.line(Line::new(&group.name, Vec::from_iter(steps)).color(ink(plot.ctx(), group)).width(1.6_f32));
        }
    });
}

/// A new texture may reach the GPU a frame late, so the one before is drawn under it.
#[derive(Clone, Default)]
struct Maps {
    of: Option<Arc<Findings>>,
    now: Vec<TextureHandle>,
    before: Vec<TextureHandle>,
}

fn maps(ui: &mut Ui, findings: &Arc<Findings>) {
    let id = Id::new("occupancy");
    let mut maps: Maps = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if !maps.of.replace(findings.clone()).is_some_and(|of| Arc::ptr_eq(&of, findings)) {
        let texture = |map: &image::RgbImage| {
            let picture = ColorImage::from_rgb([map.width(), map.height()].map(|side| side as usize), map);
            ui.ctx().load_texture("occupancy", picture, TextureOptions::LINEAR)
        };
        maps.before = std::mem::replace(&mut maps.now, findings.maps.iter().map(texture).collect());
        ui.ctx().request_repaint();
    }
    ui.columns(2, |columns| {
        for (nth, ((ui, texture), group)) in columns.iter_mut().zip(&maps.now).zip(&findings.groups).enumerate() {
            ui.label(
                RichText::new(format!("{} ({})", group.name, group.animals.len()))
                    .size(12.5)
                    .color(ink(ui.ctx(), group)),
            );
            let size = texture.size_vec2() * ui.available_width() / texture.size_vec2().max_elem();
            let rect = egui::Rect::from_min_size(ui.allocate_space(size).1.min, size);
            for texture in maps.before.get(nth).into_iter().chain([texture]) {
                egui::Image::new((texture.id(), size)).paint_at(ui, rect);
            }
            ui.painter().rect_stroke(rect, 0, (1.0, Color32::DARK_GRAY), egui::StrokeKind::Inside);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, maps));
}
