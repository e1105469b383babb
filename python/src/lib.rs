//! The module `merels._core`. The package in `python/merels` wraps it, and `_core.pyi` gives its types.
//!
//! Requests and replies cross as JSON, so that they have the same fields as on the command line.

mod agents;
mod crossing;
mod game;
mod job;
mod playing;
mod position;
mod service;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs a command line, and gives its exit status.
#[pyfunction]
fn command(py: Python, line: Vec<OsString>) -> u8 {
    let status = py.detach(|| merels::internals::run(line));
    // Only a Rust program's own exit would do this.
    _ = std::io::stdout().flush();
    (status != ExitCode::SUCCESS).into()
}

#[pymodule(name = "_core")]
mod module {
    #[pymodule_export]
    use super::{
        agents::{Batch, Features},
        command,
        game::Game,
        playing::{Computer, Session},
        position::{Move, Picking, Position},
        service::{
            check, convert, diff, endgames, explain, format, games, join_portions, learn, perft,
            play_portion, replay, simulate, solve, starter, why,
        },
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
