//! The model's parameters, live. Every widget comes from their one declaration.

use bevy_egui::egui::{self, Align, DragValue, Layout, Ui};

use crate::app::actions::Action;
use crate::app::look;
use crate::app::studio::Studio;
use crate::level::params::{ALL, Kind, Param};
use crate::level::{Edit, Level, Params, Preset};
use crate::units::{self, trimmed};

pub(super) fn show(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let level = studio.level();
    let defaults = Params::of(level.preset);
    ui.horizontal(|ui| {
        let mut preset = level.preset;
        ui.label("Preset");
        look::switch(ui, &mut preset, &Preset::ALL.map(|preset| (preset, preset.name())));
        if preset != level.preset {
            let mut params = level.params.clone();
            params.adopt(level.preset, preset);
            actions.push(Edit::SetParams(preset, Box::new(params)).into());
        }
        if ui
            .add_enabled(level.params != defaults, egui::Button::new("Reset all"))
            .on_hover_text("Return to the preset's values")
            .clicked()
        {
            actions.push(Edit::SetParams(level.preset, Box::new(defaults.clone())).into());
        }
    });
    look::note(ui, level.preset.meaning());
    for group in ALL.chunk_by(|a, b| a.group == b.group) {
        look::section(ui, group[0].group);
        for param in group {
            let value = line(ui, param, (param.get)(&level.params), Some((param.get)(&defaults)));
            actions.extend(value.map(|value| setting(param, value, level)));
        }
    }
}

/// A labelled field, with a way back to the `usual` value. Returns the new value, if there is one.
pub(super) fn line<T>(ui: &mut Ui, param: &Param<T>, before: f64, usual: Option<f64>) -> Option<f64> {
    let mut value = before;
    ui.horizontal(|ui| {
        let label = ui.label(param.label).on_hover_text(tooltip(param));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(8.0);
            widget(ui, param, &mut value).labelled_by(label.id);
            if let Some(usual) = usual.filter(|usual| *usual != before)
                && ui.small_button("⟲").on_hover_text(format!("Back to {}", param.text(usual))).clicked()
            {
                value = usual;
            }
        });
    });
    (value != before).then_some(value)
}

fn tooltip<T>(param: &Param<T>) -> String {
    format!("{}\n\n{}: {}\nSource: {}", param.meaning, param.name, param.range_text(), param.source)
}

fn setting(param: &Param, value: f64, level: &Level) -> Action {
    let mut params = level.params.clone();
    (param.put)(&mut params, value);
    Edit::SetParams(level.preset, Box::new(params)).into()
}

pub(super) fn field(ui: &mut Ui, param: &'static Param, level: &Level, actions: &mut Vec<Action>) -> egui::Response {
    let before = (param.get)(&level.params);
    let mut value = before;
    let response = widget(ui, param, &mut value);
    if value != before {
        actions.push(setting(param, value, level));
    }
    response
}

fn widget<T>(ui: &mut Ui, param: &Param<T>, value: &mut f64) -> egui::Response {
    let response = if param.kind == Kind::Switch {
        let response = ui.checkbox(&mut (*value != 0.0), "");
        *value = if response.changed() { 1.0 - *value } else { *value };
        response
    } else {
        let shown = |value: f64, _| match param.kind {
            Kind::Number { unit, .. } => format!("{} {unit}", trimmed(value, 4)).trim_end().into(),
            Kind::Hour => units::hour_text(value),
            _ => param.text((value * 1e4).round() / 1e4),
        };
        let speed = if param.kind == Kind::Hour {
            0.05
        } else {
            (value.abs() * 0.01).max((param.range().end() * 0.002).min(0.002))
        };
        let field = DragValue::new(value).range(param.range()).speed(speed).update_while_editing(false);
        ui.add_sized([84.0, 22.0], field.custom_formatter(shown).custom_parser(|text| param.parse(text).ok()))
    };
    response.on_hover_text(tooltip(param))
}
