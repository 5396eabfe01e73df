//! The methods that steer by the sensor, and what each reads from its rule file.

use super::baselines::{Roadmap, fusion, potential_field, roadmap};
use super::behaviours::{BEHAVIOURS, INPUTS, PATIENCE};
use super::steering::Command;
use super::{Escape, Settings, Situation, Step, selection};
use crate::error::Result;
use crate::fuzzy::{Rules, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The paper's.
    Fuzzy,
    Fusion,
    PotentialField,
    Roadmap,
}

/// Every rule file starts with these.
pub(super) const CONSTANTS: [(&str, f32, f32); 3] =
    [("patience", 1.0, 1000.0), ("steering", 0.05, 1.0), ("half_width", 0.05, 2.0)];

const FUZZY: Vocabulary =
    Vocabulary { inputs: &INPUTS, outputs: &["speed", "desirability"], behaviours: &BEHAVIOURS, constants: &CONSTANTS };

impl Method {
    pub const ALL: [Self; 4] = [Self::Fuzzy, Self::Fusion, Self::PotentialField, Self::Roadmap];

    pub fn name(self) -> &'static str {
        ["fuzzy", "fusion", "potential-field", "roadmap"][self as usize]
    }

    pub fn built_in_rules(self) -> &'static str {
        match self {
            Self::Fuzzy => include_str!("../../assets/navigation/fuzzy.ron"),
            Self::Fusion => include_str!("../../assets/navigation/fusion.ron"),
            Self::PotentialField => include_str!("../../assets/navigation/potential-field.ron"),
            Self::Roadmap => include_str!("../../assets/navigation/roadmap.ron"),
        }
    }

    fn vocabulary(self) -> &'static Vocabulary {
        match self {
            Self::Fuzzy => &FUZZY,
            Self::Fusion => &fusion::WORDS,
            Self::PotentialField => &potential_field::WORDS,
            Self::Roadmap => &roadmap::WORDS,
        }
    }
}

/// A method with its rules. It holds nothing of any journey, so one serves any number of animals.
#[derive(Clone, Debug)]
pub struct Navigator {
    method: Method,
    rules: Rules,
}

impl Navigator {
    pub fn new(method: Method, rule_file: &str) -> Result<Self> {
        Ok(Self { method, rules: Rules::read(rule_file, method.vocabulary())? })
    }

    pub fn built_in(method: Method) -> Self {
        Self::new(method, method.built_in_rules()).expect("the built-in rules are sound")
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// One decision, by a method that keeps no roadmap.
    pub fn decide(&self, escape: &mut Escape, situation: &Situation, settings: &Settings) -> Step {
        self.decide_with(escape, &mut Roadmap::default(), situation, settings)
    }

    pub(super) fn decide_with(
        &self,
        escape: &mut Escape,
        roadmap: &mut Roadmap,
        situation: &Situation,
        settings: &Settings,
    ) -> Step {
        let rules = &self.rules;
        if let Some(command) = settings.escape.then(|| escape.steer(situation, rules.constant(PATIENCE))).flatten() {
            *roadmap = Roadmap::default();
            return command.step(situation, settings, true);
        }
        let command: Command = match self.method {
            Method::Fuzzy => selection::select(rules, situation, settings.optimism),
            Method::Fusion => fusion::blend(rules, situation),
            Method::PotentialField => potential_field::descend(rules, situation),
            Method::Roadmap => roadmap.follow(rules, situation),
        };
        command.step(situation, settings, false)
    }
}
