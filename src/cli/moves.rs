//! `merels moves`

use std::io::Write;

use serde_json::{Value, json};

use super::arguments::{GameChoice, Start};
use super::failure::{Done, Failure};
use super::report;
use crate::notation::write_position;
use crate::{Error, Game, Move, Outcome, Position};

#[derive(clap::Args)]
#[command(
    after_help = "With `--position -`, each line of input is a position, and gets one line of output.

Examples:
  merels moves nine-mens-morris --after \"d2, d6\"
  merels moves backgammon --after \"roll 6 4\" --json"
)]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    start: Start,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Done {
    let game = arguments.game.load()?;
    if arguments.start.position.as_deref() == Some("-") {
        return answer_each_line(&game, &arguments.start, arguments.json, |position| {
            answer(position, arguments.json, ", ")
        });
    }
    Ok(writeln!(
        anstream::stdout(),
        "{}",
        answer(&arguments.start.reach(&game)?, arguments.json, "\n")?
    )?)
}

/// Reads positions from standard input. A bad line gets a line too, so that answers keep in step.
pub fn answer_each_line(
    game: &Game,
    start: &Start,
    json: bool,
    mut answer: impl FnMut(&Position) -> Result<String, Error>,
) -> Done {
    let (mut out, mut result) = (anstream::stdout(), Ok(()));
    for line in std::io::BufRead::split(std::io::stdin().lock(), b'\n') {
        let text = String::from_utf8_lossy(&line?).into_owned();
        let line = start
            .reach_from(game, Some(text.trim_start_matches('\u{feff}').trim()))
            .and_then(|position| answer(&position))
            .unwrap_or_else(|error| {
                report::print(&error.diagnostics, &error.sources);
                result = Err(Failure::Reported);
                if json {
                    json!({ "error": error.to_string() }).to_string()
                } else {
                    format!("error: {error}")
                }
            });
        writeln!(out, "{line}")?;
        out.flush()?;
    }
    result
}

fn answer(position: &Position, json: bool, separator: &str) -> Result<String, Error> {
    let (moves, outcome) = (position.moves()?, position.outcome());
    if json {
        let moves: Value = moves.iter().map(|chosen| move_json(position, chosen)).collect();
        let result = outcome.map(|outcome| json!({"winner": outcome.winner, "reason": outcome.reason, "score": outcome.score}));
        return Ok(
            json!({"position": position.to_string(), "moves": moves, "result": result}).to_string()
        );
    }
    Ok(outcome.as_ref().map_or_else(
        || moves.iter().map(Move::to_string).collect::<Vec<_>>().join(separator),
        describe_outcome,
    ))
}

/// A roll leads to no one position.
pub fn move_json(position: &Position, chosen: &Move) -> Value {
    json!({"move": chosen.to_string(), "position": (!chosen.is_roll()).then(|| write_position(position.game().engine(), chosen.state()))})
}

pub fn describe_outcome(outcome: &Outcome) -> String {
    let result = match &outcome.winner {
        Some(winner) if outcome.score == 1 => format!("{winner} wins"),
        Some(winner) => format!("{winner} wins {} points", outcome.score),
        None => "Draw".to_owned(),
    };
    format!(
        "{result}. {}.",
        outcome.sentence.as_ref().unwrap_or(&outcome.reason).trim_end_matches('.')
    )
}
