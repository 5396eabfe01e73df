//! Floor plans as pictures: dark pixels are wall, and a named colour is its terrain.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use glam::DVec3;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::grid::{Codes, Grid};
use super::legend::{listing, terrain_called};
use super::table::checked_size;
use super::{Content, Format, ImportOptions};
use crate::error::{Error, Result};
use crate::files;
use crate::map::{Cell, CellBox, Terrain, TerrainId};

pub(super) const FORMAT: Format = Format {
    name: "PNG, JPEG and PGM pictures",
    endings: &["png", "jpg", "jpeg", "pgm", "ppm", "pbm", "pnm"],
    recognises: |source| format_of(&source.bytes).is_some(),
    read: |source, _| decode(&source.bytes).map(Content::Picture),
};

/// The codes of pixels that have no named colour.
const INK: &str = "ink";
pub(super) const BACKGROUND: &str = "background";

const USUAL_THRESHOLD: f64 = 0.5;
/// The least share of ink in a pixel of a thin line.
pub(in crate::level) const FAINTEST_LINE: f64 = 0.25;
/// As many as an exported map can have.
const MOST_FLAT_COLOURS: usize = Terrain::MAX_PER_MAP;
/// How far in RGB a scan's or a JPEG's pixel may stray from its colour.
const TOLERANCE: f64 = 48.0;
const MOST_MAIN_COLOURS: usize = 12;

type Colour = [u8; 3];

pub(super) struct Picture {
    pixels: RgbaImage,
    /// Whether its compression has shifted its colours.
    lossy: bool,
}

impl Picture {
    pub(super) fn size(&self) -> Cell {
        Cell::new(self.pixels.width() as i32, self.pixels.height() as i32)
    }

    /// Whether it is a drawing, in which two colours that are alike may yet mean different things.
    fn is_flat(&self, colours: usize) -> bool {
        !self.lossy && colours <= MOST_FLAT_COLOURS
    }
}

/// A picture the right way up, or a refusal if it has more pixels than a map may have cells.
pub fn load_picture(path: &Path) -> Result<RgbaImage> {
    decode(&files::read_bytes(path)?).map(|picture| picture.pixels).map_err(|error| error.in_file(path))
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    // A table's first cell may also be `P1`.
    format.filter(|&format| format != ImageFormat::Pnm || bytes.get(2).is_some_and(|byte| b"\n\r #".contains(byte)))
}

fn decode(bytes: &[u8]) -> Result<Picture> {
    let unreadable = |error: ImageError| {
        Error::input(format!("the picture cannot be read ({}); save it again as PNG", error.to_string().trim()))
    };
    let format =
        format_of(bytes).ok_or_else(|| Error::input("this is not a PNG, JPEG or PGM picture; save it as PNG"))?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if checked_size(width as usize, height as usize).is_err() {
        let most = crate::map::MAX_CELLS / 1_000_000;
        return Err(Error::input(format!(
            "{width} x {height} pixels is outside the limit of {most} million; resize it"
        )));
    }
    // A camera stores a picture as its sensor saw it, with a note of how to turn it.
    let orientation = decoder.orientation().ok();
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    orientation.into_iter().for_each(|orientation| picture.apply_orientation(orientation));
    if let DynamicImage::ImageLuma16(greys) = &mut picture {
        // Masks and 12-bit cameras use only the bottom of the range, which would all look black.
        if let Some(lightest) = greys.iter().copied().max().filter(|lightest| (1..4096).contains(lightest)) {
            greys.iter_mut().for_each(|grey| *grey = (u32::from(*grey) * 0xffff / u32::from(lightest)) as u16);
        }
    }
    Ok(Picture { pixels: picture.into_rgba8(), lossy: format == ImageFormat::Jpeg })
}

/// From 0 for black to 1 for white.
pub(in crate::level) fn brightness(colour: Colour) -> f64 {
    vector(colour).dot(DVec3::new(299.0, 587.0, 114.0)) / 255_000.0
}

fn vector(colour: Colour) -> DVec3 {
    DVec3::from_array(colour.map(f64::from))
}

