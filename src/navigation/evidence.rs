//! What the rays say of the sensor's four sectors: Dempster-Shafer evidence for each cell, weighted by its distance.

use super::{RAYS, Scan};

/// Right, right front, left front and left.
pub(super) const SECTORS: usize = 4;
/// A ray that stops in a cell is strong evidence that it is occupied. One that passes has seen only a strip of it.
const HIT_MASS: f32 = 0.9;
const PASS_MASS: f32 = 0.4;

/// Masses of belief about one cell. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence {
    pub occupied: f32,
    pub empty: f32,
    pub unknown: f32,
}

impl Evidence {
    const NONE: Self = Self { occupied: 0.0, empty: 0.0, unknown: 1.0 };

    /// Dempster's rule. The witnesses must not be certain of opposite things.
    #[inline]
    pub fn combined(witnesses: impl IntoIterator<Item = Self>) -> Self {
        // Multiplying the mass that allows each answer leaves only one division, which discards the conflict.
        let allowed = witnesses.into_iter().fold([1.0; 3], |[occupied, empty, both], witness| {
            let unknown = witness.unknown;
            [occupied * (witness.occupied + unknown), empty * (witness.empty + unknown), both * unknown]
        });
        let [occupied, empty, both] = allowed;
        let scale = 1.0 / (occupied + empty - both);
        Self { occupied: (occupied - both) * scale, empty: (empty - both) * scale, unknown: both * scale }
    }

    /// What a reading says of the cell `ring` whole cells away. Noise makes it a weaker witness.
    #[inline]
    fn of_ray(reading: f32, ring: f32, scan: &Scan) -> Self {
        let trust = 1.0 - 0.5 * scan.noise;
        let passes = (reading >= ring + 1.0) | (reading >= scan.range);
        let occupied = if !passes & (reading >= ring) { HIT_MASS * trust } else { 0.0 };
        let empty = if passes { PASS_MASS * trust } else { 0.0 };
        Self { occupied, empty, unknown: Self::NONE.unknown - occupied - empty }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sector {
    /// Eq. 10, scaled to run from 0 to 1, with the belief that a cell is occupied as its a(x).
    pub crowding: f32,
    /// The same weighted mean of the belief that is committed either way.
    pub confidence: f32,
}

impl Scan {
    /// From right to left.
    pub fn sectors(&self) -> [Sector; SECTORS] {
        const EACH: usize = RAYS / SECTORS;
        let (mut crowding, mut confidence) = ([0.0; SECTORS], [0.0; SECTORS]);
        let (mut ring, mut weight, mut total) = (0.0, 1.0, 0.0);
        while ring < self.range {
            let rays: [Evidence; RAYS] = std::array::from_fn(|ray| Evidence::of_ray(self.readings[ray], ring, self));
            for sector in 0..SECTORS {
                let cell = Evidence::combined((0..EACH).map(|ray| rays[sector * EACH + ray]));
                crowding[sector] += weight * cell.occupied;
                confidence[sector] += weight * (1.0 - cell.unknown);
            }
            // Each cell further out counts a quarter as much: 2 to the power of -2d.
            (ring, weight, total) = (ring + 1.0, weight / 4.0, total + weight);
        }
        std::array::from_fn(|k| Sector { crowding: crowding[k] / total, confidence: confidence[k] / total })
    }
}
