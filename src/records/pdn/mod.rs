//! Portable Draughts Notation 3.0, with the liberties that real files take.

mod check;
mod fen;
mod game_type;
mod parse;
mod squares;
mod tokens;
mod write;

pub use check::check;
pub use fen::read_fen;
pub use tokens::tag;
pub use write::{PdnWriter, write_tags};

/// Our own tag, for the options that a game was played with: `name=value`, separated by commas.
const OPTIONS_TAG: &str = "MerelsOptions";

/// Whether a scoresheet stands for this tag, so that a writer makes it afresh.
fn is_spent(name: &str) -> bool {
    let spent = ["GameType", "FEN", "SetUp", "Result", "PlyCount", OPTIONS_TAG];
    spent.iter().any(|spent| spent.eq_ignore_ascii_case(name))
}
