//! Turns a page into pixels.

use tiny_skia::{
    ColorU8, FillRule, FilterQuality, IntSize, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, Rect, SpreadMode,
    Stroke, Transform,
};

use super::ground::Ground;
use super::lettering::{BASELINE, EM, Glyphs, printable};
use super::page::Page;
use crate::scene::{Align, Colour, Figure, Pixel, theme};

#[derive(Default)]
pub(super) struct Painter {
    glyphs: Glyphs,
    /// One for each panel.
    grounds: Vec<Ground>,
}

/// A picture of the backdrop. Whatever is painted on it, it stays opaque.
pub(super) fn blank([width, height]: [u32; 2]) -> Pixmap {
    let size = IntSize::from_wh(width, height);
    size.and_then(|size| Pixmap::from_vec(theme::BACKDROP.0.repeat((width * height) as usize), size))
        .expect("sizes are checked before painting")
}

impl Painter {
    pub(super) fn paint(&mut self, page: &Page) -> Pixmap {
        let mut picture = blank(page.size);
        self.grounds.resize_with(page.panels.len(), Ground::default);
        for (panel, ground) in page.panels.iter().zip(&mut self.grounds) {
            // Painting a panel apart is the cheapest way to cut its figures off at its edge.
            let (mut part, corner) = (ground.picture(&panel.map, &panel.view).clone(), panel.view.corner);
            let shift = Transform::from_translate(-corner.x, -corner.y);
            panel.figures.iter().for_each(|figure| draw(&mut part, &mut self.glyphs, figure, shift));
            let rows = picture.data_mut().chunks_exact_mut(4 * page.size[0] as usize).skip(corner.y as usize);
            for (row, part_row) in rows.zip(part.data().chunks_exact(4 * part.width() as usize)) {
                let row = row.get_mut(4 * corner.x as usize..).unwrap_or_default();
                let length = row.len().min(part_row.len());
                row[..length].copy_from_slice(&part_row[..length]);
            }
        }
        page.surround.iter().for_each(|figure| draw(&mut picture, &mut self.glyphs, figure, Transform::identity()));
        picture
    }
}

fn draw(picture: &mut Pixmap, glyphs: &mut Glyphs, figure: &Figure, shift: Transform) {
    let mut fill = |path: Option<&Path>, colour: &Colour, place: Transform| {
        path.into_iter().for_each(|path| picture.fill_path(path, &paint(*colour), FillRule::Winding, place, None));
    };
    match figure {
        Figure::Convex { corners: points, fill: colour } | Figure::Fan { rim: points, fill: colour, .. } => {
            fill(polyline(points, true).as_ref(), colour, shift);
        }
        Figure::Circle { centre, radius, fill: colour } => {
            fill(PathBuilder::from_circle(centre.x, centre.y, *radius).as_ref(), colour, shift);
        }
        Figure::Box { min, max, rounding, fill: colour } if *rounding > 0.0 => {
            fill(rounded_box(*min, *max, *rounding).as_ref(), colour, shift);
        }
        Figure::Box { min, max, fill: colour, .. } => {
            let [min, max] = [min, max].map(|corner| corner.round() + Pixel::new(shift.tx, shift.ty));
            if let Some(rect) = Rect::from_ltrb(min.x, min.y, max.x, max.y).filter(|_| min.cmplt(max).all()) {
                picture.fill_rect(rect, &Paint { anti_alias: false, ..paint(*colour) }, Transform::identity(), None);
            }
        }
        Figure::Wash { min, max, columns, colours } => {
            let Some((grid, rect)) = wash(*columns, colours).zip(Rect::from_ltrb(min.x, min.y, max.x, max.y)) else {
                return;
            };
            let place = Transform::from_scale(rect.width() / grid.width() as f32, rect.height() / grid.height() as f32)
                .post_translate(min.x, min.y);
            let shader = Pattern::new(grid.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, place);
            picture.fill_rect(rect, &Paint { shader, anti_alias: false, ..Paint::default() }, shift, None);
        }
        Figure::Line { points, closed, width, colour } => {
            let stroke = Stroke { width: *width, line_join: LineJoin::Bevel, ..Stroke::default() };
            if let Some(path) = polyline(points, *closed) {
                picture.stroke_path(&path, &paint(*colour), &stroke, shift, None);
            }
        }
        Figure::Text { at, align, size, text, colour } => {
            let (text, zoom) = (printable(text), size / EM);
            let before = match align {
                Align::Left => 0.0,
                Align::Centre => 0.5,
                Align::Right => 1.0,
            };
            let mut x = at.x - before * theme::text_width(*size, &text);
            for letter in text.chars() {
                let place = shift.pre_translate(x, at.y + BASELINE * size).pre_scale(zoom, zoom);
                let glyph = glyphs.get(letter);
                glyph.shapes.iter().for_each(|shape| fill(Some(shape), colour, place));
                x += glyph.advance * zoom;
            }
        }
    }
}

/// A pixel for each colour.
pub(super) fn wash(columns: usize, colours: &[Colour]) -> Option<Pixmap> {
    let mut grid = Pixmap::new(columns as u32, (colours.len() / columns) as u32)?;
    for (pixel, &Colour([r, g, b, a])) in grid.pixels_mut().iter_mut().zip(colours) {
        *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
    }
    Some(grid)
}

fn paint(Colour([r, g, b, a]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

fn polyline(points: &[Pixel], closed: bool) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::with_capacity(points.len() + 1, points.len());
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    if closed {
        path.close();
    }
    path.finish()
}

fn rounded_box(min: Pixel, max: Pixel, rounding: f32) -> Option<Path> {
    let radius = rounding.min((max - min).min_element() / 2.0);
    let corners = [min, Pixel::new(max.x, min.y), max, Pixel::new(min.x, max.y)];
    let mut path = PathBuilder::new();
    path.move_to(min.x, min.y + radius);
    for (corner, onward) in corners.into_iter().zip([Pixel::X, Pixel::Y, Pixel::NEG_X, Pixel::NEG_Y]) {
        let (from, to) = (corner + onward.perp() * radius, corner + onward * radius);
        path.line_to(from.x, from.y);
        path.quad_to(corner.x, corner.y, to.x, to.y);
    }
    path.close();
    path.finish()
}
