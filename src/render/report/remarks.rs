//! What an author should notice in the figures.

use super::{Report, percent};
use crate::analysis::playtest::Run;
use crate::analysis::playtest::statistics::Share;
use crate::rules::Side;

/// The share of the games that counts as nearly all.
const NEARLY_ALL: f64 = 0.9;
/// Fewer games than this show nothing about their endings.
const FEWEST_GAMES: u64 = 10;

impl Report<'_> {
    pub fn remarks(&self, run: &Run) -> Vec<String> {
        [self.balance(run), self.main_ending(run), self.cut_off(run), self.weakness(run)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Draws and unfinished games say nothing about which side is ahead, nor do unequal players.
    fn balance(&self, run: &Run) -> Option<String> {
        let (wins, unit) = (run.totals.wins, self.unit());
        let leader = Side::top_if(wins[Side::TOP] > wins[Side::BOTTOM]);
        let share = Share { count: wins[leader], of: wins.iter().sum() };
        let is_telling =
            share.of > 0 && self.trial.seats[leader] == self.trial.seats[leader.other()];
        is_telling.then(|| match share.is_clear_majority() {
            true => format!(
                "The lead is clear: {} took {} of the {unit} that were won.",
                self.rules().players[leader],
                percent(share),
            ),
            false => format!("These {unit} show no clear lead for either side."),
        })
    }

    /// Who is ahead between weak players says little of who would be between strong ones.
    fn weakness(&self, run: &Run) -> Option<String> {
        let has_choices = run.totals.mean_choices() > 1.0;
        let remark = match self.trial.seats.0 {
            [None, None] => {
                "Random players are too weak to settle whether the game is fair: a forced \
     win can look level. Try `--players computer`, or `merels solve`."
            }
            [Some(_), Some(_)] if !run.is_perfect => {
                "The computer has not solved this game, and may be too weak to settle whether it is \
     fair. See if the result holds with more --nodes, or with `merels learn`."
            }
            _ => return None,
        };
        has_choices.then(|| remark.to_owned())
    }

    fn main_ending(&self, run: &Run) -> Option<String> {
        let (name, count) = run.reasons().into_iter().max_by_key(|(_, count)| *count)?;
        let (share, unit) = (run.totals.share(count), self.unit());
        let extent = match count == share.of {
            true => format!("all the {unit}"),
            false => format!("nearly all the {unit} ({})", percent(share)),
        };
        (share.of >= FEWEST_GAMES && share.value() >= NEARLY_ALL)
            .then(|| format!("One ending, `{name}`, decides {extent}."))
    }

    fn cut_off(&self, run: &Run) -> Option<String> {
        let (count, limit) = (run.totals.unfinished, self.trial.series.max_moves);
        (count > 0).then(|| {
            format!(
                "--max-moves cut off {count} of the {} at {limit} moves. Each counts as \
                 unfinished, with that length.",
                self.unit()
            )
        })
    }
}
