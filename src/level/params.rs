//! Every parameter, declared once. The level file, `--set`, `thigmo params` and the window all read this list.

use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, suggest};
use crate::{navigation, units};

/// A whole set of parameter values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Preset {
    /// The 2019 paper's mouse: constant speed, no pauses, and it leaves a wall only for a target.
    Paper,
    /// Darts and pauses, corners, excursions, solid bodies and a daily rhythm.
    #[default]
    Wild,
    /// `Wild` fitted to six laboratory mice in an open field, and seen as a video tracker sees it.
    Lab,
}

impl Preset {
    pub(crate) const ALL: [Self; 3] = [Self::Wild, Self::Lab, Self::Paper];

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Paper => "The 2019 paper's mouse: constant speed, and it leaves a wall only for a target.",
            Self::Wild => "Darts and pauses, corners, excursions, solid bodies and a daily rhythm.",
            Self::Lab => "Fitted to six laboratory mice in an open field, with body sway and tracker noise.",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Wild => "wild",
            Self::Lab => "lab",
        }
    }
}

/// `wild`, under the file that `thigmo fit` wrote for the mice of docs/validation.md.
static LAB: LazyLock<Params> = LazyLock::new(|| {
    let mut params = Params::of(Preset::Wild);
    super::param_file::apply(include_str!("../../assets/lab.ron"), &mut params).expect("the built-in fit is sound");
    params
});

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let unknown =
            || Error::input(format!("there is no preset `{name}`; {}", suggest(name, Self::ALL.map(Self::name))));
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name)).ok_or_else(unknown)
    }
}

/// What kind of value a parameter takes, and within what range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number {
        unit: &'static str,
        min: f64,
        max: f64,
    },
    /// Seconds, which may be typed as `10min`.
    Duration {
        min: f64,
        max: f64,
    },
    /// The hour of the day, typed as `19:00`.
    Hour,
    Switch,
}

/// A parameter of the model or, with another `T`, a trait of a species.
pub struct Param<T = Params> {
    pub group: &'static str,
    pub name: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub meaning: &'static str,
    pub source: &'static str,
    /// A switch reads as 0 or 1.
    pub get: fn(&T) -> f64,
    pub put: fn(&mut T, f64),
}

trait Stored {
    fn from_number(number: f64) -> Self;
}

impl Stored for f64 {
    fn from_number(number: f64) -> Self {
        number
    }
}

impl Stored for bool {
    fn from_number(number: f64) -> Self {
        number != 0.0
    }
}

