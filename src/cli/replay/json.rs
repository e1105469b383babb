//! A replay as JSON.

use super::analysis::Analyst;
use super::batches::in_order;
use super::findings::Findings;
use crate::cli::failure::Done;
use crate::cli::output::{self, json_text};
use crate::records::{Library, Part};
use crate::service::{ReplayedGame, check_games, found_in};

/// Each game is printed soon after it is checked, so that a large file needs little memory.
pub fn print(
    parts: impl Iterator<Item = Done<Part>>,
    library: &Library,
    analyst: Analyst,
    findings: &mut Findings,
) -> Done {
    let describe = |part: &Part| -> Vec<_> {
        let games = check_games(part, library).map(|game| {
            let totals = game.as_ref().ok().map(|sheet| sheet.totals);
            let described =
                |mistakes| json_text(&ReplayedGame { mistakes, ..ReplayedGame::new(&game, part) });
            (analyst.mistakes(&game).map(described), totals, found_in(game))
        });
        games.collect()
    };
    let (mut score, mut before) = (None, "{\"games\":[");
    in_order(parts, describe, |part, games| {
        for (text, totals, found) in games {
            let text = text?;
            findings.report_game(&found, part);
            score = totals.unwrap_or(score);
            output::file(&format!("{}{text}", std::mem::replace(&mut before, ",")))?;
        }
        Ok(())
    })?;
    Ok(output::line(&format!("],\"score\":{}}}", json_text(&score)))?)
}
