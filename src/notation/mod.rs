//! Positions and moves as text.

mod fitting;
mod picks;
mod position;
mod problem;
mod reading;
mod spelling;
mod telling;
mod terms;
mod values;
mod words;

pub use picks::{Pick, PickRole, picks_of};
pub use position::{LeftOut, read_game, read_position, write_position};
pub use problem::NotationProblem;
pub use reading::{misreading, read_move, read_roll};
pub use spelling::standing_after;
pub use spelling::{spell_move, spell_steps, spell_throw};
pub use telling::{Teller, heard, phrase_in, spoken};
pub use values::natural_order;
pub use values::write_value;
pub use words::{Gap, Word, split_move};

use crate::text::range_of;

/// What is wrong with some text, and the range of bytes at fault.
#[derive(Debug)]
pub struct NotationError {
    pub problem: NotationProblem,
    pub range: std::ops::Range<usize>,
    pub suggestion: Option<String>,
}

impl NotationError {
    /// `part` must be a slice of `whole`.
    pub fn new(problem: NotationProblem, part: &str, whole: &str) -> Box<NotationError> {
        Box::new(NotationError { problem, range: range_of(part, whole), suggestion: None })
    }
}
