//! Opening, saving and exporting from the window. Nothing replaces the level until unsaved work has been seen to.

use std::path::{Path, PathBuf};

use super::Workbench;
use super::actions::Action;
use super::dialogs::{FilePicker, Import, Purpose, Question};
use super::document::Document;
use super::experiments::Experiments;
use super::memory::{self, Autosave};
use super::notices::Notice;
use super::playback::{DAY_A_SECOND, REAL_TIME, takes_long_steps};
use super::recorder::Recorder;
use super::revising::Revision;
use super::studio::Selection;
use crate::error::{Error, Result};
use crate::files;
use crate::level::import::load_picture;
use crate::level::{Edit, Level, Underlay, builtin, export};
use crate::map::Point;
use crate::timeline::Timeline;
use crate::video;

/// What is to take the place of the level.
#[derive(Clone)]
pub(super) enum Next {
    /// A level file, a saved run or a map.
    Open(PathBuf),
    /// By its name, whatever file or folder may have the same.
    BuiltIn(&'static str),
    /// A level that has just been made, imported or recovered, and the file that it belongs in.
    Start(Box<Level>, Option<PathBuf>),
    /// A run of an experiment, with its number.
    Watch(Box<Level>, usize),
    Quit,
}

/// Whether opening it means importing it.
pub(super) fn is_map(file: &Path) -> bool {
    file.is_file() && !Level::is_level_file(file) && !Timeline::is_saved_run(file)
}

impl Workbench {
    pub(super) fn leave(&mut self, next: Next) -> Result<()> {
        if let Next::Open(file) = &next
            && Experiments::opens(file)
        {
            return self.experiments.open(file);
        }
        // A map opens in the import dialog, which comes back here with its level.
        if let Next::Open(file) = &next
            && is_map(file)
        {
            self.dialog = Some(Box::new(Import::of(file)));
        } else if matches!(next, Next::Quit) && self.studio.jobs.is_busy() {
            self.notices.add(Notice::news("A file is still being written. Wait for it, or cancel it, and then quit."));
        } else if self.studio.document.is_unsaved() {
            self.dialog = Some(Box::new(Question::Unsaved(next)));
        } else {
            return self.go_on_to(next);
        }
        Ok(())
    }

    /// If the file cannot be read, the level stays as it is.
    pub(super) fn go_on_to(&mut self, next: Next) -> Result<()> {
        match next {
            Next::Quit => {
                self.studio.memory.forget_autosave();
                self.studio.keep_settings();
                self.closed = true;
            }
            Next::Start(level, file) => {
                self.take_up(Document::unsaved(*level, file));
                self.restart();
            }
            Next::Watch(level, run) => {
                self.take_up(Document::opened(*level, None));
                self.restart();
                self.play(true);
                self.notices.add(Notice::news(format!("This is run {run}. F2 goes back to the experiment.")));
            }
            Next::BuiltIn(name) => {
                let level = builtin::open(name).unwrap_or_else(|| Level::open(name))?;
                self.take_up(Document::opened(level, None));
                self.restart();
                self.play(true);
            }
            Next::Open(file) if Timeline::is_saved_run(&file) => self.open_run(&file)?,
            Next::Open(source) => {
                let (level, file) = (Level::open(&source)?, source.is_file().then_some(source));
                file.iter().for_each(|file| self.studio.memory.remember(file));
                self.take_up(Document::opened(level, file));
                self.restart();
                self.play(true);
            }
        }
        Ok(())
    }

    pub(super) fn recover(&mut self, path: &Path, autosave: Option<Box<Autosave>>) -> Result<()> {
        if let Some(Autosave { file, level }) = autosave.map(|autosave| *autosave) {
            self.go_on_to(Next::Start(Box::new(level), file))?;
            // The old copy goes only once there is a new one.
            self.studio.memory.autosave_now(&self.studio.document)?;
        }
        memory::discard(path);
        Ok(())
    }

    fn take_up(&mut self, document: Document) {
        let studio = &mut self.studio;
        self.editor.suit(document.level());
        (studio.document, studio.selection, studio.warnings) = (document, Selection::Nothing, Default::default());
        studio.camera.fit();
        // A day a second would stall a level of short steps, and real time one of long steps.
        let gear = if takes_long_steps(studio.document.level()) { DAY_A_SECOND } else { REAL_TIME };
        studio.playback.set(studio.playback.playing, gear, &mut studio.worker);
        studio.playback.short_dt = None;
        self.levels_opened += 1;
        studio.memory.forget_autosave();
    }

    fn open_run(&mut self, file: &Path) -> Result<()> {
        let opened = Timeline::open(file)?;
        self.studio.memory.remember(file);
        self.take_up(Document::opened(opened.timeline.latest_level(), None));
        self.play(false);
        self.studio.marks = opened.timeline.marks.clone();
        self.studio.saved_marks = self.studio.marks.clone();
        self.studio.worker.jump(true, move |stage| stage.start(opened.timeline, opened.at_s));
        opened.remark.into_iter().for_each(|remark| self.notices.add(Notice::lasting(remark)));
        Ok(())
    }

    pub(super) fn choose_file(&mut self, purpose: Purpose) {
        self.dialog = Some(Box::new(FilePicker::new(purpose, &self.studio)));
    }

