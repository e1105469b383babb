//! Threads and progress for long jobs.

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Done;

#[derive(clap::Args)]
pub struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Runs a job whose parallel parts use these threads.
    pub fn run<T: Send>(&self, job: impl FnOnce() -> T + Send) -> Done<T> {
        const STACK_BYTES: usize = 16 << 20;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .stack_size(STACK_BYTES)
            .build();
        Ok(pool.map_err(std::io::Error::other)?.install(job))
    }
}

/// A bar on standard error, which shows only on a terminal and clears itself when dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
