//! A progress bar on a terminal, and a clean stop at Ctrl-C.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::Error;
use crate::sweep::PROGRESS_VARIABLE;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
const MARKS: u64 = 1000;
const BETWEEN_SHARES_MS: u64 = 100;
const BETWEEN_LOG_LINES_MS: u64 = 30_000;

pub(super) fn stopped() -> Error {
    Error::other("stopped at your request; nothing was written")
}

/// It draws nothing where the output is not a terminal.
pub(super) struct Progress {
    bar: ProgressBar,
    /// When it last printed a line, since it began.
    printed_ms: AtomicU64,
}

impl Progress {
    pub(super) fn begin(task: &'static str) -> Self {
        Self::styled("{msg} {wide_bar} {percent:>3}%, {eta} left", task)
    }

    /// For work that has its own words for how far it has got.
    pub(super) fn in_words() -> Self {
        Self::styled("{wide_bar} {msg}", "")
    }

    fn styled(template: &str, task: &'static str) -> Self {
        // Without the handler Ctrl-C still stops the program, only less tidily. A second one always does.
        _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(MARKS).with_style(style).with_message(task), printed_ms: AtomicU64::new(0) }
    }

    /// Shows the share done. False once the user has asked to stop.
    pub(super) fn go_on(&self, share: f64) -> bool {
        let mark = (share * MARKS as f64) as u64;
        if mark != self.bar.position() {
            self.bar.set_position(mark);
            let is_heeded = self.is_due(BETWEEN_SHARES_MS) && std::env::var_os(PROGRESS_VARIABLE).is_some();
            if is_heeded && writeln!(std::io::stdout(), "{share:.3}").is_err() {
                // The sweep that started this run has been killed.
                std::process::exit(1);
            }
        }
        !INTERRUPTED.load(Ordering::Relaxed)
    }

    /// The same with words, which a log gets now and then in place of the bar.
    pub(super) fn go_on_saying(&self, share: f64, words: impl std::fmt::Display) -> bool {
        if !self.bar.is_hidden() {
            self.bar.set_position((share * MARKS as f64) as u64);
            self.bar.set_message(words.to_string());
        } else if self.is_due(BETWEEN_LOG_LINES_MS) {
            super::remark(words);
        }
        !INTERRUPTED.load(Ordering::Relaxed)
    }

    fn is_due(&self, gap_ms: u64) -> bool {
        let now_ms = self.bar.elapsed().as_millis() as u64;
        let next = |printed_ms| (now_ms >= printed_ms + gap_ms).then_some(now_ms);
        self.printed_ms.fetch_update(Ordering::Relaxed, Ordering::Relaxed, next).is_ok()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
