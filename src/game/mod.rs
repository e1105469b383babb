//! The library's public face: games, positions and moves.

pub mod catalogue;
pub mod editions;
mod error;
pub mod files;
mod load;
mod picking;
mod pieces;
mod position;

pub use error::{Error, Finding};
pub use load::{Game, Guidance};
pub use picking::Picking;
pub(crate) use pieces::runs_on;
pub use pieces::{Pieces, Site};
pub use position::{Move, Outcome, Position, past};
