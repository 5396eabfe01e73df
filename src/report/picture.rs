//! Pictures inside a page.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, RgbImage};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub fn png(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(picture, picture.width(), picture.height(), ExtendedColorType::Rgb8)
        .expect("a picture has at least one pixel, and writing to memory cannot fail");
    bytes
}

/// An address that holds the picture itself.
pub fn data_url(picture: &RgbImage) -> String {
    format!("data:image/png;base64,{}", base64(&png(picture)))
}

pub fn base64(bytes: &[u8]) -> String {
    let letters = bytes.chunks(3).flat_map(|three| {
        let bits = three.iter().zip([16, 8, 0]).fold(0, |bits, (&byte, shift)| bits | usize::from(byte) << shift);
        (0..4).map(move |nth| if nth > three.len() { '=' } else { DIGITS[bits >> (18 - 6 * nth) & 63].into() })
    });
    letters.collect()
}
