//! A run with its past: any earlier moment is reached by restoring a snapshot and replaying what was changed since.
//!
//! A run saved by an earlier model cannot be replayed. Up to the *seam*, where that model left off, it is played back
//! from its tracks instead, a sample to a tick.

pub(crate) mod archive;
mod history;
mod keyframes;
mod looking;
mod playback;
mod readings;
mod sampled;
mod saved;
mod script;
mod stored;
mod tracks;

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use history::Change;
pub use readings::Reading;
pub use saved::Opened;

use crate::error::{Error, Result};
use crate::level::{Edit, Level};
use crate::sim::{Event, Simulation, Snapshot};
use crate::units::{micros, seconds, stopwatch_text};
use history::History;
use keyframes::{Before, Keyframe, Keyframes};
use playback::Span;
use readings::Readings;
pub use script::Script;
use tracks::{Looks, Tracks};

const USUAL_BUDGET_BYTES: usize = 512 << 20;
/// Past this many events since the seam, the oldest of those are forgotten.
const MOST_EVENTS: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub t_s: f64,
    pub label: String,
}

/// What the user has marked on a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    pub bookmarks: Vec<Bookmark>,
    /// The in and out points of a video.
    pub in_s: Option<f64>,
    pub out_s: Option<f64>,
}

/// Cloning one is cheap beside replaying it, and gives a run that can be explored on another thread.
pub struct Timeline {
    simulation: Simulation,
    /// Before the seam: the sample at which playback stands. The simulation is then idle, somewhere past the seam.
    playing: Option<usize>,
    /// The level at this time, to share with frames.
    level: Arc<Level>,
    keyframes: Keyframes,
    history: History,
    /// How many of the history's changes have been made by this time.
    applied: usize,
    tracks: Tracks,
    readings: Readings,
    /// Whether it is only being filmed. It then takes no samples, and has no present in which the user edits.
    only_filmed: bool,
    /// Each with the end of its tick.
    events: VecDeque<(u64, Event)>,
    /// The furthest time reached.
    end_us: u64,
    pub marks: Marks,
}

impl Clone for Timeline {
    fn clone(&self) -> Self {
        Self {
            simulation: Simulation::restore(&self.simulation.snapshot()),
            level: self.level.clone(),
            keyframes: self.keyframes.clone(),
            history: self.history.clone(),
            tracks: self.tracks.clone(),
            readings: self.readings.clone(),
            events: self.events.clone(),
            marks: self.marks.clone(),
            ..*self
        }
    }
}

impl Timeline {
    pub fn new(level: &Level) -> Self {
        Self::with_budget(level, USUAL_BUDGET_BYTES)
    }

    /// `budget_bytes` bounds the memory that snapshots take. The user's changes may take a quarter as much again.
    pub fn with_budget(level: &Level, budget_bytes: usize) -> Self {
        let (simulation, mut tracks) = (Simulation::new(level), Tracks::new(Vec::new(), Looks::default(), 0));
        tracks.reach(&simulation);
        Self {
            readings: Readings::starting(&simulation),
            only_filmed: false,
            simulation,
            playing: None,
            level: Arc::new(level.clone()),
            keyframes: Keyframes::new(Before::Start(Box::new(level.clone())), Vec::new(), budget_bytes),
            history: History::new(level.clone()),
            applied: 0,
            tracks,
            events: VecDeque::new(),
            end_us: 0,
            marks: Marks::default(),
        }
    }

