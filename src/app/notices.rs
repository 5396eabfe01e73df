//! Messages over the map. Good news fades; a failure stays until it is dismissed.

use std::path::Path;

use bevy_egui::egui::{self, Align2, Id, Rect, RichText};

use super::palette;
use crate::error::Error;
use crate::scene::theme;

const GOOD_NEWS_S: f64 = 10.0;
const MOST_SHOWN: usize = 4;

#[derive(Clone, PartialEq)]
pub(super) struct Notice {
    text: String,
    /// Whether it stays until it is dismissed.
    lasting: bool,
}

impl Notice {
    pub(super) fn news(text: impl Into<String>) -> Self {
        Self { text: text.into(), lasting: false }
    }

    pub(super) fn lasting(text: String) -> Self {
        Self { text, lasting: true }
    }

    pub(super) fn saved(what: &str, path: &Path) -> Self {
        Self::news(format!("Saved {what}: {}", std::path::absolute(path).as_deref().unwrap_or(path).display()))
    }
}

impl From<Error> for Notice {
    fn from(error: Error) -> Self {
        Self::lasting(error.to_string())
    }
}

/// Each with the time at which it was first shown.
#[derive(Default)]
pub(super) struct Notices(Vec<(Notice, Option<f64>)>);

impl Notices {
    pub(super) fn add(&mut self, notice: impl Into<Notice>) {
        let notice = notice.into();
        self.0.retain(|(other, _)| *other != notice);
        self.0.push((notice, None));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub(super) fn are_fading(&self) -> bool {
        self.0.iter().any(|(notice, _)| !notice.lasting)
    }

    pub(super) fn show(&mut self, ctx: &egui::Context, over: Rect) {
        let now_s = ctx.input(|input| input.time);
        self.0.retain_mut(|(notice, since_s)| notice.lasting || now_s - *since_s.get_or_insert(now_s) < GOOD_NEWS_S);
        if self.0.is_empty() {
            return;
        }
        let area = egui::Area::new(Id::new("notices")).order(egui::Order::Foreground).pivot(Align2::CENTER_BOTTOM);
        let width = (over.width() - 80.0).clamp(120.0, 560.0);
        area.fixed_pos(over.center_bottom() - egui::vec2(0.0, 8.0)).show(ctx, |ui| {
            self.0.retain(|(notice, _)| {
                let colour = palette::ink(ctx, if notice.lasting { theme::WARNING } else { theme::ACCENT });
                let frame = egui::Frame::popup(ui.style()).stroke(egui::Stroke::new(1.5, colour)).inner_margin(8);
                let row = |ui: &mut egui::Ui| {
                    ui.set_max_width(width);
                    let dismissed = ui.small_button("OK").clicked();
                    ui.add(egui::Label::new(RichText::new(&notice.text)).wrap().selectable(true));
                    dismissed
                };
                !frame.show(ui, |ui| ui.horizontal_top(row).inner).inner
            });
        });
    }
}
