//! How much of each mouse is drawn: the more are in view, the less. So a frame's cost has a bound.

use super::{Frame, View};
use crate::sim::Animal;

/// With more than this in view, mice are plain marks however close they are.
pub(super) const MOST_BODIES: usize = 600;
/// From the one to the other, marks fade out and their density fades in, so that nothing flickers at a threshold.
const MOST_SOLID_MARKS: usize = 6000;
const MOST_MARKS: usize = 8000;

/// What a view holds of a frame's rodents.
pub struct Detail {
    /// Those within `margin_m` of being seen, counted no further than matters.
    pub(super) in_view: usize,
    /// How far a mouse, with its tail and its badges, may be drawn from its place.
    margin_m: f64,
}

impl Detail {
    pub fn of(frame: &Frame, view: &View) -> Self {
        let margin_m = 3.0 * frame.level.params.body_length_m + 40.0 / view.px_per_m;
        Self { in_view: frame.crowd.in_view(view, margin_m).take(MOST_MARKS).count(), margin_m }
    }

    /// Whether there are too many for bodies, and so for the pointer to miss them all.
    pub fn is_crowded(&self) -> bool {
        self.in_view > MOST_BODIES
    }

    /// From 0 while each mouse is drawn, to 1 when only their density is.
    pub(super) fn density_share(&self) -> f32 {
        self.in_view.saturating_sub(MOST_SOLID_MARKS) as f32 / (MOST_MARKS - MOST_SOLID_MARKS) as f32
    }

    /// Those that are drawn one by one, in order of number.
    pub(super) fn animals<'a>(&self, frame: &'a Frame, view: &View) -> Vec<&'a Animal> {
        self.animals_within(frame, view, self.margin_m)
    }

    /// The same for something of theirs that reaches this far.
    pub(super) fn animals_within<'a>(&self, frame: &'a Frame, view: &View, reach_m: f64) -> Vec<&'a Animal> {
        if self.in_view == MOST_MARKS {
            return Vec::new();
        }
        let mut indices = Vec::from_iter(frame.crowd.in_view(view, reach_m));
        indices.sort_unstable();
        indices.into_iter().map(|index| &frame.animals[index as usize]).collect()
    }
}
