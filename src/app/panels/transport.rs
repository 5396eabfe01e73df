//! Play, step, speed, and the settings that are changed most often.

use bevy_egui::egui::{Align, Button, Layout, RichText, Sense, Slider, Ui, vec2};

use super::{button, fields, parameters};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::playback::{SPEEDS, takes_long_steps};
use crate::app::studio::Studio;
use crate::app::{look, painting};
use crate::level::params::Param;
use crate::level::{Edit, Level};
use crate::scene::{self, Canvas};
use crate::units::{speed_text, stopwatch_text};

pub(super) fn show(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        let roomy = ui.available_width() > 1200.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        button(ui, "Restart", Command::Restart, actions);
        button(ui, "⏮", Command::PreviousEvent, actions);
        button(ui, "⏴", Command::StepBack, actions);
        let face = if studio.playback.playing { "⏸ Pause" } else { "▶ Play" };
        super::command_button(
            ui,
            Button::new(face).selected(true).min_size(vec2(76.0, 24.0)),
            face,
            Command::PlayPause,
            actions,
        );
        button(ui, "⏵", Command::Step, actions);
        button(ui, "⏭", Command::NextEvent, actions);
        ui.add_space(6.0);
        // A fixed width keeps what follows from shaking as the digits change.
        fixed(ui, 218.0, |ui| {
            let clock = ui.label(RichText::new(stopwatch_text(studio.frame().t_s)).monospace().size(15.0));
            clock.on_hover_text(format!("Simulated time since the start: {} steps", studio.report().steps));
            let (mut canvas, (rect, _)) = (Canvas::new(1.0), ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover()));
            scene::sun_or_moon(&mut canvas, studio.frame(), look::pixel(rect.center()));
            painting::paint(ui.painter(), canvas);
            ui.weak(studio.frame().hour_text()).on_hover_text("The time of day in the run");
        });
        speed(ui, studio, roomy, actions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            seed(ui, studio.document.level(), actions);
            if let Ok(dt) = Param::named("dt") {
                let field = parameters::field(ui, dt, studio.level(), actions);
                field.labelled_by(ui.label("Time step").id);
            }
            let days = Button::new("Days").selected(takes_long_steps(studio.level()));
            let meaning = "Watch days go by in steps of an hour, or go back to watching each move";
            if ui.add(days).on_hover_text(format!("{meaning} ({})", Command::Days.key_text(ui.ctx()))).clicked() {
                actions.push(Action::Do(Command::Days));
            }
            if roomy {
                ui.add_space(8.0);
                for (face, command) in
                    [("Out ]", Command::OutPoint), ("[ In", Command::InPoint), ("Bookmark", Command::Bookmark)]
                {
                    button(ui, face, command, actions);
                }
            }
        });
    });
}

fn fixed(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        contents(ui);
    });
}

fn speed(ui: &mut Ui, studio: &Studio, roomy: bool, actions: &mut Vec<Action>) {
    let (playback, mut gear) = (&studio.playback, studio.playback.gear);
    let label = ui.label("Speed");
    ui.spacing_mut().slider_width = if roomy { 90.0 } else { 50.0 };
    let slider = ui.add(Slider::new(&mut gear, 0..=SPEEDS.len() - 1).show_value(false)).labelled_by(label.id);
    if slider.on_hover_text("Simulated seconds per real second (Up and Down)").changed() {
        actions.push(Action::Gear(gear));
    }
    fixed(ui, 146.0, |ui| {
        ui.label(speed_text(playback.speed()));
        if let Some(achieved) = playback.achieved() {
            let on_pace = (achieved / playback.speed() - 1.0).abs() < 0.1;
            ui.weak(format!(" achieving {}", speed_text(if on_pace { playback.speed() } else { achieved })));
        }
    });
}

/// Typed, never dragged: a slip of the hand must not restart the run.
fn seed(ui: &mut Ui, level: &Level, actions: &mut Vec<Action>) {
    let mut text = level.seed.to_string();
    let field = fields::name_field(ui, bevy_egui::egui::Id::new("seed"), &mut text, 44.0);
    field
        .on_hover_text("A whole number. The same seed gives the same run; a new one restarts it.")
        .labelled_by(ui.label("Seed").id);
    if let Some(seed) = text.parse().ok().filter(|seed| *seed != level.seed) {
        actions.push(Edit::Replace(Box::new(Level { seed, ..level.clone() })).into());
    }
    ui.add_space(6.0);
}
