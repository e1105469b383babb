//! How hard the computer tries.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Named;

/// What one move may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Budget {
    /// As data, this is a number of milliseconds.
    Time(
        #[serde(with = "milliseconds")]
        #[cfg_attr(feature = "typescript", ts(type = "number"))]
        Duration,
    ),
    /// Positions looked at. With the same seed, the same move is then chosen.
    Nodes(u64),
}

mod milliseconds {
    use super::*;

    pub fn serialize<S: serde::Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
        u64::try_from(time.as_millis()).unwrap_or(u64::MAX).serialize(out)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(data: D) -> Result<Duration, D::Error> {
        u64::deserialize(data).map(Duration::from_millis)
    }
}

/// How well the computer plays, whatever its budget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Misjudges positions, and often moves without looking at the reply.
    Easy,
    /// Looks a few moves ahead, and misjudges a little.
    Medium,
    /// Plays as well as its budget allows.
    #[default]
    Hard,
}

/// How hard the computer tries. By default it plays its best, for up to a second a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Strength {
    /// What one move may cost.
    pub budget: Budget,
    /// The lower levels use only a little of the budget.
    pub level: Level,
}

impl Default for Strength {
    fn default() -> Strength {
        Strength::new(Level::Hard, Budget::Time(Duration::from_secs(1)))
    }
}

impl Named for Level {
    const NAMES: &[(&str, Level)] =
        &[("easy", Level::Easy), ("medium", Level::Medium), ("hard", Level::Hard)];
}

/// How a level falls short of the best that its budget allows.
pub(super) struct Failings {
    pub most_nodes: u64,
    /// In turns.
    pub deepest: u8,
    /// The most by which it misjudges a move, where a win is 1.
    pub doubt: f64,
    /// Out of a hundred moves, how many are made without looking at the reply.
    pub haste: usize,
}

impl Level {
    pub(super) fn failings(self) -> Failings {
        match self {
            Level::Easy => Failings { most_nodes: 100, deepest: 2, doubt: 0.2, haste: 50 },
            Level::Medium => Failings { most_nodes: 3000, deepest: 3, doubt: 0.08, haste: 8 },
            Level::Hard => Failings { most_nodes: u64::MAX, deepest: 100, doubt: 0.0, haste: 0 },
        }
    }
}

impl Strength {
    /// A level, within a budget for each move.
    pub const fn new(level: Level, budget: Budget) -> Strength {
        Strength { budget, level }
    }

    pub(super) fn most_nodes(self) -> u64 {
        match self.budget {
            Budget::Time(_) => self.level.failings().most_nodes,
            Budget::Nodes(nodes) => nodes.min(self.level.failings().most_nodes),
        }
    }
}
