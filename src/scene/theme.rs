//! Colours and the font. The hues are Okabe and Ito's, which colour-blind people can tell apart.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::Colour;
use crate::level::{Sex, SpeciesId};
use crate::sim::{Desire, EventKind};

pub const BACKDROP: Colour = Colour::rgb([250, 250, 248]);
pub const INK: Colour = Colour::rgb([24, 26, 32]);
pub const PLATE: Colour = Colour([255, 255, 255, 225]);
pub const ACCENT: Colour = Colour::rgb([0, 140, 102]);
pub const HEART: Colour = Colour::rgb([200, 50, 110]);
pub const WARNING: Colour = Colour::rgb([200, 70, 0]);
pub const SENSOR: Colour = Colour::rgb([0, 114, 178]);
pub const ZONE: Colour = Colour::rgb([110, 80, 180]);
pub const IDLE: Colour = Colour::rgb([150, 150, 155]);
pub const PERSON: Colour = Colour::rgb([125, 65, 170]);
pub const DARK_STRAW: Colour = Colour::rgb([120, 80, 35]);
pub const SKY: Colour = Colour::rgb([60, 160, 220]);
pub(super) const PERSON_ASLEEP: Colour = Colour::rgb([178, 155, 205]);
pub const CAT: Colour = Colour::rgb([38, 36, 40]);
pub(super) const VEHICLE: Colour = Colour::rgb([165, 40, 45]);
pub(super) const GLASS: Colour = Colour::rgb([205, 228, 240]);
pub(super) const EXIT: Colour = Colour::rgb([0, 125, 135]);
pub(super) const STRAW: Colour = Colour::rgb([170, 128, 72]);
pub(super) const FOOD: Colour = Colour::rgb([95, 170, 60]);
pub(super) const FOOD_RIM: Colour = Colour::rgb([45, 110, 35]);
pub const SKIN: Colour = Colour::rgb([232, 160, 160]);
pub(super) const TAIL: Colour = Colour::rgb([170, 110, 110]);
pub(super) const GRAIN: Colour = Colour::rgb([240, 220, 70]);

/// The sexes differ in lightness too, so they can be told apart in grey.
pub fn coat(sex: Sex) -> Colour {
    Colour::rgb(if sex == Sex::Female { [240, 165, 20] } else { [0, 96, 165] })
}

/// The patch on the back that tells a species. The house mouse has none.
pub fn saddle(species: SpeciesId) -> Option<Colour> {
    const SADDLES: [[u8; 3]; 6] =
        [[15, 15, 18], [255, 255, 255], [215, 30, 40], [40, 200, 120], [225, 130, 225], [120, 220, 245]];
    usize::from(species.0).checked_sub(1).map(|nth| Colour::rgb(SADDLES[nth % SADDLES.len()]))
}

/// What an animal wants, in words and as a colour.
pub fn desire(desire: Desire) -> (&'static str, Colour) {
    let colour = match desire {
        Desire::Reproduction => HEART,
        Desire::Rest => INK,
        Desire::Spawning => ZONE,
        Desire::Suckling => SKY,
        Desire::Flee => WARNING,
        Desire::Hide => DARK_STRAW,
        Desire::None => IDLE,
        _ => ACCENT,
    };
    (desire.label(), colour)
}

pub fn event(kind: EventKind) -> Colour {
    match kind {
        EventKind::Mating | EventKind::Courtship => HEART,
        EventKind::Sighting => SENSOR,
        EventKind::Feeding => ACCENT,
        EventKind::Sniffing => Colour::rgb([140, 140, 140]),
        EventKind::Birth | EventKind::Weaning => SKY,
        EventKind::Death => INK,
        EventKind::Dispersal | EventKind::Emigration | EventKind::Arrival => ZONE,
        EventKind::Chase | EventKind::Flight => STRAW,
        EventKind::Stalk | EventKind::Capture | EventKind::Release => WARNING,
    }
}

/// Where events crowd, in a caption or on the timeline, the most prominent is shown.
pub fn prominence(kind: EventKind) -> u8 {
    match kind {
        EventKind::Sniffing => 0,
        EventKind::Mating | EventKind::Stalk | EventKind::Capture | EventKind::Emigration | EventKind::Arrival => 2,
        EventKind::Birth | EventKind::Death => 3,
        _ => 1,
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
