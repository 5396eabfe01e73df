//! Which part of the map each frame shows.
//!
//! A moving camera runs its own copy of the run a little ahead, and aims at a mean over the recent past and the near
//! future. So it glides through darts and pauses, and does not lag.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Recipe;
use crate::error::{Error, Result};
use crate::level::Level;
use crate::map::Point;
use crate::scene::{Frame, Overlays};
use crate::sim::AgentId;
use crate::timeline::Timeline;
use crate::units::{stopwatch_text, trimmed};

const SIDES_M: std::ops::RangeInclusive<f64> = 0.01..=1e8;
/// How far the camera looks each way, in seconds of video.
const GLIDE_S: f64 = 1.5;
/// While a pair is apart, this share of their distance is added all round, to show where they are.
const SETTING: f64 = 0.15;
// In body lengths.
const CLOSE_UP_WIDTH: f64 = 22.0;
const ROOM_ROUND_A_PAIR: f64 = 4.0;
const ROOM_AT_THE_EDGE: f64 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Camera {
    Whole,
    /// `corner` is the bottom-left one.
    View {
        corner: Point,
        size_m: Point,
    },
    Follow {
        id: AgentId,
        width_m: f64,
    },
    /// Keeps both in the picture, and closes in as they do.
    Pair {
        ids: [AgentId; 2],
    },
}

/// How one frame is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub centre: Point,
    /// This rectangle is fitted in the picture's map area.
    pub size_m: Point,
    pub overlays: Overlays,
    /// Only for the label.
    pub speed: f64,
}

impl Camera {
    /// Follows an animal from close enough to see its whiskers.
    pub(crate) fn close_up(id: AgentId, level: &Level) -> Self {
        Self::Follow { id, width_m: CLOSE_UP_WIDTH * level.params.body_length_m }
    }

    /// Stands still over a place, from twice as far as a close-up.
    pub(super) fn over(at: Point, level: &Level) -> Self {
        let size_m = (Point::new(2.0, 1.2) * CLOSE_UP_WIDTH * level.params.body_length_m).min(level.map.size_m());
        Self::View { corner: (at - size_m / 2.0).clamp(Point::ZERO, level.map.size_m() - size_m), size_m }
    }

    /// The animals that it keeps in the picture.
    pub(super) fn cast(&self) -> &[AgentId] {
        match self {
            Self::Whole | Self::View { .. } => &[],
            Self::Follow { id, .. } => std::slice::from_ref(id),
            Self::Pair { ids } => ids,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let (corner, size_m) = match *self {
            Self::View { corner, size_m } => (corner, size_m),
            Self::Follow { width_m, .. } => (Point::ZERO, Point::splat(width_m)),
            Self::Whole | Self::Pair { .. } => return Ok(()),
        };
        if corner.is_finite() && size_m.to_array().iter().all(|side_m| SIDES_M.contains(side_m)) {
            return Ok(());
        }
        Err(Error::input(format!("the view's sides must be from {} to {} m", SIDES_M.start(), SIDES_M.end())))
    }

    /// Refuses to film what is not there.
    pub(super) fn check_against(&self, timeline: &Timeline) -> Result<()> {
        let map_m = timeline.level().map.size_m();
        if let Self::View { corner, size_m } = *self
            && (corner.cmpge(map_m).any() || (corner + size_m).cmple(Point::ZERO).any())
        {
            let [width, height] = map_m.to_array().map(|side_m| trimmed(side_m, 2));
            return Err(Error::input(format!("the view lies outside the map, which spans 0,0 to {width},{height} m")));
        }
        let present = Vec::from_iter(timeline.places_at(timeline.time_s()).into_iter().map(|(id, _)| id));
        let Some(missing) = self.cast().iter().find(|id| !present.contains(id)) else {
            return Ok(());
        };
        let there_are =
            present.iter().min().zip(present.iter().max()).map_or("there is none at all".into(), |(first, last)| {
                format!("the numbers run from {} to {}", first.0, last.0)
            });
        Err(Error::input(format!(
            "there is no mouse {} at {}; {there_are}",
            missing.0,
            stopwatch_text(timeline.time_s())
        )))
    }

    /// Where its cast are, of all those in `places`.
    fn places(&self, places: impl IntoIterator<Item = (AgentId, Point)>) -> impl Iterator<Item = Point> {
        places.into_iter().filter(|(id, _)| self.cast().contains(id)).map(|(_, at)| at)
    }

    /// What each panel of a figure shows: its cast, or the whole map if they roam over most of it.
    pub(super) fn panel_fields(&self, frames: &[&Frame], aspect: f64) -> Vec<Field> {
        let (level, everywhere) = (&frames[0].level, frames.iter().flat_map(|frame| self.places(frame.places())));
        if matches!(self, Self::Pair { .. }) && self.field(level, aspect, everywhere).is_most_of(Field::whole(level)) {
            return vec![Field::whole(level); frames.len()];
        }
        frames.iter().map(|frame| self.field(level, aspect, self.places(frame.places()))).collect()
    }

    /// What it shows, in an area `aspect` times as wide as high, with its cast at `places`.
    pub(super) fn field(&self, level: &Level, aspect: f64, places: impl Iterator<Item = Point>) -> Field {
        let (whole, body_m) = (Field::whole(level), level.params.body_length_m);
        let (spread, room_m, least_width_m) = match (*self, Field::around(places)) {
            (Self::View { corner, size_m }, _) => return Field { min: corner, max: corner + size_m },
            (Self::Whole, _) | (_, None) => return whole,
            (Self::Follow { width_m, .. }, Some(spread)) => (spread, 0.0, width_m),
            (Self::Pair { .. }, Some(spread)) => {
                let room_m = ROOM_ROUND_A_PAIR * body_m + SETTING * spread.size_m().length();
                (spread, room_m, CLOSE_UP_WIDTH * body_m)
            }
        };
        let width_m = |field: Field| field.size_m().x.max(field.size_m().y * aspect);
        // It looks beyond the map only as far as an animal at the edge needs.
        let bounds = whole.with(spread.grown(ROOM_AT_THE_EDGE * body_m));
        let half =
            Point::new(1.0, 1.0 / aspect) * width_m(spread.grown(room_m)).max(least_width_m).min(width_m(bounds)) / 2.0;
        let slack = (bounds.size_m() / 2.0 - half).max(Point::ZERO);
        let centre = spread.centre().clamp(bounds.centre() - slack, bounds.centre() + slack);
        Field { min: centre - half, max: centre + half }
    }
}

/// A rectangle of the map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    min: Point,
    max: Point,
}

