//! The value of a position with perfect play, by retrograde analysis.
//!
//! One pass finds the positions that play can reach, and how moves lead between classes of them
//! with the same numbers of pieces. A second values the classes, the last in play first.

mod classes;
mod dice;
mod explorer;

mod memory;
mod pages;
mod ranking;
mod reach;
mod retrograde;
mod values;

pub use dice::{Bounds, expect};

use std::cmp::Reverse;

use super::symmetry::{self, Folding, Symmetry};
use crate::engine::{Engine, Fault, Outcome};
use crate::notation::{natural_order, spell_move};
use crate::rules::{KeptHistory, Side, State};
use crate::work::{Monitor, threads};
use explorer::{Explorer, Space, faulty};

use memory::Allowance;
use pages::Pages;
use ranking::Ranking;
use values::{Value, Values};

/// The moves of best play that are given.
pub const MAX_LINE: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub symmetry: bool,
    /// The bytes that the tables may take.
    pub memory: usize,
}

#[derive(Debug)]
pub enum Unsolved {
    Cancelled,
    Dice,
    OutOfMemory,
    /// The system gave less memory than the settings allow.
    MemoryRefused,
    /// There are more pages, or more positions or moves in one stratum, than 32 bits can number.
    TooLarge,
    /// The rules failed in this state.
    Fault(Fault, Vec<u64>),
}

/// The winner goes for the highest score and then the quickest end, and the loser for the reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Victory {
    pub winner: Side,
    pub score: i64,
    pub plies: u64,
}

#[derive(Debug)]
pub struct Solution {
    /// Absent for a draw.
    pub victory: Option<Victory>,
    /// Each first move and its value, the best first. The plies include that move.
    pub moves: Vec<(String, Option<Victory>)>,
    /// Best play to the end of a game that is won, or as much as is given.
    pub line: Vec<String>,
    /// Those that play can reach, the finished ones included. Images of one count once.
    pub positions: usize,
    /// The size of the group that was folded, which is 1 for none.
    pub symmetries: usize,
    pub swaps_players: bool,
}

impl Victory {
    fn new(value: Value, decider: Side) -> Option<Victory> {
        let (wins, margin) = value.result()?;
        Some(Victory {
            winner: if wins { decider } else { decider.other() },
            score: margin.score,
            plies: margin.plies.0,
        })
    }
}

impl Solution {
    pub fn of_finished_game(outcome: Outcome) -> Solution {
        Solution {
            victory: Victory::new(Value::of_outcome(outcome, Side::BOTTOM), Side::BOTTOM),
            moves: Vec::new(),
            line: Vec::new(),
            positions: 1,
            symmetries: 1,
            swaps_players: false,
        }
    }
}

/// Works on the threads of the present pool. Progress is counted in the positions found, with no
/// total, and then in those that have been valued.
pub fn solve(
    engine: &Engine,
    root: &[u64],
    settings: Settings,
    monitor: &Monitor,
) -> Result<Solution, Unsolved> {
    let rules = &engine.rules;
    let group = if settings.symmetry {
        symmetry::prove(engine, root)
    } else {
        vec![Symmetry::identity(rules)]
    };
    let space = Space {
        engine,
        history: KeptHistory::new(rules),
        folding: Folding::new(rules, &group),
        ranking: Ranking::new(rules),
    };
    let mut explorers: Vec<Explorer> =
        (0..threads::count()).map(|_| Explorer::new(&space)).collect();
    let allowance = &mut Allowance::new(settings.memory);
    let (mut pages, classes) = reach::reach(&space, &mut explorers, root, allowance, monitor)?;
    let values = retrograde::evaluate(&mut pages, classes, &mut explorers, allowance, monitor)?;
    let positions = pages.ids().map(|page| pages.reached(page).count_ones() as usize).sum();
    let mut table = Table { engine, explorer: &mut explorers[0], pages, values };
    let (decider, options) = (rules.turn(root), table.options(root)?);
    let victory = Victory::new(table.value(root)?, decider);
    Ok(Solution {
        victory,
        moves: options
            .into_iter()
            .map(|option| (option.text, Victory::new(option.value, decider)))
            .collect(),
        line: if victory.is_some() { table.best_line(root)? } else { Vec::new() },
        positions,
        symmetries: space.folding.order(),
        swaps_players: space.folding.swaps_players(),
    })
}

struct Table<'a, 'e> {
    engine: &'e Engine,
    explorer: &'a mut Explorer<'e>,
    pages: Pages,
    values: Values,
}

struct ValuedMove {
    text: String,
    value: Value,
    state: State,
}

impl Table<'_, '_> {
    fn value(&mut self, state: &[u64]) -> Result<Value, Unsolved> {
        let mut key = State::from_slice(state);
        let slot = self.explorer.locate(&mut key)?;
        Ok(self.values.get(self.pages.number_of(&key, slot)))
    }

    /// The best first. A finished game has none.
    fn options(&mut self, state: &[u64]) -> Result<Vec<ValuedMove>, Unsolved> {
        let (rules, mut state) = (&self.engine.rules, State::from_slice(state));
        self.explorer.forget_history(&mut state)?;
        if self.explorer.verdict(&state)?.is_some() {
            return Ok(Vec::new());
        }
        let choices = self.engine.choices(&state).map_err(|fault| faulty(fault, &state))?;
        let mut options = Vec::new();
        for choice in &choices.moves {
            let same_player = rules.turn(&choice.state) == rules.turn(&state);
            options.push(ValuedMove {
                text: spell_move(rules, &choices, choice),
                value: self.value(&choice.state)?.one_move_earlier(same_player),
                state: choice.state.clone(),
            });
        }
        options.sort_by(|one, other| natural_order(&one.text, &other.text));
        options.sort_by_key(|option| Reverse(option.value));
        Ok(options)
    }

    fn best_line(&mut self, root: &[u64]) -> Result<Vec<String>, Unsolved> {
        let (mut line, mut state) = (Vec::new(), State::from_slice(root));
        while line.len() < MAX_LINE
            && let Some(best) = self.options(&state)?.into_iter().next()
        {
            line.push(best.text);
            state = best.state;
        }
        Ok(line)
    }
}
