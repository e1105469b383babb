//! `merels list`

use std::io::Write;

use serde_json::{Value, json};

use super::failure::Done;
use crate::game::catalogue::listings;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels list
  merels list --json")]
pub struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Done {
    let (games, mut out) = (listings(), anstream::stdout());
    if arguments.json {
        let games: Value = games
            .iter()
            .map(|game| json!({"name": game.name, "title": game.title, "also": game.other_names}))
            .collect();
        return Ok(writeln!(out, "{games}")?);
    }
    let width = games.iter().map(|game| game.name.len()).max().unwrap_or(0);
    Ok(games.iter().try_for_each(|game| writeln!(out, "{:width$}  {}", game.name, game.title))?)
}
