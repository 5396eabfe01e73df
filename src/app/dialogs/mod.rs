//! The dialogs. One is open at a time, and like a panel it only adds to the list of `Action`s.

mod appearance;
mod export;
mod file;
mod gallery;
mod grid;
mod help;
mod import;
mod question;
mod tracks;

use bevy_egui::egui::{self, Align, Button, Id, Key, Layout, Modal, Ui};

pub(super) use appearance::Appearance;
pub(super) use export::Export;
pub(super) use file::{FilePicker, Purpose};
pub(super) use gallery::Gallery;
pub(super) use grid::{NewLevel, Resize, Resolution};
pub(super) use help::Help;
pub(super) use import::Import;
pub(super) use question::Question;
pub(super) use tracks::RealTracks;

use super::actions::Action;
use super::studio::Studio;
use super::typing::in_field;

const FAULT: &str = "Reading this stopped on a fault in thigmo.";

pub(super) trait Dialog {
    /// False once it has closed.
    fn show(&mut self, ctx: &egui::Context, studio: &Studio, actions: &mut Vec<Action>) -> bool;
}

/// Shows `body` over the window. It stays open until the body returns false or Escape is pressed.
fn modal(ctx: &egui::Context, title: &str, width: f32, body: impl FnOnce(&mut Ui) -> bool) -> bool {
    // Escape first leaves a field or closes a list.
    let escapes = !in_field(ctx) && !egui::Popup::is_any_open(ctx) && ctx.input(|input| input.key_pressed(Key::Escape));
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
    let veil = egui::Color32::from_black_alpha(if ctx.theme() == egui::Theme::Dark { 170 } else { 60 });
    let shown = Modal::new(Id::new(title)).frame(frame).backdrop_color(veil).show(ctx, |ui| {
        ui.set_width(width);
        ui.heading(title);
        ui.add_space(6.0);
        body(ui)
    });
    shown.inner && !escapes
}

/// A row of buttons at the foot of a dialog. The first is the default, which Enter presses if it is `ready`.
fn buttons(ui: &mut Ui, names: &[&str], ready: bool) -> Option<usize> {
    ui.add_space(10.0);
    // The Enter that ends typing in a field must not also end the dialog.
    let enter = !in_field(ui.ctx()) && ui.input(|input| input.key_pressed(Key::Enter));
    let row = |ui: &mut Ui| {
        let clicks = names.iter().enumerate().map(|(nth, name)| {
            let button = Button::new(*name).selected(nth == 0).min_size(egui::vec2(76.0, 26.0));
            ui.add_enabled(ready || nth > 0, button).clicked() || nth == 0 && ready && enter
        });
        Vec::from_iter(clicks).into_iter().position(|clicked| clicked)
    };
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center), row).inner
}

/// The usual foot: `verb`, which adds what `act` gives and closes the dialog, and Cancel. False once closed.
fn confirm<A: IntoIterator<Item = Action>>(
    ui: &mut Ui,
    verb: &str,
    ready: bool,
    actions: &mut Vec<Action>,
    act: impl FnOnce() -> A,
) -> bool {
    let pressed = buttons(ui, &[verb, "Cancel"], ready);
    if pressed == Some(0) {
        actions.extend(act());
    }
    pressed.is_none()
}
