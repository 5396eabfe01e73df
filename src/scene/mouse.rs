//! A mouse from above, and its badges.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::detail::MOST_BODIES;
use super::{Align, Canvas, Colour, Overlay, Overlays, Pixel, View, theme};
use crate::level::{Condition, Level, Sex};
use crate::map::{Map, Point};
use crate::sim::{Animal, Desire, Stage};

/// Below this length a mouse is a plain mark: a round one for a female, a square one for a male.
pub(super) const SMALLEST_BODY_PX: f32 = 11.0;

/// Among many, no mouse is enlarged beyond this, or it would hide the room that it is in.
const LONGEST_DRAWN_M: f64 = 1.5;

/// A body: round at the rump, pointed at the nose. In its length forward, and in its girth sideways.
static TEARDROP: LazyLock<[Pixel; 22]> = LazyLock::new(|| {
    let angles = std::array::from_fn(|k| TAU * k as f32 / 22.0);
    angles.map(|angle| Pixel::new(0.5 * angle.cos(), 1.14 * angle.sin() * (angle / 2.0).sin().powf(0.5)))
});

/// Of an adult house mouse. True to scale when zoomed in, and otherwise enlarged: the less so the more mice there are.
pub(super) fn drawn_length_px(canvas: &Canvas, view: &View, body_length_m: f64, mice_in_view: usize) -> f32 {
    let true_px = (body_length_m * view.px_per_m) as f32;
    let in_room =
        |length: f32| ((LONGEST_DRAWN_M * view.px_per_m) as f32).clamp(8.0 * canvas.scale, length * canvas.scale);
    match mice_in_view {
        ..=20 => true_px.max(18.0 * canvas.scale),
        21..=100 => true_px.max(in_room(18.0)),
        101..=MOST_BODIES => true_px.max(in_room(12.0)),
        many if many <= 5000 => true_px.max(6.5 * canvas.scale),
        _ => true_px.clamp(5.0 * canvas.scale, 10.0 * canvas.scale),
    }
}

/// Of one animal, given that of an adult house mouse. A larger species is enlarged less, and stays the larger.
pub(super) fn own_length_px(view: &View, level: &Level, animal: &Animal, length_px: f32) -> f32 {
    let factor = level.species(animal.species).traits.length_factor as f32;
    let grown = match animal.stage {
        Stage::Pup => 0.45,
        Stage::Juvenile => 0.75,
        Stage::Adult => 1.0,
    };
    grown * (length_px * factor.sqrt()).max((level.params.body_length_m * view.px_per_m) as f32 * factor)
}

#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub(super) fur: Colour,
    pub(super) saddle: Option<Colour>,
    pub(super) pregnant: bool,
}

impl Coat {
    pub(super) fn plain(fur: Colour) -> Self {
        Self { fur, saddle: None, pregnant: false }
    }

    fn of(animal: &Animal) -> Self {
        let pregnant = animal.condition == Condition::Pregnant;
        match animal.stage {
            Stage::Pup => Self::plain(theme::SKIN),
            _ => Self { fur: theme::coat(animal.sex), saddle: theme::saddle(animal.species), pregnant },
        }
    }
}

pub(super) fn on_screen(direction: Point) -> Pixel {
    Pixel::new(direction.x as f32, -direction.y as f32)
}

pub(super) struct Pose {
    pub(super) at: Pixel,
    pub(super) facing: Pixel,
    pub(super) length_px: f32,
    /// How far the tail curls, in radians.
    pub(super) curl: f32,
    /// How much of its length is seen: less than 1 when it rears against a wall.
    pub(super) stretch: f32,
}

impl Pose {
    /// From body lengths forward and sideways.
    fn point(&self, forward: f32, aside: f32) -> Pixel {
        self.at + self.facing.rotate(Pixel::new(forward * self.stretch, aside)) * self.length_px
    }

    fn tail(&self) -> [Pixel; 9] {
        let mut tip = Pixel::new(-0.38, 0.0);
        std::array::from_fn(|joint| {
            tip -= Pixel::from_angle(self.curl * joint as f32 / 8.0) * 0.095;
            self.point(tip.x, tip.y)
        })
    }
}

