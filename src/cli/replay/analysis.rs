//! `merels replay --analyse`

use crate::Monitor;
use crate::cli::failure::Done;
use crate::cli::language::speech;
use crate::cli::thinking::Thinking;
use crate::records::Checked;
use crate::service::{Mistake, REVIEW_STRENGTH, review_entries};
use crate::speech::say;

/// With no arguments for the computer, it has nothing to say.
#[derive(Clone, Copy)]
pub struct Analyst<'a>(pub Option<&'a Thinking>);

impl Analyst<'_> {
    /// Among the moves that were legal.
    pub fn mistakes(self, game: &Checked) -> Done<Option<Vec<Mistake>>> {
        let Some((thinking, sheet)) = self.0.zip(game.as_ref().ok()) else { return Ok(None) };
        let start = sheet.start.guided_as(&thinking.guide(sheet.game().clone())?);
        let strength = thinking.strength(REVIEW_STRENGTH);
        Ok(Some(review_entries(start, &sheet.record.entries, strength, &Monitor::default())?))
    }

    pub fn lines(self, game: &Checked) -> Done<Vec<String>> {
        let Some(mistakes) = self.mistakes(game)? else { return Ok(Vec::new()) };
        let heading = say!(speech(), "review-heading", count = mistakes.len());
        let lines = mistakes.iter().map(|mistake| format!("  {}", mistake.sentence));
        Ok([heading].into_iter().chain(lines).collect())
    }
}