macro_rules! declare {
    ($($group:literal { $($name:ident: $type:ty = [$wild:expr, $paper:expr], $kind:expr, $label:literal, $meaning:literal, $source:expr;)* })*) => {
        /// A stored edit may be older than some of them.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Params {
            $($(#[doc = $meaning] pub $name: $type,)*)*
        }

        impl Params {
            pub fn of(preset: Preset) -> Self {
                match preset {
                    Preset::Wild => Self { $($($name: $wild,)*)* },
                    Preset::Paper => Self { $($($name: $paper,)*)* },
                    Preset::Lab => LAB.clone(),
                }
            }
        }

        pub const ALL: &[Param] = &[$($(Param {
            group: $group,
            name: stringify!($name),
            label: $label,
            kind: $kind,
            meaning: $meaning,
            source: $source,
            get: |params| f64::from(params.$name),
            put: |params, number| params.$name = Stored::from_number(number),
        },)*)*];
    };
}

pub(super) const fn number(unit: &'static str, min: f64, max: f64) -> Kind {
    Kind::Number { unit, min, max }
}

const fn duration(min: f64, max: f64) -> Kind {
    Kind::Duration { min, max }
}

pub(super) const SHARE: Kind = number("", 0.0, 1.0);
pub(super) const ASSUMED: &str = "assumption";
const PAPER: &str = "Sall et al. 2019 (value assumed)";
const NAVIGATOR: &str = "Jaafar and McKenzie 2008 (value assumed)";
const OPEN_FIELD: &str = "assumption, guided by open-field tracks";

// name: type = [wild, paper], kind and range, label, meaning, source.
declare! {
    "Time" {
        dt: f64 = [0.1, 0.1], duration(0.02, 3600.0), "Time step", "Simulated time per step.", PAPER;
        start_time: f64 = [19.0, 19.0], Kind::Hour, "Start at", "The hour at which the run starts. Night is from 19:00 to 07:00.", ASSUMED;
        start_day: f64 = [1.0, 1.0], number("", 1.0, 365.0), "Start on day", "The day of the year on which the run starts, for mating seasons.", ASSUMED;
    }
    "Body and senses" {
        speed_m_s: f64 = [0.25, 0.25], number("m/s", 0.001, 5.0), "Running speed", "Speed in the middle of a dart, on a straight course.", OPEN_FIELD;
        perception_m: f64 = [2.0, 2.0], number("m", 0.0, 100.0), "Perception", "How far a mouse perceives where no wall is in the way.", PAPER;
        body_length_m: f64 = [0.08, 0.08], number("m", 0.02, 0.5), "Body length", "Nose to rump. Mice meet when this far apart.", ASSUMED;
        solid_bodies: bool = [true, false], Kind::Switch, "Solid bodies", "Mice stop for each other and never overlap.", ASSUMED;
    }
    "Walls" {
        wall_gap_m: f64 = [0.03, 0.03], number("m", 0.005, 0.5), "Gap to the wall", "From a wall's face to the middle of a mouse that follows it.", OPEN_FIELD;
        running_gap_m: f64 = [0.005, 0.0], number("m", 0.0, 0.5), "Gap when running", "How much further from the wall it keeps at its running speed.", OPEN_FIELD;
        look_ahead_s: f64 = [0.18, 0.0], duration(0.0, 5.0), "Looking ahead", "It runs at the place by the wall that it would reach in this time, and so cuts corners. 0: it keeps exactly to its gap.", OPEN_FIELD;
        wobble_deg: f64 = [6.0, 0.0], number("°", 0.0, 45.0), "Wobble", "SD of the error in the direction of a stride along a wall.", OPEN_FIELD;
        round_corners: bool = [true, true], Kind::Switch, "Round corners", "Remember the wall's side and turn round outside corners. Off: Figure 4 as printed.", "reconstructed from Sall et al. 2019, Figure 6";
        affinity_weight: f64 = [1.0, 0.0], number("", 0.0, 5.0), "Terrain preference", "How strongly a terrain's affinity biases wandering. 0: not at all.", PAPER;
    }
    "Fuzzy navigator" {
        optimism: f64 = [0.5, 0.5], SHARE, "Optimism", "0: a heading is judged by the behaviour that likes it least. 1: by the one that likes it most.", NAVIGATOR;
        sensor_cell_m: f64 = [0.1, 0.1], number("m", 0.02, 100.0), "Sensor cell", "The navigator's unit of length, whatever the map's cells. It decides four times a cell.", NAVIGATOR;
        sensor_range_cells: f64 = [5.0, 5.0], number("cells", 3.0, 20.0), "Sensor range", "How many sensor cells ahead it sees.", "Jaafar and McKenzie 2008";
        sensor_noise: f64 = [0.1, 0.1], SHARE, "Sensor noise", "Each distance that it reads is wrong by up to this share.", NAVIGATOR;
        escape: bool = [true, true], Kind::Switch, "Escape routine", "Skirt the wall when the behaviours get no nearer to the goal.", "reconstructed from Jaafar and McKenzie 2008, Figure 5";
    }
    "Darts and pauses" {
        dart_s: f64 = [1.6, 1.6], duration(0.2, 600.0), "Dart", "Mean duration of a burst of running, if nothing stops it.", OPEN_FIELD;
        speed_up_s: f64 = [0.15, 0.15], duration(0.01, 5.0), "Speeding up", "Time to reach two thirds of running speed, and to stop from it.", OPEN_FIELD;
        pause_s: f64 = [0.45, 0.0], duration(0.0, 600.0), "Pause", "Mean duration of a pause between darts or shuffles. 0: constant speed.", OPEN_FIELD;
        shuffle_share: f64 = [0.3, 0.0], number("", 0.0, 0.95), "Shuffling", "Chance that a pause ends in a small, slow shift rather than a dart.", OPEN_FIELD;
        corner_stop_share: f64 = [0.35, 0.0], SHARE, "Corner stops", "Chance of stopping in an inside corner, or at the wall that ends an excursion.", OPEN_FIELD;
        corner_s: f64 = [1.8, 1.8], duration(0.1, 600.0), "Corner stay", "Mean time spent lingering in a corner.", OPEN_FIELD;
        turn_back_share: f64 = [0.06, 0.0], SHARE, "Turning back", "Chance that a dart goes back along the wall.", OPEN_FIELD;
        excursions_per_min: f64 = [7.0, 0.0], number("/min", 0.0, 300.0), "Excursions", "Trips into the open per minute of darting along a wall. Corners add more.", OPEN_FIELD;
        excursion_m: f64 = [0.4, 0.4], number("m", 0.02, 100.0), "Excursion length", "Mean distance gone on such a trip before making for a wall.", OPEN_FIELD;
        excursion_deg: f64 = [55.0, 55.0], number("°", 5.0, 90.0), "Excursion angle", "Mean angle to the wall at which such a trip starts.", OPEN_FIELD;
    }
    "Habituation" {
        novelty_speed: f64 = [0.0, 0.0], number("", 0.0, 5.0), "Hurry when new", "How much faster a mouse runs when it has just been put down. 0.5: half as fast again.", OPEN_FIELD;
        novelty_unrest: f64 = [0.0, 0.0], number("", 0.0, 20.0), "Unrest when new", "Its pauses are then divided by 1 plus this, and it shuffles and leaves the wall less.", OPEN_FIELD;
        habituation_s: f64 = [80.0, 80.0], duration(1.0, 86_400.0), "Habituation", "Time in which both fade by two thirds.", OPEN_FIELD;
    }
    "Differences between mice" {
        speed_spread: f64 = [0.15, 0.0], SHARE, "In speed", "SD between mice of running speed, as a share of its mean.", OPEN_FIELD;
        pause_spread: f64 = [0.15, 0.0], SHARE, "In pauses", "SD between mice of the length of pauses, as a share of its mean.", OPEN_FIELD;
        excursion_spread: f64 = [0.3, 0.0], SHARE, "In boldness", "SD between mice of the rate of excursions, as a share of its mean.", OPEN_FIELD;
        fidget_spread: f64 = [0.25, 0.0], SHARE, "In fidgeting", "SD between mice of wobble and sway, as a share of their means.", OPEN_FIELD;
        gap_spread: f64 = [0.08, 0.0], number("", 0.0, 0.3), "In the gap", "SD between mice of the gap to the wall, as a share of its mean.", OPEN_FIELD;
        novelty_spread: f64 = [0.4, 0.0], SHARE, "In hurry", "SD between mice of the hurry when new, as a share of its mean.", OPEN_FIELD;
    }
    "Tracking" {
        sway_m: f64 = [0.0, 0.0], number("m", 0.0, 0.1), "Body sway", "Mean size of the shifts of posture that are added to the places shown and written. 0: none.", OPEN_FIELD;
        tracker_noise_m: f64 = [0.0, 0.0], number("m", 0.0, 0.1), "Tracker noise", "Mean SD of the error that is added to each place shown and written. 0: none.", OPEN_FIELD;
    }
    "Meeting and mating" {
        sniff_s: f64 = [1.2, 0.0], duration(0.0, 60.0), "Sniffing", "Mean time for which two mice that meet sniff each other.", ASSUMED;
        retreat_share: f64 = [0.4, 0.4], SHARE, "Retreating", "Chance of turning back from a mouse in the way, rather than passing it.", ASSUMED;
        following_s: f64 = [6.0, 0.0], duration(0.0, 600.0), "Following", "How long the male follows the female before they mate.", ASSUMED;
        mating_s: f64 = [6.0, 2.0], duration(0.0, 600.0), "Mating", "How long mating lasts.", ASSUMED;
        male_recovery_s: f64 = [600.0, 600.0], duration(0.0, 604_800.0), "Male recovery", "How long a male has no wish to mate again.", ASSUMED;
    }
    "Food and sleep" {
        meal_interval_s: f64 = [240.0, 240.0], duration(1.0, 86_400.0), "Between meals", "Mean time from a meal until a well-fed mouse is hungry again.", ASSUMED;
        meal_s: f64 = [8.0, 8.0], duration(0.0, 3600.0), "Meal", "How long a meal lasts.", ASSUMED;
        meal_g: f64 = [0.5, 0.5], number("g", 0.01, 10.0), "Largest meal", "The most that a house mouse eats at once. Others eat in proportion to their daily food.", ASSUMED;
        food_supply: f64 = [1.0, 1.0], number("", 0.0, 100.0), "Food supply", "Multiplies the stock and renewal of all food. 0.5 halves it.", ASSUMED;
        smell_m: f64 = [4.0, 0.0], number("m", 0.0, 30.0), "Smell", "How far food is smelt, round corners too. 0: not at all.", ASSUMED;
        search_m: f64 = [15.0, 0.0], number("m", 0.0, 1000.0), "Search", "Mean distance that an underfed mouse goes to look for new food. 0: it only follows walls.", ASSUMED;
        familiar_m: f64 = [0.0, 0.0], number("m", 0.0, 10_000.0), "Known at the start", "The level's mice start by remembering the food and nests this near.", ASSUMED;
        awake_night_share: f64 = [0.7, 1.0], SHARE, "Awake at night", "Share of the night spent awake.", ASSUMED;
        awake_day_share: f64 = [0.08, 1.0], SHARE, "Awake by day", "Share of the day spent awake.", ASSUMED;
        sleep_cycle_s: f64 = [3600.0, 3600.0], duration(60.0, 86_400.0), "Sleep cycle", "Mean length of one spell awake plus one asleep.", ASSUMED;
    }
    "Young and genes" {
        suckling_s: f64 = [600.0, 600.0], duration(1.0, 3600.0), "Suckling", "How long a mother stays with her pups each time.", ASSUMED;
        suckling_interval_s: f64 = [3600.0, 3600.0], duration(60.0, 43_200.0), "Between sucklings", "How long she stays away before she wants to go back.", ASSUMED;
        dispersal_share: f64 = [0.5, 0.0], SHARE, "Dispersers", "Chance that an animal leaves its birthplace on maturing.", ASSUMED;
        loci: f64 = [10.0, 10.0], number("", 0.0, 100.0), "Loci", "How many unlinked, neutral loci a founder has.", PAPER;
        alleles: f64 = [8.0, 8.0], number("", 1.0, 500.0), "Alleles", "How many equally common alleles founders draw from at each locus.", PAPER;
        mutation_share: f64 = [0.0, 0.0], SHARE, "Mutation", "Chance that an inherited allele steps one up or down, as a microsatellite does.", ASSUMED;
    }
    "Social life" {
        territory_m: f64 = [3.0, 0.0], number("m", 0.0, 100.0), "Territory", "An adult male chases others that come this near his nest. 0: never.", ASSUMED;
        scent_s: f64 = [1800.0, 0.0], duration(0.0, 604_800.0), "Scent marks", "Mean life of the marks by which males trail a receptive female. 0: no marks.", ASSUMED;
    }
    "Danger" {
        hide_s: f64 = [60.0, 60.0], duration(1.0, 3600.0), "Hiding", "Mean time for which a mouse stays still after fleeing.", ASSUMED;
        cats_hunt: bool = [true, true], Kind::Switch, "Cats hunt", "Off: the level's cats only sleep.", ASSUMED;
        cat_sight_m: f64 = [4.0, 4.0], number("m", 0.0, 30.0), "Cat's sight", "How far a cat spots a mouse that is neither behind a wall nor under cover.", ASSUMED;
        cat_success_share: f64 = [0.1, 0.1], SHARE, "Cat's success", "Chance that a stalked mouse does not notice in time.", ASSUMED;
        cat_rest_s: f64 = [7200.0, 7200.0], duration(10.0, 604_800.0), "Cat's rest", "Mean time for which a cat rests after a hunt.", ASSUMED;
        cat_range_m: f64 = [40.0, 40.0], number("m", 1.0, 2000.0), "Cat's range", "How far from its home a cat patrols.", ASSUMED;
        trap_shyness: f64 = [0.3, 0.3], number("", -1.0, 1.0), "Trap-shyness", "Share by which a mouse that has been trapped is less likely to go in again. Below 0: trap-happy.", ASSUMED;
    }
    "Contacts" {
        contacts: bool = [true, false], Kind::Switch, "Count contacts", "Record contacts between rodents, and between rodents and people.", ASSUMED;
        place_m: f64 = [2.0, 2.0], number("m", 0.1, 20.0), "Place", "The side of the squares, split by walls, that count as one place.", ASSUMED;
        contact_window_s: f64 = [3600.0, 3600.0], duration(0.0, 604_800.0), "Shared-place window", "Two that use a place within this time of each other have a contact.", ASSUMED;
    }
}

impl Param {
    pub fn named(name: &str) -> Result<&'static Self> {
        Self::among(ALL, name, "parameter")
    }
}

