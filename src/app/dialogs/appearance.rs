//! Choosing the theme and the size of the interface. Each choice shows at once.

use bevy_egui::egui;

use super::{Dialog, buttons, modal};
use crate::app::actions::Action;
use crate::app::look::{self, note};
use crate::app::settings::{SCALES_PERCENT, ThemeChoice};
use crate::app::studio::Studio;

const THEMES: [(ThemeChoice, &str); 3] =
    [(ThemeChoice::System, "As the system"), (ThemeChoice::Light, "Light"), (ThemeChoice::Dark, "Dark")];

pub(in crate::app) struct Appearance;

impl Dialog for Appearance {
    fn show(&mut self, ctx: &egui::Context, studio: &Studio, actions: &mut Vec<Action>) -> bool {
        let settings = &studio.settings;
        let (mut theme, mut scale_percent) = (settings.theme, settings.scale_percent);
        let names = SCALES_PERCENT.map(|scale| format!("{scale}%"));
        let scales = Vec::from_iter(SCALES_PERCENT.into_iter().zip(names.iter().map(String::as_str)));
        modal(ctx, "Appearance", 340.0, |ui| {
            look::form(ui, "appearance", |ui| {
                ui.label("Theme");
                look::switch(ui, &mut theme, &THEMES);
                ui.end_row();
                let label = ui.label("Interface size");
                look::choice(ui, "scale", &mut scale_percent, &scales).labelled_by(label.id);
            });
            let fitting = settings.fitting_scale_percent(ctx);
            if fitting < settings.scale_percent {
                look::problem(ui, format!("This window has room for only {fitting}%."));
            }
            note(ui, "The map, videos and pictures keep their colours in either theme.");
            if (theme, scale_percent) != (settings.theme, settings.scale_percent) {
                actions.push(Action::Appear { theme, scale_percent });
            }
            buttons(ui, &["Close"], true).is_none()
        })
    }
}
