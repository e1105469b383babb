//! Names the rules that depend on how a position came about.

use rustc_hash::FxHashSet;

use crate::rules::*;

/// The endings and clauses that read repetitions, counters or history variables. `turn` stands
/// for the conditions in patterns.
pub fn history_rules(rules: &Rules) -> Vec<&str> {
    let reads = |expr: &Expr| expr_reads(rules, expr);
    let mut names = Vec::new();
    for clause in &rules.clauses {
        let statements = Statement::flatten(&clause.body);
        if statements.iter().flat_map(|statement| statement.act.exprs()).any(reads) {
            names.push(clause.name.as_str());
        }
    }
    if rules.stops.iter().any(|stop| pattern_reads(rules, &stop.rest)) {
        names.push("turn");
    }
    let endings = rules
        .endings
        .iter()
        .filter(|ending| ending.condition.iter().chain(&ending.score).any(reads));
    names.extend(endings.map(|ending| ending.name.as_str()));
    let mut seen = FxHashSet::default();
    names.retain(|name| seen.insert(*name));
    names
}

fn expr_reads(rules: &Rules, expr: &Expr) -> bool {
    let itself = match &expr.op {
        Op::Variable(id) => rules.variables[*id].lifetime == Lifetime::History,
        Op::Leaves { pattern, .. } => pattern_reads(rules, pattern),
        _ => expr.reads_history,
    };
    itself || expr.op.operands().into_iter().any(|operand| expr_reads(rules, operand))
}

fn pattern_reads(rules: &Rules, pattern: &Pattern) -> bool {
    pattern.form.exprs().into_iter().any(|expr| expr_reads(rules, expr))
        || pattern.form.parts().into_iter().any(|part| pattern_reads(rules, part))
}
