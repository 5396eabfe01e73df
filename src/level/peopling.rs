//! Food, nests, mice, people, cats, vehicles, traps and exits placed by rule from the terrain. Every figure here is an
//! assumption, and no random number is drawn.

use std::mem::discriminant;

use super::land_use::LandUse;
use super::plots::Plots;
use super::{Edit, Level, Params, Preset, Stop, Thing, TrapSchedule};
use crate::error::{Error, Result};
use crate::map::{Cell, Map, Point, nearest};

/// The area for one patch in m², and its renewal in g/d.
const FOOD: [(LandUse, f64, f64); 5] = [
    (LandUse::Kitchen, 100.0, 12.0),
    (LandUse::Store, 100.0, 20.0),
    (LandUse::Shop, 100.0, 20.0),
    (LandUse::Pen, 400.0, 10.0),
    (LandUse::Market, 400.0, 15.0),
];
/// The renewal of a patch in a dwelling that has none of those within `HOUSEHOLD_M`, or on a map with no dwelling either.
const OTHER_FOOD_G_D: f64 = 20.0;
const HOUSEHOLD_M: f64 = 20.0;
const STOCK_D: f64 = 5.0;
const FLOOR_PER_PERSON_M2: f64 = 40.0;
const PATCHES_PER_CAT: usize = 40;
/// Anything smaller is a cage or an arena, with no people or cats in it.
const SMALLEST_HOME_M2: f64 = 20.0;
const ROAD_PER_VEHICLE_M2: f64 = 1500.0;
const ARRIVALS_D: f64 = 0.02;
const MOST_FOOD: usize = 1000;
const MOST_PEOPLE: usize = 400;
const MOST_VEHICLES: usize = 10;
const MOST_EXITS: usize = 20;
const MOST_TRAPS: usize = 20;
/// As in the built-in village.
const HABITS: [(&str, &str); 4] =
    [("meal_interval_s", "10min"), ("familiar_m", "20"), ("awake_night_share", "0.4"), ("awake_day_share", "0.03")];

impl Level {
    /// The edit that adds each kind of thing of which the level has none. Mice with no place give way to a pair at each
    /// nest. It is empty if nothing is lacking.
    #[doc(hidden)]
    pub fn peopling(&self) -> Result<Edit> {
        let mut plots = Plots::of(self);
        if plots.sealed_share > 0.5 {
            let way_out = "draw doors, or add `--doors`";
            return Err(Error::input(format!("most rooms are walled off, so nobody could live in them; {way_out}")));
        }
        let mut peopled = self.clone();
        let is_scattered = |thing: &Thing| thing.at().is_none();
        peopled.things.retain(|thing| !is_scattered(thing));
        let kept = peopled.things.len();

        let larders = peopled.supply(food(&plots));
        let nests = larders.iter().filter_map(|&at| plots.nest_for(at)).map(|at| Thing::Nest { at });
        let nests = peopled.supply(nests.collect());
        if peopled.mice() == 0 {
            let species = self.things.iter().find(|thing| is_scattered(thing)).and_then(Thing::species);
            let pair = |at| Thing::Mice { count: 2, at: Some(at), species: species.map(String::from) };
            peopled.things.extend(if nests.is_empty() { &larders } else { &nests }.iter().copied().map(pair));
        }
        let beds = peopled.supply(people(&plots));
        let cats = thinned(beds, larders.len().div_ceil(PATCHES_PER_CAT));
        peopled.supply(cats.into_iter().map(|at| Thing::Cat { at }).collect());
        peopled.supply(vehicles(&plots));
        peopled.supply(traps(larders));
        peopled.supply(exits(&plots, self.map()));

        let gets_mice = peopled.things[kept..].iter().any(|thing| thing.mice() > 0);
        let gone = (0..self.things.len()).rev().filter(|&index| gets_mice && is_scattered(&self.things[index]));
        let mut edits = Vec::from_iter(gone.map(Edit::RemoveThing));
        let places = self.things.len() - edits.len()..;
        edits.extend(places.zip(peopled.things.drain(kept..)).map(|(index, thing)| Edit::InsertThing(index, thing)));
        if !edits.is_empty() {
            edits.extend(self.village_habits()?);
        }
        Ok(Edit::Several(edits))
    }

