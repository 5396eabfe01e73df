//! The tools: their names, keys, hints and icons, and the settings that they share.

use bevy_egui::egui::Key;

use super::placing::{Kind, TrapLayout};
use crate::level::{Condition, Level, Sex, TrapKind};
use crate::map::TerrainId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Tool {
    Select,
    Area,
    Ruler,
    Brush,
    Eraser,
    Fill,
    Line,
    Rectangle,
    Ellipse,
    Polygon,
    Door,
    Hole,
    Picker,
    Mouse,
    Scatter,
    Food,
    Place,
    Zone,
}

/// Lines through points in a square of 16, y down.
type Icon = &'static [&'static [(f32, f32)]];

const ROUND: &[(f32, f32)] = &[
    (15., 8.),
    (14., 10.8),
    (11.5, 12.8),
    (8., 13.5),
    (4.5, 12.8),
    (2., 10.8),
    (1., 8.),
    (2., 5.2),
    (4.5, 3.2),
    (8., 2.5),
    (11.5, 3.2),
    (14., 5.2),
    (15., 8.),
];

#[rustfmt::skip]
const ALL: [(Tool, &str, Key, &str, Icon); 18] = [
    (Tool::Select, "Select", Key::V, "Click an animal, a thing or a zone's edge to inspect it; drag to move it. Shift-drag moves a mouse in this run only. Drag the ground to pan.",
        &[&[(4., 1.), (4., 13.), (7., 10.), (9.5, 15.), (11.5, 14.), (9., 9.5), (13., 9.5), (4., 1.)]]),
    (Tool::Area, "Area", Key::A, "Drag round part of the map, then drag it to move it. The Edit menu copies, rotates and flips it.",
        &[&[(1., 6.), (1., 2.), (5., 2.)], &[(11., 2.), (15., 2.), (15., 6.)], &[(15., 10.), (15., 14.), (11., 14.)], &[(5., 14.), (1., 14.), (1., 10.)]]),
    (Tool::Ruler, "Ruler", Key::U, "Drag between two places to measure. Shift keeps to steps of 15°.",
        &[&[(0., 5.), (16., 5.), (16., 11.), (0., 11.), (0., 5.)], &[(4., 5.), (4., 8.)], &[(8., 5.), (8., 9.)], &[(12., 5.), (12., 8.)]]),
    (Tool::Brush, "Brush", Key::B, "Drag to paint. It works while the mice run.",
        &[&[(14., 1.), (15., 2.), (8., 11.), (5., 8.), (14., 1.)], &[(5., 8.), (3., 11.), (1., 15.), (6., 14.), (8., 11.)]]),
    (Tool::Eraser, "Eraser", Key::E, "Drag to erase.",
        &[&[(10., 2.), (15., 7.), (8., 14.), (4., 14.), (1., 11.), (10., 2.)], &[(5., 7.), (10., 12.)], &[(8., 14.), (15., 14.)]]),
    (Tool::Fill, "Fill", Key::G, "Click to fill all connected cells of the same terrain.",
        &[&[(7., 2.), (13., 8.), (7., 14.), (1., 8.), (7., 2.)], &[(1., 8.), (13., 8.)], &[(14.5, 10.), (13.5, 13.), (14.5, 14.), (15.5, 13.), (14.5, 10.)]]),
    (Tool::Line, "Line", Key::L, "Drag, or click each end. Shift keeps to steps of 15°. After the first click, type a length and Enter.",
        &[&[(2., 14.), (14., 2.)]]),
    (Tool::Rectangle, "Rectangle", Key::R, "Drag, or click two corners. Shift makes a square. After the first click, type a size like 4 x 3 and Enter.",
        &[&[(1., 3.), (15., 3.), (15., 13.), (1., 13.), (1., 3.)]]),
    (Tool::Ellipse, "Ellipse", Key::C, "Drag, or click two corners. Shift makes a circle. After the first click, type a diameter and Enter.",
        &[ROUND]),
    (Tool::Polygon, "Polygon", Key::P, "Click each corner, or type a side's length and Enter. Click the first corner, or press Enter, to close it.",
        &[&[(7., 1.), (15., 6.), (12., 15.), (3., 13.), (1., 6.), (7., 1.)]]),
    (Tool::Door, "Door", Key::D, "Click a wall to open a door through it.",
        &[&[(0., 14.), (3., 14.), (3., 3.), (7., 4.), (10., 6.), (12., 9.5), (13., 14.), (16., 14.)]]),
    (Tool::Hole, "Hole", Key::H, "Click a wall to make a mouse hole through it.",
        &[&[(0., 14.), (4., 14.), (4., 9.), (5.2, 6.2), (8., 5.), (10.8, 6.2), (12., 9.), (12., 14.), (16., 14.)]]),
    (Tool::Picker, "Eyedropper", Key::Y, "Click the map to paint with the terrain there.",
        &[&[(1., 15.), (2., 11.), (9., 4.)], &[(1., 15.), (5., 14.), (12., 7.)], &[(7.5, 2.5), (13.5, 8.5)], &[(10., 5.), (13., 1.), (15., 3.), (11., 6.)]]),
    (Tool::Mouse, "Mouse", Key::M, "Click to place a mouse; press M again for the other sex. Shift-click one to remove it. Rings show where mice start.",
        &[&[(16., 11.), (12., 7.), (8., 5.), (5., 6.), (3.5, 9.), (5., 12.), (16., 11.)], &[(4., 11.), (1., 12.), (1., 14.), (7., 15.)], &[(10.5, 6.), (11., 3.5), (13., 4.), (13., 8.)]]),
    (Tool::Scatter, "Scatter", Key::S, "Drag over an area to scatter mice on it, half of each sex.",
        &[&[(2., 3.), (5., 4.)], &[(10., 2.), (13., 1.5)], &[(6., 9.), (9., 7.)], &[(1., 13.), (4., 12.)], &[(12., 8.), (15., 10.)], &[(8., 14.), (11., 14.)]]),
    (Tool::Food, "Food", Key::T, "Click to place food; Shift-click it to remove it.",
        &[&[(1., 13.), (15., 13.), (15., 7.), (9., 3.), (1., 7.), (1., 13.)], &[(1., 7.), (15., 7.)], &[(5., 10.), (6.5, 10.)], &[(10., 10.5), (11.5, 10.5)]]),
    (Tool::Place, "Place", Key::X, "Founders, nests, cats, people, vehicles, traps and exits.",
        &[&[(2., 1.), (6., 4.), (10., 4.), (14., 1.), (14.5, 10.), (11.5, 14.), (4.5, 14.), (1.5, 10.), (2., 1.)], &[(5., 7.5), (5., 9.5)], &[(11., 7.5), (11., 9.5)], &[(7., 11.), (9., 11.)]]),
    (Tool::Zone, "Zone", Key::Z, "Draw a named area. A headless run reports each mouse's time in it, and its entries, in zones.csv.",
        &[&[(3., 15.), (3., 1.), (14., 4.5), (3., 8.)]]),
];

