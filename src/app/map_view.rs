//! The middle of the window: the map, the switches above it, and its scale and legend below.

use bevy_egui::egui::{self, PointerButton, Rect, Sense, Ui};

use super::actions::Action;
use super::command::Command;
use super::editor::{Editor, Tool};
use super::look::{self, colour, pixel};
use super::painting::{self, Ground, Picture};
use super::studio::Studio;
use crate::scene::{self, Canvas, Overlay, Pixel, theme};

const FOOT_PX: f32 = 36.0;

const SWITCHES: [(Overlay, &str, &str); 10] = [
    (
        Overlay::Trails,
        "Trails",
        "Where each mouse has been in the last few seconds; of very many, only the first thousand",
    ),
    (Overlay::Discs, "Discs", "What each mouse can perceive, less what walls hide"),
    (Overlay::Headings, "Headings", "The way each mouse faces"),
    (
        Overlay::Heat,
        "Heat map",
        "Where mice have spent their time since this was switched on or the run was rewound; darker is longer",
    ),
    (Overlay::Scent, "Scent", "The marks by which males trail a receptive female"),
    (Overlay::Risk, "Risk", "Where rodents have had contacts with people or, if there are none, with each other"),
    (Overlay::Arrivals, "Spread", "When a rodent first came into each building"),
    (Overlay::Labels, "Numbers", "Each mouse's number, as in tracks.csv"),
    (Overlay::Zones, "Zones", "The named zones"),
    (Overlay::Grid, "Grid", "The edges of the cells"),
];

#[derive(Default)]
pub(super) struct MapView {
    ground: Ground,
    underlay: Picture,
}

impl MapView {
    /// Returns the area that the map took.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        studio: &mut Studio,
        editor: &mut Editor,
        actions: &mut Vec<Action>,
    ) -> Rect {
        let backdrop = egui::Frame::NONE.fill(colour(super::palette::Palette::of(ui.ctx()).backdrop));
        egui::Panel::top("switches")
            .frame(backdrop.inner_margin(egui::Margin::symmetric(10, 5)))
            .show_separator_line(false)
            .show(ui, |ui| switches(ui, studio, actions));
        egui::CentralPanel::no_frame()
            .frame(backdrop)
            .show(ui, |ui| {
                let (area, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - FOOT_PX);
                let response = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG);
                steer(ui, &response, studio, editor);
                let mut canvas = Canvas::new(1.0);
                let speed = if studio.playback.playing { studio.playback.speed() } else { 0.0 };
                scene::nightfall(&mut canvas, studio.frame(), &studio.camera.view, speed);
                scene::draw(&mut canvas, studio.frame(), &studio.camera.view, &studio.overlays);
                warnings(&mut canvas, studio, editor);
                editor.work(ui, &response, studio, &mut canvas, actions);
                response.hover_pos().into_iter().for_each(|pointer| whereabouts(&mut canvas, studio, pixel(pointer)));
                let painter = ui.painter_at(area);
                self.paint_ground(&painter, studio, actions);
                painting::paint(&painter, canvas);
                painting::paint(&ui.painter_at(foot), super::palette::suited(ui.ctx(), footer(foot, studio)));
                area
            })
            .inner
    }

    fn paint_ground(&mut self, painter: &egui::Painter, studio: &Studio, actions: &mut Vec<Action>) {
        let (level, view) = (&studio.frame().level, &studio.camera.view);
        if let Some(underlay) = &level.underlay {
            let loaded = self.underlay.load(painter.ctx(), &studio.document.folder().join(&underlay.file));
            actions.extend(loaded.err().map(|error| Action::Tell(error.into())));
            self.underlay.paint(painter, view, underlay);
        }
        self.ground.paint(painter, &level.map, view, if level.underlay.is_some() { studio.map_opacity } else { 1.0 });
    }
}

impl super::Workbench {
    /// The part of the map on show.
    pub fn view(&self) -> scene::View {
        self.studio.camera.view
    }
}

