//! Pictures of a compound with everything in it. An SVG gives its words and colours as text.

use std::fs;

use super::{numbers, picture, pixel_of, sidecar};
use crate::support::{refuses, scratch, succeeds, table};
use crate::timeline::months::COMPOUND;

fn compound() -> tempfile::TempDir {
    let folder = scratch();
    fs::write(folder.path().join("c.ron"), COMPOUND).unwrap();
    folder
}

fn svg(folder: &tempfile::TempDir, flags: &str) -> String {
    succeeds(folder.path(), &format!("record c.ron {flags} --out still.svg"));
    fs::read_to_string(folder.path().join("still.svg")).unwrap()
}

#[test]
fn the_legend_names_all_that_is_in_the_level_and_each_layer_has_its_key() {
    let folder = compound();
    succeeds(folder.path(), "run c.ron --for 3d --sample none --out run");
    let raster = fs::read_to_string(folder.path().join("run/risk_human.asc")).unwrap();
    let cells = raster.lines().skip(6).flat_map(str::split_whitespace);
    let most = cells.map(|cell| cell.parse::<u32>().unwrap()).max().unwrap();
    let rooms = table(folder.path().join("run/buildings.csv"));
    let reached = rooms.iter().filter(|room| !room.text("first_id").is_empty()).count();
    let still = svg(&folder, "--from 3d --overlay scent,risk,arrivals");
    let things = ["black rat", "pup", "food", "nest", "cat", "person", "vehicle", "trap", "exit", "flees", "suckles"];
    let keys =
        ["Scent marks", "Contacts with people", &most.to_string(), &format!("First arrival: {reached} of 2 buildings")];
    for words in things.into_iter().chain(keys) {
        assert!(still.contains(&format!(">{words}<")), "{words}");
    }
    assert!(most > 2 && !svg(&folder, "--from 3d").contains("Contacts with"));
}

#[test]
fn night_darkens_the_ground_except_where_it_would_flash() {
    let folder = compound();
    let lightness = |flags: &str| {
        succeeds(folder.path(), &format!("record c.ron {flags} --size 400x300 --overlay none --out still.png"));
        let [x, y] = pixel_of(&sidecar(folder.path(), "still.png")["panels"][0], [8.5, 1.5]);
        picture(folder.path().join("still.png")).get_pixel(x as u32, y as u32).0[0]
    };
    let [midnight, noon, fast] = ["--from 5h", "--from 17h", "--from 5h --speed 86400"].map(lightness);
    assert!(midnight + 30 < noon && fast == noon, "{midnight}, {noon}, {fast}");
}

#[test]
fn around_films_the_first_of_each_new_event_where_it_happens() {
    let folder = compound();
    succeeds(folder.path(), "run c.ron --for 45d --sample none --out run");
    let events = table(folder.path().join("run/events.csv"));
    for kind in ["birth", "death", "weaning", "stalk", "capture", "release", "arrival"] {
        let first = events.iter().find(|event| event.text("event") == kind).expect(kind);
        let still = svg(&folder, &format!("--around {kind} --within 45d"));
        let made = sidecar(folder.path(), "still.svg");
        assert!((made["recipe"]["panels_s"][1].as_f64().unwrap() - first.number("t_s")).abs() < 0.2, "{kind}");
        let ([x, y], [left, top, width, height]) =
            (pixel_of(&made["panels"][1], first.place()), numbers(&made["panels"][1]["area_px"]));
        assert!(
            (left..left + width).contains(&x) && (top..top + height).contains(&y),
            "the {kind} is out of the picture"
        );
        let names_it = |words: &str| words.split(|c: char| !c.is_alphanumeric()).any(|word| word == first.text("id"));
        let mut lines = still.split("</text>").filter_map(|text| text.rsplit('>').next());
        assert!(lines.any(|words| words.len() > 12 && names_it(words)), "the {kind} has no caption");
    }
    assert!(refuses(folder.path(), "record c.ron --around feeding --out x.mp4").contains("in long steps"));
    assert!(refuses(folder.path(), "record maze --around capture --out x.mp4").contains("without a trap"));
}
