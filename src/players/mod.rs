//! Players that the program supplies.

mod alpha_beta;
mod clock;
mod computer;
mod monte_carlo;
mod random;
mod search;
mod solution;
mod stakes;
mod strength;
mod table;
mod worth;

pub use computer::Computer;
pub use random::{random_move, throw_dice};
pub use strength::{Budget, Level, Strength};
