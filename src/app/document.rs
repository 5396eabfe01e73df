//! The level being edited: its file, and what can be undone.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::error::Result;
use crate::level::{Edit, Level, Params};

/// The oldest steps are forgotten once all of them together hold about this many cells.
const MOST_UNDO_CELLS: usize = 40_000_000;

pub(super) struct Document {
    level: Level,
    file: Option<PathBuf>,
    /// When the file last changed, as far as is known.
    pub(super) file_time: Option<SystemTime>,
    /// What can be had again without saving. `None` for a level that exists nowhere else.
    safe: Option<Level>,
    unsaved: bool,
    /// Time steps that were taken up only to watch with, and so are no work to save.
    excused_dts: Vec<f64>,
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    /// While set, edits join the last step.
    mid_gesture: bool,
    /// Counts changes.
    revision: u64,
}

pub(super) fn modified(file: &Path) -> Option<SystemTime> {
    std::fs::metadata(file).and_then(|about| about.modified()).ok()
}

impl Document {
    /// A level that could be opened again: from `file`, or else built in, imported or saved with a run.
    pub(super) fn opened(level: Level, file: Option<PathBuf>) -> Self {
        let file_time = file.as_deref().and_then(modified);
        Self {
            safe: Some(level.clone()),
            level,
            file,
            file_time,
            unsaved: false,
            excused_dts: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            mid_gesture: false,
            revision: 0,
        }
    }

    pub(super) fn unsaved(level: Level, file: Option<PathBuf>) -> Self {
        Self { safe: None, unsaved: true, ..Self::opened(level, file) }
    }

    pub(super) fn level(&self) -> &Level {
        &self.level
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn title(&self) -> String {
        let name = self.file.as_ref().and_then(|file| file.file_name()).map(|name| name.to_string_lossy().into_owned());
        name.unwrap_or_else(|| if self.level.name.is_empty() { "Untitled".into() } else { self.level.name.clone() })
    }

    /// A name for files made from it, safe on any system.
    pub(super) fn stem(&self) -> String {
        let name = self
            .file
            .as_ref()
            .and_then(|file| file.file_stem())
            .map_or(self.level.name.to_lowercase(), |stem| stem.to_string_lossy().into_owned());
        let words: Vec<&str> = name
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
            .collect();
        if words.is_empty() { "level".into() } else { words.join("-").chars().take(60).collect() }
    }

    /// Where files made from it go unless the user says otherwise.
    pub(super) fn folder(&self) -> PathBuf {
        let beside = self.file.as_deref().and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()));
        beside.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    /// False if the edit changed nothing.
    pub(super) fn apply(&mut self, edit: &Edit) -> Result<bool> {
        // A stroke says by itself whether it changed anything, and a copy would make it copy the map.
        let before = (!matches!(edit, Edit::Paint(_))).then(|| self.level.clone());
        let back = self.level.apply(edit)?;
        if back.is_empty() || before.is_some_and(|before| before == self.level) {
            return Ok(false);
        }
        match self.undo.last_mut() {
            Some(Edit::Several(step)) if self.mid_gesture => step.insert(0, back),
            _ => self.undo.push(Edit::Several(vec![back])),
        }
        self.redo.clear();
        self.mid_gesture = true;
        self.changed();
        Ok(true)
    }

    /// Goes back to an earlier level, as one step that `later_edits` undoes.
    pub(super) fn roll_back(&mut self, earlier: Level, later_edits: Edit) {
        self.end_gesture();
        self.level = earlier;
        self.undo.push(later_edits);
        self.redo.clear();
        self.changed();
    }

    pub(super) fn end_gesture(&mut self) {
        if std::mem::take(&mut self.mid_gesture) {
            let mut cells = 0;
            let too_old = self.undo.iter().rposition(|step| {
                let over = cells > MOST_UNDO_CELLS;
                cells += step.cells_held(&self.level);
                over
            });
            self.undo.drain(..too_old.map_or(0, |last| last + 1));
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// The edit that Undo, or else Redo, would make.
    pub(super) fn next_step(&self, backwards: bool) -> Option<&Edit> {
        if backwards { self.undo.last() } else { self.redo.last() }
    }

    /// Undoes or redoes one step, and returns the edit that did it, for the run to follow.
    pub(super) fn retrace(&mut self, backwards: bool) -> Result<Option<Edit>> {
        self.end_gesture();
        let (from, to) = if backwards { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        let Some(edit) = from.pop() else { return Ok(None) };
        to.push(self.level.apply(&edit)?);
        self.changed();
        Ok(Some(edit))
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.unsaved = self.safe.as_ref().is_none_or(|safe| {
            let dt = if self.excused_dts.contains(&self.level.params.dt) { safe } else { &self.level }.params.dt;
            *safe != Level { params: Params { dt, ..self.level.params.clone() }, ..self.level.clone() }
        });
    }

    /// Going to this time step, or back, will not count as unsaved work, unless the present one is.
    pub(super) fn excuse_step(&mut self, dt: f64) {
        let present = self.level.params.dt;
        if self.safe.as_ref().is_some_and(|safe| safe.params.dt == present) {
            self.excused_dts = vec![present, dt];
        }
    }

    pub(super) fn save(&mut self, file: &Path) -> Result<()> {
        self.level.save(file)?;
        self.file = Some(file.into());
        self.mark_same_as_file();
        Ok(())
    }

    pub(super) fn mark_same_as_file(&mut self) {
        (self.safe, self.file_time) = (Some(self.level.clone()), self.file.as_deref().and_then(modified));
        self.changed();
    }

    /// Whether another program has changed or removed the file. It is true once for each change.
    pub(super) fn file_has_changed(&mut self) -> bool {
        let time = self.file.as_deref().and_then(modified);
        std::mem::replace(&mut self.file_time, time) != time
    }

    /// The file no longer holds what it did, so this may be the only copy.
    pub(super) fn mark_unlike_file(&mut self) {
        self.safe = None;
        self.changed();
    }
}
