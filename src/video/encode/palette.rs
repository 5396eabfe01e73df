//! The colours of a GIF, chosen as they come. An entry never changes, so nothing flickers.

use std::collections::{BTreeMap, HashMap};

/// The entry that stands for "as in the frame before". No colour has it.
pub(super) const UNCHANGED: u8 = 0;
pub(super) const ENTRIES: usize = 256;
/// A colour on this many pixels of a frame is ground or a coat, not the blur at an edge, and should be exact.
const FLAT_PIXELS: usize = 300;
const MOST_EXACT: usize = 96;
/// Smoothed edges bring new blends without end. One that is forgotten is only matched afresh.
const MOST_REMEMBERED: usize = 20_000;

pub(super) struct Palette {
    colours: Vec<[u8; 3]>,
    /// For the colours met lately.
    entries: HashMap<[u8; 4], u8>,
}

impl Palette {
    pub(super) fn new() -> Self {
        Self { colours: vec![[0; 3]], entries: HashMap::new() }
    }

    /// The entry for each pixel.
    pub(super) fn index(&mut self, pixels: &[[u8; 4]]) -> Vec<u8> {
        if self.entries.len() > MOST_REMEMBERED {
            self.entries.clear();
        }
        let runs: Vec<&[[u8; 4]]> = pixels.chunk_by(|a, b| a == b).collect();
        let mut counts = BTreeMap::<[u8; 4], usize>::new();
        for run in runs.iter().filter(|run| !self.entries.contains_key(&run[0])) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut newcomers = Vec::from_iter(counts);
        newcomers.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        for (pixel @ [r, g, b, _], count) in newcomers {
            let entry = self.admit([r, g, b], count);
            self.entries.insert(pixel, entry);
        }
        let mut entries = Vec::with_capacity(pixels.len());
        runs.iter().for_each(|run| entries.resize(entries.len() + run.len(), self.entries[&run[0]]));
        entries
    }

    /// The fuller the palette, the further a colour must be from all others to get an entry of its own.
    /// So there is still room for a new hue late in the video.
    fn admit(&mut self, colour: [u8; 3], pixels: usize) -> u8 {
        let distance2 = |other: &[u8; 3]| (0..3).map(|k| u32::from(colour[k].abs_diff(other[k])).pow(2)).sum::<u32>();
        let nearest = self.colours.iter().map(distance2).zip(0..=u8::MAX).skip(1).min();
        let (taken, fullness) = (self.colours.len(), self.colours.len() as f64 / ENTRIES as f64);
        let tolerance = if pixels >= FLAT_PIXELS && taken < MOST_EXACT { 0.0 } else { 7.0 + 40.0 * fullness.powi(4) };
        match nearest {
            Some((distance2, entry)) if taken == ENTRIES || f64::from(distance2) <= tolerance * tolerance => entry,
            _ => {
                self.colours.push(colour);
                taken as u8
            }
        }
    }

    /// Red, green and blue for all `ENTRIES`.
    pub(super) fn table(&self) -> Vec<u8> {
        let mut table = self.colours.concat();
        table.resize(3 * ENTRIES, 0);
        table
    }
}
