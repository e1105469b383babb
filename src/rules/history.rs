//! What the solver keeps of how a position came about, and the rules that it sets aside.

use rustc_hash::FxHashSet;

use super::*;
use crate::ids::{IdVec, id_vec};

/// The counters and history variables on which moves depend. Without them it would be another game.
pub struct KeptHistory {
    /// By variable.
    is_kept: IdVec<VariableId, bool>,
    /// The bits of a state that tell positions apart.
    mask: State,
    /// Counters, each with the count past which no rule can tell the difference.
    ceilings: Vec<(VariableId, i64)>,
}

impl KeptHistory {
    pub fn new(rules: &Rules) -> KeptHistory {
        let (is_kept, mut mask) = (deciding_moves(rules), rules.layout.identity.clone());
        for (fields, _) in rules.layout.variables.iter().zip(&is_kept).filter(|(_, kept)| **kept) {
            for field in fields {
                let start = 64 * field.word + field.shift;
                (start..start + field.bits).for_each(|bit| mask[bit / 64] |= 1 << (bit % 64));
            }
        }
        let is_counter =
            |&(id, _): &(VariableId, i64)| is_kept[id] && rules.variables[id].counter.is_some();
        let ceilings = ceilings(rules).into_iter_enumerated().filter(is_counter).collect();
        KeptHistory { is_kept, mask, ceilings }
    }

    pub fn is_needed(&self) -> bool {
        self.is_kept.iter().any(|&it| it)
    }

    /// Puts all other history back to what it is in `blank`.
    pub fn forget_rest(&self, rules: &Rules, blank: &[u64], state: &mut [u64]) {
        for ((word, blank), mask) in state.iter_mut().zip(blank).zip(&self.mask) {
            *word = *word & mask | blank & !mask;
        }
        for &(id, ceiling) in &self.ceilings {
            rules.set_scalar(
                state,
                id,
                Side::BOTTOM,
                rules.scalar(state, id, Side::BOTTOM).min(ceiling),
            );
        }
    }
}

fn is_history(rules: &Rules, id: VariableId) -> bool {
    rules.variables[id].lifetime == Lifetime::History
}

/// By variable, whether it is history that a move reads, or that feeds such history.
fn deciding_moves(rules: &Rules) -> IdVec<VariableId, bool> {
    let (mut feeding, mut pending) =
        (id_vec![Vec::new(); rules.variables.len()], turn_exprs(rules));
    for statement in rules.statements() {
        let readers = if let Act::Set { variable, .. } = statement.act
            && is_history(rules, variable)
        {
            &mut feeding[variable]
        } else {
            &mut pending
        };
        readers.extend(statement.act.exprs());
    }
    let mut is_kept = id_vec![false; rules.variables.len()];
    while let Some(expr) = pending.pop() {
        if let Op::Variable(id) = expr.op
            && is_history(rules, id)
            && !std::mem::replace(&mut is_kept[id], true)
        {
            pending.append(&mut feeding[id]);
            pending.extend(reset_condition(&rules.variables[id]));
        }
        pending.extend(parts(expr));
    }
    is_kept
}

/// By variable, one more than the highest number that it is compared with, if that is all its use.
fn ceilings(rules: &Rules) -> IdVec<VariableId, i64> {
    let mut pending = turn_exprs(rules);
    pending.extend(rules.clauses.iter().flat_map(clause_exprs));
    pending.extend(rules.endings.iter().flat_map(ending_exprs));
    pending.extend(rules.variables.iter().filter_map(reset_condition));
    let mut ceilings = id_vec![0; rules.variables.len()];
    while let Some(expr) = pending.pop() {
        let compared = |count: &Expr, bound: &Expr| counted(count).zip(bound.constant());
        let reading = if let Op::Variable(id) = &expr.op {
            Some((*id, i64::MAX))
        } else if let Op::Binary(Binary::Less | Binary::Equal, left, right) = &expr.op {
            compared(left, right).or_else(|| compared(right, left))
        } else {
            None
        };
        match reading {
            Some((id, bound)) => ceilings[id] = ceilings[id].max(bound.saturating_add(1)),
            None => pending.extend(parts(expr)),
        }
    }
    ceilings
}

/// The variable behind `turns since`, which is checked into the most of it and zero.
fn counted(expr: &Expr) -> Option<VariableId> {
    if let Op::Variable(id) = &expr.op {
        Some(*id)
    } else if let Op::Binary(Binary::Most, count, floor) = &expr.op
        && floor.constant() == Some(0)
    {
        counted(count)
    } else if let Op::Call { arguments, body } = &expr.op
        && arguments.is_empty()
    {
        counted(body)
    } else {
        None
    }
}

/// The endings, bans and clauses that read repetitions, or other history that is not kept.
pub fn history_rules(rules: &Rules) -> Vec<&str> {
    let kept = KeptHistory::new(rules);
    let reads = |mut pending: Vec<&Expr>| {
        while let Some(expr) = pending.pop() {
            let is_forgotten = |id| is_history(rules, id) && !kept.is_kept[id];
            if expr.reads_history || matches!(expr.op, Op::Variable(id) if is_forgotten(id)) {
                return true;
            }
            pending.extend(parts(expr));
        }
        false
    };
    let clauses = rules.clauses.iter().filter(|clause| reads(clause_exprs(clause)));
    let endings = rules.endings.iter().filter(|ending| reads(ending_exprs(ending)));
    let names = clauses.map(|clause| &*clause.name).chain(endings.map(|ending| &*ending.name));
    let names = names.chain(rules.history_bans().map(|ban| &*ban.name));
    let mut seen = FxHashSet::default();
    names.filter(|name| seen.insert(*name)).collect()
}

fn reset_condition(variable: &Variable) -> Option<&Expr> {
    variable.counter.as_ref()?.reset_when.as_ref()
}

fn clause_exprs(clause: &Clause) -> Vec<&Expr> {
    Statement::flatten(&clause.body).iter().flat_map(|statement| statement.act.exprs()).collect()
}

fn ending_exprs(ending: &Ending) -> Vec<&Expr> {
    ending.condition.iter().chain(&ending.score).collect()
}

fn turn_exprs(rules: &Rules) -> Vec<&Expr> {
    rules.stops.iter().flat_map(|stop| pattern_exprs(&stop.rest)).collect()
}

fn pattern_exprs(pattern: &Pattern) -> Vec<&Expr> {
    let inner = pattern.form.parts().into_iter().flat_map(pattern_exprs);
    pattern.form.exprs().into_iter().chain(inner).collect()
}

/// The expressions directly inside, with those of a look ahead's pattern.
fn parts(expr: &Expr) -> Vec<&Expr> {
    let mut parts = expr.op.operands();
    if let Op::Leaves { pattern, .. } = &expr.op {
        parts.extend(pattern_exprs(pattern));
    }
    parts
}
