//! MP4 files, as ffmpeg sees them.

use std::fs;
use std::path::Path;
use std::process::Command;

use image::RgbImage;
use serde_json::Value;

use super::{TINY, assert_male_follows, pen, pictures, sidecar};
use crate::support::{scratch, succeeds, table, thigmo};

/// What the tool printed, given that it had no complaint.
fn tool(name: &str, folder: &Path, arguments: &str) -> Vec<u8> {
    let output =
        Command::new(name).current_dir(folder).args(["-v", "warning"]).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn probe(folder: &Path) -> Value {
    serde_json::from_slice(&tool("ffprobe", folder, "-count_frames -show_streams -show_format -of json a.mp4")).unwrap()
}

fn decoded(folder: &Path, [width, height]: [u32; 2]) -> Vec<RgbImage> {
    let bytes = tool(
        "ffmpeg",
        folder,
        "-xerror -err_detect explode -i a.mp4 -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -",
    );
    bytes
        .chunks((3 * width * height) as usize)
        .map(|frame| RgbImage::from_raw(width, height, frame.into()).unwrap())
        .collect()
}

#[test]
#[ignore = "needs ffmpeg"]
fn frames_and_duration_are_exact_at_any_size_rate_and_speed() {
    for (flags, size, frames, duration) in [
        ("--for 3s --size 320x180", [320, 180], 90, "3.000000"),
        ("--for 2s --size 161x91 --fps 25", [162, 92], 50, "2.000000"),
        ("--for 1min --speed 20 --size 99x130 --fps 7 --title Été", [100, 130], 21, "3.000000"),
        ("--for 0.1s --size 64x64", [64, 64], 3, "0.100000"),
        ("--for 0.25s --speed 0.5 --size 128x72 --fps 120 --dt 10s", [128, 72], 60, "0.500000"),
        ("--for 1s --size 128x72 --fps 1", [128, 72], 1, "1.000000"),
    ] {
        let folder = scratch();
        succeeds(folder.path(), &format!("record house --out a.mp4 {flags}"));
        let found = probe(folder.path());
        let stream = &found["streams"][0];
        assert_eq!([&stream["width"], &stream["height"]], size, "{flags}");
        assert_eq!(stream["nb_read_frames"], frames.to_string(), "{flags}");
        assert_eq!([&stream["duration"], &found["format"]["duration"]], [duration; 2], "{flags}");
        assert_eq!(decoded(folder.path(), size).len(), frames, "{flags}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_colours_are_tagged_and_decode_to_those_painted() {
    let folder = scratch();
    for out in ["a.mp4", "frames/"] {
        succeeds(folder.path(), &format!("record house --for 1s --fps 10 --size 640x360 --out {out}"));
    }
    let found = probe(folder.path());
    let tags = ["codec_name", "pix_fmt", "color_range", "color_space", "color_transfer", "color_primaries"];
    assert_eq!(tags.map(|tag| &found["streams"][0][tag]), ["h264", "yuv420p", "tv", "bt709", "bt709", "bt709"]);
    for (decoded, painted) in decoded(folder.path(), [640, 360]).iter().zip(pictures(&folder.path().join("frames"))) {
        let mut errors: Vec<u8> = decoded.iter().zip(painted.iter()).map(|(a, b)| a.abs_diff(*b)).collect();
        errors.sort_unstable();
        // Only edges may be far out, where four pixels share one hue.
        assert!(errors[errors.len() * 85 / 100] <= 2, "{}", errors[errors.len() * 85 / 100]);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_decoded_mouse_is_within_two_pixels_of_its_track() {
    let folder = pen();
    succeeds(folder.path(), "run pen.ron --for 20s --sample 0.25s --out run");
    succeeds(
        folder.path(),
        "record pen.ron --from 5s --for 15s --speed 2 --fps 8 --size 481x321 --overlay none --out a.mp4",
    );
    let (frames, rows) = (decoded(folder.path(), [482, 322]), table(folder.path().join("run/tracks.csv")));
    assert_male_follows(&frames, &sidecar(folder.path(), "a.mp4")["panels"][0], &rows[20..]);
}

#[test]
fn the_index_comes_before_the_frames() {
    let folder = scratch();
    let output = thigmo(folder.path(), &format!("record --for 1s {TINY} --out a.mp4"));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "the encoder must keep quiet");
    let bytes = fs::read(folder.path().join("a.mp4")).unwrap();
    let (mut rest, mut kinds) = (&bytes[..], Vec::new());
    while let Some(length) = rest.first_chunk() {
        kinds.push(str::from_utf8(&rest[4..8]).unwrap());
        rest = &rest[u32::from_be_bytes(*length) as usize..];
    }
    assert_eq!(kinds, ["ftyp", "moov", "mdat"]);
}
