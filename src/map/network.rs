//! Runways: the contours beside walls, cut into straight legs, and joined by crossings of open ground.
//!
//! Any two places that free cells connect are connected in it. One network serves every route on its map.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Cell, Compass, Contours, Face, Map, NumberMap, Point, Side, nearest_on_segment};

/// Open ground wider than this is crossed only where there is no other way.
const WIDEST_CROSSING_M: f64 = 40.0;

pub struct Node {
    pub at: Point,
    /// The next node with the wall on the left, and with it on the right. `None` away from any wall.
    pub along: Option<[u32; 2]>,
    /// The nodes that lie across open ground.
    pub across: SmallVec<[u32; 4]>,
    /// Nodes that any route connects have the same one.
    region: u32,
}

pub struct Network {
    pub map: Arc<Map>,
    /// A metre of open ground is as bad as this many along a wall.
    pub(super) open_cost: f64,
    pub(super) nodes: Vec<Node>,
    contours: Arc<Contours>,
    /// For the `key` of each face, the last node at or before its start.
    node_of_face: NumberMap<u32, u32>,
}

fn key(map: &Map, face: Face) -> u32 {
    map.index(face.cell) as u32 * 4 + face.wall as u32
}

impl Network {
    /// The runways lie `gap_m` from walls, in legs of at most `leg_m` wherever cells are smaller than that.
    pub fn new(map: Arc<Map>, gap_m: f64, leg_m: f64, open_cost: f64) -> Self {
        Self::along(Arc::new(Contours::new(&map, gap_m)), map, leg_m, open_cost)
    }

    /// The same along contours of the map that are already in use.
    pub fn along(contours: Arc<Contours>, map: Arc<Map>, leg_m: f64, open_cost: f64) -> Self {
        let gap_m = contours.gap_m();
        let mut network =
            Self { map: map.clone(), open_cost, nodes: Vec::new(), contours, node_of_face: NumberMap::default() };
        let rings = rings(&map);
        rings.iter().for_each(|ring| network.add_ring(ring, gap_m / 2.0, leg_m));
        rings.iter().flatten().for_each(|&face| network.cross_from(face));
        // West of a block lies the outer wall, or a block that reaches further west. So these links join all.
        for ring in &rings {
            let west = ring.iter().filter(|face| face.wall == Compass::East).min_by_key(|face| face.cell.x);
            west.into_iter().for_each(|&face| network.bridge_from(face));
        }
        network.name_regions();
        network
    }

    pub fn node(&self, node: u32) -> Option<&Node> {
        self.nodes.get(node as usize)
    }

    pub fn at(&self, node: u32) -> Point {
        self.nodes[node as usize].at
    }

    pub fn connects(&self, a: u32, b: u32) -> bool {
        self.nodes[a as usize].region == self.nodes[b as usize].region
    }

    /// Whether any route leads from one place to the other.
    pub fn joins(&self, a: Point, b: Point) -> bool {
        self.join(a).zip(self.join(b)).is_some_and(|(a, b)| self.connects(a.0, b.0))
    }

    fn add_node(&mut self, at: Point, along: Option<[u32; 2]>) -> u32 {
        self.nodes.push(Node { at, along, across: SmallVec::new(), region: u32::MAX });
        self.nodes.len() as u32 - 1
    }

    /// The points of a face's piece of contour, but for the last, which starts the next.
    fn points(&self, face: Face) -> impl Iterator<Item = Point> {
        let piece = self.contours.piece(&self.map, face).into_iter();
        piece.flat_map(|piece| (0..piece.last_index()).map(move |index| piece.point(index, Side::Left)))
    }

    /// Each leg is as long as it can be without straying more than `slack_m` from the contour.
    fn add_ring(&mut self, ring: &[Face], slack_m: f64, leg_m: f64) {
        let (mut points, mut starts) = (Vec::new(), Vec::new());
        for &face in ring {
            starts.push(points.len());
            points.extend(self.points(face));
        }
        points.push(points[0]);
        let is_straight = |leg: &[Point]| {
            let (from, to) = (leg[0], leg[leg.len() - 1]);
            from.distance(to) <= leg_m + 1e-6
                && leg.iter().all(|&at| at.distance_squared(nearest_on_segment(at, from, to)) <= slack_m * slack_m)
                && self.map.can_walk(from, to)
        };
        let onward = |&from: &usize| {
            let to = (from + 2..points.len()).take_while(|&to| is_straight(&points[from..=to])).last();
            Some(to.unwrap_or(from + 1)).filter(|&to| to < points.len() - 1)
        };
        let kept = Vec::from_iter(std::iter::successors(Some(0), onward));
        let (first, count) = (self.nodes.len() as u32, kept.len() as u32);
        for (nth, &index) in (0..).zip(&kept) {
            self.add_node(points[index], Some([first + (nth + 1) % count, first + (nth + count - 1) % count]));
        }
        for (&face, start) in ring.iter().zip(starts) {
            let node = first + kept.partition_point(|&index| index <= start) as u32 - 1;
            self.node_of_face.insert(key(&self.map, face), node);
        }
    }

