//! Plays one game at random through the library, and prints each move.
//!
//!     cargo run --example random_game -- backgammon

use std::io::Write;

use merels::Game;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "nine-mens-morris".to_owned());
    let mut position = Game::built_in(&name)?.start()?;
    let mut out = std::io::stdout().lock();

    let outcome = loop {
        if let Some(outcome) = position.outcome() {
            break outcome;
        }
        let mut moves = position.moves()?;
        let mut chosen = moves.swap_remove(rand::random_range(..moves.len()));

        // A roll is played by playing one of the ways that its dice can fall.
        let mut luck: f64 = rand::random();
        for (throw, probability) in position.rolls(&chosen)? {
            chosen = throw;
            luck -= probability;
            if luck < 0.0 {
                break;
            }
        }

        writeln!(out, "{}: {chosen}", position.turn())?;
        position.play(&chosen)?;
    };

    writeln!(out, "{position}")?;
    match outcome.winner {
        Some(winner) => writeln!(out, "{winner} wins ({})", outcome.reason)?,
        None => writeln!(out, "Drawn ({})", outcome.reason)?,
    }
    Ok(())
}