/// Each pixel as it looks on paper, which is white, or black where light is wall.
fn colours(picture: &Picture, invert: bool) -> impl Iterator<Item = Colour> {
    let paper = if invert { 0 } else { 255 };
    picture.pixels.pixels().map(move |&image::Rgba([r, g, b, alpha])| {
        let alpha = u32::from(alpha);
        [r, g, b].map(|value| ((u32::from(value) * alpha + paper * (255 - alpha)) / 255) as u8)
    })
}

/// The commonest first.
fn histogram(picture: &Picture, invert: bool) -> Vec<(Colour, usize)> {
    let mut counts = HashMap::new();
    let mut pixels = colours(picture, invert).peekable();
    while let Some(colour) = pixels.next() {
        let run = 1 + std::iter::from_fn(|| pixels.next_if_eq(&colour)).count();
        *counts.entry(colour).or_insert(0) += run;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&(colour, pixels)| (std::cmp::Reverse(pixels), colour));
    counts
}

/// The colours worth naming, as `#rrggbb`, and how many pixels have each or one like it.
pub(super) fn main_colours(picture: &Picture, invert: bool) -> Vec<(String, usize)> {
    let mut main = histogram(picture, invert);
    if !picture.is_flat(main.len()) {
        for (colour, pixels) in std::mem::take(&mut main) {
            match main.iter().position(|&(other, _)| vector(other).distance(vector(colour)) <= TOLERANCE) {
                Some(like) => main[like].1 += pixels,
                None if main.len() < MOST_MAIN_COLOURS => main.push((colour, pixels)),
                None => {}
            }
        }
    }
    main.into_iter().map(|([r, g, b], pixels)| (format!("#{r:02x}{g:02x}{b:02x}"), pixels)).collect()
}

/// The colours that fill 3 by 3 pixels somewhere, as the shades of a smoothed edge do not.
fn fills(picture: &Picture, invert: bool) -> Vec<Colour> {
    let (pixels, width) = (Vec::from_iter(colours(picture, invert)), picture.size().x as usize);
    let mut found = Vec::new();
    for (index, colour) in pixels.iter().enumerate().filter(|(index, _)| index % width + 3 <= width) {
        let is_filled = |row: usize| pixels.get(index + row * width..index + row * width + 3) == Some(&[*colour; 3]);
        if !found.contains(colour) && (0..3).all(is_filled) {
            found.push(*colour);
        }
    }
    found
}

/// A colour that `--terrain` names.
struct Swatch {
    colour: DVec3,
    code: u16,
    /// Whether a drawing has exactly this colour.
    exact: bool,
}

impl Swatch {
    /// How unlike it a pixel is, if it is like enough. Smoothed edges fade halfway to the paper, and still count.
    fn misfit(&self, pixel: DVec3, paper: DVec3) -> Option<f64> {
        let fade = paper - self.colour;
        let faded =
            self.colour + fade * ((pixel - self.colour).dot(fade) / fade.length_squared().max(1.0)).clamp(0.0, 0.5);
        // The grey edge of a black line can be near a faded colour, and must stay part of its wall.
        let tint = |colour: DVec3| colour.distance(DVec3::splat(colour.element_sum() / 3.0));
        let is_grey = tint(self.colour) > TOLERANCE / 2.0 && tint(pixel) < pixel.distance(faded);
        (pixel.distance(faded) <= TOLERANCE && !is_grey).then(|| pixel.distance(self.colour))
    }
}

