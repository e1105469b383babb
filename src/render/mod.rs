//! Positions as pictures.

pub mod sheet;
mod text;

pub use text::{Style, draw_position};
