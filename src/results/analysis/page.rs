//! `report.html`: the figures of one group of animals, or of two side by side.

use image::RgbImage;

use super::Analysis;
use crate::analysis::{Bands, DECADES, Distribution, Figures, FloorPlan, Group, Measures, Method, Occupancy, columns};
use crate::report::statistics::Summary;
use crate::report::{Chart, Html, Mark, Page, Series, Table, data_url, escape, heat_colour, number, series_colour};
use crate::units::{length_text, trimmed};

// Of each group. The tables beside the report hold every animal.
const MOST_PATHS: usize = 12;
const MOST_ROWS: usize = 200;
const MOST_PATH_SAMPLES: usize = 3000;
const MOST_REMARKS: usize = 30;
const PATH_PX: u32 = 400;

/// Each group's occupancy map, and the share of time in a square of the darkest colour.
pub(super) struct Maps<'a> {
    pub(super) pictures: &'a [RgbImage],
    pub(super) darkest: f64,
    pub(super) square_m: f64,
}

pub(super) fn report(analysis: &Analysis, maps: &Maps) -> String {
    let Analysis { level, groups, remarks, .. } = analysis;
    let names = Vec::from_iter(groups.iter().map(|group| group.name.as_str())).join(" against ");
    let mut page = Page::new(&format!("{}: {names}", level.name));
    page.paragraph(&Vec::from_iter(groups.iter().map(introduction)).join(" "));
    page.heading("Figures");
    figures(&mut page, analysis);
    page.figures(320, (0..Figures::ALL.len()).map(|index| figure_chart(groups, index)));
    page.note("Each small dot is an animal. The large one is the mean, with its 95% confidence interval.");
    page.heading("Distributions");
    page.figures(320, Distribution::ALL.map(|of| distribution_chart(groups, of)));
    page.note("Every animal counts alike. The last bar also holds all that lies beyond it.");
    page.heading("Where the time was spent");
    let pictures = groups.iter().zip(maps.pictures);
    page.figures(420, pictures.map(|(group, picture)| Html::figure(&group.name, map_picture(picture, &group.name))));
    colour_key(&mut page, analysis, maps);
    page.heading("Each animal");
    let plan = FloorPlan::of(level.map(), PATH_PX);
    groups.iter().enumerate().for_each(|(nth, group)| animals(&mut page, analysis, group, nth, &plan));
    page.heading("Method").list(method(analysis.method, analysis.bands));
    if !remarks.is_empty() {
        page.subheading("Notes on these tracks").list(remarks.iter().take(MOST_REMARKS));
    }
    page.note(concat!(
        "Made by thigmo ",
        env!("CARGO_PKG_VERSION"),
        ". The same numbers are in the CSV files beside it."
    ));
    page.finish()
}

fn introduction(group: &Group) -> String {
    let each_s = Summary::of(group.animals.iter().map(|animal| animal.samples.tracked_s())).mean;
    match group.animals.len() {
        1 => format!("The group “{}” is one animal, followed for {}.", group.name, time_text(each_s)),
        count => {
            format!("The group “{}” has {count} animals, followed for {} on average.", group.name, time_text(each_s))
        }
    }
}

fn time_text(time_s: f64) -> String {
    match time_s {
        ..120.0 => format!("{} s", trimmed(time_s, 1)),
        ..7200.0 => format!("{} min", trimmed(time_s / 60.0, 1)),
        _ => format!("{} h", trimmed(time_s / 3600.0, 1)),
    }
}

fn figures(page: &mut Page, analysis: &Analysis) {
    let labels = columns(analysis.level).into_iter().map(|(_, label)| label).enumerate();
    let [one, other] = analysis.groups else {
        let mut table = Table::new(["", "Mean (95% CI)", "SD", "Animals"]);
        for (index, label) in labels {
            let all = Summary::of(analysis.groups[0].column(index));
            table.row([label, all.estimate().text(), number(all.sd), all.count.to_string()]);
        }
        page.table(table);
        return;
    };
    let mut table = Table::new(["Mean ± SD", &one.name, &other.name, "Difference (95% CI)", "Effect size (95% CI)"]);
    let spread = |all: Summary| match all.count {
        0 | 1 => number(all.mean),
        _ => format!("{} ± {}", number(all.mean), number(all.sd)),
    };
    for (index, label) in labels {
        let [a, b] = [one, other].map(|group| Summary::of(group.column(index)));
        table.row([label, spread(a), spread(b), a.minus(b).text(), a.effect_size(b).text()]);
    }
    page.table(table).note(&format!(
        "Differences are “{}” less “{}”, with Welch's interval. The effect size is Hedges' g: the difference in standard \
         deviations between animals. By convention 0.2 is small and 0.8 large. A dash means too few animals, or no \
         spread. Intervals are not corrected for the number of figures, and take animals to be independent.",
        one.name, other.name
    ));
}

fn figure_chart(groups: &[Group], index: usize) -> Html {
    let mut chart = Chart::new(Figures::ALL[index].label, "", "");
    chart.categories = groups.iter().map(|group| group.name.clone()).collect();
    chart.from_zero = true;
    for (nth, group) in groups.iter().enumerate() {
        // Steps of the golden ratio spread the dots evenly, however many there are.
        let dot = |(animal, value)| (nth as f64 - 0.25 * (animal as f64 * 0.618).fract(), value);
        let mean = Summary::of(group.column(index)).estimate().at(nth as f64 + 0.15);
        chart.series.push(Series::new("", nth, Mark::Dots, group.column(index).take(MOST_ROWS).enumerate().map(dot)));
        chart.series.push(Series::new("", nth, Mark::Points, [mean]));
    }
    chart.figure()
}

