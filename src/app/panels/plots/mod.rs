//! Live plots of the run. Their keys give the moment on show, and what follows it is veiled.
//! A click in one goes to that time.

mod figures;

use bevy_egui::egui::{self, Align, FontId, Layout, RichText, Sense, TextStyle, Ui, vec2};
use egui_plot::{AxisHints, Bar, BarChart, FilledArea, GridInput, GridMark, HoverPosition, Line, Plot};

use crate::app::actions::Action;
use crate::app::look::{self, colour, note};
use crate::app::palette::{self, Palette};
use crate::app::studio::Studio;
use crate::level::SpeciesId;
use crate::scene::{Colour, theme};
use crate::units::{DAY_S, hour_text, span_text, trimmed};
use figures::Series;

/// What the titles and keys of the five plots take together.
const WORDS_PX: f32 = 245.0;

/// What the user has chosen to plot.
#[derive(Default)]
pub(super) struct Plots {
    species: Option<SpeciesId>,
    /// Whether contacts are those between rodents even where there are people.
    between_rodents: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Stacked,
    Lines,
    /// Stacked bars over the hours of the day.
    Hourly,
}

impl Plots {
    pub(super) fn show(&mut self, ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
        let (level, report) = (&studio.frame().level, studio.report());
        let Some((readings, now)) = &report.readings else { return note(ui, "The run has no counts for this time.") };
        let (readings, present) = (figures::thinned(readings), level.species_present());
        let counts = (&readings[..], &**now);
        let height = ((ui.clip_rect().height() - WORDS_PX) / 5.0).clamp(58.0, 170.0);
        let mut plot = |ui: &mut Ui, name: &str, style: Style, series: Vec<Series>| {
            actions.extend(chart(ui, name, style, &series, height, [now.t_s(), report.end_s]).map(Action::Seek));
        };
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 15.0;
        ui.spacing_mut().button_padding = vec2(5.0, 1.0);

        self.species = self.species.filter(|species| present.len() > 1 && present.contains(species));
        let population = figures::population(counts, self.species);
        let total: u32 = figures::counts(now, self.species).map(|count| count.total()).sum();
        title(ui, format!("Population: {total}"), |ui| {
            let labels = Vec::from_iter(present.iter().map(|id| (Some(*id), level.species(*id).label())));
            let options = [(None, "all species")].into_iter().chain(labels.iter().map(|(id, label)| (*id, &**label)));
            if present.len() > 1 {
                look::choice(ui, "plotted", &mut self.species, &Vec::from_iter(options));
            }
        });
        plot(ui, "population", Style::Stacked, population);
        title(ui, "Desires, % of the time".into(), |_| {});
        plot(ui, "desires", Style::Stacked, figures::desires(&readings));
        title(ui, format!("Deaths so far: {}", now.tally.deaths()), |_| {});
        plot(ui, "deaths", Style::Stacked, figures::deaths(counts));
        title(ui, "Heterozygosity".into(), |_| {});
        plot(ui, "heterozygosity", Style::Lines, figures::heterozygosity(counts, self.species));
        let has_people = level.has_people();
        title(ui, "Contacts by hour".into(), |ui| match has_people {
            _ if !level.params.contacts => _ = ui.weak("not being counted"),
            true => look::switch(ui, &mut self.between_rodents, &[(true, "rodents"), (false, "people")]),
            false => _ = ui.weak("between rodents"),
        });
        plot(ui, "contacts", Style::Hourly, figures::contacts(now, has_people && !self.between_rodents));
    }
}

fn title(ui: &mut Ui, words: String, beside: impl FnOnce(&mut Ui)) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.label(words);
        ui.style_mut().override_text_style = Some(TextStyle::Small);
        ui.with_layout(Layout::right_to_left(Align::Center), beside);
    });
}

/// Round times, no closer than their labels need.
fn time_marks(GridInput { bounds: (from_s, to_s), .. }: GridInput) -> Vec<GridMark> {
    let multiples = |unit_s: f64, counts: &'static [f64]| counts.iter().map(move |count| count * unit_s);
    let within_hour = [1.0, 60.0].into_iter().flat_map(|unit_s| multiples(unit_s, &[1.0, 2.0, 5.0, 10.0, 20.0, 30.0]));
    let days = (0..6).flat_map(|power| multiples(DAY_S * 10f64.powi(power), &[1.0, 2.0, 5.0]));
    let mut steps_s = within_hour.chain(multiples(3600.0, &[1.0, 2.0, 3.0, 6.0, 12.0])).chain(days);
    // A label at the very end would be cut off.
    marks(0.96 * to_s, steps_s.find(|step_s| (to_s - from_s) / step_s < 5.0).unwrap_or(to_s))
}

/// One to three round values.
fn value_marks(GridInput { bounds: (_, most), .. }: GridInput) -> Vec<GridMark> {
    let decade = 10f64.powf(most.max(1e-9).log10().floor());
    let mut steps = [0.5, 1.0, 2.0, 5.0].map(|factor| factor * decade).into_iter();
    marks(most, steps.find(|step| most / step < 2.6).unwrap_or(most))
}

fn marks(most: f64, step_size: f64) -> Vec<GridMark> {
    let values = (0..12).map(|nth| f64::from(nth) * step_size).take_while(|value| *value <= most);
    values.map(|value| GridMark { value, step_size }).collect()
}

