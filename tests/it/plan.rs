//! The oracle: walls as plain squares, judged by brute force. It shares no code with the model.

use std::collections::HashSet;

use thigmo::Level;

use crate::support::Random;

pub type Place = [f64; 2];
/// Column, and row from the bottom.
pub type Square = (i64, i64);

pub fn distance(a: Place, b: Place) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[derive(Clone)]
pub struct Plan {
    /// Top row first; true for a wall.
    pub rows: Vec<Vec<bool>>,
    pub cell_m: f64,
}

impl Plan {
    pub fn drawn(cell_m: f64, rows: &[&str]) -> Self {
        Self {
            rows: rows.iter().map(|row| row.chars().map(|letter| "#fb".contains(letter)).collect()).collect(),
            cell_m,
        }
    }

    pub fn from_fn(columns: usize, rows: usize, cell_m: f64, mut is_wall: impl FnMut(Place) -> bool) -> Self {
        let centre = |index: usize| (index as f64 + 0.5) * cell_m;
        Self {
            rows: (0..rows).rev().map(|y| (0..columns).map(|x| is_wall([centre(x), centre(y)])).collect()).collect(),
            cell_m,
        }
    }

    /// Read from the text of a level that uses the standard terrains.
    pub fn of(level: &Level) -> Self {
        let text = level.to_ron();
        let lines = text.lines().map(str::trim);
        let cell_m = lines
            .clone()
            .find_map(|line| line.strip_prefix("cell_m: "))
            .unwrap()
            .trim_end_matches(',')
            .parse()
            .unwrap();
        let rows = lines.skip_while(|line| *line != "map: [").skip(1).take_while(|line| *line != "],");
        Self::drawn(cell_m, &rows.map(|row| row.trim_matches(['"', ','])).collect::<Vec<_>>())
    }

    /// Speckle, blocks and thin diagonal walls, with at least one free cell.
    pub fn random(random: &mut Random, cell_m: f64) -> Self {
        let (columns, rows) = (3 + random.below(40), 3 + random.below(40));
        let speckle = random.pick(&[0.0, 0.02, 0.1, 0.3, 0.45]);
        let mut plan = Self::from_fn(columns, rows, cell_m, |_| random.unit() < speckle);
        for _ in 0..random.below(6) {
            let (x, y, length) = (random.below(columns), random.below(rows), 1 + random.below(14));
            let (slope, depth) = (random.pick(&[0.0, 0.0, 1.0, -1.0, 0.3, -0.5]), random.pick(&[1, 1, 2, 6]));
            for (along, across) in (0..length).flat_map(|along| (0..depth).map(move |across| (along, across))) {
                let row = (y + across) as f64 + slope * along as f64;
                plan.rows[(row.max(0.0) as usize).min(rows - 1)][(x + along).min(columns - 1)] = true;
            }
        }
        plan.rows[random.below(rows)][random.below(columns)] = false;
        plan
    }

    /// A perfect maze of `rooms` by `rooms`, with corridors `width` cells wide.
    pub fn maze(random: &mut Random, rooms: usize, width: usize, cell_m: f64) -> Self {
        let pitch = width + 1;
        let mut rows = vec![vec![true; rooms * pitch + 1]; rooms * pitch + 1];
        let (mut seen, mut route) = (HashSet::from([(0, 0)]), vec![(0usize, 0usize)]);
        while let Some(&(x, y)) = route.last() {
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let unseen: Vec<_> =
                around.into_iter().filter(|room| room.0 < rooms && room.1 < rooms && !seen.contains(room)).collect();
            if unseen.is_empty() {
                route.pop();
                continue;
            }
            let next = random.pick(&unseen);
            for row in &mut rows[y.min(next.1) * pitch + 1..(y.max(next.1) + 1) * pitch] {
                row[x.min(next.0) * pitch + 1..(x.max(next.0) + 1) * pitch].fill(false);
            }
            seen.insert(next);
            route.push(next);
        }
        Self { rows, cell_m }
    }

