//! Draws the scene with egui: the ground as textures, one to a chunk, and the display list as shapes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bevy_egui::egui::emath::RectTransform;
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, FontId, Mesh, Painter, Rect, Shape, Stroke, TextureHandle, TextureOptions, pos2,
};

use super::look::{colour, pos};
use crate::error::Result;
use crate::level::Underlay;
use crate::level::import::load_picture;
use crate::map::{Map, Point};
use crate::scene::ground::{self, Chunk};
use crate::scene::{Align, Canvas, Colour, Figure, View};

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// Chunks out of view are kept until there are this many in all.
const MOST_CHUNKS: usize = 1024;
/// About a millisecond of work on new chunks, in which making a texel counts as so many cells.
const CELLS_A_FRAME: i64 = 600_000;
const CELLS_A_TEXEL: i64 = 12;
/// Every graphics adapter takes a texture of this side.
const LARGEST_TEXTURE: u32 = 2048;

fn area(view: &View, min: Point, max: Point) -> Rect {
    Rect::from_two_pos(pos(view.pixel(min)), pos(view.pixel(max)))
}

#[derive(Default)]
pub(super) struct Ground {
    /// Each one's texture, with the map's stamp when it was made.
    chunks: HashMap<Chunk, (u64, TextureHandle)>,
    /// Outdated in this frame, and drawn in it for the last time.
    replaced: Vec<TextureHandle>,
}

impl Ground {
    pub(super) fn paint(&mut self, painter: &Painter, map: &Map, view: &View, opacity: f32) {
        let sharp = View {
            px_per_m: view.px_per_m * f64::from(painter.pixels_per_point()),
            size: view.size * painter.pixels_per_point(),
            ..*view
        };
        let shown: Vec<Chunk> = ground::chunks(map, &sharp).collect();
        if self.chunks.len() > MOST_CHUNKS {
            self.chunks.retain(|chunk, _| shown.contains(chunk));
        }
        let (tint, mut cells_left) = (colour(Colour::rgb([255; 3]).faded(opacity)), CELLS_A_FRAME);
        let place = |chunk: Chunk| {
            let cells = chunk.cells(map);
            area(view, cells.min.as_dvec2() * map.cell_m(), (cells.max + 1).as_dvec2() * map.cell_m())
        };
        self.replaced.clear();
        for chunk in shown {
            let current = |chunk: Chunk| {
                let (stamp, texture) = self.chunks.get(&chunk)?;
                (*stamp == map.stamp(chunk.cells(map))).then(|| (chunk, texture.id()))
            };
            let mut source = std::iter::successors(Some(chunk), |chunk| chunk.coarser()).find_map(current);
            if source.is_none_or(|(source, _)| source != chunk) {
                painter.ctx().request_repaint();
                // A large map sharpens over a few frames as it is zoomed, where a coarser chunk can stand in meanwhile.
                if source.is_none() || cells_left > 0 {
                    let (cells, (size, bytes)) = (chunk.cells(map), chunk.picture(map));
                    let image = ColorImage::from_rgb(size, &bytes);
                    let texture = painter.ctx().load_texture("ground", image, TextureOptions::NEAREST);
                    cells_left -=
                        i64::from(cells.size().element_product()) + CELLS_A_TEXEL * (size[0] * size[1]) as i64;
                    // A new texture is blank for its first frame, so any other is drawn until the next.
                    let (new, old) = (texture.id(), self.chunks.insert(chunk, (map.stamp(cells), texture)));
                    source = source.or(Some((chunk, old.as_ref().map_or(new, |(_, old)| old.id()))));
                    self.replaced.extend(old.map(|(_, old)| old));
                }
            }
            if let Some((source, texture)) = source {
                let part = RectTransform::from_to(place(source), WHOLE).transform_rect(place(chunk));
                painter.image(texture, place(chunk), part, tint);
            }
        }
    }
}

/// A picture file as a texture, loaded once.
#[derive(Default)]
pub(super) struct Picture(Option<(PathBuf, Option<(TextureHandle, Point)>)>);

impl Picture {
    /// An error comes only the first time that a file is asked for.
    pub(super) fn load(&mut self, ctx: &egui::Context, file: &Path) -> Result<()> {
        if self.0.as_ref().is_some_and(|(loaded, _)| loaded == file) {
            return Ok(());
        }
        self.0 = Some((file.into(), None));
        let mut picture = load_picture(file).map_err(|error| error.in_file(file))?;
        let size = Point::new(f64::from(picture.width()), f64::from(picture.height()));
        if size.max_element() > f64::from(LARGEST_TEXTURE) {
            let reduced = (size * f64::from(LARGEST_TEXTURE) / size.max_element()).max(Point::ONE).as_uvec2();
            picture = image::imageops::thumbnail(&picture, reduced.x, reduced.y);
        }
        let image = ColorImage::from_rgba_unmultiplied([picture.width() as usize, picture.height() as usize], &picture);
        self.0 = Some((file.into(), Some((ctx.load_texture("picture", image, TextureOptions::LINEAR), size))));
        Ok(())
    }

    /// In the file's pixels.
    pub(super) fn size(&self) -> Option<Point> {
        Some(self.0.as_ref()?.1.as_ref()?.1)
    }

