//! Narrows a pick, with a few operations on whole sets, to the sites from which a clause can go on.
//!
//! "Is any capture possible" thus becomes one mask. A narrowed set may keep too much, never too little.

use super::geometry::each_direction;
use super::lifting::CHEAPLY;
use super::path::Path;
use super::rays::is_straight;
use super::relations::Related;

use super::{Lowering, Words};
use crate::engine::compile::plan::{Operator, Value};
use crate::rules::{
    Act, Binary, ClauseId, Expr, Fold, Members, Op, Reach, Side, Slot, Statement, Type,
};

/// A pick that must begin with one step from an earlier pick.
pub struct Onset<'e> {
    pub slot: Slot,
    pub directions: &'e Expr,
    /// Sets that the step must end in.
    pub into: Vec<&'e Expr>,
    /// Whether the site picked is that step's, and not one further on.
    is_one_step: bool,
    /// Whether the pick asks for nothing else.
    pub is_whole: bool,
}

/// What a pick of a site has to choose from.
pub struct Options<'e> {
    pub sites: Words,
    /// The conditions that each site has yet to pass, with the slot that stands for it in each.
    pub tests: Vec<(Slot, &'e Expr)>,
    /// The statements after the pick, less any conditions that `sites` has taken in.
    pub later: &'e [Statement],
}

/// Takes a set apart into those that it lies within, and the conditions of its `where`s.
fn take_apart<'e>(set: &'e Expr, sets: &mut Vec<&'e Expr>, tests: &mut Vec<(Slot, &'e Expr)>) {
    for part in set.chain(Binary::And) {
        if let Op::Fold { fold: Fold::Filter, among: Members::Of(inner), slot, body } = &part.op {
            take_apart(inner, sets, tests);
            tests.extend(body.chain(Binary::And).into_iter().map(|test| (*slot, test)));
        } else {
            sets.push(part);
        }
    }
}

pub fn sites_among(among: &Members) -> Option<&Expr> {
    if let Members::Of(set) = among { (set.ty == Type::Sites).then_some(set) } else { None }
}

pub fn is_local(expr: &Expr, slot: Slot) -> bool {
    matches!(expr.op, Op::Local(other) if other == slot)
}

pub fn mentions(expr: &Expr, slots: &[Slot]) -> bool {
    matches!(&expr.op, Op::Local(slot) if slots.contains(slot))
        || expr.op.pattern().is_some()
        || expr.op.operands().into_iter().any(|operand| mentions(operand, slots))
}

/// `open` are the picks not yet made, of which the last is where the step starts.
pub fn onset<'e>(statement: &'e Statement, open: &[Slot]) -> Option<Onset<'e>> {
    let Act::Pick { slot, among: Members::Of(among), .. } = &statement.act else { return None };
    let parts = if among.ty == Type::Sites { among.chain(Binary::And) } else { Vec::new() };
    parts.iter().find_map(|part| {
        if let Op::Walk { reach: reach @ (Reach::Next | Reach::Ray), directions, origin, through } =
            &part.op
            && is_local(origin, *open.last()?)
        {
            let mut into = if *reach == Reach::Next { parts.clone() } else { vec![through] };
            into.retain(|set| !mentions(set, open));
            let is_one_step = *reach == Reach::Next;
            let is_whole = is_one_step && into.len() + 1 == parts.len();
            Some(Onset { slot: *slot, directions, into, is_one_step, is_whole })
        } else {
            None
        }
    })
}