    pub fn text(&self, things: &str) -> String {
        let row = |row: &Vec<bool>| {
            format!("\"{}\",\n", String::from_iter(row.iter().map(|&wall| if wall { '#' } else { '.' })))
        };
        format!(
            "Level(cell_m: {:?}, map: [\n{}], things: [{things}])",
            self.cell_m,
            String::from_iter(self.rows.iter().map(row))
        )
    }

    /// `settings` are `name=value` words.
    pub fn level(&self, things: &str, preset: &str, settings: &str, seed: u64) -> Level {
        configured(Level::from_ron(&self.text(things)).unwrap(), preset, settings, seed)
    }

    pub fn is_wall(&self, (x, y): Square) -> bool {
        let row = usize::try_from(self.rows.len() as i64 - 1 - y).ok().and_then(|row| self.rows.get(row));
        row.and_then(|row| row.get(usize::try_from(x).ok()?)).is_none_or(|wall| *wall)
    }

    pub fn square(&self, place: Place) -> Square {
        ((place[0] / self.cell_m).floor() as i64, (place[1] / self.cell_m).floor() as i64)
    }

    pub fn free_squares(&self) -> Vec<Square> {
        let all = (0..self.rows.len() as i64).flat_map(|y| (0..self.rows[0].len() as i64).map(move |x| (x, y)));
        all.filter(|&square| !self.is_wall(square)).collect()
    }

    pub fn centre(&self, (x, y): Square) -> Place {
        [x, y].map(|index| (index as f64 + 0.5) * self.cell_m)
    }

    pub fn beside(square: Square) -> [Square; 4] {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| (square.0 + x, square.1 + y))
    }

    /// The free squares connected to this one through their sides.
    pub fn region(&self, start: Square) -> HashSet<Square> {
        let (mut region, mut open) = (HashSet::from([start]), vec![start]);
        while let Some(square) = open.pop() {
            open.extend(Self::beside(square).into_iter().filter(|&next| !self.is_wall(next) && region.insert(next)));
        }
        region
    }

    /// Every square that the segment touches, even at a corner.
    pub fn touched(&self, a: Place, b: Place) -> Vec<Square> {
        let (from, to) = (self.square(a), self.square(b));
        let around = (from.0.min(to.0) - 1..=from.0.max(to.0) + 1)
            .flat_map(|x| (from.1.min(to.1) - 1..=from.1.max(to.1) + 1).map(move |y| (x, y)));
        let touches = |&(x, y): &Square| {
            let (mut enters, mut leaves) = (0.0f64, 1.0f64);
            for (axis, low) in [x, y].into_iter().enumerate() {
                let [near, far] = [low, low + 1].map(|edge| edge as f64 * self.cell_m - a[axis]);
                let way = b[axis] - a[axis];
                if way == 0.0 && (near > 0.0 || far < 0.0) {
                    return false;
                } else if way != 0.0 {
                    (enters, leaves) =
                        (enters.max((near / way).min(far / way)), leaves.min((near / way).max(far / way)));
                }
            }
            enters <= leaves
        };
        around.filter(touches).collect()
    }

    pub fn touches_wall(&self, a: Place, b: Place) -> bool {
        self.touched(a, b).into_iter().any(|square| self.is_wall(square))
    }

    /// The distance to the nearest wall, or `limit_m` if that is less.
    pub fn wall_distance(&self, place: Place, limit_m: f64) -> f64 {
        let ((x, y), reach) = (self.square(place), (limit_m / self.cell_m) as i64 + 1);
        let around = (x - reach..=x + reach).flat_map(|x| (y - reach..=y + reach).map(move |y| (x, y)));
        let gap = |centre: f64, at: f64| ((centre - at).abs() - self.cell_m / 2.0).max(0.0);
        let walls = around.filter(|&square| self.is_wall(square)).map(|square| self.centre(square));
        walls.map(|centre| gap(centre[0], place[0]).hypot(gap(centre[1], place[1]))).fold(limit_m, f64::min)
    }
}

/// `settings` are `name=value` words.
pub fn configured(mut level: Level, preset: &str, settings: &str, seed: u64) -> Level {
    level.set_preset(preset.parse().unwrap());
    level.set_seed(seed);
    for (name, value) in settings.split_whitespace().map(|setting| setting.split_once('=').unwrap()) {
        level.set(name, value).unwrap();
    }
    level
}
