//! The level as the animals live in it. All but the level itself is a cache, worked out when first needed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use bevy_ecs::prelude::*;

use super::gait::Ramp;
use super::sites::Fixtures;
use crate::level::{Level, Params};
use crate::map::{
    Buildings, Catchment, CellBox, Contours, Map, Network, NumberMap, Passage, Point, Refuges, Setting, Terrain,
};

/// A mouse would rather go this many metres along a wall than one in the open.
const OPEN_COST: f64 = 4.0;
pub(super) const RUNWAY_LEG_M: f64 = 2.0;

#[derive(Resource)]
pub(super) struct Habitat {
    pub(super) level: Level,
    pub(super) contours: Arc<Contours>,
    pub(super) fixtures: Fixtures,
    pub(super) ramp: Ramp,
    ways: Ways,
    /// For each food patch and nest.
    catchments: NumberMap<PlaceKey, OnceLock<Option<Catchment>>>,
    buildings: OnceLock<Arc<Buildings>>,
}

type PlaceKey = (u64, u64);

pub(super) fn place_key(at: Point) -> PlaceKey {
    (at.x.to_bits(), at.y.to_bits())
}

#[derive(Default)]
struct Ways {
    runways: OnceLock<Network>,
    footways: OnceLock<Network>,
    roads: OnceLock<Network>,
    refuges: OnceLock<Refuges>,
    /// People go the same ways every day.
    walks: Mutex<HashMap<[PlaceKey; 2], Option<Vec<Point>>>>,
}

impl Habitat {
    pub(super) fn new(level: Level) -> Self {
        let (fixtures, ways, catchments, buildings) = Default::default();
        let contours = Arc::new(Contours::new(&level.map, level.params.wall_gap_m));
        let mut habitat =
            Self { ramp: Ramp::of(&level.params), level, contours, fixtures, ways, catchments, buildings };
        habitat.refurnish();
        habitat
    }

    /// Reads the level's things and parameters anew, and returns the fixtures as they were.
    pub(super) fn refurnish(&mut self) -> Fixtures {
        let (fixtures, mut known) = (Fixtures::of(&self.level), std::mem::take(&mut self.catchments));
        self.catchments = fixtures.destinations().map(place_key).map(|key| (key, OnceLock::new())).collect();
        self.catchments.iter_mut().for_each(|(key, catchment)| *catchment = known.remove(key).unwrap_or_default());
        self.ramp = Ramp::of(self.params());
        std::mem::replace(&mut self.fixtures, fixtures)
    }

    /// The walls among these cells have changed or, with `None`, any wall or the gap to it may have.
    pub(super) fn forget_contours(&mut self, changed: Option<CellBox>) {
        // The runways share them.
        self.forget_ways(false);
        match changed {
            Some(cells) => Arc::make_mut(&mut self.contours).forget(&self.level.map, cells),
            None => self.contours = Arc::new(Contours::new(self.map(), self.params().wall_gap_m)),
        }
    }

    /// The walls have changed, and the buildings too if `rebuilt`.
    pub(super) fn forget_ways(&mut self, rebuilt: bool) {
        self.ways = Ways::default();
        self.catchments.values_mut().for_each(|catchment| _ = catchment.take());
        if rebuilt {
            self.buildings.take();
        }
    }

    pub(super) fn map(&self) -> &Map {
        &self.level.map
    }

    pub(super) fn params(&self) -> &Params {
        &self.level.params
    }

    pub(super) fn buildings(&self) -> &Arc<Buildings> {
        self.buildings.get_or_init(|| Arc::new(Buildings::of(self.map())))
    }

    pub(super) fn refuges(&self) -> &Refuges {
        self.ways.refuges.get_or_init(|| Refuges::of(self.map()))
    }

    pub(super) fn runways(&self) -> &Network {
        let build = || Network::along(self.contours.clone(), self.level.map.clone(), RUNWAY_LEG_M, OPEN_COST);
        self.ways.runways.get_or_init(build)
    }

    /// For cats and people, to whom a hole is a wall.
    pub(super) fn footways(&self) -> &Network {
        let build = || Network::new(self.walled(|terrain| terrain.passage == Passage::Hole), 0.3, RUNWAY_LEG_M, 1.0);
        self.ways.footways.get_or_init(build)
    }

    pub(super) fn roads(&self) -> &Network {
        let off_road = |terrain: &Terrain| terrain.setting != Setting::Road || terrain.passage == Passage::Hole;
        self.ways.roads.get_or_init(|| Network::new(self.walled(off_road), 1.2, 10.0, 1.0))
    }

    fn walled(&self, blocks: impl Fn(&Terrain) -> bool) -> Arc<Map> {
        let (mut map, mut terrains) = (self.map().clone(), self.map().terrains().to_vec());
        terrains.iter_mut().filter(|terrain| blocks(terrain)).for_each(|terrain| terrain.passage = Passage::Wall);
        map.set_terrains(terrains);
        Arc::new(map)
    }

    /// A mouse's way along the walls, and then straight to its target once it perceives it.
    pub(super) fn route(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let direct_m = self.params().perception_m.max(self.params().body_length_m);
        // The network would find this too, but a level in which all is in sight need never build one.
        if from.distance(to) <= direct_m && self.map().can_walk(from, to) {
            return Some(vec![to]);
        }
        let catchment = self.catchments.get(&place_key(to)).map(|it| it.get_or_init(|| self.runways().catchment(to)));
        self.runways().route(from, to, direct_m, catchment.and_then(Option::as_ref))
    }

    /// A person's way, which cuts every corner that it can.
    pub(super) fn walk(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let footways = self.footways();
        let search = || {
            let route = footways.route(from, footways.map.nearest_free_place(to)?, f64::INFINITY, None)?;
            Some(footways.map.straightened(from, &route))
        };
        let mut walks = self.ways.walks.lock().expect("no thread panics");
        walks.entry([from, to].map(place_key)).or_insert_with(search).clone()
    }
}
