//! The classes of result that a network tells apart.

use super::layers::{Chances, OUTPUTS};

/// The scores for which a game can be won, in rising order, at the stakes with which it begins.
/// Class 0 is a draw, and then each score has a class for winning it and one for losing it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores(pub Vec<i64>);

impl Scores {
    pub const MOST: usize = (OUTPUTS - 1) / 2;

    /// All the scores that were seen or, if those are too many, some that are spread among them.
    pub fn covering(mut seen: Vec<i64>) -> Scores {
        seen.sort_unstable();
        let mut distinct = seen.clone();
        distinct.dedup();
        if distinct.len() > Scores::MOST {
            let step = |index| seen[index * (seen.len() - 1) / (Scores::MOST - 1)];
            distinct = (0..Scores::MOST).map(step).collect();
            distinct.dedup();
        }
        Scores(if distinct.is_empty() { vec![1] } else { distinct })
    }

    pub fn classes(&self) -> usize {
        1 + 2 * self.0.len()
    }

    /// For each class, whether the player wins, unless it is a draw, and for how much.
    pub fn results(&self) -> impl Iterator<Item = (Option<bool>, i64)> {
        let decided = self.0.iter().flat_map(|&score| [(Some(true), score), (Some(false), score)]);
        [(None, 0)].into_iter().chain(decided)
    }

    /// A result that is certain. A score between two classes is shared, so that its mean is kept.
    pub fn certain(&self, is_won: Option<bool>, score: f64) -> Chances {
        let mut chances = Chances::default();
        let Some(is_won) = is_won else {
            chances[0] = 1.0;
            return chances;
        };
        let above = self.0.partition_point(|&it| (it as f64) < score).min(self.0.len() - 1);
        let below = above.saturating_sub(1);
        let (low, high) = (self.0[below] as f64, self.0[above] as f64);
        let share = if low < high { ((score - low) / (high - low)).clamp(0.0, 1.0) } else { 1.0 };
        let class = |index: usize| 2 * index + 2 - usize::from(is_won);
        chances[class(below)] = 1.0 - share as f32;
        chances[class(above)] += share as f32;
        chances
    }

    /// The same chances, for the other player.
    pub fn reversed(mut chances: Chances) -> Chances {
        chances[1..].as_chunks_mut::<2>().0.iter_mut().for_each(|pair| pair.reverse());
        chances
    }
}
