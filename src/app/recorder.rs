//! Recording what the window shows, as it plays.

use std::path::Path;

use super::notices::Notice;
use crate::error::Result;
use crate::scene::Watcher;
use crate::video::{Cue, Film, Recipe, Shot};

pub(super) struct Recorder {
    film: Film,
    /// What the window shows now.
    pub(super) shot: Shot,
    /// What has been recorded, for a remake.
    recipe: Recipe,
    /// The simulated time of the next frame. `None` before the first.
    next_s: Option<f64>,
}

impl Recorder {
    pub(super) fn begin(path: &Path, shot: Shot) -> Result<Self> {
        let recipe = Recipe { overlays: shot.overlays.clone(), speed: shot.speed, ..Recipe::default() };
        Ok(Self { film: Film::begin(path, recipe.size, recipe.fps)?, shot, recipe, next_s: None })
    }

    pub(super) fn due_s(&mut self, now_s: f64) -> f64 {
        *self.next_s.get_or_insert(now_s)
    }

    pub(super) fn has_frames(&self) -> bool {
        self.film.frames() > 0
    }

    pub(super) fn add(&mut self, watcher: &Watcher, t_s: f64) -> Result<()> {
        let (frame, cues) = (watcher.frame(t_s), &mut self.recipe.cues);
        let selected = frame.inspection.as_ref().map(|inspection| inspection.animal.id);
        if cues.last().is_none_or(|cue| cue.shot != self.shot || cue.selected != selected) {
            cues.push(Cue { from_s: t_s, frames: 0, shot: self.shot.clone(), selected });
        }
        if let Some(cue) = cues.last_mut() {
            cue.frames += 1;
            self.next_s = Some(cue.frame_s(cue.frames, self.recipe.fps));
        }
        self.recipe.replay.clone_from(&watcher.replay);
        self.recipe.from_s = cues[0].from_s;
        self.film.add(&frame, &self.shot)
    }

    pub(super) fn length_s(&self) -> f64 {
        self.film.frames() as f64 / f64::from(self.recipe.fps)
    }

    pub(super) fn finish(mut self, watcher: &Watcher, now_s: f64) -> Notice {
        let first = if self.has_frames() { Ok(()) } else { self.add(watcher, now_s) };
        self.recipe.for_s = self.due_s(now_s) - self.recipe.from_s;
        let length_s = self.length_s();
        let finished = first.and_then(|()| self.film.finish(Some((&watcher.timeline, &self.recipe))));
        finished
            .map_or_else(Notice::from, |finished| Notice::saved(&format!("{length_s:.1} s of video"), &finished.path))
    }
}
