//! Tables of the exact value of every position with empty reserves, one for each class of material.
//!
//! This reads and writes them. `analysis::endings` works them out.

mod index;
mod manifest;
mod ranks;
mod shape;
mod table;
mod tables;
mod worth;

pub use index::{Index, MOST_SYMMETRIES};
pub use manifest::Manifest;
pub use shape::{Class, MOST_TYPES, Placement, Shape, Unfit};
pub use table::{Census, Table};
pub use tables::{Prober, Store, Tables, Trouble};
pub use worth::Worth;
