//! The computer against random play, at 20 ms a move, with the first move in half the games.
//!
//! `cargo bench --bench strength -- 200` plays 200 games of each. It fails below the target.

use std::io::{Write, stdout};
use std::process::{Command, ExitCode};

use serde_json::Value;

const TARGET: f64 = 0.95;
const USUAL_GAMES: u64 = 100;
/// The arguments that name each game, and its players in the order in which they move.
const GAMES: [(&[&str], [&str; 2]); 4] = [
    (&["nine-mens-morris"], ["white", "black"]),
    (&["damas"], ["white", "black"]),
    (&["english-draughts"], ["black", "white"]),
    (&["backgammon", "--set", "cube=false"], ["white", "black"]),
];

type Measured<T> = Result<T, Box<dyn std::error::Error>>;

fn simulate(game: &[&str], players: &str, games: u64) -> Measured<Value> {
    let output = Command::new(env!("CARGO_BIN_EXE_merels"))
        .arg("simulate")
        .args(game)
        .args(["--players", players, "--games", &games.to_string()])
        .args(["--time", "20ms", "--threads", "1", "--json"])
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn main() -> Measured<ExitCode> {
    let games = std::env::args().find_map(|text| text.parse().ok()).unwrap_or(USUAL_GAMES);
    let (half, mut status) = (games.div_ceil(2).max(1), ExitCode::SUCCESS);
    for (game, players) in GAMES {
        let (mut won, mut lost) = (0, 0);
        for (seat, seating) in ["computer,random", "random,computer"].into_iter().enumerate() {
            let totals = simulate(game, seating, half)?;
            let wins = |seat: usize| totals["wins"][players[seat]].as_u64().ok_or("no wins given");
            won += wins(seat)?;
            lost += wins(1 - seat)?;
        }
        let (share, drawn) = (won as f64 / (2 * half) as f64, 2 * half - won - lost);
        writeln!(
            stdout(),
            "{:<18}{won:>5} won{drawn:>4} drawn{lost:>4} lost{:>8.1}% (target {}%)",
            game[0],
            100.0 * share,
            100.0 * TARGET
        )?;
        if share < TARGET {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
