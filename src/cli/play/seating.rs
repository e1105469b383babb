//! Who plays and how, which a record keeps so that a game goes on as it began.

use std::time::Duration;

use clap::ValueEnum;

use crate::Game;
use crate::cli::best::USUAL_STRENGTH;
use crate::players::{Budget, Strength};
use crate::records::Record;

/// Time cannot be repeated, so a game with a chosen seed is budgeted in positions.
const USUAL_NODES: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Player {
    Human,
    Computer,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Dice {
    /// The program rolls
    Auto,
    /// You roll real dice, and type how they fell
    Manual,
}

#[derive(Clone, Copy, Debug)]
pub struct Seating {
    /// The one who moves first comes first.
    pub players: [Player; 2],
    pub dice: Dice,
    pub strength: Strength,
    pub seed: u64,
}

pub fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map_or(String::new(), |value| value.get_name().to_owned())
}

pub fn read_players(text: &str) -> Result<[Player; 2], &'static str> {
    let players: Result<Vec<_>, _> =
        text.split(',').map(|name| Player::from_str(name.trim(), true)).collect();
    (players.ok().and_then(|players| players.try_into().ok()))
        .ok_or("name two of human, computer and random, as in human,computer")
}

impl Seating {
    pub fn usual(seed: Option<u64>) -> Seating {
        let budget = seed.map_or(USUAL_STRENGTH.budget, |_| Budget::Nodes(USUAL_NODES));
        Seating {
            players: [Player::Human, Player::Computer],
            dice: Dice::Auto,
            strength: Strength { budget, ..USUAL_STRENGTH },
            seed: seed.unwrap_or_else(crate::engine::Random::fresh_seed),
        }
    }

    /// Whatever the record does not say is as usual. A player with any other name is a person.
    pub fn of(record: &Record) -> Seating {
        let usual = Seating::usual(record.seed);
        let player = |name: &String| Player::from_str(name, true).unwrap_or(Player::Human);
        let number = |text: &str| text.trim().parse::<u64>().ok().filter(|&number| number > 0);
        let nodes = record.note("nodes").and_then(number).map(Budget::Nodes);
        let time = (record.note("time").and_then(|time| number(time.strip_suffix("ms")?)))
            .map(|time| Budget::Time(Duration::from_millis(time.min(u32::MAX.into()))));
        Seating {
            players: match record.players.as_slice() {
                [first, second] => [player(first), player(second)],
                _ => usual.players,
            },
            dice: noted(record, "dice").unwrap_or(usual.dice),
            strength: Strength {
                budget: nodes.or(time).unwrap_or(usual.strength.budget),
                level: noted(record, "level").unwrap_or_default(),
            },
            seed: usual.seed,
        }
    }

    pub fn write_into(&self, record: &mut Record) {
        if record.players.len() != 2 || Seating::of(record).players != self.players {
            record.players = self.players.map(name_of).into();
        }
        record.seed = Some(self.seed);
        record.notes.retain(|(name, _)| !["dice", "level", "nodes", "time"].contains(&&**name));
        let mut note = |name: &str, value: String| record.notes.push((name.to_owned(), value));
        if self.dice == Dice::Manual {
            note("dice", name_of(self.dice));
        }
        if self.players.contains(&Player::Computer) {
            note("level", name_of(self.strength.level));
            match self.strength.budget {
                Budget::Nodes(nodes) => note("nodes", nodes.to_string()),
                Budget::Time(time) => note("time", format!("{}ms", time.as_millis().max(1))),
            }
        }
    }

    pub fn has_human(&self) -> bool {
        self.players.contains(&Player::Human)
    }

    /// Whether a person has anything to type.
    pub fn is_attended(&self, game: &Game) -> bool {
        self.has_human() || self.dice == Dice::Manual && game.rules().has_dice()
    }
}

fn noted<T: ValueEnum>(record: &Record, name: &str) -> Option<T> {
    T::from_str(record.note(name)?, true).ok()
}
