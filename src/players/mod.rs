//! Players that the program supplies.

mod random;

pub use random::{random_move, throw_dice};
