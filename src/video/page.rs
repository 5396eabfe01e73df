//! One picture, as figures: its maps, and the title, clock, captions, scale bar and legend round them.

use std::sync::Arc;

use super::Shot;
use super::caption::Caption;
use super::layout::{Area, BOTTOM_BAND, LINE, Layout, MARGIN, TOP_BAND};
use super::lettering::{fitted, wrapped};
use crate::level::Level;
use crate::map::Map;
use crate::scene::{self, Align, Canvas, Colour, Figure, Frame, Overlay, Pixel, View, theme};
use crate::sim::AgentId;
use crate::units::{speed_text, stopwatch_text};

const FAINT_INK: Colour = Colour::rgb([92, 96, 106]);
/// Marks on the map are smaller than the text round it, so that enlarged mice still fit between walls.
const MAP_SCALE: f32 = 0.85;
/// Between a shot and the edge of its area, before scaling.
const RIM: f32 = 3.0;
/// The room kept for the scale bar, so that the legend stays the same while a camera zooms.
const SCALE_BAR: f32 = 165.0;

pub(super) struct Page {
    pub(super) size: [u32; 2],
    pub(super) panels: Vec<Panel>,
    /// Drawn last.
    pub(super) surround: Vec<Figure>,
}

/// The ground and what is on it, cut off at the edge of the view's area.
pub(super) struct Panel {
    pub(super) view: View,
    pub(super) map: Arc<Map>,
    pub(super) figures: Vec<Figure>,
}

/// What goes in one of a layout's areas.
pub(super) struct Subject<'a> {
    pub(super) frame: &'a Frame,
    pub(super) shot: Shot,
    pub(super) heading: String,
    pub(super) caption: Option<Caption>,
    /// Animals to number, beside those that the caption names.
    pub(super) cast: &'a [AgentId],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    TitleCard,
    Video,
    Still,
    /// Each panel has a time of its own.
    Sequence,
}

impl Page {
    /// There is at least one subject, and one for each area at most.
    pub(super) fn new(layout: &Layout, subjects: &[Subject], title: Option<&str>, occasion: Occasion) -> Self {
        let fit = |(subject, area): (&Subject, &Area)| {
            let Shot { centre, size_m, .. } = subject.shot;
            View::fitting(centre - size_m / 2.0, centre + size_m / 2.0, area.corner, area.size, RIM * layout.scale)
        };
        let mut views: Vec<View> = subjects.iter().zip(&layout.areas).map(fit).collect();
        let px_per_m = views.iter().map(|view| view.px_per_m).fold(f64::MAX, f64::min);
        // Panels are there to be compared, so they share a scale, unless each frames a pair as closely as it can.
        if subjects[0].cast.len() < 2 {
            views.iter_mut().for_each(|view| view.px_per_m = px_per_m);
        }
        let one_scale = views.iter().all(|view| view.px_per_m == px_per_m);

        let (mut canvas, first) = (Canvas::new(layout.scale), &subjects[0]);
        let page = Pixel::new(layout.size[0] as f32, layout.size[1] as f32);
        let mut names: Vec<&str> = subjects.iter().map(|subject| subject.frame.level.name.as_str()).collect();
        names.dedup();
        top_band(&mut canvas, page, title.unwrap_or(&names.join(" and ")), first, occasion);
        for (subject, view) in subjects.iter().zip(&views) {
            panel_lines(&mut canvas, subject, view, occasion);
            if !one_scale {
                scene::scale_bar(&mut canvas, view, view.corner + Pixel::new(2.0, -0.45) * LINE * layout.scale);
            }
        }
        let left = Pixel::new(MARGIN * layout.scale, page.y - BOTTOM_BAND * layout.scale * 0.55);
        let bar = if one_scale { scene::scale_bar(&mut canvas, &views[0], left) } else { 0.0 };
        let taken = bar.max(SCALE_BAR * layout.scale) + 3.0 * left.x;
        let fullest = subjects.iter().max_by_key(|subject| subject.frame.animals.len()).unwrap_or(first);
        scene::legend(&mut canvas, fullest.frame, Pixel::new(page.x - left.x, left.y), page.x - taken);
        if let Some(title) = title.filter(|_| occasion == Occasion::TitleCard) {
            title_card(&mut canvas, page, title, subjects);
        }
        let panels = subjects.iter().zip(views).map(|(subject, view)| panel(subject, view, layout.scale * MAP_SCALE));
        Self { size: layout.size, panels: panels.collect(), surround: canvas.figures }
    }
}

fn panel(subject: &Subject, view: View, scale: f32) -> Panel {
    let Subject { frame, shot, caption, cast, .. } = subject;
    let named = caption.as_ref().map_or(&[][..], |caption| &caption.named);
    let marked = frame.places().filter(|(id, _)| named.contains(id) || cast.contains(id));
    let marked: Vec<(AgentId, Pixel)> = marked.map(|(id, at)| (id, view.pixel(at))).collect();
    let radius = 0.7 * ((frame.level.params.body_length_m * view.px_per_m) as f32).max(20.0 * scale);
    let mut canvas = Canvas::new(scale);
    scene::nightfall(&mut canvas, frame, &view, shot.speed);
    // A camera that follows points the animals out by itself.
    if let Some(colour) = caption.as_ref().and_then(|caption| caption.colour).filter(|_| cast.is_empty()) {
        marked.iter().for_each(|(_, at)| canvas.circle(*at, 1.2 * radius, colour.faded(0.2)));
    }
    scene::draw(&mut canvas, frame, &view, &shot.overlays);
    for (id, at) in marked.iter().filter(|_| !shot.overlays.contains(&Overlay::Labels)) {
        // A number goes on the side away from the other animal, so that those of a pair do not collide.
        let away: f32 = marked.iter().map(|(_, other)| at.x - other.x).sum();
        let way = Pixel::new(0.8f32.copysign(away), 0.6);
        canvas.tag(at + way * (radius + 7.0 * scale), 12.0, id.0.to_string(), theme::INK);
    }
    Panel { view, map: frame.level.map.clone(), figures: canvas.figures }
}

