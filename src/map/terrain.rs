//! What a cell can be made of.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// What a terrain does to an animal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Passage {
    #[default]
    Ground,
    /// Stops movement and sight.
    Wall,
    /// A way through a wall that only a mouse fits.
    Hole,
    /// Passable shelter.
    Cover,
}

/// What a terrain is to people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    #[default]
    Outdoors,
    /// Cells of it that touch make up one building.
    Indoors,
    /// Vehicles keep to it.
    Road,
}

/// A place in a map's list of terrains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TerrainId(pub u8);

/// Every map's list starts with the standard terrains, so these hold everywhere.
impl TerrainId {
    pub const OPEN: Self = Self(0);
    pub const WALL: Self = Self(1);
    pub const HOLE: Self = Self(2);
    pub const ROOM: Self = Self(4);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terrain {
    /// Stands for it in a level's map.
    pub letter: char,
    pub name: String,
    pub passage: Passage,
    #[serde(default)]
    pub setting: Setting,
    /// How much mice like it, from 0 to 1.
    pub affinity: f64,
    /// sRGB.
    pub colour: [u8; 3],
}

impl Terrain {
    pub const MAX_PER_MAP: usize = 90;
    /// The passage of this many standard terrains, the first, cannot be changed.
    pub const FIXED: usize = 3;

    pub fn standard() -> Vec<Self> {
        use Passage::*;
        [
            ('.', "open ground", Ground, 0.5, [238, 232, 218]),
            ('#', "wall", Wall, 0.0, [62, 66, 76]),
            ('o', "hole", Hole, 0.5, [201, 178, 148]),
            ('c', "cover", Cover, 1.0, [168, 196, 146]),
            ('r', "room", Ground, 0.7, [247, 233, 208]),
            ('s', "shop", Ground, 0.8, [236, 217, 224]),
            ('e', "enclosure", Ground, 0.5, [232, 226, 206]),
            ('=', "street", Ground, 0.15, [208, 208, 210]),
            ('g', "garden", Ground, 0.5, [216, 228, 194]),
            ('f', "furniture", Wall, 0.0, [166, 128, 94]),
            ('b', "block", Wall, 0.0, [140, 144, 150]),
        ]
        .map(|(letter, name, passage, affinity, colour)| {
            let setting = match letter {
                'r' | 's' => Setting::Indoors,
                '=' => Setting::Road,
                _ => Setting::Outdoors,
            };
            Self { letter, name: name.into(), passage, setting, affinity, colour }
        })
        .into()
    }

    /// Ordinary ground with a letter and a pale colour that `others` do not use, if they leave room for it.
    pub fn added_to(others: &[Self], name: &str) -> Option<Self> {
        let mut letters = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain("!$%&()*+,-/:;<>?@[]^_{|}~".chars());
        let letter = letters.find(|&letter| others.iter().all(|other| other.letter != letter))?;
        // Steps of the golden angle keep successive hues apart.
        let hue = others.len() as f64 * 2.399_963;
        let colour = [0.0, 2.094, 4.189].map(|shift| (219.0 + 22.0 * libm::cos(hue + shift)) as u8);
        (others.len() < Self::MAX_PER_MAP).then(|| Self {
            letter,
            name: name.into(),
            passage: Passage::Ground,
            setting: Setting::Outdoors,
            affinity: 0.5,
            colour,
        })
    }

    /// From `#rrggbb`.
    pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.chars().all(|digit| digit.is_ascii_hexdigit()))?;
        let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([r, g, b])
    }

    /// Refuses a list that a map could not use, or that a level file could not hold.
    pub fn check_list(terrains: &[Self]) -> Result<()> {
        let refuse = |cause: String| Err(Error::input(cause));
        let standard = Self::standard();
        if terrains.len() > Self::MAX_PER_MAP {
            return refuse(format!("there are more terrains than the limit of {}", Self::MAX_PER_MAP));
        }
        if !terrains
            .iter()
            .take(standard.len())
            .map(|terrain| terrain.letter)
            .eq(standard.iter().map(|terrain| terrain.letter))
        {
            return refuse("the standard terrains and their letters must stay".into());
        }
        if terrains[..Self::FIXED].iter().zip(&standard).any(|(terrain, standard)| terrain.passage != standard.passage)
        {
            return refuse("the passage of `.`, `#` and `o` is fixed; add a terrain with another letter".into());
        }
        for (index, Self { letter, name, affinity, .. }) in terrains.iter().enumerate() {
            let needs_escaping = letter.is_whitespace() || letter.is_control() || "\"\\'".contains(*letter);
            if needs_escaping || terrains[..index].iter().any(|other| other.letter == *letter) {
                return refuse(format!("{name} cannot have the letter {letter:?}; choose another"));
            }
            if !(0.0..=1.0).contains(affinity) {
                return refuse(format!("the affinity of {name} is {affinity}; use 0 to 1"));
            }
        }
        Ok(())
    }
}