    /// Adds things of one kind, unless it has some. Returns the places of all that it then has.
    fn supply(&mut self, things: Vec<Thing>) -> Vec<Point> {
        let kind = things.first().map(discriminant);
        if !self.things.iter().any(|thing| Some(discriminant(thing)) == kind) {
            self.things.extend(things);
        }
        self.things.iter().filter(|thing| Some(discriminant(*thing)) == kind).filter_map(Thing::at).collect()
    }

    /// It leaves alone a value that was chosen.
    fn village_habits(&self) -> Result<Option<Edit>> {
        let (usual, mut params) = (Params::of(Preset::Wild), self.params.clone());
        for (name, value) in HABITS {
            let get = super::params::Param::named(name)?.get;
            if self.preset == Preset::Wild && get(&params) == get(&usual) {
                params.set(name, value)?;
            }
        }
        Ok((params != self.params).then(|| Edit::SetParams(self.preset, Box::new(params))))
    }

    /// What it holds, as in `food: 3, nest: 5`.
    pub(crate) fn inventory(&self) -> String {
        let mut counts = vec![("mice", self.mice())];
        for noun in self.things.iter().filter(|thing| thing.mice() == 0).map(Thing::noun) {
            match counts.iter_mut().find(|(known, _)| *known == noun) {
                Some((_, count)) => *count += 1,
                None => counts.push((noun, 1)),
            }
        }
        Vec::from_iter(counts.into_iter().map(|(noun, count)| format!("{noun}: {count}"))).join(", ")
    }
}

/// At most `most`, taken evenly.
fn thinned<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let count = items.len();
    let kept = items.into_iter().enumerate().filter(|(index, _)| count <= most || index * most % count < most);
    kept.map(|(_, item)| item).collect()
}

fn lots_of(plots: &Plots, land_use: LandUse, lot_m2: f64) -> Vec<Vec<Cell>> {
    plots.used_as(land_use).flat_map(|plot| plots.lots(&plot.cells, lot_m2)).collect()
}

/// For a map that does not say what is where: about 16 lots, but none under 4 m² or over 625 m².
fn plain_lots(plots: &Plots) -> Vec<Vec<Cell>> {
    let ground = plots.ground();
    plots.lots(&ground, (plots.area_m2(&ground) / 16.0).clamp(4.0, 625.0))
}

fn food(plots: &Plots) -> Vec<Thing> {
    let larders = |lots: Vec<Vec<Cell>>, renewal_g_d: f64| {
        thinned(lots, 4 * MOST_FOOD).into_iter().filter_map(move |lot| Some((plots.larder(&lot)?, renewal_g_d)))
    };
    let stocked = FOOD.into_iter().flat_map(|(land_use, lot_m2, g_d)| larders(lots_of(plots, land_use, lot_m2), g_d));
    let mut patches = Vec::from_iter(stocked);
    for (at, renewal_g_d) in larders(lots_of(plots, LandUse::Dwelling, 200.0), OTHER_FOOD_G_D) {
        if patches.iter().all(|(other, _)| other.distance(at) > HOUSEHOLD_M) {
            patches.push((at, renewal_g_d));
        }
    }
    if patches.is_empty() {
        patches.extend(larders(plain_lots(plots), OTHER_FOOD_G_D));
    }
    let patch = |(at, renewal_g_d)| Thing::Food { at, stock_g: renewal_g_d * STOCK_D, renewal_g_d };
    thinned(patches, MOST_FOOD).into_iter().map(patch).collect()
}

