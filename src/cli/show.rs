//! `merels show`

use std::io::Write;
use std::path::PathBuf;

use super::arguments::{GameChoice, Start};
use super::failure::Done;
use super::moves::describe_outcome;
use super::terminal::{self, Destination};
use crate::render::svg::{position_svg, sites_svg};
use crate::render::words::{COLUMNS, wrapped};
use crate::render::{Style, draw_position, draw_sites};
use crate::{Error, Game, Move, Position};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels show nine-mens-morris --after \"d2, d6\"
  merels show damas --position \"white: a1 king@e5; black: b6; turn: white\"
  merels show backgammon --after \"roll 6 4\" --svg board.svg
  merels show shisima --sites")]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    start: Start,
    /// Draw the empty board, with the name of each site
    #[arg(long, conflicts_with_all = ["position", "after"])]
    sites: bool,
    /// Write the picture to an SVG file instead, or with `-` to standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Use no colour or Unicode, whatever the terminal has
    #[arg(long)]
    ascii: bool,
    /// Use Unicode, even in a pipe or a file
    #[arg(long, conflicts_with = "ascii")]
    unicode: bool,
}

pub fn run(arguments: &Arguments) -> Done {
    let game = arguments.game.load()?;
    let (position, last) = reach(&arguments.start, &game)?;
    if let Some(path) = &arguments.svg {
        let picture =
            if arguments.sites { sites_svg(&game) } else { position_svg(&position, last.as_ref()) };
        return Destination::open(path)?.write(&picture);
    }
    let mut style = if arguments.ascii { Style::default() } else { terminal::style() };
    style.unicode |= arguments.unicode;
    let mut out = anstream::stdout();
    writeln!(out, "{}", wrapped(game.title(), COLUMNS).join("\n"))?;
    if arguments.sites {
        return Ok(write!(out, "{}", draw_sites(&game, style))?);
    }
    write!(out, "{}", draw_position(&position, last.as_ref(), style))?;
    if let Some(outcome) = position.outcome() {
        writeln!(out, "{}", wrapped(&describe_outcome(&outcome), COLUMNS).join("\n"))?;
    }
    Ok(())
}

/// The position, and the last of the moves that led to it, not counting rolls.
fn reach(start: &Start, game: &Game) -> Result<(Position, Option<Move>), Error> {
    let mut position = Start { position: start.position.clone(), after: None }.reach(game)?;
    let mut last = None;
    let moves = start.after.as_deref().unwrap_or("").split(',');
    for text in moves.filter(|text| !text.trim().is_empty()) {
        if let Some(next) = position.next_game()? {
            (position, last) = (next, None);
        }
        let chosen = position.find_move(text)?;
        position.play(&chosen)?;
        if !chosen.is_throw() {
            last = Some(chosen);
        }
    }
    Ok((position, last))
}
