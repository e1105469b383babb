//! `merels completions`, and the answers that its scripts ask the program for.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap_complete::engine::{ArgValueCompleter, PathCompleter, ValueCompleter};
use clap_complete::env::Shells;
use clap_complete::{CompleteEnv, CompletionCandidate, Shell};

use super::failure::{Done, Failure};
use super::{language, output};
use crate::text::safe::one_line;

/// A script sets it to its shell's name, and passes the words that have been typed.
const VARIABLE: &str = "MERELS_COMPLETE";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(merels completions bash)
  merels completions fish > ~/.config/fish/completions/merels.fish")]
pub struct Arguments {
    /// The shell to write them for
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Done {
    let (shells, name, mut script) = (Shells::builtins(), arguments.shell.to_string(), Vec::new());
    let shell = shells.completer(&name);
    let shell = shell.ok_or_else(|| Failure::Refused(format!("There is no script for {name}")))?;
    shell.write_registration(VARIABLE, "merels", "merels", "merels", &mut script)?;
    Ok(output::file(&String::from_utf8_lossy(&script))?)
}

/// Prints what could be typed next and gives true, if a script has asked for that.
pub fn answer(line: &[OsString], program: fn() -> clap::Command) -> bool {
    let offer_games = |argument: clap::Arg| {
        let names = argument.get_value_names().unwrap_or_default();
        match names.iter().any(|name| name == "GAME") {
            true => argument.add(ArgValueCompleter::new(games)),
            false => argument,
        }
    };
    let program = || program().mut_subcommands(|command| command.mut_args(offer_games));
    let folder = std::env::current_dir().ok();
    let answered = CompleteEnv::with_factory(program).var(VARIABLE);
    answered.try_complete(line, folder.as_deref()).unwrap_or_else(|error| error.exit())
}

/// The built-in games, and then rule files and folders.
fn games(typed: &OsStr) -> Vec<CompletionCandidate> {
    let (begun, mut found) = (typed.to_string_lossy(), Vec::new());
    for game in language::listings() {
        // Other names would crowd the list, so they count only when the usual one does not fit.
        let others = game.other_names.iter().map(String::as_str).filter(|it| !it.contains(' '));
        let name = std::iter::once(game.name).chain(others).find(|it| it.starts_with(&*begun));
        let title = one_line(&game.title);
        found.extend(name.map(|name| CompletionCandidate::new(name).help(Some(title.into()))));
    }
    let is_rules =
        |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rules"));
    found.extend(PathCompleter::any().filter(is_rules).complete(typed));
    found
}
