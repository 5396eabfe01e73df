//! The smoothed line that mice follow beside walls.
//!
//! Every wall face has its own short piece of the line, which depends only on the cells nearby. So pieces are worked
//! out by tile when first needed, shared by all mice, and an edit discards only the tiles around it.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::{Cell, CellBox, Compass, Corner, Face, Map, Point, Side, TILE_CELLS};

/// A step of one cell is part of a slanted wall if the next comes within this many cells.
const LONGEST_TREAD: i32 = 12;
/// Where a round wall flattens, its last step is eased over at most this many cells.
const EASED_TREAD: i32 = 3;

/// The part of the contour beside one face. Its ends are those of its neighbours' pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'a> {
    /// Two to four, in the order walked with the wall on the left.
    points: &'a [Point],
    ends: &'a [End; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct End {
    corner: Corner,
    /// Whether it lies in a true inside corner, and not on a staircase.
    in_nook: bool,
}

impl Piece<'_> {
    #[inline(always)]
    pub fn last_index(&self) -> u8 {
        self.points.len() as u8 - 1
    }

    /// The points in the order walked with the wall on `side`. Past the end, the last.
    #[inline(always)]
    pub fn point(&self, index: u8, side: Side) -> Point {
        let index = index.min(self.last_index());
        self.points[usize::from(select_unpredictable(side == Side::Left, index, self.last_index() - index))]
    }

    pub fn ends_in_nook(&self, side: Side) -> bool {
        self.ends[usize::from(side == Side::Left)].in_nook
    }

    /// The same as its face's `corner`.
    pub fn corner(&self, side: Side) -> Corner {
        self.ends[usize::from(side == Side::Left)].corner
    }

    /// The leg that ends at the point `index`.
    #[inline(always)]
    pub fn leg(&self, index: u8, side: Side) -> ClearLeg {
        ClearLeg { from: self.point(index.saturating_sub(1), side), to: self.point(index, side) }
    }
}

/// A leg of a contour, which is known to keep clear of the walls.
#[derive(Clone, Copy)]
pub struct ClearLeg {
    from: Point,
    to: Point,
}

impl ClearLeg {
    pub fn end(self) -> Point {
        self.to
    }

    pub fn nearest_to(self, place: Point) -> Point {
        super::nearest_on_segment(place, self.from, self.to)
    }

    /// Whether a place lies on it, to within rounding.
    #[inline(always)]
    pub fn holds(self, place: Point) -> bool {
        if place == self.from {
            return true;
        }
        let (behind, ahead) = (place - self.from, self.to - place);
        (behind.perp_dot(ahead).powi(2) <= 1e-20 * self.from.distance_squared(self.to)) & (behind.dot(ahead) >= 0.0)
    }
}

#[derive(Clone)]
struct Tile {
    /// For each cell: the place of its first piece in `pieces`, times 16, plus a bit for each side that has one.
    index: [u16; (TILE_CELLS * TILE_CELLS) as usize],
    pieces: Vec<Stored>,
    points: Vec<Point>,
}

/// A piece, whose points are a run of its tile's.
#[derive(Clone)]
struct Stored {
    points: [u16; 2],
    ends: [End; 2],
}

/// The contours of one map at one distance from its walls.
#[derive(Clone)]
pub struct Contours {
    gap_m: f64,
    tiles: Vec<OnceLock<Box<Tile>>>,
}

impl Contours {
    pub fn new(map: &Map, gap_m: f64) -> Self {
        Self { gap_m, tiles: map.bounds().tiles().cells().map(|_| OnceLock::new()).collect() }
    }

    pub(super) fn gap_m(&self) -> f64 {
        self.gap_m
    }

    /// How many cells away a change of a wall can move the contour.
    pub fn reach_cells(&self, map: &Map) -> i32 {
        2 * LONGEST_TREAD + 4 + (6.0 * self.gap_m / map.cell_m()).ceil() as i32
    }

    /// Discards what a change to these cells may have outdated.
    pub fn forget(&mut self, map: &Map, changed: CellBox) {
        for tile in changed.grown(self.reach_cells(map)).within(map.bounds()).tiles().cells() {
            self.tiles[map.tile_index(tile)].take();
        }
    }

    /// A place from which both the start of a face's piece and the middle of its cell can always be walked to.
    pub(super) fn anchor(&self, map: &Map, face: Face) -> Point {
        Tracer { map, gap_m: self.gap_m }.anchor(Joint { face, side: Side::Right })
    }

