//! What the symbols mean. It lists what the level can show, so it stays the same while a run plays.

use super::mouse::{self, Coat, Pose};
use super::{Align, Canvas, Frame, Pixel, heat, neighbours, sites, theme};
use crate::level::{Sex, SpeciesId, TrapKind};
use crate::sim::{Desire, Role};

const TEXT: f32 = 13.0;
const GAP: f32 = 13.0;
/// In two rows, all is drawn this much smaller.
const TWO_ROW_SCALE: f32 = 0.86;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Mouse(Sex),
    Pregnant,
    Pup,
    Species(SpeciesId),
    Wants(Desire),
    Food,
    Nest,
    Trap { sprung: bool },
    Exit,
    Neighbour(Role),
    Heat,
}

impl Symbol {
    /// Before scaling.
    fn width(self) -> f32 {
        match self {
            Self::Mouse(_) | Self::Pregnant | Self::Species(_) | Self::Heat => 33.0,
            Self::Pup | Self::Neighbour(Role::Vehicle) => 19.0,
            _ => 14.0,
        }
    }

    pub fn draw(self, canvas: &mut Canvas, at: Pixel) {
        let scale = canvas.scale;
        let mut rodent = |length: f32, coat: Coat| {
            let at = at + Pixel::X * 0.33 * length * scale;
            mouse::body(
                canvas,
                &Pose { at, facing: Pixel::X, length_px: length * scale, curl: 0.6, stretch: 1.0 },
                coat,
            );
        };
        match self {
            Self::Mouse(sex) => rodent(19.0, Coat::plain(theme::coat(sex))),
            Self::Pregnant => rodent(19.0, Coat { pregnant: true, ..Coat::plain(theme::coat(Sex::Female)) }),
            Self::Pup => rodent(11.0, Coat::plain(theme::SKIN)),
            Self::Species(species) => rodent(19.0, Coat { saddle: theme::saddle(species), ..Coat::plain(theme::IDLE) }),
            Self::Wants(desire) => mouse::badge(canvas, at, 10.0 * scale, desire),
            Self::Food => sites::food(canvas, at, 14.0 * scale, 0.7),
            Self::Nest => sites::nest(canvas, at, 12.0 * scale),
            Self::Trap { sprung } => sites::trap(canvas, at, 12.0 * scale, TrapKind::Live, true, sprung),
            Self::Exit => sites::exit(canvas, at, 12.0 * scale),
            Self::Neighbour(Role::Cat) => neighbours::cat_face(canvas, at + Pixel::Y, 14.0 * scale, false),
            Self::Neighbour(Role::Person) => neighbours::person(canvas, at, 14.0 * scale, false),
            Self::Neighbour(Role::Vehicle) => neighbours::vehicle(canvas, at, Pixel::X, 18.0 * scale),
            Self::Heat => (0..4).for_each(|step| {
                let corner = at + Pixel::new(8.0 * step as f32 - 16.0, -5.0) * scale;
                canvas.rectangle(corner, corner + Pixel::new(8.0, 10.0) * scale, 0.0, heat::shade(step as f32 / 3.0));
            }),
        }
    }
}

/// The most needed first.
fn entries(frame: &Frame) -> Vec<(Symbol, String)> {
    let (level, has) = (&frame.level, &frame.contents);
    let sleeps = level.params.awake_night_share.min(level.params.awake_day_share) < 1.0;
    let may_conceive = frame.animals.len() > 1 || frame.crowd.counts.pregnant > 0;
    let has_pups = has.nests || frame.crowd.counts.pups > 0;
    let has_danger = has.cats || has.people || has.vehicles;
    let rodents = [
        (Symbol::Heat, "time spent, little to much", frame.heat.is_some()),
        (Symbol::Mouse(Sex::Female), "female", true),
        (Symbol::Mouse(Sex::Male), "male", true),
    ];
    let others = [
        (Symbol::Pup, "pup", has_pups),
        (Symbol::Food, "food", has.food),
        (Symbol::Nest, "nest", has.nests),
        (Symbol::Neighbour(Role::Cat), "cat", has.cats),
        (Symbol::Neighbour(Role::Person), "person", has.people),
        (Symbol::Neighbour(Role::Vehicle), "vehicle", has.vehicles),
        (Symbol::Trap { sprung: false }, "trap", !has.traps.is_empty()),
        (Symbol::Trap { sprung: true }, "sprung", !has.traps.is_empty()),
        (Symbol::Exit, "exit", has.exits),
        (Symbol::Wants(Desire::Reproduction), "wants a mate", true),
        (Symbol::Wants(Desire::Foraging), "wants food", has.food),
        (Symbol::Wants(Desire::Rest), "rests", sleeps),
        (Symbol::Wants(Desire::Flee), "flees", has_danger),
        (Symbol::Wants(Desire::Hide), "hides", has_danger),
        (Symbol::Wants(Desire::Suckling), "suckles", has_pups),
        (Symbol::Wants(Desire::Spawning), "near birth", has_pups),
        (Symbol::Pregnant, "pregnant", may_conceive),
    ];
    let listed = |(symbol, label, applies): (Symbol, &str, bool)| applies.then(|| (symbol, label.to_owned()));
    // The house mouse is the one with no saddle.
    let species = has.species.iter().copied().filter(|id| theme::saddle(*id).is_some());
    let species = species.map(|id| (Symbol::Species(id), level.species(id).label()));
    rodents.into_iter().filter_map(listed).chain(species).chain(others.into_iter().filter_map(listed)).collect()
}

/// One row that ends at `right`, or two round it. The last entries are left out if those are wider than `room`.
pub fn legend(canvas: &mut Canvas, frame: &Frame, right: Pixel, room: f32) {
    let (entries, usual_scale) = (entries(frame), canvas.scale);
    let width = |canvas: &Canvas, (symbol, label): &(Symbol, String)| {
        (GAP + symbol.width() + 4.0) * canvas.scale + canvas.text_width(TEXT, label)
    };
    let fits = entries.iter().map(|entry| width(canvas, entry)).sum::<f32>() <= room + GAP * usual_scale;
    canvas.scale *= if fits { 1.0 } else { TWO_ROW_SCALE };
    let (scale, mut rest) = (canvas.scale, &entries[..]);
    for &down in if fits { &[0.0][..] } else { &[-8.0, 9.5] } {
        let ends = rest.iter().scan(-GAP * scale, |end, entry| {
            *end += width(canvas, entry);
            Some(*end)
        });
        let ends = Vec::from_iter(ends.take_while(|end| fits || *end <= room));
        let Some(&whole) = ends.last() else { break };
        for ((symbol, label), end) in rest.iter().zip(&ends) {
            let text_at = right + Pixel::new(end - whole - canvas.text_width(TEXT, label), down * scale);
            symbol.draw(canvas, text_at - Pixel::X * (symbol.width() / 2.0 + 4.0) * scale);
            canvas.text(text_at, Align::Left, TEXT, label, theme::INK);
        }
        rest = &rest[ends.len()..];
    }
    canvas.scale = usual_scale;
}
