//! Moves as people type them.

use super::{Move, Position};
use crate::Error;
use crate::notation::{NotationError, NotationProblem, misreading, read_move, read_roll};
use crate::text::range_of;
use crate::text::safe::quote;

/// What typed text means in a position. Lists are in the order of [`Position::moves`].
#[derive(Clone, Debug)]
pub(crate) struct Interpretation {
    /// One move, or the candidates if the text is ambiguous.
    pub whole: Vec<Move>,
    /// The moves that it only begins. There can be both: `6/off` is plainly one die, and so
    /// unfinished, but if no more is said it is one man borne off with two.
    pub begun: Vec<Move>,
    /// Why it is not one move, if it is not.
    pub error: Option<Error>,
}

impl Position {
    /// The legal move that some text means, such as `d2-d3`, `roll`, `roll 6 4` or `#3` for the
    /// third of [`Position::moves`].
    ///
    /// Letter case and separators are free, a chain may leave out its stops, and the steps of a
    /// roll may come in any order. Text that fits several moves is refused.
    pub fn find_move(&self, text: &str) -> Result<Move, Error> {
        self.find_move_in(text, text)
    }

    /// Tells apart one move, several candidates, an unfinished move and no move.
    /// It fails only if the rules do.
    pub(crate) fn interpret(&self, text: &str) -> Result<Interpretation, Error> {
        self.interpret_in(text, text)
    }

    /// Plays moves separated by commas, going on to the next game of a match when one ends.
    pub(crate) fn play_all(&mut self, moves: &str) -> Result<(), Error> {
        self.play_each(moves, Position::play)
    }

    /// Like [`Position::play_all`], with each move played by `play`.
    pub(crate) fn play_each(
        &mut self,
        moves: &str,
        mut play: impl FnMut(&mut Position, &Move) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for text in moves.split(',').filter(|text| !text.trim().is_empty()) {
            if let Some(next) = self.next_game()? {
                *self = next;
            }
            let chosen = self.find_move_in(text, moves)?;
            if chosen.is_roll() {
                let text = text.trim();
                read_roll(&chosen.text, &self.throws(&chosen)?, text)
                    .map_err(|error| error_in(&error, text, moves))?;
            }
            play(self, &chosen)?;
        }
        Ok(())
    }

    fn find_move_in(&self, text: &str, line: &str) -> Result<Move, Error> {
        let Interpretation { mut whole, error, .. } = self.interpret_in(text, line)?;
        error.map_or_else(|| Ok(whole.swap_remove(0)), Err)
    }

    /// `text` must be a slice of `line`, which is what errors show.
    fn interpret_in(&self, text: &str, line: &str) -> Result<Interpretation, Error> {
        let (text, rules, choices) = (text.trim(), self.game.rules(), self.choices()?);
        let only = |found: Result<Move, Box<NotationError>>| Interpretation {
            error: found.as_ref().err().map(|error| error_in(error, text, line)),
            whole: found.into_iter().collect(),
            begun: Vec::new(),
        };
        if self.outcome.is_some() {
            let hint = "The game is over.".to_owned();
            let problem = NotationProblem::IllegalMove { text: quote(text), hint };
            return Ok(only(Err(NotationError::new(problem, text, text))));
        }
        let rolls = (0..choices.moves.len())
            .filter(|&index| rules.is_chance(&choices.moves[index].state))
            .map(|index| self.chosen(&choices, index));
        for roll in rolls {
            if gives_faces(&roll.text, text) {
                let throws = self.throws(&roll)?;
                let thrown = read_roll(&roll.text, &throws, text)
                    .map(|index| self.thrown(&roll, &throws[index]));
                return Ok(only(thrown));
            }
        }
        let meaning = read_move(rules, &choices, text);
        let moves =
            |list: &[usize]| list.iter().map(|&index| self.chosen(&choices, index)).collect();
        let error = (meaning.whole.len() != 1)
            .then(|| error_in(&misreading(rules, &choices, &meaning, text), text, line));
        Ok(Interpretation { whole: moves(&meaning.whole), begun: moves(&meaning.begun), error })
    }
}

/// Whether text is like `roll 6 4`.
fn gives_faces(roll: &str, text: &str) -> bool {
    text.split_at_checked(roll.len()).is_some_and(|(name, faces)| {
        name.to_lowercase() == roll.to_lowercase()
            && faces.contains(char::is_numeric)
            && !faces.contains(char::is_alphabetic)
    })
}

/// An error about `text`, shown within the line that it is a slice of.
fn error_in(error: &NotationError, text: &str, line: &str) -> Error {
    let offset = range_of(text, line).start;
    let mut shown = Error::in_text(error, "move", line);
    for span in shown.diagnostics.iter_mut().filter_map(|diagnostic| diagnostic.span.as_mut()) {
        (span.start, span.end) = (span.start + offset, span.end + offset);
    }
    shown
}
