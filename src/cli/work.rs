//! Threads, progress and seeds for long jobs.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Done;
use crate::Monitor;

#[derive(clap::Args)]
pub struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Runs a job whose parallel parts use these threads.
    pub fn run<T: Send>(&self, job: impl FnOnce() -> T + Send) -> Done<T> {
        Ok(pool(self.threads.map_or(0, usize::from))?.install(job))
    }
}

/// So many threads, or with 0 one for each core.
pub fn pool(threads: usize) -> std::io::Result<rayon::ThreadPool> {
    const STACK_BYTES: usize = 16 << 20;
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    builder.build().map_err(std::io::Error::other)
}

/// A bar on standard error, which shows only on a terminal and clears itself when dropped.
pub fn bar(template: &str) -> ProgressBar {
    ProgressBar::new(0).with_style(style(template)).with_finish(indicatif::ProgressFinish::AndClear)
}

pub fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// Shows a job's progress on a [`bar`].
pub fn progress_bar() -> Monitor {
    let bar = bar("{wide_bar} {percent:>3}%  {eta} left");
    if bar.is_hidden() {
        return Monitor::default();
    }
    Monitor::new(move |progress| {
        bar.set_length(progress.total.unwrap_or(0));
        bar.set_position(progress.done);
        ControlFlow::Continue(())
    })
}

/// The seed that was given, or else one that differs from run to run and is short enough to type.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32)
}
