//! `merels best`

use serde_json::json;

use super::arguments::{GameChoice, Start};
use super::failure::{Done, Failure};
use super::moves::answer_each_line;
use super::output::{self, json_text};
use super::thinking::Thinking;
use super::work::{Threads, seed_or_fresh};
use crate::service::ListedMove;
use crate::speech::say;
use crate::{Computer, Error, Monitor, Position, Strength};

#[derive(clap::Args)]
#[command(after_help = "\
The computer takes up to a second unless --time or --nodes is given. Where a roll is due it may \
answer `roll`. With `--position -`, each line of input is a position, and gets one line of output.

Examples:
  merels best tic-tac-toe --after \"a1, b2, c3\"
  merels best backgammon --after \"roll 3 1\" --time 200ms
  merels best nine-mens-morris --nodes 50000 --seed 1 --json")]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    thinking: Thinking,
    /// Fixes the choice among equal moves and, with --nodes, the whole search
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Done {
    arguments.threads.run(|| answer_all(arguments))?
}

fn answer_all(arguments: &Arguments) -> Done {
    let game = arguments.thinking.guide(arguments.game.load_for_players()?)?;
    let strength = arguments.thinking.strength(Strength::default());
    let mut computer = Computer::new(&game, strength);
    if arguments.start.position.as_deref() == Some("-") {
        return answer_each_line(&game, &arguments.start, arguments.json, |position| {
            answer(&mut computer, position, arguments)
        });
    }
    let position = arguments.start.reach(&game)?;
    if let Some(outcome) = position.outcome() {
        return Err(Failure::Refused(say!(
            game.speech(),
            "no-move-after-end",
            result = outcome.to_string()
        )));
    }
    Ok(output::line(&answer(&mut computer, &position, arguments)?)?)
}

/// Every position starts from the seed, so that an answer does not depend on the lines before it.
fn answer(
    computer: &mut Computer,
    position: &Position,
    arguments: &Arguments,
) -> Result<String, Error> {
    if let Some(outcome) = position.outcome() {
        let nothing = json!({"move": null, "position": null});
        return Ok(if arguments.json { nothing.to_string() } else { outcome.to_string() });
    }
    let chosen = computer.choose(position, seed_or_fresh(arguments.seed), &Monitor::default())?;
    Ok(if arguments.json {
        json_text(&ListedMove::new(position, &chosen))
    } else {
        chosen.to_string()
    })
}
