//! Animals sorted into squares, so that those near a place are found without a search.
//!
//! The squares shrink where animals throng, and share the rows of one table, so that neither a packed room nor a vast,
//! empty map costs much.

use smallvec::SmallVec;

use crate::map::{Cell, Point, whole_parts};

/// The squares are halved if the average member shares its own with more than this many, and doubled below the other.
const THRONGED: f64 = 6.0;
const SPARSE: f64 = 1.3;
/// Smaller squares than this many body lengths would be of no help.
pub(super) const LEAST_SQUARE: f64 = 1.0 / 16.0;
/// So that a square's number fits a `Cell`.
const MOST_SQUARES_A_SIDE: f64 = 1e8;

/// A place in `Crowd::members`.
pub(super) type Slot = u32;

pub(super) trait Placed: Copy {
    fn at(&self) -> Point;
}

/// Made anew every tick. The order of its members, and the size of its squares, are arbitrary, so nothing may depend on them.
pub(super) struct Crowd<T> {
    members: Vec<T>,
    /// Where each row of the table starts in `members`. Their number is a power of two, and two more.
    starts: Vec<u32>,
    side_m: f64,
    squares_per_m: f64,
    last_square: Cell,
}

impl<T> Default for Crowd<T> {
    fn default() -> Self {
        Self { members: Vec::new(), starts: Vec::new(), side_m: f64::MAX, squares_per_m: 0.0, last_square: Cell::ZERO }
    }
}

impl<T: Placed> Crowd<T> {
    /// The map measures `size_m`.
    pub(super) fn rebuild(&mut self, size_m: Point, least_side_m: f64, members: impl Iterator<Item = T> + Clone) {
        self.members.clear();
        let Some(first) = members.clone().next() else { return };
        let count = members.clone().count();
        let least_side_m = least_side_m.max(size_m.max_element() / MOST_SQUARES_A_SIDE);
        let even_side_m = (size_m.element_product() / count as f64).sqrt();
        self.side_m = self.side_m.min(even_side_m).max(least_side_m);
        let mut company = self.count(size_m, count, members.clone());
        while company > THRONGED && self.side_m > least_side_m {
            self.side_m = (self.side_m / 2.0).max(least_side_m);
            company = self.count(size_m, count, members.clone());
        }
        self.members.resize(count, first);
        self.members.shrink_to(2 * count + 1024);
        // Filling each row moves its start to its end, which is the next row's start.
        members.for_each(|member| {
            let row = self.row(self.square(member.at()));
            self.members[self.starts[row + 1] as usize] = member;
            self.starts[row + 1] += 1;
        });
        if company < SPARSE {
            self.side_m *= 2.0;
        }
    }

    /// Sets the start of each row, one place late. Returns how many are in the average member's row.
    fn count(&mut self, size_m: Point, count: usize, members: impl Iterator<Item = T>) -> f64 {
        self.squares_per_m = 1.0 / self.side_m;
        // With an odd number of columns, squares above one another never share a row.
        self.last_square = (whole_parts(size_m * self.squares_per_m) + 1) & !1;
        self.starts.clear();
        self.starts.resize((count + count / 2).next_power_of_two() + 2, 0);
        members.for_each(|member| {
            let row = self.row(self.square(member.at()));
            self.starts[row + 2] += 1;
        });
        let (mut sum, mut squares) = (0, 0);
        for start in &mut self.starts {
            (sum, squares) = (sum + *start, squares + u64::from(*start).pow(2));
            *start = sum;
        }
        squares as f64 / count as f64
    }

    #[inline(always)]
    fn square(&self, at: Point) -> Cell {
        whole_parts((at * self.squares_per_m).clamp(Point::ZERO, self.last_square.as_dvec2()))
    }

    #[inline(always)]
    fn row(&self, square: Cell) -> usize {
        (square.y as usize).wrapping_mul(self.last_square.x as usize + 1).wrapping_add(square.x as usize)
            & (self.starts.len() - 3)
    }

    pub(super) fn members(&self) -> &[T] {
        &self.members
    }

    /// Calls `visit` for each member within `radius_m` of `at` and for some beyond, now and then twice.
    #[inline(always)]
    fn each_near(&self, at: Point, radius_m: f64, mut visit: impl FnMut(Slot, &T)) {
        if self.members.is_empty() {
            return;
        }
        let (low, high, rows) = (self.square(at - radius_m), self.square(at + radius_m), self.starts.len() - 2);
        let (width, height) = ((high.x - low.x + 1) as usize, (high.y - low.y + 1) as usize);
        let mut visit_rows = |first: usize, end: usize| {
            let (first, end) = (self.starts[first], self.starts[end]);
            self.members[first as usize..end as usize]
                .iter()
                .zip(first..)
                .for_each(|(member, slot)| visit(slot, member));
        };
        if width.saturating_mul(height) >= rows {
            return visit_rows(0, rows);
        }
        for y in low.y..high.y + 1 {
            let first = self.row(low.with_y(y));
            visit_rows(first, rows.min(first + width));
            if first + width > rows {
                visit_rows(0, first + width - rows);
            }
        }
    }

    /// Calls `visit` for each member within `radius_m`, now and then twice. If there are over `most`, it is called for
    /// only so many of the nearest, and ties go by `rank`.
    #[inline(always)]
    pub(super) fn each_of_nearest(
        &self,
        at: Point,
        radius_m: f64,
        most: usize,
        rank: impl Fn(&T) -> u32,
        mut visit: impl FnMut(&T),
    ) {
        let (mut reach_m, mut found) = ((2.0 / self.squares_per_m).min(radius_m), SmallVec::<[Slot; 16]>::new());
        let member = |slot: Slot| &self.members[slot as usize];
        loop {
            self.each_near(at, reach_m, |slot, member| {
                if member.at().distance_squared(at) <= reach_m * reach_m {
                    found.push(slot);
                }
            });
            if found.len() > most {
                found.sort_unstable_by_key(|&slot| {
                    (member(slot).at().distance_squared(at).to_bits(), rank(member(slot)))
                });
                found.dedup();
            }
            if found.len() > most || reach_m >= radius_m {
                return found.iter().take(most).for_each(|&slot| visit(member(slot)));
            }
            found.clear();
            reach_m = (1.5 * reach_m).min(radius_m);
        }
    }

    /// The nearest member within `radius_m` that passes the test. Ties go by `rank`.
    ///
    /// It looks close by first, so that in a throng it need not look at all of them.
    #[inline(always)]
    pub(super) fn nearest(
        &self,
        at: Point,
        radius_m: f64,
        rank: impl Fn(&T) -> u32,
        test: impl Fn(&T) -> bool,
    ) -> Option<Slot> {
        let (mut reach_m, mut searched_m2) = ((1.5 / self.squares_per_m).min(radius_m), -1.0);
        loop {
            let (mut best, mut best_key) = (None, ((reach_m * reach_m).to_bits(), u32::MAX));
            self.each_near(at, reach_m, |slot, member| {
                let apart_m2 = member.at().distance_squared(at);
                let key = (apart_m2.to_bits(), rank(member));
                if key < best_key && apart_m2 > searched_m2 && test(member) {
                    (best, best_key) = (Some(slot), key);
                }
            });
            if best.is_some() || reach_m >= radius_m {
                return best;
            }
            (reach_m, searched_m2) = ((2.0 * reach_m).min(radius_m), reach_m * reach_m);
        }
    }
}
