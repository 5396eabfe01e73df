//! Questions asked before anything is lost.

use std::path::PathBuf;

use bevy_egui::egui;

use super::{Dialog, buttons, modal};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::filing::Next;
use crate::app::memory::Autosave;
use crate::app::revising::Revision;
use crate::app::studio::Studio;
use crate::level::Level;
use crate::timeline::Marks;
use crate::units::stopwatch_text;

pub(in crate::app) enum Question {
    Unsaved(Next),
    /// The level's file has changed on disk, and so has the level here.
    Reload(Box<Level>),
    /// A change is about to be made in the past, to the level that the run had then.
    Branch(Revision, Box<Level>),
    /// Something is about to end a run that the user has put marks on.
    LoseMarks(Option<Box<Action>>),
    /// An autosave, and its file.
    Recover(PathBuf, Box<Autosave>),
}

impl Dialog for Question {
    fn show(&mut self, ctx: &egui::Context, studio: &Studio, actions: &mut Vec<Action>) -> bool {
        let name = studio.document.title();
        let (title, words, answers): (_, _, &[&str]) = match self {
            Self::Unsaved(_) => (
                "Save your changes?",
                format!("{name} has changes that are not saved."),
                &["Save", "Don't save", "Cancel"],
            ),
            Self::Reload(_) => (
                "The file has changed",
                format!(
                    "Another program has changed {name}, and you have unsaved work here. Loading the file restarts the run; Undo brings your level back."
                ),
                &["Keep mine", "Load the file"],
            ),
            Self::LoseMarks(_) => (
                "Drop this run?",
                "Its bookmarks, and its in and out points, go with it.".into(),
                &["Drop it", "Save the run…", "Cancel"],
            ),
            Self::Branch(..) => {
                let (now_s, report) = (studio.frame().t_s, studio.report());
                let edits = match report.change_times_s.last().is_some_and(|last_s| *last_s > now_s) {
                    true => " Your later edits go with it; Undo brings them back into the level.",
                    false => "",
                };
                let span = format!("from {} to {}", stopwatch_text(now_s), stopwatch_text(report.end_s));
                (
                    "Change the past?",
                    format!("A change now starts a new future, and what happened {span} is dropped.{edits}"),
                    &["Start a new future", "Go to the latest moment", "Cancel"],
                )
            }
            Self::Recover(_, autosave) => (
                "Recover unsaved work?",
                format!("thigmo stopped last time with unsaved changes to \"{}\".", autosave.level.name),
                &["Recover", "Discard", "Ask me later"],
            ),
        };
        modal(ctx, title, 420.0, |ui| {
            ui.label(words);
            let answer = buttons(ui, answers, true);
            actions.extend(match (&*self, answer) {
                (Self::Unsaved(next), Some(0)) => Some(Action::SaveThen(next.clone())),
                (Self::Unsaved(next), Some(1)) => Some(Action::LeaveNow(next.clone())),
                (Self::Reload(level), Some(1)) => Some(Action::Reload(level.clone())),
                (Self::Branch(revision, base), Some(0)) => Some(Action::Branch(revision.clone(), base.clone())),
                (Self::LoseMarks(_), Some(1)) => Some(Action::Do(Command::SaveRun)),
                (Self::Branch(..), Some(1)) => Some(Action::Seek(f64::MAX)),
                (Self::Recover(path, autosave), Some(answer @ (0 | 1))) => {
                    Some(Action::Recover(path.clone(), (answer == 0).then(|| autosave.clone())))
                }
                _ => None,
            });
            if let (Self::LoseMarks(action), Some(0)) = (self, answer) {
                actions.extend([Action::Mark(Marks::default())].into_iter().chain(action.take().map(|action| *action)));
            }
            answer.is_none()
        })
    }
}
