//! Lines, points and histograms on two axes, with intervals.

use super::axis::{Axis, shortened};
use super::{Html, escape, number};

const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 240.0;
/// The plot's edges.
const LEFT: f64 = 58.0;
const RIGHT: f64 = WIDTH - 14.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = HEIGHT - 40.0;

/// Okabe and Ito's hues, which colour-blind people can tell apart.
pub fn series_colour(index: usize) -> &'static str {
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#181a20", "#8c8c8c"][index % 8]
}

/// One that is not finite is left out, and breaks a line.
#[derive(Clone, Copy, Debug)]
pub struct Datum {
    pub x: f64,
    pub y: f64,
    /// Of y.
    pub interval: Option<(f64, f64)>,
}

impl From<(f64, f64)> for Datum {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y, interval: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// With its intervals as a band.
    Line,
    /// With their intervals as whiskers.
    Points,
    JoinedPoints,
    /// Small and pale, for single animals or runs.
    Dots,
    /// A histogram: each x is the middle of a bin this wide.
    Bars {
        width: f64,
    },
}

#[derive(Clone, Debug)]
pub struct Series {
    /// For the legend, which leaves out empty names.
    pub name: String,
    /// For [`series_colour`].
    pub colour: usize,
    pub mark: Mark,
    pub data: Vec<Datum>,
}

impl Series {
    pub fn new(name: &str, colour: usize, mark: Mark, data: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        Self { name: name.into(), colour, mark, data: data.into_iter().map(Into::into).collect() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    /// If there are any, they name x = 0, 1, 2...
    pub categories: Vec<String>,
    pub log_x: bool,
    /// Whether the y axis takes in 0.
    pub from_zero: bool,
    pub series: Vec<Series>,
}

impl Chart {
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), ..Self::default() }
    }

    pub fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    /// With its title and its legend.
    pub fn figure(&self) -> Html {
        let plot = self.plot();
        let mut svg = open_svg(&self.title);
        plot.draw_axes(&mut svg);
        draw_labels(&mut svg, &self.x_label, &self.y_label, (LEFT + RIGHT) / 2.0);
        self.series.iter().for_each(|series| plot.draw(&mut svg, series));
        svg.add("</svg><div class=\"legend\">");
        for Series { name, colour, .. } in self.series.iter().filter(|series| !series.name.is_empty()) {
            svg.add(format_args!(
                "<span><i style=\"background:{}\"></i>{}</span>",
                series_colour(*colour),
                escape(name)
            ));
        }
        Html::figure(&self.title, format_args!("{svg}</div>"))
    }

    fn plot(&self) -> Plot {
        let xs = self.series.iter().flat_map(|series| {
            let half = if let Mark::Bars { width } = series.mark { width / 2.0 } else { 0.0 };
            series.data.iter().flat_map(move |datum| [datum.x - half, datum.x + half])
        });
        let ys = self.series.iter().flat_map(|series| &series.data).flat_map(|datum| {
            let (low, high) = datum.interval.unwrap_or((datum.y, datum.y));
            [low, datum.y, high]
        });
        let from_zero = self.from_zero || self.series.iter().any(|series| matches!(series.mark, Mark::Bars { .. }));
        let x = match self.categories.len() {
            0 if self.log_x => Axis::logarithmic(xs),
            0 => Axis::linear(xs),
            _ => Axis::of_names(&self.categories),
        };
        Plot { x, y: Axis::linear(ys.chain(from_zero.then_some(0.0))) }
    }
}

fn open_svg(title: &str) -> Html {
    Html(format!("<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{}\">", escape(title)))
}

