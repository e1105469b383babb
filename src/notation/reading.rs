//! Finds the legal move that some text means.

use super::spelling::{natural_order, spell_move, spell_steps, spell_throw};
use super::{NotationError, NotationProblem};
use crate::engine::{Choices, Throw};
use crate::rules::{Rules, dice};

/// The routes of one move that are tried against the text.
const MAX_ROUTES: usize = 2_000;
const MOVES_LISTED: usize = 8;

/// The index of the move that is spelled so, or that has a route which is.
pub fn read_move(
    rules: &Rules,
    choices: &Choices,
    text: &str,
) -> Result<usize, Box<NotationError>> {
    let wanted = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let mut spellings: Vec<String> =
        choices.moves.iter().map(|choice| spell_move(rules, choices, choice)).collect();
    let matching = |fits: &dyn Fn(usize) -> bool| {
        (0..choices.moves.len()).filter(|&index| fits(index)).collect::<Vec<_>>()
    };
    let mut found = matching(&|index| spellings[index].to_lowercase() == wanted);
    if found.is_empty() {
        let routes = |index: usize| choices.routes.all(choices.moves[index].route).take(MAX_ROUTES);
        found = matching(&|index| {
            !rules.is_chance(&choices.moves[index].state)
                && routes(index).any(|steps| spell_steps(rules, &steps).to_lowercase() == wanted)
        });
    }
    let problem = match found.as_slice() {
        [index] => return Ok(*index),
        [] => {
            spellings.sort_by(|left, right| natural_order(left, right));
            let more = if spellings.len() > MOVES_LISTED {
                format!(" and {} more", spellings.len() - MOVES_LISTED)
            } else {
                String::new()
            };
            let hint = format!(
                "The legal moves are {}{more}.",
                spellings[..spellings.len().min(MOVES_LISTED)].join(", ")
            );
            NotationProblem::IllegalMove {
                text: text.to_owned(),
                hint: if spellings.is_empty() { "There are no legal moves.".into() } else { hint },
            }
        }
        several => NotationProblem::AmbiguousMove {
            text: text.to_owned(),
            candidates: several
                .iter()
                .map(|&index| spellings[index].as_str())
                .collect::<Vec<_>>()
                .join(", "),
        },
    };
    Err(NotationError::new(problem, text, text))
}

/// The index of the throw with the faces that `text` ends in, in any order within a handful.
pub fn read_roll(roll: &str, throws: &[Throw], text: &str) -> Result<usize, Box<NotationError>> {
    let faces: Vec<i64> = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|word| word.parse().ok())
        .collect();
    let fits = |throw: &Throw| {
        let each = faces.len().div_ceil(throw.dice.len()).max(1);
        faces.chunks(each).map(|handful| dice::with_all(0, handful.iter().copied())).eq(throw
            .dice
            .iter()
            .copied()
            .map(Some))
    };
    throws.iter().position(fits).ok_or_else(|| {
        let example = throws
            .iter()
            .rfind(|throw| throw.state.is_some())
            .map_or(String::new(), |throw| spell_throw(roll, throw));
        NotationError::new(NotationProblem::BadRoll { text: text.to_owned(), example }, text, text)
    })
}
