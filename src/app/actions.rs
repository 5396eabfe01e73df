//! What panels, tools and keys ask for, and the doing of it.

use std::path::PathBuf;

use super::Workbench;
use super::command::Command;
use super::dialogs::{Dialog, Export, Help, NewLevel, Purpose, Question, Resize, Resolution};
use super::editor::Tool;
use super::filing::Next;
use super::memory::Autosave;
use super::notices::Notice;
use super::panels::Tab;
use super::studio::Selection;
use crate::error::Result;
use crate::level::{Clip, Edit, Level, Thing, cleared};
use crate::map::Point;
use crate::scene::{Overlay, Pixel};
use crate::sim::{AgentId, EventKind};
use crate::timeline::{Bookmark, Change, Marks, Timeline};

/// The height of ground in view after going to a mouse or a place.
const CLOSE_UP_M: f64 = 2.5;

pub(super) enum Action {
    Do(Command),
    Revise(Revision),
    Select(Selection),
    /// Looks at a place and, if they are given, at a moment and an animal there.
    GoTo {
        at: Point,
        t_s: Option<f64>,
        animal: Option<AgentId>,
    },
    Seek(f64),
    Gear(usize),
    Mark(Marks),
    Show(Overlay, bool),
    ShowEvents(EventKind, bool),
    ShowWarnings(bool),
    MapOpacity(f32),
    Tell(Notice),
    Ask(Box<dyn Dialog>),
    /// Drops the run's future, and then makes a revision.
    Branch(Revision),
    /// Goes on to something that replaces the level, once unsaved work has been seen to.
    Leave(Next),
    /// The same, with the user's consent to lose it.
    LeaveNow(Next),
    /// The same, once the level is saved.
    SaveThen(Next),
    /// Takes up an autosave, or discards it.
    Recover(PathBuf, Option<Box<Autosave>>),
    /// A file has been chosen.
    File(Purpose, PathBuf),
    FileChanged,
    Reload(Box<Level>),
}

/// A change to the level, which the run follows.
#[derive(Clone)]
pub(super) enum Revision {
    Edit(Edit),
    /// An edit that shrinks a group of mice, and the one of them that is to go.
    Without(AgentId, Edit),
    Undo,
    Redo,
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Revise(Revision::Edit(edit))
    }
}

impl Action {
    pub(super) fn ask(dialog: impl Dialog + 'static) -> Self {
        Self::Ask(Box::new(dialog))
    }
}

impl Workbench {
    pub(super) fn perform(&mut self, action: Action) -> Result<()> {
        let studio = &mut self.studio;
        match action {
            Action::Do(command) => return self.obey(command),
            Action::Revise(revision) => return self.revise(revision),
            Action::Branch(revision) => return self.branch(revision),
            Action::Leave(next) => return self.leave(next),
            Action::LeaveNow(next) => return self.go_on_to(next),
            Action::File(purpose, path) => return self.use_file(purpose, &path),
            Action::SaveThen(next) => return self.save(Some(next)),
            Action::Recover(path, autosave) => return self.recover(&path, autosave),
            Action::FileChanged => return self.file_changed(),
            Action::Reload(level) => return self.reload(*level),
            Action::Select(selection) => {
                studio.selection = selection;
                if selection != Selection::Nothing {
                    self.tab = Tab::Inspector;
                }
            }
            Action::GoTo { at, t_s, animal } => {
                studio.camera.following = false;
                studio.camera.go_to(at, CLOSE_UP_M.max(12.0 * studio.level().map.cell_m()));
                studio.selection = animal.map_or(studio.selection, Selection::Animal);
                t_s.into_iter().for_each(|t_s| self.seek(t_s));
            }
            Action::Seek(t_s) => self.seek(t_s),
            Action::Gear(gear) => studio.playback.set(studio.playback.playing, gear, &mut studio.worker),
            Action::Mark(marks) => studio.marks = marks,
            Action::Show(overlay, true) => _ = studio.overlays.insert(overlay),
            Action::Show(overlay, false) => _ = studio.overlays.remove(&overlay),
            Action::ShowEvents(kind, true) => studio.hidden_events.retain(|hidden| *hidden != kind),
            Action::ShowEvents(kind, false) => studio.hidden_events.push(kind),
            Action::ShowWarnings(shown) => studio.shows_warnings = shown,
            Action::MapOpacity(opacity) => studio.map_opacity = opacity,
            Action::Tell(notice) => self.notices.add(notice),
            Action::Ask(dialog) => self.dialog = Some(dialog),
        }
        Ok(())
    }

    pub(super) fn play(&mut self, playing: bool) {
        self.studio.playback.set(playing, self.studio.playback.gear, &mut self.studio.worker);
    }

    fn seek(&mut self, t_s: f64) {
        self.play(false);
        self.studio.worker.send(move |stage| stage.seek(t_s));
        // Until the worker says otherwise, so that no edit slips into the past unasked.
        self.studio.worker.report.in_past = true;
    }

