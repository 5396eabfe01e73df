//! Pictures into H.264: 4:2:0, in BT.709 colours of limited range, which is what every player assumes.

use std::io;

use openh264::OpenH264API;
use openh264::encoder::{
    BitRate, Encoder, EncoderConfig, FrameRate, FrameType, IntraFramePeriod, QpRange, RateControlMode, VuiConfig,
};
use openh264::formats::YUVSlices;
use tiny_skia::Pixmap;

/// The quantiser is fixed, so thin lines and text are as crisp in a busy frame as in a quiet one.
const QUANTISER: u8 = 18;
/// A player can only jump to a key frame.
const KEY_FRAME_EVERY_S: u32 = 2;
/// With a fixed quantiser the bit rate only chooses the level that the stream declares.
const BITS_A_PIXEL: f64 = 0.25;

pub(super) struct H264 {
    encoder: Encoder,
    /// Both even. A picture that is a pixel short has its last row or column repeated.
    pub(super) size: [usize; 2],
    luma: Vec<u8>,
    blue: Vec<u8>,
    red: Vec<u8>,
}

/// One encoded frame.
pub(super) struct Coded {
    pub(super) is_key: bool,
    /// Without their start codes.
    pub(super) units: Vec<Vec<u8>>,
}

impl H264 {
    pub(super) fn new(size: [u32; 2], fps: u32) -> io::Result<Self> {
        let size = size.map(|side| side.next_multiple_of(2) as usize);
        let pixels = size[0] * size[1];
        let config = EncoderConfig::new()
            .skip_frames(false)
            // The one mode that keeps to a given quantiser and prints no warning about the frames that it may not skip.
            .rate_control_mode(RateControlMode::Bufferbased)
            .qp(QpRange::new(QUANTISER, QUANTISER))
            .bitrate(BitRate::from_bps((pixels as f64 * f64::from(fps) * BITS_A_PIXEL).clamp(1e5, 5e7) as u32))
            .max_frame_rate(FrameRate::from_hz(fps as f32))
            .intra_frame_period(IntraFramePeriod::from_num_frames(KEY_FRAME_EVERY_S * fps))
            // These are made for cameras, and smear small things that move over a plain ground.
            .adaptive_quantization(false)
            .background_detection(false)
            .scene_change_detect(false)
            .num_threads(1)
            .vui(VuiConfig::bt709());
        let encoder = Encoder::with_api_config(OpenH264API::from_source(), config).map_err(io::Error::other)?;
        Ok(Self { encoder, size, luma: vec![0; pixels], blue: vec![0; pixels / 4], red: vec![0; pixels / 4] })
    }

    pub(super) fn encode(&mut self, picture: &Pixmap) -> io::Result<Coded> {
        self.convert(picture);
        let [width, height] = self.size;
        let planes =
            YUVSlices::new((&self.luma, &self.blue, &self.red), (width, height), (width, width / 2, width / 2));
        let stream = self.encoder.encode(&planes).map_err(io::Error::other)?;
        let mut units = Vec::new();
        for layer in (0..stream.num_layers()).filter_map(|index| stream.layer(index)) {
            let marked = (0..layer.nal_count()).filter_map(|index| layer.nal_unit(index));
            units.extend(marked.filter_map(|unit| Some(unit.splitn(2, |&byte| byte == 1).nth(1)?.to_vec())));
        }
        if units.is_empty() {
            return Err(io::Error::other("the H.264 encoder left out a frame"));
        }
        Ok(Coded { is_key: matches!(stream.frame_type(), FrameType::IDR), units })
    }

    fn convert(&mut self, picture: &Pixmap) {
        let width = self.size[0];
        let rows: Vec<&[[u8; 4]]> = picture.data().as_chunks().0.chunks_exact(picture.width() as usize).collect();
        let row = |y: usize| rows[y.min(rows.len() - 1)];
        for (y, line) in self.luma.chunks_exact_mut(width).enumerate() {
            line.iter_mut().zip(row(y)).for_each(|(out, pixel)| *out = luma(*pixel));
            line[width - 1] = line[row(y).len() - 1];
        }
        let lines = self.blue.chunks_exact_mut(width / 2).zip(self.red.chunks_exact_mut(width / 2));
        for (y, (blue, red)) in lines.enumerate() {
            let ((above, odd_above), (below, odd_below)) = (row(2 * y).as_chunks(), row(2 * y + 1).as_chunks());
            for ((blue, red), (above, below)) in blue.iter_mut().zip(&mut *red).zip(above.iter().zip(below)) {
                [*blue, *red] = chroma(*above, *below);
            }
            if let ([above], [below]) = (odd_above, odd_below) {
                [blue[width / 2 - 1], red[width / 2 - 1]] = chroma([*above; 2], [*below; 2]);
            }
        }
    }
}

// The BT.709 matrix, times 2^15.
fn luma(pixel: [u8; 4]) -> u8 {
    let bits = u32::from_le_bytes(pixel);
    ((5983 * (bits & 255) + 20127 * (bits >> 8 & 255) + 2032 * (bits >> 16 & 255) + (33 << 14)) >> 15) as u8
}

/// The blue and red differences of four pixels.
fn chroma(above: [[u8; 4]; 2], below: [[u8; 4]; 2]) -> [u8; 2] {
    let pixels = [above[0], above[1], below[0], below[1]].map(u32::from_le_bytes);
    let [r, g, b] = [0, 8, 16].map(|shift| pixels.iter().map(|bits| (bits >> shift & 255) as i32).sum::<i32>());
    [14392 * b - 3298 * r - 11094 * g, 14392 * r - 13072 * g - 1320 * b].map(|sum| ((sum + (257 << 16)) >> 17) as u8)
}
