//! A playtest in portions, which may be played on different machines.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::simulate::{Playtest, Simulate};
use crate::analysis::playtest::Run;
use crate::analysis::simulate::Totals;
use crate::{Error, Monitor, Position};

/// How some games of a playtest went. Its data is for the same version of the program alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Portion {
    totals: Totals,
    is_perfect: bool,
}

/// Plays the games with these numbers, just as the whole playtest would. Progress is counted in games.
pub fn play_portion(
    start: &Position,
    request: &Simulate,
    games: Range<u64>,
    monitor: &Monitor,
) -> Result<Portion, Error> {
    let progress = monitor.counter(games.end.saturating_sub(games.start));
    let played = request.trial(start)?.play_games(start, games, &progress);
    let (totals, _, is_perfect) = Error::unless_cancelled(monitor, played)?;
    Ok(Portion { totals, is_perfect })
}

/// The playtest that the portions make up, in any order.
pub fn join_portions(
    start: &Position,
    request: &Simulate,
    portions: Vec<Portion>,
) -> Result<Playtest, Error> {
    let (trial, is_perfect) = (request.trial(start)?, portions.iter().any(|it| it.is_perfect));
    let nothing = Totals::new(start.game().engines());
    let totals = portions.into_iter().fold(nothing, |all, portion| all.plus(portion.totals));
    let (start, varied) = (start.clone(), Vec::new());
    let run = Run { start, varied, totals, is_perfect, sample: None, profile: None };
    Ok(Playtest::new(trial, vec![run]))
}