impl Tool {
    pub(in crate::app) fn all() -> impl Iterator<Item = Self> {
        ALL.iter().map(|entry| entry.0)
    }

    pub(in crate::app) fn name(self) -> &'static str {
        ALL[self as usize].1
    }

    pub(in crate::app) fn key(self) -> Key {
        ALL[self as usize].2
    }

    pub(in crate::app) fn hint(self) -> &'static str {
        ALL[self as usize].3
    }

    pub(in crate::app) fn icon(self) -> Icon {
        ALL[self as usize].4
    }

    pub(in crate::app) fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Fill | Self::Line | Self::Rectangle | Self::Ellipse | Self::Polygon)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum ZoneShape {
    Rectangle,
    Circle,
    Polygon,
}

pub(in crate::app) struct Settings {
    pub(in crate::app) terrain: TerrainId,
    pub(in crate::app) thickness_m: f64,
    pub(in crate::app) filled: bool,
    pub(in crate::app) eraser_m: f64,
    /// Whether the eraser spares the ground.
    pub(in crate::app) walls_only: bool,
    pub(in crate::app) door_m: f64,
    pub(in crate::app) hole_m: f64,
    pub(in crate::app) sex: Sex,
    pub(in crate::app) condition: Condition,
    /// `None` is the house mouse.
    pub(in crate::app) species: Option<String>,
    pub(in crate::app) scattered: usize,
    /// What the Place tool places.
    pub(in crate::app) kind: Kind,
    pub(in crate::app) trap_layout: TrapLayout,
    pub(in crate::app) trap_kind: TrapKind,
    pub(in crate::app) trap_spacing_m: f64,
    pub(in crate::app) zone_shape: ZoneShape,
}

impl Settings {
    /// Sizes that suit the level's scale.
    pub(super) fn for_level(level: &Level) -> Self {
        let (cell_m, side_m) = (level.map.cell_m(), level.map.size_m().max_element());
        let thickness_m = cell_m * ((side_m / 50.0).min(0.1) / cell_m).round().max(1.0);
        Self {
            terrain: TerrainId::WALL,
            thickness_m,
            filled: false,
            eraser_m: 3.0 * thickness_m,
            walls_only: true,
            door_m: cell_m * ((side_m / 8.0).min(0.8) / cell_m).round().max(1.0),
            hole_m: cell_m.max(0.04),
            sex: Sex::Female,
            condition: Condition::Ready,
            species: None,
            scattered: 10,
            kind: Kind::Founders,
            trap_layout: TrapLayout::Single,
            trap_kind: TrapKind::Live,
            trap_spacing_m: [5.0, 2.0, 1.0, 0.5].into_iter().find(|metres| side_m >= 8.0 * metres).unwrap_or(0.1),
            zone_shape: ZoneShape::Rectangle,
        }
    }
}
