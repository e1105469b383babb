//! States, legal moves and outcomes.
//!
//! [`Engine`] is a plain interpreter, which defines what rules mean and can say how a move came
//! about. [`Runner`] gives the same answers for searches, as fast as it can.

mod evaluate;
pub mod explain;
mod fault;
mod history;
mod interpreter;
pub mod limits;
mod patterns;
mod pieces;
mod plain;
mod random;
mod route;
mod runner;
mod statements;
mod turns;

pub use fault::{Fault, FaultKind};
pub use history::{History, Repeats};
pub use plain::{Choice, Choices, Engine, Outcome, Throw};
pub use random::Random;
pub use route::{Link, Picked, Route, Routes, Step};
pub use runner::{Playout, Runner};
