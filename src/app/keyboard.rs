//! Two corrections to how bevy_egui passes on the keyboard.

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::input::InputSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pace_keys.before(InputSystems).before(EguiPreUpdateSet::ProcessInput));
    app.add_systems(
        PreUpdate,
        drop_false_changes.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// It reports a change of modifiers in every frame, and any event makes egui ask for another, so the window would
/// never sleep.
fn drop_false_changes(mut inputs: Query<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(
            |event| !matches!(*event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *held, now) == now),
        );
    }
}

/// It gives every key of a frame the modifiers that hold at the frame's end, so on a slow machine a quick Ctrl+S would
/// read as S. A change of modifier that follows another key is therefore held back until the next frame.
fn pace_keys(
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    waiting.extend(cursor.read(&keys).cloned());
    keys.clear();
    let is_modifier =
        |key: &KeyboardInput| matches!(key.logical_key, Key::Shift | Key::Control | Key::Alt | Key::Super | Key::Meta);
    let leading = waiting.iter().take_while(|key| is_modifier(key)).count();
    let plain = waiting.iter().skip(leading).take_while(|key| !is_modifier(key)).count();
    keys.write_batch(waiting.drain(..leading + plain));
    cursor.clear(&keys);
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}
