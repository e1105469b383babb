//! A position together with the turns before it, so that it can be stored or sent whole.

use super::Position;
use crate::engine::History;
use crate::notation::{LeftOut, read_game, read_position, write_position};
use crate::rules::State;
use crate::{Error, Game};

impl Position {
    /// `past` has the states in which the earlier turns of this game began.
    pub(crate) fn with_past(
        game: &Game,
        past: impl IntoIterator<Item = impl AsRef<[u64]>>,
        state: State,
    ) -> Result<Position, Error> {
        let mut history = History::new(game.rules());
        past.into_iter().for_each(|earlier| _ = history.push(earlier.as_ref()));
        let mut position =
            Position { game: game.clone(), state: State::new(), history, outcome: None };
        position.arrive(state)?;
        Ok(position)
    }
}

/// The text of each position in which an earlier turn of this game began.
pub fn past(position: &Position) -> Vec<String> {
    let engine = position.game.engine();
    let states = position.history.before(&engine.rules, &position.state);
    states.map(|state| write_position(engine, &engine.without_history(state))).collect()
}

/// The position that was written so and had this [`past`], which rules on repetition then count.
pub fn restore(game: &Game, past: &[String], text: &str) -> Result<Position, Error> {
    let (present, _) =
        read_game(game.rules(), text).map_err(|error| Error::in_text(&error, "position", text))?;
    let game = game.at(present);
    let read = |text: &str| {
        read_position(game.engine(), text, LeftOut::Least)
            .map_err(|error| Error::in_text(&error, "position", text))
    };
    let past: Vec<State> = past.iter().map(|text| read(text)).collect::<Result<_, _>>()?;
    Position::with_past(&game, past, read(text)?)
}
