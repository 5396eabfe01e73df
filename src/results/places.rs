//! Results by place: `buildings.csv`, and rasters of first arrival and of contacts.

use std::path::{Path, PathBuf};

use super::contacts::Edges;
use super::folder::{BUILDINGS, FIRST_ARRIVAL, Folder, RISK_HUMAN, RISK_RODENT};
use super::streams::{map_cells, map_headings, measure, or_blank};
use super::table::Table;
use crate::error::Result;
use crate::files::Draft;
use crate::level::{Level, export};
use crate::map::{Cell, CellBox, Point};
use crate::sim::{Contact, RiskMap, Simulation};
use crate::table_text::text_field;
use crate::units::{DAY_S, trimmed};

/// A map with more cells a side has its first arrivals in coarser squares.
const MOST_SQUARES: u32 = 2000;

pub(super) fn write(simulation: &Simulation, edges: &Edges, folder: &Folder) -> Result<()> {
    if !simulation.buildings().list.is_empty() {
        buildings(simulation, edges, folder)?;
        first_arrival(simulation, folder)?;
    }
    if simulation.level().params.contacts { risk(simulation, folder) } else { Ok(()) }
}

fn buildings(simulation: &Simulation, edges: &Edges, folder: &Folder) -> Result<()> {
    let (level, buildings) = (simulation.level(), simulation.buildings());
    let mut rodents = vec![0; buildings.list.len()];
    let homes = simulation.animals().into_iter().filter_map(|it| buildings.at(&level.map, level.map.cell_at(it.at)));
    homes.for_each(|index| rodents[index] += 1);
    let kinds = if level.params.contacts { &Contact::KINDS[..] } else { &[] };
    let contacts = String::from_iter(kinds.iter().map(|kind| format!(",{kind}")));
    let columns = "building,terrain,area_m2,x_m,y_m,first_arrival_s,first_id,first_species,rodents";
    let mut table = Table::begin(&folder.draft(BUILDINGS), &format!("{columns}{contacts}{}", map_headings(level)))?;
    for (index, (building, first)) in buildings.list.iter().zip(simulation.first_arrivals()).enumerate() {
        let (Point { x, y }, counts) = (building.middle, edges.in_buildings.get(&index).copied().unwrap_or_default());
        table.row(format_args!(
            "{},{},{},{x:.4},{y:.4},{},{},{},{}{}{}",
            index + 1,
            text_field(&level.map.terrain(level.map.cell_at(building.middle)).name),
            trimmed(building.area_m2, 4),
            measure(first.map(|first| first.t_s), 3),
            or_blank(first.map(|first| first.id.0)),
            first.map_or("", |first| &level.species(first.species).name),
            rodents[index],
            String::from_iter(counts[..kinds.len()].iter().map(|count| format!(",{count}"))),
            map_cells(level, building.middle),
        ))?;
    }
    table.secure().map(drop)
}

/// In days, over each building's floor.
fn first_arrival(simulation: &Simulation, folder: &Folder) -> Result<()> {
    let (map, firsts) = (simulation.level().map(), simulation.first_arrivals());
    let side = (map.size().max_element() as u32).div_ceil(MOST_SQUARES) as i32;
    let days = |square: Cell| {
        let cells = CellBox { min: square * side, max: square * side + side - 1 }.cells();
        let times_s = cells.filter_map(|cell| Some(firsts[simulation.buildings().at(map, cell)?]?.t_s));
        times_s.reduce(f64::min).map(|t_s| format!("{:.5}", t_s / DAY_S))
    };
    let size = (map.size() + side - 1) / side;
    raster(simulation.level(), FIRST_ARRIVAL.map(|name| folder.draft(name)), size, f64::from(side) * map.cell_m(), days)
}

fn risk(simulation: &Simulation, folder: &Folder) -> Result<()> {
    let human = simulation.level().has_people().then_some((RISK_HUMAN, true));
    let mut rasters = [(RISK_RODENT, false)].into_iter().chain(human);
    rasters.try_for_each(|(names, with_people)| risk_of(simulation, with_people, names.map(|name| folder.draft(name))))
}

/// One raster on its own, as the Risk overlay shows it: contacts with people or, with none, between rodents.
pub(crate) fn write_risk(simulation: &Simulation, path: &Path) -> Result<()> {
    risk_of(simulation, simulation.level().has_people(), [path.into(), path.with_extension("prj")])
}

fn risk_of(simulation: &Simulation, with_people: bool, files: [PathBuf; 2]) -> Result<()> {
    let (level, risk) = (simulation.level(), simulation.risk_map());
    let count = |square: Cell| {
        let index = risk.squares.binary_search_by_key(&(square.y as usize, square.x as usize), |it| (it.1, it.0));
        Some(index.map_or(0, |index| RiskMap::total(&risk.squares[index].2, with_people)))
    };
    raster(level, files, Cell::new(risk.columns as i32, risk.rows as i32), risk.side_m, count)
}

fn raster<T: std::fmt::Display>(
    level: &Level,
    [grid, prj]: [PathBuf; 2],
    size: Cell,
    side_m: f64,
    value: impl Fn(Cell) -> Option<T>,
) -> Result<()> {
    let draft = Draft::holding(&grid, &export::esri_ascii(level, size, side_m, value))?;
    export::write_prj(&prj, export::prj(level))?;
    draft.finish()
}
