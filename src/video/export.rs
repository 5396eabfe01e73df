//! Plays a recipe into a file. Frames follow simulated time, however long each takes to make.

use std::io::Write;
use std::path::Path;

use super::camera::Operator;
use super::caption::{Caption, Narrator, STAYS_S};
use super::layout::{self, Layout};
use super::page::{Occasion, Page, Subject};
use super::paint::Painter;
use super::sidecar::{self, Sidecar};
use super::{Film, Finished, Format, Recipe, Shot, check_path, encode, svg};
use crate::error::{Error, Result};
use crate::files::{Draft, write_failed};
use crate::scene::{Frame, Overlay, TRAIL_S, Watcher};
use crate::timeline::Timeline;
use crate::units::stopwatch_text;

/// About as many seconds of one animal are simulated in the time that a frame takes. It only paces the progress bar.
const ANIMAL_SECONDS_A_FRAME: f64 = 1000.0;

/// One of the runs that a video shows side by side.
pub(crate) struct Run {
    /// Empty for a run that is shown alone.
    pub(crate) heading: String,
    pub(crate) timeline: Timeline,
}

/// Writes what the path's ending asks for: `.mp4`, `.gif`, a `.png` or `.svg` still, or else a folder of PNG frames.
///
/// `progress` gets the share done, and returns false to cancel. Nothing is then left behind, and the result is `None`.
pub fn export(
    timeline: Timeline,
    recipe: &Recipe,
    path: &Path,
    progress: impl FnMut(f64) -> bool,
) -> Result<Option<Finished>> {
    export_runs(vec![Run { heading: String::new(), timeline }], recipe, path, progress)
}

/// The same for one run or two, on one clock.
pub(crate) fn export_runs(
    runs: Vec<Run>,
    recipe: &Recipe,
    path: &Path,
    mut progress: impl FnMut(f64) -> bool,
) -> Result<Option<Finished>> {
    let format = Format::of(path)?;
    recipe.check(format)?;
    check_path(path)?;
    let sidecar = Sidecar::new(runs.iter().map(|run| (run.heading.as_str(), &run.timeline)), recipe);
    if format.is_still() {
        let page = still(runs, recipe, &mut progress)?;
        page.map(|page| write_still(&page, format, path, sidecar)).transpose()
    } else {
        let mut film = Film::begin(path, recipe.size, recipe.fps)?;
        let shoot = if recipe.cues.is_empty() { shoot } else { follow_cues };
        shoot(runs, recipe, &mut film, &mut progress)?.then(|| film.finish_with(sidecar)).transpose()
    }
}

/// False if cancelled.
fn shoot(runs: Vec<Run>, recipe: &Recipe, film: &mut Film, progress: &mut dyn FnMut(f64) -> bool) -> Result<bool> {
    let layout = Layout::new(recipe.size, layout::grid(recipe.size, runs.len(), 1), recipe.captions);
    let mut players: Vec<Player> =
        runs.into_iter().map(|run| Player::new(run, recipe, recipe.from_s)).collect::<Result<_>>()?;
    players.iter_mut().skip(1).for_each(|player| player.watcher.replay = None);
    let (frames, count) = (recipe.frames(), players.len() as f64);
    let run_up: f64 = players.iter().map(|player| player.frames_of_work(recipe.from_s)).sum();
    let work = run_up + frames as f64;
    let mut operators = Vec::new();
    for (index, player) in players.iter_mut().enumerate() {
        if !player.play_to(recipe.from_s, &mut |share| progress((index as f64 + share) / count * run_up / work)) {
            return Ok(false);
        }
        let timeline = &player.watcher.timeline;
        recipe.camera.check_against(timeline)?;
        operators.push((!recipe.camera.cast().is_empty()).then(|| Operator::new(timeline.clone(), layout.aspect())));
    }
    for index in 0..frames {
        let (t_s, done) = (recipe.frame_s(index), (run_up + index as f64) / work);
        if !players.iter_mut().all(|player| player.play_to(t_s, &mut |_| progress(done))) {
            return Ok(false);
        }
        if !operators.iter_mut().flatten().all(|operator| operator.look_ahead(recipe, &mut || progress(done))) {
            return Ok(false);
        }
        let since_s = index.checked_sub(1).map_or(0.0, |before| recipe.frame_s(before));
        let moments: Vec<Frame> = players.iter().map(|player| player.frame(since_s, t_s)).collect();
        let subjects = players.iter_mut().zip(&operators).zip(&moments).map(|((player, operator), frame)| {
            let field = match operator {
                Some(operator) => operator.field(recipe, frame),
                None => recipe.camera.field(&frame.level, layout.aspect(), std::iter::empty()),
            };
            subject(recipe, frame, field.shot(recipe), player.heading.clone(), &mut player.narrator)
        });
        let occasion = if index < recipe.card_frames() { Occasion::TitleCard } else { Occasion::Video };
        film.add_page(&Page::new(&layout, &subjects.collect::<Vec<_>>(), recipe.title.as_deref(), occasion))?;
    }
    Ok(progress(1.0))
}

