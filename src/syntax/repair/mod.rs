//! Explains a syntax error by the small edit that lets the grammar read on furthest.

mod brackets;
mod correct;
mod expected;
mod guess;
mod skip;

use std::cmp::Reverse;

use super::Diagnostic;
use super::ast::Guess;
use super::draft::{Draft, Edit};
use super::problem::SyntaxProblem;
use super::tokens::{Kind, Token};
use super::vocabulary::{self, DECLARING, is_among};
use expected::is_hyphen;
pub use expected::{Expected, Opening};

/// A misspelt keyword may be read as a name, so that the grammar fails up to this many tokens on.
const LOOK_BACK: usize = 2;
/// How many tokens past a failure an edit is tried on.
const LOOK_AHEAD: usize = 40;
/// The progress of an edit after which nothing more fails.
const READS_ON: usize = usize::MAX / 2;
/// How many tokens must be read past a failure before a guess is believed.
const CONVINCING: usize = 3;

pub struct Repair<'t> {
    pub edit: Edit<'t>,
    /// Absent if the mistake is only the other half of an earlier one.
    pub error: Option<Diagnostic>,
    pub guess: Guess,
}

/// The search for a repair of one failure.
pub struct Search<'s, 't> {
    pub draft: &'s Draft<'t>,
    /// The first token of the declaration.
    pub first: usize,
    /// The token at which the grammar failed.
    pub at: usize,
    pub expected: Expected,
    /// How many more tokens may be read in trials, over the whole file.
    pub budget: &'s mut usize,
}

impl<'t> Search<'_, 't> {
    pub fn token(&self, index: usize) -> &Token<'t> {
        &self.draft.tokens[index.min(self.draft.end())]
    }

    fn before(&self, index: usize) -> Option<&Token<'t>> {
        index.checked_sub(1).map(|index| self.token(index))
    }

    /// The failing token and those just before it, nearest first.
    fn suspects(&self) -> impl Iterator<Item = usize> + use<> {
        (self.first.max(self.at.saturating_sub(LOOK_BACK))..=self.at).rev()
    }

    /// How many tokens past the failure the grammar gets after an edit.
    pub fn progress(&mut self, edit: &Edit<'t>) -> usize {
        let window = self.first..self.draft.end().min(self.at.max(edit.old.end) + LOOK_AHEAD);
        if *self.budget <= window.len() {
            *self.budget = 0;
            return 0;
        }
        let trial = self.draft.trial(window.clone(), edit);
        *self.budget = self.budget.saturating_sub(trial.tokens.len() + trial.text.len() / 16);
        match trial.first_failure() {
            Some(at) if at < trial.end() || window.end == self.draft.end() => {
                (self.first + at + edit.old.len()).saturating_sub(self.at + edit.new.len())
            }
            _ => READS_ON,
        }
    }

    /// Whether the next failure is far enough on to be another mistake.
    fn convinces(&self, edit: &Edit, progress: usize) -> bool {
        let from = self.at.max(edit.old.end);
        let beyond = (self.at + progress).saturating_sub(from);
        beyond >= CONVINCING || (1..=beyond).any(|step| self.token(from + step).starts_line())
    }

    /// Those that read on furthest, in the order given.
    fn best(&mut self, repairs: Vec<Repair<'t>>) -> (usize, Vec<Repair<'t>>) {
        let mut tried: Vec<_> =
            repairs.into_iter().map(|repair| (self.progress(&repair.edit), repair)).collect();
        tried.sort_by_key(|(progress, _)| Reverse(*progress));
        let most = tried.first().map_or(0, |(progress, _)| *progress);
        tried.retain(|(progress, _)| *progress == most);
        (most, tried.into_iter().map(|(_, repair)| repair).collect())
    }

    fn is_declared(&self, word: &str) -> bool {
        self.draft.tokens.windows(2).any(|pair| {
            pair[1].is(word) && !pair[1].starts_line() && is_among(&pair[0].text, DECLARING)
        })
    }

    /// A mistake that is known on sight, and that no edit would mend.
    pub fn recognised(&self) -> Option<Diagnostic> {
        let (before, token) = (self.before(self.at), self.token(self.at));
        if before.is_some_and(|before| before.is("players")) && token.kind == Kind::Number {
            return match &*token.text {
                "0" | "1" | "2" => Some(self.unexpected()),
                _ => vocabulary::unsupported("teams", token.span),
            };
        }
        let is_ending =
            (0..2).any(|step| is_among(&self.token(self.first + step).text, "win lose draw"));
        if is_ending && is_among(&token.text, "for scoring claimable") {
            let message = format!("This `{}` comes too late", token.text);
            let hint = "The parts of an ending go in this order: `win NAME \"...\" for next scoring 2 claimable when ...`.".into();
            return Some(Diagnostic::new(&SyntaxProblem::Unexpected { message, hint }, token.span));
        }
        let unsupported = self.suspects().map(|index| self.token(index)).find_map(|token| {
            vocabulary::unsupported(&token.text, token.span)
                .filter(|_| !self.is_declared(&token.text))
        });
        let is_hyphenated = before.is_some_and(|before| is_hyphen(before, token));
        unsupported.or_else(|| is_hyphenated.then(|| self.unexpected()))
    }

    pub fn unexpected(&self) -> Diagnostic {
        // The keyword of the next declaration may have been read as the value that this one lacks.
        let mut later = self.suspects().take(2).filter(|&index| index > self.first);
        if let Some(next) = later.find(|&index| self.begins_declaration(index)) {
            let hint =
                if next == self.at { self.expected.general_hint() } else { "Finish it.".into() };
            return self.missing(next, "the rest of the declaration", hint);
        }
        self.expected.unexpected(self.before(self.at), self.token(self.at))
    }
}
