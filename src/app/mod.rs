//! The window. Panels read a `Studio` and return `Action`s; every change of the level goes through `revising`.

mod actions;
mod analysing;
mod camera;
mod command;
mod derived;
mod desktop;
mod dialogs;
mod document;
mod editor;
mod experiments;
mod filing;
mod jobs;
mod keyboard;
mod look;
mod map_view;
mod memory;
mod notices;
mod painting;
mod palette;
mod panels;
mod playback;
mod recorder;
mod revising;
mod selection;
mod settings;
mod shell;
mod sleep;
mod stage;
mod studio;
mod typing;
mod worker;

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy_egui::egui;

pub(crate) use shell::Shell;

use crate::level::{Level, warnings};
use crate::map::Point;
use crate::scene::Frame;
use actions::Action;
use command::Command;
use dialogs::Dialog;
use document::Document;
use studio::Studio;

/// How long a frame waits for the model before it draws the last moment again.
const PATIENCE: Duration = Duration::from_millis(5);

/// All that the window holds. It draws itself into any egui `Ui`, so it needs no display.
pub struct Workbench {
    studio: Studio,
    editor: editor::Editor,
    map_view: map_view::MapView,
    side: panels::Side,
    experiments: experiments::Experiments,
    dialog: Option<Box<dyn Dialog>>,
    notices: notices::Notices,
    /// Asked for since the last frame.
    pending: Vec<Action>,
    /// How many orders the worker had been sent when the user last asked for something.
    asked: u64,
    /// The window's clock when the level's file was last looked at; `None` before the first frame.
    file_checked_s: Option<f64>,
    /// The desktop's own, if it is known.
    system_theme: Option<egui::Theme>,
    /// The most that the window has room for.
    largest_scale_percent: u32,
    levels_opened: u64,
    closed: bool,
}

impl Workbench {
    /// `file` is the level's own file, if it has one. Settings, recent files and autosaves go in `memory_folder`.
    pub fn new(level: Level, file: Option<PathBuf>, memory_folder: PathBuf) -> Self {
        let mut studio = Studio::new(Document::opened(level, file.clone()), memory::Memory::in_folder(memory_folder));
        file.iter().for_each(|file| studio.memory.remember(file));
        Self {
            dialog: studio
                .memory
                .orphan()
                .map(|(path, autosave)| Box::new(dialogs::Question::Recover(path, autosave.into())) as _),
            editor: editor::Editor::new(studio.document.level()),
            studio,
            map_view: Default::default(),
            side: Default::default(),
            experiments: Default::default(),
            notices: Default::default(),
            pending: Vec::new(),
            asked: 0,
            file_checked_s: None,
            system_theme: None,
            largest_scale_percent: 100,
            levels_opened: 1,
            closed: false,
        }
    }

    /// Draws one frame, and does what the user asked for in it.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        let ctx = &ui.ctx().clone();
        let (now_s, pressed) = ctx.input(|input| (input.time, input.pointer.any_pressed()));
        if self.file_checked_s.is_none() {
            look::install(ctx);
            // A blinking caret would wake a paused window twice a second.
            ctx.all_styles_mut(|style| style.visuals.text_cursor.blink = false);
        }
        self.studio.settings.apply(ctx, self.system_theme);
        ui.set_style(ctx.global_style());
        self.largest_scale_percent = settings::largest_scale_percent(ctx);
        typing::begin_frame(ctx);
        if pressed {
            self.studio.document.end_gesture();
        }
        if self.studio.worker.has_died() {
            self.studio.worker = worker::Worker::new(crate::timeline::Timeline::new(self.studio.document.level()));
            self.play(false);
            self.notices.add(crate::error::Error::other(
                "the run stopped on a fault in thigmo, and is back at its start; your level is unharmed",
            ));
        }
        self.studio.direct(now_s, self.side.tab == panels::Tab::Plots);
        self.studio.worker.receive(PATIENCE).into_iter().for_each(|notice| self.notices.add(notice));
        self.studio.settle_selection();

        let (waiting, mut actions) = (std::mem::take(&mut self.pending), self.studio.jobs.take_finished());
        let tab = self.side.tab;
        self.read_keys_and_drops(ctx, &mut actions);
        panels::show(ui, &self.studio, &mut self.editor, &mut self.side, &mut actions);
        let map_area = self.map_view.show(ui, &mut self.studio, &mut self.editor, &mut actions);
        self.experiments.show(ctx, &self.studio, &mut actions);
        self.dialog.take_if(|dialog| !dialog.show(ctx, &self.studio, &mut actions));
        self.notices.show(ctx, map_area);

