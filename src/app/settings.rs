//! The user's choices that outlast a launch: theme, sizes, overlays and folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Theme, Vec2};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::files::{self, Draft};
use crate::scene::{Overlay, Overlays};

const FILE: &str = "settings.json";
pub(super) const SCALES_PERCENT: [u32; 8] = [80, 90, 100, 110, 125, 150, 175, 200];
/// The panels need this much room, at a scale of 100%.
pub(super) const LEAST_ROOM: Vec2 = Vec2::new(1000.0, 560.0);
const LARGEST_WINDOW: u32 = 8000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ThemeChoice {
    System,
    Light,
    Dark,
}

/// Files that a user keeps together. The file dialog remembers a folder for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Shelf {
    Levels,
    Maps,
    Tracks,
    Exports,
}

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Settings {
    pub(super) theme: ThemeChoice,
    pub(super) scale_percent: u32,
    pub(super) overlays: Overlays,
    /// In the desktop's points. `None` until there has been a window.
    pub(super) window_size: Option<[u32; 2]>,
    folders: BTreeMap<Shelf, PathBuf>,
    pub(super) hint_seen: bool,
}

impl Settings {
    /// Whatever is missing, damaged or out of range takes its default, and the rest is kept.
    pub(super) fn read(folder: &Path) -> Self {
        fn field<T: serde::de::DeserializeOwned>(fields: &Map<String, Value>, name: &str) -> Option<T> {
            T::deserialize(fields.get(name)?).ok()
        }
        let bytes = files::read_bytes(&folder.join(FILE)).unwrap_or_default();
        let fields = serde_json::from_str(&files::decode_text(&bytes)).unwrap_or_default();
        let is_a_window =
            |size: &[u32; 2]| (0..2).all(|axis| (LEAST_ROOM[axis] as u32..=LARGEST_WINDOW).contains(&size[axis]));
        Self {
            theme: field(&fields, "theme").unwrap_or(ThemeChoice::System),
            scale_percent: field(&fields, "scale_percent").filter(|it| SCALES_PERCENT.contains(it)).unwrap_or(100),
            overlays: field(&fields, "overlays").unwrap_or([Overlay::Trails, Overlay::Zones].into()),
            window_size: field(&fields, "window_size").filter(is_a_window),
            folders: field(&fields, "folders").unwrap_or_default(),
            hint_seen: field(&fields, "hint_seen").unwrap_or(false),
        }
    }

    /// They are a convenience, not worth a message if they cannot be kept.
    pub(super) fn write(&self, folder: &Path) {
        if let Ok(bytes) = serde_json::to_vec_pretty(self) {
            _ = Draft::holding(&folder.join(FILE), &bytes).and_then(Draft::finish);
        }
    }

    pub(super) fn folder(&self, shelf: Shelf) -> Option<PathBuf> {
        self.folders.get(&shelf).filter(|folder| folder.is_dir()).cloned()
    }

    pub(super) fn note_folder_of(&mut self, file: &Path, shelf: Shelf) {
        let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned()));
        // JSON cannot hold a name that is not Unicode.
        self.folders.extend(folder.filter(|folder| folder.to_str().is_some()).map(|folder| (shelf, folder)));
    }

    /// The scale in use: the chosen one, or the largest that leaves the panels room.
    pub(super) fn fitting_scale_percent(&self, ctx: &egui::Context) -> u32 {
        self.scale_percent.min(largest_scale_percent(ctx))
    }

    /// Goes to the next larger or smaller scale, if there is one that fits.
    pub(super) fn step_scale(&mut self, larger: bool, largest_percent: u32) {
        let now = self.scale_percent.min(largest_percent);
        let mut scales = SCALES_PERCENT.into_iter().filter(|scale| *scale <= largest_percent);
        let next = if larger { scales.find(|scale| *scale > now) } else { scales.rfind(|scale| *scale < now) };
        self.scale_percent = next.unwrap_or(now);
    }

    /// Call it every frame, before anything is drawn.
    pub(super) fn apply(&self, ctx: &egui::Context, system_theme: Option<Theme>) {
        ctx.set_theme(match self.theme {
            ThemeChoice::System => system_theme.unwrap_or(Theme::Light),
            ThemeChoice::Light => Theme::Light,
            ThemeChoice::Dark => Theme::Dark,
        });
        ctx.set_zoom_factor(self.fitting_scale_percent(ctx) as f32 / 100.0);
    }
}

pub(super) fn largest_scale_percent(ctx: &egui::Context) -> u32 {
    let most = 100.0 * (ctx.viewport_rect().size() * ctx.zoom_factor() / LEAST_ROOM).min_elem() + 0.5;
    SCALES_PERCENT.into_iter().rfind(|scale| *scale as f32 <= most).unwrap_or(SCALES_PERCENT[0])
}