fn draw_text(svg: &mut Html, [x, y]: [f64; 2], anchor: &str, text: &str) {
    svg.add(format_args!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", escape(text)));
}

fn draw_labels(svg: &mut Html, x_label: &str, y_label: &str, middle_x: f64) {
    draw_text(svg, [middle_x, HEIGHT - 5.0], "middle", &shortened(x_label, RIGHT - LEFT));
    svg.add("<g transform=\"rotate(-90)\">");
    draw_text(svg, [-(TOP + BOTTOM) / 2.0, 11.0], "middle", &shortened(y_label, BOTTOM + TOP));
    svg.add("</g>");
}

struct Plot {
    x: Axis,
    y: Axis,
}

impl Plot {
    fn across(&self, x: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * self.x.share(x)
    }

    fn down(&self, y: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * self.y.share(y)
    }

    fn points(&self, places: impl Iterator<Item = (f64, f64)>) -> String {
        places.map(|(x, y)| format!("{:.1},{:.1} ", self.across(x), self.down(y))).collect()
    }

    fn draw_axes(&self, svg: &mut Html) {
        for (y, label) in self.y.ticks.iter().map(|(y, label)| (self.down(*y), label)) {
            svg.add(format_args!("<path d=\"M{LEFT} {y:.1}H{RIGHT}\" stroke=\"#e9e9e4\"/>"));
            draw_text(svg, [LEFT - 6.0, y + 4.0], "end", label);
        }
        let every = self.x.ticks.len().div_ceil(9).max(1);
        let room_px = (RIGHT - LEFT) * every as f64 / (self.x.ticks.len() as f64);
        for (x, label) in self.x.ticks.iter().step_by(every).map(|(x, label)| (self.across(*x), label)) {
            svg.add(format_args!("<path d=\"M{x:.1} {BOTTOM}v4\" stroke=\"#8c8c8c\"/>"));
            let is_number = label.parse::<f64>().is_ok();
            draw_text(svg, [x, BOTTOM + 17.0], "middle", &shortened(label, if is_number { WIDTH } else { room_px }));
        }
        svg.add(format_args!("<path d=\"M{LEFT} {BOTTOM}H{RIGHT}\" stroke=\"#8c8c8c\"/>"));
    }

    fn draw(&self, svg: &mut Html, series: &Series) {
        let colour = series_colour(series.colour);
        svg.add(format_args!(
            "<g fill=\"{colour}\" stroke=\"{colour}\" stroke-width=\"1.5\" stroke-linejoin=\"round\">"
        ));
        for run in
            series.data.split(|datum| !(self.across(datum.x) + datum.y).is_finite()).filter(|run| !run.is_empty())
        {
            match series.mark {
                Mark::Line if run.len() > 1 => {
                    self.draw_band(svg, run);
                    self.draw_line(svg, run);
                }
                Mark::Bars { width } => self.draw_bars(svg, run, width),
                Mark::Dots => run.iter().for_each(|datum| self.draw_point(svg, datum, "r=\"3\" opacity=\".45\"")),
                Mark::Line | Mark::Points | Mark::JoinedPoints => {
                    if series.mark == Mark::JoinedPoints {
                        self.draw_line(svg, run);
                    }
                    run.iter().for_each(|datum| self.draw_point(svg, datum, "r=\"4\""));
                }
            }
        }
        svg.add("</g>");
    }

    fn draw_line(&self, svg: &mut Html, run: &[Datum]) {
        let points = self.points(run.iter().map(|datum| (datum.x, datum.y)));
        svg.add(format_args!("<polyline points=\"{points}\" fill=\"none\" stroke-width=\"2\"/>"));
    }

    fn draw_band(&self, svg: &mut Html, run: &[Datum]) {
        let intervals = run.iter().filter_map(|datum| Some((datum.x, finite_interval(datum)?)));
        let lows = intervals.clone().map(|(x, (low, _))| (x, low));
        let points = self.points(lows.chain(intervals.rev().map(|(x, (_, high))| (x, high))));
        svg.add(format_args!("<polygon points=\"{points}\" stroke=\"none\" opacity=\".18\"/>"));
    }

    fn draw_bars(&self, svg: &mut Html, run: &[Datum], width: f64) {
        let tops = run.iter().flat_map(|bin| [(bin.x - width / 2.0, bin.y), (bin.x + width / 2.0, bin.y)]);
        let feet = [(run[run.len() - 1].x + width / 2.0, 0.0), (run[0].x - width / 2.0, 0.0)];
        svg.add(format_args!("<polygon points=\"{}\" fill-opacity=\".2\"/>", self.points(tops.chain(feet))));
    }

    fn draw_point(&self, svg: &mut Html, datum: &Datum, look: &str) {
        let (x, y, value) = (self.across(datum.x), self.down(datum.y), number(datum.y));
        if let Some((low, high)) = finite_interval(datum).map(|(low, high)| (self.down(low), self.down(high))) {
            svg.add(format_args!("<path d=\"M{x:.1} {low:.1}h-4h8h-4V{high:.1}h-4h8\" fill=\"none\"/>"));
        }
        svg.add(format_args!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" {look} stroke=\"none\"><title>{value}</title></circle>"
        ));
    }
}

fn finite_interval(datum: &Datum) -> Option<(f64, f64)> {
    datum.interval.filter(|(low, high)| (low + high).is_finite())
}
