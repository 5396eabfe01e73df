//! What a gesture would do, drawn over the map before it is done.

use super::sketch::{Form, Sketch};
use super::{CLICK_PX, Copied, Editor, Gesture, Kind, Tool, picking, placing, zoning};
use crate::app::studio::{Selection, Studio};
use crate::level::{Clip, Level, Shape, Thing};
use crate::map::{Cell, CellBox, Point, TerrainId};
use crate::scene::{Canvas, Colour, Pixel, Symbol, View, theme};
use crate::units::hour_text;

/// A figure that spans more cells than this is previewed by its edge alone.
const MOST_CELLS: i64 = 300_000;
const MOST_STARTS: usize = 2000;

struct Pen<'a> {
    canvas: &'a mut Canvas,
    view: &'a View,
    sketch: &'a Sketch<'a>,
}

impl Pen<'_> {
    /// Cells that follow each other along a row are drawn as one.
    fn cells(&mut self, cells: &[(Cell, TerrainId)]) {
        let map = self.sketch.map;
        for run in cells.chunk_by(|a, b| a.0 + Cell::X == b.0 && a.1 == b.1) {
            let [a, b] =
                [run[0].0, run[run.len() - 1].0 + 1].map(|corner| self.view.pixel(corner.as_dvec2() * map.cell_m()));
            let colour =
                map.terrains().get(usize::from(run[0].1.0)).map_or(theme::INK, |terrain| Colour::rgb(terrain.colour));
            self.canvas.rectangle(a, b, 0.0, colour.faded(0.75));
        }
    }

    /// On a pale line, so that it shows over walls too.
    fn edge(&mut self, places: &[Point], closed: bool) {
        let points = places.iter().chain(places.first().filter(|_| closed)).map(|&place| self.view.pixel(place));
        self.canvas.line(points.clone(), 3.5, theme::PLATE.faded(0.8));
        self.canvas.line(points, 1.5, theme::ACCENT);
    }

    fn frame(&mut self, area: CellBox) {
        let [from, to] = [area.min, area.max + 1].map(|corner| corner.as_dvec2() * self.sketch.map.cell_m());
        self.edge(&Shape::Rectangle { from, to }.ring(), true);
    }

    fn clip(&mut self, clip: impl FnOnce() -> Clip, area: CellBox) {
        if area.size().as_i64vec2().element_product() <= MOST_CELLS {
            self.cells(&clip().cells_on(self.sketch.map, area.min));
        }
        self.frame(area);
    }

    fn ring(&mut self, centre: Point, radius_px: f64) {
        self.edge(&Shape::Circle { centre, radius_m: radius_px / self.view.px_per_m }.ring(), true);
    }

    /// Beside a place, but never off the map's area.
    fn tag(&mut self, near: Point, text: String) {
        let half = Pixel::new(self.canvas.text_width(14.0, &text) / 2.0 + 8.0, 12.0);
        let at = (self.view.pixel(near) + Pixel::new(half.x + 10.0, -22.0))
            .min(self.view.corner + self.view.size - half)
            .max(self.view.corner + half);
        self.canvas.tag(at, 14.0, text, theme::INK);
    }

    /// Rings where a thing starts, and shows how far a cat goes and where a person does.
    fn thing(&mut self, level: &Level, index: usize) {
        let Some(thing) = level.things.get(index) else { return };
        let places = placing::places(thing);
        places.iter().take(MOST_STARTS).for_each(|&at| self.ring(at, if places.len() > 1 { 9.0 } else { 13.0 }));
        match *thing {
            Thing::Cat { at } => {
                let range = Shape::Circle { centre: at, radius_m: level.params.cat_range_m }.ring();
                self.canvas.ring(range.into_iter().map(|place| self.view.pixel(place)), 1.0, theme::ACCENT);
            }
            Thing::Person { at, ref routine, .. } => {
                let round = [at].into_iter().chain(routine.iter().map(|stop| stop.at)).chain([at]);
                let round = Vec::from_iter(round.map(|place| self.view.pixel(place)));
                round.windows(2).for_each(|leg| self.canvas.dashes(leg[0], leg[1], 1.4, theme::PERSON));
                for (stop, at) in routine.iter().zip(&round[1..]) {
                    self.canvas.circle(*at, 5.0, theme::PERSON);
                    self.canvas.tag(*at - Pixel::Y * 16.0, 12.0, hour_text(stop.hour), theme::PERSON);
                }
            }
            _ => {}
        }
    }

    fn figure(&mut self, points: &[Point], terrain: TerrainId) {
        let sketch = self.sketch;
        let span = CellBox::around(points.iter().map(|&point| sketch.map.cell_at(point)))
            .map(|span| span.within(sketch.map.bounds()));
        let is_small = span.is_some_and(|span| span.size().as_i64vec2().element_product() <= MOST_CELLS);
        if sketch.tool.paints() && (is_small || sketch.form() == Some(Form::Segment)) {
            self.cells(&Vec::from_iter(sketch.cells(points).into_iter().map(|cell| (cell, terrain))));
        }
        self.edge(&sketch.edge(points), sketch.form() != Some(Form::Segment));
        points.iter().for_each(|&point| self.canvas.circle(self.view.pixel(point), 3.0, theme::ACCENT));
    }
}

