//! One machine's share of the runs.

use std::str::FromStr;

use crate::error::{Error, Result};

/// Every `of`th run, starting with run `nth`. Both count from 1.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shard {
    pub(crate) nth: usize,
    pub(crate) of: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { nth: 1, of: 1 };

    pub(super) fn holding(run: usize, of: usize) -> Self {
        Self { nth: run % of + 1, of }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |digits: &str| digits.trim().parse().ok();
        let shard = text.split_once('/').and_then(|(nth, of)| Some(Self { nth: number(nth)?, of: number(of)? }));
        let refusal = || Error::input("write it like 3/8, for the third of eight; shards count from 1");
        shard.filter(|shard| (1..=shard.of).contains(&shard.nth)).ok_or_else(refusal)
    }
}

/// Rising numbers as parts like `3` and `7-12`.
pub(crate) fn numbers_text(numbers: &[usize]) -> Vec<String> {
    let part = |part: &[usize]| match part {
        [first, .., last] => format!("{first}-{last}"),
        _ => part[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(part).collect()
}
