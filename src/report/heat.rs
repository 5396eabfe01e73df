//! The colours of a heat map.

/// It darkens all the way, so it needs no colour vision.
const RAMP: [[f64; 3]; 4] = [[255.0, 250.0, 230.0], [252.0, 200.0, 90.0], [225.0, 80.0, 60.0], [80.0, 15.0, 100.0]];

/// sRGB, from 0 for the least to 1 for the most.
pub fn heat_colour(share: f64) -> [u8; 3] {
    let level = 3.0 * share.clamp(0.0, 0.9999);
    let [low, high] = [0, 1].map(|next| glam::DVec3::from(RAMP[level as usize + next]));
    low.lerp(high, level.fract()).to_array().map(|channel| channel.round() as u8)
}