impl Editor {
    pub(super) fn preview(&self, canvas: &mut Canvas, studio: &Studio, pointer: Option<Point>, shift: bool) {
        let (level, sketch) = (studio.level(), self.sketch(studio));
        let mut pen = Pen { canvas, view: &studio.camera.view, sketch: &sketch };
        self.mark_selection(&mut pen, studio);
        match (&self.gesture, pointer) {
            (Gesture::Measured(points), _) => {
                pen.figure(points, TerrainId::OPEN);
                pen.tag(points[1], sketch.measure(points));
            }
            (Gesture::Figure { points, typed, .. }, _) => {
                let last = points[points.len() - 1];
                let towards = pointer.map_or(last, |pointer| sketch.next_point(last, pointer, shift));
                let points = [&points[..], &[sketch.typed_point(last, towards, typed).unwrap_or(towards)]].concat();
                pen.figure(&points, self.settings.terrain);
                let typing = if typed.is_empty() { String::new() } else { format!("{typed}|  and Enter:  ") };
                let mut words = typing + &sketch.measure(&points);
                if self.tool == Tool::Place {
                    let traps = placing::places(&self.settings.traps(points[0], points[1]));
                    traps.iter().for_each(|&at| Symbol::Trap { sprung: false }.draw(pen.canvas, pen.view.pixel(at)));
                    words += &format!(": {} traps", traps.len());
                }
                pen.tag(pointer.unwrap_or(last), words);
            }
            (_, None) => {}
            (Gesture::Routine(_), Some(at)) => pen.tag(at, "Click the next stop, or press Enter".into()),
            (Gesture::CarryingStop { .. }, Some(at)) => pen.ring(at, 6.0),
            (Gesture::Pasting(Copied::Zone(zone)), Some(at)) => {
                pen.edge(&zoning::centred(&zone.shape, at, &sketch).ring(), true);
                pen.tag(at, "Click to paste".into());
            }
            (Gesture::Pasting(Copied::Clip(clip)), Some(at)) => {
                pen.clip(|| clip.clone(), clip.around(sketch.map.cell_at(at)));
                pen.tag(at, "Click to paste".into());
            }
            (&Gesture::Carrying { what, from }, Some(at)) if from.distance(at) * sketch.px_per_m > CLICK_PX => {
                match what {
                    Selection::Area(area) => {
                        pen.clip(|| Clip::of(level, area), picking::landing(&sketch, area, from, at))
                    }
                    Selection::Zone(index) => level
                        .zones
                        .get(index)
                        .into_iter()
                        .for_each(|zone| pen.edge(&zone.shape.moved(|point| point + at - from).ring(), true)),
                    _ => {
                        pen.ring(at, 10.0);
                        pen.tag(at, "Move here".into());
                    }
                }
            }
            (_, Some(at)) => match self.tool {
                Tool::Brush | Tool::Eraser => {
                    pen.ring(sketch.snap(at), (sketch.thickness_m() * sketch.px_per_m / 2.0).max(2.0))
                }
                Tool::Door | Tool::Hole => {
                    let cells = sketch.opening(at);
                    pen.cells(&cells);
                    CellBox::around(cells.iter().map(|(cell, _)| *cell)).into_iter().for_each(|area| pen.frame(area));
                }
                _ if sketch.form().is_some() => pen.canvas.circle(pen.view.pixel(sketch.snap(at)), 3.0, theme::ACCENT),
                _ => {}
            },
        }
    }

    fn mark_selection(&self, pen: &mut Pen, studio: &Studio) {
        let level = studio.level();
        match studio.selection {
            Selection::Area(area) => pen.frame(area),
            Selection::Zone(index) => {
                level.zones.get(index).into_iter().for_each(|zone| pen.edge(&zone.shape.ring(), true))
            }
            Selection::Thing(index) => {
                pen.thing(level, index);
                let abroad = studio.frame().neighbours.iter().filter(|neighbour| neighbour.origin == index);
                abroad.for_each(|neighbour| pen.ring(neighbour.at, 13.0));
            }
            Selection::Animal(_) | Selection::Nothing => {}
        }
        if self.tool == Tool::Place && !matches!(self.settings.kind, Kind::Nest | Kind::Trap | Kind::Exit) {
            // Founders, cats, people and vehicles move off, so their starts would not be seen.
            let noun = self.settings.thing(Point::ZERO).noun();
            let starts = level.things.iter().filter(|thing| thing.noun() == noun).filter_map(Thing::at);
            starts.take(MOST_STARTS).for_each(|at| pen.ring(at, 10.0));
        }
        if matches!(self.tool, Tool::Mouse | Tool::Scatter | Tool::Area) {
            for thing in level.things.iter().take(MOST_STARTS) {
                if let Thing::Mouse { at, sex, .. } = thing {
                    let ring = Shape::Circle { centre: *at, radius_m: 6.0 / pen.view.px_per_m }.ring();
                    pen.canvas.ring(
                        ring.into_iter().step_by(4).map(|place| pen.view.pixel(place)),
                        1.8,
                        theme::coat(*sex),
                    );
                }
            }
        }
    }
}
