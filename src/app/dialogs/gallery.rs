//! The built-in levels as cards, each with a picture painted from the level itself.

use std::collections::HashMap;

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    self, Color32, ColorImage, FontId, Rect, ScrollArea, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2,
    vec2,
};

use super::{Dialog, buttons, modal};
use crate::app::actions::Action;
use crate::app::derived::Derived;
use crate::app::filing::Next;
use crate::app::look::{self, note};
use crate::app::painting;
use crate::app::palette::Palette;
use crate::app::studio::Studio;
use crate::level::{Level, Sex, Thing, builtin};
use crate::map::{Map, Point};
use crate::scene::{Canvas, Symbol, View};
use crate::units::length_text;

const COLUMNS: usize = 4;
const GAP: f32 = 8.0;
const MARGIN: f32 = 8.0;
const PICTURE_HEIGHT: f32 = 132.0;
const CARD_HEIGHT: f32 = 232.0;
/// Twice the points that it is shown in, so that it is sharp on a fine screen and smooth on another.
const PICTURE_TEXELS: Point = Point::new(480.0, 264.0);

struct Card {
    /// What opens it.
    source: &'static str,
    level: Level,
    ground: ColorImage,
    symbols: Vec<(Symbol, Point)>,
}

#[derive(Default)]
pub(in crate::app) struct Gallery {
    of_navigation: bool,
    cards: Derived<bool, Vec<Card>>,
    textures: HashMap<&'static str, TextureHandle>,
}

impl Card {
    fn of(source: &'static str) -> Option<Self> {
        let level = builtin::open(source)?.ok()?;
        let symbol = |thing: &Thing| match *thing {
            Thing::Mouse { sex, at, .. } => Some((Symbol::Mouse(sex), at)),
            Thing::Mice { at, .. } => Some((Symbol::Mouse(Sex::Female), at?)),
            Thing::Food { at, .. } => Some((Symbol::Food, at)),
            _ => None,
        };
        let symbols = level.things.iter().filter_map(symbol).collect();
        Some(Self { source, ground: picture(&level.map), symbols, level })
    }

    /// True if it was clicked.
    fn show(&self, ui: &mut Ui, width: f32, texture: &TextureHandle) -> bool {
        let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click());
        let (Level { name, about, map, .. }, palette) = (&self.level, Palette::of(ui.ctx()));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{name}: {about}")));
        let (painter, visuals, inside) = (ui.painter_at(rect), ui.visuals(), rect.shrink(MARGIN));
        let is_lit = response.hovered() || response.has_focus();
        let fill = if is_lit { palette.banner } else { visuals.panel_fill };
        painter.rect(rect, 6, fill, visuals.widgets.noninteractive.bg_stroke, StrokeKind::Inside);

        let room = [inside.width(), PICTURE_HEIGHT].into();
        let view = View::fitting(Point::ZERO, map.size_m(), look::pixel(inside.min), room, 0.0);
        let [a, b] = [Point::ZERO, map.size_m()].map(|corner| look::pos(view.pixel(corner)));
        let ground = Rect::from_two_pos(a, b).round_to_pixels(painter.pixels_per_point());
        let whole = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0));
        painter.image(texture.id(), ground, whole, Color32::WHITE);
        painter.rect_stroke(ground, 0, (1.0, Color32::from_gray(120)), StrokeKind::Outside);
        let mut canvas = Canvas::new((2.0 / (self.symbols.len() as f32).sqrt()).clamp(0.25, 0.7));
        self.symbols.iter().for_each(|(symbol, at)| symbol.draw(&mut canvas, view.pixel(*at)));
        painting::paint(&painter, canvas);

        let (top, small) = (inside.min + vec2(0.0, PICTURE_HEIGHT + 6.0), FontId::proportional(12.5));
        painter.text(top, egui::Align2::LEFT_TOP, name, FontId::proportional(15.0), visuals.text_color());
        let [across, deep] = map.size_m().to_array().map(length_text);
        let size = format!("{across} × {deep}");
        painter.text(top + vec2(0.0, 19.0), egui::Align2::LEFT_TOP, size, FontId::proportional(11.5), palette.faint);
        let words = painter.layout(about.clone(), small, visuals.text_color(), inside.width());
        painter.galley(top + vec2(0.0, 36.0), words, palette.faint);
        response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    }
}

fn picture(map: &Map) -> ColorImage {
    let texels_per_m = (PICTURE_TEXELS / map.size_m()).min_element();
    let size = (map.size_m() * texels_per_m).round().max(Point::ONE).as_usizevec2();
    let texel = |x: usize, y: usize| {
        let at = Point::new(x as f64 + 0.5, y as f64 + 0.5) / size.as_dvec2() * map.size_m();
        let [r, g, b] = map.terrain(map.cell_at(at)).colour;
        Color32::from_rgb(r, g, b)
    };
    ColorImage::new([size.x, size.y], (0..size.y).rev().flat_map(|y| (0..size.x).map(move |x| texel(x, y))).collect())
}

impl Gallery {
    /// Returns the level that was clicked.
    fn cards(&mut self, ui: &mut Ui) -> Option<&'static str> {
        let of_navigation = self.of_navigation;
        let sources: Vec<_> =
            if of_navigation { builtin::navigation_names().collect() } else { builtin::names().collect() };
        if !self.cards.refresh(of_navigation, || || sources.into_iter().filter_map(Card::of).collect()) {
            ui.ctx().request_repaint();
            return None;
        }
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let (width, mut chosen) = (((ui.available_width() - 4.0 + GAP) / COLUMNS as f32 - GAP).floor(), None);
        for row in self.cards.value()?.chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for card in row {
                    let load = || ui.ctx().load_texture(card.source, card.ground.clone(), TextureOptions::LINEAR);
                    let texture = self.textures.entry(card.source).or_insert_with(load);
                    chosen = card.show(ui, width, texture).then_some(card.source).or(chosen);
                }
            });
        }
        chosen
    }
}

impl Dialog for Gallery {
    fn show(&mut self, ctx: &egui::Context, _: &Studio, actions: &mut Vec<Action>) -> bool {
        // A third row peeps out, to show that the list goes on.
        let room = (ctx.content_rect().size() - vec2(70.0, 190.0)).min(vec2(1040.0, 2.15 * CARD_HEIGHT + GAP));
        modal(ctx, "Gallery of levels", room.x, |ui| {
            ui.horizontal(|ui| {
                look::switch(ui, &mut self.of_navigation, &[(false, "Places"), (true, "Navigation experiments")]);
                match self.of_navigation {
                    false => note(ui, "Click one to open it. Figures are those of Sall, Dembele and Le Fur (2019)."),
                    true => note(ui, "Click one to watch the fuzzy navigator find its way."),
                }
            });
            let area = ScrollArea::vertical().id_salt(self.of_navigation).auto_shrink(false);
            let chosen = area.max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| self.cards(ui)).inner;
            actions.extend(chosen.map(|source| Action::Leave(Next::BuiltIn(source))));
            buttons(ui, &["Close"], true).is_none() && chosen.is_none()
        })
    }
}
