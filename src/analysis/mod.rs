//! What can be learnt about a game by playing it.

pub mod diff;
pub mod endings;
pub mod examples;
pub mod explore;
pub mod learn;
pub mod perft;
pub mod playtest;
pub mod profile;
pub mod simulate;
pub mod solve;
pub mod symmetry;
pub mod unworded;
