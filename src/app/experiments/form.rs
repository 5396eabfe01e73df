//! A plan as the user is filling it in.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, ComboBox, TextEdit, Ui};

use crate::app::actions::Action;
use crate::app::dialogs::{FilePicker, Purpose};
use crate::app::look::{self, row};
use crate::app::playback::takes_long_steps;
use crate::app::studio::Studio;
use crate::error::{Error, Result};
use crate::level::{Level, builtin};
use crate::sweep::{Axis, Factor, NamedLevel, Plan};
use crate::units::{DAY_S, duration_text, parse_duration};

pub(super) struct Form {
    /// All but what the fields below hold.
    plan: Plan,
    with_level_on_show: bool,
    duration: String,
    /// Empty for each level's own.
    time_step: String,
    /// Each with its values as typed.
    axes: Vec<(Factor, String)>,
    hypercube: usize,
    /// Empty for a new one beside the level.
    folder: String,
}

fn example() -> Vec<(Factor, String)> {
    Vec::from_iter(Factor::named("perception_m").map(|factor| (factor, "0.5, 1, 2".into())))
}

impl Default for Form {
    fn default() -> Self {
        Self { with_level_on_show: true, axes: example(), ..Self::of(Plan::default(), None) }
    }
}

impl Form {
    pub(super) fn of(mut plan: Plan, folder: Option<&Path>) -> Self {
        let time_step = plan.set.extract_if(.., |(factor, _)| factor.name() == "dt").last();
        Self {
            with_level_on_show: false,
            time_step: time_step.map_or(String::new(), |(factor, value)| factor.text(value)),
            duration: duration_text(plan.duration_s),
            axes: plan.vary.drain(..).map(|axis| (axis.factor.clone(), axis.values_text())).collect(),
            hypercube: plan.hypercube.unwrap_or(50),
            folder: folder.map_or(String::new(), |folder| folder.display().to_string()),
            plan,
        }
    }

    pub(super) fn plan(&self, studio: &Studio) -> Result<Plan> {
        let mut plan = Plan { duration_s: parse_duration(&self.duration)?, ..self.plan.clone() };
        if self.with_level_on_show {
            let shown = NamedLevel { name: studio.document.stem(), level: studio.document.level().clone() };
            plan.levels.insert(0, shown);
        }
        if !self.time_step.trim().is_empty() {
            plan.fix(Factor::named("dt")?, self.time_step.trim())?;
        }
        for (factor, values) in &self.axes {
            if values.trim().is_empty() {
                return Err(Error::input(format!("Type the values for {}.", factor.label())));
            }
            plan.add(Axis::parse(factor.clone(), values)?)?;
        }
        plan.hypercube = plan.vary.iter().any(|axis| axis.list().is_none()).then_some(self.hypercube);
        Ok(plan)
    }

    pub(super) fn folder(&self, studio: &Studio) -> PathBuf {
        match self.folder.trim() {
            "" => super::new_folder(&studio.document.folder()),
            typed => studio.document.folder().join(typed),
        }
    }

    pub(super) fn use_folder(&mut self, folder: &Path) {
        self.folder = folder.display().to_string();
    }

    pub(super) fn hold_levels(&mut self, plan: &Plan) {
        (self.plan.levels, self.with_level_on_show) = (plan.levels.clone(), false);
    }

