//! The list of games, for a player who named none.

use super::console::{Console, Reply, list, say};
use crate::Game;
use crate::cli::failure::Done;
use crate::cli::{files, report};
use crate::game::catalogue::listings;

/// `None` if the player leaves without choosing.
pub fn choose_game(console: &mut Console, settings: &[(String, String)]) -> Done<Option<Game>> {
    let names: Vec<String> = listings().iter().map(|game| game.name.to_owned()).collect();
    list("", (1..).zip(&names))?;
    say("Which game? Type its number or its name, or the path of a .rules file.")?;
    loop {
        let Reply::Line(line) = console.ask("game>", names.clone())? else { return Ok(None) };
        let name = match line.trim_start_matches('#').parse::<usize>() {
            Ok(number) if (1..=names.len()).contains(&number) => &names[number - 1],
            Ok(_) => {
                say(&format!("The games are numbered from 1 to {}.", names.len()))?;
                continue;
            }
            Err(_) if line.is_empty() => continue,
            Err(_) if ["quit", "exit"].contains(&&*line.to_lowercase()) => return Ok(None),
            Err(_) => &line,
        };
        match files::load(name, settings) {
            Ok(game) => return Ok(Some(game)),
            Err(error) if console.is_terminal() => {
                report::print(&error.diagnostics, &error.sources)
            }
            Err(error) => return Err(error.into()),
        }
    }
}
