//! A raster of codes, as every grid format and every picture comes to be.

use std::collections::HashMap;

use super::legend::Legend;
use super::scale::{Placement, Squares};
use super::{Georeference, ImportOptions, Remarks};
use crate::error::{Error, Result};
use crate::level::reshape::resample;
use crate::map::{Cell, CellBox, Map, TerrainId};
use crate::units::parse_number;

/// The distinct values in a file, each spelt one way, so that `7`, `07` and `7,0` are one code.
#[derive(Default)]
pub(super) struct Codes {
    names: Vec<String>,
    by_spelling: HashMap<String, u16>,
}

impl Codes {
    pub(super) const NO_DATA: &str = "nodata";
    pub(super) const BLANK: &str = "blank";
    /// Where a layer has one of these, the layer below shows.
    const SEE_THROUGH: [&str; 5] = ["0", Self::NO_DATA, Self::BLANK, ".", super::picture::BACKGROUND];

    pub(super) fn spelling(value: &str) -> String {
        let value = value.trim();
        let missing = ["nodata", "na", "n/a", "#n/a", "nan", "-nan", "null", "none"];
        match parse_number(&value.replace('\u{2212}', "-")) {
            // Surfer and GDAL mark missing cells with numbers near the largest that a float holds.
            Some(number) if number.abs() > 1e38 => Self::NO_DATA.into(),
            Some(number) => (number + 0.0).to_string(),
            None if value.is_empty() => Self::BLANK.into(),
            None if missing.iter().any(|word| value.eq_ignore_ascii_case(word)) => Self::NO_DATA.into(),
            None => value.into(),
        }
    }

    pub(super) fn add(&mut self, value: &str) -> Result<u16> {
        if let Some(&code) = self.by_spelling.get(value) {
            return Ok(code);
        }
        let name = Self::spelling(value);
        let code = match self.by_spelling.get(&name) {
            Some(&code) => code,
            None => {
                let cause = "there are over 65,000 different values, too many for codes; sort them into classes first";
                let code = u16::try_from(self.names.len()).map_err(|_| Error::input(cause))?;
                self.names.push(name.clone());
                self.by_spelling.insert(name, code);
                code
            }
        };
        self.by_spelling.insert(value.into(), code);
        Ok(code)
    }

    pub(super) fn name(&self, code: u16) -> &str {
        &self.names[usize::from(code)]
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }
}

/// Whether a code is a word or a letter, rather than a number or the lack of one.
pub(super) fn is_text(name: &str) -> bool {
    parse_number(name).is_none() && name != Codes::NO_DATA && name != Codes::BLANK
}

pub(super) struct Grid {
    pub size: Cell,
    codes: Codes,
    /// Row by row from the top.
    cells: Vec<u16>,
    /// What the format itself says that codes are. A format that says so may have no wall at all.
    pub meanings: Vec<(&'static str, TerrainId)>,
    /// The number that stood for missing data, by which `--terrain` may still call it.
    pub no_data_value: Option<String>,
    pub placement: Option<Placement>,
    /// A picture's pixels have no customary size.
    pub is_picture: bool,
    /// Whether its codes are those of SimMasto's Dodel.
    pub is_dodel: bool,
}

impl Grid {
    pub(super) fn new(size: Cell, codes: Codes, cells: Vec<u16>) -> Self {
        let (meanings, no_data_value, placement) = Default::default();
        Self { size, codes, cells, meanings, no_data_value, placement, is_picture: false, is_dodel: false }
    }

    pub(super) fn upside_down(mut self) -> Self {
        self.cells = self.cells.rchunks(self.size.x as usize).flatten().copied().collect();
        self
    }

    pub(super) fn mark_no_data(&mut self, value: &str) -> Result<()> {
        let (marker, no_data) = (self.codes.add(value)?, self.codes.add(Codes::NO_DATA)?);
        self.cells.iter_mut().filter(|code| **code == marker).for_each(|code| *code = no_data);
        self.no_data_value = Some(Codes::spelling(value));
        Ok(())
    }

    fn index(&self, cell: Cell) -> usize {
        (self.size.y - 1 - cell.y) as usize * self.size.x as usize + cell.x as usize
    }

