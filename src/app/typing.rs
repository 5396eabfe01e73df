//! Whose the keys are: a field's, or the window's.

use bevy_egui::egui::{Context, Event, Id, Key, Modifiers};

#[derive(Clone, Copy, Default, PartialEq)]
enum Typing {
    #[default]
    No,
    Yes,
    JustEscaped,
}

fn state(ctx: &Context) -> Typing {
    ctx.data(|data| data.get_temp(Id::new("typing"))).unwrap_or_default()
}

/// Whether a field had the keyboard when this frame began. egui takes it away at Escape, before anything is drawn.
pub(super) fn in_field(ctx: &Context) -> bool {
    state(ctx) != Typing::No
}

/// A field counts as just left for two frames, and would take up its text in the second if it saw no Escape there.
pub(super) fn begin_frame(ctx: &Context) {
    if state(ctx) == Typing::JustEscaped {
        let escape = Event::Key {
            key: Key::Escape,
            physical_key: None,
            pressed: true,
            repeat: true,
            modifiers: Modifiers::NONE,
        };
        ctx.input_mut(|input| input.events.push(escape));
    }
}

pub(super) fn end_frame(ctx: &Context) {
    let escaped = state(ctx) == Typing::Yes && ctx.input(|input| input.key_pressed(Key::Escape));
    let typing = match ctx.egui_wants_keyboard_input() {
        true => Typing::Yes,
        false if escaped => Typing::JustEscaped,
        false => Typing::No,
    };
    ctx.data_mut(|data| data.insert_temp(Id::new("typing"), typing));
    if escaped {
        ctx.request_repaint();
    }
}