    /// The ends of the leg that passes a face, the one nearer to `near` first.
    fn leg_by(&self, face: Face, near: Point) -> [u32; 2] {
        let from = self.node_of_face[&key(&self.map, face)];
        let to = self.nodes[from as usize].along.map_or(from, |along| along[0]);
        if self.at(from).distance_squared(near) <= self.at(to).distance_squared(near) { [from, to] } else { [to, from] }
    }

    /// The face that is met going `way` from a free cell, within so many cells.
    fn face_ahead(&self, from: Cell, way: Compass, cells: i32) -> Option<Face> {
        let mut faces = (0..cells).map(|steps| Face { cell: from + way.step() * steps, wall: way });
        faces.find(|face| self.map.is_wall(face.cell + way.step()))
    }

    fn link(&mut self, a: u32, b: u32) {
        self.nodes[a as usize].across.push(b);
        self.nodes[b as usize].across.push(a);
    }

    fn cross_from(&mut self, face: Face) {
        // The face opposite looks this way in its turn.
        let looks = matches!(face.wall, Compass::West | Compass::South);
        let cells = (WIDEST_CROSSING_M / self.map.cell_m()).ceil() as i32;
        let Some(opposite) = looks.then(|| self.face_ahead(face.cell, face.wall.opposite(), cells)).flatten() else {
            return;
        };
        let [a, b] = [face, opposite].map(|face| self.leg_by(face, self.map.centre(face.cell))[0]);
        let node = &self.nodes[a as usize];
        let linked = a == b || node.along.iter().flatten().chain(&node.across).any(|&other| other == b);
        if !linked && self.map.can_walk(self.at(a), self.at(b)) {
            self.link(a, b);
        }
    }

    /// A crossing that never fails, because it bends where it must.
    fn bridge_from(&mut self, face: Face) {
        let Some(opposite) = self.face_ahead(face.cell, face.wall.opposite(), i32::MAX) else { return };
        let [(a, mut via), (b, beyond)] = [face, opposite].map(|face| self.way_onto(face));
        via.reverse();
        via.extend(beyond);
        via.push(self.at(b));
        let mut last = a;
        for at in self.map.straightened(self.at(a), &via).into_iter().rev().skip(1).rev() {
            let node = self.add_node(at, None);
            self.link(last, node);
            last = node;
        }
        if last != b && !self.nodes[last as usize].across.contains(&b) {
            self.link(last, b);
        }
    }

    /// A node, and a way to it that starts in the middle of a face's cell and can always be walked.
    fn way_onto(&self, face: Face) -> (u32, Vec<Point>) {
        let mut via = vec![self.map.centre(face.cell), self.contours.anchor(&self.map, face)];
        let ends = self.leg_by(face, via[0]);
        let faces = std::iter::successors(Some(face), |face| Some(face.next(Side::Left, &self.map)));
        for at in faces.take(self.node_of_face.len() + 1).flat_map(|face| self.points(face)) {
            via.push(at);
            if let Some(node) = ends.into_iter().find(|&node| self.map.can_walk(at, self.at(node))) {
                return (node, via);
            }
        }
        (ends[0], via)
    }

    /// A node near a free place, and the turns, if any, on the way to it.
    pub fn join(&self, from: Point) -> Option<(u32, Vec<Point>)> {
        let cell = Some(self.map.cell_at(from)).filter(|&cell| !self.map.is_wall(cell))?;
        let ends = self.leg_by(self.map.nearest_face(from)?, from);
        if let Some(node) = ends.into_iter().find(|&node| self.map.can_walk(from, self.at(node))) {
            return Some((node, Vec::new()));
        }
        let faces = Compass::ALL.into_iter().filter_map(|way| self.face_ahead(cell, way, i32::MAX));
        let (node, mut via) = self.way_onto(faces.min_by_key(|face| face.cell.manhattan_distance(cell))?);
        via.insert(0, self.map.centre(cell));
        Some((node, self.map.straightened(from, &via)))
    }

    fn name_regions(&mut self) {
        let mut open = Vec::new();
        for region in 0..self.nodes.len() as u32 {
            open.push(region);
            while let Some(node) = open.pop().map(|node| &mut self.nodes[node as usize]) {
                if node.region == u32::MAX {
                    node.region = region;
                    open.extend(node.along.iter().flatten().chain(&node.across));
                }
            }
        }
    }
}

/// Every closed line of faces, in the order walked with the wall on the left.
fn rings(map: &Map) -> Vec<Vec<Face>> {
    let mut seen = vec![0_u8; map.size().element_product() as usize];
    let mut rings = Vec::new();
    let free = map.bounds().cells().filter(|&cell| !map.is_wall(cell));
    for first in free.flat_map(|cell| Compass::ALL.map(|wall| Face { cell, wall })).filter(|face| face.exists(map)) {
        let faces = std::iter::successors(Some(first), |face| Some(face.next(Side::Left, map)));
        let ring = Vec::from_iter(faces.take_while(|face| {
            let (sides, bit) = (&mut seen[map.index(face.cell)], 1 << face.wall as u8);
            std::mem::replace(sides, *sides | bit) & bit == 0
        }));
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    rings
}
