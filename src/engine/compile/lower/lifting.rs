//! Tests a condition on every site at once, so that `where` needs no loop.
//!
//! A truth that depends on the site becomes the set of sites for which it holds, and a number a set
//! for each binary digit. Sites that depend on it are followed backwards: `first(way, it) in mine`
//! holds where a ray from my pieces, sent the other way, arrives.

use std::rc::Rc;

use smallvec::smallvec;

use super::geometry::each_direction;
use super::path::Path;
use super::reads::Reads;
use super::relations::Related;
use super::{Lowering, Words};
use crate::engine::compile::plan::{Operator, Value, ZERO};
use crate::rules::*;

/// The most instructions worth spending for each word of a set, and where little is to be saved.
const MAX_COST: usize = 600;
pub const CHEAPLY: usize = 32;
/// The largest number that is compared digit by digit.
const MAX_NUMBER: u64 = 1023;
/// The largest that the size of a set is compared with.
const MAX_COUNT: u64 = 8;

/// An expression's values for all sites.
#[derive(Clone)]
enum Lifted {
    /// It does not depend on the site.
    Same(Words),
    /// The sites for which each binary digit is one, lowest first. A truth has one digit.
    Digits(Vec<Words>),
    /// A number plus the sizes of some sets. It can only be compared with a small number.
    Count(u64, Vec<Rc<Related>>),
    /// Each direction, and the sites for which it is among them.
    Ways(Vec<(usize, Words)>),
    Sites(Rc<Related>),
}

struct Scope<'s> {
    /// The locals that depend on the site.
    locals: Vec<(Slot, Lifted)>,
    path: &'s Path,
    me: Side,
}

