//! What is selected. For a mouse: what it is, wants, does and perceives.

use bevy_egui::egui::{self, Button, RichText, Ui};

use super::fields::facts;
use super::{button, life, standing, things, zone};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::look::{self, note, section};
use crate::app::palette;
use crate::app::revising::source;
use crate::app::studio::{Selection, Studio};
use crate::level::Turn;
use crate::map::{CellBox, Point, Side};
use crate::scene::{Counts, theme};
use crate::sim::{AgentId, Desire, Inspection, Noticed, Role};
use crate::units::length_text;

const MOST_LISTED: usize = 8;

pub(super) fn show(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    match studio.selection {
        Selection::Nothing => overview(ui, studio, actions),
        Selection::Animal(id) => {
            match studio.frame().inspection.as_ref().filter(|inspection| inspection.animal.id == id) {
                Some(inspection) => mouse(ui, inspection, studio, actions),
                None => _ = ui.heading(format!("Mouse {}", id.0)),
            }
        }
        Selection::Thing(index) => standing::show(ui, studio, index, actions),
        Selection::Zone(index) => {
            ui.heading("Zone");
            zone::show(ui, studio.level(), index, actions);
            ui.horizontal(|ui| {
                button(ui, "Copy", Command::Copy, actions);
                button(ui, "Paste", Command::Paste, actions);
                button(ui, "Remove", Command::Delete, actions);
            });
        }
        Selection::Area(area) => self::area(ui, area, studio, actions),
    }
}

fn overview(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let (level, animals) = (studio.level(), &studio.frame().animals);
    ui.add(
        egui::Label::new(RichText::new(if level.name.is_empty() { "Untitled" } else { &level.name }).heading())
            .truncate(),
    );
    if !level.about.is_empty() {
        note(ui, &level.about);
    }
    section(ui, "Now");
    let Counts { females, pregnant, asleep, juveniles, pups } = studio.frame().crowd.counts;
    let always = [("Females", females), ("Males", animals.len() - females), ("Pregnant", pregnant), ("Asleep", asleep)];
    let in_role = |role: Role| studio.frame().neighbours.iter().filter(|other| other.role == role).count();
    let if_any = [
        ("Juveniles", juveniles),
        ("Pups", pups),
        ("Cats", in_role(Role::Cat)),
        ("People", in_role(Role::Person)),
        ("Vehicles", in_role(Role::Vehicle)),
    ];
    let counts = always.into_iter().chain(if_any.into_iter().filter(|(_, count)| *count > 0));
    facts(ui, "counts", counts.map(|(label, count)| (label, count.to_string())));
    ui.add_space(10.0);
    if animals.is_empty() {
        note(ui, "There are no mice yet. Place some with the Mouse or Scatter tool.");
    } else {
        note(ui, "Click a mouse to see what it perceives and wants.");
        button(ui, "Select a mouse for me", Command::NextMouse, actions);
    }
}

fn mouse(ui: &mut Ui, inspection: &Inspection, studio: &Studio, actions: &mut Vec<Action>) {
    let Inspection { animal, why, doing, target, wall_side, perception_m, noticed, .. } = inspection;
    ui.horizontal(|ui| {
        let [r, g, b, _] = theme::coat(animal.sex).0;
        look::swatch(ui, [r, g, b]);
        ui.heading(format!("Mouse {}, {}", animal.id.0, animal.sex.name()));
    });
    ui.horizontal(|ui| {
        super::command_button(
            ui,
            Button::new("Follow").selected(studio.camera.following),
            "Follow",
            Command::Follow,
            actions,
        );
        button(ui, "Next", Command::NextMouse, actions);
        button(ui, "Remove", Command::Delete, actions);
    });
    section(ui, "Wants");
    let (desire, ink) = theme::desire(animal.desire);
    let ink = if animal.desire == Desire::None { theme::INK } else { ink };
    ui.label(RichText::new(desire).size(17.0).color(palette::ink(ui.ctx(), ink)));
    // A fixed height keeps the rows below from jumping as the reason changes.
    ui.vertical(|ui| {
        ui.set_min_height(36.0);
        ui.label(why);
    });
    let side =
        wall_side.map_or("not following one", |side| if side == Side::Left { "on its left" } else { "on its right" });
    let away = |(what, at): &(String, Point)| format!("{what}, {} away", length_text(at.distance(animal.at)));
    let rows = [
        ("Doing", doing.clone()),
        ("Target", target.as_ref().map_or("none".into(), away)),
        ("Wall", side.into()),
        ("Heading", format!("{:.0}° ({})", animal.heading_deg().round() % 360.0, compass(animal.heading_deg()))),
        ("Place", format!("{:.2}, {:.2} m", animal.at.x, animal.at.y)),
    ];
    facts(ui, "mouse", rows);
    super::navigator::show(ui, inspection, studio.level(), actions);
    life::show(ui, inspection, studio, actions);
    if source(studio.level(), animal).is_some() {
        life::part(ui, "How it starts", false, |ui| things::thing(ui, studio.level(), animal.origin, actions));
    }
    for (hidden, title) in
        [(false, format!("Perceives, within {}", length_text(*perception_m))), (true, "Hidden by walls".into())]
    {
        section(ui, &title);
        listing(ui, inspection, &Vec::from_iter(noticed.iter().filter(|other| other.hidden == hidden)), actions);
    }
}

fn compass(heading_deg: f64) -> &'static str {
    ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"]
        [(heading_deg / 45.0).round() as usize % 8]
}

fn listing(ui: &mut Ui, inspection: &Inspection, others: &[&Noticed], actions: &mut Vec<Action>) {
    if others.is_empty() {
        ui.weak("nothing");
    }
    for other in others.iter().take(MOST_LISTED) {
        let away = length_text((other.at.distance(inspection.animal.at) * 100.0).round() / 100.0);
        match other.mouse {
            None => {
                let danger = |(id, role): (AgentId, Role)| format!("A {}, {}, at {away}", role.name(), id.0);
                ui.label(other.danger.map_or(format!("Food at {away}"), danger));
            }
            Some((id, sex)) => {
                let words =
                    format!("Mouse {}, {}{}, at {away}", id.0, sex.name(), if other.is_mate { ", a mate" } else { "" });
                if ui
                    .add(egui::Label::new(words).sense(egui::Sense::click()))
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                {
                    actions.push(Action::Select(Selection::Animal(id)));
                }
            }
        }
    }
    if others.len() > MOST_LISTED {
        ui.weak(format!("and {} more", others.len() - MOST_LISTED));
    }
}

fn area(ui: &mut Ui, area: CellBox, studio: &Studio, actions: &mut Vec<Action>) {
    let size_m = area.size().as_dvec2() * studio.level().map.cell_m();
    ui.heading(format!("Area of {} × {}", length_text(size_m.x), length_text(size_m.y)));
    note(ui, "Drag it to move it, with all that starts in it.");
    let turns = [Turn::Clockwise, Turn::FlipSideways, Turn::FlipUpsideDown].map(Command::Turn);
    for commands in [&[Command::Cut, Command::Copy, Command::Paste, Command::Delete][..], &turns, &[Command::Crop]] {
        ui.horizontal_wrapped(|ui| commands.iter().for_each(|&command| button(ui, command.words(), command, actions)));
    }
}