    fn playback(&self) -> Option<Span<'_>> {
        self.playing.map(|sample| self.tracks.span(sample, &self.level.map))
    }

    fn time_us(&self) -> u64 {
        self.playback().map_or_else(|| self.simulation.time_us(), |span| span.to.t_us)
    }

    /// 0 if the whole run is this model's.
    fn seam_us(&self) -> u64 {
        self.tracks.inherited().last().map_or(0, |last| last.t_us)
    }

    /// The end of the tick at which the run stands. Any instant within that tick can be looked at.
    pub fn time_s(&self) -> f64 {
        seconds(self.time_us())
    }

    /// Whether it stands at or past `t_s`.
    pub fn has_reached(&self, t_s: f64) -> bool {
        self.time_us() >= micros(t_s)
    }

    /// The earliest time that can be returned to. It is 0 unless the memory budget has run out.
    pub fn earliest_s(&self) -> f64 {
        let first_us = self.tracks.inherited().first().map(|first| first.t_us);
        seconds(first_us.or(self.keyframes.earliest_us()).unwrap_or(self.time_us()))
    }

    /// The furthest time reached.
    pub fn end_s(&self) -> f64 {
        seconds(self.end_us)
    }

    pub fn steps(&self) -> u64 {
        self.playback().map_or_else(|| self.simulation.steps(), |span| span.to.steps)
    }

    /// The level as it is at this time.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The level with every change made, those still to come in a replay too.
    pub fn latest_level(&self) -> Level {
        let mut level = Level::clone(&self.level);
        self.history.changes()[self.applied..].iter().for_each(|(_, change)| change.make_in(&mut level));
        level
    }

    /// The edits to the level that are still to come in a replay, as one.
    fn later_edits(&self) -> Edit {
        let changes = self.history.changes()[self.applied..].iter();
        Edit::Several(
            changes
                .filter_map(|(_, change)| if let Change::Level(edit) = &**change { Some(edit.clone()) } else { None })
                .collect(),
        )
    }

    /// The whole state at this time. Where the run is played back, it is made up from what the tracks show.
    pub fn snapshot(&self) -> Snapshot {
        self.revived().as_ref().unwrap_or(&self.simulation).snapshot()
    }

    /// A simulation that takes up from the sample at which playback stands.
    fn revived(&self) -> Option<Simulation> {
        let span = self.playback()?;
        let census = self.simulation.census().earlier(span.to.t_us, span.to.steps, &span.animals_at(self.time_s()));
        Some(Simulation::from_census(&self.level, &census))
    }

    /// Goes on by one tick: again, if this is the past.
    pub fn tick(&mut self) {
        self.leave_playback_at_seam();
        self.catch_up();
        if let Some(sample) = &mut self.playing {
            *sample += 1;
            return;
        }
        let from_us = self.simulation.time_us();
        self.simulation.tick();
        let (events, now_us) = (self.simulation.take_events(), self.simulation.time_us());
        self.keyframes.offer(&self.simulation, self.applied, now_us <= self.end_us);
        if now_us > self.end_us {
            if !self.only_filmed {
                self.tracks.follow(&self.simulation, from_us.max(self.end_us));
                self.readings.follow(&self.simulation);
            }
            self.end_us = now_us;
            self.events.extend(events.into_iter().map(|event| (now_us, event)));
            self.forget_early_events();
        }
    }

    fn leave_playback_at_seam(&mut self) {
        if self.playing.is_some() && self.time_us() == self.seam_us() {
            self.restore(self.seam_us(), |_| true);
        }
    }

    fn forget_early_events(&mut self) {
        if self.events.len() > MOST_EVENTS {
            let inherited = self.events.partition_point(|(t_us, _)| *t_us <= self.seam_us());
            if self.events.len() - inherited > MOST_EVENTS {
                self.events.drain(inherited..self.events.len() - MOST_EVENTS * 9 / 10);
            }
        }
    }

    /// Makes again the changes that were made at this very time. `tick` and `play_to` do so by themselves.
    pub fn catch_up(&mut self) {
        self.catch_up_to(self.time_us());
    }

    fn catch_up_to(&mut self, now_us: u64) {
        while let Some((_, change)) = self.history.changes().get(self.applied).filter(|(t_us, _)| *t_us <= now_us) {
            if self.playing.is_some() {
                change.make_in(Arc::make_mut(&mut self.level));
            } else {
                // It was accepted once, in the same state.
                _ = change.make(&mut self.simulation);
                self.keyframes.charge(change.work(&self.simulation));
                self.level = Arc::new(self.simulation.level().clone());
            }
            self.applied += 1;
        }
    }

    /// Jumps to a time at or before `t_s`, from which ticking gets there soonest.
    pub fn jump_before(&mut self, t_s: f64) {
        let (to_us, now_us) = (micros(t_s), self.time_us());
        if to_us >= self.seam_us() {
            let must = now_us > to_us || self.playing.is_some();
            return self.restore(to_us, |keyframe_us| must || keyframe_us > now_us);
        }
        let sample = self.tracks.inherited().partition_point(|sample| sample.t_us <= to_us).saturating_sub(1);
        let sample_us = self.tracks.inherited()[sample].t_us;
        if self.history.changes()[..self.applied].last().is_some_and(|(t_us, _)| *t_us > to_us) {
            (self.level, self.applied) = (Arc::new(self.history.first_level().clone()), 0);
        }
        self.playing = Some(sample);
        self.catch_up_to(sample_us);
    }

    fn restore(&mut self, t_us: u64, wanted: impl Fn(u64) -> bool) {
        if let Some((simulation, applied)) = self.keyframes.restore(t_us, wanted) {
            (self.level, self.simulation) = (Arc::new(simulation.level().clone()), simulation);
            (self.playing, self.applied) = (None, applied);
        }
    }

    /// Stands at the tick that holds `t_s`, which may lie in the past or the future.
    pub fn seek(&mut self, t_s: f64) {
        self.seek_while(t_s, || true);
    }

    /// False if `go_on` stopped it on the way.
    fn seek_while(&mut self, t_s: f64, mut go_on: impl FnMut() -> bool) -> bool {
        self.jump_before(t_s);
        self.play_to(t_s, |_| go_on())
    }

    /// Ticks on to the tick that holds `t_s`, showing each to `go_on`. False if that stopped it short.
    ///
    /// The changes made at the end of that tick count from its very end or, in the run's last tick, all through it:
    /// that is the present, which must look as the user left it.
    pub fn play_to(&mut self, t_s: f64, mut go_on: impl FnMut(&Self) -> bool) -> bool {
        while !self.has_reached(t_s) {
            self.tick();
            if !go_on(self) {
                break;
            }
        }
        let is_present = !self.only_filmed && self.time_us() >= self.end_us;
        self.catch_up_to(if is_present { self.time_us() } else { micros(t_s).min(self.time_us()) });
        self.has_reached(t_s)
    }

    /// Makes this tick the run's last. Returns the edits to the level that had followed it, as one.
    pub fn drop_future(&mut self) -> Result<Edit> {
        self.catch_up();
        let later_edits = self.later_edits();
        self.change(Change::Level(Edit::Several(Vec::new()))).map(|()| later_edits)
    }

    /// Changes the run from now on. If this is the past, what had followed is dropped.
    ///
    /// Where that past is played back, the present model takes over from what the tracks show.
    pub fn change(&mut self, change: Change) -> Result<()> {
        self.leave_playback_at_seam();
        self.catch_up();
        if self.playback().is_some_and(|span| span.to.poses.len() < span.to.population) && !change.restarts() {
            let seam = stopwatch_text(seconds(self.seam_us()));
            return Err(Error::input(format!("only some of the mice were saved at this time; go on to {seam} first")));
        }
        let mut revived = self.revived();
        change.make(revived.as_mut().unwrap_or(&mut self.simulation))?;
        let takes_over = revived.map(|revived| self.simulation = revived).is_some();
        (self.playing, self.level) = (None, Arc::new(self.simulation.level().clone()));
        let budget_bytes = self.keyframes.budget_bytes();
        if change.restarts() {
            *self = Self::with_budget(&self.level, budget_bytes);
            return Ok(());
        }
        self.end_us = self.simulation.time_us();
        self.keyframes.drop_after(self.end_us);
        self.keyframes.charge(change.work(&self.simulation));
        self.tracks.drop_after(self.end_us);
        self.readings.drop_after(self.end_us);
        self.events.truncate(self.events.partition_point(|(t_us, _)| *t_us <= self.end_us));
        self.history.truncate(self.applied);
        self.history.push(self.end_us, change);
        self.applied += 1;
        if takes_over {
            let seam = Keyframe::new(self.simulation.snapshot(), self.applied);
            self.keyframes = Keyframes::new(Before::Recording, vec![seam], budget_bytes);
        }
        self.history.excess(budget_bytes / 4).into_iter().for_each(|count| self.forget_changes(count));
        Ok(())
    }

    /// Gives up the past as far as the first `count` changes, at least. The run must stand at its end.
    fn forget_changes(&mut self, count: usize) {
        let first = self.keyframes.begin_after(count, &self.simulation, self.applied);
        let (t_us, count) = first.as_ref().map_or((self.end_us, self.applied), Keyframe::moment);
        self.history.forget(count, first.as_ref().map_or(&self.level, |first| first.snapshot.level()));
        self.tracks.drop_before(t_us);
        self.applied -= count;
    }
}
