//! A sweep's progress, its plot, and a row for each run.

use bevy_egui::egui::{self, Align, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::plot;
use super::work::{Latest, Work};
use crate::app::look;
use crate::report::number;
use crate::sweep::{Design, Outcome, Table};

const ROW_HEIGHT: f32 = 22.0;

/// What the user has chosen to look at.
#[derive(Default)]
pub(super) struct View {
    measure: Option<String>,
    axis: Option<usize>,
    highest_first: bool,
}

pub(super) enum Wish {
    GoOn,
    Watch(usize),
}

pub(super) fn show(ui: &mut Ui, work: &Work, view: &mut View) -> Option<Wish> {
    let (Latest { headway, table }, design) = (work.latest(), &work.sweep.design);
    let mut wish = None;
    ui.horizontal(|ui| {
        if work.is_busy() {
            if ui.button("Stop").on_hover_text("Finished runs are kept, and you can go on later").clicked() {
                work.stop();
            }
            ui.add(egui::ProgressBar::new(headway.share() as f32).text(headway.to_string()));
        } else if let Some(table) = &table {
            let done = table.numbers("done").len();
            if done < design.runs() && ui.button("Go on").clicked() {
                wish = Some(Wish::GoOn);
            }
            ui.label(format!("{done} of {} runs done", design.runs()));
            if ui.button("Copy the folder's path").on_hover_text("It holds results.csv and report.html").clicked() {
                ui.ctx().copy_text(work.sweep.path.display().to_string());
            }
        }
    });
    let Some(table) = table else { return wish };
    let measure = choose(ui, design, &table, view);
    if let Some((measure, axis)) = measure.zip(view.axis) {
        plot::show(ui, design, &table, measure, axis, ui.available_height() * 0.48);
    }
    ui.separator();
    rows(ui, design, &table, measure, view.highest_first).map(Wish::Watch).or(wish)
}

/// The measure on show: the user's choice, or else the first in which the runs differ.
fn choose(ui: &mut Ui, design: &Design, table: &Table, view: &mut View) -> Option<usize> {
    let measures = Vec::from_iter(table.by_interest(design).into_iter().map(|it| (it, table.measures[it].as_str())));
    let chosen = measures.iter().find(|(_, name)| Some(*name) == view.measure.as_deref());
    let mut measure = chosen.or(measures.first())?.0;
    let labels =
        Vec::from_iter(design.varied().into_iter().map(|axis| (Some(axis), design.axes()[axis].factor.label())));
    let usual_axis = design.varied().into_iter().min_by_key(|&axis| !design.axes()[axis].factor.is_quantity());
    view.axis = view.axis.or(usual_axis);
    ui.horizontal(|ui| {
        let label = ui.label("Show");
        if look::choice(ui, "measure", &mut measure, &measures).labelled_by(label.id).changed() {
            view.measure = Some(table.measures[measure].clone());
        }
        if labels.len() > 1 {
            ui.label("by");
            look::choice(ui, "axis", &mut view.axis, &Vec::from_iter(labels.iter().map(|(axis, it)| (*axis, &**it))));
        }
        ui.checkbox(&mut view.highest_first, "Highest runs first");
    });
    Some(measure)
}

/// Returns the run to watch, if one was chosen.
fn rows(ui: &mut Ui, design: &Design, table: &Table, measure: Option<usize>, highest_first: bool) -> Option<usize> {
    let (axes, value) = (design.varied(), |run: usize| table.outcomes[run].value(measure?));
    let mut runs = Vec::from_iter(0..design.runs());
    if highest_first {
        runs.sort_by(|a, b| value(*b).unwrap_or(f64::MIN).total_cmp(&value(*a).unwrap_or(f64::MIN)));
    }
    let wide = ((ui.available_width() - 220.0) / (axes.len() + 1) as f32 - 7.0).clamp(20.0, 170.0);
    let cells = |ui: &mut Ui, run: RichText, factors: Vec<RichText>, seed: RichText, result: RichText| {
        let factors = factors.into_iter().map(|text| (text, wide));
        for (text, width) in [(run, 50.0)].into_iter().chain(factors).chain([(seed, 50.0), (result, wide)]) {
            ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), Layout::right_to_left(Align::Center), |ui| {
                ui.set_width(width);
                ui.add(Label::new(text.size(13.0)).truncate());
            });
        }
        ui.add_space(12.0);
    };
    ui.horizontal(|ui| {
        let heading = |text: &str| RichText::new(text).weak();
        let factors = axes.iter().map(|&axis| heading(&design.axes()[axis].factor.axis_title())).collect();
        cells(ui, heading("Run"), factors, heading("Seed"), heading(measure.map_or("", |it| &table.measures[it])));
    });
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().id_salt("runs").auto_shrink(false).show_rows(ui, ROW_HEIGHT, runs.len(), |ui, shown| {
        for &run in &runs[shown] {
            let point = &design.points()[design.point_of(run)];
            let factors = axes.iter().map(|&axis| design.value_text(axis, point[axis]).into()).collect();
            let result = match (&table.outcomes[run], value(run)) {
                (Outcome::Failed(cause), _) => RichText::new(format!("failed: {cause}")),
                (Outcome::Missing, _) => RichText::new("not yet").weak(),
                (_, Some(whole)) if whole.fract() == 0.0 => whole.to_string().into(),
                (_, value) => number(value.unwrap_or(f64::NAN)).into(),
            };
            ui.horizontal(|ui| {
                cells(ui, (run + 1).to_string().into(), factors, design.seed_of(run).to_string().into(), result);
                let watch = ui.small_button("Watch");
                watch.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Watch run {}", run + 1))
                });
                chosen = watch.clicked().then_some(run).or(chosen);
            });
        }
    });
    chosen
}
