//! Writes a page as SVG, with shapes and text that a drawing program can edit.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::lettering::{BASELINE, printable};
use super::page::{Page, Panel};
use crate::map::{Cell, CellBox, Map};
use crate::report::base64;
use crate::scene::{Align, Colour, Figure, Pixel, theme};
use crate::units::trimmed;

/// With more cells than this in view, the ground is a picture.
const MOST_DRAWN_CELLS: i32 = 1_000_000;

pub(super) fn write(page: &Page, out: &mut impl Write) -> io::Result<()> {
    let [width, height] = page.size;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Ubuntu, Helvetica, Arial, sans-serif" stroke-linejoin="round">"#
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" {}/>"#, ink("fill", theme::BACKDROP))?;
    for (index, panel) in page.panels.iter().enumerate() {
        let area = rectangle(panel.view.corner, panel.view.corner + panel.view.size);
        writeln!(out, r#"<clipPath id="panel{index}"><rect {area}/></clipPath><g clip-path="url(#panel{index})">"#)?;
        ground(panel, &area, out)?;
        panel.figures.iter().try_for_each(|figure| writeln!(out, "{}", element(figure)))?;
        writeln!(out, "</g>")?;
    }
    page.surround.iter().try_for_each(|figure| writeln!(out, "{}", element(figure)))?;
    writeln!(out, "</svg>")
}

fn ground(Panel { view, map, .. }: &Panel, area: &str, out: &mut impl Write) -> io::Result<()> {
    let cells = view.cells(map);
    if cells.size().element_product() > MOST_DRAWN_CELLS {
        let png = super::encode::png(&super::ground::paint(map, view))?;
        return writeln!(out, r#"<image {area} xlink:href="data:image/png;base64,{}"/>"#, base64(&png));
    }
    let (origin, cell_px) = (view.pixel(crate::map::Point::ZERO), map.cell_m() * view.px_per_m);
    let place = format!("matrix({cell_px} 0 0 {} {} {})", -cell_px, origin.x, origin.y);
    writeln!(out, r#"<g transform="{place}" shape-rendering="crispEdges">"#)?;
    for (terrain, path) in terrain_paths(map, cells) {
        writeln!(
            out,
            r#"<path {} d="{path}"/>"#,
            ink("fill", Colour::rgb(map.terrains()[usize::from(terrain)].colour))
        )?;
    }
    writeln!(out, "</g>")
}

/// A path for each terrain, in cells. Rows that are alike are drawn as one.
fn terrain_paths(map: &Map, cells: CellBox) -> BTreeMap<u8, String> {
    let row = |y: i32| (cells.min.x..=cells.max.x).map(|x| map.terrain_id(Cell::new(x, y)).0).collect();
    let rows: Vec<Vec<u8>> = (cells.min.y..=cells.max.y).map(row).collect();
    let (mut paths, mut y) = (BTreeMap::<u8, String>::new(), cells.min.y);
    for band in rows.chunk_by(|a, b| a == b) {
        let (mut x, height) = (cells.min.x, band.len() as i32);
        for run in band[0].chunk_by(|a, b| a == b) {
            let width = run.len() as i32;
            *paths.entry(run[0]).or_default() += &format!("M{x} {y}h{width}v{height}h-{width}z");
            x += width;
        }
        y += height;
    }
    paths
}

fn element(figure: &Figure) -> String {
    match figure {
        Figure::Convex { corners: rim, fill } | Figure::Fan { rim, fill, .. } => {
            format!(r#"<polygon points="{}" {}/>"#, list(rim), ink("fill", *fill))
        }
        Figure::Circle { centre, radius, fill } => {
            let [x, y, radius] = [centre.x, centre.y, *radius].map(number);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#, ink("fill", *fill))
        }
        Figure::Box { min, max, rounding, fill } => {
            let edge = if *rounding > 0.0 {
                format!(r#"rx="{}""#, number(*rounding))
            } else {
                r#"shape-rendering="crispEdges""#.into()
            };
            format!("<rect {} {edge} {}/>", rectangle(*min, *max), ink("fill", *fill))
        }
        Figure::Wash { min, max, columns, colours } => {
            let png = super::paint::wash(*columns, colours).and_then(|grid| grid.encode_png().ok()).unwrap_or_default();
            let (area, data) = (rectangle(*min, *max), base64(&png));
            format!(r#"<image {area} preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/>"#)
        }
        Figure::Line { points, closed, width, colour } => format!(
            r#"<{} points="{}" fill="none" stroke-width="{}" {}/>"#,
            if *closed { "polygon" } else { "polyline" },
            list(points),
            number(*width),
            ink("stroke", *colour)
        ),
        Figure::Text { at, align, size, text, colour } => {
            let anchor = match align {
                Align::Left => "start",
                Align::Centre => "middle",
                Align::Right => "end",
            };
            let [x, y, size] = [at.x, at.y + BASELINE * size, *size].map(number);
            let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let fill = ink("fill", *colour);
            format!(r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" {fill}>{text}</text>"#)
        }
    }
}

fn number(value: f32) -> String {
    trimmed(value.into(), 2)
}

fn list(points: &[Pixel]) -> String {
    points.iter().map(|point| format!("{},{}", number(point.x), number(point.y))).collect::<Vec<_>>().join(" ")
}

fn rectangle(min: Pixel, max: Pixel) -> String {
    let [x, y, width, height] = [min.x, min.y, max.x - min.x, max.y - min.y].map(number);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// `role` is `fill` or `stroke`.
fn ink(role: &str, Colour([r, g, b, a]): Colour) -> String {
    let opacity =
        if a < 255 { format!(r#" {role}-opacity="{}""#, number(f32::from(a) / 255.0)) } else { String::new() };
    format!(r##"{role}="#{r:02x}{g:02x}{b:02x}"{opacity}"##)
}
