//! What panels, tools and keys ask for, and the doing of it.

use std::path::PathBuf;

use super::Workbench;
use super::command::Command;
use super::dialogs::{Appearance, Dialog, Export, Gallery, Help, NewLevel, Purpose, Resize, Resolution};
use super::document::Document;
use super::editor::Tool;
use super::filing::Next;
use super::memory::Autosave;
use super::notices::Notice;
use super::panels::Tab;
use super::playback::{DAY_A_SECOND, REAL_TIME, takes_long_steps};
use super::revising::Revision;
use super::settings::{Shelf, ThemeChoice};
use super::studio::Selection;
use crate::error::{Error, Result};
use crate::level::{Edit, Level, Params};
use crate::map::Point;
use crate::scene::{Overlay, Pixel};
use crate::sim::{AgentId, EventKind};
use crate::timeline::{Bookmark, Marks};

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
    /// Lets clicks on the map add stops to this person's routine.
    AddStops(usize),
    Seek(f64),
    /// Runs on to this time, as fast as it can.
    RunTo(f64),
    Gear(usize),
    Mark(Marks),
    Show(Overlay, bool),
    ShowEvents(EventKind, bool),
    ShowWarnings(bool),
    MapOpacity(f32),
    ShowHint(bool),
    Appear {
        theme: ThemeChoice,
        scale_percent: u32,
    },
    /// The user has chosen this file, and will look for others like it beside it.
    Browsed(PathBuf, Shelf),
    Analysis(super::analysing::Request),
    Tell(Notice),
    Ask(Box<dyn Dialog>),
    /// Drops the run's future, and then makes a revision that was meant for this level.
    Branch(Revision, Box<Level>),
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
    /// A run with these marks has been written whole.
    RunSaved(PathBuf, Marks),
    FileChanged,
    Reload(Box<Level>),
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Revise(Revision::Edit(edit))
    }
}

impl Action {
    fn ends_the_run(&self, document: &Document) -> bool {
        match self {
            Self::Do(command @ (Command::Undo | Command::Redo)) => {
                document.next_step(*command == Command::Undo).is_some_and(Edit::restarts)
            }
            Self::Do(command) => matches!(command, Command::Restart | Command::Quit),
            Self::Revise(Revision::Edit(edit)) => edit.restarts(),
            Self::Leave(Next::Open(file)) | Self::File(Purpose::Open, file) => {
                !super::filing::is_map(file) && !super::experiments::Experiments::opens(file)
            }
            Self::Leave(_) => true,
            _ => false,
        }
    }

    pub(super) fn ask(dialog: impl Dialog + 'static) -> Self {
        Self::Ask(Box::new(dialog))
    }
}