    /// Starts the run again from the level as it now is.
    pub(super) fn restart(&mut self) {
        let level = self.studio.level().clone();
        self.studio.worker.send(move |stage| stage.start(Timeline::new(&level), 0.0));
        self.studio.worker.report.in_past = false;
        self.studio.marks = Marks::default();
    }

    pub(super) fn revise(&mut self, revision: Revision) -> Result<()> {
        let restarts = matches!(&revision, Revision::Edit(edit) if edit.restarts());
        if self.studio.report().in_past && !restarts {
            self.play(false);
            self.dialog.get_or_insert(Box::new(Question::Branch(revision)));
            return Ok(());
        }
        let document = &mut self.studio.document;
        let (leaver, edit) = match revision {
            Revision::Edit(edit) => (None, document.apply(&edit)?.then_some(edit)),
            Revision::Without(id, edit) => (Some(id), document.apply(&edit)?.then_some(edit)),
            Revision::Undo => (None, document.retrace(true)?),
            Revision::Redo => (None, document.retrace(false)?),
        };
        if edit.as_ref().is_some_and(Edit::restarts) {
            self.restart();
            return Ok(());
        }
        let paused = !self.studio.playback.playing;
        for change in leaver.map(Change::RemoveAnimal).into_iter().chain(edit.map(Change::Level)) {
            self.studio.worker.send(move |stage| stage.change(change, paused));
        }
        Ok(())
    }

    fn branch(&mut self, revision: Revision) -> Result<()> {
        let answer = self.studio.worker.ask(|stage| {
            stage.change(Change::Level(Edit::Several(Vec::new())), true);
            (stage.watcher.timeline.level().clone(), stage.watcher.timeline.time_s())
        });
        let Ok((level, now_s)) = answer.recv() else { return Ok(()) };
        self.studio.worker.report.in_past = false;
        let Marks { bookmarks, in_s, out_s } = &mut self.studio.marks;
        bookmarks.retain(|bookmark| bookmark.t_s <= now_s);
        [in_s, out_s].into_iter().for_each(|point_s| _ = point_s.take_if(|point_s| *point_s > now_s));
        if *level != *self.studio.level() {
            // The level goes back with the run. Only painting means the same on both levels.
            self.studio.document.apply(&Edit::Replace(Box::new((*level).clone())))?;
            self.studio.document.end_gesture();
            if !matches!(revision, Revision::Edit(Edit::Paint(_))) {
                return Ok(());
            }
        }
        self.revise(revision)
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let studio = &mut self.studio;
        let (now_s, gear) = (studio.frame().t_s, studio.playback.gear);
        match command {
            Command::New => self.dialog = Some(Box::new(NewLevel::default())),
            Command::Open => self.choose_file(Purpose::Open),
            Command::Import => self.choose_file(Purpose::Import),
            Command::Save => return self.save(None),
            Command::SaveAs => self.choose_file(Purpose::SaveAs(None)),
            Command::SaveRun => self.choose_file(Purpose::SaveRun),
            Command::ExportMap => self.choose_file(Purpose::ExportMap),
            Command::Underlay => self.choose_file(Purpose::Underlay),
            Command::ExportVideo => {
                self.dialog = Some(Box::new(Export::of(studio)));
                self.play(false);
            }
            Command::Record => return self.toggle_recording(),
            Command::Quit => return self.leave(Next::Quit),
            Command::Resize => self.dialog = Some(Box::new(Resize::of(studio.level()))),
            Command::Resolution => self.dialog = Some(Box::new(Resolution(studio.level().map.cell_m()))),
            Command::Help => self.dialog = Some(Box::new(Help)),
            Command::Undo => return self.revise(Revision::Undo),
            Command::Redo => return self.revise(Revision::Redo),
            Command::Cut | Command::Copy | Command::Paste | Command::Delete | Command::Turn(_) | Command::Crop => {
                return self.on_selection(command);
            }
            Command::SelectAll => {
                studio.selection = Selection::Area(studio.level().map.bounds());
                self.editor.take_up(Tool::Area);
            }
            Command::Cancel if self.editor.cancel() => {}
            Command::Cancel if studio.selection != Selection::Nothing => studio.selection = Selection::Nothing,
            Command::Cancel => self.editor.take_up(Tool::Select),
            Command::Use(tool) => self.editor.take_up(tool),
            Command::PlayPause => self.play(!self.studio.playback.playing),
            Command::Step | Command::StepBack => {
                studio.worker.report.in_past |= command == Command::StepBack;
                if studio.playback.playing {
                    self.play(false);
                }
                self.studio.worker.send(move |stage| stage.step(command == Command::Step));
            }
            Command::Faster => return self.perform(Action::Gear(gear + 1)),
            Command::Slower => return self.perform(Action::Gear(gear.saturating_sub(1))),
            Command::Restart => self.restart(),
            Command::Latest => self.seek(f64::MAX),
            Command::NextEvent | Command::PreviousEvent => {
                let events = studio.report().events.iter().filter(|event| !studio.hidden_events.contains(&event.kind));
                let times_s =
                    events.map(|event| event.t_s).chain(studio.marks.bookmarks.iter().map(|bookmark| bookmark.t_s));
                let way = if command == Command::NextEvent { 1.0 } else { -1.0 };
                let nearest =
                    times_s.filter(|t_s| (t_s - now_s) * way > 1e-4).min_by(|a, b| (a * way).total_cmp(&(b * way)));
                self.seek(nearest.unwrap_or(way * f64::MAX));
            }
            Command::Bookmark => {
                let bookmarks = &mut studio.marks.bookmarks;
                bookmarks.push(Bookmark { t_s: now_s, label: format!("Bookmark {}", bookmarks.len() + 1) });
                bookmarks.sort_by(|a, b| a.t_s.total_cmp(&b.t_s));
            }
            Command::InPoint => {
                (studio.marks.in_s, studio.marks.out_s) =
                    (Some(now_s), studio.marks.out_s.filter(|out_s| *out_s > now_s))
            }
            Command::OutPoint => {
                (studio.marks.out_s, studio.marks.in_s) = (Some(now_s), studio.marks.in_s.filter(|in_s| *in_s < now_s))
            }
            Command::Fit => studio.camera.fit(),
            Command::ZoomIn => studio.camera.zoom(1.4, None),
            Command::ZoomOut => studio.camera.zoom(1.0 / 1.4, None),
            Command::Pan(x, y) => studio.camera.pan(Pixel::new(x.into(), y.into()) * 80.0),
            Command::Follow => {
                let at = studio.selected_animal().map(|animal| animal.at).filter(|_| !studio.camera.following);
                at.into_iter().for_each(|at| studio.camera.go_to(at, CLOSE_UP_M));
                studio.camera.following = at.is_some();
            }
            Command::NextMouse => {
                let (animals, last) = (&studio.frame().animals, studio.selected_animal().map(|animal| animal.id));
                let next = animals.iter().find(|animal| Some(animal.id) > last).or(animals.first());
                let selection = next.map_or(Selection::Nothing, |animal| Selection::Animal(animal.id));
                return self.perform(Action::Select(selection));
            }
        }
        Ok(())
    }

