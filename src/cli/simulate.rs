//! `merels simulate`

use std::io::Write;

use serde_json::{Map, Value, json};

use super::arguments::{GameChoice, Start};
use super::failure::Done;
use super::work::{Threads, progress_bar};
use crate::analysis::simulate::{Plan, Totals, simulate};
use crate::engine::Random;
use crate::rules::Rules;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    start: Start,
    /// The number of games, or of matches where the game is played as a match
    #[arg(long, default_value_t = 1000, value_name = "N")]
    games: u64,
    /// Makes the run repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who plays, the player who moves first being named first
    #[arg(long, default_value = "random,random", value_parser = ["random,random"])]
    players: String,
    /// Cut a game off after this many moves, and count it as unfinished
    #[arg(long, default_value_t = 100_000, value_name = "N")]
    max_moves: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Done {
    let game = arguments.game.load()?;
    let start = arguments.start.reach(&game)?;
    let plan = Plan {
        games: arguments.games,
        seed: arguments.seed.unwrap_or_else(Random::fresh_seed),
        max_moves: arguments.max_moves,
    };
    let bar = progress_bar(plan.games);
    let totals = arguments
        .threads
        .run(move || simulate(start.game().engine(), start.state(), plan, &|games| bar.inc(games)))?
        .map_err(|fault| game.error(&fault))?;
    let (rules, mut out) = (game.rules(), anstream::stdout());
    if arguments.json {
        return Ok(writeln!(out, "{}", totals_json(rules, &totals, plan.seed))?);
    }
    writeln!(
        out,
        "{}: {} games, {} moves, seed {}",
        game.title(),
        totals.games,
        totals.moves,
        plan.seed
    )?;
    let wins = rules
        .players
        .iter()
        .zip(totals.wins)
        .map(|(player, wins)| (format!("{player} wins"), wins));
    let endings = reasons(rules, &totals)
        .into_iter()
        .map(|(name, count)| (format!("ended by {name}"), count));
    for (label, count) in wins
        .chain([("draws".into(), totals.draws), ("unfinished".into(), totals.unfinished)])
        .chain(endings)
    {
        writeln!(
            out,
            "  {label:<24}{count:>10}  {:>6.2}%",
            100.0 * count as f64 / totals.games.max(1) as f64
        )?;
    }
    Ok(())
}

/// By name, since one clause may end a game in several ways.
fn reasons(rules: &Rules, totals: &Totals) -> std::collections::BTreeMap<String, u64> {
    let mut reasons = std::collections::BTreeMap::new();
    for (ending, count) in
        rules.endings.iter().zip(&totals.reasons).filter(|(_, count)| **count > 0)
    {
        *reasons.entry(ending.name.clone()).or_default() += count;
    }
    reasons
}

fn totals_json(rules: &Rules, totals: &Totals, seed: u64) -> Value {
    let wins: Map<_, _> = rules.players.iter().cloned().zip(totals.wins.map(Value::from)).collect();
    json!({
        "games": totals.games,
        "moves": totals.moves,
        "wins": wins,
        "draws": totals.draws,
        "unfinished": totals.unfinished,
        "reasons": reasons(rules, totals),
        "seed": seed,
    })
}
