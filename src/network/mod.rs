//! A small neural network that gives the chance of each score in a position.
//!
//! It knows no game: its inputs are named after the parts of a state, and the facts of a rule file.

mod evaluator;
mod file;
mod gauges;
mod inputs;
mod layers;
mod scores;
mod training;
mod weights;

pub use evaluator::{Evaluator, Network};
pub use gauges::{Gauge, every_part, parts};
pub use layers::{Chances, MOST_FACTS, add_scaled};
pub use scores::Scores;
pub use training::{Lesson, Trainer};
pub use weights::{Fact, Weights};
