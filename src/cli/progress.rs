//! A progress bar on a terminal, and a clean stop at Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
const MARKS: u64 = 1000;

/// It draws nothing where the output is not a terminal.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn begin(task: &'static str) -> Self {
        // Without the handler Ctrl-C still stops the program, only less tidily. A second one always does.
        _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
        Self(
            ProgressBar::new(MARKS)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_message(task),
        )
    }

    /// Shows the share done. False once the user has asked to stop.
    pub(super) fn go_on(&self, share: f64) -> bool {
        let mark = (share * MARKS as f64) as u64;
        if mark != self.0.position() {
            self.0.set_position(mark);
        }
        !INTERRUPTED.load(Ordering::Relaxed)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
