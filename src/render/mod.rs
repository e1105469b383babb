//! Positions as pictures.

mod facts;
mod scene;
pub mod sheet;
mod symbols;
mod text;
pub mod words;

pub use text::{Style, draw_position, draw_sites};
