//! Choosing a file.

use bevy_egui::egui;
use egui_file_dialog::{DialogState, FileDialog};

use super::Dialog;
use crate::app::actions::Action;
use crate::app::filing::Next;
use crate::app::look;
use crate::app::settings::Shelf;
use crate::app::studio::Studio;
use crate::error::Error;
use crate::video::Recipe;

#[derive(Clone)]
pub(in crate::app) enum Purpose {
    Open,
    Import,
    Experiment,
    /// A level for an experiment.
    Contender,
    Underlay,
    /// With what is to follow once the level is saved.
    SaveAs(Option<Next>),
    SaveRun,
    ExportMap,
    Analysis,
    ExportRisk,
    Species,
    /// With the file's ending, or none for a folder of frames.
    Export(Box<Recipe>, &'static str),
}

impl Purpose {
    fn shelf(&self) -> Shelf {
        match self {
            Self::Open | Self::Experiment | Self::Contender | Self::SaveAs(_) | Self::SaveRun | Self::Species => {
                Shelf::Levels
            }
            Self::Import | Self::Underlay => Shelf::Maps,
            Self::ExportMap | Self::Analysis | Self::ExportRisk | Self::Export(..) => Shelf::Exports,
        }
    }
}

pub(in crate::app) struct FilePicker {
    dialog: FileDialog,
    purpose: Purpose,
    /// Those that a file to be written may have.
    endings: Vec<&'static str>,
}

impl FilePicker {
    pub(in crate::app) fn new(purpose: Purpose, studio: &Studio) -> Self {
        let (title, endings): (_, &[&str]) = match &purpose {
            Purpose::Open => ("Open a level, a saved run or a map", &[]),
            Purpose::Import => ("Import a picture, a grid or a GIS file", &[]),
            Purpose::Experiment => ("Open a plan, or a sweep's results.csv", &[]),
            Purpose::Contender => ("Add a level to the experiment", &[]),
            Purpose::Underlay => ("Choose a picture to trace", &[]),
            Purpose::SaveAs(_) => ("Save the level", &["ron"]),
            Purpose::SaveRun => ("Save the run", &["thigmo"]),
            Purpose::ExportMap => ("Export the map", &["png", "asc"]),
            Purpose::Analysis => ("Name a folder for the report", &[""]),
            Purpose::ExportRisk => ("Export the contact risk", &["asc"]),
            Purpose::Species => ("Load a species", &[]),
            Purpose::Export(_, ending) => ("Export", std::slice::from_ref(ending)),
        };
        let of_kind = if matches!(purpose, Purpose::Import) { look::map_dialog } else { look::file_dialog };
        let mut dialog = of_kind(title, studio.folder(purpose.shelf()));
        for ending in endings.iter().filter(|ending| !ending.is_empty()) {
            dialog = dialog.add_save_extension(&ending.to_uppercase(), ending);
        }
        match endings.first() {
            None => dialog.pick_file(),
            Some(ending) => {
                let folder = if matches!(purpose, Purpose::Analysis) { "-analysis" } else { "-frames" };
                let tail = if ending.is_empty() { folder.into() } else { format!(".{ending}") };
                dialog = dialog
                    .default_file_name(&(studio.document.stem() + &tail))
                    .default_save_extension(&ending.to_uppercase());
                dialog.save_file();
            }
        }
        let endings = endings.iter().copied().filter(|ending| !ending.is_empty()).collect();
        Self { dialog, purpose, endings }
    }
}

impl Dialog for FilePicker {
    fn show(&mut self, ctx: &egui::Context, _: &Studio, actions: &mut Vec<Action>) -> bool {
        look::show_file_dialog(ctx, &mut self.dialog);
        if let Some(mut path) = self.dialog.take_picked() {
            let fits =
                self.endings.iter().any(|ending| path.extension().is_some_and(|has| has.eq_ignore_ascii_case(ending)));
            let added = self.endings.first().filter(|_| !fits).is_some_and(|ending| path.add_extension(ending));
            actions.push(Action::Browsed(path.clone(), self.purpose.shelf()));
            // The dialog asks before replacing only the file whose name was typed.
            actions.push(if added && path.exists() {
                Action::Tell(
                    Error::input("it exists already; to replace it, choose it by its full name").in_file(&path).into(),
                )
            } else {
                Action::File(self.purpose.clone(), path)
            });
        }
        *self.dialog.state() == DialogState::Open
    }
}
