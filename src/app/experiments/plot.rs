//! One measure's means against one factor, as in the report.

use bevy_egui::egui::Ui;
use egui_plot::{GridMark, Line, Plot, Points};

use crate::app::look;
use crate::app::palette::{self, Palette};
use crate::sweep::means::curves;
use crate::sweep::{Design, Table};

pub(super) fn show(ui: &mut Ui, design: &Design, table: &Table, measure: usize, axis: usize, height: f32) {
    let (own, names) = (&design.axes()[axis], design.categories(axis));
    let is_list = own.list().is_some();
    let mut plot = look::still(Plot::new(("experiment", measure, axis)))
        .height(height)
        .x_axis_label(own.factor.axis_title())
        .y_axis_label(if is_list { "Mean and 95% interval" } else { "Mean" })
        .y_axis_min_width(36.0)
        .show_grid([false, true])
        .grid_color(Palette::of(ui.ctx()).filled)
        .set_margin_fraction([0.06, 0.15].into())
        .reset();
    if !names.is_empty() {
        let count = names.len();
        plot = plot
            .include_x(-0.5)
            .include_x(count as f64 - 0.5)
            .x_grid_spacer(move |_| (0..count).map(|nth| GridMark { value: nth as f64, step_size: 1.0 }).collect())
            .x_axis_formatter(move |mark, _| names.get(mark.value as usize).cloned().unwrap_or_default());
    }
    let curves = curves(design, table, measure, axis);
    let ctx = ui.ctx().clone();
    let colour = |nth| palette::series(&ctx, nth);
    ui.horizontal_wrapped(|ui| {
        for (nth, curve) in curves.iter().enumerate().filter(|_| curves.len() > 1) {
            look::swatch(ui, [colour(nth).r(), colour(nth).g(), colour(nth).b()]);
            ui.small(&curve.name);
        }
    });
    plot.show(ui, |plot| {
        for (nth, curve) in curves.iter().enumerate() {
            let colour = colour(nth);
            let means = Vec::from_iter(curve.means.iter().map(|(x, mean)| [*x, mean.value]));
            for (x, mean) in curve.means.iter().filter(|(_, mean)| is_list && mean.low.is_finite()) {
                plot.line(Line::new(&curve.name, vec![[*x, mean.low], [*x, mean.high]]).color(colour).width(1.5));
            }
            if is_list && own.factor.is_quantity() {
                plot.line(Line::new(&curve.name, means.clone()).color(colour).width(2.0));
            }
            plot.points(Points::new(&curve.name, means).color(colour).radius(4.0));
        }
    });
}