    fn on_selection(&mut self, command: Command) -> Result<()> {
        let (level, selection) = (self.studio.level(), self.studio.selection);
        let revision = match (command, selection) {
            (Command::Paste, _) => return Ok(self.editor.begin_paste()),
            (Command::Turn(turn), _) if self.editor.turn_paste(turn) => return Ok(()),
            (Command::Copy | Command::Cut, Selection::Area(area)) => {
                self.editor.clipboard = Some(Clip::of(level, area));
                return if command == Command::Cut { self.on_selection(Command::Delete) } else { Ok(()) };
            }
            (Command::Turn(turn), Selection::Area(area)) => {
                let clip = Clip::of(level, area).turned(turn);
                let to = clip.around(area.min + (area.size() - 1) / 2).pushed_into(level.map.bounds());
                // The whole map turns with its grid, or its ends would be cut off.
                if area == level.map.bounds() && to != area {
                    let mut turned =
                        level.framed(crate::map::CellBox { min: area.min, max: area.max.max(to.size() - 1) })?;
                    turned.apply(&clip.moved(&turned, area, area.min))?;
                    let turned = turned.framed(crate::map::CellBox { min: area.min, max: to.size() - 1 })?;
                    self.studio.selection = Selection::Area(turned.map.bounds());
                    return self.revise(Revision::Edit(Edit::Replace(Box::new(turned))));
                }
                let edit = clip.moved(level, area, to.min);
                self.studio.selection = Selection::Area(to);
                Revision::Edit(edit)
            }
            (Command::Crop, Selection::Area(area)) => {
                let cropped = Edit::Replace(Box::new(level.framed(area)?));
                self.studio.selection = Selection::Nothing;
                self.studio.camera.fit();
                Revision::Edit(cropped)
            }
            (Command::Delete, _) => {
                let Some(revision) = self.deletion() else { return Ok(()) };
                self.studio.selection = Selection::Nothing;
                revision
            }
            _ => return Ok(()),
        };
        self.revise(revision)
    }

    fn deletion(&self) -> Option<Revision> {
        let level = self.studio.level();
        Some(Revision::Edit(match self.studio.selection {
            Selection::Nothing => return None,
            Selection::Animal(_) => return Some(removal(level, self.studio.selected_animal()?)),
            Selection::Thing(index) => Edit::RemoveThing(index),
            Selection::Zone(index) => {
                Edit::SetZones([level.zones.get(..index)?, level.zones.get(index + 1..)?].concat())
            }
            Selection::Area(area) => cleared(level, area),
        }))
    }
}

/// Takes an animal out of the run, and out of the level.
pub(super) fn removal(level: &Level, animal: &crate::sim::Animal) -> Revision {
    match level.things.get(animal.origin) {
        Some(Thing::Mice { count }) => Revision::Without(
            animal.id,
            Edit::ReplaceThing(animal.origin, Thing::Mice { count: count.saturating_sub(1) }),
        ),
        _ => Revision::Edit(Edit::RemoveThing(animal.origin)),
    }
}
