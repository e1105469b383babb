//! Where several pieces share a place, a rule must say which of them it means.

use super::checker::Checker;
use super::problem::CheckProblem;
use super::value::Value;
use crate::rules::*;
use crate::syntax::Span;

impl Checker<'_> {
    /// `my man or my king` is only sites, on which a stack may hold other pieces too.
    pub fn forbid_forgotten_pieces(&mut self, value: &Value, span: Span) {
        if self.rules.stacking && matches!(value, Value::Plain(sites) if sites.is_of_pieces) {
            let hint = "After `or`, `else`, `if` or a move's `let` only the sites are left, and they stand for all that is on them. Say which pieces, as in `my king on (...)`, or write this once for each kind.";
            let (what, place) = ("A mixture of pieces".into(), "where pieces stack");
            self.report(CheckProblem::Misplaced { what, place, hint }, span);
        }
    }

    /// One piece is taken from a place without a choice of kind, so the author must make it.
    pub fn warn_of_unsaid_kinds(&mut self) {
        let rules = &self.rules;
        let played = rules.statements();
        let all: Vec<&Statement> = played.chain(rules.setup.iter().map(|(_, it)| it)).collect();
        let in_reserves = kinds_in_reserves(&all, rules);
        let owned = rules.kinds.iter().filter(|kind| !kind.neutral).count();
        let has_several = |Transfer { pieces, from, .. }: &Transfer| match from {
            Place::Reserve(reserve, _) => in_reserves[*reserve].count_ones() > 1,
            Place::Sites(_) if pieces.owner.is_some() => rules.stacking && owned > 1,
            Place::Sites(_) => rules.stacking && rules.kinds.len() > 1,
        };
        let unsaid = all.iter().filter(|statement| match &statement.act {
            Act::Transfer(it) => it.one && it.pieces.kind.is_none() && has_several(it),
            _ => false,
        });
        let own = unsaid.map(|statement| statement.span).filter(|span| span.file == 0);
        for span in own.collect::<Vec<_>>() {
            self.report(CheckProblem::UnsaidKind, span);
        }
    }
}

/// For each reserve, a bit for each kind that may come into it.
fn kinds_in_reserves(statements: &[&Statement], rules: &Rules) -> Vec<u64> {
    let mut kinds = vec![0; rules.reserves.len()];
    for statement in statements {
        match &statement.act {
            Act::Put { kind, place: Place::Reserve(reserve, _), .. } => {
                kinds[*reserve] |= 1 << kind
            }
            Act::Transfer(Transfer {
                pieces,
                to: Some(Place::Reserve(reserve, _)),
                becomes,
                ..
            }) => {
                let every = (1 << rules.kinds.len()) - 1;
                kinds[*reserve] |= becomes.or(pieces.kind).map_or(every, |kind| 1 << kind);
            }
            _ => {}
        }
    }
    kinds
}
