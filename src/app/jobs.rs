//! Long work in the background, with progress and Cancel.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread::JoinHandle;

use bevy_egui::egui;

use super::actions::Action;
use super::notices::Notice;
use crate::error::{Error, Result};

#[derive(Default)]
pub(super) struct Progress {
    thousandths: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Shows the share done. False once the user has cancelled.
    pub(super) fn go_on(&self, share: f64) -> bool {
        self.thousandths.store((share * 1000.0) as u32, Relaxed);
        !self.cancelled.load(Relaxed)
    }
}

struct Job {
    task: &'static str,
    progress: Arc<Progress>,
    thread: JoinHandle<Result<Option<Notice>>>,
    on_success: Option<Action>,
}

#[derive(Default)]
pub(super) struct Jobs(Vec<Job>);

impl Jobs {
    /// `work` returns `None` if it was cancelled. `on_success` is done only once it has ended well.
    pub(super) fn start(
        &mut self,
        task: &'static str,
        on_success: Option<Action>,
        work: impl FnOnce(&Progress) -> Result<Option<Notice>> + Send + 'static,
    ) {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        self.0.push(Job { task, progress, thread: std::thread::spawn(move || work(&shared)), on_success });
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    /// What follows from the jobs that have ended.
    pub(super) fn take_finished(&mut self) -> Vec<Action> {
        let finished = self.0.extract_if(.., |job| job.thread.is_finished());
        let actions = finished.flat_map(|Job { task, thread, on_success, .. }| {
            let (notice, then) = match thread.join() {
                Ok(Ok(Some(notice))) => (notice, on_success),
                Ok(Ok(None)) => (Notice::news(format!("{task} was cancelled. No file was changed.")), None),
                Ok(Err(error)) => (error.into(), None),
                Err(_) => {
                    (Error::other(format!("{task} stopped on a fault in thigmo; no file was changed")).into(), None)
                }
            };
            then.into_iter().chain([Action::Tell(notice)])
        });
        actions.collect()
    }

    pub(super) fn show(&self, ui: &mut egui::Ui) {
        for Job { task, progress, .. } in &self.0 {
            if ui.button("Cancel").clicked() {
                progress.cancelled.store(true, Relaxed);
            }
            let share = progress.thousandths.load(Relaxed) as f32 / 1000.0;
            ui.add(egui::ProgressBar::new(share).desired_width(150.0).text(format!("{task} {:.0}%", share * 100.0)));
        }
    }
}