/// Litter mates share one place, so they are drawn in a huddle round it. Also returns a pup's way from the middle.
fn seat(view: &View, animal: &Animal, length_px: f32) -> (Pixel, Option<Pixel>) {
    let huddle = (animal.stage == Stage::Pup).then(|| Pixel::from_angle((animal.id.0 % 377) as f32 * 2.4));
    (view.pixel(animal.at) + huddle.unwrap_or_default() * 0.7 * length_px, huddle)
}

pub(super) fn mark(canvas: &mut Canvas, view: &View, animal: &Animal, length_px: f32, opacity: f32) {
    let (coat, (at, _), half) = (Coat::of(animal), seat(view, animal, length_px), length_px * 0.32);
    match animal.sex {
        Sex::Female => canvas.circle(at, half * 1.15, coat.fur.faded(opacity)),
        Sex::Male => canvas.rectangle(at - half, at + half, 0.0, coat.fur.faded(opacity)),
    }
    coat.saddle.into_iter().for_each(|saddle| canvas.circle(at, half * 0.6, saddle.faded(opacity)));
}

pub(super) fn animal(canvas: &mut Canvas, view: &View, level: &Level, animal: &Animal, usual_px: f32) {
    let (map, coat, length_px) = (&level.map, Coat::of(animal), own_length_px(view, level, animal, usual_px));
    let (at, huddle) = seat(view, animal, length_px);
    if let Some(way) = huddle {
        return body(canvas, &Pose { at, facing: way, length_px, curl: 0.0, stretch: 1.0 }, coat);
    }
    // The tail sways with the ground covered, so it is still when the mouse is; and it lags in a turn.
    let sway = 0.35 * ((animal.at.x + 0.7 * animal.at.y) * 22.0).sin() as f32;
    let curl = if animal.is_asleep() { 2.6 } else { sway + 1.2 * animal.facing.perp_dot(animal.course) as f32 };
    body(canvas, &among_walls(view, map, animal.at, animal.facing, length_px, curl), coat);
}

/// It rears rather than put its nose through a wall, and its tail curls aside rather than lie through one.
pub(super) fn among_walls(view: &View, map: &Map, at: Point, facing: Point, length_px: f32, curl: f32) -> Pose {
    let nose_m = f64::from(length_px / 2.0) / view.px_per_m;
    let stretch = (map.open_distance(at, facing, nose_m) / nose_m).max(0.7) as f32;
    let pose = |curl| Pose { at: view.pixel(at), facing: on_screen(facing), length_px, curl, stretch };
    let free = |pose: &Pose| map.in_sight(at, view.place(pose.tail()[8]));
    let mut tries = [0.0, 0.6, -0.6, 1.3, -1.3, 2.2, -2.2, 3.2, -3.2].into_iter().map(|more| pose(curl + more));
    tries.find(free).unwrap_or(pose(curl))
}

pub(super) fn body(canvas: &mut Canvas, pose: &Pose, Coat { fur, saddle, pregnant }: Coat) {
    let (length, scale) = (pose.length_px, canvas.scale);
    let edge = (length / scale * 0.022).clamp(0.8, 2.0);
    let tail = pose.tail();
    canvas.line(tail[..5].iter().copied(), (length / scale * 0.05).max(1.3), theme::TAIL);
    canvas.line(tail[4..].iter().copied(), (length / scale * 0.035).max(1.0), theme::TAIL);
    let girth = if pregnant { 0.26 } else { 0.2 };
    let outline = TEARDROP.map(|corner| pose.point(corner.x, girth * corner.y));
    canvas.convex(outline, fur);
    if let Some(saddle) = saddle {
        let centre = pose.point(-0.2, 0.0);
        canvas.convex(outline.map(|corner| centre + (corner - pose.at) * 0.52), saddle);
    }
    canvas.ring(outline, edge, theme::INK);
    for aside in [-1.0, 1.0] {
        canvas.circle(pose.point(0.17, aside * 0.165), 0.09 * length + edge * scale * 0.8, theme::INK);
        canvas.circle(pose.point(0.17, aside * 0.165), 0.09 * length, theme::SKIN);
        if length > 28.0 * scale {
            canvas.circle(pose.point(0.34, aside * 0.06), 0.022 * length, theme::INK);
            for sweep in [0.36, 0.45, 0.54] {
                canvas.line(
                    [pose.point(0.45, aside * 0.04), pose.point(sweep, aside * 0.24)],
                    edge * 0.4,
                    theme::INK.faded(0.6),
                );
            }
        }
    }
    canvas.circle(pose.point(0.485, 0.0), 0.032 * length, theme::SKIN);
}

