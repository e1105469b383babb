//! `merels play`

use std::io::Write;

use super::arguments::{GameChoice, Start};
use super::failure::Done;
use super::moves::describe_outcome;
use crate::engine::Random;
use crate::players::{random_move, throw_dice};
use crate::render::draw_position;
use crate::{Move, Position};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Player {
    Human,
    Random,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    start: Start,
    /// Who plays, the player who moves first being named first
    #[arg(long, value_delimiter = ',', default_value = "human,random")]
    players: Vec<Player>,
    /// Makes the dice and the random player repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments) -> Done {
    let game = arguments.game.load()?;
    let (mut position, mut out) = (arguments.start.reach(&game)?, anstream::stdout());
    let mut random = Random::new(arguments.seed.unwrap_or_else(Random::fresh_seed), 0);
    loop {
        if let Some(outcome) = position.outcome() {
            writeln!(
                out,
                "{}{}",
                draw_position(&position, None, Default::default()),
                describe_outcome(&outcome)
            )?;
            let Some(next) = position.next_game()? else { return Ok(()) };
            position = next;
            continue;
        }
        let seat = usize::from(position.side() != game.rules().first);
        let only_rolls = matches!(position.moves()?.as_slice(), [only] if only.is_roll());
        let chosen = match arguments.players.get(seat) {
            Some(Player::Human) if !only_rolls => match ask(&position)? {
                Some(chosen) => chosen,
                None => return Ok(()),
            },
            _ => random_move(&position, &mut random)?,
        };
        let chosen = throw_dice(&position, chosen, &mut random)?;
        writeln!(out, "{}: {chosen}", position.turn())?;
        position.play(&chosen)?;
    }
}

/// `None` at the end of the input.
fn ask(position: &Position) -> Done<Option<Move>> {
    let mut out = anstream::stdout();
    write!(out, "{}", draw_position(position, None, Default::default()))?;
    loop {
        write!(out, "{}> ", position.turn())?;
        out.flush()?;
        let mut line = String::new();
        if std::io::stdin().read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match position.find_move(&line) {
            Ok(chosen) if !chosen.is_throw() => return Ok(Some(chosen)),
            Ok(_) => writeln!(out, "Type `roll` alone, and the dice are thrown for you.")?,
            Err(error) => writeln!(out, "{error}")?,
        }
    }
}
