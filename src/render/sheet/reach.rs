//! Which clauses and named patterns play can come to, judging by the options alone.

use rustc_hash::FxHashSet;

use crate::rules::{Act, Binary, Expr, Form, Op, Pattern, Rules, StopId, Unary};

/// The names in the pattern of a stop. With `prune`, not those that the options rule out.
pub fn names_from(rules: &Rules, stop: StopId, prune: bool) -> FxHashSet<&str> {
    let mut walk = Walk { rules, prune, names: FxHashSet::default() };
    walk.visit(&rules.stops[stop].rest);
    walk.names
}

/// The value of an expression that is the same in every position, in the plainest cases.
pub fn settled(expr: &Expr) -> Option<i64> {
    match &expr.op {
        Op::Word(word) => Some(*word),
        Op::Unary(Unary::IsZero, operand) => Some(i64::from(settled(operand)? == 0)),
        Op::Binary(operator, left, right) => match (operator, settled(left), settled(right)) {
            (Binary::And, Some(0), _) | (Binary::And, _, Some(0)) => Some(0),
            (_, left, right) => operator.on_words(left?, right?),
        },
        _ => None,
    }
}

struct Walk<'r> {
    rules: &'r Rules,
    prune: bool,
    names: FxHashSet<&'r str>,
}

impl<'r> Walk<'r> {
    /// Whether the pattern might be played.
    fn visit(&mut self, pattern: &'r Pattern) -> bool {
        let prune = self.prune;
        let truth = |condition| settled(condition).filter(|_| prune).map(|value| value != 0);
        let (name, possible) = match &pattern.form {
            Form::Clause(id) => {
                let clause = &self.rules.clauses[*id];
                let fails = |act: &'r Act| matches!(act, Act::When(it) if truth(it) == Some(false));
                (&clause.name, !clause.body.iter().any(|statement| fails(&statement.act)))
            }
            Form::Named { name, body, .. } => (name, self.visit(body)),
            Form::Then(parts) => return parts.iter().all(|part| self.visit(part)),
            Form::Roll { .. } | Form::Handover(_) => return true,
            Form::If { condition, then, otherwise } => {
                let holds = truth(condition);
                return (holds != Some(false) && self.visit(then))
                    | (holds != Some(true) && self.visit(otherwise));
            }
            form => return form.parts().into_iter().filter(|part| self.visit(part)).count() > 0,
        };
        self.names.extend(possible.then_some(name.as_str()));
        possible
    }
}