fn top_band(canvas: &mut Canvas, page: Pixel, title: &str, subject: &Subject, occasion: Occasion) {
    let (margin, y) = (MARGIN * canvas.scale, TOP_BAND * canvas.scale * 0.53);
    let mut right = page.x - margin;
    // Each has a slot as wide as its widest digits, so that nothing shifts as the clock runs.
    let mut put = |size: f32, text: String, colour: Colour, most_share: f32| {
        let widest: String = text.chars().map(|letter| if letter.is_ascii_digit() { '0' } else { letter }).collect();
        let left = right - canvas.text_width(size, &widest);
        if left > page.x * (1.0 - most_share) {
            canvas.text(Pixel::new(left, y), Align::Left, size, text, colour);
            right = left - margin;
        }
        left > page.x * (1.0 - most_share)
    };
    if occasion != Occasion::Sequence {
        put(17.0, stopwatch_text(subject.frame.t_s), theme::INK, 1.0);
        if occasion != Occasion::Still {
            put(13.0, format!("speed {}", speed_text(subject.shot.speed)), FAINT_INK, 0.7);
        }
        if put(13.0, subject.frame.hour_text(), FAINT_INK, 0.5) {
            right -= 18.0 * canvas.scale;
            scene::sun_or_moon(canvas, subject.frame, Pixel::new(right + margin + 5.0 * canvas.scale, y));
        }
    }
    let (size, title) = fitted(canvas, 18.0, title, right - margin);
    canvas.text(Pixel::new(margin, y), Align::Left, size, title, theme::INK);
}

/// The heading above a map and the caption below it. They keep close to a map that does not fill its area.
fn panel_lines(canvas: &mut Canvas, subject: &Subject, view: &View, occasion: Occasion) {
    let (scale, end) = (canvas.scale, view.corner + view.size);
    let spare = (view.size - (subject.shot.size_m * view.px_per_m).as_vec2()) / 2.0;
    let map_fills_shot = subject.shot.size_m == subject.frame.level.map.size_m();
    let inset = if map_fills_shot { (spare - RIM * scale).max(Pixel::ZERO) } else { Pixel::ZERO };
    let (middle, above) = (view.corner.x + view.size.x / 2.0, view.corner.y + inset.y - LINE * scale * 0.45);
    if occasion == Occasion::Sequence {
        let inset = inset.x.min(view.size.x / 4.0);
        canvas.text(Pixel::new(view.corner.x + inset, above), Align::Left, 17.0, &subject.heading, theme::INK);
        canvas.text(Pixel::new(end.x - inset, above), Align::Right, 13.0, stopwatch_text(subject.frame.t_s), FAINT_INK);
    } else if !subject.heading.is_empty() {
        let (size, heading) = fitted(canvas, 16.0, &subject.heading, view.size.x);
        canvas.text(Pixel::new(middle, above), Align::Centre, size, heading, theme::INK);
    }
    if let Some(Caption { words, colour, .. }) = &subject.caption {
        let at = Pixel::new(middle, end.y - inset.y + LINE * scale * 0.55);
        let (size, words) =
            fitted(canvas, 15.0, words, view.size.x - if colour.is_some() { 30.0 * scale } else { 0.0 });
        if let Some(colour) = colour {
            canvas.circle(at - Pixel::X * (canvas.text_width(size, &words) / 2.0 + 10.0 * scale), 4.0 * scale, *colour);
        }
        canvas.text(at, Align::Centre, size, words, theme::INK);
    }
}

fn title_card(canvas: &mut Canvas, page: Pixel, title: &str, subjects: &[Subject]) {
    let (scale, room) = (canvas.scale, 0.8 * page.x);
    let size = (page.x / scale / 22.0).min(32.0);
    let mut lines: Vec<_> =
        wrapped(canvas, size, title, room).into_iter().map(|line| (size, line, theme::INK)).collect();
    let mut settings: Vec<String> = subjects.iter().map(|subject| settings_text(&subject.frame.level)).collect();
    settings.dedup();
    lines.extend(
        settings.iter().map(|line| fitted(canvas, 14.0, line, room)).map(|(size, line)| (size, line, FAINT_INK)),
    );
    let line_px = |size: f32| (1.15 * size + 8.0) * scale;
    let width = lines.iter().map(|(size, line, _)| canvas.text_width(*size, line)).fold(0.0, f32::max);
    let height: f32 = lines.iter().map(|(size, ..)| line_px(*size)).sum();
    let (centre, half) = (page / 2.0, Pixel::new(width, height) / 2.0 + Pixel::new(28.0, 18.0) * scale);
    canvas.rectangle(centre - half - scale, centre + half + scale, 9.0 * scale, FAINT_INK);
    canvas.rectangle(centre - half, centre + half, 8.0 * scale, theme::BACKDROP);
    let mut y = centre.y - height / 2.0;
    for (size, line, colour) in lines {
        canvas.text(Pixel::new(centre.x, y + line_px(size) / 2.0), Align::Centre, size, line, colour);
        y += line_px(size);
    }
}

fn settings_text(level: &Level) -> String {
    format!("{}, {} preset, seed {}. Simulated with thigmo.", level.name, level.preset.name(), level.seed)
}
