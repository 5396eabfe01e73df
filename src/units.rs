//! Durations, hours and lengths, as people type and read them.

use crate::error::{Error, Result};

pub(crate) const DAY_S: f64 = 86_400.0;
const MAX_DURATION_S: f64 = 100.0 * 365.0 * DAY_S;

/// Simulated time is counted in whole microseconds, so that sums of steps never drift.
pub(crate) fn micros(seconds: f64) -> u64 {
    (seconds * 1e6).round() as u64
}

pub(crate) fn seconds(micros: u64) -> f64 {
    micros as f64 / 1e6
}

/// A finite number, with a decimal point or a decimal comma.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim();
    // "1,000" is a thousand in English and one in French.
    let ambiguous = text.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && !["0", "-0"].contains(&whole));
    text.replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite() && !ambiguous)
}

/// A count, also as `3.0`, which is how pandas and spreadsheets may save one.
pub(crate) fn whole_number(text: &str) -> Option<u32> {
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(number);
    parse_number(text).filter(is_whole).map(|number| number as u32)
}

/// Metres from `2.5m`, `40cm`, `5mm` or `1km`. A bare number is in units of which `bare_per_m` make a metre.
pub(crate) fn parse_length(text: &str, bare_per_m: f64) -> Option<f64> {
    let units = [("mm", 1000.0), ("cm", 100.0), ("km", 0.001), ("m", 1.0)];
    let in_unit = units.into_iter().find_map(|(unit, per_m)| Some((text.trim().strip_suffix(unit)?, per_m)));
    let (number, per_m) = in_unit.unwrap_or((text, bare_per_m));
    Some(parse_number(number)? / per_m).filter(|length_m| length_m.is_finite())
}

/// Seconds from `0.1s`, `10min`, `2h` or `120d`. A bare number is seconds.
pub(crate) fn parse_duration(text: &str) -> Result<f64> {
    let lower = text.trim().to_lowercase();
    let number = lower.trim_end_matches(char::is_alphabetic);
    let unit_s = match &lower[number.len()..] {
        "ms" => Some(0.001),
        "" | "s" | "sec" | "second" | "seconds" => Some(1.0),
        "min" | "mins" | "minute" | "minutes" => Some(60.0),
        "h" | "hr" | "hour" | "hours" => Some(3600.0),
        "d" | "day" | "days" => Some(DAY_S),
        "w" | "week" | "weeks" => Some(7.0 * DAY_S),
        "y" | "yr" | "year" | "years" => Some(365.0 * DAY_S),
        _ => None,
    };
    match parse_number(number).zip(unit_s).map(|(number, unit_s)| number * unit_s) {
        Some(total_s) if (0.0..=MAX_DURATION_S).contains(&total_s) => Ok(total_s),
        Some(_) => Err(Error::input(format!("the duration `{text}` is not between 0 and 100 years"))),
        None => Err(Error::input(format!("`{text}` is not a duration; write it like 0.1s, 10min, 2h or 120d"))),
    }
}

/// The shortest exact form that `parse_duration` reads back.
pub(crate) fn duration_text(total_s: f64) -> String {
    let whole = [(DAY_S, "d"), (3600.0, "h"), (60.0, "min")]
        .into_iter()
        .find(|(unit_s, _)| total_s > 0.0 && total_s % unit_s == 0.0);
    let (unit_s, unit) = whole.unwrap_or((1.0, "s"));
    format!("{}{unit}", total_s / unit_s)
}

/// A length of time in one fitting unit, to two or three figures: `45 s`, `2.5 h`, `120 d`.
pub(crate) fn span_text(total_s: f64) -> String {
    let units = [(DAY_S, "d"), (3600.0, "h"), (60.0, "min")];
    let (unit_s, unit) = units.into_iter().find(|(unit_s, _)| total_s >= *unit_s).unwrap_or((1.0, "s"));
    format!("{} {unit}", trimmed(total_s / unit_s, usize::from(total_s < 10.0 * unit_s)))
}

/// Simulated seconds in a second: `0.25×`, `60×`, `2 d/s`.
pub(crate) fn speed_text(speed: f64) -> String {
    match speed {
        f64::INFINITY => "max".into(),
        3600.0.. => format!("{}/s", span_text(speed)),
        _ => format!("{}×", trimmed(speed, if speed < 10.0 { 2 } else { 0 })),
    }
}

/// Hours from `19:30`, `19h30` or `19.5`.
pub(crate) fn parse_hour(text: &str) -> Option<f64> {
    let Some((hours, minutes)) = text.trim().split_once([':', 'h']) else {
        return parse_number(text);
    };
    let minutes = if minutes.is_empty() { 0 } else { minutes.parse::<u8>().ok().filter(|minutes| *minutes < 60)? };
    Some(f64::from(hours.parse::<u8>().ok()?) + f64::from(minutes) / 60.0)
}

pub(crate) fn hour_text(hour: f64) -> String {
    let minutes = (hour * 60.0 + 1e-6) as u64;
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}

/// Time since the start, as on a stopwatch: `1:05.3`, `2:10:00`, `3 d 2:10:00`.
pub(crate) fn stopwatch_text(total_s: f64) -> String {
    let tenths = (total_s * 10.0 + 1e-6) as u64;
    let (s, min, h, d) = (tenths / 10 % 60, tenths / 600 % 60, tenths / 36_000 % 24, tenths / 864_000);
    match (d, h) {
        (0, 0) => format!("{min}:{s:02}.{}", tenths % 10),
        (0, _) => format!("{h}:{min:02}:{s:02}"),
        _ => format!("{d} d {h}:{min:02}:{s:02}"),
    }
}

/// Reads back `stopwatch_text`, or any duration.
pub(crate) fn parse_stopwatch(text: &str) -> Option<f64> {
    let (days, clock) = text.split_once(" d ").unwrap_or(("0", text));
    let count = |part: &str| parse_number(part).filter(|count| count.is_sign_positive());
    let clock_s = clock.split(':').try_fold(0.0, |sum_s, part| Some(sum_s * 60.0 + count(part)?));
    let total_s = clock_s.zip(count(days)).map(|(clock_s, days)| days * DAY_S + clock_s);
    total_s.filter(|total_s| *total_s <= MAX_DURATION_S).or(parse_duration(text).ok())
}

/// A number without the zeros that would pad it to `decimals`.
pub(crate) fn trimmed(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

pub(crate) fn length_text(length_m: f64) -> String {
    match length_m {
        ..0.9995 => format!("{} cm", trimmed(length_m * 100.0, 1)),
        ..1000.0 => format!("{} m", trimmed(length_m, 2)),
        _ => format!("{} km", trimmed(length_m / 1000.0, 2)),
    }
}