/// Extends ink along the faint stretches of thin lines, which would otherwise be gaps in a wall.
///
/// A smoothed line that falls between two pixels gives each less than half its ink. A faint pixel is taken if it touches
/// ink and is the crest of a line; a grey area has no crest.
fn follow_faint_lines(cells: &mut [u16], strengths: &[u8], size: Cell, [ink, background]: [u16; 2]) {
    let bounds = CellBox { min: Cell::ZERO, max: size - 1 };
    let index = |pixel: Cell| pixel.y as usize * size.x as usize + pixel.x as usize;
    let strength = |pixel: Cell| if bounds.contains(pixel) { f64::from(strengths[index(pixel)]) / 255.0 } else { 0.0 };
    let is_crest = |pixel: Cell| {
        let own = strength(pixel);
        let falls = |way: Cell| strength(pixel + way) <= own && strength(pixel + 2 * way) < own / 2.0;
        own > FAINTEST_LINE && [Cell::X, Cell::Y].into_iter().any(|way| falls(way) && falls(-way))
    };
    let around = |pixel: Cell| CellBox::spanning(pixel, pixel).grown(1).within(bounds).cells();
    let is_end = |&pixel: &Cell| is_crest(pixel) && around(pixel).any(|next| cells[index(next)] == ink);
    let mut front: Vec<Cell> =
        bounds.cells().filter(|&pixel| cells[index(pixel)] == background).filter(is_end).collect();
    while let Some(pixel) = front.pop() {
        if cells[index(pixel)] == background {
            cells[index(pixel)] = ink;
            front.extend(around(pixel).filter(|&next| cells[index(next)] == background && is_crest(next)));
        }
    }
}

/// The picture as a grid whose codes are the named colours, ink and background.
pub(super) fn classify(picture: &Picture, options: &ImportOptions) -> Result<Grid> {
    let mut codes = Codes::default();
    let (ink, background) = (codes.add(INK)?, codes.add(BACKGROUND)?);
    let named = options.terrains.iter().filter_map(|(code, name)| Some((Terrain::parse_colour(code)?, code, name)));
    let counts = named.clone().next().map(|_| histogram(picture, options.invert)).unwrap_or_default();
    let (mut swatches, mut wall_is_named) = (Vec::new(), false);
    for (colour, code, name) in named {
        let exact = picture.is_flat(counts.len()) && counts.iter().any(|&(other, _)| other == colour);
        swatches.push(Swatch { colour: vector(colour), code: codes.add(code)?, exact });
        wall_is_named |= terrain_called(&[], name) == Some(TerrainId::WALL);
    }
    let fills = if swatches.iter().any(|swatch| swatch.exact) { fills(picture, options.invert) } else { Vec::new() };
    // With walls of a named colour, other dark marks are lettering.
    let reads_ink = options.threshold.is_some() || options.invert || !(wall_is_named || options.no_walls);
    let threshold = options.threshold.unwrap_or(USUAL_THRESHOLD);
    let paper = DVec3::splat(if options.invert { 0.0 } else { 255.0 });
    let code_of = |colour: Colour| {
        // In a drawing, a colour that fills an area of its own is no shade of another.
        let may_fit = |swatch: &&Swatch| !swatch.exact || swatch.colour == vector(colour) || !fills.contains(&colour);
        let fits = swatches
            .iter()
            .filter(may_fit)
            .filter_map(|swatch| Some((swatch.misfit(vector(colour), paper)?, swatch.code)));
        let is_ink = if options.invert { brightness(colour) > threshold } else { brightness(colour) < threshold };
        let plain = if reads_ink && is_ink { ink } else { background };
        fits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(plain, |(_, code)| code)
    };
    let mut cells: Vec<u16> = colours(picture, options.invert).map(code_of).collect();
    if reads_ink && options.threshold.is_none() {
        let strength = |colour| if options.invert { brightness(colour) } else { 1.0 - brightness(colour) };
        let strengths: Vec<u8> =
            colours(picture, options.invert).map(|colour| (strength(colour) * 255.0) as u8).collect();
        follow_faint_lines(&mut cells, &strengths, picture.size(), [ink, background]);
    }
    if !options.no_walls && cells.iter().all(|&code| code == background) {
        return Err(Error::input(format!(
            "no pixel is a wall; move `--threshold` from {threshold}, try `--invert`, name a colour like `--terrain '#808080=wall'`, or give `--no-walls`; the main colours and their counts are:{}",
            listing(&main_colours(picture, options.invert))
        )));
    }
    let mut grid = Grid::new(picture.size(), codes, cells);
    grid.meanings = vec![(INK, TerrainId::WALL), (BACKGROUND, TerrainId::OPEN)];
    grid.is_picture = true;
    Ok(grid)
}
