//! Records of games, in our own format and in other programs'.

mod fingerprint;
mod problem;
mod record;
mod referee;
mod text;

pub use record::{Entry, Event, Record};
pub use referee::{Referee, Replay};

use crate::{Error, Game, Position};

/// The largest file that is read as a record.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

/// The position that some text describes.
pub fn read_position(game: &Game, text: &str) -> Result<Position, Error> {
    game.position(text)
}
