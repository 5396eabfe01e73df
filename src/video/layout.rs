//! Where things go in a picture: a band above, a grid of map areas, and a band below. Nothing covers a map.

use crate::scene::Pixel;

// Heights and gaps, before scaling.
pub(super) const TOP_BAND: f32 = 36.0;
pub(super) const BOTTOM_BAND: f32 = 30.0;
/// Of the line above or below a map area.
pub(super) const LINE: f32 = 24.0;
pub(super) const MARGIN: f32 = 14.0;

/// Whole pixels.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) corner: Pixel,
    pub(super) size: Pixel,
}

pub(super) struct Layout {
    pub(super) size: [u32; 2],
    /// Enlarges text and gaps.
    pub(super) scale: f32,
    /// Row by row.
    pub(super) areas: Vec<Area>,
}

impl Layout {
    /// Where there are several areas, each has a line above it for its heading.
    pub(super) fn new(size: [u32; 2], [columns, rows]: [usize; 2], captions: bool) -> Self {
        let page = Pixel::new(size[0] as f32, size[1] as f32);
        // Text keeps to its share of a large picture, and stays legible in a small one for as long as there is room.
        let across = |reference: Pixel| (page / reference).min_element();
        let legible = across(Pixel::new(400.0, 180.0 + 90.0 * rows as f32)).min(0.9);
        let scale = (page.element_product().sqrt() / 800.0).min(across(Pixel::new(760.0, 560.0))).max(legible);
        let [above, below] = [columns * rows > 1, captions].map(|has_line| if has_line { LINE * scale } else { 0.0 });
        let gap = Pixel::new(1.5 * MARGIN, 6.0) * scale;
        let room = page - Pixel::new(2.0 * MARGIN, TOP_BAND + BOTTOM_BAND) * scale;
        let pitch = (room + gap) / Pixel::new(columns as f32, rows as f32);
        let first = Pixel::new(MARGIN * scale, TOP_BAND * scale + above);
        let areas = (0..columns * rows).map(|index| Area {
            corner: (first + pitch * Pixel::new((index % columns) as f32, (index / columns) as f32)).round(),
            size: (pitch - gap - Pixel::Y * (above + below)).floor().max(Pixel::ONE),
        });
        Self { size, scale, areas: areas.collect() }
    }

    /// Of a map area: its width over its height.
    pub(super) fn aspect(&self) -> f64 {
        f64::from(self.areas[0].size.x / self.areas[0].size.y)
    }
}

/// The columns and rows for each of `runs` at each of `times`.
pub(super) fn grid([width, height]: [u32; 2], runs: usize, times: usize) -> [usize; 2] {
    if runs > 1 && times > 1 {
        return [times, runs];
    }
    let panels = runs * times;
    let root = (panels as f64).sqrt().ceil() as usize;
    let [more, fewer] = [root, panels.div_ceil(root)];
    if width >= height { [more, fewer] } else { [fewer, more] }
}
