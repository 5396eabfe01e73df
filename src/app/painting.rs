//! Draws the scene with egui: the ground as textures, one to a chunk, and the display list as shapes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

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
/// Every graphics adapter takes a texture of this side.
const LARGEST_TEXTURE: u32 = 2048;

fn area(view: &View, min: Point, max: Point) -> Rect {
    Rect::from_two_pos(pos(view.pixel(min)), pos(view.pixel(max)))
}

/// Each chunk's texture, with the map's stamp when it was made.
#[derive(Default)]
pub(super) struct Ground(HashMap<Chunk, (u64, TextureHandle)>);

impl Ground {
    pub(super) fn paint(&mut self, painter: &Painter, map: &Map, view: &View, opacity: f32) {
        let sharp = View {
            px_per_m: view.px_per_m * f64::from(painter.pixels_per_point()),
            size: view.size * painter.pixels_per_point(),
            ..*view
        };
        let shown: Vec<Chunk> = ground::chunks(map, &sharp).collect();
        if self.0.len() > MOST_CHUNKS {
            self.0.retain(|chunk, _| shown.contains(chunk));
        }
        for chunk in shown {
            let cells = chunk.cells(map);
            let stamp = map.stamp(cells);
            if self.0.get(&chunk).is_none_or(|(made, _)| *made != stamp) {
                let (size, bytes) = chunk.picture(map);
                self.0.insert(
                    chunk,
                    (
                        stamp,
                        painter.ctx().load_texture(
                            "ground",
                            ColorImage::from_rgb(size, &bytes),
                            TextureOptions::NEAREST,
                        ),
                    ),
                );
            }
            let [min, max] = [cells.min, cells.max + 1].map(|corner| corner.as_dvec2() * map.cell_m());
            painter.image(
                self.0[&chunk].1.id(),
                area(view, min, max),
                WHOLE,
                colour(Colour::rgb([255; 3]).faded(opacity)),
            );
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

pub(super) fn paint(painter: &Painter, canvas: Canvas) {
    let mut shapes: Vec<Shape> = Vec::with_capacity(canvas.figures.len());
    // Runs of plain boxes, as in a heat map, go into one mesh.
    let mut mesh = Mesh::default();
    for figure in canvas.figures {
        let shape = match figure {
            Figure::Box { min, max, rounding: 0.0, fill } => {
                mesh.add_colored_rect(Rect::from_min_max(pos(min), pos(max)), colour(fill));
                continue;
            }
            Figure::Box { min, max, rounding, fill } => {
                Shape::rect_filled(Rect::from_min_max(pos(min), pos(max)), rounding, colour(fill))
            }
            Figure::Circle { centre, radius, fill } => Shape::circle_filled(pos(centre), radius, colour(fill)),
            Figure::Convex { mut corners, fill } => {
                // egui smooths the edges only of shapes that run clockwise.
                if corners.windows(3).map(|bend| (bend[1] - bend[0]).perp_dot(bend[2] - bend[1])).sum::<f32>() < 0.0 {
                    corners.reverse();
                }
                Shape::convex_polygon(corners.into_iter().map(pos).collect(), colour(fill), Stroke::NONE)
            }
            Figure::Fan { centre, rim, fill } => {
                let (mut fan, count) = (Mesh::default(), rim.len() as u32);
                rim.into_iter().chain([centre]).for_each(|point| fan.colored_vertex(pos(point), colour(fill)));
                (0..count).for_each(|index| fan.add_triangle(count, index, (index + 1) % count));
                Shape::mesh(fan)
            }
            Figure::Line { mut points, closed, width, colour: ink } => {
                // egui draws spikes where points all but coincide.
                points.dedup_by(|next, last| next.distance_squared(*last) < 0.25);
                let (points, stroke) = (points.into_iter().map(pos).collect(), Stroke::new(width, colour(ink)));
                if closed { Shape::closed_line(points, stroke) } else { Shape::line(points, stroke) }
            }
            Figure::Text { at, align, size, text, colour: ink } => {
                let anchor = match align {
                    Align::Left => Align2::LEFT_CENTER,
                    Align::Centre => Align2::CENTER_CENTER,
                    Align::Right => Align2::RIGHT_CENTER,
                };
                painter.fonts_mut(|fonts| {
                    Shape::text(fonts, pos(at), anchor, text, FontId::proportional(size), colour(ink))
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