impl Field {
    fn around(places: impl Iterator<Item = Point>) -> Option<Self> {
        places.map(|at| Self { min: at, max: at }).reduce(Self::with)
    }

    fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn grown(self, by_m: f64) -> Self {
        Self { min: self.min - by_m, max: self.max + by_m }
    }

    fn centre(self) -> Point {
        (self.min + self.max) / 2.0
    }

    fn size_m(self) -> Point {
        self.max - self.min
    }

    fn whole(level: &Level) -> Self {
        Self { min: Point::ZERO, max: level.map.size_m() }
    }

    fn is_most_of(self, other: Self) -> bool {
        self.size_m().cmpgt(0.7 * other.size_m()).all()
    }

    pub(super) fn shot(self, recipe: &Recipe) -> Shot {
        Shot { centre: self.centre(), size_m: self.size_m(), overlays: recipe.overlays.clone(), speed: recipe.speed }
    }
}

/// Works a moving camera through a video.
pub(super) struct Operator {
    scout: Timeline,
    aspect: f64,
    /// Where the camera would be, were it jerky, for the frames round the present one.
    fields: VecDeque<Field>,
    scouted_frames: u64,
}

impl Operator {
    /// `scout` stands at the video's first frame.
    pub(super) fn new(scout: Timeline, aspect: f64) -> Self {
        Self { scout, aspect, fields: VecDeque::new(), scouted_frames: 0 }
    }

    /// Moves on by a frame. False if `go_on` cancels that.
    pub(super) fn look_ahead(&mut self, recipe: &Recipe, go_on: &mut dyn FnMut() -> bool) -> bool {
        let reach = (GLIDE_S * f64::from(recipe.fps)) as usize;
        self.fields.pop_front();
        while self.fields.len() <= 2 * reach {
            let t_s = recipe.frame_s(self.scouted_frames.min(recipe.frames() - 1));
            if !self.scout.play_to(t_s, |_| go_on()) {
                return false;
            }
            let mut places = recipe.camera.places(self.scout.places_at(t_s)).peekable();
            let field = match self.fields.back() {
                // It stays where it last saw an animal that has gone.
                Some(last) if places.peek().is_none() => *last,
                _ => recipe.camera.field(self.scout.level(), self.aspect, places),
            };
            let copies = if self.fields.is_empty() { reach + 1 } else { 1 };
            self.fields.extend(std::iter::repeat_n(field, copies));
            self.scouted_frames += 1;
        }
        true
    }

    /// What the present frame shows.
    pub(super) fn field(&self, recipe: &Recipe, frame: &Frame) -> Field {
        let reach = self.fields.len() / 2;
        let weight = |k: usize| (1.0 - ((k as f64 - reach as f64) / (reach + 1) as f64).powi(2)).powi(2);
        let mean = |corner: fn(&Field) -> Point| {
            let sum: Point = self.fields.iter().enumerate().map(|(k, field)| corner(field) * weight(k)).sum();
            sum / (0..self.fields.len()).map(weight).sum::<f64>()
        };
        let field = Field { min: mean(|field| field.min), max: mean(|field| field.max) };
        // At a high speed the cast can outrun the mean. The camera then draws back, which is easier to watch than a jerk.
        let beyond = |at: Point| ((at - field.centre()).abs() / (0.48 * field.size_m())).max_element();
        let half = field.size_m() / 2.0 * recipe.camera.places(frame.places()).map(beyond).fold(1.0, f64::max);
        Field { min: field.centre() - half, max: field.centre() + half }
    }
}
