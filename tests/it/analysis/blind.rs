//! The blind test's page and key, and the scoring of answers.

use serde_json::Value;

use super::{Desk, circle, frames};
use crate::plan::{Place, distance};
use crate::support::{Row, refuses, succeeds, table};

pub(super) const MAKE: &str =
    "blind secret1.csv secret2.csv --level open-field --pixel-size 1mm --clips 8 --clip-length 4s";

/// Two "real" mice that circle at 8 cm from the middle, in whole pixels of 1 mm, and a test made of them.
pub(super) fn test_made() -> Desk {
    let track = |fps| {
        frames("t,x,y", fps, 25, |_, t_s| {
            format!("{t_s},{:.0},{:.0}", 1e3 * circle(0.08)(t_s)[0], 1e3 * circle(0.08)(t_s)[1])
        })
    };
    let desk = Desk::with(&[("secret1.csv", &track(15)), ("secret2.csv", &track(30))]);
    succeeds(desk.path(), &format!("{MAKE} --out test"));
    desk
}

/// The page's data, and the text before and after it.
fn opened(page: &str) -> (Value, [&str; 2]) {
    let (before, rest) = page.split_once("id=\"data\">").unwrap();
    let (data, after) = rest.split_once("</script>").unwrap();
    (serde_json::from_str(data).unwrap(), [before, after])
}

fn clips(desk: &Desk, folder: &str) -> Vec<(Row, Vec<Place>)> {
    let digits: Vec<char> = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let places = |clip: &Value| {
        let values = clip.as_str().unwrap().chars().filter_map(|letter| digits.iter().position(|it| *it == letter));
        let bits: Vec<usize> = values.flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1)).collect();
        let number = |bits: &[usize]| bits[8..].iter().chain(&bits[..8]).fold(0, |sum, bit| 2 * sum + bit) as f64;
        bits.chunks_exact(32).map(|bits| [&bits[..16], &bits[16..]].map(|bits| 0.4 * number(bits) / 65535.0)).collect()
    };
    let (data, _) = opened(&desk.text(&format!("{folder}/blind.html")));
    let key = table(desk.file(&format!("{folder}/private/key.csv")));
    key.into_iter().zip(data["clips"].as_array().unwrap().iter().map(places)).collect()
}

#[test]
fn the_key_tells_the_truth_about_each_clip() {
    let clips = clips(&test_made(), "test");
    for (key, places) in &clips {
        let circles = places.iter().all(|&place| (distance(place, [0.2, 0.2]) - 0.08).abs() < 0.002);
        assert_eq!((key.text("truth") == "real", places.len()), (circles, 61), "clip {}", key.text("clip"));
    }
    let from = |source: &str| clips.iter().filter(|(key, _)| key.text("source").starts_with(source)).count();
    assert_eq!([from("secret1"), from("secret2"), from("lab preset")], [2, 2, 4]);
}

#[test]
fn the_page_holds_nothing_of_a_clip_but_its_places() {
    let desk = test_made();
    succeeds(desk.path(), &format!("{MAKE} --seed 2 --preset paper --out other"));
    succeeds(desk.path(), &format!("{MAKE} --out again"));
    let [page, other, again] = ["test", "other", "again"].map(|folder| desk.text(&format!("{folder}/blind.html")));
    assert!(page == again && !page.contains("secret") && !page.contains("http"));
    let truths = |folder| Vec::from_iter(clips(&desk, folder).iter().map(|(key, _)| key.text("truth").to_owned()));
    assert_ne!(truths("test"), truths("other"));
    // Two tests with different keys differ only in their clips and in the checksum of those.
    let ((mut data, text), (mut other_data, other_text)) = (opened(&page), opened(&other));
    let lengths = Vec::from_iter(data["clips"].as_array().unwrap().iter().map(|clip| clip.as_str().unwrap().len()));
    assert!(lengths.iter().all(|length| *length == lengths[0]));
    for data in [&mut data, &mut other_data] {
        _ = (data["clips"].take(), data["test"].take());
    }
    assert!(data == other_data && text == other_text);
}

#[test]
fn simulated_mice_are_seen_through_the_real_trackers_pixels_and_frames() {
    // Whole centimetres, once in two seconds: nearly every frame of a clip lies on a straight line between two rows.
    let coarse = frames("t,x,y", 1, 30, |_, t_s| format!("{},{:.0},20", 2.0 * t_s, 100.0 * circle(0.08)(t_s)[0]));
    let desk = Desk::with(&[("a.csv", &coarse)]);
    succeeds(desk.path(), "blind a.csv --level open-field --pixel-size 1cm --clips 4 --clip-length 20s --out test");
    for (key, places) in clips(&desk, "test") {
        let has_whole_speed = |pair: &&[Place]| {
            let moved_cm = [0, 1].map(|axis| 100.0 * 30.0 * (pair[1][axis] - pair[0][axis]));
            moved_cm.iter().all(|cm| (cm - cm.round()).abs() < 0.03)
        };
        assert!(places.windows(2).filter(has_whole_speed).count() > 240, "clip {}", key.text("clip"));
    }
}

#[test]
fn answers_are_scored_with_wilsons_interval_and_their_comments() {
    let desk = test_made();
    let mut answers = String::from("Test;Clip;Answer;Confidence;Comment\r\n");
    for (index, key) in table(desk.file("test/private/key.csv")).iter().enumerate() {
        let lie = if key.text("truth") == "real" { "Simulated" } else { "Real" };
        let given = [format!("{lie};1;\"too; \"\"smooth\"\"\""), ";;".into()];
        let given = given.get(index).cloned().unwrap_or(format!("{};5;", key.text("truth")));
        answers += &format!("{};{};{given}\r\n", key.text("test"), key.text("clip"));
    }
    std::fs::write(desk.file("answers.csv"), answers).unwrap();
    let score = succeeds(desk.path(), "blind --score answers.csv --key test");
    let parts = ["85.7% (6 of 7)", "48.7% to 97.4%", "left out: 1 of 8", "confidence 5: 6 of 6", "“too; \"smooth\"”"];
    parts.iter().for_each(|part| assert!(score.contains(part), "{part}: {score}"));

    succeeds(desk.path(), &format!("{MAKE} --seed 2 --out other"));
    assert!(refuses(desk.path(), "blind --score answers.csv --key other").contains("another test"));
}

#[test]
fn a_test_that_cannot_be_made_or_scored_is_refused() {
    let desk = test_made();
    let cases = [
        ("clip,answer\n1,maybe\n", "a.csv:2: the answer is `maybe`"),
        ("clip,answer\n1,real\n1,real\n", "a.csv:3: clip 1 comes twice"),
        ("clip,answer\n9,real\n", "no clip 9"),
        ("clip,answer,confidence\n1,real,7\n", "confidence"),
        ("clip,answer\n1,\n", "no clip has an answer"),
        ("t,x,y\n", "no columns `clip`"),
    ];
    for (answers, cause) in cases {
        std::fs::write(desk.file("a.csv"), answers).unwrap();
        let message = refuses(desk.path(), "blind --score a.csv --key test/private/key.csv");
        assert!(message.contains(cause), "{cause}: {message}");
    }
    assert!(refuses(desk.path(), "blind --score a.csv").contains("--key"));
    assert!(refuses(desk.path(), "blind secret1.csv --pixel-size 1mm --out long").contains("fewer --clips"));
}
