//! A timeline in a `.thigmo` file. `docs/saved-runs.md` describes the format.
//!
//! The snapshots come last, and only the model that wrote them relies on them. All before is read by every release.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::archive::{Header, Kind, Reader, Writer, damaged};
use super::history::History;
use super::keyframes::{Before, Keyframe, Keyframes};
use super::readings::{Reading, Readings};
use super::stored::{StoredChange, StoredLevel, StoredLook, StoredSample, read_looks};
use super::tracks::{Looks, Sample, Tracks};
use super::{Marks, Timeline, USUAL_BUDGET_BYTES};
use crate::error::Result;
use crate::level::Level;
use crate::sim::{Census, Event, MODEL_VERSION, Role, Simulation, Snapshot, State};
use crate::units::{micros, seconds, stopwatch_text};

const SAVED_RUN: Kind = Kind { name: "saved run", format: 1, most_bytes: 1 << 30 };
/// Keyframes that only make seeking quicker. More are made as the run is replayed.
const MOST_SPARE_KEYFRAMES: usize = 256;
const MOST_SPARE_BYTES: usize = 32 << 20;
/// The share of the progress that is given to reaching the moments to be saved.
const SEEKING_SHARE: f64 = 0.1;

/// A saved run, standing where it was saved.
pub struct Opened {
    pub timeline: Timeline,
    pub at_s: f64,
    /// What the user should know: that an earlier model made its past.
    pub remark: Option<String>,
}

/// The line after the header. A line follows for each sample, and then one for each keyframe.
#[derive(Serialize, Deserialize)]
struct Contents {
    at_s: f64,
    marks: Marks,
    level: StoredLevel,
    changes: Vec<(u64, StoredChange)>,
    /// Whether `level` is a later one than that of time 0.
    #[serde(default)]
    forgot_changes: bool,
    events: VecDeque<(u64, Event)>,
    /// The end of the run.
    census: Census,
    looks: Vec<StoredLook>,
    #[serde(default)]
    neighbour_looks: Vec<(Role, String)>,
    #[serde(default)]
    readings: Vec<Arc<Reading>>,
    samples: usize,
    inherited_samples: usize,
    /// Whether the run can be replayed from its level.
    reaches_start: bool,
    /// The number of changes made before each.
    keyframes: Vec<usize>,
    /// The keyframe that holds `at_s`, unless that lies among the inherited samples.
    standing: Option<usize>,
}

