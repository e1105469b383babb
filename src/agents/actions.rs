//! The picks that a game can ask for, found from its rules without playing.

use rustc_hash::FxHashSet;

use crate::Game;
use crate::engine::{Picked, Step};
use crate::notation::{Pick, picks_of};
use crate::rules::{Act, ClauseId, Members, Rules, Side, Statement, StopKind, Type};

/// What stands for the bounds of a range that are known only in play.
const USUAL_NUMBERS: (i64, i64) = (0, 20);
const MOST_NUMBERS: usize = 256;

/// Each pick once, in an order that depends only on the rules. A site is the same pick whatever a
/// player calls it. Play may still ask for others, such as a number that the rules work out.
pub fn foreseen_picks(game: &Game) -> Vec<Pick> {
    let (mut all, mut seen) = (Vec::new(), FxHashSet::default());
    for rules in game.engines().iter().map(|engine| &engine.rules) {
        let of_clauses = rules.clauses.keys().flat_map(|clause| picks_in(rules, clause));
        all.extend(
            of_clauses.chain(rolls(rules)).filter(|pick| {
                seen.insert((pick.role, pick.site.ok_or_else(|| pick.text.clone())))
            }),
        );
    }
    all
}

/// The clause is imagined with each value of each pick in turn, so that [`picks_of`] alone says
/// which of them a player is asked for.
fn picks_in(rules: &Rules, clause: ClauseId) -> Vec<Pick> {
    let statements = Statement::flatten(&rules.clauses[clause].body);
    let choices = Vec::from_iter(statements.into_iter().filter_map(|it| choice(rules, &it.act)));
    let firsts = choices.iter().map(|(pick, values)| (*pick, values[0]));
    let usual = Step { picks: firsts.collect(), ..Step::new(clause, Side::BOTTOM) };
    let mut picks = Vec::new();
    for side in Side::ALL {
        let mut ask = |step: &Step, only: Option<usize>| {
            let asked = picks_of(rules, step, None).into_iter();
            picks.extend(asked.filter(|(_, at)| only.is_none_or(|it| it == *at)).map(|it| it.0));
        };
        for (at, (_, values)) in choices.iter().enumerate() {
            let mut step = Step { side, ..usual.clone() };
            for &value in values {
                step.picks[at].1 = value;
                ask(&step, Some(at));
            }
        }
        ask(&usual, None);
    }
    picks
}

/// A statement's pick and the values that it can have, of which there is at least one.
fn choice(rules: &Rules, act: &Act) -> Option<(usize, Vec<Picked>)> {
    if let Act::NameReserve { pick, reserve } = act {
        return Some((*pick, vec![Picked::Reserve(*reserve)]));
    }
    let Act::Pick { pick, among, .. } = act else { return None };
    let board = &rules.board;
    let values: Vec<Picked> = match among.member_type() {
        Type::Sites => {
            board.sites().filter(|&site| !board.points[site].is_bend).map(Picked::Site).collect()
        }
        Type::Directions => {
            (0..64).filter(|bit| board.directions >> bit & 1 == 1).map(Picked::Direction).collect()
        }
        Type::Rows => (0..rules.rows.len()).map(Picked::Row).collect(),
        Type::Kinds => rules.kinds.keys().map(Picked::Kind).collect(),
        _ => numbers(rules, among).into_iter().map(Picked::Number).collect(),
    };
    (!values.is_empty()).then_some((*pick, values))
}

fn numbers(rules: &Rules, among: &Members) -> Vec<i64> {
    let (least, most) = USUAL_NUMBERS;
    match among {
        Members::Between(low, high) => {
            let (low, high) = (low.constant().unwrap_or(least), high.constant().unwrap_or(most));
            (low..=high).take(MOST_NUMBERS).collect()
        }
        Members::Listed(list) => {
            let known: Option<Vec<i64>> = list.iter().map(|it| it.constant()).collect();
            known.unwrap_or_else(|| (least..=most).collect())
        }
        Members::Of(_) | Members::Groups(..) => {
            let pools = rules.variables.iter().filter_map(|variable| variable.pool.as_ref());
            pools.flat_map(|pool| &pool.faces).copied().collect()
        }
    }
}

/// A roll names its pool only where there is a choice of pools.
fn rolls(rules: &Rules) -> Vec<Pick> {
    let pools = Vec::from_iter(rules.stops.iter().filter_map(|stop| match stop.kind {
        StopKind::Rolling { pool, .. } => Some(&rules.variables[pool].name),
        _ => None,
    }));
    let has_several = pools.iter().any(|pool| *pool != pools[0]);
    let named = pools.iter().filter(|_| has_several).map(|pool| format!("roll {pool}"));
    pools.first().map(|_| "roll".to_owned()).into_iter().chain(named).map(Pick::word).collect()
}
