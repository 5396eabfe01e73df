//! What a run tells of lives, contacts, captures and food: plain data for tables, plots and pictures.

use serde::{Deserialize, Serialize};

use super::genes::Genome;
use super::rodent::AgentId;
use super::words::{padded, words};
use crate::level::{Sex, SpeciesId};
use crate::map::Point;

words! {
    pub Stage {
        /// In the nest, until weaning.
        Pup = "pup",
        Juvenile = "juvenile",
        Adult = "adult",
    }
}

words! {
    /// How an animal came into the run.
    pub Entry {
        Founder = "founder",
        Born = "born",
        Immigrant = "immigrant",
    }
}

words! {
    /// How an animal left the run. All but the last are causes of death.
    pub Fate {
        /// The hazard that stands for disease, accidents and all else that the model leaves out.
        Natural = "natural",
        OldAge = "old_age",
        Starvation = "starvation",
        PupLoss = "pup_loss",
        /// A pup whose mother died, or no longer suckled it.
        Neglect = "neglect",
        Cat = "cat",
        Trap = "trap",
        Emigrated = "emigrated",
    }
}

words! {
    /// What shares the map with the rodents.
    pub Role {
        Cat = "cat",
        Person = "person",
        Vehicle = "vehicle",
    }
}

/// One rodent's life, to its end or so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Biography {
    pub id: AgentId,
    pub species: SpeciesId,
    pub sex: Sex,
    pub stage: Stage,
    pub mother: Option<AgentId>,
    pub father: Option<AgentId>,
    /// Below 0 for one that was born before the start.
    pub born_s: f64,
    pub entry: Entry,
    pub entered_s: f64,
    pub end: Option<(f64, Fate)>,
    pub litters: u32,
    pub pups: u32,
    pub captures: u32,
    pub travelled_m: f64,
    pub eaten_g: f64,
    /// The 95% ellipse (Jennrich and Turner 1969) of its places since it last settled. `None` if they are too few.
    pub home_range_m2: Option<f64>,
    /// From where it was born, or came into the run, to the middle of that range.
    pub dispersal_m: Option<f64>,
    pub genome: Genome,
}

/// Two individuals in one place. A pair has at most one of each kind in each hour of the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub t_s: f64,
    /// A rodent; of two, the one with the lower number.
    pub id: AgentId,
    pub species: SpeciesId,
    pub other: AgentId,
    /// `None` for a person.
    pub other_species: Option<SpeciesId>,
    /// At the same time; otherwise one after the other, within `contact_window_s`.
    pub direct: bool,
    pub at: Point,
}

impl Contact {
    /// The columns of `Tally::contacts`.
    pub const KINDS: [&str; 4] = ["rodent_direct", "rodent_shared_place", "human_direct", "human_shared_place"];

    /// The places in `KINDS` of the direct and the shared-place contacts with people, or else between rodents.
    pub fn kinds(with_people: bool) -> [usize; 2] {
        [0, 1].map(|nth| 2 * usize::from(with_people) + nth)
    }

    pub fn kind(&self) -> usize {
        Self::kinds(self.other_species.is_none())[usize::from(!self.direct)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    pub t_s: f64,
    pub id: AgentId,
    pub species: SpeciesId,
    pub sex: Sex,
    pub stage: Stage,
    /// The trap's `Site::number`.
    pub trap: u32,
    pub session: u32,
    pub occasion: u32,
    pub recapture: bool,
    pub killed: bool,
    pub at: Point,
}

/// What the last tick added, oldest first. The next tick clears it.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub ended: Vec<Biography>,
    pub contacts: Vec<Contact>,
    pub captures: Vec<Capture>,
}

/// Sums since the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub births: u64,
    pub arrivals: u64,
    /// By `Fate`.
    #[serde(deserialize_with = "padded")]
    pub fates: [u64; Fate::ALL.len()],
    pub captures: u64,
    /// By the hour of the day, and then by `Contact::kind`.
    pub contacts: [[u64; Contact::KINDS.len()]; 24],
    pub eaten_g: f64,
    /// What renewal has added to the food, up to each patch's last meal.
    pub(super) renewed_g: f64,
    /// The sum, over time, of the rodents alive.
    pub rodent_days: f64,
}

