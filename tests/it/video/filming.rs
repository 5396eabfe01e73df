//! What the frames show: their times, the camera, captions and comparisons.

use image::RgbImage;

use super::{assert_male_follows, is_female_coat, is_male_coat, middle_of, numbers, pen, picture, pictures, sidecar};
use crate::support::{Row, scratch, succeeds, table};

/// Of a picture of 320x240, the part between the bands.
const MAP_AREA: [f64; 4] = [0.0, 25.0, 320.0, 175.0];

#[test]
fn each_frame_shows_its_own_instant_even_within_a_long_step() {
    let folder = pen();
    succeeds(folder.path(), "run pen.ron --preset paper --dt 2s --for 5s --sample 0.125s --out run");
    let flags = "--preset paper --dt 2s --from 1s --for 4s --speed 0.5 --fps 4 --size 480x320 --overlay none";
    succeeds(folder.path(), &format!("record pen.ron {flags} --out frames/"));
    let (frames, rows) = (pictures(&folder.path().join("frames")), table(folder.path().join("run/tracks.csv")));
    assert_eq!(frames.len(), 32);
    assert_male_follows(&frames, &sidecar(folder.path(), "frames")["panels"][0], &rows[8..]);
}

#[test]
fn a_late_start_shows_the_same_trails_and_heat_as_playing_from_the_beginning() {
    let folder = scratch();
    let flags = "record house --fps 1 --speed 10 --size 320x240 --overlay trails,heat --no-captions";
    succeeds(folder.path(), &format!("{flags} --for 41s --out all"));
    succeeds(folder.path(), &format!("{flags} --from 40s --for 1s --out late"));
    assert!(pictures(&folder.path().join("all"))[4] == pictures(&folder.path().join("late"))[0]);
}

#[test]
fn a_comparison_shows_each_variant_at_the_same_instant() {
    let folder = pen();
    let flags = "--for 8s --fps 2 --size 800x300 --overlay none";
    succeeds(folder.path(), &format!("record pen.ron --preset paper --compare speed_m_s=0.1 {flags} --out frames"));
    let (frames, sidecar) = (pictures(&folder.path().join("frames")), sidecar(folder.path(), "frames"));
    for (side, setting) in ["", "--set speed_m_s=0.1"].into_iter().enumerate() {
        succeeds(
            folder.path(),
            &format!("run pen.ron --preset paper {setting} --for 8s --sample 0.5s --out run{side}"),
        );
        assert_male_follows(
            &frames,
            &sidecar["panels"][side],
            &table(folder.path().join(format!("run{side}/tracks.csv"))),
        );
    }
    assert!(sidecar["runs"][1]["heading"].as_str().unwrap().starts_with("speed_m_s = 0.1"));
}

/// How far the block's left edge is from the picture's, if it is in the picture.
fn block_edge_px(frame: &RgbImage) -> Option<f64> {
    let is_block = |x: u32, y: u32| frame[(x, y)].0 == [140, 144, 150] && frame[(x + 1, y + 1)].0 == [140, 144, 150];
    (0..319).find(|&x| (30..190).any(|y| is_block(x, y))).map(f64::from)
}

#[test]
fn the_follow_camera_keeps_its_mouse_in_view_and_does_not_jerk() {
    let folder = scratch();
    let flags = "--follow 2 --view 0,0,2.4,1 --for 10s --fps 10 --size 320x240 --overlay none --set perception_m=0.2";
    succeeds(folder.path(), &format!("record enclosure {flags} --set speed_m_s=0.6 --out frames"));
    let frames = pictures(&folder.path().join("frames"));
    assert!(frames.iter().all(|frame| middle_of(frame, MAP_AREA, is_male_coat).is_some()));
    // The ground shows how the camera moves. Tied to a darting mouse, its speed would jump by about 7 px a frame.
    let edges: Vec<f64> = frames.iter().map_while(block_edge_px).collect();
    assert!(edges.len() > 30 && edges.iter().any(|edge| (edge - edges[0]).abs() > 20.0), "{edges:?}");
    assert!(edges.windows(3).all(|three| (three[0] - 2.0 * three[1] + three[2]).abs() <= 2.0), "{edges:?}");
}

