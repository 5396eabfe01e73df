//! A picture of several maps with any figures on them, for results that are no moment of a run.

use std::sync::Arc;

use super::page::{Page, Panel};
use super::paint::Painter;
use crate::map::Map;
use crate::scene::{Align, Canvas, Pixel, View, theme};

#[derive(Default)]
pub(crate) struct Plate(Vec<Panel>);

impl Plate {
    pub(crate) fn add(&mut self, map: &Arc<Map>, view: View, figures: Canvas) {
        self.0.push(Panel { view, map: map.clone(), figures: figures.figures });
    }

    /// A line of text that starts at `at`, made to fit `room`.
    pub(crate) fn label(canvas: &mut Canvas, at: Pixel, size: f32, text: &str, room: f32) {
        let (size, text) = super::lettering::fitted(canvas, size, text, room);
        canvas.text(at, Align::Left, size, text, theme::INK);
    }

    /// `surround` is drawn last.
    pub(crate) fn png(self, size: [u32; 2], surround: Canvas) -> std::io::Result<Vec<u8>> {
        super::encode::png(&Painter::default().paint(&Page { size, panels: self.0, surround: surround.figures }))
    }
}
