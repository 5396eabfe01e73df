//! Very many mice: what is drawn of them, how they are clicked, and that the window rests.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use bevy_egui::egui::{Key, ViewportId};
use thigmo::internal::{
    Canvas, Density, Figure, Frame, Overlay, Overlays, Pixel, Point, Timeline, View, Watcher, draw, ground, theme,
};
use thigmo::{AgentId, Level, Sex};

use super::User;
use crate::plan::Plan;
use crate::support::{Random, scratch, seeds, succeeds};

/// 200 m by 150 m. Its north-west quarter is solid, so that a mirrored picture would be found out.
fn town(mice: usize) -> Level {
    let plan = Plan::from_fn(200, 150, 1.0, |[x, y]| x < 100.0 && y > 75.0 || x % 20.0 < 4.0 && y % 15.0 < 6.0);
    plan.level(&format!("Mice(count: {mice})"), "paper", "", 1)
}

fn first_frame(level: &Level) -> Frame {
    Watcher::new(Timeline::new(level)).frame(0.0)
}

fn view(centre: [f64; 2], px_per_m: f64) -> View {
    View { centre: centre.into(), px_per_m, corner: Pixel::new(30.0, 20.0), size: Pixel::new(800.0, 600.0) }
}

fn figures(frame: &Frame, view: &View) -> Vec<Figure> {
    let mut canvas = Canvas::new(1.0);
    draw(&mut canvas, frame, view, &Overlays::new());
    canvas.figures
}

/// The middle of each body or mark in a mouse's colour, however faint.
fn drawn_mice(figures: &[Figure]) -> Vec<Pixel> {
    let middles = figures.iter().filter_map(|figure| match figure {
        Figure::Circle { centre, fill, .. } => Some((*centre, fill)),
        Figure::Box { min, max, fill, .. } => Some(((min + max) / 2.0, fill)),
        Figure::Convex { corners, fill } => Some((corners.iter().sum::<Pixel>() / corners.len() as f32, fill)),
        _ => None,
    });
    let is_coat = |rgb: &[u8]| [Sex::Female, Sex::Male].iter().any(|&sex| theme::coat(sex).0[..3] == *rgb);
    middles.filter(|(_, fill)| is_coat(&fill.0[..3])).map(|(middle, _)| middle).collect()
}

fn shows_density(figures: &[Figure]) -> bool {
    figures.iter().any(|figure| matches!(figure, Figure::Wash { .. }))
}

fn on_screen(frame: &Frame, view: &View) -> Vec<Pixel> {
    let pixels = frame.animals.iter().map(|animal| view.pixel(animal.at));
    pixels.filter(|at| at.cmpge(view.corner).all() && at.cmple(view.corner + view.size).all()).collect()
}

#[test]
fn every_mouse_in_view_is_drawn_and_none_far_from_it() {
    let (frame, mut seen) = (first_frame(&town(7000)), BTreeSet::new());
    for seed in seeds(40) {
        let random = &mut Random(seed);
        let centre = [random.between(-10.0, 210.0), random.between(-10.0, 160.0)];
        let view = view(centre, 2f64.powf(random.between(1.0, 7.0)));
        let (mut drawn, expected) = (drawn_mice(&figures(&frame, &view)), on_screen(&frame, &view));
        drawn.sort_by(|a, b| a.x.total_cmp(&b.x));
        for at in &expected {
            let column = drawn[drawn.partition_point(|other| other.x < at.x - 0.01)..].iter();
            let mut column = column.take_while(|other| other.x < at.x + 0.01);
            assert!(column.any(|other| other.distance(*at) < 0.01), "seed {seed}: none at {at}");
        }
        let beyond = |at: &Pixel| ((at - view.corner - view.size / 2.0).abs() - view.size / 2.0).max_element();
        assert!(drawn.iter().all(|at| beyond(at) < 80.0), "seed {seed}");
        seen.extend(expected.len().checked_ilog10());
    }
    assert!(seen.is_superset(&[1, 2, 3].into()), "views must hold tens, hundreds and thousands: {seen:?}");
}

