//! `merels solve`

mod memory;
mod progress;

use std::path::PathBuf;

use super::arguments::{GameChoice, Start};
use super::failure::Done;
use super::folder::Folder;
use super::output;
use super::work::Threads;
use crate::service::{self, Forecast, Solve};

#[derive(clap::Args)]
#[command(after_help = "\
Endless play is a draw, and endings about repetition or the number of moves are set aside.

Examples:
  merels solve tres-en-raya --set pieces=4
  merels solve tic-tac-toe --after \"b2, b1\"
  merels solve english-draughts --position \"white: king@1 king@2; black: king@32; turn: white\"
  merels solve backgammon --position \"white: 5 2 off*13; black: 1 off*14; turn: white\"
  merels solve nine-mens-morris --endgames 9 --tables morris-tables
  merels solve my-game.rules --memory 4GB --json")]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    start: Start,
    /// Keep tables of the endings in this folder, and go on from those that are there
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Solve every position with empty reserves and at most this many pieces
    #[arg(long, value_name = "N", conflicts_with_all = ["position", "after"], value_parser = clap::value_parser!(u8).range(2..=64))]
    endgames: Option<u8>,
    /// Count every position, and not just one of those that are images of each other
    #[arg(long)]
    no_symmetry: bool,
    /// Stop if the tables need more than this, as in 500MB or 4GB [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = memory::parse)]
    memory: Option<usize>,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A request for no more memory than the system can give.
pub fn request(symmetry: bool, memory: Option<usize>) -> Solve {
    let (memory, cause) = memory::limit(memory);
    let (limit, is_limit_firm) =
        (Some(cause.in_words(memory)), matches!(cause, memory::Cause::Process(..)));
    Solve { symmetry, memory, limit, is_limit_firm }
}

pub fn run(arguments: &Arguments) -> Done {
    let position = arguments.start.reach(&arguments.game.load()?)?;
    arguments.threads.run(|| {
        // The threads' stacks are in use by now, and count against a limit on the process.
        let request = request(!arguments.no_symmetry, arguments.memory);
        let (store, meter) = (arguments.tables.as_deref().map(Folder::at), progress::meter());
        let announce = |forecast: Forecast| output::remark(&forecast.to_string());
        Ok(match (arguments.endgames, store) {
            (Some(most), store) => {
                let reply = service::endgames(
                    position.game(),
                    most.into(),
                    store,
                    &request,
                    &meter,
                    announce,
                );
                output::reply(&reply?, arguments.json)
            }
            (None, Some(store)) => output::reply(
                &service::solve_by_tables(&position, store, &request, &meter, announce)?,
                arguments.json,
            ),
            (None, None) => match service::solve(&position, &request, &meter) {
                Err(error) if error.code() == "has-dice" => output::reply(
                    &service::solve_with_dice(&position, &request, &meter)?,
                    arguments.json,
                ),
                reply => output::reply(&reply?, arguments.json),
            },
        }?)
    })?
}