impl Lowering<'_> {
    /// The most instructions that it is worth to test all members of a set at once.
    pub fn worth_for(&self, set: &Words) -> usize {
        if self.is_sparse(set) { CHEAPLY } else { MAX_COST * self.width }
    }

    /// The sites for which a condition holds, with `slot` standing for what `subject` relates each
    /// to. `None`, with nothing written, if that cannot be done in `most` instructions.
    pub fn sites_where(
        &mut self,
        (slot, condition): (Slot, &Expr),
        (subject, most): (Related, usize),
        path: &Path,
        me: Side,
    ) -> Option<Words> {
        self.attempt(|this| {
            let (before, locals) =
                (this.code.instructions(), vec![(slot, Lifted::Sites(subject.into()))]);
            let lifted = this.lift_expr(condition, &Scope { locals, path, me })?;
            let sites = this.where_any(&lifted);
            (this.code.instructions() - before <= most).then_some(sites)
        })
    }

    fn everywhere_if(&mut self, test: Value) -> Words {
        self.only_if(test, &self.everywhere())
    }

    fn where_any(&mut self, lifted: &Lifted) -> Words {
        match lifted {
            Lifted::Same(value) => {
                let any = self.any(value);
                self.everywhere_if(any)
            }
            Lifted::Count(0, sets) => {
                self.meeting(&Related::Union(sets.clone()), &self.everywhere())
            }
            Lifted::Count(..) => self.everywhere(),
            Lifted::Digits(digits) => self.union(digits),
            Lifted::Ways(ways) => self.union(ways.iter().map(|(_, sites)| sites)),
            Lifted::Sites(related) => self.meeting(related, &self.everywhere()),
        }
    }

    fn where_none(&mut self, lifted: &Lifted) -> Lifted {
        let some = self.where_any(lifted);
        Lifted::Digits(vec![self.complement(&some)])
    }

    fn lift_expr(&mut self, expr: &Expr, scope: &Scope) -> Option<Lifted> {
        let reads = self.reader.reads(expr);
        if reads.may_fail || reads.looks_ahead {
            None
        } else if scope.locals.iter().any(|(slot, _)| reads.slots.contains(slot)) {
            self.attempt(|this| this.deeper(|this| this.lift_operation(expr, scope)).flatten())
                .or_else(|| self.lift_by_table(expr, &reads, scope))
        } else {
            Some(Lifted::Same(self.evaluate(expr, scope.path, scope.me)))
        }
    }

    fn lift_by_table(&mut self, condition: &Expr, reads: &Reads, scope: &Scope) -> Option<Lifted> {
        let locals = Vec::from_iter(scope.locals.iter().filter(|it| reads.slots.contains(&it.0)));
        let [(slot, Lifted::Sites(related))] = locals[..] else { return None };
        (condition.ty == Type::Truth && matches!(**related, Related::Itself)).then_some(())?;
        Some(Lifted::Digits(vec![self.tabulated_sites(
            (*slot, condition),
            scope.path,
            scope.me,
        )?]))
    }

    fn same(&mut self, expr: &Expr, scope: &Scope) -> Option<Words> {
        if let Lifted::Same(value) = self.lift_expr(expr, scope)? { Some(value) } else { None }
    }

    fn related(&mut self, expr: &Expr, scope: &Scope) -> Option<Rc<Related>> {
        as_related(self.lift_expr(expr, scope)?)
    }

    fn lift_operation(&mut self, expr: &Expr, scope: &Scope) -> Option<Lifted> {
        let sites = |related: Related| Some(Lifted::Sites(related.into()));
        match &expr.op {
            Op::Local(slot) => scope.locals.iter().rfind(|it| it.0 == *slot).map(|it| it.1.clone()),
            Op::As { player, body } => {
                let me = side_of(self.same(player, scope)?[0].known()? as i64)?;
                self.lift_expr(body, &Scope { locals: scope.locals.clone(), me, ..*scope })
            }
            Op::Call { arguments, body } => {
                let values =
                    arguments.iter().map(|(slot, it)| Some((*slot, self.lift_expr(it, scope)?)));
                let values = values.collect::<Option<Vec<_>>>()?;
                self.lift_with(&values, body, scope)
            }
            Op::If { condition, then, otherwise } => {
                self.lift_choice([condition, then, otherwise], scope)
            }
            Op::Unary(Unary::IsZero, operand) => {
                let operand = self.lift_expr(operand, scope)?;
                Some(self.where_none(&operand))
            }
            Op::Unary(Unary::Count, operand) => {
                let related = self.related(operand, scope).filter(|_| operand.ty == Type::Sites)?;
                Some(match related.is_one_at_most() {
                    true => Lifted::Digits(vec![self.meeting(&related, &self.everywhere())]),
                    false => Lifted::Count(0, vec![related]),
                })
            }
            Op::Binary(operator, left, right) => {
                let operands = [self.lift_expr(left, scope)?, self.lift_expr(right, scope)?];
                self.lift_binary(*operator, left.ty, operands)
            }
            Op::Tally(selector, Place::Sites(place)) => self.lift_tally(selector, place, scope),
            Op::Level { scale, sites } => {
                let related = self.related(sites, scope).filter(|it| it.is_one_at_most())?;
                let (board, numbers) =
                    (&self.rules.board, &self.rules.scales[*scale].numbers[scope.me]);
                let digit = |digit: u32| {
                    let ones = board.sites().filter(|&site| numbers[site] >> digit & 1 == 1);
                    self.meeting(&related, &self.constant(&ones.collect()))
                };
                Some(Lifted::Digits(
                    (0..=numbers.iter().max()?.checked_ilog2()?).map(digit).collect(),
                ))
            }
            Op::Levels { scale, low, high } if std::ptr::eq(&**low, &**high) => {
                let Op::Binary(operator @ (Binary::Add | Binary::Subtract), number, steps) =
                    &low.op
                else {
                    return None;
                };
                let Op::Level { scale: own, sites: origin } = &number.op else { return None };
                let origin =
                    self.related(origin, scope).filter(|it| matches!(**it, Related::Itself));
                let (steps, is_up) = (self.same(steps, scope)?[0], *operator == Binary::Add);
                let is_plain =
                    origin.is_some() && own == scale && self.code.bound(steps) <= MAX_NUMBER;
                let along = Related::along(&self.rules.scales[*scale], scope.me, steps, is_up);
                sites(along.filter(|_| is_plain)?)
            }
            Op::Walk { reach, directions, origin, through } => {
                let (origin, through) = (self.related(origin, scope)?, self.same(through, scope)?);
                let walk = |directions| {
                    Related::walk(
                        &self.rules.board,
                        *reach,
                        directions,
                        origin.clone(),
                        through.clone(),
                    )
                };
                match self.lift_expr(directions, scope)? {
                    Lifted::Same(ways) => sites(walk(ways[0].known()?)?),
                    Lifted::Ways(ways) if *reach != Reach::Connected => {
                        let each = |(way, sites): (usize, Words)| {
                            Some(Related::Where(walk(1 << way)?.into(), sites).into())
                        };
                        sites(Related::Union(ways.into_iter().map(each).collect::<Option<_>>()?))
                    }
                    _ => None,
                }
            }
            Op::Image { table, of } if expr.ty == Type::Sites && of.ty == Type::Sites => {
                sites(Related::Image(self.related(of, scope)?, table.to_vec()))
            }
            Op::Fold { fold, among, slot, body } => {
                self.lift_fold(*fold, among, (*slot, body), scope)
            }
            Op::Word(_)
            | Op::Set(_)
            | Op::Variable(_)
            | Op::Me
            | Op::Unary(..)
            | Op::Occupied(_)
            | Op::Tally(..)
            | Op::Levels { .. }
            | Op::Stride { .. }
            | Op::Image { .. }
            | Op::Distance { .. }
            | Op::Onward { .. }
            | Op::InRows { .. }
            | Op::InExactRows { .. }
            | Op::RowsWithin { .. }
            | Op::RowsThrough { .. }
            | Op::SitesOfRows(_)
            | Op::Leaves { .. }
            | Op::Blocked
            | Op::Repetitions(_) => None,
        }
    }

    /// Lifts `body` while some slots hold values.
    fn lift_with(
        &mut self,
        values: &[(Slot, Lifted)],
        body: &Expr,
        scope: &Scope,
    ) -> Option<Lifted> {
        let Some(((slot, value), later)) = values.split_first() else {
            return self.lift_expr(body, scope);
        };
        let mut inner = Scope { locals: scope.locals.clone(), ..*scope };
        inner.locals.retain(|(other, _)| other != slot);
        if let Lifted::Same(value) = value {
            return self
                .with_slot(*slot, value.clone(), |this| this.lift_with(later, body, &inner));
        }
        inner.locals.push((*slot, value.clone()));
        self.lift_with(later, body, &inner)
    }

    fn lift_choice(
        &mut self,
        [condition, then, otherwise]: [&Expr; 3],
        scope: &Scope,
    ) -> Option<Lifted> {
        let condition = self.lift_expr(condition, scope)?;
        let holds = self.where_any(&condition);
        let fails = self.complement(&holds);
        if then.ty == Type::Sites {
            let one = Related::Where(self.related(then, scope)?, holds);
            let other = Related::Where(self.related(otherwise, scope)?, fails);
            return Some(Lifted::Sites(Related::Union(vec![one.into(), other.into()]).into()));
        }
        let mut arm = |expr: &Expr, sites: &Words| {
            let value = self.lift_expr(expr, scope).filter(|_| expr.ty == Type::Truth)?;
            let value = self.where_any(&value);
            Some(self.wordwise(Operator::And, &value, sites))
        };
        let arms = [arm(then, &holds)?, arm(otherwise, &fails)?];
        Some(Lifted::Digits(vec![self.union(&arms)]))
    }

    /// `ty` is that of the left operand.
    fn lift_binary(&mut self, operator: Binary, ty: Type, operands: [Lifted; 2]) -> Option<Lifted> {
        let truth = |sites: Words| Some(Lifted::Digits(vec![sites]));
        let sites = |related: Related| Some(Lifted::Sites(related.into()));
        match (operator, ty, operands) {
            (Binary::And | Binary::Or | Binary::Except, Type::Truth, operands) => {
                let [left, right] = operands.map(|operand| self.where_any(&operand));
                let operator = match operator {
                    Binary::And => Operator::And,
                    Binary::Or => Operator::Or,
                    _ => Operator::AndNot,
                };
                truth(self.wordwise(operator, &left, &right))
            }
            (Binary::And, Type::Sites, [Lifted::Sites(related), Lifted::Same(fixed)])
            | (Binary::And, Type::Sites, [Lifted::Same(fixed), Lifted::Sites(related)]) => {
                sites(Related::Within(related, fixed))
            }
            (Binary::Except, Type::Sites, [Lifted::Sites(related), Lifted::Same(fixed)]) => {
                sites(Related::Within(related, self.complement(&fixed)))
            }
            (Binary::Or, Type::Sites, [left, right]) => {
                sites(Related::Union(vec![as_related(left)?, as_related(right)?]))
            }
            (Binary::Within, Type::Sites, [Lifted::Sites(related), Lifted::Same(fixed)]) => {
                let inside = self.meeting(&related, &fixed);
                if related.is_one_at_most() {
                    return truth(inside);
                }
                let rest = self.complement(&fixed);
                let outside = self.meeting(&related, &rest);
                truth(self.wordwise(Operator::AndNot, &inside, &outside))
            }
            (Binary::Within, Type::Sites, [Lifted::Same(site), Lifted::Sites(related)])
                if self.is_sparse(&site) =>
            {
                truth(self.meeting(&related, &site))
            }
            (Binary::Equal, Type::Sites, [Lifted::Sites(related), Lifted::Same(site)])
                if related.is_one_at_most() && self.is_single(&site) =>
            {
                truth(self.meeting(&related, &site))
            }
            (Binary::Less | Binary::Equal | Binary::Add, Type::Number, operands) => {
                self.lift_arithmetic(operator, operands)
            }
            _ => None,
        }
    }

    fn lift_arithmetic(&mut self, operator: Binary, operands: [Lifted; 2]) -> Option<Lifted> {
        if operands.iter().any(|operand| matches!(operand, Lifted::Count(..))) {
            return self.lift_counts(operator, operands);
        }
        let [left, right] = operands.map(|operand| self.digits(operand));
        let (left, right) = (left?, right?);
        if operator == Binary::Add {
            return Some(Lifted::Digits(self.add_digits(&left, &right)));
        }
        let (mut less, mut differs) = (self.nothing(), self.nothing());
        for place in 0..left.len().max(right.len()) {
            let [one, other] =
                [&left, &right].map(|it| it.get(place).cloned().unwrap_or(self.nothing()));
            let here = self.wordwise(Operator::Xor, &one, &other);
            let (below, still) = (
                self.wordwise(Operator::AndNot, &other, &one),
                self.wordwise(Operator::AndNot, &less, &here),
            );
            (less, differs) = (self.union([&below, &still]), self.union([&differs, &here]));
        }
        Some(Lifted::Digits(vec![if operator == Binary::Less {
            less
        } else {
            self.complement(&differs)
        }]))
    }

    fn lift_counts(&mut self, operator: Binary, operands: [Lifted; 2]) -> Option<Lifted> {
        let [left, right] = operands.map(|operand| match operand {
            Lifted::Count(number, sets) => Some((number, sets)),
            Lifted::Same(value) => {
                Some((value[0].known().filter(|&it| it <= MAX_COUNT)?, Vec::new()))
            }
            _ => None,
        });
        let ((one, own), (other, others)) = (left?, right?);
        let mut reaches = |sets: &[Rc<Related>], base: u64, least: u64| {
            self.having_at_least(sets, least.saturating_sub(base) as usize)
        };
        let holds = match (operator, own.is_empty(), others.is_empty()) {
            (Binary::Add, ..) => return Some(Lifted::Count(one + other, [own, others].concat())),
            (Binary::Less, true, _) => reaches(&others, other, one + 1)?,
            (Binary::Less, _, true) => reaches(&own, one, other).map(|it| self.complement(&it))?,
            (_, _, true) => {
                let (enough, more) = (reaches(&own, one, other)?, reaches(&own, one, other + 1)?);
                self.wordwise(Operator::AndNot, &enough, &more)
            }
            _ => return None,
        };
        Some(Lifted::Digits(vec![holds]))
    }

    fn digits(&mut self, number: Lifted) -> Option<Vec<Words>> {
        match number {
            Lifted::Digits(digits) => Some(digits),
            Lifted::Same(value) if self.code.bound(value[0]) <= MAX_NUMBER => {
                let length = u64::BITS - self.code.bound(value[0]).leading_zeros();
                let digit = |place: u32| {
                    let bit = self.code.and(value[0], 1 << place);
                    self.everywhere_if(bit)
                };
                Some((0..length).map(digit).collect())
            }
            _ => None,
        }
    }

    fn lift_tally(&mut self, selector: &Selector, place: &Expr, scope: &Scope) -> Option<Lifted> {
        selector.exprs().try_for_each(|expr| self.same(expr, scope).map(drop))?;
        let (related, path, me) = (self.related(place, scope)?, scope.path, scope.me);
        if selector.is_by_level() || !related.is_one_at_most() {
            let occupied = self.occupied(selector, path, me);
            let held = Related::Within(related, occupied).into();
            return (!self.rules.stacking).then(|| Lifted::Count(0, vec![held]));
        }
        let counts = self.counts_by_site(selector, path, me);
        Some(Lifted::Digits(counts.iter().map(|digit| self.meeting(&related, digit)).collect()))
    }

    fn lift_fold(
        &mut self,
        fold: Fold,
        among: &Members,
        (slot, body): (Slot, &Expr),
        scope: &Scope,
    ) -> Option<Lifted> {
        let is_any = fold == Fold::Most && body.ty == Type::Truth;
        if let Members::Of(set) = among
            && set.ty == Type::Sites
        {
            // The body is lifted by itself, and so must not depend on the outer site.
            let reads = self.reader.reads(body);
            let is_own = scope.locals.iter().all(|it| it.0 == slot || !reads.slots.contains(&it.0));
            let related =
                self.related(set, scope).filter(|_| is_own && (is_any || fold == Fold::Filter))?;
            let all = (Related::Itself, MAX_COST * self.width);
            let kept = self.sites_where((slot, body), all, scope.path, scope.me)?;
            let kept = Lifted::Sites(Related::Within(related, kept).into());
            return Some(if is_any { Lifted::Digits(vec![self.where_any(&kept)]) } else { kept });
        }
        let values = among.exprs().into_iter().map(|expr| self.same(expr, scope));
        let values = values.collect::<Option<Vec<_>>>()?;
        let Some(members) = self.unrolled(among, &values) else {
            matches!(among, Members::Of(dice) if dice.ty == Type::Dice && is_any).then_some(())?;
            let (found, mut is_lifted) = (self.open_cells(&self.nothing()), true);
            self.for_each_die(values[0][0], true, &mut |this, face| match this.lift_with(
                &[(slot, Lifted::Same(face))],
                body,
                scope,
            ) {
                Some(lifted) => {
                    let sites = this.where_any(&lifted);
                    this.add_to_cells(&found, &sites)
                }
                None => is_lifted = false,
            });
            return is_lifted.then(|| Lifted::Digits(vec![self.read_cells(&found)]));
        };
        let mut each = Vec::new();
        for member in &members {
            each.push(self.lift_with(&[(slot, Lifted::Same(member.clone()))], body, scope)?);
        }
        match fold {
            Fold::Filter if among.member_type() == Type::Directions => {
                let ways =
                    members.iter().flat_map(|way| each_direction(way[0].known().unwrap_or(0)));
                Some(Lifted::Ways(ways.zip(each.iter().map(|it| self.where_any(it))).collect()))
            }
            Fold::Union if body.ty == Type::Sites => {
                let parts = each.into_iter().map(as_related).collect::<Option<_>>()?;
                Some(Lifted::Sites(Related::Union(parts).into()))
            }
            Fold::Most if is_any => {
                let each: Vec<Words> = each.iter().map(|it| self.where_any(it)).collect();
                Some(Lifted::Digits(vec![self.union(&each)]))
            }
            Fold::Sum => each.into_iter().try_fold(Lifted::Same(smallvec![ZERO]), |sum, term| {
                self.lift_arithmetic(Binary::Add, [sum, term])
            }),
            _ => None,
        }
    }
}

fn as_related(sites: Lifted) -> Option<Rc<Related>> {
    match sites {
        Lifted::Same(fixed) => Some(Related::Fixed(fixed).into()),
        Lifted::Sites(related) => Some(related),
        _ => None,
    }
}
