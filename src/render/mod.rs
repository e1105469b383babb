//! Positions as pictures.

mod text;

pub use text::{Style, draw_position};