fn distribution_chart(groups: &[Group], of: Distribution) -> Html {
    let ([_, title, unit, counted], bins) = (of.words(), of.bins(groups));
    let bars = |(nth, group): (usize, &Group)| {
        Series::new(&group.name, nth, Mark::Bars { width: bins.width }, bins.shares(group))
    };
    Chart { series: groups.iter().enumerate().map(bars).collect(), ..Chart::new(title, unit, counted) }.figure()
}

fn map_picture(picture: &RgbImage, whose: &str) -> String {
    format!("<img class=\"map\" alt=\"Where {} spent the time\" src=\"{}\">", escape(whose), data_url(picture))
}

fn colour_key(page: &mut Page, analysis: &Analysis, maps: &Maps) {
    let shades = (0..=6).map(|shade| heat_colour(f64::from(shade) / 6.0)).map(|[r, g, b]| format!("rgb({r},{g},{b})"));
    let [least, most] = [libm::pow(10.0, -DECADES), 1.0].map(|share| number(100.0 * share * maps.darkest));
    page.markup(format_args!(
        "<p class=\"note\">{least}% or less <span class=\"ramp\" style=\"background:linear-gradient(to right,{})\"></span> \
         {most}%</p>\n",
        Vec::from_iter(shades).join(",")
    ));
    let [width, height] = analysis.level.map().size_m().to_array().map(length_text);
    page.note(&format!(
        "The share of time in each square of {}, on a logarithmic scale. White was never visited. The map is {width} by \
         {height}, with north up.",
        length_text(maps.square_m)
    ));
}

fn animals(page: &mut Page, analysis: &Analysis, group: &Group, nth: usize, plan: &FloorPlan) {
    page.subheading(&group.name);
    let mut table = Table::new(["Animal"].into_iter().chain(Figures::ALL.map(|figure| figure.label)));
    for animal in group.animals.iter().take(MOST_ROWS) {
        let figures = animal.values[..Figures::ALL.len()].iter().copied().map(number);
        table.row([animal.name.clone()].into_iter().chain(figures));
    }
    let ground = data_url(&plan.picture);
    let portrait = |animal: &Measures| {
        let occupancy = Occupancy::of(std::slice::from_ref(animal), analysis.level.map());
        let heat = map_picture(&occupancy.picture(plan, occupancy.most()), &animal.name);
        let path = path(animal, plan, &ground, series_colour(nth));
        Html::figure(&animal.name, format_args!("<div class=\"pair\">{path}{heat}</div>"))
    };
    page.table(table).figures(320, group.animals.iter().take(MOST_PATHS).map(portrait));
    page.note(&format!(
        "Each path, for its first {} at most, and where the time was spent, on a scale of its own.{}",
        time_text(MOST_PATH_SAMPLES as f64 * analysis.method.step_s),
        if group.animals.len() > MOST_PATHS { " Only the first animals are shown; animals.csv has all." } else { "" }
    ));
}

fn path(animal: &Measures, plan: &FloorPlan, ground: &str, colour: &str) -> String {
    let mut line = String::new();
    let places = &animal.samples.places;
    for stretch in places[..places.len().min(MOST_PATH_SAMPLES)].split(Option::is_none) {
        for (nth, at) in stretch.iter().flatten().map(|&at| plan.pixel(at)).enumerate() {
            line += &format!("{}{:.0} {:.0}", if nth == 0 { 'M' } else { 'L' }, at.x, at.y);
        }
    }
    let (width, height) = plan.picture.dimensions();
    format!(
        "<svg class=\"map\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"The path of {}\">\
         <image href=\"{ground}\" width=\"{width}\" height=\"{height}\"/>\
         <path d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.3\" stroke-linejoin=\"round\"/></svg>",
        escape(&animal.name)
    )
}

fn method(method: Method, bands: Bands) -> [String; 5] {
    let Method { skip_s, jump_m, step_s, max_gap_s, pause_m_s } = method;
    let [jump, wall, corner, centre] = [jump_m, bands.wall_m, bands.corner_m, bands.centre_m].map(length_text);
    let [skip_s, step_s, max_gap_s] = [skip_s, step_s, max_gap_s].map(|time_s| trimmed(time_s, 3));
    [
        format!(
            "A tracker's rows are cleaned: the first {skip_s} s go, and so does any row more than {jump} from the median \
             of the five round it. Tracks straight from a simulation have no jumps, and keep every row."
        ),
        format!("Every track is resampled linearly each {step_s} s. Gaps longer than {max_gap_s} s are left out."),
        format!(
            "Speed is a step's length over {step_s} s. Successive steps under {pause_m_s} m/s make a pause, and the \
             others a bout."
        ),
        format!(
            "A sample is by a wall within {wall} of one, in a corner within {corner} of two that meet, and in the centre \
             beyond {centre} from all. Starting in the centre or in a zone is no entry."
        ),
        "A turn is the change of direction between two successive moving steps. The mean is of its size.".into(),
    ]
}