    /// `None` if the map has no such face.
    #[inline(always)]
    pub fn piece(&self, map: &Map, face: Face) -> Option<Piece<'_>> {
        /// The number of bits set, which old processors cannot count in one step.
        const ONES: &[u8; 8] = &[0, 1, 1, 2, 1, 2, 2, 3];
        let cell = face.cell.as_uvec2();
        if !cell.cmplt(map.size().as_uvec2()).all() {
            return None;
        }
        let (tile, within) = (self.tile(map, (cell / TILE_CELLS as u32).as_ivec2()), cell % TILE_CELLS as u32);
        let (entry, bit) = (tile.index[(within.y * TILE_CELLS as u32 + within.x) as usize], 1 << face.wall as u16);
        if entry & bit == 0 {
            return None;
        }
        let Stored { points, ends } =
            &tile.pieces[usize::from(entry >> 4) + usize::from(ONES[usize::from(entry & (bit - 1))])];
        Some(Piece { points: &tile.points[points[0].into()..points[1].into()], ends })
    }

    /// Does now, for the tile that holds a cell of the map, what would be done when it was first needed.
    pub fn prepare(&self, map: &Map, cell: Cell) {
        self.tile(map, cell / TILE_CELLS);
    }

    #[inline(always)]
    fn tile(&self, map: &Map, tile: Cell) -> &Tile {
        self.tiles[map.tile_index(tile)].get().map_or_else(|| self.trace(map, tile), Box::as_ref)
    }

    #[cold]
    fn trace(&self, map: &Map, tile: Cell) -> &Tile {
        self.tiles[map.tile_index(tile)].get_or_init(|| Tracer { map, gap_m: self.gap_m }.tile(tile))
    }
}

/// Where a face ends and the next begins, approached with the wall on `side`.
#[derive(Clone, Copy)]
struct Joint {
    face: Face,
    side: Side,
}

struct Tracer<'a> {
    map: &'a Map,
    gap_m: f64,
}

