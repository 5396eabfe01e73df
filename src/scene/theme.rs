//! Colours and the font. The hues are Okabe and Ito's, which colour-blind people can tell apart.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::Colour;
use crate::level::Sex;
use crate::sim::EventKind;

pub const BACKDROP: Colour = Colour::rgb([250, 250, 248]);
pub const INK: Colour = Colour::rgb([24, 26, 32]);
pub const PLATE: Colour = Colour([255, 255, 255, 225]);
pub const ACCENT: Colour = Colour::rgb([0, 140, 102]);
pub const HEART: Colour = Colour::rgb([200, 50, 110]);
pub const WARNING: Colour = Colour::rgb([200, 70, 0]);
pub const SENSOR: Colour = Colour::rgb([0, 114, 178]);
pub const ZONE: Colour = Colour::rgb([110, 80, 180]);
pub(super) const SKIN: Colour = Colour::rgb([232, 160, 160]);
pub(super) const TAIL: Colour = Colour::rgb([170, 110, 110]);
pub(super) const GRAIN: Colour = Colour::rgb([240, 220, 70]);

/// The sexes differ in lightness too, so they can be told apart in grey.
pub fn coat(sex: Sex) -> Colour {
    Colour::rgb(if sex == Sex::Female { [240, 165, 20] } else { [0, 96, 165] })
}

pub fn event(kind: EventKind) -> Colour {
    match kind {
        EventKind::Mating | EventKind::Courtship => HEART,
        EventKind::Sighting => Colour::rgb([0, 114, 178]),
        EventKind::Feeding => ACCENT,
        _ => Colour::rgb([140, 140, 140]),
    }
}

/// The window's own font, so that videos match it.
pub fn font() -> &'static FontRef<'static> {
    static FONT: LazyLock<FontRef> =
        LazyLock::new(|| FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is sound"));
    &FONT
}

pub fn text_width(size: f32, text: &str) -> f32 {
    let (letters, metrics) = (font().charmap(), font().glyph_metrics(Size::new(size), LocationRef::default()));
    text.chars().filter_map(|letter| metrics.advance_width(letters.map(letter).unwrap_or_default())).sum()
}