    /// Gives a cell with one of the codes `over` that of a neighbour with one of the `codes`.
    pub(super) fn spread(&mut self, codes: &[&str], over: &[&str]) {
        let (before, bounds) = (self.cells.clone(), CellBox { min: Cell::ZERO, max: self.size - 1 });
        for cell in bounds.cells() {
            let code = before[self.index(cell)];
            let spreads = codes.contains(&self.codes.name(code));
            for next in CellBox::spanning(cell, cell).grown(1).within(bounds).cells().take_while(|_| spreads) {
                let index = self.index(next);
                if over.contains(&self.codes.name(before[index])) {
                    self.cells[index] = code;
                }
            }
        }
    }

    /// Each code that some cell has, and how many have it: numbers in their order, then words.
    pub(super) fn tally(&self) -> Vec<(&str, usize)> {
        let mut tally: Vec<_> = self.codes.names().map(|name| (name, 0)).collect();
        self.cells.iter().for_each(|&code| tally[usize::from(code)].1 += 1);
        tally.retain(|&(_, cells)| cells > 0);
        let rank = |name| parse_number(name).unwrap_or(f64::MAX);
        tally.sort_by(|a, b| rank(a.0).total_cmp(&rank(b.0)).then(a.0.cmp(b.0)));
        tally
    }

    pub(super) fn covered_with(mut self, layer: &Self) -> Result<Self> {
        let offset = match (&self.placement, &layer.placement) {
            (Some(below), Some(above)) => below.offset_of(above, layer.size)?,
            _ if layer.size == self.size => Cell::ZERO,
            _ => {
                let (own, first) = (layer.size, self.size);
                return Err(Error::input(format!(
                    "this layer is {} x {} cells and the first {} x {}; give layers of one size",
                    own.x, own.y, first.x, first.y
                )));
            }
        };
        let shared = CellBox { min: offset, max: offset + layer.size - 1 };
        let shared = shared.within(CellBox { min: Cell::ZERO, max: self.size - 1 });
        if shared.size().min_element() == 0 {
            return Err(Error::input("this layer lies outside the first; check that they share a coordinate system"));
        }
        let shown = |name| (!Codes::SEE_THROUGH.contains(&name)).then(|| self.codes.add(name)).transpose();
        let codes: Vec<Option<u16>> = layer.codes.names().map(shown).collect::<Result<_>>()?;
        for cell in shared.cells() {
            if let Some(code) = codes[usize::from(layer.cells[layer.index(cell - offset)])] {
                let index = self.index(cell);
                self.cells[index] = code;
            }
        }
        self.meanings.extend(&layer.meanings);
        self.is_dodel |= layer.is_dodel;
        Ok(self)
    }

    /// `walls_follow`: whether features will be drawn over it, so that it needs no wall of its own.
    pub(super) fn into_map(
        mut self,
        legend: &mut Legend,
        options: &ImportOptions,
        walls_follow: bool,
        remarks: &mut Remarks,
    ) -> Result<Ground> {
        if self.is_dodel {
            remarks.push("the codes are taken as those of SimMasto's Dodel; `--terrain` changes any of them".into());
            super::dodel::widen_roads(&mut self);
        }
        let terrains = legend.terrains_of(&self, options.no_walls || walls_follow)?;
        if options.no_walls && terrains.values().any(|&terrain| legend.is_wall(terrain)) {
            remarks.push("the map has walls all the same; `--no-walls` only accepts one that has none".into());
        }
        let terrains: Vec<_> = self.codes.names().map(|name| terrains.get(name).copied().unwrap_or_default()).collect();
        let Squares { size, side_m, cell_m, georeference } = Squares::of(&self, options, remarks)?;
        let stretch = self.size.as_dvec2() / size.as_dvec2();
        let map = resample(size, side_m, cell_m, legend.terrains().to_vec(), |square| {
            let cell = ((square.as_dvec2() + 0.5) * stretch).as_ivec2().min(self.size - 1);
            terrains[usize::from(self.cells[self.index(cell)])]
        })?;
        Ok(Ground { map, georeference, placement: self.placement })
    }
}

/// A raster made into a map, on which features may yet be drawn.
pub(super) struct Ground {
    pub map: Map,
    pub georeference: Option<Georeference>,
    pub placement: Option<Placement>,
}