impl Tally {
    pub fn deaths(&self) -> u64 {
        self.fates.iter().sum::<u64>() - self.fates[Fate::Emigrated as usize]
    }
}

/// The living rodents at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Headcount {
    /// By `SpeciesId`, for each of the level's species.
    pub species: Vec<SpeciesCount>,
    /// By place in `Desire::ALL`. Pups are left out.
    #[serde(deserialize_with = "padded")]
    pub desires: [u32; super::Desire::ALL.len()],
    /// All the food that there is, and all that renewal has added since the start.
    pub food_g: f64,
    pub renewed_g: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpeciesCount {
    /// By `Stage`.
    pub females: [u32; Stage::ALL.len()],
    pub males: [u32; Stage::ALL.len()],
    pub pregnant: u32,
    /// The share of loci with two different alleles, and the share that allele frequencies would give with random mating.
    pub observed_heterozygosity: Option<f64>,
    pub expected_heterozygosity: Option<f64>,
}

impl SpeciesCount {
    pub fn total(&self) -> u32 {
        self.females.iter().chain(&self.males).sum()
    }
}

/// A cat, person or vehicle at one instant. They are numbered in the same series as the rodents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub id: AgentId,
    pub role: Role,
    pub at: Point,
    /// A unit vector.
    pub facing: Point,
    /// Its word in the `motion` column: `asleep`, `still`, `walking`, `stalking` or `driving`.
    pub motion: &'static str,
    /// The mouse that a cat stalks.
    pub prey: Option<AgentId>,
    /// The level's thing that put it here.
    pub origin: usize,
}

/// A patch of food, a nest, a trap or an exit, at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// Counts from 1 among those of its kind.
    pub number: u32,
    /// The level's thing that put it here. One thing may be many traps.
    pub origin: usize,
    pub at: Point,
    pub status: SiteStatus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SiteStatus {
    Food {
        stock_g: f64,
        capacity_g: f64,
    },
    Nest,
    /// `sprung`: it has caught an animal, and has not yet been checked.
    Trap {
        set: bool,
        sprung: bool,
        captures: u32,
    },
    Exit,
}

/// The first rodent to set foot in a building.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstArrival {
    pub t_s: f64,
    pub id: AgentId,
    pub species: SpeciesId,
    pub at: Point,
}

/// Contacts since the start, by the square in which they happened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RiskMap {
    /// The squares start at the map's bottom-left corner, and their side is a whole number of cells.
    pub side_m: f64,
    pub columns: usize,
    pub rows: usize,
    /// Column, row and the count of each `Contact::kind`, for the squares that have any, row by row.
    pub squares: Vec<(usize, usize, [u32; Contact::KINDS.len()])>,
}

impl RiskMap {
    /// A square's contacts with people, or else between rodents.
    pub fn total(counts: &[u32; Contact::KINDS.len()], with_people: bool) -> u32 {
        Contact::kinds(with_people).into_iter().fold(0, |sum, kind| sum.saturating_add(counts[kind]))
    }
}

/// What the inspector tells of a rodent's life, beyond its `Biography`.
#[derive(Clone, Debug, PartialEq)]
pub struct Household {
    pub biography: Biography,
    /// From 0, at which it starves, to 1.
    pub energy_share: f64,
    /// Its nest, or the place where it has made one.
    pub home: Option<Point>,
    /// The food that it remembers, with what each last gave as a share of a full meal; and its average over all meals.
    pub known_food: Vec<(Point, f64)>,
    pub average_yield: f64,
    /// The rest of the way to its target.
    pub route: Vec<Point>,
    /// Those of its family that are alive: what each is to it (`mother`, `father`, `sibling`, `offspring`), and its number.
    pub family: Vec<(&'static str, AgentId)>,
}