    pub(super) fn add_level(&mut self, source: &Path) -> Result<()> {
        self.plan.levels.push(NamedLevel::from_source(source, Level::open(source)?));
        // To compare levels is an experiment by itself, and the example would only make it three times as long.
        if self.axes == example() {
            self.axes.clear();
        }
        Ok(())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
        self.levels(ui, studio, actions);
        self.axes(ui);
        look::section(ui, "Runs");
        look::form(ui, "runs", |ui| {
            if self
                .axes
                .iter()
                .any(|(factor, text)| Axis::parse(factor.clone(), text).is_ok_and(|it| it.list().is_none()))
            {
                row(ui, "Hypercube points", look::bounded(&mut self.hypercube, 2..=100_000));
            }
            row(ui, "Seeds", look::bounded(&mut self.plan.seeds, 1..=100_000))
                .on_hover_text("How many times each combination is run");
            row(ui, "Each lasts", TextEdit::singleline(&mut self.duration).desired_width(70.0))
                .on_hover_text("Simulated time, like 90s, 10min, 2h or 120d");
            let field = TextEdit::singleline(&mut self.time_step).hint_text("the level's own").desired_width(110.0);
            row(ui, "In steps of", field).on_hover_text("The time step: 0.1s follows each move, and 1h suits weeks");
            row(ui, "Folder", TextEdit::singleline(&mut self.folder).hint_text("a new one").desired_width(230.0))
                .on_hover_text(format!("In {}, unless you give a whole path", studio.document.folder().display()));
            row(ui, "Keep", egui::Checkbox::new(&mut self.plan.keep_files, "every file of each run"));
        });
        let is_slow = |plan: Plan| {
            let sets_step = !self.time_step.trim().is_empty() || plan.vary.iter().any(|it| it.factor.name() == "dt");
            !sets_step && plan.duration_s > DAY_S && plan.levels.iter().any(|it| !takes_long_steps(&it.level))
        };
        if self.plan(studio).is_ok_and(is_slow) {
            look::problem(ui, "Days are slow to run move by move. Steps of 1h are much faster.");
        }
    }

    fn levels(&mut self, ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
        look::section(ui, "Levels");
        ui.checkbox(&mut self.with_level_on_show, format!("The one on show ({})", studio.document.stem()));
        self.plan.levels.retain(|level| removable(ui, |ui| _ = ui.label(&level.name)));
        ComboBox::from_id_salt("another level").selected_text("Add a level").height(400.0).show_ui(ui, |ui| {
            if ui.selectable_label(false, "From a file…").clicked() {
                actions.push(Action::ask(FilePicker::new(Purpose::Contender, studio)));
            }
            let is_on_show = |file: &Path| self.with_level_on_show && studio.document.file() == Some(file);
            let files = studio.memory.recent.iter().filter(|file| Level::is_level_file(file) && !is_on_show(file));
            for source in Vec::from_iter(files.cloned().chain(builtin::names().map(PathBuf::from))) {
                if ui.selectable_label(false, source.file_name().unwrap_or_default().to_string_lossy()).clicked() {
                    actions.extend(self.add_level(&source).err().map(|error| Action::Tell(error.into())));
                }
            }
        });
        self.plan.set.retain(|(factor, value)| {
            removable(ui, |ui| _ = ui.label(format!("{} is always {}", factor.label(), factor.text(*value))))
        });
    }

    fn axes(&mut self, ui: &mut Ui) {
        look::section(ui, "Vary");
        self.axes.retain_mut(|(factor, values)| {
            removable(ui, |ui| {
                let label = ui.allocate_ui(egui::vec2(130.0, 22.0), |ui| {
                    ui.set_width(130.0);
                    ui.add(egui::Label::new(factor.axis_title()).truncate())
                });
                let field = TextEdit::singleline(values).id_salt(factor.name()).desired_width(185.0);
                ui.add(field).labelled_by(label.inner.id).on_hover_text(factor.about());
            })
        });
        ComboBox::from_id_salt("another factor").selected_text("Add a parameter").height(340.0).show_ui(ui, |ui| {
            let mut group = "";
            for factor in Factor::settable() {
                if std::mem::replace(&mut group, factor.group()) != group {
                    look::section(ui, group);
                }
                let is_free = self.axes.iter().all(|(used, _)| *used != factor);
                let item = ui.add_enabled(is_free, egui::Button::selectable(false, factor.label()));
                if item.on_hover_text(factor.about()).clicked() {
                    let values = factor.every_value();
                    self.axes.push((factor, values));
                }
            }
        });
        look::note(
            ui,
            "Type a list (1, 2, 4), steps (1..4 by 0.5), or a range (1..4) to draw from with a Latin hypercube.",
        );
    }
}

/// A row with a button to take it away. False if that was pressed.
fn removable(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> bool {
    let row = |ui: &mut Ui| {
        contents(ui);
        !ui.small_button("×").on_hover_text("Remove").clicked()
    };
    ui.horizontal(row).inner
}
