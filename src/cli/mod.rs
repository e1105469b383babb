//! The command line: arguments, files, prompts and printing. Each command has a file.

mod arguments;
mod best;
mod check;
mod completions;
mod convert;
mod describe;
mod diff;
mod failure;
mod files;
mod fmt;
mod folder;
mod input;
mod language;
mod learn;
mod list;
mod lsp;
mod moves;
mod new;
mod output;
mod perft;
mod play;
mod replay;
mod report;
mod rule_paths;
mod show;
mod simulate;
mod solve;
mod terminal;
mod thinking;
mod translate;
mod why;
mod work;
mod writing;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::text::safe::harmless;
use failure::Failure;
pub use files::{load, load_text};
pub use folder::Folder;
pub use language::words_for;
pub use report::{findings as report_findings, plain as report};
pub use solve::request as solve_request;
pub use work::pool;

/// Play, check and analyse board games, each described by a .rules file.
#[derive(Parser)]
#[command(
    name = "merels",
    version,
    after_help = "Examples:
  merels play nine-mens-morris
  merels new my-game --from damas
  merels check my-game.rules
  merels simulate my-game.rules --games 10000

`merels help COMMAND` has more."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language that players read, as in es or en [default: that of the locale]
    #[arg(long, global = true, value_name = "CODE", value_parser = language::named, display_order = 900)]
    lang: Option<crate::Language>,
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
    /// Print a game's rule sheet
    Describe(describe::Arguments),
    /// Draw a position
    Show(show::Arguments),
    /// Write a starter variant of a game
    New(new::Arguments),
    /// Begin or extend the translation of a game's words
    Translate(translate::Arguments),
    /// Explain why a move is legal or not
    Why(why::Arguments),
    /// Give the computer's move
    Best(best::Arguments),
    /// Teach the computer a game, by self-play
    Learn(learn::Arguments),
    /// Find the value of a game with perfect play
    Solve(solve::Arguments),
    /// Show how two games differ
    Diff(diff::Arguments),
    /// Check and show the record of a game
    Replay(replay::Arguments),
    /// Write a record in another format
    Convert(convert::Arguments),
    /// Lay rule files out in the standard way
    Fmt(fmt::Arguments),
    /// Serve editors over the language server protocol
    Lsp(lsp::Arguments),
    /// Print a script that completes these commands in a shell
    Completions(completions::Arguments),
}

/// A complaint quotes the arguments, so it is made from a harmless copy of them.
fn arguments(mut line: Vec<OsString>) -> Arguments {
    let parsed = Arguments::try_parse_from(&line).or_else(|error| {
        line = arguments::with_name_joined(Arguments::command(), line.clone()).ok_or(error)?;
        Arguments::try_parse_from(&line)
    });
    parsed.unwrap_or_else(|error| {
        let copy = line.iter().map(|word| harmless(&word.to_string_lossy()));
        let bare = || clap::Error::new(error.kind()).with_cmd(&Arguments::command());
        Arguments::try_parse_from(copy).err().unwrap_or_else(bare).exit()
    })
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect())
}

/// Runs a command line, whose first word names the program. It may end the process.
pub fn run(line: Vec<OsString>) -> ExitCode {
    if completions::answer(&line, Arguments::command) {
        return ExitCode::SUCCESS;
    }
    let Arguments { command, lang } = arguments(line);
    language::ask_for(lang);
    let result = match command {
        Command::List(arguments) => list::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Moves(arguments) => moves::run(&arguments),
        Command::Perft(arguments) => perft::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
        Command::Describe(arguments) => describe::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Translate(arguments) => translate::run(&arguments),
        Command::Why(arguments) => why::run(&arguments),
        Command::Best(arguments) => best::run(&arguments),
        Command::Learn(arguments) => learn::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Fmt(arguments) => fmt::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments),
        Command::Lsp(arguments) => lsp::run(&arguments),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
