//! A run in the fewest words: its level at the start, and what the user changed when.
//!
//! A video's sidecar stores it in this very form, so old ones must stay readable.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Change, Timeline};
use crate::level::Level;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    level: Level,
    /// Each with its time in microseconds.
    changes: Vec<(u64, Arc<Change>)>,
}

impl Timeline {
    /// `None` if no script would give this run: an earlier model made its past, or early changes are forgotten.
    pub fn script(&self) -> Option<Script> {
        let replays = self.tracks.inherited().is_empty() && !self.history.has_forgotten;
        replays.then(|| Script { level: self.history.first_level().clone(), changes: self.history.changes().to_vec() })
    }

    /// For a run that will never be saved or edited, whose samples would only take up memory.
    pub(crate) fn only_film(&mut self) {
        self.only_filmed = true;
    }
}

impl Script {
    /// The run at its start. It keeps no snapshots, so it only goes forwards.
    pub fn play(&self) -> Timeline {
        let mut timeline = Timeline::with_budget(&self.level, 0);
        self.changes.iter().for_each(|(t_us, change)| timeline.history.push(*t_us, Change::clone(change)));
        timeline.only_film();
        timeline
    }
}
