//! What the user can ask for by a menu, a button or a key. Each has its words and its key here, once.

use bevy_egui::egui::{self, Key, KeyboardShortcut, Modifiers};

use super::editor::Tool;
use super::panels::Tab;
use crate::level::Turn;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    New,
    Gallery,
    Open,
    Import,
    Save,
    SaveAs,
    SaveRun,
    ExportMap,
    ExportRisk,
    ExportVideo,
    Record,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Turn(Turn),
    Crop,
    Resize,
    Resolution,
    Underlay,
    People,
    LoadSpecies,
    Cancel,
    PlayPause,
    Step,
    StepBack,
    Faster,
    Slower,
    Days,
    Restart,
    Latest,
    NextEvent,
    PreviousEvent,
    Bookmark,
    InPoint,
    OutPoint,
    Experiments,
    Fit,
    ZoomIn,
    ZoomOut,
    Pan(i8, i8),
    Follow,
    NextMouse,
    Panel(Tab),
    Appearance,
    Enlarge(bool),
    Help,
    Use(Tool),
}

type Entry = (Command, &'static str, Option<KeyboardShortcut>);

const fn with(modifiers: Modifiers, key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(modifiers, key))
}

const fn plain(key: Key) -> Option<KeyboardShortcut> {
    with(Modifiers::NONE, key)
}

const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// The menus, in order. Help lists their keys.
pub(super) const MENUS: [(&str, &[&[Entry]]); 5] = {
    use Command::*;
    [
        (
            "File",
            &[
                &[
                    (New, "New level…", with(CTRL, Key::N)),
                    (Gallery, "Gallery of levels…", with(CTRL, Key::G)),
                    (Open, "Open…", with(CTRL, Key::O)),
                    (Import, "Import a map…", with(CTRL, Key::I)),
                ],
                &[
                    (Save, "Save", with(CTRL, Key::S)),
                    (SaveAs, "Save as…", with(CTRL_SHIFT, Key::S)),
                    (SaveRun, "Save the run…", None),
                ],
                &[
                    (ExportVideo, "Export a video or picture…", with(CTRL, Key::E)),
                    (Record, "Record", with(CTRL, Key::R)),
                    (ExportMap, "Export the map…", None),
                    (ExportRisk, "Export the contact risk…", None),
                ],
                &[(Quit, "Quit", with(CTRL, Key::Q))],
            ],
        ),
        (
            "Edit",
            &[
                &[(Undo, "Undo", with(CTRL, Key::Z)), (Redo, "Redo", with(CTRL_SHIFT, Key::Z))],
                &[
                    (Cut, "Cut", with(CTRL, Key::X)),
                    (Copy, "Copy", with(CTRL, Key::C)),
                    (Paste, "Paste", with(CTRL, Key::V)),
                    (Delete, "Delete", plain(Key::Delete)),
                    (SelectAll, "Select all", with(CTRL, Key::A)),
                    (Cancel, "Cancel or deselect", plain(Key::Escape)),
                ],
                &[
                    (Turn(crate::level::Turn::Clockwise), "Rotate", with(SHIFT, Key::R)),
                    (Turn(crate::level::Turn::FlipSideways), "Flip left to right", with(SHIFT, Key::H)),
                    (Turn(crate::level::Turn::FlipUpsideDown), "Flip top to bottom", with(SHIFT, Key::V)),
                ],
            ],
        ),
        (
            "Map",
            &[
                &[
                    (Resize, "Resize…", None),
                    (Crop, "Crop to the selection", None),
                    (Resolution, "Change the cell size…", None),
                ],
                &[(Underlay, "Trace a picture…", None)],
                &[(People, "People this map", None), (LoadSpecies, "Load a species…", None)],
            ],
        ),
        (
            "Run",
            &[
                &[
                    (PlayPause, "Play or pause", plain(Key::Space)),
                    (Step, "Step", plain(Key::ArrowRight)),
                    (StepBack, "Step back", plain(Key::ArrowLeft)),
                    (Faster, "Faster", plain(Key::ArrowUp)),
                    (Slower, "Slower", plain(Key::ArrowDown)),
                    (Days, "Watch days, or each move", plain(Key::J)),
                    (Restart, "Restart", with(CTRL, Key::Backspace)),
                ],
                &[
                    (NextEvent, "Next event", plain(Key::PageDown)),
                    (PreviousEvent, "Previous event", plain(Key::PageUp)),
                    (Latest, "Go to the latest moment", plain(Key::End)),
                ],
                &[
                    (Bookmark, "Bookmark", plain(Key::K)),
                    (InPoint, "Set the in point", plain(Key::I)),
                    (OutPoint, "Set the out point", plain(Key::O)),
                ],
                &[(Experiments, "Experiments…", plain(Key::F2))],
            ],
        ),
        (
            "View",
            &[
                &[
                    (Fit, "Fit the map", plain(Key::Home)),
                    (ZoomIn, "Zoom in", plain(Key::Plus)),
                    (ZoomOut, "Zoom out", plain(Key::Minus)),
                ],
                &[(NextMouse, "Select the next mouse", plain(Key::N)), (Follow, "Follow the mouse", plain(Key::F))],
                &[
                    (Panel(Tab::Plots), "Plots of the run", None),
                    (Panel(Tab::Analysis), "Analysis of the tracks", None),
                    (Panel(Tab::Species), "Traits of the species", None),
                ],
                &[
                    (Appearance, "Appearance…", None),
                    (Enlarge(true), "Larger interface", with(CTRL, Key::Plus)),
                    (Enlarge(false), "Smaller interface", with(CTRL, Key::Minus)),
                ],
            ],
        ),
    ]
};

