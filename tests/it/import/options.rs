//! Options on levels and on files that they do not suit, and the survey that comes before choosing any.

use thigmo::internal::{Cell, MapKind, Point, survey};

use super::{Folder, features, grids, letters, options, pictures, spaces};

const PENS: &str = r##"Level(cell_m: 0.5, map: ["..#rr", "..#rc"], things: [Food(at: (2.25, 0.25))])"##;

fn one_of_each() -> Folder {
    let ([(_, shapes), _], [(_, grid), _, (_, placed), ..]) = (features::samples(), grids::samples());
    let picture = pictures::samples().remove(0).1;
    Folder::with("l.ron", PENS).and("f.json", shapes).and("m.txt", grid).and("m.asc", placed).and("p.png", picture)
}

#[test]
fn a_level_can_be_resampled_repainted_and_given_doors() {
    let folder = Folder::with("l.ron", PENS);
    assert_eq!(letters(&folder.import("l.ron --cell 0.25"))[0], "....##rrrr");
    assert_eq!(spaces(folder.import("l.ron --doors").map()).len(), 1);
    let repainted = folder.import("l.ron --terrain r=cover --terrain cover=wall");
    assert_eq!(letters(&repainted), ["..#cc", "..#c#"]);
    assert_ne!(repainted.things()[0].at(), Some(Point::new(2.25, 0.25)));
    folder.refuses("l.ron --terrain 7=wall", &["no `7`", "r room"]);
}

#[test]
fn an_option_that_cannot_apply_is_refused() {
    let folder = one_of_each();
    let cases = [
        ("l.ron", "--width 3|--layer m.txt|--pad-rows|--solid|--invert|--no-walls|--units feet"),
        ("m.txt --terrain 7=wall", "--threshold 0.3|--invert|--solid|--wall-thickness 1|--line-width 1|--units feet"),
        ("p.png --cell 1", "--pad-rows|--solid|--door-width 1"),
        ("f.json", "--width 3|--scale 0,0,1,1=2|--threshold 0.3|--no-walls"),
    ];
    for (file, flags) in cases {
        flags.split('|').for_each(|flag| folder.refuses(&format!("{file} {flag}"), &[flag.split(' ').next().unwrap()]));
    }
}

#[test]
fn a_senseless_value_is_refused() {
    let folder = one_of_each();
    for (flags, message) in [
        ("--cell 0", "out of range"),
        ("--cell nan", "like 0.5"),
        ("--width -2", "above 0"),
        ("--width 1e300", "up to 100000000 m"),
        ("--width 9000 --cell 0.01", "past the limit"),
        ("--width 2 --scale 0,0,1,1=2", "keep one"),
        ("--scale 1,1,1,1=2", "two different pixels"),
        ("--scale 1,2,3=4", "10,40,310,40=6.5"),
        ("--cell 1 --threshold 300", "50%"),
        ("--cell 1 --terrain wall", "7=wall"),
        ("--cell 1 --terrain ink=wall --terrain ink=room", "two meanings"),
    ] {
        folder.refuses(&format!("p.png {flags}"), &[message]);
    }
    assert_eq!(folder.thigmo("import l.ron --out l.png").0, Some(2));
}

#[test]
fn a_level_typed_in_a_word_processor_is_told_what_to_mend() {
    for (from, to, message) in [
        ("0.5", "0,5", "decimal comma"),
        ("(2.25, 0.25)", "(2,25, 0,25)", "decimal comma"),
        ("\"..#rr\"", "\u{201c}..#rr\u{201d}", "curly quotes"),
    ] {
        Folder::with("l.ron", PENS.replace(from, to)).refuses("l.ron", &["l.ron:1:", message]);
    }
    Folder::with("l.txt", PENS.replace('(', "(\n")).refuses("l.txt", &["ending .ron"]);
}

#[test]
fn a_survey_needs_no_wall_code_or_scale() {
    let folder = one_of_each();
    let check = |file: &str, kind, cell_m, has_scale, codes: &[(&str, usize)]| {
        let found = survey(&folder.path(file), &options("")).unwrap();
        assert_eq!((found.kind, found.cell_m, found.has_scale), (kind, cell_m, has_scale), "{file}");
        assert_eq!(Vec::from_iter(found.codes.iter().map(|(code, count)| (code.as_str(), *count))), codes);
        found.size
    };
    assert_eq!(check("m.txt", MapKind::Raster, Some(1.0), false, &[("5", 8), ("7", 12)]), Cell::new(5, 4));
    check("m.asc", MapKind::Raster, Some(0.5), true, &[("5", 8), ("7", 12)]);
    assert_eq!(check("p.png", MapKind::Picture, None, false, &[("#1e1e1e", 8), ("#f0f0f0", 4)]), Cell::new(4, 3));
    let size = check(
        "f.json",
        MapKind::Vector,
        Some(0.1),
        true,
        &[("outline", 1), ("inside", 1), ("lines", 1), ("outside", 1)],
    );
    assert_eq!(size, folder.import("f.json").map().size());
}
