//! The display list: figures in pixels, x to the right and y down, drawn in order.

use glam::Vec2;

pub type Pixel = Vec2;

/// sRGB and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const fn rgb([r, g, b]: [u8; 3]) -> Self {
        Self([r, g, b, 255])
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.0[3] = (f32::from(self.0[3]) * opacity) as u8;
        self
    }
}

/// Which part of a line of text lies at its place. Upright, it is always the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Convex {
        corners: Vec<Pixel>,
        fill: Colour,
    },
    /// A shape all of whose rim can be seen from its centre.
    Fan {
        centre: Pixel,
        rim: Vec<Pixel>,
        fill: Colour,
    },
    Circle {
        centre: Pixel,
        radius: f32,
        fill: Colour,
    },
    /// With no rounding its edges are not smoothed, so that neighbours join without a seam.
    Box {
        min: Pixel,
        max: Pixel,
        rounding: f32,
        fill: Colour,
    },
    /// A grid of colours, row by row from the top, each blending into the next.
    Wash {
        min: Pixel,
        max: Pixel,
        columns: usize,
        colours: Vec<Colour>,
    },
    Line {
        points: Vec<Pixel>,
        closed: bool,
        width: f32,
        colour: Colour,
    },
    /// `size` is the font's em, in pixels.
    Text {
        at: Pixel,
        align: Align,
        size: f32,
        text: String,
        colour: Colour,
    },
}

pub struct Canvas {
    pub figures: Vec<Figure>,
    /// Enlarges text, lines and the smallest marks: 1 in the window, more in a large video.
    pub scale: f32,
}

impl Canvas {
    pub fn new(scale: f32) -> Self {
        Self { figures: Vec::new(), scale }
    }

    pub fn convex(&mut self, corners: impl IntoIterator<Item = Pixel>, fill: Colour) {
        self.figures.push(Figure::Convex { corners: corners.into_iter().collect(), fill });
    }

    pub fn circle(&mut self, centre: Pixel, radius: f32, fill: Colour) {
        self.figures.push(Figure::Circle { centre, radius, fill });
    }

    /// Between any two opposite corners.
    pub fn rectangle(&mut self, a: Pixel, b: Pixel, rounding: f32, fill: Colour) {
        self.figures.push(Figure::Box { min: a.min(b), max: a.max(b), rounding, fill });
    }

    /// `width` is before scaling, here and in `ring`.
    pub fn line(&mut self, points: impl IntoIterator<Item = Pixel>, width: f32, colour: Colour) {
        self.figures.push(Figure::Line {
            points: points.into_iter().collect(),
            closed: false,
            width: width * self.scale,
            colour,
        });
    }

    pub fn ring(&mut self, points: impl IntoIterator<Item = Pixel>, width: f32, colour: Colour) {
        self.figures.push(Figure::Line {
            points: points.into_iter().collect(),
            closed: true,
            width: width * self.scale,
            colour,
        });
    }

    /// A broken line. However long it is, it has no more than a hundred dashes.
    pub fn dashes(&mut self, from: Pixel, to: Pixel, width: f32, colour: Colour) {
        let count = (from.distance(to) / (9.0 * self.scale)).ceil().clamp(1.0, 100.0);
        for dash in 0..count as usize {
            self.line([0.0, 0.6].map(|part| from.lerp(to, (dash as f32 + part) / count)), width, colour);
        }
    }

    /// `size` is before scaling, here and in `text_width`.
    pub fn text(&mut self, at: Pixel, align: Align, size: f32, text: impl Into<String>, colour: Colour) {
        self.figures.push(Figure::Text { at, align, size: size * self.scale, text: text.into(), colour });
    }

    pub fn text_width(&self, size: f32, text: &str) -> f32 {
        super::theme::text_width(size * self.scale, text)
    }

    /// Text on a plate, readable over anything.
    pub fn tag(&mut self, centre: Pixel, size: f32, text: impl Into<String>, colour: Colour) {
        let text = text.into();
        let half = Pixel::new(self.text_width(size, &text) / 2.0, 0.0) + Pixel::new(0.35, 0.65) * size * self.scale;
        self.rectangle(centre - half, centre + half, 3.0 * self.scale, super::theme::PLATE);
        self.text(centre, Align::Centre, size, text, colour);
    }
}

/// `count` points round a circle.
pub(super) fn circle_points(centre: Pixel, radius: f32, count: usize) -> impl Iterator<Item = Pixel> {
    (0..count).map(move |k| centre + Pixel::from_angle(std::f32::consts::TAU * k as f32 / count as f32) * radius)
}
