//! `merels check`

use std::io::Write;

use serde_json::json;

use super::arguments::Settings;
use super::failure::{Done, Failure};
use super::{files, report};
use crate::analysis::examples::run_examples;
use crate::syntax::{Diagnostic, Severity, Sources};

#[derive(clap::Args)]
pub struct Arguments {
    /// Names from `merels list`, or paths of .rules files
    #[arg(value_name = "GAME", required = true)]
    games: Vec<String>,
    #[command(flatten)]
    settings: Settings,
    /// Fail on warnings as well as on errors
    #[arg(long)]
    deny_warnings: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Done {
    let (mut out, mut all, mut failed) = (anstream::stdout(), Vec::new(), false);
    let worst_allowed = if arguments.deny_warnings { Severity::Note } else { Severity::Warning };
    for name in &arguments.games {
        let (diagnostics, sources) = examine(name, &arguments.settings);
        let passes = diagnostics.iter().all(|diagnostic| diagnostic.severity >= worst_allowed);
        failed |= !passes;
        if arguments.json {
            all.extend(diagnostics.iter().map(|diagnostic| report::json(diagnostic, &sources)));
        } else {
            report::print(&diagnostics, &sources);
            writeln!(out, "{name}: {}", if passes { "ok" } else { "failed" })?;
        }
    }
    if arguments.json {
        writeln!(out, "{}", json!({ "diagnostics": all }))?;
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

fn examine(name: &str, settings: &Settings) -> (Vec<Diagnostic>, Sources) {
    match files::load(name, &settings.pairs) {
        Ok(game) => ([game.warnings(), &run_examples(&game)].concat(), game.sources().clone()),
        Err(error) => (error.diagnostics, error.sources),
    }
}
