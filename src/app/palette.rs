//! The light and the dark theme. The map keeps its colours in both, since they are the level's, and a video's too.

use bevy_egui::egui::epaint::FontColorTransferFunction;
use bevy_egui::egui::{Color32, Context, Theme, Visuals};

use super::look::colour;
use crate::scene::{Canvas, Colour, Figure, theme};

/// No colour is darker than this on a dark panel, as a share of white.
const LEAST_LIGHTNESS: f32 = 0.62;

pub(super) struct Palette {
    panel: Color32,
    window: Color32,
    /// Behind typed text, and plots.
    field: Color32,
    button: Color32,
    hovered: Color32,
    chosen: Color32,
    chosen_text: Color32,
    text: Colour,
    pub(super) faint: Color32,
    /// Round the map.
    pub(super) backdrop: Colour,
    /// A hollow, such as the timeline or a preview's ground.
    pub(super) well: Color32,
    /// The part of the timeline that has been run, and the lines of a plot's grid.
    pub(super) filled: Color32,
    pub(super) banner: Color32,
}

const LIGHT: Palette = Palette {
    panel: Color32::from_rgb(240, 240, 237),
    window: Color32::from_rgb(249, 249, 247),
    field: Color32::WHITE,
    button: Color32::from_rgb(224, 224, 220),
    hovered: Color32::from_rgb(211, 213, 209),
    chosen: Color32::from_rgb(176, 222, 206),
    chosen_text: Color32::from_rgb(0, 60, 44),
    text: theme::INK,
    faint: Color32::from_gray(92),
    backdrop: theme::BACKDROP,
    well: Color32::from_gray(226),
    filled: Color32::from_rgb(196, 206, 204),
    banner: Color32::from_rgb(220, 240, 232),
};

const DARK: Palette = Palette {
    panel: Color32::from_rgb(36, 38, 43),
    window: Color32::from_rgb(43, 45, 51),
    field: Color32::from_rgb(22, 23, 27),
    button: Color32::from_rgb(60, 63, 71),
    hovered: Color32::from_rgb(76, 80, 90),
    chosen: Color32::from_rgb(22, 104, 82),
    chosen_text: Color32::from_rgb(226, 250, 241),
    text: Colour::rgb([226, 228, 232]),
    faint: Color32::from_rgb(165, 168, 175),
    // Darker than a wall, so that the map's outer one shows.
    backdrop: Colour::rgb([20, 21, 24]),
    well: Color32::from_rgb(24, 25, 29),
    filled: Color32::from_rgb(72, 82, 84),
    banner: Color32::from_rgb(26, 62, 53),
};

impl Palette {
    fn for_theme(theme: Theme) -> &'static Self {
        if theme == Theme::Dark { &DARK } else { &LIGHT }
    }

    pub(super) fn of(ctx: &Context) -> &'static Self {
        Self::for_theme(ctx.theme())
    }
}

pub(super) fn visuals(theme: Theme) -> Visuals {
    let (palette, mut visuals) = (Palette::for_theme(theme), theme.default_visuals());
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.window);
    (visuals.extreme_bg_color, visuals.weak_text_color) = (palette.field, Some(palette.faint));
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (palette.chosen, palette.chosen_text);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [(&mut widgets.inactive, palette.button), (&mut widgets.hovered, palette.hovered)] {
        (widget.weak_bg_fill, widget.bg_fill) = (fill, fill);
    }
    for widget in [&mut widgets.noninteractive, &mut widgets.inactive] {
        widget.fg_stroke.color = colour(palette.text);
    }
    // Bevy blends in linear light, which thins dark letters and thickens light ones. The map has dark ones in any theme.
    visuals.text_options.color_transfer_function = match theme {
        Theme::Light => FontColorTransferFunction::DARK_MODE_DEFAULT,
        Theme::Dark => FontColorTransferFunction::Gamma(0.7),
    };
    if theme == Theme::Dark {
        visuals.widgets.noninteractive.bg_stroke.color = palette.button;
        visuals.window_stroke.color = palette.hovered;
        visuals.faint_bg_color = palette.window;
    }
    visuals
}

/// One of the scene's colours, for words or thin lines on a panel. On a dark one it keeps its hue, and is made light.
pub(super) fn ink(ctx: &Context, ink: Colour) -> Color32 {
    colour(if ctx.theme() == Theme::Dark { lightened(ink) } else { ink })
}

fn lightened(Colour([r, g, b, opacity]): Colour) -> Colour {
    if Colour::rgb([r, g, b]) == theme::INK {
        return DARK.text.faded(f32::from(opacity) / 255.0);
    }
    let lightness = (0.3 * f32::from(r) + 0.59 * f32::from(g) + 0.11 * f32::from(b)) / 255.0;
    let white_share = ((LEAST_LIGHTNESS - lightness) / (1.0 - lightness)).max(0.0);
    let [r, g, b] = [r, g, b].map(|channel| channel + (f32::from(255 - channel) * white_share) as u8);
    Colour([r, g, b, opacity])
}

/// The colour of the nth series, as in a report.
pub(super) fn series(ctx: &Context, nth: usize) -> Color32 {
    let [r, g, b, _] = Color32::from_hex(crate::report::series_colour(nth)).unwrap_or_default().to_array();
    ink(ctx, Colour::rgb([r, g, b]))
}

/// Makes a key that was drawn for paper readable on a dark ground: its words, its rules and its black cat.
pub(super) fn suited(ctx: &Context, mut canvas: Canvas) -> Canvas {
    if ctx.theme() == Theme::Dark {
        for figure in &mut canvas.figures {
            match figure {
                // A single letter is a badge, on its own white disc.
                Figure::Text { colour, text, .. } if text.len() > 1 => *colour = lightened(*colour),
                Figure::Line { colour, points, .. } if points.len() == 2 => *colour = lightened(*colour),
                Figure::Convex { fill, .. } | Figure::Circle { fill, .. } if *fill == theme::CAT => {
                    *fill = Colour::rgb([112, 110, 118])
                }
                _ => {}
            }
        }
    }
    canvas
}