impl Lowering<'_> {
    /// The members of a set, with as many of its conditions applied as can be to all at once.
    pub fn filtered<'e>(&mut self, set: &'e Expr, path: &Path, me: Side) -> Options<'e> {
        let (mut sets, mut tests) = (Vec::new(), Vec::new());
        take_apart(set, &mut sets, &mut tests);
        let mut sites = match sets[..] {
            _ if tests.is_empty() => self.evaluate(set, path, me),
            [only] => self.evaluate(only, path, me),
            _ => self.common(&sets, path, me),
        };
        tests.retain(|&test| !self.narrow(&mut sites, test, path, me));
        Options { sites, tests, later: &[] }
    }

    /// The same for a pick, which also takes in the conditions that come straight after it.
    pub fn options<'e>(
        &mut self,
        (slot, set): (Slot, &'e Expr),
        mut later: &'e [Statement],
        path: &Path,
        me: Side,
    ) -> Options<'e> {
        let mut options = self.filtered(set, path, me);
        while let [Statement { act: Act::When(condition), .. }, rest @ ..] = later
            && self.narrow(&mut options.sites, (slot, condition), path, me)
        {
            later = rest;
        }
        Options { later, ..options }
    }

    /// False, with nothing written, if the condition must be tested a site at a time.
    fn narrow(&mut self, sites: &mut Words, test: (Slot, &Expr), path: &Path, me: Side) -> bool {
        let Some(passing) =
            self.sites_where(test, (Related::Itself, self.worth_for(sites)), path, me)
        else {
            return false;
        };
        *sites = self.intersection(sites, &passing);
        true
    }

    /// Lowers `then` for a site that passes some conditions.
    pub fn passing(
        &mut self,
        tests: &[(Slot, &Expr)],
        site: &Words,
        (path, me): (&Path, Side),
        then: &mut dyn FnMut(&mut Self),
    ) {
        let Some((&(slot, condition), later)) = tests.split_first() else { return then(self) };
        let holds = self.with_slot(slot, site.clone(), |this| this.word(condition, path, me));
        self.when(holds, |this| this.passing(later, site, (path, me), then));
    }

    /// The sites that `slot` can be if the `later` statements are to succeed, if anything is known.
    pub fn viable(
        &mut self,
        slot: Slot,
        later: &[Statement],
        path: &Path,
        me: Side,
    ) -> Option<Words> {
        self.able_to_step(slot, later, path, me).or_else(|| {
            let Act::Pick { among, .. } = &later.first()?.act else { return None };
            // Rays from all sites would cost more than they save.
            self.sites_where((slot, sites_among(among)?), (Related::Itself, CHEAPLY), path, me)
        })
    }

    /// A test for whether a clause's first pick has a site that can go on, if its second is a step.
    pub fn steppers(&mut self, clause: ClauseId, path: &Path, me: Side) -> Option<Value> {
        let (first, later) = self.rules.clauses[clause].body.split_first()?;
        let Act::Pick { slot, among, .. } = &first.act else { return None };
        onset(later.first()?, &[*slot]).filter(|step| step.is_one_step)?;
        let sites = self.filtered(sites_among(among)?, path, me).sites;
        let any = self.merged(&sites);
        let able = self.either_way(any, |this, any| {
            let able = any.then(|| this.able_to_step(*slot, later, path, me)).flatten();
            able.map_or(sites.clone(), |able| this.intersection(&sites, &able))
        });
        Some(self.merged(&able))
    }

    fn able_to_step(
        &mut self,
        slot: Slot,
        later: &[Statement],
        path: &Path,
        me: Side,
    ) -> Option<Words> {
        let first =
            onset(later.first()?, &[slot]).filter(|first| !mentions(first.directions, &[slot]))?;
        let directions = self.word(first.directions, path, me).known()?;
        let near = self.common(&first.into, path, me);
        let goes_straight_on = |second: &Onset| matches!(&second.directions.op, Op::Onward { origin, passed } if is_local(origin, slot) && is_local(passed, first.slot));
        let second = later
            .get(1)
            .and_then(|second| onset(second, &[slot, first.slot]))
            .filter(goes_straight_on);
        let Some(second) = second.filter(|_| first.is_one_step && self.runs_straight()) else {
            return Some(self.step_back(directions, &near));
        };
        let far = self.common(&second.into, path, me);
        Some(each_direction(directions).fold(self.nothing(), |viable, direction| {
            let passed = self.step_back(1 << direction, &far);
            let passed = self.wordwise(Operator::And, &passed, &near);
            let origins = self.step_back(1 << direction, &passed);
            self.wordwise(Operator::Or, &viable, &origins)
        }))
    }

    /// Whether `onward` after a step is always that step's own direction.
    fn runs_straight(&self) -> bool {
        let board = &self.rules.board;
        is_straight(board)
            && board.arms.iter_enumerated().all(|(site, arms)| {
                arms.iter().all(|arm| board.onward(site, arm.ray[0]) == 1 << arm.direction)
            })
    }

    pub fn common(&mut self, sets: &[&Expr], path: &Path, me: Side) -> Words {
        sets.iter().fold(self.everywhere(), |all, set| {
            let set = self.evaluate(set, path, me);
            self.wordwise(Operator::And, &all, &set)
        })
    }
}