/// Plays a live recording again. False if cancelled.
fn follow_cues(
    runs: Vec<Run>,
    recipe: &Recipe,
    film: &mut Film,
    progress: &mut dyn FnMut(f64) -> bool,
) -> Result<bool> {
    let Some(run) = runs.into_iter().next() else { return Ok(false) };
    let (mut player, frames) = (Player::new(run, recipe, recipe.from_s)?, recipe.frames() as f64);
    for cue in &recipe.cues {
        for frame in 0..cue.frames {
            let (t_s, done) = (cue.frame_s(frame, recipe.fps), film.frames() as f64 / frames);
            if !player.play_to(t_s, &mut |_| progress(done)) {
                return Ok(false);
            }
            player.watcher.show(&cue.shot.overlays, cue.selected);
            film.add(&player.watcher.frame(t_s), &cue.shot)?;
        }
    }
    Ok(progress(1.0))
}

/// `None` if cancelled.
fn still(runs: Vec<Run>, recipe: &Recipe, progress: &mut dyn FnMut(f64) -> bool) -> Result<Option<Page>> {
    let times_s = if recipe.panels_s.is_empty() { std::slice::from_ref(&recipe.from_s) } else { &recipe.panels_s };
    let (grid, panels) = (layout::grid(recipe.size, runs.len(), times_s.len()), runs.len() * times_s.len());
    let mut moments = Vec::new();
    for run in runs {
        let mut player = Player::new(run, recipe, times_s[0])?;
        player.watcher.replay.take_if(|_| !moments.is_empty());
        for &t_s in times_s {
            if !player.play_to(t_s, &mut |share| progress((moments.len() as f64 + share) / panels as f64)) {
                return Ok(None);
            }
            // A later panel may well show the place where an animal has died.
            if t_s == times_s[0] {
                recipe.camera.check_against(&player.watcher.timeline)?;
            }
            moments.push((player.heading.clone(), player.frame(0.0, t_s)));
        }
    }
    let occasion = if times_s.len() > 1 { Occasion::Sequence } else { Occasion::Still };
    // One moment has no caption but a chapter's: a passing event would read as the subject of the picture.
    let captions = recipe.captions && (occasion == Occasion::Sequence || !recipe.chapters.is_empty());
    let (layout, recipe) = (Layout::new(recipe.size, grid, captions), &Recipe { captions, ..recipe.clone() });
    let mut subjects = Vec::new();
    for moments in moments.chunks(times_s.len()) {
        let frames: Vec<&Frame> = moments.iter().map(|(_, frame)| frame).collect();
        for ((heading, frame), field) in moments.iter().zip(recipe.camera.panel_fields(&frames, layout.aspect())) {
            let letter = char::from(b'a' + subjects.len() as u8);
            let heading =
                if occasion == Occasion::Sequence { format!("{letter})  {heading}") } else { heading.clone() };
            subjects.push(subject(recipe, frame, field.shot(recipe), heading, &mut Narrator::default()));
        }
    }
    Ok(Some(Page::new(&layout, &subjects, recipe.title.as_deref(), occasion)))
}

