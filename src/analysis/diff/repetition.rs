//! Whether two games would judge a position alike, however often it had come.

use std::collections::BTreeSet;

use crate::engine::Repeats;
use crate::rules::{Binary, Expr, Op, Rules};

const MAX_PROBES: usize = 64;

/// One case for each way that the endings' tests of repetition can come out, apart from a first
/// visit. `None` if some ending does more with a count than compare it with a fixed number.
pub fn probes(rules: [&Rules; 2]) -> Option<Vec<Repeats>> {
    let mut edges = [BTreeSet::from([1]), BTreeSet::from([1])];
    for ending in rules.iter().flat_map(|rules| &rules.endings) {
        ending
            .condition
            .iter()
            .chain(&ending.score)
            .try_for_each(|expr| note_edges(expr, &mut edges))?;
    }
    let [positions, moves] = &edges;
    if positions.len() * moves.len() > MAX_PROBES {
        return None;
    }
    // A move cannot have come more often than the position that it leads to.
    let cases = positions.iter().flat_map(|&position| {
        moves.iter().map(move |&moves| Repeats { position: position.max(moves), moves })
    });
    Some(cases.filter(|&repeats| repeats != Repeats::FIRST).collect())
}

/// Notes the counts, of positions and of moves, at which a comparison's answer changes.
fn note_edges(expr: &Expr, edges: &mut [BTreeSet<u32>; 2]) -> Option<()> {
    let count = |expr: &Expr| match expr.op {
        Op::Repetitions => Some(0),
        Op::MoveRepetitions => Some(1),
        _ => None,
    };
    if let Op::Binary(operator @ (Binary::Equal | Binary::Less), left, right) = &expr.op {
        for (counted, fixed, step) in [(left, right, 0), (right, left, 1)] {
            if let Some((which, number)) = count(counted).zip(fixed.constant()) {
                let steps = if *operator == Binary::Equal { 0..=1 } else { step..=step };
                edges[which].extend(steps.map(|step| (number + step).max(1) as u32));
                return Some(());
            }
        }
    }
    if count(expr).is_some() {
        return None;
    }
    let inner = expr.op.operands().into_iter().filter(|operand| operand.reads_history);
    inner.into_iter().try_for_each(|operand| note_edges(operand, edges))
}
