//! Keeps Ctrl+S from being read as S on a slow machine.
//!
//! bevy_egui gives every key of a frame the modifiers that hold at the frame's end. So a change of modifier that
//! follows another key is held back until the next frame.

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::input::InputSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPreUpdateSet;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pace_keys.before(InputSystems).before(EguiPreUpdateSet::ProcessInput));
}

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
