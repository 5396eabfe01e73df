//! The timeline: the whole run as a bar to drag along, with its events, edits and marks.

use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::app::actions::Action;
use crate::app::palette::{self, Palette};
use crate::app::studio::Studio;
use crate::scene::theme;
use crate::sim::EventKind;
use crate::units::stopwatch_text;

/// The bar never spans less than this, so that the handle is seen to move at the start.
const SHORTEST_SPAN_S: f64 = 60.0;
const SNAP_PX: f32 = 4.0;

pub(super) fn show(ui: &mut Ui, studio: &Studio, actions: &mut Vec<Action>) {
    let (report, marks) = (studio.report(), &studio.marks);
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Slider, true, "Timeline"));
    let bar = Rect::from_min_max(area.min + vec2(6.0, 11.0), area.max - vec2(86.0, 4.0));
    let span_s = report.end_s.max(SHORTEST_SPAN_S);
    let x = |t_s: f64| bar.left() + bar.width() * (t_s / span_s) as f32;
    let stretch = |from_s: f64, to_s: f64| Rect::from_x_y_ranges(x(from_s)..=x(to_s), bar.y_range());
    let (palette, colour) = (Palette::of(ui.ctx()), |ink| palette::ink(ui.ctx(), ink));
    let (painter, small) = (ui.painter_at(area), FontId::proportional(12.0));
    painter.rect_filled(bar, 3, palette.well);
    painter.rect_filled(stretch(report.earliest_s, report.end_s), 3, palette.filled);
    painter.text(
        pos2(area.right(), bar.center().y),
        Align2::RIGHT_CENTER,
        stopwatch_text(report.end_s),
        small.clone(),
        ui.visuals().weak_text_color(),
    );
    if marks.in_s.or(marks.out_s).is_some() {
        let range = stretch(marks.in_s.unwrap_or(report.earliest_s), marks.out_s.unwrap_or(report.end_s));
        painter.rect(
            range.expand2(vec2(0.0, 2.0)),
            2,
            colour(theme::ACCENT.faded(0.25)),
            (1.5, colour(theme::ACCENT)),
            egui::StrokeKind::Middle,
        );
    }
    // One mark to a pixel: the most prominent.
    let shown = || report.bar_events.iter().filter(|event| !studio.hidden_events.contains(&event.kind));
    let mut columns = vec![None; bar.width().max(0.0) as usize + 1];
    for event in shown() {
        let yields = |kind: EventKind| theme::prominence(kind) <= theme::prominence(event.kind);
        if let Some(column) =
            columns.get_mut((x(event.t_s) - bar.left()) as usize).filter(|kind| kind.is_none_or(yields))
        {
            *column = Some(event.kind);
        }
    }
    let crowded = columns.iter().flatten().count() > columns.len() / 4;
    for (column, kind) in columns.into_iter().enumerate().filter_map(|(column, kind)| Some((column, kind?))) {
        let (width, inset) = if theme::prominence(kind) > 1 && !crowded { (3.0, 0.0) } else { (1.5, 4.0) };
        painter.vline(bar.left() + column as f32, bar.y_range().shrink(inset), (width, colour(theme::event(kind))));
    }
    let mut edits: Vec<f32> = report.change_times_s.iter().map(|&t_s| x(t_s).round()).collect();
    edits.dedup();
    edits.into_iter().for_each(|x| _ = painter.circle_filled(pos2(x, bar.top() - 3.5), 2.0, colour(theme::INK)));
    for tip in marks.bookmarks.iter().map(|bookmark| pos2(x(bookmark.t_s), bar.top())) {
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-5.0, -9.0), tip + vec2(5.0, -9.0)],
            colour(theme::ZONE),
            Stroke::NONE,
        ));
    }
    if report.earliest_s > 0.0 {
        let words = format!("Memory limits rewind to {} and later", stopwatch_text(report.earliest_s));
        painter.text(bar.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, words, small, colour(theme::WARNING));
    }
    let handle = Rect::from_center_size(pos2(x(studio.frame().t_s), bar.center().y), vec2(7.0, bar.height() + 7.0));
    painter.rect(handle, 3, ui.visuals().extreme_bg_color, (1.5, colour(theme::INK)), egui::StrokeKind::Inside);

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let t_s = (f64::from((pointer.x - bar.left()) / bar.width()) * span_s).clamp(0.0, report.end_s);
    let offset = |t_s: f64| (x(t_s) - pointer.x).abs();
    let bookmark = marks
        .bookmarks
        .iter()
        .find(|bookmark| offset(bookmark.t_s) <= SNAP_PX)
        .map(|bookmark| (bookmark.t_s, bookmark.label.clone()));
    let event = || {
        shown()
            .filter(|event| offset(event.t_s) <= SNAP_PX)
            .min_by(|a, b| offset(a.t_s).total_cmp(&offset(b.t_s)))
            .map(|event| (event.t_s, event.sentence()))
    };
    // A click goes to the mark under it, and a drag goes smoothly.
    let (t_s, words) = bookmark.or_else(event).filter(|_| !response.dragged()).unwrap_or((t_s, String::new()));
    if response.clicked() || response.dragged() && response.drag_delta().x != 0.0 {
        actions.push(Action::Seek(t_s));
    }
    response.on_hover_text_at_pointer(format!("{}  {words}", stopwatch_text(t_s)));
}
