//! Histograms of what varies within one animal's track.

use super::{Group, Measures, percentile};

const MOST_BINS: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Distribution {
    #[default]
    WallDistance,
    Speed,
    Bout,
    Pause,
    Turn,
}

/// Of one width. The last also holds all that lies beyond it.
#[derive(Clone, Copy, Debug)]
pub struct Bins {
    pub of: Distribution,
    start: f64,
    pub width: f64,
    count: usize,
}

impl Distribution {
    pub const ALL: [Self; 5] = [Self::WallDistance, Self::Speed, Self::Bout, Self::Pause, Self::Turn];

    /// Its name in a table, its name for a reader, its unit, and what is counted.
    pub fn words(self) -> [&'static str; 4] {
        match self {
            Self::WallDistance => ["wall_distance_m", "Distance to the nearest wall", "metres", "Share of time"],
            Self::Speed => ["speed_m_s", "Speed", "metres a second", "Share of time"],
            Self::Bout => ["bout_s", "Length of a bout", "seconds", "Share of bouts"],
            Self::Pause => ["pause_s", "Length of a pause", "seconds", "Share of pauses"],
            Self::Turn => ["turn_deg", "Turn between steps", "degrees, left positive", "Share of turns"],
        }
    }

    /// Bins that suit all the groups, so that they can be compared.
    pub fn bins<'a>(self, groups: impl IntoIterator<Item = &'a Group>) -> Bins {
        if self == Self::Turn {
            // One bin is centred on going straight.
            return Bins { of: self, start: -180.0, width: 8.0, count: 45 };
        }
        let animals: Vec<&Measures> = groups.into_iter().flat_map(|group| &group.animals).collect();
        let mut all: Vec<f64> = animals.iter().flat_map(|animal| animal.observations(self)).copied().collect();
        let top = percentile(&mut all, 0.995).max(0.01);
        let (start, width) = if matches!(self, Self::Bout | Self::Pause) {
            // These are whole numbers of steps, which must not lie on the edges of bins.
            let step_s = animals.first().map_or(1.0, |animal| animal.samples.step_s);
            (step_s / 2.0, step_s * (top / step_s / MOST_BINS).ceil())
        } else {
            let decade = libm::pow(10.0, libm::log10(top / MOST_BINS).floor());
            let widths = [1.0, 2.0, 5.0].map(|factor| factor * decade);
            (0.0, widths.into_iter().find(|width| top / width <= MOST_BINS).unwrap_or(10.0 * decade))
        };
        Bins { of: self, start, width, count: ((top - start) / width + 1e-6) as usize + 1 }
    }
}

impl Bins {
    /// The lower edge of each.
    pub fn edges(self) -> impl Iterator<Item = f64> {
        (0..self.count).map(move |bin| self.start + bin as f64 * self.width)
    }

    pub fn counts(self, animal: &Measures) -> Vec<usize> {
        let mut counts = vec![0; self.count];
        for value in animal.observations(self.of) {
            counts[(((value - self.start) / self.width + 1e-9) as usize).min(self.count - 1)] += 1;
        }
        counts
    }

    /// The middle of each bin and its share, with every animal counting alike.
    pub fn shares(self, group: &Group) -> Vec<(f64, f64)> {
        let animals = Vec::from_iter(group.animals.iter().filter(|animal| !animal.observations(self.of).is_empty()));
        let mut shares = Vec::from_iter(self.edges().map(|edge| (edge + self.width / 2.0, 0.0)));
        for animal in &animals {
            let weight = 1.0 / (animals.len() * animal.observations(self.of).len()) as f64;
            shares.iter_mut().zip(self.counts(animal)).for_each(|(bin, count)| bin.1 += count as f64 * weight);
        }
        shares
    }
}
