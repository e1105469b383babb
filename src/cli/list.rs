//! `merels list`

use serde_json::{Value, json};

use super::failure::Done;
use super::output;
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
    let games = listings();
    if arguments.json {
        let games: Value = games
            .iter()
            .map(|game| json!({"name": game.name, "title": game.title, "also": game.other_names}))
            .collect();
        return Ok(output::json(&games)?);
    }
    let width = games.iter().map(|game| game.name.len()).max().unwrap_or(0);
    Ok(games
        .iter()
        .try_for_each(|game| output::line(&format!("{:width$}  {}", game.name, game.title)))?)
}
