//! A value over two named axes, as a grid of colours.

use super::axis::{shortened, span};
use super::chart::{HEIGHT, WIDTH, draw_labels, draw_text, open_svg};
use super::{Html, number};

const LEFT: f64 = 66.0;
const RIGHT: f64 = WIDTH - 64.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = HEIGHT - 40.0;
/// It darkens all the way, so it needs no colour vision.
const RAMP: [[f64; 3]; 4] = [[255.0, 250.0, 230.0], [252.0, 200.0, 90.0], [225.0, 80.0, 60.0], [80.0, 15.0, 100.0]];

/// sRGB, from 0 for the least to 1 for the most.
pub fn heat_colour(share: f64) -> [u8; 3] {
    let level = 3.0 * share.clamp(0.0, 0.9999);
    let [low, high] = [0, 1].map(|next| glam::DVec3::from(RAMP[level as usize + next]));
    low.lerp(high, level.fract()).to_array().map(|channel| channel.round() as u8)
}

fn fill(share: f64) -> String {
    let [r, g, b] = if share.is_finite() { heat_colour(share) } else { [225; 3] };
    format!("#{r:02x}{g:02x}{b:02x}")
}

#[derive(Clone, Debug, Default)]
pub struct HeatMap {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub columns: Vec<String>,
    /// From the bottom up.
    pub rows: Vec<String>,
    /// Row after row. One that is not finite is grey.
    pub values: Vec<f64>,
}

impl HeatMap {
    pub fn figure(&self) -> Html {
        let (least, most) = span(self.values.iter().copied());
        let (columns, rows) = (self.columns.len().max(1), self.rows.len().max(1));
        let (width, height) = ((RIGHT - LEFT) / columns as f64, (BOTTOM - TOP) / rows as f64);
        let mut svg = open_svg(&self.title);
        for (index, value) in self.values.iter().enumerate().take(columns * rows) {
            let (x, y) = (LEFT + (index % columns) as f64 * width, BOTTOM - (index / columns + 1) as f64 * height);
            let (share, text) = ((value - least) / (most - least).max(f64::MIN_POSITIVE), number(*value));
            svg.add(format_args!(
                "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"{}\" \
                 shape-rendering=\"crispEdges\"><title>{text}</title></rect>",
                fill(share)
            ));
            if width > 7.0 * text.len() as f64 && height > 15.0 {
                let (x, y) = (x + width / 2.0, y + height / 2.0 + 4.0);
                let ink = if share > 0.6 { "#fff" } else { "#181a20" };
                svg.add(format_args!(
                    "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"middle\" style=\"fill:{ink}\">{text}</text>"
                ));
            }
        }
        let every = columns.div_ceil(6);
        for (index, name) in self.columns.iter().enumerate().step_by(every) {
            let at = [LEFT + (index as f64 + 0.5) * width, BOTTOM + 15.0];
            draw_text(&mut svg, at, "middle", &shortened(name, width * every as f64));
        }
        for (index, name) in self.rows.iter().enumerate().step_by(rows.div_ceil(12)) {
            let at = [LEFT - 5.0, BOTTOM - (index as f64 + 0.5) * height + 4.0];
            draw_text(&mut svg, at, "end", &shortened(name, LEFT - 18.0));
        }
        draw_labels(&mut svg, &self.x_label, &self.y_label, (LEFT + RIGHT) / 2.0);
        draw_key(&mut svg, least, most);
        Html::figure(&self.title, format_args!("{svg}</svg>"))
    }
}

fn draw_key(svg: &mut Html, least: f64, most: f64) {
    let (x, height) = (RIGHT + 8.0, (BOTTOM - TOP) / 24.0);
    for shade in 0..24 {
        let (y, fill) = (BOTTOM - f64::from(shade + 1) * height, fill(f64::from(shade) / 23.0));
        svg.add(format_args!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"10\" height=\"{height}\" fill=\"{fill}\" shape-rendering=\"crispEdges\"/>"
        ));
    }
    draw_text(svg, [x + 14.0, BOTTOM], "start", &number(least));
    draw_text(svg, [x + 14.0, TOP + 9.0], "start", &number(most));
}
