//! What to show of a run, and how.

use serde::{Deserialize, Serialize};

use super::{Camera, Format, Shot};
use crate::error::{Error, Result};
use crate::scene::{Overlay, Overlays};
use crate::sim::AgentId;
use crate::units::{DAY_S, duration_text};

const SMALLEST_SIDE_PX: u32 = 64;
/// The longer side, then the shorter. The first is as far as the H.264 encoder goes.
const LARGEST_FILM_PX: [u32; 2] = [3840, 2160];
const LARGEST_STILL_PX: [u32; 2] = [8192, 8192];
const MOST_FPS: u32 = 120;
/// Browsers slow down a GIF whose frames are shorter than a fiftieth of a second.
const MOST_GIF_FPS: u32 = 50;
const MOST_FRAMES: f64 = 1e6;
const SPEEDS: std::ops::RangeInclusive<f64> = 0.01..=1_000_000.0;
const LATEST_S: f64 = 100.0 * 365.0 * DAY_S;
const MOST_PANELS: usize = 12;
const LONGEST_TITLE: usize = 200;
/// How long a title card stays, in seconds of video.
pub(super) const CARD_S: f64 = 2.5;

/// Frame `k` shows the run at `from_s + k * speed / fps`, for as long as that is before `from_s + for_s`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub from_s: f64,
    /// Simulated time.
    pub for_s: f64,
    /// Simulated seconds in a second of video.
    pub speed: f64,
    pub fps: u32,
    /// Width and height, in pixels.
    pub size: [u32; 2],
    pub camera: Camera,
    pub overlays: Overlays,
    /// It replaces the level's name above the map, and lies on a card over the opening frames.
    pub title: Option<String>,
    pub captions: bool,
    /// If there are any, they are the captions, instead of the run's events. In order of time.
    pub chapters: Vec<Chapter>,
    /// A still has a lettered panel for each of these times or, if there is none, shows `from_s`.
    pub panels_s: Vec<f64>,
    /// If there are any, the video was recorded live, and they set its frames, camera and overlays.
    pub cues: Vec<Cue>,
    /// Real animals, which are shown with the first run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<std::sync::Arc<crate::scene::Replay>>,
}

/// A stretch of a live recording in which the user changed nothing in the view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub from_s: f64,
    pub frames: u32,
    pub shot: Shot,
    pub selected: Option<AgentId>,
}

impl Cue {
    pub fn frame_s(&self, frame: u32, fps: u32) -> f64 {
        self.from_s + f64::from(frame) * self.shot.speed / f64::from(fps)
    }

    fn check(&self) -> Result<()> {
        Camera::View { corner: self.shot.centre, size_m: self.shot.size_m }.check()?;
        let sound = (0.0..=LATEST_S).contains(&self.from_s) && SPEEDS.contains(&self.shot.speed);
        sound.then_some(()).ok_or_else(|| Error::input("a cue's time or speed is out of range"))
    }
}

/// A caption that stays until the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub from_s: f64,
    pub words: String,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            from_s: 0.0,
            for_s: 30.0,
            speed: 1.0,
            fps: 30,
            size: [1280, 720],
            camera: Camera::Whole,
            overlays: [Overlay::Trails].into(),
            title: None,
            captions: true,
            chapters: Vec::new(),
            panels_s: Vec::new(),
            cues: Vec::new(),
            replay: None,
        }
    }
}

impl Recipe {
    /// The number of frames in a video of it.
    pub fn frames(&self) -> u64 {
        if !self.cues.is_empty() {
            return self.cues.iter().map(|cue| u64::from(cue.frames)).sum();
        }
        // The nudge keeps 0.1 s at 30 fps from being a shade over three frames.
        (self.for_s * f64::from(self.fps) / self.speed - 1e-6).ceil().max(1.0) as u64
    }

    pub(super) fn frame_s(&self, frame: u64) -> f64 {
        self.from_s + frame as f64 * self.speed / f64::from(self.fps)
    }

    /// The title card never takes more than a third of a video.
    pub(super) fn card_frames(&self) -> u64 {
        self.title.as_ref().map_or(0, |_| ((CARD_S * f64::from(self.fps)) as u64).min(self.frames() / 3))
    }

    pub(crate) fn check(&self, format: Format) -> Result<()> {
        let refuse = |cause: String| Err(Error::input(cause));
        check_picture(format, self.size, self.fps)?;
        self.camera.check()?;
        self.cues.iter().try_for_each(Cue::check)?;
        if !SPEEDS.contains(&self.speed) {
            let (least, most) = SPEEDS.into_inner();
            return refuse(format!("a speed of {} is out of range; use {least} to {most}", self.speed));
        }
        if let Some(t_s) = self.panels_s.iter().chain([&self.from_s]).find(|t_s| !(0.0..=LATEST_S).contains(*t_s)) {
            return refuse(format!("the time {t_s} s is not between 0 and 100 years"));
        }
        if self.panels_s.len() > MOST_PANELS || !self.panels_s.is_sorted() {
            return refuse(format!("a figure has up to {MOST_PANELS} panels, in order of time"));
        }
        if self.title.as_ref().is_some_and(|title| title.chars().count() > LONGEST_TITLE) {
            return refuse(format!("the title is longer than {LONGEST_TITLE} letters; shorten it"));
        }
        if format.is_still() {
            return Ok(());
        }
        if !(self.for_s > 0.0 && self.for_s <= LATEST_S) {
            return refuse("a video needs a duration above 0; for one moment, write a .png or .svg file".into());
        }
        if self.frames() as f64 > MOST_FRAMES {
            return refuse(format!(
                "{} makes {} frames, past the limit of {MOST_FRAMES}; raise the speed or shorten the video",
                duration_text(self.for_s),
                self.frames()
            ));
        }
        Ok(())
    }
}

pub(super) fn check_picture(format: Format, [width, height]: [u32; 2], fps: u32) -> Result<()> {
    let [longest, shortest] = if format.is_still() { LARGEST_STILL_PX } else { LARGEST_FILM_PX };
    if !(SMALLEST_SIDE_PX..=shortest).contains(&width.min(height)) || width.max(height) > longest {
        return Err(Error::input(format!(
            "a size of {width}x{height} is out of range; use {SMALLEST_SIDE_PX}x{SMALLEST_SIDE_PX} to {longest}x{shortest}"
        )));
    }
    let most_fps = if format == Format::Gif { MOST_GIF_FPS } else { MOST_FPS };
    if !(1..=most_fps).contains(&fps) {
        return Err(Error::input(format!("{fps} frames a second is out of range; use 1 to {most_fps}")));
    }
    Ok(())
}
