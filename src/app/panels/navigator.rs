//! The inspector's section on the fuzzy navigator: whether a mouse uses it, and how it made its last decision.

use bevy_egui::egui::{self, Rect, RichText, Sense, Ui, pos2, vec2};

use super::fields::facts;
use super::life::part;
use crate::app::actions::Action;
use crate::app::look::{note, pixel, section};
use crate::app::{painting, palette};
use crate::fuzzy::Firing;
use crate::level::{Edit, Level, Thing, Wayfinding};
use crate::map::Side;
use crate::navigation::{Fan, Reasoning};
use crate::scene::{self, Canvas, theme};
use crate::sim::{Animal, Inspection, LONGEST_SHORT_STEP_S, Navigation};

const LARGEST_DIAL: f32 = 135.0;
const KEY: &str = "It faces up. Blue rays end in a dot at a wall, and a sector's tint is its crowding. The bars are the \
                   headings' scores, the arrow is the step taken, and the pink dot is the way to the goal.";

pub(super) fn show(ui: &mut Ui, inspection: &Inspection, level: &Level, actions: &mut Vec<Action>) {
    let animal = &inspection.animal;
    let navigates = level.wayfinding(animal.origin, animal.species) == Wayfinding::Fuzzy;
    // With a state of its own for each mouse, it starts open for those that navigate.
    ui.push_id(animal.id.0, |ui| {
        part(ui, "Fuzzy navigator", navigates, |ui| {
            choice(ui, animal, level, navigates, actions);
            match &inspection.navigation {
                Some(navigation) => decision(ui, navigation),
                None if !navigates => note(ui, "It takes a route along the walls to places that it remembers."),
                None if level.params.dt > LONGEST_SHORT_STEP_S => {
                    note(ui, format!("It navigates only in time steps of up to {LONGEST_SHORT_STEP_S} s."));
                }
                None => note(ui, "It will navigate when it next sets out for food or its nest."),
            }
        });
    });
}

fn choice(ui: &mut Ui, animal: &Animal, level: &Level, mut navigates: bool, actions: &mut Vec<Action>) {
    ui.horizontal_wrapped(|ui| {
        let species = level.species(animal.species);
        let mut by_species = species.traits.fuzzy_navigator != 0.0;
        if let Some(mut thing @ Thing::Mouse { .. }) = level.things.get(animal.origin).cloned()
            && ui.checkbox(&mut navigates, "This mouse").changed()
            && let Thing::Mouse { navigator, .. } = &mut thing
        {
            let own = if navigates { Wayfinding::Fuzzy } else { Wayfinding::Walls };
            *navigator = (navigates != by_species).then_some(own);
            actions.push(Edit::ReplaceThing(animal.origin, thing).into());
        }
        if ui.checkbox(&mut by_species, format!("Every {}", species.label())).changed() {
            let mut list = level.species.to_vec();
            list.iter_mut()
                .filter(|it| it.name == species.name)
                .for_each(|it| it.traits.fuzzy_navigator = by_species.into());
            actions.push(Edit::SetSpecies(list).into());
        }
    });
}

fn decision(ui: &mut Ui, navigation: &Navigation) {
    let Reasoning { inputs, behaviours, chosen, winner, .. } = &navigation.reasoning;
    let radius = (ui.available_width() / 2.0).min(LARGEST_DIAL);
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), radius + 18.0), Sense::hover());
    let mut canvas = Canvas::new(1.0);
    scene::sensor_dial(&mut canvas, navigation, pixel(response.rect.center_top() + vec2(0.0, radius)), radius);
    painting::paint(&painter, canvas);
    response.on_hover_text(KEY);

    let degrees = navigation.turn().to_degrees().round();
    let turn = match degrees {
        0.0 => "straight on".into(),
        _ => format!("{}° {}", degrees.abs(), if degrees > 0.0 { "left" } else { "right" }),
    };
    let winning = match navigation.escape {
        None => behaviours[*winner].0,
        Some(None) => "escape: straight for the goal",
        Some(Some(Side::Left)) => "escape: wall on its left",
        Some(Some(Side::Right)) => "escape: wall on its right",
    };
    let step = format!("{turn}, at {:.0}% speed", 100.0 * navigation.speed_share);
    facts(ui, "decision", [("Winner", winning.into()), ("Step", step)]);

    section(ui, "Weights, from left to right");
    egui::Grid::new("weights").spacing([10.0, 2.0]).min_row_height(18.0).show(ui, |ui| {
        for (nth, (name, weights, _)) in behaviours.iter().enumerate() {
            let ink = palette::ink(
                ui.ctx(),
                if nth == *winner && navigation.escape.is_none() { theme::ACCENT } else { theme::INK },
            );
            ui.colored_label(ink, *name);
            bars(ui, weights, *chosen);
            ui.colored_label(ink, format!("{:.2}", weights[*chosen]));
            ui.end_row();
        }
    });

    section(ui, "Memberships of the best heading");
    let terms = |held: &[Firing]| Vec::from_iter(held.iter().map(|it| format!("{} {:.2}", it.words, it.strength)));
    egui::Grid::new("memberships").num_columns(3).spacing([8.0, 0.0]).min_row_height(16.0).show(ui, |ui| {
        for (name, value, held) in inputs {
            ui.label(RichText::new(*name).small().weak());
            ui.small(format!("{value:.*}", if value.abs() < 10.0 { 2 } else { 0 }));
            ui.add(egui::Label::new(RichText::new(terms(held).join(", ")).small()).truncate());
            ui.end_row();
        }
    });

    section(ui, "Rules that fire");
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 0.0;
    for (name, _, firing) in behaviours {
        ui.label(RichText::new(*name).small().weak());
        for Firing { words, strength } in firing {
            ui.horizontal_top(|ui| {
                ui.small(format!("{strength:.2}"));
                ui.add(egui::Label::new(RichText::new(words).small()).wrap());
            });
        }
    }
}

/// A weight for each heading, with the leftmost on the left.
fn bars(ui: &mut Ui, weights: &Fan, chosen: usize) {
    let (area, _) = ui.allocate_exact_size(vec2(6.0 * weights.len() as f32, 16.0), Sense::hover());
    for (ray, weight) in weights.iter().enumerate() {
        let right = area.right() - 6.0 * ray as f32;
        let bar =
            Rect::from_min_max(pos2(right - 5.0, area.bottom() - weight * area.height()), pos2(right, area.bottom()));
        ui.painter().rect_filled(
            bar,
            0,
            palette::ink(ui.ctx(), if ray == chosen { theme::ACCENT } else { theme::INK.faded(0.25) }),
        );
    }
}