fn switches(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for (overlay, name, meaning) in SWITCHES {
            let shown = studio.overlays.contains(&overlay);
            if ui.add(egui::Button::new(name).selected(shown)).on_hover_text(meaning).clicked() {
                actions.push(Action::Show(overlay, !shown));
            }
        }
        ui.add_space(12.0);
        for (command, name) in [(Command::ZoomOut, "−"), (Command::ZoomIn, "+"), (Command::Fit, "Fit")] {
            super::panels::button(ui, name, command, actions);
        }
    });
}

/// The wheel or a pinch zooms. The right or middle button pans, and so does the left where the tool has no use for it.
fn steer(ui: &Ui, response: &egui::Response, studio: &mut Studio, editor: &Editor) {
    let (scroll, pinch, elapsed_s) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta(), input.stable_dt));
    if response.hovered() && (scroll.y != 0.0 || pinch != 1.0) {
        studio.camera.zoom(f64::from(pinch * (scroll.y / 220.0).exp()), response.hover_pos().map(pixel));
    }
    let pans = response.dragged() && (editor.is_panning() || !response.dragged_by(PointerButton::Primary));
    let shift = if pans {
        response.drag_delta()
    } else if response.hovered() {
        egui::vec2(scroll.x, 0.0)
    } else {
        egui::Vec2::ZERO
    };
    if shift != egui::Vec2::ZERO {
        studio.camera.pan(Pixel::new(shift.x, shift.y));
    }
    // A map that slid under a pressed button would turn a click into a drag.
    let held =
        ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) && response.contains_pointer();
    if let Some(at) = studio.selected_animal().map(|animal| animal.at).filter(|_| studio.camera.following && !held)
        && studio.camera.pursue(at, f64::from(elapsed_s))
    {
        ui.ctx().request_repaint();
    }
    let map = studio.frame().level.map.clone();
    studio.camera.frame(&map, pixel(response.rect.min), pixel(response.rect.size().to_pos2()));
}

/// A real map can have dozens, which would only be in the way of someone who is watching.
fn warnings(canvas: &mut Canvas, studio: &Studio, editor: &Editor) {
    if editor.tool == Tool::Select && studio.warnings().len() > 4 && studio.camera.is_fitted() {
        return;
    }
    let view = &studio.camera.view;
    let mut taken: Vec<Pixel> = Vec::new();
    for warning in studio.warnings().iter().filter(|warning| studio.shows_warnings && view.shows(warning.at, 0.0)) {
        let at = view.pixel(warning.at);
        canvas.circle(at, 3.5, theme::WARNING);
        // Where labels would overlap, the dot alone is drawn.
        if taken.iter().all(|other| (*other - at).abs().cmpgt(Pixel::new(90.0, 22.0)).any()) {
            canvas.tag(at - Pixel::Y * 15.0, 12.0, format!("! {}", warning.label), theme::WARNING);
            taken.push(at);
        }
    }
}

/// What lies under the pointer, in the map's bottom-left corner.
fn whereabouts(canvas: &mut Canvas, studio: &Studio, pointer: Pixel) {
    let (view, map) = (&studio.camera.view, &studio.frame().level.map);
    let at = view.place(pointer);
    if map.bounds().contains(map.cell_at(at)) {
        let text = format!("{:.2}, {:.2} m: {}", at.x, at.y, map.terrain(map.cell_at(at)).name);
        let middle = Pixel::new(14.0 + canvas.text_width(12.5, &text) / 2.0, view.size.y - 9.0);
        canvas.tag(view.corner + middle, 12.5, text, theme::INK);
    }
}

fn footer(foot: Rect, studio: &Studio) -> Canvas {
    let mut canvas = Canvas::new(1.0);
    let left = look::pixel(foot.left_center()) + Pixel::X * 14.0;
    // The most that the bar takes is kept for it, so that the legend stays still while the map is zoomed.
    let used = scene::scale_bar(&mut canvas, &studio.camera.view, left).max(160.0);
    scene::legend(
        &mut canvas,
        studio.frame(),
        look::pixel(foot.right_center()) - Pixel::X * 14.0,
        foot.width() - used - 28.0,
    );
    canvas
}
