//! How hard the computer tries.

use std::time::Duration;

/// What one move may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Time(Duration),
    /// Positions looked at. With the same random numbers, the same move is then chosen.
    Nodes(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Level {
    /// Barely looks ahead, and often slips
    Easy,
    /// Looks a few moves ahead, and slips now and then
    Medium,
    /// Plays as well as its budget allows
    #[default]
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    pub budget: Budget,
    pub level: Level,
}

impl Level {
    /// The most nodes that it looks at, however large the budget.
    pub(super) fn most_nodes(self) -> u64 {
        match self {
            Level::Easy => 100,
            Level::Medium => 3000,
            Level::Hard => u64::MAX,
        }
    }

    /// Out of a hundred moves, how many are made at random.
    pub(super) fn slips(self) -> usize {
        match self {
            Level::Easy => 25,
            Level::Medium => 5,
            Level::Hard => 0,
        }
    }
}

impl Strength {
    pub(super) fn most_nodes(self) -> u64 {
        match self.budget {
            Budget::Time(_) => self.level.most_nodes(),
            Budget::Nodes(nodes) => nodes.min(self.level.most_nodes()),
        }
    }
}