fn people(plots: &Plots) -> Vec<Thing> {
    if plots.area_m2(&plots.ground()) < SMALLEST_HOME_M2 {
        return Vec::new();
    }
    let stands = |lots: &[Vec<Cell>]| Vec::from_iter(lots.iter().filter_map(|lot| plots.standing_place(lot)));
    let places = |uses: &[LandUse]| Vec::from_iter(uses.iter().flat_map(|&it| stands(&lots_of(plots, it, 200.0))));
    let (rooms, anywhere) = (lots_of(plots, LandUse::Dwelling, 200.0), stands(&plain_lots(plots)));
    let floor_m2: f64 = rooms.iter().map(|room| plots.area_m2(room)).sum();
    let beds = match stands(&rooms) {
        beds if beds.is_empty() => thinned(anywhere.clone(), anywhere.len().div_ceil(8)),
        beds => thinned(beds, (floor_m2 / FLOOR_PER_PERSON_M2).ceil() as usize),
    };
    let (kitchens, yards) = (places(&[LandUse::Kitchen]), places(&[LandUse::Yard]));
    let (shops, jobs) = (places(&[LandUse::Shop, LandUse::Market]), places(&[LandUse::Shop, LandUse::Workplace]));
    let streets = places(&[LandUse::Road]);
    let person = |(nth, bed): (usize, Point)| {
        // Neighbours choose differently among the places nearest to them.
        let near = |places: &[Point], choices: usize| {
            let mut places = Vec::from_iter(places.iter().copied().filter(|&place| place != bed));
            places.sort_by(|a, b| a.distance_squared(bed).total_cmp(&b.distance_squared(bed)));
            places.get(nth % choices.min(places.len()).max(1)).copied()
        };
        let about = near(&anywhere, 5).unwrap_or(bed);
        let (kitchen, yard) = (near(&kitchens, 1).unwrap_or(bed), near(&yards, 1).unwrap_or(bed));
        let (shop, job) = (near(&shops, 7).or(near(&streets, 3)).unwrap_or(about), near(&jobs, 9).unwrap_or(about));
        let day = if nth % 2 == 0 {
            [(6.0, kitchen), (9.0, shop), (11.5, kitchen), (14.0, yard), (18.5, kitchen), (20.5, yard)]
        } else {
            [(6.0, yard), (7.5, job), (13.0, yard), (15.0, job), (19.0, shop), (20.5, yard)]
        };
        let late_h = (nth % 5) as f64 * 0.25;
        let routine = day.map(|(hour, at)| Stop { hour: hour + late_h, at }).into();
        Thing::Person { at: bed, routine, bed_hour: 22.0 + late_h }
    };
    thinned(beds, MOST_PEOPLE).into_iter().enumerate().map(person).collect()
}

fn vehicles(plots: &Plots) -> Vec<Thing> {
    let roads = plots.used_as(LandUse::Road).map(|road| (road, plots.area_m2(&road.cells) / ROAD_PER_VEHICLE_M2));
    // A tenth of a vehicle's share is the least that is worth driving on.
    let cells = roads.flat_map(|(road, count)| thinned(road.cells.clone(), (count + 0.9) as usize));
    thinned(cells.map(|cell| Thing::Vehicle { at: plots.place(cell) }).collect(), MOST_VEHICLES)
}

/// Live traps at the food nearest to the middle of it all.
fn traps(mut larders: Vec<Point>) -> Vec<Thing> {
    let middle = larders.iter().sum::<Point>() / larders.len() as f64;
    larders.sort_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
    let mut traps = Vec::from_iter(larders.into_iter().take(MOST_TRAPS).map(Thing::trap));
    for trap in &mut traps {
        if let Thing::Trap { schedule, .. } = trap {
            *schedule = TrapSchedule { first_night: 10, nights: 4, every_d: 90, ..Default::default() };
        }
    }
    traps
}

/// At each marked way out, and where a road meets the edge. GIS features stop a few cells short of that.
fn exits(plots: &Plots, map: &Map) -> Vec<Thing> {
    const MARGIN_CELLS: i32 = 8;
    const APART_M: f64 = 30.0;
    let from_edge = |cell: Cell| cell.min(map.size() - 1 - cell).min_element();
    let roads = plots.used_as(LandUse::Road).flat_map(|road| road.cells.iter().copied());
    let mut ends = Vec::from_iter(roads.filter(|&cell| from_edge(cell) < MARGIN_CELLS));
    ends.sort_by_key(|&cell| from_edge(cell));
    let marked = plots.used_as(LandUse::WayOut).filter_map(|plot| plots.middle(&plot.cells));
    let mut places: Vec<Point> = Vec::new();
    for at in marked.chain(ends.into_iter().map(|cell| plots.place(cell))) {
        let is_apart = nearest(at, places.iter(), |&&other| other).is_none_or(|other| other.distance(at) > APART_M);
        places.extend((is_apart && places.len() < MOST_EXITS).then_some(at));
    }
    let radius_m = (3.0 * map.cell_m()).clamp(0.2, 3.0);
    places.into_iter().map(|at| Thing::Exit { at, radius_m, arrivals_d: ARRIVALS_D, species: None }).collect()
}