impl Timeline {
    /// Whether the file is named as a saved run is.
    pub fn is_saved_run(path: impl AsRef<Path>) -> bool {
        path.as_ref().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("thigmo"))
    }

    /// Writes the whole run, to open at `at_s`. `progress` is told the share done, and returns false to cancel.
    /// Unless this returns `Ok(true)`, an earlier file of the same name is unharmed.
    pub fn save(&self, at_s: f64, path: &Path, mut progress: impl FnMut(f64) -> bool) -> Result<bool> {
        let mut file = Writer::begin(path, SAVED_RUN)?;
        let (mut run, at_s) = (self.clone(), at_s.max(self.earliest_s()).min(self.end_s()));
        // Staying put keeps what the user sees: the changes just made at the end of this tick.
        let is_there = run.playing.is_none() && micros(at_s) >= run.seam_us() && run.simulation.has_just_passed(at_s);
        if !is_there && !run.seek_while(at_s, || progress(0.0)) {
            return Ok(false);
        }
        let standing = run.playing.is_none().then(|| Keyframe::new(run.snapshot(), run.applied));
        if !run.seek_while(self.end_s(), || progress(SEEKING_SHARE / 2.0)) {
            return Ok(false);
        }
        run.tracks.reach(&run.simulation);
        let mut keyframes = self.keyframes.few(MOST_SPARE_KEYFRAMES, MOST_SPARE_BYTES);
        keyframes.extend(standing.iter().cloned().chain([Keyframe::new(run.snapshot(), run.applied)]));
        keyframes.sort_by_key(Keyframe::moment);
        keyframes.dedup_by_key(|keyframe| keyframe.moment());
        let standing = standing.map(|standing| keyframes.partition_point(|other| other.moment() < standing.moment()));
        file.line(&run.contents(at_s, &keyframes, standing))?;

        let samples = run.tracks.samples();
        let lines = (samples.len() + keyframes.len()) as f64;
        let mut go_on = |line: usize| progress(SEEKING_SHARE + (1.0 - SEEKING_SHARE) * line as f64 / lines);
        for (index, sample) in samples.iter().enumerate() {
            file.line(&StoredSample::of(sample, index.checked_sub(1).map(|before| &*samples[before])))?;
            if !go_on(index + 1) {
                return Ok(false);
            }
        }
        for (index, keyframe) in keyframes.iter().enumerate() {
            file.line(keyframe.snapshot.state())?;
            if !go_on(samples.len() + index + 1) {
                return Ok(false);
            }
        }
        file.finish().map(|()| true)
    }

    /// The run must stand at its end.
    fn contents(&self, at_s: f64, keyframes: &[Keyframe], standing: Option<usize>) -> Contents {
        let (mut marks, looks) = (self.marks.clone(), self.tracks.looks());
        marks.bookmarks.retain(|bookmark| bookmark.t_s.is_finite());
        Contents {
            at_s,
            marks,
            level: StoredLevel::of(self.history.first_level()),
            changes: self.history.changes().iter().map(|(t_us, change)| (*t_us, StoredChange::of(change))).collect(),
            forgot_changes: self.history.has_forgotten,
            events: self.events.clone(),
            census: self.simulation.census(),
            looks: looks.rodents.iter().map(StoredLook::of).collect(),
            neighbour_looks: looks.neighbours.iter().map(|&(role, motion)| (role, motion.into())).collect(),
            readings: self.readings.all().to_vec(),
            samples: self.tracks.samples().len(),
            inherited_samples: self.tracks.inherited().len(),
            reaches_start: self.keyframes.reaches_start(),
            keyframes: keyframes.iter().map(|keyframe| keyframe.changes).collect(),
            standing,
        }
    }

    /// Opens a saved run of this or any earlier release. It simulates nothing, however long the run.
    pub fn open(path: impl AsRef<Path>) -> Result<Opened> {
        Reader::open(path.as_ref(), SAVED_RUN).and_then(read).map_err(|error| error.in_file(path))
    }
}

fn require(condition: bool, fault: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(damaged(fault)) }
}

impl Contents {
    fn check(&self) -> Result<()> {
        self.census.check().map_err(damaged)?;
        let end_us = self.census.t_us;
        require((0.0..=seconds(end_us)).contains(&self.at_s), "it opens at a time outside the run")?;
        let changes_us = self.changes.iter().map(|(t_us, _)| *t_us);
        require(changes_us.chain([end_us]).is_sorted(), "its changes are out of order")?;
        let events_us = self.events.iter().map(|(t_us, _)| *t_us);
        require(events_us.chain([end_us]).is_sorted(), "its events are out of order")?;
        require(
            self.looks.len() + self.neighbour_looks.len() <= StoredLook::MOST && self.inherited_samples <= self.samples,
            "its tracks are amiss",
        )?;
        let complete = self.keyframes.is_sorted() && self.keyframes.last() == Some(&self.changes.len());
        require(complete && self.keyframes.len() <= MOST_SPARE_KEYFRAMES + 2, "its snapshots do not match its changes")
    }
}

