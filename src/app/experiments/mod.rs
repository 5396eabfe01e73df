//! The Experiments panel: a plan on the left, and on the right what its runs have given so far.

mod form;
mod plot;
mod results;
mod work;

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy_egui::egui::{self, Align, Button, Layout, Ui, vec2};

use super::actions::Action;
use super::dialogs::{FilePicker, Purpose};
use super::filing::Next;
use super::look;
use super::studio::Studio;
use crate::error::{Error, Result};
use crate::files::numbered;
use crate::level::Level;
use crate::sweep::{Design, Plan, Pool, Sweep};
use form::Form;
use work::Work;

const FORM_WIDTH: f32 = 370.0;

pub(super) struct Experiments {
    pub(super) is_open: bool,
    pub(super) pool: Pool,
    form: Form,
    /// The sweep on show.
    work: Option<Work>,
    view: results::View,
    problem: Option<Error>,
}

impl Default for Experiments {
    fn default() -> Self {
        let (form, view) = Default::default();
        Self { is_open: false, pool: Pool::new(None), form, work: None, view, problem: None }
    }
}

impl Experiments {
    pub(super) fn is_busy(&self) -> bool {
        self.work.as_ref().is_some_and(Work::is_busy)
    }

    /// Whether `open` is the way to open this file.
    pub(super) fn opens(file: &Path) -> bool {
        sweep_of(file).is_some() || Plan::is_in(file)
    }

    /// Takes up a plan, or a sweep by its folder or its results.
    pub(super) fn open(&mut self, file: &Path) -> Result<()> {
        (self.is_open, self.problem) = (true, None);
        if self.is_busy() {
            return Err(Error::input("an experiment is under way; stop it, or wait for it, and then open another"));
        }
        if let Some(folder) = sweep_of(file) {
            let folder = std::path::absolute(&folder).unwrap_or(folder);
            let sweep = Sweep::open(&folder)?;
            self.form = Form::of(sweep.design.plan().clone(), Some(&folder));
            (self.work, self.view) = (Some(Work::start(sweep, None)), Default::default());
        } else if Plan::is_in(file) {
            (self.form, self.work) = (Form::of(Plan::read(file, &|source| Level::open(source))?, None), None);
        } else {
            return Err(Error::input("this is no plan, nor the results.csv of a sweep").in_file(file));
        }
        Ok(())
    }

    pub(super) fn add_level(&mut self, file: &Path) -> Result<()> {
        self.form.add_level(file)
    }

    pub(super) fn show(&mut self, ctx: &egui::Context, studio: &Studio, actions: &mut Vec<Action>) {
        actions.extend(self.work.as_mut().and_then(Work::take_news).map(Action::Tell));
        if self.is_busy() {
            ctx.request_repaint_after(Duration::from_millis(250));
        }
        let (mut is_open, room) = (self.is_open, ctx.content_rect());
        let size = vec2(1140.0, 640.0).min(room.size() - vec2(40.0, 80.0));
        let window = egui::Window::new("Experiments").open(&mut is_open).collapsible(false).fixed_size(size);
        window.pivot(egui::Align2::CENTER_CENTER).default_pos(room.center()).show(ctx, |ui| {
            let size = ui.available_size();
            ui.set_min_size(size);
            ui.horizontal_top(|ui| {
                let column = Layout::top_down(Align::Min);
                ui.allocate_ui_with_layout(vec2(FORM_WIDTH, size.y), column, |ui| {
                    ui.set_min_size(vec2(FORM_WIDTH, size.y));
                    egui::ScrollArea::vertical()
                        .id_salt("plan")
                        .auto_shrink(false)
                        .show(ui, |ui| self.plan(ui, studio, actions));
                });
                ui.separator();
                ui.allocate_ui_with_layout(ui.available_size(), column, |ui| self.results(ui, actions));
            });
        });
        self.is_open &= is_open;
    }

    fn plan(&mut self, ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
        ui.add_enabled_ui(!self.is_busy(), |ui| {
            self.form.show(ui, studio, actions);
            ui.add_space(6.0);
            let design = self.form.plan(studio).and_then(Design::of);
            match &design {
                Ok(design) => look::note(ui, design.size_text()),
                Err(error) => look::problem(ui, error),
            }
            ui.horizontal(|ui| {
                if ui.add_enabled(design.is_ok(), Button::new("Run the experiment").selected(true)).clicked() {
                    self.problem = design.and_then(|design| self.run(&design, studio)).err();
                }
                if ui.button("Open…").on_hover_text("A plan, or the results.csv of a sweep").clicked() {
                    actions.push(Action::ask(FilePicker::new(Purpose::Experiment, studio)));
                }
            });
        });
        self.problem.iter().for_each(|problem| look::problem(ui, problem));
    }

    fn run(&mut self, design: &Design, studio: &Studio) -> Result<()> {
        let mut folder = self.form.folder(studio);
        // Changing the plan on show and running it again is a new experiment, and no mistake.
        let begun = match Sweep::begin(&folder, design) {
            Err(_) if self.work.as_ref().is_some_and(|work| work.sweep.path == folder) => {
                folder = new_folder(folder.parent().unwrap_or(&folder));
                Sweep::begin(&folder, design)
            }
            begun => begun,
        };
        (self.work, self.view) = (Some(Work::start(begun?, Some(self.pool.clone()))), Default::default());
        self.form.use_folder(&folder);
        Ok(())
    }

    fn results(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let Some(work) = &mut self.work else {
            let hint =
                "Choose what to vary, and run the experiment.\nEach run will get a row here, and can be watched.";
            ui.centered_and_justified(|ui| ui.weak(hint));
            return;
        };
        match results::show(ui, work, &mut self.view) {
            None => {}
            Some(results::Wish::GoOn) => *work = Work::start(work.sweep.as_ref().clone(), Some(self.pool.clone())),
            Some(results::Wish::Watch(run)) => {
                // The run is about to take the place of the level on show.
                self.form.hold_levels(work.sweep.design.plan());
                self.is_open = false;
                actions.push(match work.sweep.design.level_of(run) {
                    Ok(level) => Action::Leave(Next::Watch(Box::new(level), run + 1)),
                    Err(error) => Action::Tell(error.into()),
                });
            }
        }
    }
}

/// The sweep's folder, given that or its results.
fn sweep_of(file: &Path) -> Option<PathBuf> {
    let folder = if file.is_dir() { file } else { file.parent().filter(|_| !Level::is_level_file(file))? };
    let is_results = file.is_dir() || file.extension().is_some_and(|ending| ending == "csv" || ending == "html");
    Sweep::plan_in(folder).filter(|_| is_results).map(|_| folder.into())
}

fn new_folder(within: &Path) -> PathBuf {
    numbered(&within.join("experiment"), "-")
}