/// Keys that no menu shows.
const OTHERS: &[Entry] = &[
    (Command::Help, "Help", plain(Key::F1)),
    (Command::Redo, "", with(CTRL, Key::Y)),
    (Command::Delete, "", plain(Key::Backspace)),
    (Command::ZoomIn, "", plain(Key::Equals)),
    (Command::Enlarge(true), "", with(CTRL, Key::Equals)),
    (Command::Pan(1, 0), "", with(SHIFT, Key::ArrowLeft)),
    (Command::Pan(-1, 0), "", with(SHIFT, Key::ArrowRight)),
    (Command::Pan(0, 1), "", with(SHIFT, Key::ArrowUp)),
    (Command::Pan(0, -1), "", with(SHIFT, Key::ArrowDown)),
];

fn entries() -> impl Iterator<Item = Entry> {
    let tools = Tool::all().map(|tool| (Command::Use(tool), tool.name(), plain(tool.key())));
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten()).chain(OTHERS).copied().chain(tools)
}

impl Command {
    pub(super) fn words(self) -> &'static str {
        entries().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    pub(super) fn key_text(self, ctx: &egui::Context) -> String {
        let shortcut = entries().find(|entry| entry.0 == self).and_then(|entry| entry.2);
        shortcut.map_or(String::new(), |shortcut| ctx.format_shortcut(&shortcut))
    }

    pub(super) fn tooltip(self, ctx: &egui::Context) -> String {
        let (words, key) = (self.words().trim_end_matches('…'), self.key_text(ctx));
        if key.is_empty() { words.into() } else { format!("{words} ({key})") }
    }

    /// Takes the keys pressed in this frame, in order, so that no widget sees them.
    pub(super) fn take_pressed(ctx: &egui::Context, wanted: impl Fn(Self, Modifiers) -> bool) -> Vec<Self> {
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let &egui::Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
                let fitting = entries().filter_map(|(command, _, shortcut)| Some((command, shortcut?)));
                let fitting = fitting.filter(|(_, shortcut)| {
                    shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers)
                });
                // Shift may be part of typing the key itself, so it counts only where a command asks for it.
                let command = fitting.max_by_key(|(_, shortcut)| shortcut.modifiers.shift).map(|(command, _)| command);
                command.filter(|&command| wanted(command, modifiers)).map(|command| pressed.push(command)).is_none()
            });
        });
        pressed
    }
}
