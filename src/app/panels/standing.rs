//! The inspector for one of the level's things: how it stands now in the run, and then its form.

use bevy_egui::egui::Ui;

use super::fields::{facts, link};
use super::{button, things};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::look::{note, section};
use crate::app::studio::Studio;
use crate::level::Thing;
use crate::scene::Frame;
use crate::sim::{SiteStatus, Stage, hour};
use crate::units::{hour_text, length_text, trimmed};

/// A mouse this near to a nest is in it.
const IN_NEST_M: f64 = 0.3;

pub(super) fn show(ui: &mut Ui, studio: &Studio, index: usize, actions: &mut Vec<Action>) {
    let (frame, Some(thing)) = (studio.frame(), studio.level().things.get(index)) else { return };
    let neighbour = frame.neighbours.iter().find(|neighbour| neighbour.origin == index);
    let (title, about) = words(thing);
    ui.heading(neighbour.map_or(title.into(), |neighbour| format!("{title} {}", neighbour.id.0)));
    note(ui, about);
    button(ui, "Remove", Command::Delete, actions);
    let mut rows = standing(frame, index, thing);
    if let Some((neighbour, home)) = neighbour.zip(thing.at()) {
        rows.insert(0, ("Doing", neighbour.motion.into()));
        if !matches!(thing, Thing::Vehicle { .. }) {
            rows.push(("From home", length_text((neighbour.at.distance(home) * 10.0).round() / 10.0)));
        }
    }
    if !rows.is_empty() {
        section(ui, "Now");
        facts(ui, "standing", rows);
    }
    if let Some(prey) = neighbour.and_then(|neighbour| neighbour.prey) {
        link(ui, format!("It stalks mouse {}", prey.0), prey, actions);
    }
    section(ui, "In the level");
    things::thing(ui, studio.level(), index, actions);
}

fn words(thing: &Thing) -> (&'static str, &'static str) {
    match thing {
        Thing::Mouse { .. } => ("Mouse", "It starts here."),
        Thing::Mice { .. } => ("Founders", "Adults that are let go together when the run starts."),
        Thing::Food { .. } => ("Food", "Mice find it by sight and smell, and remember it."),
        Thing::Nest { .. } => ("Nest", "Mice that have found it sleep and give birth in it."),
        Thing::Cat { .. } => ("Cat", "It patrols round its home. Its sight and skill are under Parameters."),
        Thing::Person { .. } => ("Person", "They go to each stop in turn, every day. Drag a stop to move it."),
        Thing::Vehicle { .. } => ("Vehicle", "It starts on the nearest road, and keeps to roads."),
        Thing::Trap { grid, .. } if grid.columns * grid.rows > 1 => {
            ("Traps", "One that falls in a wall stands beside it.")
        }
        Thing::Trap { .. } => ("Trap", "It takes one animal, and is then shut until it is checked."),
        Thing::Exit { .. } => ("Exit", "A way out of the map, and in."),
    }
}

fn standing(frame: &Frame, index: usize, thing: &Thing) -> Vec<(&'static str, String)> {
    let statuses = || frame.sites.iter().filter(move |site| site.origin == index).map(|site| site.status);
    match *thing {
        Thing::Food { .. } => Vec::from_iter(statuses().find_map(|status| match status {
            SiteStatus::Food { stock_g, capacity_g } => {
                Some(("Left", format!("{} g of {} g", trimmed(stock_g, 1), trimmed(capacity_g, 1))))
            }
            _ => None,
        })),
        Thing::Nest { at } => {
            let inside = || frame.animals.iter().filter(move |animal| animal.at.distance(at) < IN_NEST_M);
            let pups = inside().filter(|animal| animal.stage == Stage::Pup).count();
            vec![("Pups in it", pups.to_string()), ("Others in it", (inside().count() - pups).to_string())]
        }
        Thing::Trap { .. } => {
            let counts = statuses().map(|status| match status {
                SiteStatus::Trap { set, sprung, captures } => [1, u32::from(set && !sprung), sprung.into(), captures],
                _ => [0; 4],
            });
            let [all, set, sprung, captures] = counts.fold([0; 4], |sum, one| std::array::from_fn(|k| sum[k] + one[k]));
            let of_all = |count: u32| format!("{count} of {all}");
            vec![("Set", of_all(set)), ("Sprung", of_all(sprung)), ("Captures so far", captures.to_string())]
        }
        // With no routine, when they get up is the model's to say.
        Thing::Person { ref routine, bed_hour, .. } if !routine.is_empty() => {
            let now = hour(&frame.level.params, frame.t_s);
            let stops = (1..).zip(routine).map(|(nth, stop)| (stop.hour, format!("stop {nth}")));
            let wait = |hour: f64| (hour - now).rem_euclid(24.0);
            let next = stops.chain([(bed_hour, "bed".into())]).min_by(|a, b| wait(a.0).total_cmp(&wait(b.0)));
            Vec::from_iter(next.map(|(hour, what)| ("Next", format!("{what}, at {}", hour_text(hour)))))
        }
        Thing::Mice { .. } => {
            vec![("Still here", frame.animals.iter().filter(|animal| animal.origin == index).count().to_string())]
        }
        _ => Vec::new(),
    }
}
