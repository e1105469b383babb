//! Shows how far solving has got: with a bar on a terminal, and otherwise a line now and then.

use std::cell::Cell;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::analysis::solve::Progress;
use crate::cli::output;
use crate::cli::work::progress_bar;

/// The gaps between lines double, from the first to the longest.
const FIRST_GAP: Duration = Duration::from_secs(1);
const LONGEST_GAP: Duration = Duration::from_secs(30);

pub struct Meter {
    bar: ProgressBar,
    latest: Cell<Progress>,
    next_line: Cell<Duration>,
}

impl Meter {
    pub fn new() -> Meter {
        let bar = progress_bar(0).with_style(style("Finding positions: {human_pos}  {elapsed}"));
        Meter { bar, latest: Cell::default(), next_line: Cell::new(FIRST_GAP) }
    }

    pub fn latest(&self) -> Progress {
        self.latest.get()
    }

    pub fn show(&self, progress: Progress) {
        let before = self.latest.replace(progress);
        if progress.valued.is_some() && before.valued.is_none() {
            self.bar.set_length(progress.found as u64);
            self.bar.set_style(style(
                "Solving {human_len} positions {wide_bar} {percent:>3}%  {elapsed}",
            ));
        }
        self.bar.set_position(progress.valued.unwrap_or(progress.found) as u64);
        let elapsed = self.bar.elapsed();
        if self.bar.is_hidden() && elapsed >= self.next_line.get() {
            self.next_line.set(elapsed + elapsed.min(LONGEST_GAP));
            let found = HumanCount(progress.found as u64);
            let line = match progress.valued {
                None => format!("Finding positions: {found}"),
                Some(valued) => {
                    format!("Solving {found} positions: {}%", 100 * valued / progress.found)
                }
            };
            output::remark(&line);
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
