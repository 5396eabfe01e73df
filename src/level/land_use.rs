//! What people use a terrain for, told from its name. Imports and the peopling rule share these words.

use crate::map::{Setting, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LandUse {
    Other,
    WayOut,
    Road,
    Yard,
    Pen,
    /// Indoors, with no food and no bed.
    Workplace,
    Kitchen,
    Store,
    Shop,
    Market,
    Dwelling,
}

/// The first row with a word of the name decides, so that a kitchen garden is no kitchen.
const WORDS: [(LandUse, &str, Option<[u8; 3]>); 11] = [
    (LandUse::Other, "door garden field ruin wall", None),
    (LandUse::WayOut, "exit way", Some([150, 190, 160])),
    (LandUse::Road, "road street track lane highway", Some([190, 186, 182])),
    (LandUse::Yard, "yard courtyard compound enclosure", Some([231, 215, 180])),
    (LandUse::Pen, "pen stable coop livestock", Some([205, 184, 143])),
    (
        LandUse::Workplace,
        "workshop office hairdresser garage laboratory mosque church hardware classroom school other shed",
        Some([213, 227, 230]),
    ),
    (LandUse::Kitchen, "kitchen bakery grill restaurant", Some([241, 201, 160])),
    (LandUse::Store, "store storeroom granary granarie barn mill pantry warehouse", Some([230, 194, 94])),
    (LandUse::Shop, "shop stall", Some([236, 217, 224])),
    (LandUse::Market, "market", Some([233, 214, 198])),
    (LandUse::Dwelling, "room bedroom hut house home building", Some([247, 233, 208])),
];

fn row_for(name: &str) -> Option<(LandUse, Option<[u8; 3]>)> {
    let name = name.to_lowercase();
    let has = |known: &str| {
        name.split(|c: char| !c.is_alphabetic()).any(|word| word == known || word.strip_suffix('s') == Some(known))
    };
    WORDS.into_iter().find(|(_, words, _)| words.split(' ').any(has)).map(|(land_use, _, colour)| (land_use, colour))
}

impl LandUse {
    /// Where the name and the setting disagree on a road or on being indoors, the setting wins.
    pub(super) fn of(terrain: &Terrain) -> Self {
        let named = row_for(&terrain.name).map_or(Self::Other, |(land_use, _)| land_use);
        match (terrain.setting, named) {
            (_, Self::WayOut) => named,
            (Setting::Road, _) => Self::Road,
            (Setting::Indoors, Self::Other | Self::Road | Self::Yard) => Self::Dwelling,
            (Setting::Outdoors, Self::Road) => Self::Other,
            _ => named,
        }
    }

    fn setting(self) -> Setting {
        match self {
            Self::WayOut | Self::Road => Setting::Road,
            Self::Workplace | Self::Kitchen | Self::Store | Self::Shop | Self::Dwelling => Setting::Indoors,
            Self::Other | Self::Yard | Self::Pen | Self::Market => Setting::Outdoors,
        }
    }
}

/// A new terrain with the setting, and the colour, that its name suggests.
pub(super) fn as_named(terrain: Terrain) -> Terrain {
    let Some((land_use, colour)) = row_for(&terrain.name) else { return terrain };
    Terrain { setting: land_use.setting(), colour: colour.unwrap_or(terrain.colour), ..terrain }
}
