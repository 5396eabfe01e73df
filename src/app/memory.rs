//! What the window keeps between launches: settings, recent files, and a copy of unsaved work in case of a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::settings::Settings;
use crate::error::Result;
use crate::files::{self, Draft};
use crate::level::Level;

const MOST_RECENT: usize = 10;
const AUTOSAVE_EVERY_S: f64 = 5.0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Autosave {
    pub(super) file: Option<PathBuf>,
    pub(super) level: Level,
}

pub(super) struct Memory {
    folder: PathBuf,
    pub(super) recent: Vec<PathBuf>,
    /// As last read or written.
    settings: Settings,
    /// This window's autosave, and the lock that tells other windows that it has not crashed.
    own: Option<(PathBuf, File)>,
    /// The time and the document's revision at the last autosave.
    last: Option<(f64, u64)>,
    writing: Option<JoinHandle<Result<()>>>,
}

/// The operating system releases the lock when its process ends, however it ends.
fn claim(autosave: &Path) -> Option<File> {
    File::create(autosave.with_extension("lock")).ok().filter(|lock| lock.try_lock().is_ok())
}

pub(super) fn discard(autosave: &Path) {
    _ = fs::remove_file(autosave);
    _ = fs::remove_file(autosave.with_extension("lock"));
}

impl Memory {
    pub(super) fn in_folder(folder: PathBuf) -> Self {
        let recent = fs::read(folder.join("recent.json")).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let settings = Settings::read(&folder);
        Self { folder, recent: recent.unwrap_or_default(), settings, own: None, last: None, writing: None }
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(super) fn keep(&mut self, settings: &Settings) {
        if self.settings != *settings {
            settings.write(&self.folder);
            self.settings = settings.clone();
        }
    }

    pub(super) fn remember(&mut self, file: &Path) {
        let file = std::path::absolute(file).unwrap_or(file.into());
        self.recent.retain(|other| *other != file && other.exists());
        self.recent.insert(0, file);
        self.recent.truncate(MOST_RECENT);
        // The list is a convenience, not worth a message if it cannot be kept.
        if let Ok(bytes) = serde_json::to_vec_pretty(&self.recent) {
            _ = Draft::holding(&self.folder.join("recent.json"), &bytes).and_then(Draft::finish);
        }
    }

    /// Unsaved work that a window left when it crashed, and its file.
    pub(super) fn orphan(&self) -> Option<(PathBuf, Autosave)> {
        let files = fs::read_dir(self.folder.join("autosave")).ok()?.flatten().map(|entry| entry.path());
        let mut orphans =
            files.filter(|path| path.extension().is_some_and(|ending| ending == "json") && claim(path).is_some());
        orphans.find_map(|path| Some((path.clone(), serde_json::from_slice(&files::read_bytes(&path).ok()?).ok()?)))
    }

    /// Call it every frame. It returns the failure of an earlier autosave, once.
    pub(super) fn autosave(&mut self, document: &Document, now_s: f64) -> Result<()> {
        if !document.is_unsaved() {
            self.forget_autosave();
            return Ok(());
        }
        if let Some(Ok(outcome)) = self.writing.take_if(|writing| writing.is_finished()).map(JoinHandle::join) {
            outcome?;
        }
        let due = self
            .last
            .is_none_or(|(then_s, revision)| revision != document.revision() && now_s - then_s >= AUTOSAVE_EVERY_S);
        if due && self.writing.is_none() {
            self.last = Some((now_s, document.revision()));
            let Some(path) = self.own_autosave() else { return Ok(()) };
            let file =
                document.file().and_then(|file| std::path::absolute(file).ok()).filter(|file| file.to_str().is_some());
            let autosave = Autosave { file, level: document.level().clone() };
            self.writing = Some(std::thread::spawn(move || {
                let bytes = serde_json::to_vec(&autosave).map_err(|error| files::write_failed(&path, error))?;
                Draft::holding(&path, &bytes)?.finish()
            }));
        }
        Ok(())
    }

    /// Whether `autosave` still has something to write, or to report.
    pub(super) fn is_behind(&self, document: &Document) -> bool {
        self.writing.is_some() || self.last.is_some_and(|(_, revision)| revision != document.revision())
    }

    pub(super) fn autosave_now(&mut self, document: &Document) -> Result<()> {
        self.autosave(document, f64::MIN)?;
        self.writing.take().and_then(|writing| writing.join().ok()).unwrap_or(Ok(()))
    }

    fn own_autosave(&mut self) -> Option<PathBuf> {
        if self.own.is_none() {
            let folder = self.folder.join("autosave");
            fs::create_dir_all(&folder).ok()?;
            let unused = (1..1000).map(|number| folder.join(format!("{number}.json"))).filter(|path| !path.exists());
            self.own = unused.into_iter().find_map(|path| Some((path.clone(), claim(&path)?)));
        }
        self.own.as_ref().map(|(path, _)| path.clone())
    }

    /// For when the work is saved, or the user has chosen to drop it.
    pub(super) fn forget_autosave(&mut self) {
        self.writing.take().map(JoinHandle::join);
        self.last = None;
        if let Some((path, lock)) = self.own.take() {
            drop(lock);
            discard(&path);
        }
    }
}
