//! Recording what the window shows, as it plays.

use std::path::Path;

use super::notices::Notice;
use crate::error::Result;
use crate::scene::Watcher;
use crate::video::{Film, Shot};

const SIZE: [u32; 2] = [1280, 720];
const FPS: u32 = 30;

pub(super) struct Recorder {
    film: Film,
    /// What the window shows now.
    pub(super) shot: Shot,
    /// The simulated time of the next frame. `None`: whenever the run next moves.
    next_s: Option<f64>,
    frames: u32,
}

impl Recorder {
    pub(super) fn begin(path: &Path, shot: Shot) -> Result<Self> {
        Ok(Self { film: Film::begin(path, SIZE, FPS)?, shot, next_s: None, frames: 0 })
    }

    pub(super) fn due_s(&mut self, now_s: f64) -> f64 {
        *self.next_s.get_or_insert(now_s)
    }

    /// The run has jumped, and the video jumps with it.
    pub(super) fn cut(&mut self) {
        self.next_s = None;
    }

    pub(super) fn add(&mut self, watcher: &Watcher, t_s: f64) -> Result<()> {
        self.next_s = Some(t_s + self.shot.speed / f64::from(FPS));
        self.frames += 1;
        self.film.add(&watcher.frame(t_s), &self.shot)
    }

    pub(super) fn length_s(&self) -> f64 {
        f64::from(self.frames) / f64::from(FPS)
    }

    pub(super) fn finish(mut self, watcher: &Watcher, now_s: f64) -> Notice {
        // A video needs a frame.
        let first = if self.frames == 0 { self.add(watcher, now_s) } else { Ok(()) };
        let length_s = self.length_s();
        let finished = first.and_then(|()| self.film.finish(None));
        finished
            .map_or_else(Notice::from, |finished| Notice::saved(&format!("{length_s:.1} s of video"), &finished.path))
    }
}
