//! Games as a learning program wants them: numbers to see, a fixed set of actions, and many at once.

mod actions;
mod batch;
mod features;

pub use actions::foreseen_picks;
pub use batch::{Batch, rewards};
pub use features::Features;
