//! The command line: arguments, files, prompts and printing. Each command has a file.

mod arguments;
mod check;
mod failure;
mod files;
mod list;
mod moves;
mod perft;
mod play;
mod report;
mod simulate;
mod work;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;

/// Play, check and analyse board games, each described by a .rules file.
#[derive(Parser)]
#[command(name = "merels", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in games
    List(list::Arguments),
    /// Find the mistakes in rule files, and run their examples
    Check(check::Arguments),
    /// Play a game
    Play(play::Arguments),
    /// List the legal moves in a position
    Moves(moves::Arguments),
    /// Count the sequences of moves from a position
    Perft(perft::Arguments),
    /// Play many games, and total how they ended
    Simulate(simulate::Arguments),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::List(arguments) => list::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Moves(arguments) => moves::run(&arguments),
        Command::Perft(arguments) => perft::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