/// Its desire, and its number and heading if those are shown.
pub(super) fn annotate(canvas: &mut Canvas, view: &View, animal: &Animal, length_px: f32, shown: &Overlays) {
    let (at, scale) = (view.pixel(animal.at), canvas.scale);
    let size = (length_px * 0.22).clamp(7.0 * scale, 14.0 * scale);
    let clear_of_body = length_px * (0.27 + 0.25 * animal.facing.y.abs() as f32);
    if animal.stage == Stage::Pup {
        return;
    }
    badge(canvas, at - Pixel::Y * (clear_of_body + size * 0.8), size, animal.desire);
    if shown.contains(&Overlay::Labels) {
        canvas.tag(at + Pixel::Y * (clear_of_body + 10.0 * scale), 11.0, animal.id.0.to_string(), theme::INK);
    }
    if shown.contains(&Overlay::Headings) {
        let way = on_screen(animal.facing);
        let tip = at + way * (0.55 * length_px + 20.0 * scale);
        canvas.line([at + way * 0.55 * length_px, tip - way * 4.0 * scale], 1.4, theme::INK);
        canvas.convex(
            [tip, tip + (way.perp() * 3.5 - way * 7.0) * scale, tip - (way.perp() * 3.5 + way * 7.0) * scale],
            theme::INK,
        );
    }
}

/// Each desire has a shape of its own, so colour is never the only sign.
pub(super) fn badge(canvas: &mut Canvas, at: Pixel, size: f32, desire: Desire) {
    if desire == Desire::None {
        return;
    }
    let point = |x: f32, y: f32| at + Pixel::new(x, y) * size;
    canvas.circle(at, 0.72 * size, theme::PLATE);
    let ink = theme::desire(desire).1;
    match desire {
        Desire::Reproduction => {
            canvas.circle(point(-0.23, -0.14), 0.27 * size, ink);
            canvas.circle(point(0.23, -0.14), 0.27 * size, ink);
            canvas.convex([point(-0.44, 0.02), point(0.0, -0.2), point(0.44, 0.02), point(0.0, 0.5)], ink);
        }
        Desire::Foraging => canvas.convex([point(0.0, -0.52), point(0.48, 0.34), point(-0.48, 0.34)], ink),
        Desire::Spawning => [point(0.0, -0.3), point(-0.28, 0.2), point(0.28, 0.2)]
            .into_iter()
            .for_each(|pup| canvas.circle(pup, 0.22 * size, ink)),
        Desire::Suckling => {
            canvas.circle(point(0.0, 0.18), 0.34 * size, ink);
            canvas.convex([point(0.0, -0.58), point(0.3, 0.02), point(-0.3, 0.02)], ink);
        }
        Desire::Flee => {
            canvas.convex([point(-0.17, -0.55), point(0.17, -0.55), point(0.08, 0.15), point(-0.08, 0.15)], ink);
            canvas.circle(point(0.0, 0.42), 0.14 * size, ink);
        }
        Desire::Hide => {
            let arch = [(-0.38, 0.42), (-0.38, -0.05), (-0.22, -0.34), (0.0, -0.42), (0.22, -0.34), (0.38, -0.05)];
            canvas.line(
                arch.into_iter().chain([(0.38, 0.42)]).map(|(x, y)| point(x, y)),
                0.22 * size / canvas.scale,
                ink,
            );
        }
        // One with no shape of its own has a letter.
        _ => {
            let letter = if desire == Desire::Rest { "Z".into() } else { desire.name()[..1].to_uppercase() };
            canvas.text(point(0.0, 0.0), Align::Centre, 1.25 * size / canvas.scale, &letter, ink);
        }
    }
}