impl<T> Param<T> {
    pub(super) fn among<'a>(list: &'a [Self], name: &str, noun: &str) -> Result<&'a Self> {
        list.iter().find(|param| param.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let way_out = suggest(name, list.iter().map(|param| param.name));
            Error::input(format!("there is no {noun} `{name}`; {way_out}"))
        })
    }

    pub(super) fn check(&self, values: &T) -> Result<()> {
        self.parse(&self.text((self.get)(values))).map(drop)
    }

    pub fn range(&self) -> std::ops::RangeInclusive<f64> {
        match self.kind {
            Kind::Number { min, max, .. } | Kind::Duration { min, max } => min..=max,
            Kind::Hour => 0.0..=24.0,
            Kind::Switch => 0.0..=1.0,
        }
    }

    /// The value as a user would type it. `parse` reads it back exactly.
    pub fn text(&self, value: f64) -> String {
        match self.kind {
            Kind::Duration { .. } => units::duration_text(value),
            Kind::Hour if units::parse_hour(&units::hour_text(value)) == Some(value) => units::hour_text(value),
            Kind::Switch => (value != 0.0).to_string(),
            _ => value.to_string(),
        }
    }

    pub fn range_text(&self) -> String {
        match self.kind {
            Kind::Number { unit, min, max } => format!("{min} to {max} {unit}").trim_end().into(),
            Kind::Duration { min, max } => format!("{} to {}", self.text(min), self.text(max)),
            Kind::Hour => "00:00 to 24:00".into(),
            Kind::Switch => "true or false".into(),
        }
    }

    pub fn parse(&self, text: &str) -> Result<f64> {
        let value = match self.kind {
            Kind::Number { unit, .. } => units::parse_number(text.trim().trim_end_matches(unit)),
            Kind::Duration { .. } => units::parse_duration(text).ok(),
            Kind::Hour => units::parse_hour(text),
            Kind::Switch => match text.trim().to_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(1.0),
                "false" | "off" | "no" | "0" => Some(0.0),
                _ => None,
            },
        };
        let refusal = || Error::input(format!("`{}` cannot be `{text}`; use {}", self.name, self.range_text()));
        value.filter(|value| self.range().contains(value)).ok_or_else(refusal)
    }
}

impl Default for Params {
    fn default() -> Self {
        Self::of(Preset::default())
    }
}

impl Params {
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        let param = Param::named(name)?;
        (param.put)(self, param.parse(text)?);
        Ok(())
    }

    pub fn navigation(&self) -> navigation::Settings {
        navigation::Settings {
            cell_m: self.sensor_cell_m,
            range_cells: self.sensor_range_cells as f32,
            noise: self.sensor_noise as f32,
            optimism: self.optimism as f32,
            escape: self.escape,
            speed_m_s: self.speed_m_s,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        ALL.iter().try_for_each(|param| param.check(self))
    }

    /// Takes the new preset's value for each parameter on which the two differ.
    pub fn adopt(&mut self, old: Preset, new: Preset) {
        let (old, new) = (Self::of(old), Self::of(new));
        for param in ALL {
            let value = (param.get)(&new);
            if (param.get)(&old) != value {
                (param.put)(self, value);
            }
        }
    }
}
