//! Text: making it fit, and turning it into outlines.

use std::collections::HashMap;

use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use tiny_skia::{LineJoin, Path, PathBuilder, Stroke};

use crate::scene::{Canvas, theme};

/// The size at which outlines are kept.
pub(super) const EM: f32 = 100.0;
/// From the middle of a line down to its baseline, in ems.
pub(super) const BASELINE: f32 = 0.35;
/// The font is light. This much more ink, in ems, carries it through compression and a projector.
const EMBOLDENING: f32 = 0.022;

/// Accents that come as characters of their own, as in macOS's file names: each with the letters before and after.
const ACCENTS: [(char, &str, &str); 7] = [
    ('\u{300}', "aeiouAEIOU", "àèìòùÀÈÌÒÙ"),
    ('\u{301}', "aeiouycnszAEIOUYCNSZ", "áéíóúýćńśźÁÉÍÓÚÝĆŃŚŹ"),
    ('\u{302}', "aeiouAEIOU", "âêîôûÂÊÎÔÛ"),
    ('\u{303}', "anoANO", "ãñõÃÑÕ"),
    ('\u{308}', "aeiouyAEIOUY", "äëïöüÿÄËÏÖÜŸ"),
    ('\u{30a}', "auAU", "åůÅŮ"),
    ('\u{327}', "csCS", "çşÇŞ"),
];

/// One line of text, with its accents on their letters.
pub(super) fn printable(text: &str) -> String {
    let mut line = String::new();
    for letter in text.chars() {
        let accented = ACCENTS
            .iter()
            .find(|(accent, ..)| *accent == letter)
            .and_then(|(_, bare, accented)| accented.chars().nth(bare.find(line.chars().next_back()?)?));
        if accented.is_some() {
            line.pop();
        }
        let unprintable = letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        line.push(accented.unwrap_or(if unprintable { ' ' } else { letter }));
    }
    line
}

/// The size and the text that fit in `room` pixels: smaller first, and then cut short.
pub(super) fn fitted(canvas: &Canvas, size: f32, text: &str, room: f32) -> (f32, String) {
    let mut text = printable(text);
    let size = size * (room / canvas.text_width(size, &text).max(1.0)).clamp(0.7, 1.0);
    if canvas.text_width(size, &text) > room + 0.5 {
        let mut left = room - canvas.text_width(size, "…");
        let fits = |letter: &char| {
            left -= canvas.text_width(size, letter.encode_utf8(&mut [0; 4]));
            left >= 0.0
        };
        text = text.chars().take_while(fits).chain(['…']).collect();
    }
    (size, text)
}

/// Lines of at most `room` pixels, unless one word is longer.
pub(super) fn wrapped(canvas: &Canvas, size: f32, text: &str, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if canvas.text_width(size, &format!("{line} {word}")) <= room => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// At a size of `EM`, with y downwards from the baseline.
pub(super) struct Glyph {
    /// The letter, and the rim that emboldens it.
    pub(super) shapes: Vec<Path>,
    pub(super) advance: f32,
}

#[derive(Default)]
pub(super) struct Glyphs(HashMap<char, Glyph>);

impl Glyphs {
    pub(super) fn get(&mut self, letter: char) -> &Glyph {
        self.0.entry(letter).or_insert_with(|| {
            let shape = outline(letter);
            let stroke = Stroke { width: EMBOLDENING * EM, line_join: LineJoin::Round, ..Stroke::default() };
            let rim = shape.as_ref().and_then(|shape| shape.stroke(&stroke, 1.0));
            Glyph {
                shapes: shape.into_iter().chain(rim).collect(),
                advance: theme::text_width(EM, &letter.to_string()),
            }
        })
    }
}

fn outline(letter: char) -> Option<Path> {
    let glyph = theme::font().outline_glyphs().get(theme::font().charmap().map(letter).unwrap_or_default())?;
    let mut pen = Pen(PathBuilder::new());
    glyph.draw(DrawSettings::unhinted(Size::new(EM), LocationRef::default()), &mut pen).ok()?;
    pen.0.finish()
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, -y1, x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, -y1, x2, -y2, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