    pub(super) fn save(&mut self, then: Option<Next>) -> Result<()> {
        match self.studio.document.file().map(Path::to_owned) {
            Some(file) => self.use_file(Purpose::SaveAs(then), &file),
            None => {
                self.choose_file(Purpose::SaveAs(then));
                Ok(())
            }
        }
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: &Path) -> Result<()> {
        let studio = &mut self.studio;
        match purpose {
            Purpose::Open => return self.leave(Next::Open(path.into())),
            Purpose::Experiment => return self.experiments.open(path),
            Purpose::Contender => return self.experiments.add_level(path),
            Purpose::Import => self.dialog = Some(Box::new(Import::of(path))),
            Purpose::SaveAs(then) => {
                studio.document.save(path)?;
                studio.memory.remember(path);
                self.notices.add(Notice::saved("the level", path));
                return then.map_or(Ok(()), |next| self.go_on_to(next));
            }
            Purpose::ExportMap => {
                export::write(studio.document.level(), path)?;
                self.notices.add(Notice::saved("the map", path));
            }
            Purpose::Analysis => return studio.save_analysis(path),
            Purpose::ExportRisk => self.on_copy_of_run("Exporting", path, None, |timeline, _, path, _| {
                let none = || Error::input("an earlier model made this part of the run, and kept no map of contacts");
                crate::results::write_risk(timeline.simulation().ok_or_else(none)?, path)?;
                Ok(Some(Notice::saved("the contact risk", path)))
            }),
            Purpose::Species => {
                let (mut level, text) = (studio.level().clone(), files::decode_text(&files::read_bytes(path)?));
                self.side.species = level.add_species(&text).map_err(|error| error.in_file(path))?;
                self.side.tab = super::panels::Tab::Species;
                return self.revise(Revision::Edit(Edit::SetSpecies(level.species.to_vec())));
            }
            Purpose::Underlay => {
                let picture = load_picture(path).map_err(|error| error.in_file(path))?;
                let size = Point::new(picture.width().into(), picture.height().into());
                let width_m = size.x * (studio.level().map.size_m() / size).min_element();
                let file = std::path::absolute(path).unwrap_or(path.into()).to_string_lossy().into_owned();
                self.side.tab = super::panels::Tab::Level;
                return self.revise(Revision::Edit(Edit::SetUnderlay(Some(Underlay {
                    file,
                    at: Point::ZERO,
                    width_m,
                }))));
            }
            Purpose::SaveRun => {
                let saved = Action::RunSaved(path.into(), studio.marks.clone());
                self.on_copy_of_run("Saving", path, Some(saved), |timeline, at_s, path, go_on| {
                    Ok(timeline.save(at_s, path, go_on)?.then(|| Notice::saved("the run", path)))
                });
            }
            Purpose::Export(recipe, _) => {
                video::check_path(path)?;
                self.on_copy_of_run("Exporting", path, None, move |timeline, _, path, go_on| {
                    Ok(video::export(timeline, &recipe, path, go_on)?
                        .map(|finished| Notice::saved("the export", &finished.path)))
                });
            }
        }
        Ok(())
    }

    /// Does `work` in the background, given the run, the instant on show, the path and a way to tell of progress.
    fn on_copy_of_run(
        &mut self,
        task: &'static str,
        path: &Path,
        on_success: Option<Action>,
        work: impl FnOnce(Timeline, f64, &Path, &dyn Fn(f64) -> bool) -> Result<Option<Notice>> + Send + 'static,
    ) {
        let (copy, marks, path) =
            (self.studio.worker.ask(|stage| stage.copy()), self.studio.marks.clone(), path.to_owned());
        self.studio.jobs.start(task, on_success, move |progress| {
            let (mut timeline, at_s) = copy.recv().map_err(|_| Error::other("the run has stopped"))?;
            timeline.marks = marks;
            work(timeline, at_s, &path, &|share| progress.go_on(share))
        });
    }

    pub(super) fn toggle_recording(&mut self) -> Result<()> {
        let studio = &mut self.studio;
        if studio.report().recorded_s.is_some() {
            studio.worker.send(|stage| stage.stop_recording());
            return Ok(());
        }
        let begin = |folder: PathBuf| {
            Recorder::begin(&files::numbered(&folder.join(studio.document.stem() + ".mp4"), "-"), studio.shot())
        };
        let recorder = begin(studio.document.folder()).or_else(|error| dirs::home_dir().map_or(Err(error), begin))?;
        studio.worker.send(|stage| _ = stage.recorder.get_or_insert(recorder));
        self.play(true);
        Ok(())
    }

    pub(super) fn file_changed(&mut self) -> Result<()> {
        let at_stake = self.studio.document.is_unsaved() || self.studio.has_unsaved_marks();
        self.studio.document.mark_unlike_file();
        let Some(file) = self.studio.document.file().filter(|file| file.exists()) else { return Ok(()) };
        let level = Level::open(file)?;
        if at_stake && level != *self.studio.document.level() {
            self.dialog = Some(Box::new(Question::Reload(Box::new(level))));
            return Ok(());
        }
        self.reload(level)
    }

    /// It is a step like any other, so Undo brings back what was there.
    pub(super) fn reload(&mut self, level: Level) -> Result<()> {
        if level != *self.studio.document.level() {
            self.revise(Revision::Edit(Edit::Replace(Box::new(level))))?;
            self.notices
                .add(Notice::news(format!("{} changed on disk, and was loaded again.", self.studio.document.title())));
        }
        self.studio.document.mark_same_as_file();
        Ok(())
    }
}