    pub(super) fn paint(&self, painter: &Painter, view: &View, Underlay { at, width_m, .. }: &Underlay) {
        if let Some((_, Some((texture, size)))) = &self.0 {
            painter.image(texture.id(), area(view, *at, *at + *size * *width_m / size.x), WHOLE, Color32::WHITE);
        }
    }
}

/// The colours met lately, since converting a translucent one takes longer than drawing a mark in it.
struct Inks([Option<(Colour, Color32)>; 1 << Inks::BITS]);

impl Default for Inks {
    fn default() -> Self {
        Self([None; _])
    }
}

impl Inks {
    const BITS: u32 = 10;

    fn of(&mut self, wanted: Colour) -> Color32 {
        let slot = &mut self.0[(u32::from_le_bytes(wanted.0).wrapping_mul(0x9e37_79b1) >> (32 - Self::BITS)) as usize];
        slot.take_if(|(known, _)| *known != wanted);
        slot.get_or_insert_with(|| (wanted, colour(wanted))).1
    }
}

/// A corner in the middle of each square, but that the outermost lie on the edge. No texture has to be sent.
fn wash(area: Rect, columns: usize, colours: &[Colour], inks: &mut Inks) -> Mesh {
    let rows = colours.len() / columns;
    let share = |nth: usize, count: usize| match nth {
        0 => 0.0,
        _ if nth == count - 1 => 1.0,
        _ => (nth as f32 + 0.5) / count as f32,
    };
    let across = Vec::from_iter((0..columns).map(|x| area.left() + area.width() * share(x, columns)));
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(colours.len());
    mesh.reserve_triangles(2 * colours.len());
    for (y, row) in colours.chunks_exact(columns).enumerate() {
        let down = area.top() + area.height() * share(y, rows);
        across.iter().zip(row).for_each(|(&x, &fill)| mesh.colored_vertex(pos2(x, down), inks.of(fill)));
    }
    for corner in (1..rows).flat_map(|y| y * columns + 1..(y + 1) * columns) {
        let [a, b, c, d] = [columns + 1, columns, 1, 0].map(|back| (corner - back) as u32);
        if [a, b, c, d].iter().any(|&index| colours[index as usize].0[3] > 0) {
            mesh.indices.extend([a, b, c, c, b, d]);
        }
    }
    mesh
}

pub(super) fn paint(painter: &Painter, canvas: Canvas) {
    let mut shapes: Vec<Shape> = Vec::with_capacity(canvas.figures.len());
    // Runs of plain boxes, as in a heat map, go into one mesh.
    let (mut mesh, mut inks) = (Mesh::default(), Inks::default());
    for figure in canvas.figures {
        let shape = match figure {
            Figure::Box { min, max, rounding: 0.0, fill } => {
                mesh.add_colored_rect(Rect::from_min_max(pos(min), pos(max)), inks.of(fill));
                continue;
            }
            Figure::Box { min, max, rounding, fill } => {
                Shape::rect_filled(Rect::from_min_max(pos(min), pos(max)), rounding, inks.of(fill))
            }
            Figure::Circle { centre, radius, fill } => Shape::circle_filled(pos(centre), radius, inks.of(fill)),
            Figure::Convex { mut corners, fill } => {
                // egui smooths the edges only of shapes that run clockwise.
                if corners.windows(3).map(|bend| (bend[1] - bend[0]).perp_dot(bend[2] - bend[1])).sum::<f32>() < 0.0 {
                    corners.reverse();
                }
                Shape::convex_polygon(corners.into_iter().map(pos).collect(), inks.of(fill), Stroke::NONE)
            }
            Figure::Fan { centre, rim, fill } => {
                let (mut fan, count) = (Mesh::default(), rim.len() as u32);
                rim.into_iter().chain([centre]).for_each(|point| fan.colored_vertex(pos(point), inks.of(fill)));
                (0..count).for_each(|index| fan.add_triangle(count, index, (index + 1) % count));
                Shape::mesh(fan)
            }
            Figure::Wash { min, max, columns, colours } => {
                Shape::mesh(wash(Rect::from_min_max(pos(min), pos(max)), columns, &colours, &mut inks))
            }
            Figure::Line { mut points, closed, width, colour: ink } => {
                // egui draws spikes where points all but coincide.
                points.dedup_by(|next, last| next.distance_squared(*last) < 0.25);
                let (points, stroke) = (points.into_iter().map(pos).collect(), Stroke::new(width, inks.of(ink)));
                if closed { Shape::closed_line(points, stroke) } else { Shape::line(points, stroke) }
            }
            Figure::Text { at, align, size, text, colour: ink } => {
                let anchor = match align {
                    Align::Left => Align2::LEFT_CENTER,
                    Align::Centre => Align2::CENTER_CENTER,
                    Align::Right => Align2::RIGHT_CENTER,
                };
                painter.fonts_mut(|fonts| {
                    Shape::text(fonts, pos(at), anchor, text, FontId::proportional(size), inks.of(ink))
                })
            }
        };
        if !mesh.is_empty() {
            shapes.push(Shape::mesh(std::mem::take(&mut mesh)));
        }
        shapes.push(shape);
    }
    shapes.push(Shape::mesh(mesh));
    painter.extend(shapes);
}