impl Workbench {
    pub(super) fn perform(&mut self, action: Action) -> Result<()> {
        if self.studio.has_unsaved_marks() && action.ends_the_run(&self.studio.document) {
            self.dialog.get_or_insert(Box::new(super::dialogs::Question::LoseMarks(Some(Box::new(action)))));
            return Ok(());
        }
        let studio = &mut self.studio;
        match action {
            Action::Do(command) => return self.obey(command),
            Action::Revise(revision) => return self.revise(revision),
            Action::Branch(revision, base) => return self.branch(revision, &base),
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
                    self.side.tab = Tab::Inspector;
                }
            }
            Action::GoTo { at, t_s, animal } => {
                studio.camera.following = false;
                studio.camera.go_to(at, CLOSE_UP_M.max(12.0 * studio.level().map.cell_m()));
                studio.selection = animal.map_or(studio.selection, Selection::Animal);
                t_s.into_iter().for_each(|t_s| self.seek(t_s));
            }
            Action::AddStops(person) => self.editor.add_stops(person),
            Action::RunSaved(path, marks) => {
                studio.saved_marks = marks;
                studio.memory.remember(&path);
            }
            Action::Seek(t_s) => self.seek(t_s),
            Action::RunTo(t_s) => {
                let more_s = (t_s - studio.frame().t_s).max(0.0);
                self.play(false);
                self.studio.worker.send(move |stage| stage.play(more_s, 1.0));
            }
            Action::Gear(gear) => studio.playback.set(studio.playback.playing, gear, &mut studio.worker),
            Action::Mark(marks) => studio.marks = marks,
            Action::Show(overlay, true) => _ = studio.overlays.insert(overlay),
            Action::Show(overlay, false) => _ = studio.overlays.remove(&overlay),
            Action::ShowEvents(kind, true) => studio.hidden_events.retain(|hidden| *hidden != kind),
            Action::ShowEvents(kind, false) => studio.hidden_events.push(kind),
            Action::ShowWarnings(shown) => studio.shows_warnings = shown,
            Action::MapOpacity(opacity) => studio.map_opacity = opacity,
            Action::ShowHint(shown) => studio.settings.hint_seen = !shown,
            Action::Appear { theme, scale_percent } => {
                (studio.settings.theme, studio.settings.scale_percent) = (theme, scale_percent)
            }
            Action::Browsed(file, shelf) => studio.settings.note_folder_of(&file, shelf),
            Action::Analysis(request) => studio.obey_analysis(request),
            Action::Tell(notice) => self.notices.add(notice),
            Action::Ask(dialog) => self.dialog = Some(dialog),
        }
        Ok(())
    }

    pub(super) fn play(&mut self, playing: bool) {
        self.studio.playback.set(playing, self.studio.playback.gear, &mut self.studio.worker);
    }

    pub(super) fn seek(&mut self, t_s: f64) {
        self.play(false);
        self.studio.worker.jump(t_s < f64::MAX, move |stage| stage.seek(t_s));
    }

    /// Goes to steps of an hour at a day a second, or back to short steps in real time.
    fn switch_steps(&mut self) -> Result<()> {
        // It is a way of watching, and must not cost the run its future.
        if self.studio.worker.is_in_past() {
            self.studio.worker.jump(false, |stage| stage.seek(f64::MAX));
        }
        let level = self.studio.level();
        let (preset, params, was_long) = (level.preset, level.params.clone(), takes_long_steps(level));
        let playback = &mut self.studio.playback;
        let (dt, gear) = if was_long {
            (playback.short_dt.take().unwrap_or(Params::of(preset).dt), REAL_TIME)
        } else {
            playback.short_dt = Some(params.dt);
            (3600.0, DAY_A_SECOND)
        };
        self.studio.document.excuse_step(dt);
        self.revise(Revision::Edit(Edit::SetParams(preset, Box::new(Params { dt, ..params }))))?;
        self.perform(Action::Gear(gear))
    }

    fn people(&mut self) -> Result<()> {
        let in_window = |error: Error| Error::input(error.to_string().replace(", or add `--doors`", " first"));
        let edit = self.studio.level().peopling().map_err(in_window)?;
        let added = edit.parts().into_iter().filter(|part| matches!(part, Edit::InsertThing(..))).count();
        if added == 0 {
            self.notices.add(Notice::news("The map already has all that the rules would place."));
            return Ok(());
        }
        self.revise(Revision::Edit(edit))?;
        // In the past, a question comes first.
        if self.dialog.is_none() {
            let news = format!("{added} things were placed by rule from the terrain. Undo takes them away.");
            self.notices.add(Notice::news(news));
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let studio = &mut self.studio;
        let (now_s, gear) = (studio.frame().t_s, studio.playback.gear);
        match command {
            Command::New => self.dialog = Some(Box::new(NewLevel::default())),
            Command::Gallery => self.dialog = Some(Box::new(Gallery::default())),
            Command::Appearance => self.dialog = Some(Box::new(Appearance)),
            Command::Enlarge(larger) => studio.settings.step_scale(larger, self.largest_scale_percent),
            Command::Open => self.choose_file(Purpose::Open),
            Command::Import => self.choose_file(Purpose::Import),
            Command::Save => return self.save(None),
            Command::SaveAs => self.choose_file(Purpose::SaveAs(None)),
            Command::SaveRun => self.choose_file(Purpose::SaveRun),
            Command::ExportMap => self.choose_file(Purpose::ExportMap),
            Command::ExportRisk => self.choose_file(Purpose::ExportRisk),
            Command::LoadSpecies => self.choose_file(Purpose::Species),
            Command::People => return self.people(),
            Command::Days => return self.switch_steps(),
            Command::Panel(tab) => self.side.tab = tab,
            Command::Underlay => self.choose_file(Purpose::Underlay),
            Command::ExportVideo => {
                self.dialog = Some(Box::new(Export::of(studio)));
                self.play(false);
            }
            Command::Record => return self.toggle_recording(),
            Command::Quit => return self.leave(Next::Quit),
            Command::Resize => self.dialog = Some(Box::new(Resize::of(studio.document.level()))),
            Command::Resolution => self.dialog = Some(Box::new(Resolution(studio.document.level().map.cell_m()))),
            Command::Experiments => self.experiments.is_open ^= true,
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
                let into_past = studio.worker.is_in_past() || command == Command::StepBack;
                if studio.playback.playing {
                    self.play(false);
                }
                self.studio.worker.jump(into_past, move |stage| stage.step(command == Command::Step));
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
}
