//! Keeps a long sequence of choices from being written out once for every way through it.

use super::Lowering;
use super::path::{Path, Then};
use crate::engine::compile::plan::ZERO;
use crate::rules::{Form, Pattern, Side};

/// The most copies that a sequence may make of what follows it.
const MOST_COPIES: usize = 12;

impl Lowering<'_> {
    pub fn is_worth_staging(&self, first: &Pattern, later: &[Pattern]) -> bool {
        self.may_stage && are_too_many(self.exits(first), self.exits_in_turn(later))
    }

    /// Lists the distinct results of a pattern, and lowers `then` once for them all.
    pub fn stage(&mut self, pattern: &Pattern, start: Path, me: Side, then: Then<Self>) {
        let results = self.list();
        self.has_staged = true;
        self.play(pattern, start.clone(), me, &mut |this, path| {
            if path.stopped {
                return then(this, path);
            }
            let words = this.pack(&path);
            this.append_new(results, &words, ZERO);
        });
        let (any, like) = (self.code.read(results.end), self.after_rounds(pattern, start));
        self.when(any, |this| {
            this.for_each_listed(results, &like, &mut |this, path, _| then(this, path))
        });
    }

    /// About how many times the code that follows a pattern is written.
    fn exits(&self, pattern: &Pattern) -> usize {
        match &pattern.form {
            Form::Then(parts) => self.exits_in_turn(parts),
            Form::Else(_) | Form::If { .. } if self.is_automatic(pattern) => 1,
            form @ (Form::Or(_) | Form::Else(_) | Form::If { .. } | Form::Named { .. }) => {
                form.parts().into_iter().map(|part| self.exits(part)).fold(0, usize::saturating_add)
            }
            Form::Clause(_) | Form::Keeping { .. } | Form::Repeat { .. } => 1,
            Form::Roll { .. } | Form::Handover(_) => 0,
        }
    }

    fn exits_in_turn(&self, parts: &[Pattern]) -> usize {
        parts.iter().rev().fold(1, |later, part| match self.exits(part) {
            own if are_too_many(own, later) => later,
            own => own.saturating_mul(later),
        })
    }
}

fn are_too_many(own: usize, later: usize) -> bool {
    own > 1 && later > 1 && own.saturating_mul(later) > MOST_COPIES
}