fn read(mut file: Reader) -> Result<Opened> {
    let contents: Contents = file.line()?;
    contents.check()?;
    let looks = read_looks(&contents.looks, &contents.neighbour_looks)?;
    let samples = read_samples(&mut file, &contents, &looks)?;
    let Contents { at_s, marks, events, census, .. } = contents;
    let readings = Readings::checked(contents.readings, census.t_us).ok_or_else(|| damaged("its counts are amiss"))?;
    let mut history = History::new(contents.level.read()?);
    history.has_forgotten = contents.forgot_changes;
    contents.changes.into_iter().for_each(|(t_us, change)| history.push(t_us, change.read()));
    require(!history.changes().iter().any(|(_, change)| change.restarts()), "it starts again half way")?;

    let (mut keyframes, last_level) = read_keyframes(&mut file, &history, &contents.keyframes)?;
    let replays = file.header.model == MODEL_VERSION && keyframes.len() == contents.keyframes.len();
    let fits = keyframes.last().is_some_and(|last| last.moment() == (census.t_us, history.changes().len()));
    let (inherited, standing) = if replays {
        require(fits, "its last snapshot is not at its end")?;
        (contents.inherited_samples, contents.standing)
    } else {
        let last = keyframes.pop().filter(|_| fits).unwrap_or_else(|| {
            Keyframe::new(Simulation::from_census(&last_level, &census).snapshot(), history.changes().len())
        });
        keyframes = vec![last];
        (samples.len(), None)
    };
    let seam_us = samples[..inherited].last().map(|last| last.t_us);
    let before = match seam_us {
        Some(_) => Before::Recording,
        None if contents.reaches_start => Before::Start(Box::new(history.first_level().clone())),
        None => Before::Nothing,
    };
    require(seam_us.is_none_or(|seam_us| seam_us == keyframes[0].t_us()), "its past does not lead on")?;
    let within_past = seam_us.is_some_and(|seam_us| micros(at_s) <= seam_us);
    let keyframe = standing.map_or(keyframes.first().filter(|_| within_past), |index| keyframes.get(index));
    let keyframe = keyframe.filter(|keyframe| micros(at_s) <= keyframe.t_us());
    let keyframe = keyframe.ok_or_else(|| damaged("the moment at which it opens is missing"))?.clone();
    let mut timeline = Timeline {
        simulation: Simulation::restore(&keyframe.snapshot),
        playing: None,
        level: Arc::new(keyframe.snapshot.level().clone()),
        keyframes: Keyframes::new(before, keyframes, USUAL_BUDGET_BYTES),
        applied: keyframe.changes,
        tracks: Tracks::new(samples, looks, inherited),
        readings,
        only_filmed: false,
        end_us: census.t_us,
        history,
        events,
        marks,
    };
    if standing.is_none() && micros(at_s) < timeline.seam_us() {
        timeline.seek(at_s);
    }
    let remark = seam_us.map(|seam_us| remark(&file.header, seam_us, replays, fits));
    Ok(Opened { timeline, at_s, remark })
}

fn read_samples(file: &mut Reader, contents: &Contents, looks: &Looks) -> Result<Vec<Arc<Sample>>> {
    let mut samples: Vec<Arc<Sample>> = Vec::new();
    for _ in 0..contents.samples {
        let (stored, before) = (file.line::<StoredSample>()?, samples.last().map(Arc::as_ref));
        samples.push(Arc::new(stored.read(before, looks, contents.census.last_id())?));
    }
    let reaches_end = samples.last().is_some_and(|last| last.t_us == contents.census.t_us);
    require(reaches_end, "its tracks stop short").map(|()| samples)
}

/// Those that fit this model's components and may be of use, and the level at the end.
fn read_keyframes(file: &mut Reader, history: &History, counts: &[usize]) -> Result<(Vec<Keyframe>, Level)> {
    let (mut keyframes, mut level, mut made) = (Vec::new(), history.first_level().clone(), 0);
    let same_model = file.header.model == MODEL_VERSION;
    for (index, &count) in counts.iter().enumerate() {
        history.changes()[made..count].iter().for_each(|(_, change)| change.make_in(&mut level));
        made = count;
        let line = file.raw_line()?;
        let state = (same_model || index + 1 == counts.len()).then(|| serde_json::from_str::<State>(line).ok());
        match state.flatten().map(|state| Snapshot::checked(level.clone(), state)) {
            Some(Ok(snapshot)) => keyframes.push(Keyframe::new(snapshot, count)),
            Some(Err(error)) if same_model => return Err(damaged(error)),
            _ => {}
        }
    }
    let in_step = |keyframe: &Keyframe| {
        let (made, to_come) = history.changes().split_at(keyframe.changes);
        let around = [made.last().map(|last| last.0), Some(keyframe.t_us()), to_come.first().map(|next| next.0)];
        around.into_iter().flatten().is_sorted()
    };
    let in_order = keyframes.is_sorted_by_key(Keyframe::moment) && keyframes.iter().all(in_step);
    require(in_order, "its snapshots are out of order").map(|()| (keyframes, level))
}

fn remark(header: &Header, seam_us: u64, was_inherited: bool, had_snapshot: bool) -> String {
    let seam = stopwatch_text(seconds(seam_us));
    let (release, source) = if was_inherited {
        (String::new(), "")
    } else {
        let source = if had_snapshot { ", from the last snapshot" } else { ", from each mouse's place and condition" };
        (format!(" (thigmo {}, model {})", header.version.escape_debug(), header.model), source)
    };
    format!(
        "Up to {seam} this run was made by an earlier model{release}, and is played back from its saved tracks. \
         From there the present model ({MODEL_VERSION}) goes on{source}."
    )
}