fn value_text(value: f64) -> String {
    match value {
        ..1e3 => trimmed(value, 2),
        ..1e6 => format!("{}k", trimmed(value / 1e3, 1)),
        _ => format!("{}M", trimmed(value / 1e6, 1)),
    }
}

/// With its key. Returns the time at which it was clicked.
fn chart(
    ui: &mut Ui,
    name: &str,
    style: Style,
    series: &[Series],
    height: f32,
    [now_s, end_s]: [f64; 2],
) -> Option<f64> {
    let hourly = style == Style::Hourly;
    let x_text = move |x: f64| if hourly { hour_text(x) } else { span_text(x.max(0.0)) };
    let axis =
        |hints: AxisHints<'static>| vec![hints.tick_label_font(FontId::proportional(10.5)).label_spacing(4.0..=6.0)];
    let x_axis =
        AxisHints::new_x().formatter(move |mark, _| if mark.value > 0.0 { x_text(mark.value) } else { "0".into() });
    let plot = look::still(Plot::new(name))
        .height(height)
        .min_size(vec2(64.0, 40.0))
        .set_margin_fraction(vec2(0.0, 0.0))
        .grid_spacing(4.0..=400.0)
        .x_grid_spacer(move |input| if hourly { marks(23.0, 6.0) } else { time_marks(input) })
        .y_grid_spacer(value_marks)
        .custom_x_axes(axis(x_axis))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(30.0).formatter(|mark, _| value_text(mark.value))))
        .label_formatter(move |hover| {
            let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) = hover;
            let nearest = |series: &Series| {
                let [_, y] = series
                    .points
                    .iter()
                    .min_by(|a, b| (a[0] - position.x).abs().total_cmp(&(b[0] - position.x).abs()))?;
                Some(format!("{} {}", series.name, trimmed(*y, 2)))
            };
            Some(
                [x_text(position.x)]
                    .into_iter()
                    .chain(series.iter().filter_map(nearest))
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        });
    let shown = plot.show(ui, |plot| {
        let (mut floor, mut most) = (vec![0.0; series.first().map_or(0, |first| first.points.len())], 0.0);
        for Series { name, colour: ink, points, .. } in series {
            let (xs, ink) = (Vec::from_iter(points.iter().map(|[x, _]| *x)), shade(plot.ctx(), *ink, style));
            let mut top = Vec::from_iter(points.iter().map(|[_, y]| *y));
            if style != Style::Lines {
                top.iter_mut().zip(&floor).for_each(|(top, floor)| *top += floor);
            }
            match style {
                Style::Lines => plot.line(Line::new(name, points.clone()).color(ink).width(1.6).allow_hover(false)),
                Style::Stacked => plot.add(FilledArea::new(name, &xs, &floor, &top).fill_color(ink).allow_hover(false)),
                Style::Hourly => {
                    let bar = |([x, y], floor): (&[f64; 2], &f64)| {
                        Bar::new(*x, *y).base_offset(*floor).width(0.85).fill(ink).stroke(egui::Stroke::NONE)
                    };
                    plot.bar_chart(
                        BarChart::new(name, points.iter().zip(&floor).map(bar).collect()).allow_hover(false),
                    );
                }
            }
            most = top.iter().copied().fold(most, f64::max);
            floor = top;
        }
        plot.set_plot_bounds_x(0.0..=if hourly { 24.0 } else { end_s.max(10.0) });
        plot.set_plot_bounds_y(0.0..=1.12 * most.max(if style == Style::Lines { 1.0 } else { 2.0 }));
        plot.pointer_coordinate().filter(|_| !hourly && plot.response().clicked()).map(|point| point.x)
    });
    shown.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, format!("Plot of {name}")));
    if !hourly && now_s < end_s {
        let later = shown.response.rect.with_min_x(shown.transform.position_from_point_x(now_s));
        ui.painter().rect_filled(later, 0, colour(Palette::of(ui.ctx()).backdrop.faded(0.45)));
        ui.painter().vline(later.left(), later.y_range(), (1.5, ui.visuals().text_color()));
    }
    key(ui, series, style);
    shown.inner
}

/// Areas keep the map's colours, but for black. Lines must stand out from the plot's ground.
fn shade(ctx: &egui::Context, ink: Colour, style: Style) -> egui::Color32 {
    if style == Style::Lines || ink == theme::INK { palette::ink(ctx, ink) } else { colour(ink) }
}

fn key(ui: &mut Ui, series: &[Series], style: Style) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        for Series { name, now, colour: ink, .. } in series {
            let words = now.as_ref().map_or(name.clone(), |now| format!("{name} {now}"));
            let galley = egui::WidgetText::from(RichText::new(&words).small());
            let galley = galley.into_galley(ui, Some(egui::TextWrapMode::Extend), f32::INFINITY, TextStyle::Small);
            let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 19.0, 14.0), Sense::hover());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &words));
            ui.painter().rect_filled(
                egui::Rect::from_min_size(rect.min + vec2(0.0, 2.5), vec2(9.0, 9.0)),
                2,
                shade(ui.ctx(), *ink, style),
            );
            ui.painter().galley(rect.min + vec2(12.0, 0.0), galley, ui.visuals().text_color());
        }
    });
}
