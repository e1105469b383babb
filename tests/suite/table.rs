//! Typed moves, and games played at the prompt.

mod typed;
