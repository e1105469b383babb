//! What every long job needs: threads, and a way to be watched and stopped.

pub mod bits;
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
pub mod host;
pub mod memory;
mod monitor;
pub mod threads;

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
pub use host::Instant;
pub use monitor::{Counter, Monitor, Progress};
