//! Pan, zoom and follow.

use crate::map::{Map, Point};
use crate::scene::{Pixel, View};

const MARGIN_PX: f32 = 14.0;
/// Close enough that a mouse fills the window.
const CLOSEST_PX_PER_M: f64 = 8000.0;

pub(super) struct Camera {
    pub(super) view: View,
    /// While set, the whole map is kept in view, whatever the sizes of map and window.
    fitted: bool,
    /// Whether it keeps the selected mouse in the middle.
    pub(super) following: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            view: View { centre: Point::ZERO, px_per_m: 100.0, corner: Pixel::ZERO, size: Pixel::ONE },
            fitted: true,
            following: false,
        }
    }
}

impl Camera {
    /// Call it every frame, with the area that shows the map.
    pub(super) fn frame(&mut self, map: &Map, corner: Pixel, size: Pixel) {
        let whole = View::fitting(Point::ZERO, map.size_m(), corner, size, MARGIN_PX);
        // The map can be neither lost off the side nor shrunk to a dot.
        let px_per_m = self.view.px_per_m.min(CLOSEST_PX_PER_M).max(whole.px_per_m / 4.0);
        let centre = self.view.centre.clamp(Point::ZERO, map.size_m());
        self.view = if self.fitted { whole } else { View { centre, px_per_m, corner, size } };
    }

    pub(super) fn fit(&mut self) {
        (self.fitted, self.following) = (true, false);
    }

    pub(super) fn is_fitted(&self) -> bool {
        self.fitted
    }

    /// Moves the map by so many pixels.
    pub(super) fn pan(&mut self, by: Pixel) {
        self.view.centre = self.view.place(self.view.corner + self.view.size / 2.0 - by);
        (self.fitted, self.following) = (false, false);
    }

    /// The place under `about` stays there, unless a mouse is being followed.
    pub(super) fn zoom(&mut self, factor: f64, about: Option<Pixel>) {
        let fixed = about.filter(|_| !self.following).map_or(self.view.centre, |about| self.view.place(about));
        let factor = factor.min(CLOSEST_PX_PER_M / self.view.px_per_m);
        self.view.centre = fixed + (self.view.centre - fixed) / factor;
        self.view.px_per_m *= factor;
        self.fitted = false;
    }

    /// Centres a place, and comes close enough to see no more than `height_m`.
    pub(super) fn go_to(&mut self, place: Point, height_m: f64) {
        self.view.centre = place;
        self.view.px_per_m = self.view.px_per_m.max(f64::from(self.view.size.y) / height_m);
        self.fitted = false;
    }

    /// Eases towards the followed mouse, which never gets far from the middle. True while it is still moving.
    pub(super) fn pursue(&mut self, place: Point, elapsed_s: f64) -> bool {
        let behind = (self.view.centre - place) * (-4.0 * elapsed_s).exp();
        self.view.centre = place + behind.clamp_length_max(self.view.size_m().min_element() / 4.0);
        behind.length() * self.view.px_per_m > 0.5
    }
}