impl Tracer<'_> {
    fn tile(&self, tile: Cell) -> Box<Tile> {
        let mut traced = Box::new(Tile { index: [0; _], pieces: Vec::new(), points: Vec::new() });
        let cells = CellBox { min: tile * TILE_CELLS, max: (tile + 1) * TILE_CELLS - 1 };
        for (entry, cell) in traced.index.iter_mut().zip(cells.cells()) {
            *entry = (traced.pieces.len() as u16) << 4;
            for face in Compass::ALL.map(|wall| Face { cell, wall }).into_iter().filter(|face| face.exists(self.map)) {
                *entry |= 1 << face.wall as u16;
                traced.pieces.push(self.piece(face, &mut traced.points));
            }
        }
        traced.pieces.shrink_to_fit();
        traced.points.shrink_to_fit();
        traced
    }

    fn piece(&self, face: Face, all_points: &mut Vec<Point>) -> Stored {
        let ends = [Side::Right, Side::Left].map(|side| Joint { face, side });
        let smoothed = ends.map(|end| self.across_stairs(end));
        let [first, last] = [0, 1].map(|end| smoothed[end].unwrap_or_else(|| self.beside(ends[end])));
        // An outside corner is rounded by one more point, square to the face.
        let [after_first, before_last] = ends.map(|end| {
            let rounded = smoothed == [None; 2] && self.corner(end) == Corner::Outside;
            rounded.then(|| self.map.stand_off(face.end(end.side, self.map), face.normal(), self.gap_m))
        });
        let (mut points, mut len) = ([first; 4], 1);
        for point in [after_first, before_last, Some(last)].into_iter().flatten() {
            points[len] = point;
            len += 1;
        }
        if !points[..len].windows(2).all(|leg| self.map.can_walk(leg[0], leg[1])) {
            // Each end can be reached from its anchor, and the anchors from each other, on any map.
            (points, len) = ([first, self.anchor(ends[0]), self.anchor(ends[1]), last], 4);
        }
        let ends = [0, 1].map(|end| {
            let corner = self.corner(ends[end]);
            End { corner, in_nook: smoothed[end].is_none() && corner == Corner::Inside }
        });
        all_points.extend(&points[..len]);
        Stored { points: [all_points.len() - len, all_points.len()].map(|index| index as u16), ends }
    }

    fn corner(&self, joint: Joint) -> Corner {
        joint.face.corner(joint.side, self.map)
    }

    /// The same joint, approached from the other way.
    fn reversed(&self, joint: Joint) -> Joint {
        Joint { face: joint.face.next(joint.side, self.map), side: joint.side.other() }
    }

    fn onward(&self, joint: Joint, faces: i32) -> Joint {
        (0..faces).fold(joint, |joint, _| Joint { face: joint.face.next(joint.side, self.map), ..joint })
    }

    /// The number of faces to the next corner, and that corner; or a straight joint if it is too far.
    fn run(&self, from: Joint) -> (i32, Joint) {
        let (mut faces, mut joint) = (1, self.onward(from, 1));
        while faces < LONGEST_TREAD && self.corner(joint) == Corner::Straight {
            (faces, joint) = (faces + 1, self.onward(joint, 1));
        }
        (faces, joint)
    }

    /// The sum of the normals of the joint's two faces, cut to one on each axis.
    fn outwards(&self, joint: Joint) -> Point {
        (joint.face.normal() + self.reversed(joint).face.normal()).clamp(Point::NEG_ONE, Point::ONE)
    }

    /// A place by the joint that is always free.
    fn anchor(&self, joint: Joint) -> Point {
        joint.face.end(joint.side, self.map) + self.outwards(joint) * self.gap_m.min(self.map.cell_m() / 4.0)
    }

    fn reachable(&self, joint: Joint, point: Point) -> Option<Point> {
        self.map.can_walk(self.anchor(joint), point).then_some(point)
    }

    /// The contour's point at a joint, before staircases are smoothed.
    fn beside(&self, joint: Joint) -> Point {
        let (at, outwards) = (joint.face.end(joint.side, self.map), self.outwards(joint));
        let point = match self.corner(joint) {
            Corner::Inside => self.map.climb_out(at + outwards * self.gap_m.min(self.map.cell_m() / 2.0), self.gap_m),
            _ => self.map.stand_off(at, outwards.normalize(), self.gap_m),
        };
        self.reachable(joint, point).unwrap_or_else(|| self.anchor(joint))
    }

    /// The runs before and after an inside corner that lies between two steps of a staircase.
    fn notch(&self, corner: Joint) -> Option<(i32, i32)> {
        let [(before, back), (after, on)] = [self.run(self.reversed(corner)), self.run(corner)];
        let between_tips = self.corner(back) == Corner::Outside && self.corner(on) == Corner::Outside;
        (self.corner(corner) == Corner::Inside && between_tips && before.min(after) == 1).then_some((before, after))
    }

    /// How many faces the contour cuts off, before and after an inside corner.
    fn shortcut(&self, corner: Joint) -> Option<(i32, i32)> {
        let last_step = |corner: Joint| {
            let ((rise, tip), (tread, _)) = (self.run(corner), self.run(self.reversed(corner)));
            let stairs_go_on =
                rise == 1 && self.corner(tip) == Corner::Outside && self.notch(self.run(tip).1).is_some();
            (stairs_go_on && tread > 1).then_some((tread / 2).min(EASED_TREAD))
        };
        (self.corner(corner) == Corner::Inside).then_some(())?;
        self.notch(corner)
            .or_else(|| Some((last_step(corner)?, 1)))
            .or_else(|| Some((1, last_step(self.reversed(corner))?)))
    }

    /// The contour's point at a joint that a shortcut passes by.
    fn across_stairs(&self, joint: Joint) -> Option<Point> {
        // Both faces at a joint must get the very same point, so always work with the wall on the left.
        let joint = if joint.side == Side::Left { joint } else { self.reversed(joint) };
        let corners = match self.corner(joint) {
            Corner::Outside => return None,
            Corner::Inside => [(0, joint); 2],
            Corner::Straight => [self.run(joint), self.run(self.reversed(joint))],
        };
        corners.into_iter().find_map(|(faces_to_corner, corner)| {
            let (before, after) = self.shortcut(corner).filter(|&(before, _)| faces_to_corner < before)?;
            let (from, to) =
                (self.beside(self.onward(self.reversed(corner), before)), self.beside(self.onward(corner, after)));
            self.reachable(joint, from.lerp(to, f64::from(before - faces_to_corner) / f64::from(before + after)))
        })
    }
}
