//! The run on the worker's thread: what the window can order it to do, and what it reports.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::notices::Notice;
use super::playback::takes_long_steps;
use super::recorder::Recorder;
use crate::error::Result;
use crate::scene::{Frame, Overlays, Watcher};
use crate::sim::{AgentId, Event, EventKind, LONGEST_SHORT_STEP_S};
use crate::timeline::{Change, Reading, Timeline};

/// The longest that the worker goes on without reading its orders, while frames are cheap, but for one tick
/// or one seek.
const SLICE: Duration = Duration::from_millis(8);
/// A run that is behind gives the model this many times as long as a frame takes to make, up to a limit.
const WORK_PER_FRAME: u32 = 3;
const LONGEST_SLICE: Duration = Duration::from_millis(500);
/// The timeline's bar is no wider than this, in pixels.
const BAR_COLUMNS: usize = 2048;
/// A long list of events is copied for the window no more often than this while the run plays.
const EVENTS_EVERY: Duration = Duration::from_millis(250);

/// What the window knows of the run.
pub(super) struct Report {
    pub(super) frame: Frame,
    /// How many orders it takes account of.
    pub(super) orders: u64,
    /// Whether the worker has done all that it was asked.
    pub(super) settled: bool,
    pub(super) steps: u64,
    pub(super) earliest_s: f64,
    pub(super) end_s: f64,
    /// Whether the run has been further than this.
    pub(super) in_past: bool,
    pub(super) events: Arc<Vec<Event>>,
    /// As many of them as the timeline's bar can show.
    pub(super) bar_events: Arc<Vec<Event>>,
    /// How long this took to make.
    pub(super) cost: Duration,
    pub(super) change_times_s: Vec<f64>,
    /// The counts of the whole run, and of the moment on show. `None` unless the plots are shown.
    pub(super) readings: Option<(Vec<Arc<Reading>>, Arc<Reading>)>,
    /// The length so far of the video being recorded.
    pub(super) recorded_s: Option<f64>,
    pub(super) notices: Vec<Notice>,
}

/// The run, as orders find it.
pub(super) struct Stage {
    pub(super) watcher: Watcher,
    /// The instant on show, which lies within the timeline's tick.
    playhead_s: f64,
    goal_s: f64,
    /// Only the last of several seeks is made.
    seek_s: Option<f64>,
    plotting: bool,
    pub(super) recorder: Option<Recorder>,
    pub(super) notices: Vec<Notice>,
    events: (Arc<Vec<Event>>, Instant),
    bar_events: Arc<Vec<Event>>,
    /// How long the last spell of work took, and the last report.
    work_cost: Duration,
    report_cost: Duration,
}

impl Stage {
    pub(super) fn new(timeline: Timeline) -> Self {
        let now_s = timeline.time_s();
        Self {
            watcher: Watcher::new(timeline),
            playhead_s: now_s,
            goal_s: now_s,
            seek_s: None,
            plotting: false,
            recorder: None,
            notices: Vec::new(),
            events: (Arc::default(), Instant::now()),
            bar_events: Arc::default(),
            work_cost: Duration::ZERO,
            report_cost: Duration::ZERO,
        }
    }

    pub(super) fn start(&mut self, timeline: Timeline, at_s: f64) {
        self.cut();
        self.watcher.timeline = timeline;
        self.watcher.cool();
        self.seek(at_s);
    }

    pub(super) fn seek(&mut self, t_s: f64) {
        self.cut();
        let timeline = &self.watcher.timeline;
        self.seek_s = Some(t_s.min(timeline.end_s()).max(timeline.earliest_s()));
    }

    /// Lets real time pass. A run that cannot keep up falls behind by little more than one round of its work.
    pub(super) fn play(&mut self, elapsed_s: f64, speed: f64) {
        self.finish_seeking();
        let most_behind_s = elapsed_s + 0.1 + (self.work_cost + self.report_cost).as_secs_f64();
        self.goal_s = (self.goal_s + elapsed_s * speed).min(self.playhead_s + most_behind_s * speed);
    }

    pub(super) fn pause(&mut self) {
        self.goal_s = self.playhead_s;
    }

    /// To the end of this step, or of the next; or back to the start of this one.
    pub(super) fn step(&mut self, forward: bool) {
        self.finish_seeking();
        let (dt, tick_end_s) = (self.watcher.timeline.level().params.dt, self.watcher.timeline.time_s());
        let mid_tick = self.playhead_s < tick_end_s - 1e-6;
        let tick_is_step = dt <= 1.0 || takes_long_steps(self.watcher.timeline.level());
        match forward {
            true if mid_tick && tick_is_step => self.goal_s = tick_end_s,
            true => self.goal_s = self.goal_s.max(tick_end_s) + dt,
            false => self.seek(tick_end_s - dt),
        }
    }

    pub(super) fn show(&mut self, overlays: &Overlays, selected: Option<AgentId>, plotting: bool) {
        self.plotting = plotting;
        if self.watcher.show(overlays, selected) {
            self.seek_s.get_or_insert(self.playhead_s);
        }
    }