#[test]
fn around_a_mating_runs_from_before_the_sighting_until_both_are_back_at_walls() {
    for setup in ["--preset paper", "--seed 1", "--seed 2", "--seed 3"] {
        let folder = scratch();
        let flags = "--around mating --fps 2 --size 320x240 --overlay none";
        succeeds(folder.path(), &format!("record enclosure {setup} {flags} --out frames"));
        let recipe = &sidecar(folder.path(), "frames")["recipe"];
        let [from_s, for_s] = ["from_s", "for_s"].map(|key| recipe[key].as_f64().unwrap());
        succeeds(folder.path(), &format!("run enclosure {setup} --for {}s --out run", (from_s + for_s).ceil()));

        let events = table(folder.path().join("run/events.csv"));
        let times_s = |kind: &'static str| {
            events.iter().filter(move |row| row.text("event") == kind).map(|row| row.number("t_s"))
        };
        let mating_s = times_s("mating").next().unwrap();
        let sighting_s = times_s("sighting").rfind(|t_s| *t_s <= mating_s).unwrap();
        assert!(from_s <= (sighting_s - 3.0).max(0.0), "{setup}");
        let tracks = table(folder.path().join("run/tracks.csv"));
        let is_back =
            |row: &Row| (mating_s..from_s + for_s).contains(&row.number("t_s")) && row.text("motion") == "along_wall";
        assert!(["1", "2"].iter().all(|id| tracks.iter().any(|row| row.text("id") == *id && is_back(row))), "{setup}");

        for (index, frame) in pictures(&folder.path().join("frames")).iter().enumerate() {
            // The paper's mice have no bodies, so he can hide her as they meet.
            let hidden = (from_s + index as f64 / 2.0 - mating_s).abs() < 1.5;
            assert!(middle_of(frame, MAP_AREA, is_male_coat).is_some(), "{setup}, frame {index}");
            assert!(hidden || middle_of(frame, MAP_AREA, is_female_coat).is_some(), "{setup}, frame {index}");
        }
    }
}

#[test]
fn a_caption_appears_with_its_event_even_one_that_falls_on_a_frame() {
    let folder = scratch();
    succeeds(folder.path(), "run enclosure --preset paper --for 1min --out run");
    let event_s = table(folder.path().join("run/events.csv"))[0].number("t_s");
    let flags = format!("--preset paper --from {} --for 0.5s --fps 10 --size 400x300", event_s - 0.2);
    succeeds(folder.path(), &format!("record enclosure {flags} --out frames"));
    let [_, top, _, height] = numbers(&sidecar(folder.path(), "frames")["panels"][0]["area_px"]);
    let has_caption =
        |frame: &RgbImage| middle_of(frame, [0.0, top + height, 400.0, 18.0], |colour| colour[0] < 128).is_some();
    assert_eq!(
        Vec::from_iter(pictures(&folder.path().join("frames")).iter().map(has_caption)),
        [false, false, false, true, true]
    );
}

#[test]
fn a_title_card_lies_over_the_opening_frames_and_adds_none() {
    let folder = pen();
    succeeds(folder.path(), "record pen.ron --title Enclos --for 10s --fps 2 --size 320x240 --out frames");
    succeeds(folder.path(), "record pen.ron --title Enclos --size 320x240 --out still.png");
    let has_card = |frame: &RgbImage| {
        middle_of(frame, [130.0, 95.0, 60.0, 30.0], |colour| colour.0.iter().all(|channel| *channel < 60)).is_some()
    };
    let cards: Vec<bool> = pictures(&folder.path().join("frames")).iter().map(has_card).collect();
    assert_eq!(cards, Vec::from_iter((0..20).map(|frame| frame < 5)));
    assert!(!has_card(&picture(folder.path().join("still.png"))));
}
