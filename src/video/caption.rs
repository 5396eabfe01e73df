//! The line under the map that says what is happening.

use super::{Chapter, Shot};
use crate::scene::{Colour, Frame, theme};
use crate::sim::{AgentId, Event};
use crate::units::micros;

// In seconds of video.
pub(super) const STAYS_S: f64 = 3.0;
const TIME_TO_READ_S: f64 = 2.0;

pub(super) struct Caption {
    pub(super) words: String,
    /// Marks the words, and lies under the animals that they name.
    pub(super) colour: Option<Colour>,
    pub(super) named: Vec<AgentId>,
}

impl Caption {
    pub(super) fn of_chapter(chapters: &[Chapter], t_s: f64) -> Option<Self> {
        let chapter = chapters.iter().rfind(|chapter| chapter.from_s <= t_s)?;
        Some(Self { words: chapter.words.clone(), colour: None, named: Vec::new() })
    }
}

/// Picks one event at a time from those in the picture, and leaves it up long enough to be read.
#[derive(Default)]
pub(super) struct Narrator {
    told: Option<Event>,
    last_frame_s: Option<f64>,
}

impl Narrator {
    /// If there is a `cast`, only their events are told.
    pub(super) fn caption(&mut self, frame: &Frame, shot: &Shot, cast: &[AgentId]) -> Option<Caption> {
        let age_s = |event: &Event| (frame.t_s - event.t_s) / shot.speed;
        let since_s = self.last_frame_s.replace(frame.t_s).filter(|last_s| *last_s <= frame.t_s).unwrap_or(0.0);
        // An event at the frame's very instant waits for the next, since the tick that logs it may not have run yet.
        let is_new = |event: &Event| (micros(since_s)..micros(frame.t_s)).contains(&micros(event.t_s));
        let lasts = |event: &Event| (0.0..STAYS_S).contains(&age_s(event));
        let matters = |event: &Event| match cast {
            [] => (event.at - shot.centre).abs().cmple(shot.size_m / 2.0).all(),
            _ => animals(event).any(|id| cast.contains(&id)),
        };
        self.told = self.told.filter(lasts);
        for event in frame.recent.iter().filter(|event| is_new(event) && lasts(event) && matters(event)) {
            if self.told.is_none_or(|told| rank(event) > rank(&told) || age_s(&told) >= TIME_TO_READ_S) {
                self.told = Some(*event);
            }
        }
        self.told.map(|event| Caption {
            words: event.sentence(),
            colour: Some(theme::event(event.kind)),
            named: animals(&event).collect(),
        })
    }
}

pub(super) fn animals(event: &Event) -> impl Iterator<Item = AgentId> + use<> {
    std::iter::once(event.id).chain(event.other)
}

/// An event of a higher rank interrupts one of a lower.
fn rank(event: &Event) -> u8 {
    theme::prominence(event.kind)
}
