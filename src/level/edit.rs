//! The only way in which a level changes once it is open. Undo, the live run and replay all share it.

use std::mem::replace;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Level, Params, Preset, Species, Thing, Underlay, Zone};
use crate::error::{Error, Result};
use crate::map::{Cell, Point, Terrain, TerrainId};

/// Things are named by their place in the level's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Paint(Vec<(Cell, TerrainId)>),
    SetTerrains(Vec<Terrain>),
    InsertThing(usize, Thing),
    RemoveThing(usize),
    /// A living mouse that came from this thing takes on whatever changed.
    ReplaceThing(usize, Thing),
    /// Moves where a thing starts, and leaves a living mouse where it is.
    MoveStart(usize, Point),
    SetZones(Vec<Zone>),
    /// A living animal keeps its species' place in the list.
    SetSpecies(Vec<Species>),
    SetParams(Preset, Box<Params>),
    SetWords {
        name: String,
        about: String,
    },
    SetUnderlay(Option<Underlay>),
    /// A change that a run cannot follow, such as a new grid or seed. The run starts again.
    Replace(Box<Level>),
    /// All or none of these, in order.
    Several(Vec<Edit>),
}

impl Edit {
    /// Paints all of `cells` alike.
    pub fn paint(cells: impl IntoIterator<Item = Cell>, terrain: TerrainId) -> Self {
        Self::Paint(cells.into_iter().map(|cell| (cell, terrain)).collect())
    }

    /// The single edits that make it up, in order.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Several(edits) => edits.iter().flat_map(Self::parts).collect(),
            single => vec![single],
        }
    }

    /// The number of cells that it stores, and does not share with `current`.
    pub fn cells_held(&self, current: &Level) -> usize {
        let cells = |part: &Self| match part {
            Self::Paint(cells) => cells.len(),
            Self::Replace(level) if !Arc::ptr_eq(&level.map, &current.map) => {
                level.map.size().element_product() as usize
            }
            _ => 0,
        };
        self.parts().into_iter().map(cells).sum()
    }

    /// Whether a run must start again to follow it.
    pub fn restarts(&self) -> bool {
        self.parts().iter().any(|part| matches!(part, Self::Replace(_)))
    }

    /// Whether it plainly does nothing.
    pub fn is_empty(&self) -> bool {
        self.parts().iter().all(|part| matches!(part, Self::Paint(cells) if cells.is_empty()))
    }
}

impl Level {
    /// Makes the change and returns the edit that undoes it. A refused edit changes nothing.
    #[doc(hidden)]
    pub fn apply(&mut self, edit: &Edit) -> Result<Edit> {
        let mut undo = Vec::new();
        let outcome = edit.parts().into_iter().try_for_each(|part| self.change(part).map(|back| undo.push(back)));
        let outcome = outcome.and_then(|()| self.settle(&mut undo));
        undo.reverse();
        if outcome.is_err() {
            undo.iter().try_for_each(|back| self.change(back).map(drop))?;
        }
        outcome.map(|()| Edit::Several(undo))
    }

    /// Restores what a level promises, once all of an edit's parts are made: a wall pushes aside what it covers.
    fn settle(&mut self, undo: &mut Vec<Edit>) -> Result<()> {
        super::check_room_to_live(&self.map)?;
        let mut load = super::load::Load::default();
        for index in 0..self.things.len() {
            if let Some(at) =
                self.things[index].at().filter(|&at| at.is_finite() && self.map.is_wall(self.map.cell_at(at)))
            {
                let free = self.map.nearest_free_place(at).map_or(at, super::tidy);
                undo.push(self.change(&Edit::MoveStart(index, free))?);
            }
            self.things[index].check(self)?;
            load.add(&self.things[index])?;
        }
        Ok(())
    }

    fn change(&mut self, edit: &Edit) -> Result<Edit> {
        let count = self.things.len();
        Ok(match edit.clone() {
            Edit::Paint(cells) => {
                let changes = |&(cell, id): &(Cell, TerrainId)| {
                    self.map.bounds().contains(cell) && self.map.terrain_id(cell) != id
                };
                let before: Vec<_> =
                    cells.iter().copied().filter(changes).map(|(cell, _)| (cell, self.map.terrain_id(cell))).collect();
                if !before.is_empty() {
                    Arc::make_mut(&mut self.map).paint(cells);
                }
                Edit::Paint(before)
            }
            Edit::SetTerrains(terrains) => {
                Terrain::check_list(&terrains)?;
                let before = self.map.terrains().to_vec();
                let mut dropped = self
                    .map
                    .bounds()
                    .cells()
                    .filter(|&cell| usize::from(self.map.terrain_id(cell).0) >= terrains.len());
                if let Some(cell) = (terrains.len() < before.len()).then(|| dropped.next()).flatten() {
                    return Err(Error::input(format!(
                        "the map still has {} on it; paint over it first",
                        self.map.terrain(cell).name
                    )));
                }
                drop(dropped);
                Arc::make_mut(&mut self.map).set_terrains(terrains);
                Edit::SetTerrains(before)
            }
            Edit::InsertThing(index, thing) if index <= count => {
                self.things.insert(index, thing);
                Edit::RemoveThing(index)
            }
            Edit::RemoveThing(index) if index < count => Edit::InsertThing(index, self.things.remove(index)),
            Edit::ReplaceThing(index, thing) if index < count => {
                Edit::ReplaceThing(index, replace(&mut self.things[index], thing))
            }
            Edit::MoveStart(index, at) if index < count => {
                let moved = self.things[index].moved_to(at);
                Edit::MoveStart(index, replace(&mut self.things[index], moved).at().unwrap_or(at))
            }
            Edit::InsertThing(..) | Edit::RemoveThing(_) | Edit::ReplaceThing(..) | Edit::MoveStart(..) => {
                return Err(Error::input("that thing is no longer in the level"));
            }
            Edit::SetZones(zones) => {
                zones.iter().enumerate().try_for_each(|(index, zone)| zone.check(&zones[..index]))?;
                Edit::SetZones(replace(&mut self.zones, zones))
            }
            Edit::SetSpecies(list) => {
                Species::check_list(&list)?;
                Edit::SetSpecies(replace(&mut self.species, list.into()).to_vec())
            }
            Edit::SetParams(preset, params) => {
                params.check()?;
                Edit::SetParams(replace(&mut self.preset, preset), Box::new(replace(&mut self.params, *params)))
            }
            Edit::SetWords { name, about } => {
                Edit::SetWords { name: replace(&mut self.name, name), about: replace(&mut self.about, about) }
            }
            Edit::SetUnderlay(underlay) => {
                underlay.iter().try_for_each(Underlay::check)?;
                Edit::SetUnderlay(replace(&mut self.underlay, underlay))
            }
            Edit::Replace(level) => Edit::Replace(Box::new(replace(self, *level))),
            several @ Edit::Several(_) => self.apply(&several)?,
        })
    }
}
