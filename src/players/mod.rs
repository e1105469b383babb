//! Players that the program supplies.

mod alpha_beta;
mod clock;
mod computer;
mod deepening;
mod forecast;
mod guide;
mod monte_carlo;
mod offers;
mod player;
mod random;
mod search;
mod solution;
mod stakes;
mod strength;
mod table;
mod tables;
mod thinker;
mod traits;
mod weights;
mod worth;

pub use clock::{Clock, Halt, Searched};
pub use computer::Computer;
pub use deepening::Scope;
pub use guide::Guide;
pub use player::{Named, Player};
pub use random::{random_move, throw_dice};
pub use search::{Mind, Search};
pub use strength::{Budget, Level, Strength};
pub use table::hash_of;
pub use tables::read_manifest;
pub use thinker::{Regret, Thinker, shuffle};
pub use traits::{Traits, takes_pieces};
pub use weights::read_weights;