#[test]
fn the_density_accounts_for_each_mouse_in_view_where_it_is() {
    let frame = first_frame(&town(20_000));
    for seed in seeds(20) {
        let random = &mut Random(seed);
        let view = view([random.between(0.0, 200.0), random.between(0.0, 150.0)], random.between(1.0, 12.0));
        let Density { min, max, columns, mice } = Density::of(&frame, &view, 1.0);
        let places = frame.animals.iter().map(|animal| animal.at);
        let (inside, outside): (Vec<Point>, Vec<Point>) = places.partition(|at| at.clamp(min, max) == *at);
        assert!(outside.iter().all(|at| !view.shows(*at, 0.0)), "seed {seed}");
        assert_eq!(mice.iter().copied().map(f64::from).sum::<f64>(), inside.len() as f64, "seed {seed}");

        let side = (max - min) / Point::new(columns as f64, (mice.len() / columns) as f64);
        let middle = |nth: usize| {
            Point::new(min.x, max.y) + Point::new((nth % columns) as f64 + 0.5, -((nth / columns) as f64) - 0.5) * side
        };
        let moment: Point = mice.iter().enumerate().map(|(nth, mice)| middle(nth) * f64::from(*mice)).sum();
        let slip = (moment - inside.iter().sum::<Point>()).abs();
        assert!(slip.cmple(side * 0.2 * inside.len() as f64).all(), "seed {seed}: the centre of mass has moved");
    }
}

#[test]
fn zooming_out_turns_mice_into_a_density_with_a_key_and_keeps_the_selected_one() {
    let mut watcher = Watcher::new(Timeline::new(&town(20_000)));
    watcher.show(&Overlays::new(), Some(AgentId(77)));
    let (frame, whole) = (watcher.frame(0.0), view([100.0, 75.0], 4.0));
    let (far, near) = (figures(&frame, &whole), figures(&frame, &view([150.0, 40.0], 16.0)));
    assert!(shows_density(&far) && !shows_density(&near) && drawn_mice(&near).len() > 1000);
    let [selected] = drawn_mice(&far)[..] else { panic!("only the selected mouse is drawn") };
    assert!(selected.distance(whole.pixel(frame.animal(AgentId(77)).unwrap().at)) < 0.01);

    let words = far.iter().filter_map(|figure| if let Figure::Text { text, .. } = figure { Some(text) } else { None });
    let [title, _, most] = Vec::from_iter(words)[..] else { panic!("the key has a title and two ends") };
    // 20,000 mice on 2.07 ha of free ground are 0.97 to the m². Chance makes the densest squares half as dense again.
    let most: f64 = most.strip_suffix(" or more").unwrap().parse().unwrap();
    assert!(title == "Mice per m²" && (1.3..2.5).contains(&most), "{title}: {most}");
}

#[test]
fn a_picture_shows_the_density_where_the_mice_are() {
    let folder = scratch();
    town(20_000).save(folder.path().join("town.ron")).unwrap();
    for file in ["a.png", "a.svg"] {
        succeeds(folder.path(), &format!("record town.ron --size 640x560 --out {file}"));
    }
    let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
    let blue_share = |[left, top]: [u32; 2]| {
        let pixels = (0..2500).map(|nth| picture[(left + nth % 50, top + nth / 50)]);
        pixels.filter(|pixel| i32::from(pixel[2]) - i32::from(pixel[0]) > 50).count() as f64 / 2500.0
    };
    let [north_west, others @ ..] = [[200, 170], [420, 170], [200, 370], [420, 370]].map(blue_share);
    assert!(north_west == 0.0 && others.iter().all(|share| *share > 0.35), "{north_west} and {others:?}");
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.contains("<image") && svg.contains("Mice per") && svg.matches("<circle").count() < 100);
}

#[test]
fn in_a_crowd_a_click_selects_the_nearest_mouse_and_a_drag_pans() {
    let mut user = User::with(&town(15_000));
    let (level, mouse) = (user.level(), user.bench().frame().animals[4321]);
    assert!(shows_density(&figures(user.bench().frame(), &user.bench().view())));
    user.click(mouse.at.into());
    assert_eq!(user.bench().frame().inspection.as_ref().map(|it| it.animal.id), Some(mouse.id));

    let other = user.bench().frame().animals.iter().map(|other| other.at).find(|at| at.distance(mouse.at) > 50.0);
    let (from, before) = (other.unwrap(), user.bench().view().centre);
    user.drag(&[0.0, 5.0, 10.0, 20.0].map(|east| [from.x + east, from.y]));
    assert!(user.level() == level && user.bench().view().centre.x < before.x - 10.0);
}

