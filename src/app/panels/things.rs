//! Forms for a level's things.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, DragValue, Ui};

use super::fields::{hour, number, place};
use crate::app::actions::Action;
use crate::app::look::{self, metres, row, section};
use crate::level::{Condition, Edit, Level, MAX_MICE, Sex, SpeciesId, Stop, Thing, TrapGrid, TrapKind, TrapSchedule};

/// Two rows of a form.
pub(super) fn sex_and_condition(ui: &mut Ui, id: &str, sex: &mut Sex, condition: &mut Condition) {
    ui.label("Sex");
    look::switch(ui, sex, &[(Sex::Female, "Female"), (Sex::Male, "Male")]);
    ui.end_row();
    let conditions =
        [(Condition::Ready, "adult"), (Condition::Immature, "immature"), (Condition::Pregnant, "pregnant")];
    if *sex == Sex::Male && *condition == Condition::Pregnant {
        *condition = Condition::Ready;
    }
    ui.label("State");
    look::choice(ui, (id, "condition"), condition, &conditions[..if *sex == Sex::Male { 2 } else { 3 }]);
    ui.end_row();
}

/// One row of a form. `None` is the house mouse.
pub(super) fn species(ui: &mut Ui, id: &str, level: &Level, name: &mut Option<String>) {
    let labels = Vec::from_iter(level.species.iter().map(|species| species.label()));
    let options = Vec::from_iter((0..).map(SpeciesId).zip(labels.iter().map(String::as_str)));
    let (label, mut chosen) = (ui.label("Species"), level.species_named(name.as_deref()).unwrap_or_default());
    if look::choice(ui, (id, "species"), &mut chosen, &options).labelled_by(label.id).changed() {
        *name = (chosen != SpeciesId::default()).then(|| level.species(chosen).name.clone());
    }
    ui.end_row();
}

/// One row of a form.
pub(super) fn trap_kind(ui: &mut Ui, kind: &mut TrapKind) {
    ui.label("Kind");
    look::switch(ui, kind, &[(TrapKind::Live, "Live"), (TrapKind::Kill, "Kill")]);
    ui.end_row();
}

/// Every field of the thing at this place in the level's list.
pub(super) fn thing(ui: &mut Ui, level: &Level, index: usize, actions: &mut Vec<Action>) {
    let Some(before) = level.things.get(index) else { return };
    let (mut thing, id) = (before.clone(), format!("thing {index}"));
    look::form(ui, &id, |ui| fields(ui, &id, level, &mut thing));
    match &mut thing {
        Thing::Person { routine, .. } => self::routine(ui, index, routine, actions),
        Thing::Trap { grid, schedule, .. } => {
            section(ui, "Layout");
            look::form(ui, "grid", |ui| self::grid(ui, grid));
            section(ui, "Schedule");
            look::form(ui, "schedule", |ui| self::schedule(ui, schedule));
        }
        _ => {}
    }
    if thing != *before {
        actions.push(Edit::ReplaceThing(index, thing).into());
    }
}

