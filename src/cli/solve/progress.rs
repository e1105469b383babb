//! Shows how far solving has got: with a bar on a terminal, and otherwise a line now and then.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use crate::cli::output;
use crate::cli::work::{bar, style};
use crate::text::wording::with_commas;
use crate::{Monitor, Progress};

const FINDING: &str = "Finding positions: {human_pos}  {elapsed}";
const SOLVING: &str = "Solving {human_len} positions {wide_bar} {percent:>3}%  {elapsed}";
/// The gaps between lines double, from the first to the longest.
const FIRST_GAP: Duration = Duration::from_secs(1);
const LONGEST_GAP: Duration = Duration::from_secs(30);

pub fn meter() -> Monitor {
    let (bar, next_line) = (bar(FINDING), Mutex::new(FIRST_GAP));
    Monitor::new(move |Progress { done, total }| {
        if bar.length() != Some(total.unwrap_or(0)) {
            bar.set_length(total.unwrap_or(0));
            bar.set_style(style(if total.is_some() { SOLVING } else { FINDING }));
        }
        bar.set_position(done);
        let elapsed = bar.elapsed();
        if let Ok(mut next_line) = next_line.lock()
            && bar.is_hidden()
            && elapsed >= *next_line
        {
            *next_line = elapsed + elapsed.min(LONGEST_GAP);
            output::remark(&match total {
                None => format!("Finding positions: {}", with_commas(done)),
                Some(all) => {
                    format!("Solving {} positions: {}%", with_commas(all), 100 * done / all)
                }
            });
        }
        ControlFlow::Continue(())
    })
}
