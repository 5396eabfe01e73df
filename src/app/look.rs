//! The window's style, and the small widgets that its panels share.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Color32, DragValue, FontId, Pos2, RichText, TextStyle, Ui, vec2};

use crate::scene::{Colour, Pixel, theme};
use crate::units::{parse_length, trimmed};

const FAINT: Color32 = Color32::from_gray(92);

pub(super) fn colour(Colour([r, g, b, a]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

pub(super) fn pos(pixel: Pixel) -> Pos2 {
    Pos2::new(pixel.x, pixel.y)
}

pub(super) fn pixel(pos: Pos2) -> Pixel {
    Pixel::new(pos.x, pos.y)
}

pub(super) fn install(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Light);
    ctx.style_mut_of(egui::Theme::Light, |style| {
        for (kind, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 11.5), (TextStyle::Heading, 18.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(7.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(240, 240, 237);
        visuals.window_fill = Color32::from_rgb(249, 249, 247);
        visuals.selection.bg_fill = Color32::from_rgb(176, 222, 206);
        visuals.selection.stroke.color = Color32::from_rgb(0, 60, 44);
        visuals.weak_text_color = Some(FAINT);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(224, 224, 220);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(216, 216, 212);
        for widget in [&mut visuals.widgets.noninteractive, &mut visuals.widgets.inactive] {
            widget.fg_stroke.color = colour(theme::INK);
        }
    });
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(FAINT).extra_letter_spacing(0.8));
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(13.0).color(FAINT)).wrap());
}

pub(super) fn problem(ui: &mut Ui, text: impl ToString) {
    ui.add(egui::Label::new(RichText::new(text.to_string()).color(colour(theme::WARNING))).wrap());
}

/// Labels on the left and their values on the right.
pub(super) fn form<R>(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui) -> R) -> R {
    egui::Grid::new(id).num_columns(2).spacing([10.0, 5.0]).show(ui, rows).inner
}

/// One row of a form.
pub(super) fn row(ui: &mut Ui, label: &str, widget: impl egui::Widget) -> egui::Response {
    let label = ui.label(label);
    let response = ui.add(widget).labelled_by(label.id);
    ui.end_row();
    response
}

/// A length to drag or type, shown in metres. `40cm` can be typed too.
pub(super) fn metres(length_m: &mut f64, range: RangeInclusive<f64>) -> DragValue<'_> {
    let speed = (length_m.abs() * 0.01).max(0.002);
    let field = DragValue::new(length_m)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .max_decimals(4)
        .update_while_editing(false);
    field
        .suffix(" m")
        .custom_formatter(|length_m, _| trimmed(length_m, 4))
        .custom_parser(|text| parse_length(text, 1.0))
}

/// The same, shown in centimetres.
pub(super) fn centimetres(length_m: &mut f64, range: RangeInclusive<f64>) -> DragValue<'_> {
    metres(length_m, range)
        .suffix(" cm")
        .custom_formatter(|length_m, _| trimmed(length_m * 100.0, 1))
        .custom_parser(|text| parse_length(text, 100.0))
}

pub(super) fn swatch(ui: &mut Ui, [r, g, b]: [u8; 3]) {
    let (rect, _) = ui.allocate_exact_size(vec2(15.0, 15.0), egui::Sense::hover());
    ui.painter().rect(rect, 3, Color32::from_rgb(r, g, b), (1.0, Color32::from_gray(130)), egui::StrokeKind::Inside);
}

/// A drop-down list. True if the choice changed.
pub(super) fn choice<T: PartialEq + Clone>(
    ui: &mut Ui,
    id: impl std::hash::Hash + std::fmt::Debug,
    value: &mut T,
    options: &[(T, &str)],
) -> bool {
    let (before, shown) =
        (value.clone(), options.iter().find(|(option, _)| option == value).map_or("", |(_, name)| name));
    egui::ComboBox::from_id_salt(id).selected_text(shown).height(400.0).show_ui(ui, |ui| {
        options.iter().for_each(|(option, name)| _ = ui.selectable_value(value, option.clone(), *name));
    });
    *value != before
}

/// A row of buttons of which one is pressed.
pub(super) fn switch<T: PartialEq + Clone>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (option, name) in options {
            if ui.add(egui::Button::new(*name).selected(option == value)).clicked() {
                *value = option.clone();
            }
        }
    });
}
