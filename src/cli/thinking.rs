//! The arguments of every command that has a computer player.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::arguments::one_of;
use super::failure::{Done, Failure};
use super::folder::Folder;
use super::input;
use crate::text::safe::harmless;
use crate::{Budget, Error, Game, Level, Strength};

const MAX_WEIGHTS_BYTES: usize = 64 << 20;
const LEVELS: [&str; 3] = [
    "Misjudges positions, and often moves without looking at the reply",
    "Looks a few moves ahead, and misjudges a little",
    "Plays as well as its budget allows",
];
const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// How hard the computer tries.
#[derive(clap::Args)]
pub struct Thinking {
    /// The computer's time for a move, as in 200ms or 2s
    #[arg(long, value_name = "TIME", value_parser = duration, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// The positions that the computer looks at for a move. With --seed, its play is repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How well the computer plays [default: hard, but medium against a person with no --seed]
    #[arg(long, ignore_case = true, value_parser = one_of::<Level>(&LEVELS))]
    level: Option<Level>,
    /// Weights from `merels learn` for the computer to judge by, or `none` [default: any that are built in]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Tables from `merels solve`, by which the computer plays those endings perfectly
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Thinking {
    pub fn is_given(&self) -> bool {
        self.time.is_some() || self.nodes.is_some() || self.level.is_some()
    }
    pub fn has_files(&self) -> bool {
        self.weights.is_some() || self.tables.is_some()
    }

    /// The game, with the weights and the tables that were asked for.
    pub fn guide(&self, game: Game) -> Done<Game> {
        let game = match &self.tables {
            Some(path) => {
                game.with_tables(Folder::at(path)).map_err(|error| about(path, &error))?
            }
            None => game,
        };
        match &self.weights {
            None => Ok(game),
            Some(word) if word == "none" => Ok(game.without_weights()),
            Some(path) => with_weights(&game, path),
        }
    }

    /// What was asked for, and otherwise what `usual` has.
    pub fn strength(&self, usual: Strength) -> Strength {
        let given = self.time.map(Budget::Time).or(self.nodes.map(Budget::Nodes));
        Strength { budget: given.unwrap_or(usual.budget), level: self.level.unwrap_or(usual.level) }
    }
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    const FORM: &str = "write a number and its unit (ms, s, m or h), as in 200ms or 1.5s";
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = match &text.trim()[number.len()..] {
        "ms" => 0.001,
        "s" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        _ => return Err(FORM),
    };
    let seconds = number.trim().parse::<f64>().map_err(|_| FORM)? * unit;
    let time = Duration::try_from_secs_f64(seconds).ok();
    time.filter(|time| !time.is_zero() && *time <= LONGEST_TIME)
        .ok_or("it must be more than nothing, and at most a day")
}

pub fn weights_file(path: &Path) -> Done<Vec<u8>> {
    input::file(path, MAX_WEIGHTS_BYTES).map_err(|cause| {
        Failure::Refused(format!(
            "I cannot read `{}`: {cause}",
            harmless(&path.display().to_string())
        ))
    })
}

pub fn with_weights(game: &Game, path: &Path) -> Done<Game> {
    game.with_weights(&weights_file(path)?).map_err(|error| about(path, &error))
}

fn about(path: &Path, error: &Error) -> Failure {
    let cause = error.to_string();
    Failure::Refused(format!(
        "{}: {}",
        harmless(&path.display().to_string()),
        cause.trim_end_matches('.')
    ))
}
