//! The paths on their maps, with a panel for each level or, if there are several navigators, for each on each level.

use super::{Outcome, Run};
use crate::error::{Error, Result};
use crate::map::Point;
use crate::scene::{self, Align, Canvas, Colour, Pixel, View, theme};
use crate::video::Plate;

const STEERED: Colour = theme::SENSOR;
const ESCAPING: Colour = theme::WARNING;
const WIDTH: f32 = 1500.0;
const MARGIN: f32 = 14.0;
/// Above each map for its name, and below it for its scale.
const BAND: f32 = 26.0;
const MOST_PANELS: usize = 120;

/// A PNG file. There is at least one outcome and one pilot.
pub(crate) fn picture(outcomes: &[Outcome], pilots: &[&str]) -> Result<Vec<u8>> {
    let panels = outcomes.iter().flat_map(|outcome| pilots.iter().map(move |&pilot| (outcome, pilot)));
    let panels = Vec::from_iter(panels.take(MOST_PANELS));
    let columns = match (outcomes.len(), pilots.len()) {
        (2.., 2..=4) => pilots.len(),
        _ => (panels.len() as f32).sqrt().ceil().min(3.0) as usize,
    };
    let width = (WIDTH - MARGIN) / columns as f32 - MARGIN;
    let (mut plate, mut canvas, mut top) = (Plate::default(), Canvas::new(1.0), 1.5 * BAND);
    legend(&mut canvas, Pixel::new(MARGIN, 0.8 * BAND));
    for row in panels.chunks(columns) {
        let size_m = |outcome: &Outcome| outcome.course.level.map.size_m();
        let tallest = row.iter().map(|(outcome, _)| size_m(outcome).y / size_m(outcome).x).fold(0.1, f64::max);
        let size = Pixel::new(width, width * tallest.min(1.0) as f32).floor();
        for (column, &(outcome, pilot)) in row.iter().enumerate() {
            let corner = Pixel::new(MARGIN + column as f32 * (width + MARGIN), top + BAND).floor();
            let view = View::fitting(Point::ZERO, size_m(outcome), corner, size, 0.0);
            let (reached, runs) =
                (outcome.of(pilot).filter(|run| run.trial.reached).count(), outcome.of(pilot).count());
            let heading = format!("{}, {pilot}: {reached} of {runs} reached", outcome.course.name());
            Plate::label(&mut canvas, corner - Pixel::Y * 0.45 * BAND, 15.0, &heading, width);
            scene::scale_bar(&mut canvas, &view, corner + Pixel::new(1.0, size.y + 0.5 * BAND));
            plate.add(&outcome.course.level.map, view, paths(&view, outcome.of(pilot)));
        }
        top += size.y + 2.0 * BAND + 0.5 * MARGIN;
    }
    plate
        .png([WIDTH as u32, top as u32], canvas)
        .map_err(|error| Error::other(format!("cannot draw the paths: {error}")))
}

fn paths<'a>(view: &View, runs: impl Iterator<Item = &'a Run> + Clone) -> Canvas {
    let (mut canvas, drawn) = (Canvas::new(1.0), runs.filter(|run| !run.trace.is_empty()));
    for run in drawn.clone() {
        let mut last = run.task.from;
        for stretch in run.trace.chunk_by(|a, b| a.1 == b.1) {
            let places = std::iter::once(last).chain(stretch.iter().map(|(at, _)| *at));
            canvas.line(
                places.map(|at| view.pixel(at)),
                1.3,
                if stretch[0].1 { ESCAPING } else { STEERED }.faded(0.65),
            );
            last = stretch[stretch.len() - 1].0;
        }
    }
    for run in drawn {
        start(&mut canvas, view.pixel(run.task.from));
        goal(&mut canvas, view.pixel(run.task.to));
        if !run.trial.reached {
            cross(&mut canvas, view.pixel(run.trace[run.trace.len() - 1].0));
        }
    }
    canvas
}

fn start(canvas: &mut Canvas, at: Pixel) {
    canvas.circle(at, 2.2, theme::INK);
}

fn goal(canvas: &mut Canvas, at: Pixel) {
    canvas.circle(at, 6.0, theme::BACKDROP);
    canvas.circle(at, 4.5, theme::ACCENT);
}

fn cross(canvas: &mut Canvas, at: Pixel) {
    for arm in [Pixel::new(4.0, 4.0), Pixel::new(4.0, -4.0)] {
        canvas.line([at - arm, at + arm], 2.0, theme::HEART);
    }
}

fn legend(canvas: &mut Canvas, mut at: Pixel) {
    fn dash(canvas: &mut Canvas, at: Pixel, colour: Colour) {
        canvas.line([at - Pixel::X * 9.0, at + Pixel::X * 9.0], 2.5, colour);
    }
    type Mark = fn(&mut Canvas, Pixel);
    let keys: [(&str, Mark); 5] = [
        ("start", start),
        ("goal", goal),
        ("path", |canvas, at| dash(canvas, at, STEERED)),
        ("path chosen by the escape routine", |canvas, at| dash(canvas, at, ESCAPING)),
        ("gave up", cross),
    ];
    for (words, mark) in keys {
        mark(canvas, at + Pixel::X * 9.0);
        canvas.text(at + Pixel::X * 24.0, Align::Left, 15.0, words, theme::INK);
        at.x += canvas.text_width(15.0, words) + 46.0;
    }
}