    pub(super) fn replay(&mut self, replay: Option<Arc<crate::scene::Replay>>) {
        self.cut();
        self.watcher.replay = replay;
    }

    pub(super) fn change(&mut self, change: Change, paused: bool) -> Result<()> {
        self.finish_seeking();
        self.watcher.timeline.change(change)?;
        // In play, the end of a long step would be too long to wait for.
        if paused || self.watcher.timeline.time_s() - self.playhead_s > LONGEST_SHORT_STEP_S {
            self.stand_at_tick_end();
        }
        Ok(())
    }

    /// A change takes effect between ticks, so that is the instant to show.
    pub(super) fn stand_at_tick_end(&mut self) {
        self.playhead_s = self.watcher.timeline.time_s();
        self.pause();
    }

    /// The run as it stands, and the instant on show.
    pub(super) fn copy(&mut self) -> (Timeline, f64) {
        self.finish_seeking();
        (self.watcher.timeline.clone(), self.playhead_s)
    }

    /// A recording covers one unbroken stretch of a run, so that it can be made again. A jump ends it.
    fn cut(&mut self) {
        if self.recorder.as_ref().is_some_and(Recorder::has_frames) {
            self.stop_recording();
        }
    }

    pub(super) fn stop_recording(&mut self) {
        self.finish_seeking();
        if let Some(recorder) = self.recorder.take() {
            self.notices.push(recorder.finish(&self.watcher, self.playhead_s));
        }
    }

    pub(super) fn finish_seeking(&mut self) {
        if let Some(t_s) = self.seek_s.take() {
            // Heat from the future, or counted twice, would mislead.
            if t_s < self.playhead_s {
                self.watcher.cool();
            }
            self.watcher.seek(t_s);
            (self.playhead_s, self.goal_s) = (t_s, t_s);
        }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.seek_s.is_none() && self.playhead_s >= self.goal_s
    }

    pub(super) fn work(&mut self) {
        self.finish_seeking();
        let (started, slice) = (Instant::now(), (WORK_PER_FRAME * self.report_cost).clamp(SLICE, LONGEST_SLICE));
        while !self.is_settled() && started.elapsed() < slice {
            // A video's frames follow simulated time, so the run stops for each, however slow that makes it.
            let due_s = self.recorder.as_mut().map_or(f64::INFINITY, |recorder| recorder.due_s(self.playhead_s));
            let next_s = self.goal_s.min(due_s);
            let reached = self.watcher.advance_while(next_s, |_| started.elapsed() < slice);
            self.playhead_s = if reached { next_s } else { self.watcher.timeline.time_s() };
            if let Some(recorder) = self.recorder.as_mut().filter(|_| self.playhead_s >= due_s)
                && let Err(error) = recorder.add(&self.watcher, due_s)
            {
                self.recorder = None;
                self.notices.push(error.into());
            }
        }
        self.work_cost = started.elapsed();
    }

    pub(super) fn report(&mut self, orders: u64) -> Report {
        let (started, timeline, (events, copied)) = (Instant::now(), &self.watcher.timeline, &self.events);
        let stale = events.len() != timeline.events().len() || events.last() != timeline.events().next_back();
        if stale
            && (timeline.events().len() < 1000
                || copied.elapsed() > EVENTS_EVERY
                || self.is_settled() && copied.elapsed() > SLICE)
        {
            self.events = (Arc::new(timeline.events().copied().collect()), Instant::now());
            self.bar_events = thinned(&self.events.0, timeline.end_s());
        }
        let mut change_times_s: Vec<f64> = timeline.change_times_s().collect();
        change_times_s.dedup();
        let frame = self.watcher.frame(self.playhead_s.min(timeline.time_s()));
        let readings = self.plotting.then(|| timeline.all_readings_and_now()).flatten();
        self.report_cost = started.elapsed();
        Report {
            frame,
            orders,
            settled: self.is_settled(),
            steps: timeline.steps(),
            earliest_s: timeline.earliest_s(),
            end_s: timeline.end_s(),
            in_past: timeline.time_s() < timeline.end_s(),
            events: self.events.0.clone(),
            bar_events: self.bar_events.clone(),
            cost: self.report_cost,
            change_times_s,
            readings,
            recorded_s: self.recorder.as_ref().map(Recorder::length_s),
            notices: std::mem::take(&mut self.notices),
        }
    }
}

/// Of a long list, the first event of each kind in each column of the timeline's bar.
fn thinned(events: &Arc<Vec<Event>>, end_s: f64) -> Arc<Vec<Event>> {
    if events.len() <= BAR_COLUMNS {
        return events.clone();
    }
    let mut last_columns = [None; EventKind::ALL.len()];
    let is_first = |event: &&Event| {
        let column = Some((event.t_s / end_s * BAR_COLUMNS as f64) as usize);
        std::mem::replace(&mut last_columns[event.kind as usize], column) != column
    };
    Arc::new(events.iter().filter(is_first).copied().collect())
}
