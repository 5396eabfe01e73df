//! Fuzzing what the library reads: levels, rules, typed values, tracks and saved runs. Maps are in `import/fuzz.rs`.

use std::fs;

use thigmo::Level;
use thigmo::internal::Timeline;
use thigmo::internal::analysis::{Distribution, Group, Occupancy, ReadOptions, Track, read};

use super::fuzzer::{assert_usable, fuzz};
use super::{LEVEL, folder_with, gzip, mouse};
use crate::support::{scratch, succeeds};
use crate::timeline::file::{seal, unpacked};

const DEEPLABCUT: &str = "scorer,net,net,net,net,net,net\nindividuals,a,a,a,b,b,b\n\
    bodyparts,centre,centre,centre,centre,centre,centre\ncoords,x,y,likelihood,x,y,likelihood\n\
    0,100,100,0.9,300,300,0.9\n1,110,100,0.9,300,290,0.9\n2,120,105,0.2,300,280,1\n3,130,110,0.9,,,\n4,140,110,1,300,260,1\n";
const ETHOVISION: &str = "\"Number of header lines:\";\"5\";\n\"Experiment\";\"One\";\n\" \";\n\
    \"Trial time\";\"Recording time\";\"X center\";\"Y center\";\n\"s\";\"s\";\"cm\";\"cm\";\n\
    0;0;-10,5;3;\n0,2;0,2;-9,5;3;\n0,4;0,4;\"-\";\"-\";\n0,6;0,6;-7;4;\n0,8;0,8;-6;5;\n";
const EZTRACK: &str = ",File,FPS,Location_Thresh,Frame,X,Y\n\
    0,a.mp4,5.0,99.5,0,100.5,200\n1,a.mp4,5.0,99.5,1,110,200\n2,a.mp4,5.0,99.5,2,120,205\n3,a.mp4,5.0,99.5,3,130,210\n";
const CLOCKED: &str = "# cm_per_px: 0.1\ntime\tid\tx\ty\n\
    0:01:05.2\ta\t100\t100\n0:01:05.4\ta\t110\t100\n0:01:05.6\ta\t120\t110\n0:01:05.2\tb\t9\t9\n0:01:05.6\tb\t9\t19\n";

fn opens_and_runs(text: &str) -> bool {
    Level::from_ron(text).map(|level| assert_usable(&level)).is_ok()
}

#[test]
fn a_damaged_level_is_refused_or_runs() {
    let (level, rules) = LEVEL.split_once("navigator_rules").unwrap();
    for dt in ["0.2s", "10min"] {
        let sample = level.replace("\"0.2s\"", &format!("\"{dt}\"")) + ")";
        fuzz(&format!("a level in steps of {dt}"), sample.as_bytes(), 800, |bytes| {
            opens_and_runs(&String::from_utf8_lossy(bytes))
        });
    }
    let hungry = "Level(cell_m: 1, map: [\"...\", \".#.\"], params: {\"familiar_m\": 9, \"meal_interval_s\": 1}, \
                  things: [Mouse(at: (0.5, 0.5), sex: Male, navigator: Fuzzy), Food(at: (2.5, 0.5))], navigator_rules";
    fuzz("rules", rules.as_bytes(), 500, |bytes| {
        opens_and_runs(&(hungry.to_owned() + &String::from_utf8_lossy(bytes)))
    });
}

#[test]
fn a_mistyped_duration_hour_or_number_is_refused_or_saved_exactly() {
    let level = Level::open("open-field").unwrap().resampled(0.1).unwrap();
    for (name, sample) in [("hide_s", "1.5min"), ("start_time", "19:30"), ("speed_m_s", "0,25 m/s"), ("embryos", "6")] {
        fuzz(name, sample.as_bytes(), 300, |bytes| {
            let mut level = level.clone();
            let outcome = level.set(name, &String::from_utf8_lossy(bytes));
            assert!(outcome.as_ref().err().is_none_or(|error| error.to_string().contains(name)));
            outcome.map(|()| assert_eq!(Level::from_ron(&level.to_ron()), Ok(level))).is_ok()
        });
    }
}

#[test]
fn a_damaged_track_is_refused_or_measured() {
    let (folder, level) = (scratch(), Level::open("open-field").unwrap());
    let own = |format: &str| {
        succeeds(folder.path(), &format!("run open-field --mice 2 --for 1s --tracks {format} --out {format}"));
        fs::read(folder.path().join(format).join(format!("tracks.{format}"))).unwrap()
    };
    let samples = [
        ("a table", mouse(1).into_bytes(), None),
        ("a table of clock times", CLOCKED.into(), None),
        ("DeepLabCut", DEEPLABCUT.into(), Some(5.0)),
        ("EthoVision", ETHOVISION.into(), None),
        ("ezTrack", EZTRACK.into(), None),
        ("tracks.csv", own("csv"), None),
        ("gzip", gzip(mouse(1).as_bytes()), None),
        ("Parquet", own("parquet"), None),
    ];
    for (name, sample, fps) in samples {
        let in_pixels = ["DeepLabCut", "ezTrack"].contains(&name);
        let options = ReadOptions { fps, pixel_m: in_pixels.then_some(0.001), ..ReadOptions::default() };
        let files = [folder.path().join("a.csv")];
        fuzz(name, &sample, 400, |bytes| {
            fs::write(&files[0], bytes).unwrap();
            read(&files, &options, level.map()).map(|reading| measure(&reading.tracks, &level)).is_ok()
        });
    }
}

fn measure(tracks: &[Track], level: &Level) {
    for Track { fixes, .. } in tracks {
        assert!(fixes.iter().all(|fix| fix.t_s.is_finite() && fix.at.is_finite()));
        assert!(fixes.len() >= 2 && fixes.is_sorted_by(|a, b| a.t_s < b.t_s));
    }
    // A track of days is within the limits, and only slow.
    let is_slow = (1e3..4e6).contains(&tracks.iter().map(Track::duration_s).sum::<f64>());
    let method = thigmo::internal::analysis::Method { skip_s: 0.0, ..Default::default() };
    let group = (!is_slow).then(|| Group::measure("", tracks, level, (method, Default::default()), &mut Vec::new()));
    if let Some(Ok(group)) = group {
        let shares = Occupancy::of(&group.animals, level.map()).squares().map(|(_, share)| share).sum::<f64>();
        assert!((shares - 1.0).abs() < 1e-6);
        assert!(Distribution::ALL.iter().all(|of| of.bins([&group]).shares(&group).len() < 50));
    }
}

#[test]
fn a_damaged_saved_run_with_cats_and_traps_is_refused_or_plays() {
    let folder = folder_with(&[("level.ron", LEVEL)]);
    succeeds(folder.path(), "run level.ron --for 1s --save-run --out out");
    let path = folder.path().join("out/run.thigmo");
    let text = unpacked(&path);
    fuzz("a saved run", &text.as_bytes()[..text.rfind("{\"crc32\"").unwrap()], 300, |bytes| {
        seal(&path, &String::from_utf8_lossy(bytes));
        let Ok(mut timeline) = Timeline::open(&path).map(|opened| opened.timeline) else { return false };
        for t_s in [0.5, 3.0] {
            timeline.seek(t_s);
            timeline.animals_at(t_s).iter().for_each(|animal| _ = timeline.inspect(animal.id, t_s));
            _ = (timeline.neighbours_at(t_s), timeline.sites(), timeline.readings());
        }
        true
    });
}