        actions.extend(waiting);
        let acted = !actions.is_empty() || self.side.tab != tab;
        for action in actions {
            if let Err(error) = self.perform(action) {
                self.notices.add(error);
            }
        }
        if acted {
            self.studio.keep_settings();
        }
        self.asked = if acted { self.studio.worker.sent } else { self.asked };
        typing::end_frame(ctx);
        let in_gesture = ctx.input(|input| input.pointer.any_down()) || ctx.egui_wants_keyboard_input();
        if !in_gesture {
            self.studio.document.end_gesture();
        }
        let checking = self.keep_house(now_s, in_gesture);
        let analysing = self.studio.analyse(self.side.tab == panels::Tab::Analysis, now_s);
        if acted || checking || analysing || self.studio.is_busy() || !self.pending.is_empty() {
            ctx.request_repaint();
        } else if self.notices.are_fading() || self.studio.memory.is_behind(&self.studio.document) {
            ctx.request_repaint_after(Duration::from_secs(1));
        }
    }

    fn read_keys_and_drops(&mut self, ctx: &egui::Context, actions: &mut Vec<Action>) {
        if self.dialog.is_some() {
            return;
        }
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        actions.extend(dropped.map(|file| Action::Leave(filing::Next::Open(file))));
        if !egui::Popup::is_any_open(ctx) {
            let (in_field, drawing) = (typing::in_field(ctx), self.editor.is_drawing());
            let pressed = Command::take_pressed(ctx, |command, modifiers| match command {
                _ if in_field => matches!(command, Command::Save | Command::SaveAs | Command::Open | Command::Quit),
                // While a shape is being drawn, plain keys type its size.
                _ => !drawing || modifiers.command || command == Command::Cancel,
            });
            let asked = pressed.into_iter().map(Action::Do);
            if in_field {
                // What has been typed counts first, which takes the field a frame.
                self.pending.extend(asked);
                ctx.memory_mut(|memory| self.pending.iter().take(1).for_each(|_| memory.stop_text_input()));
            } else {
                actions.extend(asked);
            }
        }
    }

    /// Autosaves, and watches the level's file and its warnings. True while the warnings are being worked out.
    fn keep_house(&mut self, now_s: f64, in_gesture: bool) -> bool {
        if self.closed {
            return false;
        }
        if let Err(error) = self.studio.memory.autosave(&self.studio.document, now_s) {
            self.notices.add(error);
        }
        if self.file_checked_s.is_none_or(|then_s| now_s - then_s > 0.5) {
            self.file_checked_s = Some(now_s);
            self.studio.keep_settings();
            if self.dialog.is_none() && !in_gesture && self.studio.document.file_has_changed() {
                self.pending.push(Action::FileChanged);
            }
        }
        let Studio { document, warnings: found, .. } = &mut self.studio;
        !in_gesture
            && !found.refresh(document.revision(), || {
                let level = document.level().clone();
                move || warnings(&level)
            })
    }

    /// Opens a level, a saved run or a map, as dropping it on the window does.
    pub fn open(&mut self, file: &Path) {
        self.pending.push(Action::Leave(filing::Next::Open(file.into())));
    }

    /// Names the thigmo program, for a host that is not that program itself.
    pub fn run_experiments_with(&mut self, program: PathBuf) {
        self.experiments.pool.program = program;
    }

    /// Says whether the desktop is light or dark. The window follows it, unless the user has chosen a theme.
    pub fn follow_system_theme(&mut self, theme: egui::Theme) {
        self.system_theme = Some(theme);
    }

    /// The window closes once any unsaved work has been seen to.
    pub fn ask_to_close(&mut self) {
        self.pending.push(Action::Do(Command::Quit));
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn title(&self) -> String {
        let document = &self.studio.document;
        format!("{}{} - thigmo", if document.is_unsaved() { "*" } else { "" }, document.title())
    }

    /// The level being edited.
    pub fn level(&self) -> &Level {
        self.studio.document.level()
    }

    /// How many levels the window has held. Undo goes back no further than the start of the last.
    pub fn levels_opened(&self) -> u64 {
        self.levels_opened
    }

    /// The moment on show.
    pub fn frame(&self) -> &Frame {
        self.studio.frame()
    }

    /// Where a place is in the window.
    pub fn pixel(&self, place: Point) -> egui::Pos2 {
        look::pos(self.studio.camera.view.pixel(place))
    }

    /// Whether all that was asked for has been done and is on show.
    pub fn is_settled(&self) -> bool {
        let Studio { worker, jobs, playback, .. } = &self.studio;
        let shown =
            if playback.playing { worker.has_obeyed(self.asked) } else { worker.is_current() && worker.report.settled };
        self.pending.is_empty() && shown && !jobs.is_busy()
    }
}
