//! `--doors`

use rand::RngExt;
use thigmo::internal::import;

use super::{Folder, dice, options, spaces, walls};

#[test]
fn each_room_opens_onto_the_outside_in_the_middle_of_a_wall() {
    let plan = ["###########", "#...#.....#", "#...#.....#", "###########", "...........", "..........."];
    let level = Folder::with("m.txt", plan.join("\n")).import("m.txt --doors");
    assert_eq!(walls(&level), [plan[0], plan[1], plan[2], "##.####.###", plan[4], plan[5]]);
}

#[test]
fn doors_join_every_space_of_any_map_and_close_none() {
    let (mut dice, folder) = (dice(4), Folder::new());
    for _ in 0..150 {
        let (wall_share, block) = (dice.random_range(0.3..0.85), dice.random_range(1..5));
        let mut row =
            || (0..20).map(|_| if dice.random_bool(wall_share) { "#" } else { "." }.repeat(block)).collect::<String>();
        let plan: String = (0..12).map(|_| format!("{}\n", row()).repeat(block)).collect();
        std::fs::write(folder.path("m.txt"), &plan).unwrap();
        let cell_m = [0.05, 0.3, 1.0][dice.random_range(0..3)];
        let (level, _) = import(&folder.path("m.txt"), &options(&format!("--doors --cell {cell_m}"))).unwrap();
        assert_eq!(spaces(level.map()).len(), 1, "{plan}");
        assert!(plan.replace('\n', "").chars().zip(walls(&level).concat().chars()).all(|pair| pair != ('.', '#')));
    }
}

#[test]
fn a_door_is_as_wide_as_asked_through_a_thick_wall() {
    let plan = [".".repeat(40), "#".repeat(40), ".".repeat(40)].map(|row| format!("{row}\n").repeat(4)).concat();
    let folder = Folder::with("m.txt", plan);
    for (flags, cells) in [("", 8), ("--door-width 0.3", 3), ("--door-width 0.01", 1)] {
        let rows = walls(&folder.import(&format!("m.txt --cell 0.1 --doors {flags}")));
        assert!(rows[4..8].iter().all(|row| row.matches('.').count() == cells), "{flags}: {rows:#?}");
    }
}

#[test]
fn a_map_with_no_closed_room_is_left_as_it_is() {
    let folder = Folder::with("m.txt", "####\n#..#\n#.##\n");
    let (level, notes) = folder.import_with_notes("m.txt --doors");
    assert_eq!(level, folder.import("m.txt"));
    assert!(notes.contains("opened none"), "{notes}");
}
