//! The seeded mutation fuzzer that every reader is tried with.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use thigmo::internal::Thing;
use thigmo::{Level, Simulation};

use crate::support::{Random, seeds};

const NUMBERS: &str = "0 1 2 3 0.5 0.001 7.5 24 360 -1 -0 -0.5 NaN inf -inf 1e-300 1e300 -1e300 1e999 1e9 255 256 \
                       65536 2147483648 4294967295 4294967296 18446744073709551615 99999999999999999999999 1,5";
const SPLINTERS: &str = "\n \r\t\0,;:.-+#'\"\\/*()[]{}=eé😀\u{feff}\u{1b}";
const OPENINGS: [&str; 5] = ["(", "[", "{\"a\":", "Some(", "/*"];
/// As a binary format holds sizes and counts.
const WORDS: [[u8; 4]; 5] = [[0; 4], [255; 4], [127, 255, 255, 255], [255, 255, 255, 127], [0, 1, 0, 0]];

/// Tries `rounds` mutants of a sound sample, or more under `THIGMO_CASES`, and prints how many.
///
/// `accepts` says whether an input was read or refused, and panics at anything else.
pub fn fuzz(name: &str, sample: &[u8], rounds: u64, mut accepts: impl FnMut(&[u8]) -> bool) {
    assert!(accepts(sample), "the sample of {name} is refused");
    let (mut accepted, mut faults) = (0, Vec::new());
    for seed in seeds(rounds) {
        let (mut bytes, random) = (sample.to_vec(), &mut Random(seed));
        (0..random.pick(&[1, 1, 1, 2, 4])).for_each(|_| mutate(&mut bytes, random));
        match catch_unwind(AssertUnwindSafe(|| accepts(&bytes))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => faults.push(format!("seed {seed}: {}", difference(sample, &bytes))),
        }
    }
    let tried = seeds(rounds).end;
    println!("fuzzed {name}: {tried} inputs, {accepted} accepted");
    assert!(faults.is_empty(), "{name} fails on:\n{}", faults.join("\n"));
    assert!((1..tried).contains(&accepted), "{name}: the damage is too light or too heavy to test anything");
}

/// It survives saving, and runs, unless it is so large that this would be slow.
pub fn assert_usable(level: &Level) {
    assert!(Level::from_ron(&level.to_ron()).as_ref() == Ok(level), "it changes when saved");
    if level.things().iter().map(Thing::mice).sum::<usize>() <= 100 && level.map().size().element_product() <= 100_000 {
        let mut simulation = Simulation::new(level);
        (0..3).for_each(|_| simulation.step());
        let is_free = |at| !level.map().is_wall(level.map().cell_at(at));
        assert!(simulation.animals().iter().all(|animal| animal.at.is_finite() && is_free(animal.at)));
    }
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let start = random.below(bytes.len() + 1);
    let few = start..(start + random.below(5)).min(bytes.len());
    let is_numeric = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    let is_wordy = |byte: u8| byte.is_ascii_alphanumeric() || b"_.".contains(&byte);
    let number = random.pick(&Vec::from_iter(NUMBERS.split(' '))).as_bytes();
    let (range, with) = match random.below(20) {
        0..8 => (stretch(bytes, random, is_numeric), number.to_vec()),
        8 => (stretch(bytes, random, is_wordy), Vec::new()),
        9 | 10 => (stretch(bytes, random, is_wordy), bytes[stretch(bytes, random, is_wordy)].to_vec()),
        11 => (stretch(bytes, random, |byte| byte != b'\n'), Vec::new()),
        12 => {
            let line = stretch(bytes, random, |byte| byte != b'\n');
            (line.start..line.start, [&bytes[line], b"\n"].concat().repeat(random.pick(&[1, 1, 40])))
        }
        13 => (start..bytes.len(), Vec::new()),
        14 => (start..start, random.pick(&OPENINGS).repeat(random.pick(&[2, 70, 20_000])).into_bytes()),
        15 => (start..(start + 4).min(bytes.len()), random.pick(&WORDS).to_vec()),
        16 | 17 => (few, random.pick(&Vec::from_iter(SPLINTERS.chars())).to_string().into_bytes()),
        _ => (few.clone(), few.map(|_| random.below(256) as u8).collect()),
    };
    bytes.splice(range, with);
}

/// Any one of the longest runs of bytes that belong.
fn stretch(bytes: &[u8], random: &mut Random, belongs: impl Fn(u8) -> bool) -> Range<usize> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in bytes.chunk_by(|a, b| belongs(*a) == belongs(*b)) {
        runs.extend(belongs(run[0]).then_some(start..start + run.len()));
        start += run.len();
    }
    runs.get(random.below(runs.len())).cloned().unwrap_or_default()
}

/// The mutant round the first byte that differs.
fn difference(sample: &[u8], mutant: &[u8]) -> String {
    let at = sample.iter().zip(mutant).take_while(|(a, b)| a == b).count();
    format!("at byte {at}, {}", mutant[at.saturating_sub(60)..mutant.len().min(at + 60)].escape_ascii())
}
