//! One bit per cell, set for walls, so that a run of cells is tested in one step.

use super::CellBox;

/// Holds a ring of wall around the grid: its edge is a wall, and no search runs off it.
/// Columns run from -1 to `width`, rows from -1 to `height`.
#[derive(Clone, Debug)]
pub(super) struct WallBits {
    words: Vec<u64>,
    words_per_row: usize,
}

impl WallBits {
    pub(super) fn new(width: i32, height: i32, is_wall: impl Fn(i32, i32) -> bool) -> Self {
        let words_per_row = (width as usize + 2).div_ceil(64);
        let mut bits = Self { words: vec![u64::MAX; words_per_row * (height as usize + 2)], words_per_row };
        for y in 0..height {
            for x in 0..width {
                bits.set(x, y, is_wall(x, y));
            }
        }
        bits
    }

    #[inline]
    fn row(&self, y: i32) -> &[u64] {
        &self.words[(y + 1) as usize * self.words_per_row..][..self.words_per_row]
    }

    #[inline]
    pub(super) fn set(&mut self, x: i32, y: i32, wall: bool) {
        let x = (x + 1) as usize;
        let word = &mut self.words[(y + 1) as usize * self.words_per_row + x / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(wall) << (x % 64);
    }

    #[inline(always)]
    pub(super) fn get(&self, x: i32, y: i32) -> bool {
        let x = (x + 1) as usize;
        self.words[(y + 1) as usize * self.words_per_row + x / 64] >> (x % 64) & 1 == 1
    }

    /// Whether row `y` has a wall from column `first` to column `last`.
    #[inline(always)]
    pub(super) fn any(&self, y: i32, first: i32, last: i32) -> bool {
        let (first, last) = ((first + 1) as usize, (last + 1) as usize);
        let (head, tail) = (u64::MAX << (first % 64), u64::MAX >> (63 - last % 64));
        let row = self.row(y);
        if first / 64 == last / 64 {
            return row[first / 64] & head & tail != 0;
        }
        row[first / 64] & head != 0
            || row[last / 64] & tail != 0
            || row[first / 64 + 1..last / 64].iter().any(|&word| word != 0)
    }

    /// True only if the cells are all free. It is quick, and says false of more than two columns or rows.
    #[inline(always)]
    pub(super) fn is_small_and_free(&self, CellBox { min, max }: CellBox) -> bool {
        if min == max {
            return !self.get(min.x, min.y);
        }
        let is_small = (max.x - min.x) | (max.y - min.y) <= 1;
        is_small && !(self.get(min.x, min.y) | self.get(max.x, min.y) | self.get(min.x, max.y) | self.get(max.x, max.y))
    }

    /// The first wall in row `y` at or east of column `x`. It may give up `reach` columns away.
    pub(super) fn next_east(&self, x: i32, y: i32, reach: i32) -> Option<i32> {
        let (x, row) = ((x + 1) as usize, self.row(y));
        (x / 64..=((x + reach as usize) / 64).min(row.len() - 1)).find_map(|index| {
            let word = if index == x / 64 { row[index] & u64::MAX << (x % 64) } else { row[index] };
            (word != 0).then(|| (index * 64) as i32 + word.trailing_zeros() as i32 - 1)
        })
    }

    /// The first wall in row `y` at or west of column `x`. It may give up `reach` columns away.
    pub(super) fn next_west(&self, x: i32, y: i32, reach: i32) -> Option<i32> {
        let (x, row) = ((x + 1) as usize, self.row(y));
        (x.saturating_sub(reach as usize) / 64..=x / 64).rev().find_map(|index| {
            let word = if index == x / 64 { row[index] & u64::MAX >> (63 - x % 64) } else { row[index] };
            (word != 0).then(|| (index * 64) as i32 + 62 - word.leading_zeros() as i32)
        })
    }
}
