//! The window's style, and the small widgets that its panels share.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bevy_egui::egui::ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8};
use bevy_egui::egui::{self, Color32, DragValue, FontId, Pos2, RichText, TextStyle, Ui, vec2};
use egui_file_dialog::{FileDialog, Filter};

use super::palette;
use crate::map::Map;
use crate::scene::{Colour, Pixel, theme};
use crate::units::{length_text, parse_length, parse_number, trimmed};

/// Bevy blends in linear light, where egui and the video painter expect sRGB. Left alone, a translucent colour would
/// come out grey and faint, so it is premultiplied in linear light and made more opaque.
pub(super) fn colour(Colour([r, g, b, a]): Colour) -> Color32 {
    if a == u8::MAX {
        return Color32::from_rgb(r, g, b);
    }
    let opacity = 1.0 - (1.0 - f32::from(a) / 255.0).powf(1.6);
    let [r, g, b] = [r, g, b].map(|channel| gamma_u8_from_linear_f32(linear_f32_from_gamma_u8(channel) * opacity));
    Color32::from_rgba_premultiplied(r, g, b, (opacity * 255.0).round() as u8)
}

pub(super) fn pos(pixel: Pixel) -> Pos2 {
    Pos2::new(pixel.x, pixel.y)
}

pub(super) fn pixel(pos: Pos2) -> Pixel {
    Pixel::new(pos.x, pos.y)
}

pub(super) fn install(ctx: &egui::Context) {
    // So that what has been typed counts when the next act is a drag on the map.
    ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    // The settings own the scale.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        for (kind, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 11.5), (TextStyle::Heading, 18.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(7.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
    });
    for theme in [egui::Theme::Light, egui::Theme::Dark] {
        ctx.set_visuals_of(theme, palette::visuals(theme));
    }
}

/// A map's size in metres and in cells.
pub(super) fn extent(map: &Map) -> String {
    let ([width, depth], size) = (map.size_m().to_array().map(length_text), map.size());
    format!("{width} × {depth}: {} × {} cells of {}", size.x, size.y, length_text(map.cell_m()))
}

/// Folders are read at once, so that the window can sleep while it is open. Its search box is unreadable on light.
pub(super) fn file_dialog(title: &str, folder: PathBuf) -> FileDialog {
    let dialog = FileDialog::new().title(title).initial_directory(folder).load_via_thread(false).show_search(false);
    dialog.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).default_size([760.0, 420.0])
}

/// It writes the chosen file's name in the colour that fills a selection, which is too faint for letters.
pub(super) fn show_file_dialog(ctx: &egui::Context, dialog: &mut FileDialog) {
    let (usual, bg_fill) = (ctx.global_style(), palette::ink(ctx, theme::ACCENT));
    ctx.global_style_mut(|style| {
        (style.visuals.selection.bg_fill, style.visuals.selection.stroke.color) =
            (bg_fill, usual.visuals.extreme_bg_color)
    });
    dialog.update(ctx);
    ctx.set_global_style(usual);
}

/// For maps. The files that only accompany a shapefile or a grid are left out.
pub(super) fn map_dialog(title: &str, folder: PathBuf) -> FileDialog {
    let is_companion = |ending: &OsStr| ["dbf", "shx", "prj", "cpg"].iter().any(|it| ending.eq_ignore_ascii_case(it));
    let maps = Filter::new(move |file: &Path| !file.extension().is_some_and(is_companion));
    file_dialog(title, folder).add_file_filter("Maps", maps).default_file_filter("Maps")
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(13.0).weak()).wrap());
}

pub(super) fn problem(ui: &mut Ui, text: impl ToString) {
    ui.add(egui::Label::new(RichText::new(text.to_string()).color(palette::ink(ui.ctx(), theme::WARNING))).wrap());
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
    length(length_m, range, 1.0).suffix(" m")
}

/// The same, shown in centimetres.
pub(super) fn centimetres(length_m: &mut f64, range: RangeInclusive<f64>) -> DragValue<'_> {
    length(length_m, range, 100.0).suffix(" cm")
}

fn length(length_m: &mut f64, range: RangeInclusive<f64>, per_m: f64) -> DragValue<'_> {
    let speed = (length_m.abs() * 0.01).max(0.002);
    let field = DragValue::new(length_m)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .max_decimals(4)
        .update_while_editing(false);
    field
        .custom_formatter(move |length_m, _| trimmed(length_m * per_m, 4))
        .custom_parser(move |text| parse_length(text, per_m))
}

/// A plain number to drag or type. Text that is no number within the range is ignored, where egui would take the limit.
pub(super) fn bounded<T: egui::emath::Numeric>(value: &mut T, range: RangeInclusive<T>) -> DragValue<'_> {
    let limits = range.start().to_f64()..=range.end().to_f64();
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false);
    field.custom_parser(move |text| parse_number(text).filter(|number| limits.contains(number)))
}

/// A plot that cannot be dragged or zoomed, and so lets its panel scroll.
pub(super) fn still(plot: egui_plot::Plot<'_>) -> egui_plot::Plot<'_> {
    plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).allow_axis_zoom_drag(false)
}

pub(super) fn swatch(ui: &mut Ui, [r, g, b]: [u8; 3]) {
    let (rect, _) = ui.allocate_exact_size(vec2(15.0, 15.0), egui::Sense::hover());
    ui.painter().rect(rect, 3, Color32::from_rgb(r, g, b), (1.0, Color32::from_gray(130)), egui::StrokeKind::Inside);
}

/// A drop-down list.
pub(super) fn choice<T: PartialEq + Clone>(
    ui: &mut Ui,
    id: impl std::hash::Hash + std::fmt::Debug,
    value: &mut T,
    options: &[(T, &str)],
) -> egui::Response {
    let (before, shown) =
        (value.clone(), options.iter().find(|(option, _)| option == value).map_or("", |(_, name)| name));
    let list =
        |ui: &mut Ui| options.iter().for_each(|(option, name)| _ = ui.selectable_value(value, option.clone(), *name));
    let mut response = egui::ComboBox::from_id_salt(id).selected_text(shown).height(400.0).show_ui(ui, list).response;
    if *value != before {
        response.mark_changed();
    }
    response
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