#[test]
fn trails_in_a_crowd_are_those_of_the_first_thousand_and_the_selected() {
    let mut watcher = Watcher::new(Timeline::new(&town(1500)));
    watcher.show(&[Overlay::Trails].into(), Some(AgentId(1234)));
    watcher.advance(0.3);
    let frame = watcher.frame(0.3);
    let expected = (1..=1000).chain([1234]).map(|id| frame.animal(AgentId(id)).unwrap().at);
    assert!(frame.trails.iter().map(|(_, trail)| trail[trail.len() - 1]).eq(expected));
}

#[test]
fn a_mouse_that_perceives_nothing_is_given_no_disc() {
    let mut frame = first_frame(&town(1));
    let discs = ["along_wall", "hiding", "asleep", "suckling", "trapped"].map(|motion| {
        let mut canvas = Canvas::new(1.0);
        frame.animals[0].motion = motion;
        draw(&mut canvas, &frame, &view([100.0, 75.0], 4.0), &[Overlay::Discs].into());
        canvas.figures.iter().filter(|figure| matches!(figure, Figure::Fan { .. })).count()
    });
    assert_eq!(discs, [1, 1, 0, 0, 0]);
}

#[test]
fn the_ground_from_afar_is_the_mean_of_its_cells() {
    let random = &mut Random(5);
    let plan = Plan::from_fn(301, 203, 1.0, |_| random.unit() < 0.4);
    let level = plan.level("", "paper", "", 1);
    let [open, wall] = [0, 1].map(|nth| level.map().terrains()[nth].colour.map(f64::from));
    for step in [4, 16, 512] {
        let chunk = ground::chunks(level.map(), &view([150.0, 100.0], 1.0 / step as f64)).next().unwrap();
        let ([columns, rows], bytes) = chunk.picture(level.map());
        assert_eq!(
            [columns, rows, bytes.len()],
            [301usize.div_ceil(step), 203usize.div_ceil(step), 3 * columns * rows]
        );
        for (nth, texel) in bytes.chunks(3).enumerate() {
            let band = plan.rows.iter().rev().skip((rows - 1 - nth / columns) * step).take(step);
            let cells = Vec::from_iter(band.flat_map(|row| row.iter().skip(nth % columns * step).take(step)));
            let share = cells.iter().filter(|is_wall| ***is_wall).count() as f64 / cells.len() as f64;
            let mean = |k: usize| open[k] + share * (wall[k] - open[k]);
            assert!((0..3).all(|k| (f64::from(texel[k]) - mean(k)).abs() < 1.0), "texel {nth} of {step} cells");
        }
    }
}

impl User {
    /// How soon it wants another frame, once it no longer wants one at once. `None` is never.
    fn next_frame(&mut self) -> Option<Duration> {
        let delay = |user: &Self| user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
        self.wait_until("the window can wait", |user| !delay(user).is_zero());
        Some(delay(self)).filter(|delay| *delay < Duration::MAX)
    }
}

#[test]
fn a_paused_window_asks_for_no_frame_once_its_work_is_autosaved() {
    let mut user = User::in_yard("Mouse(at: (1.0, 1.0), sex: Male)");
    assert_eq!(user.next_frame(), None);
    user.key(Key::B);
    user.click([2.05, 2.05]);
    user.click([3.05, 2.05]);
    let autosave = user.file("memory/autosave/1.json");
    // Only the frames that it asks for are drawn.
    while user.next_frame().is_some() {
        user.harness.step();
    }
    let autosave: serde_json::Value = serde_json::from_slice(&fs::read(autosave).unwrap()).unwrap();
    assert_eq!(Plan::of(&Level::from_ron(autosave["level"].as_str().unwrap()).unwrap()).rows, user.plan().rows);
    assert!(user.is_wall([3.05, 2.05]));
}