fn write_still(page: &Page, format: Format, path: &Path, sidecar: Option<Sidecar>) -> Result<Finished> {
    let mut draft = Draft::begin(path)?;
    match format {
        Format::Svg => svg::write(page, &mut draft),
        _ => encode::png(&Painter::default().paint(page)).and_then(|png| draft.write_all(&png)),
    }
    .map_err(|error| write_failed(path, error))?;
    let views: Vec<_> = page.panels.iter().map(|panel| panel.view).collect();
    sidecar::accompany(path, 1, sidecar.map(|sidecar| sidecar.seen_through(&views)), || draft.finish_keeping_earlier())
}

fn subject<'a>(
    recipe: &'a Recipe,
    frame: &'a Frame,
    shot: Shot,
    heading: String,
    narrator: &mut Narrator,
) -> Subject<'a> {
    let cast = recipe.camera.cast();
    let caption = match &recipe.chapters[..] {
        _ if !recipe.captions => None,
        [] => narrator.caption(frame, &shot, cast),
        chapters => Caption::of_chapter(chapters, frame.t_s),
    };
    Subject { frame, shot, heading, caption, cast }
}

/// A run that only goes forwards. What it shows does not depend on where its timeline stood, so a remake is exact.
struct Player<'a> {
    recipe: &'a Recipe,
    heading: String,
    watcher: Watcher,
    narrator: Narrator,
}

impl<'a> Player<'a> {
    fn new(Run { heading, mut timeline }: Run, recipe: &'a Recipe, first_s: f64) -> Result<Self> {
        // Heat is all the time spent since the run began.
        let start_s = if recipe.overlays.contains(&Overlay::Heat) { 0.0 } else { (first_s - TRAIL_S).max(0.0) };
        timeline.jump_before(start_s);
        if let Some(script) = timeline.script().filter(|_| timeline.time_s() > start_s) {
            timeline = script.play();
        }
        if timeline.time_s() > first_s + 1e-6 {
            let earliest = stopwatch_text(timeline.time_s());
            return Err(Error::input(format!("the run is remembered only from {earliest}; start there or later")));
        }
        timeline.only_film();
        let mut watcher = Watcher::new(timeline);
        watcher.replay.clone_from(&recipe.replay);
        watcher.show(&recipe.overlays, None);
        Ok(Self { recipe, heading, watcher, narrator: Narrator::default() })
    }

    fn frames_of_work(&self, until_s: f64) -> f64 {
        let timeline = &self.watcher.timeline;
        // A long step costs about as much as a short second.
        let seconds = (until_s - timeline.time_s()) / timeline.level().params.dt.max(1.0);
        seconds * (timeline.population() + 15) as f64 / ANIMAL_SECONDS_A_FRAME
    }

    /// With every event since `since_s` that could have a caption, which at a high speed is more than a window needs.
    fn frame(&self, since_s: f64, t_s: f64) -> Frame {
        let from_s = since_s.max(t_s - STAYS_S * self.recipe.speed) - 1e-6;
        let recent = self.watcher.timeline.events_between(from_s, t_s).copied().collect();
        Frame { recent, ..self.watcher.frame(t_s) }
    }

    /// False if cancelled on the way.
    fn play_to(&mut self, t_s: f64, progress: &mut dyn FnMut(f64) -> bool) -> bool {
        let start_s = self.watcher.timeline.time_s();
        let share = |now_s: f64| ((now_s - start_s) / (t_s - start_s)).min(1.0);
        progress(0.0) && self.watcher.advance_while(t_s, |now_s| progress(share(now_s))) && progress(1.0)
    }
}
