//! What can be learnt about a game by playing it.

pub mod examples;
pub mod perft;
pub mod simulate;