fn fields(ui: &mut Ui, id: &str, level: &Level, thing: &mut Thing) {
    match thing {
        Thing::Mouse { at, sex, condition, heading_deg, species: name, .. } => {
            species(ui, id, level, name);
            sex_and_condition(ui, "thing", sex, condition);
            place(ui, "Place", at);
            ui.label("Heading");
            ui.horizontal(|ui| {
                if ui.checkbox(&mut heading_deg.is_none(), "random").changed() {
                    *heading_deg = heading_deg.xor(Some(0.0));
                }
                heading_deg.iter_mut().for_each(|heading| _ = ui.add(angle(heading)));
            });
            ui.end_row();
        }
        Thing::Mice { count, at, species: name } => {
            let label = if at.is_some() { "Founders" } else { "Mice at random places" };
            row(ui, label, look::bounded(count, 0..=MAX_MICE)).on_hover_text("Adults, half of each sex");
            species(ui, id, level, name);
            at.iter_mut().for_each(|at| place(ui, "Place", at));
        }
        Thing::Food { at, stock_g, renewal_g_d } => {
            row(ui, "Stock", number(stock_g, 0.0..=1e9, " g"))
                .on_hover_text("It starts with this, and never holds more");
            row(ui, "Renewal", number(renewal_g_d, 0.0..=1e9, " g/d")).on_hover_text("What is added in a day");
            place(ui, "Place", at);
        }
        Thing::Nest { at } | Thing::Vehicle { at } => place(ui, "Place", at),
        Thing::Cat { at } => place(ui, "Home", at),
        Thing::Person { at, bed_hour, .. } => {
            place(ui, "Bed", at);
            row(ui, "Goes to bed", hour(bed_hour));
        }
        Thing::Trap { at, kind, capture_probability, bait_m, .. } => {
            trap_kind(ui, kind);
            row(ui, "Capture chance", number(capture_probability, 0.0..=1.0, ""))
                .on_hover_text("That an animal which comes within the bait's range goes in");
            row(ui, "Bait range", metres(bait_m, 0.01..=20.0));
            place(ui, "Place", at);
        }
        Thing::Exit { at, radius_m, arrivals_d, species: name } => {
            row(ui, "Radius", metres(radius_m, 0.01..=20.0));
            row(ui, "Arrivals", number(arrivals_d, 0.0..=1000.0, " /d"))
                .on_hover_text("The mean number of adults that come in each day");
            species(ui, id, level, name);
            place(ui, "Place", at);
        }
    }
}

fn angle(degrees: &mut f64) -> DragValue<'_> {
    number(degrees, -360.0..=360.0, "°").speed(1.0)
}

fn whole(value: &mut u32, range: RangeInclusive<u32>) -> DragValue<'_> {
    look::bounded(value, range).speed(0.1)
}

fn grid(ui: &mut Ui, TrapGrid { columns, rows, spacing_m, angle_deg }: &mut TrapGrid) {
    row(ui, "Traps in a row", whole(columns, 1..=100));
    row(ui, "Rows", whole(rows, 1..=100));
    if *columns * *rows > 1 {
        row(ui, "Apart", metres(spacing_m, 0.01..=1000.0));
        row(ui, "Direction", angle(angle_deg)).on_hover_text("Of the rows, anticlockwise from east");
    }
}

fn schedule(ui: &mut Ui, TrapSchedule { first_night, nights, every_d, set_hour, check_hour }: &mut TrapSchedule) {
    row(ui, "Set at", hour(set_hour));
    row(ui, "Checked at", hour(check_hour));
    row(ui, "First night", whole(first_night, 1..=36_500));
    let or = |word: &'static str, unit: &'static str| {
        move |value: f64, _| if value == 0.0 { word.to_owned() } else { format!("{value}{unit}") }
    };
    row(ui, "Nights", whole(nights, 0..=36_500).custom_formatter(or("no end", "")))
        .on_hover_text("The length of a session. 0: it never ends");
    let days = |text: &str| crate::units::parse_number(text.trim().trim_end_matches('d'));
    let repeat =
        row(ui, "Again every", whole(every_d, 0..=36_500).custom_formatter(or("never", " d")).custom_parser(days))
            .on_hover_text("Days from the start of one session to that of the next. 0: there is only one");
    // Sessions that repeat must end, and cannot overlap.
    if *every_d > 0 && !(1..=*every_d).contains(nights) {
        if repeat.changed() { *nights = (*nights).clamp(1, *every_d) } else { *every_d = *nights }
    }
}

fn routine(ui: &mut Ui, index: usize, routine: &mut Vec<Stop>, actions: &mut Vec<Action>) {
    section(ui, "Sets out each day at");
    let mut nth = 0;
    routine.retain_mut(|stop| {
        nth += 1;
        let row = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let label = ui.label(format!("Stop {nth}"));
            ui.add(hour(&mut stop.hour)).labelled_by(label.id);
            for (prefix, metres) in [("x ", &mut stop.at.x), ("y ", &mut stop.at.y)] {
                ui.add(number(metres, -1e6..=1e6, "").prefix(prefix));
            }
            let remove = ui.small_button("×").on_hover_text("Remove this stop");
            remove.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Remove stop {nth}"))
            });
            !remove.clicked()
        };
        ui.horizontal(row).inner
    });
    if ui.button("Add stops on the map").clicked() {
        actions.push(Action::AddStops(index));
    }
}
