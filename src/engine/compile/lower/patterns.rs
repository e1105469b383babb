//! Lowers patterns. The code for whatever follows a pattern is written out again at each way of
//! finishing it, so nothing needs a stack.

use super::Lowering;
use super::accounts::Account;
use super::path::{Path, Then};
use super::statements::branches;
use crate::engine::compile::plan::{Label, ONE, Value};
use crate::rules::*;

impl Lowering<'_> {
    pub fn play(&mut self, pattern: &Pattern, path: Path, me: Side, then: Then<Self>) {
        if path.stopped {
            return then(self, path);
        }
        self.deeper(|this| {
            if matches!(pattern.form, Form::Else(_) | Form::If { .. }) && this.is_automatic(pattern)
            {
                this.rejoined(
                    &path,
                    &mut |this, then| this.play_form(pattern, path.clone(), me, then),
                    then,
                );
            } else {
                this.play_form(pattern, path, me, then);
            }
        });
    }

    /// Whether a pattern has at most one way through, and does not stop.
    pub fn is_forced(&self, pattern: &Pattern) -> bool {
        match &pattern.form {
            Form::Clause(id) => !branches(&self.rules.clauses[*id].body),
            Form::Then(_) | Form::Else(_) | Form::If { .. } | Form::Named { .. } => {
                pattern.form.parts().into_iter().all(|part| self.is_forced(part))
            }
            Form::Or(parts) => parts.is_empty(),
            Form::Repeat { .. } | Form::Keeping { .. } | Form::Roll { .. } | Form::Handover(..) => {
                false
            }
        }
    }

    /// Whether it is also only effects.
    pub fn is_automatic(&self, pattern: &Pattern) -> bool {
        let is_effect = |id: &ClauseId| self.rules.clauses[*id].kind == ClauseKind::Effect;
        self.is_forced(pattern) && pattern.clauses().iter().all(is_effect)
    }

    /// Lowers `then` once, after code that has several ways through and takes at most one.
    pub fn rejoined(
        &mut self,
        start: &Path,
        ways: &mut dyn FnMut(&mut Self, Then<Self>),
        then: Then<Self>,
    ) {
        let (end, failed) = (self.code.label(), self.code.label());
        let (mut exits, mut joined) = (Vec::new(), start.clone());
        joined.trace.cases.iter_mut().for_each(|case| case.now = 0);
        ways(self, &mut |this, path| {
            joined.trace.widen(&path.trace);
            this.code.leave(path.values, &mut exits);
        });
        self.code.jump(failed);
        if self.join_paths(&exits, end, &mut joined).is_some() {
            then(self, joined);
        }
        self.code.place(failed);
    }

    /// Lowers `arm` for a test that is not zero, and for one that is.
    pub fn fork_on(
        &mut self,
        test: Value,
        path: &Path,
        arm: &mut dyn FnMut(&mut Self, bool, Path),
    ) {
        self.either_way(test, |this, holds| {
            let mut path = path.clone();
            path.trace.fork(usize::from(holds), true);
            arm(this, holds, path);
            Default::default()
        });
    }

    /// The same for a condition.
    pub fn fork_if(
        &mut self,
        condition: &Expr,
        path: &Path,
        me: Side,
        arm: &mut dyn FnMut(&mut Self, bool, Path),
    ) {
        let (test, holding) = self.condition(condition, path, me);
        self.fork_on(test, path, &mut |this, holds, mut path| {
            if holds {
                path.trace.picks.clone_from(&holding.trace.picks);
            }
            arm(this, holds, path)
        });
    }

    /// Notes that a path plays a clause, and gives the account that its work goes to.
    pub fn enter(&self, id: ClauseId, path: &mut Path) -> u32 {
        if self.rules.clauses[id].kind != ClauseKind::Effect {
            path.written = Some(true);
        }
        path.trace.first_clause.get_or_insert(id);
        // Looking ahead is the work of whatever asks for it.
        let is_own = self.code.account == Account::TURN;
        if is_own { Account::Clause(id).number(self.rules) } else { self.code.account }
    }

    fn play_form(&mut self, pattern: &Pattern, mut path: Path, me: Side, then: Then<Self>) {
        let (rules, layout) = (self.rules, &self.rules.layout);
        let stop = match &pattern.form {
            Form::Clause(id) => {
                let (outer, own) = (self.code.account, self.enter(*id, &mut path));
                return self.charging(own, |this| {
                    this.run(&rules.clauses[*id].body, path, me, &mut |this, path| {
                        this.charging(outer, |this| then(this, path))
                    })
                });
            }
            Form::Named { body, .. } => return self.play(body, path, me, then),
            Form::Then(parts) => return self.sequence(parts, path, me, then),
            Form::Or(parts) => {
                let first_only = self.are_exclusive(parts, &path, me);
                return self.alternatives(parts, first_only, &path, me, then);
            }
            Form::Else(parts) => return self.alternatives(parts, true, &path, me, then),
            Form::If { condition, then: first, otherwise } => {
                return self.fork_if(condition, &path, me, &mut |this, holds, path| {
                    this.play(if holds { first } else { otherwise }, path, me, then)
                });
            }
            Form::Repeat { body, at_will: false, endless } if self.is_forced(body) => {
                return self.repeat_forced(body, endless.as_ref(), path, me, then);
            }
            // One that never ends fills its queue, and so is left to the plain interpreter.
            Form::Repeat { body, at_will, .. } => {
                return self.repeat(body, *at_will, path, me, then);
            }
            Form::Keeping { body, criteria } => {
                return self.keeping(body, criteria, path, me, then);
            }
            Form::Roll { before, rolling, .. } => match path.written {
                Some(written) => *(if written { before } else { rolling }),
                None => return self.code.give_up(),
            },
            Form::Handover(stop) => {
                self.set(&mut path, layout.turn, me.other().0 as u64);
                *stop
            }
        };
        self.set(&mut path, layout.stop, stop.0 as u64);
        path.stopped = true;
        then(self, path);
    }

    pub fn sequence(&mut self, parts: &[Pattern], path: Path, me: Side, then: Then<Self>) {
        match parts.split_first() {
            Some((first, later)) if !path.stopped && self.is_worth_staging(first, later) => {
                self.stage(first, path, me, &mut |this, path| this.sequence(later, path, me, then))
            }
            Some((first, later)) => {
                self.play(first, path, me, &mut |this, path| this.sequence(later, path, me, then))
            }
            None => then(self, path),
        }
    }

    /// Whether at most one of some clauses can be played, since each begins by asking for one
    /// variable's sites to lie in a set of its own.
    fn are_exclusive(&mut self, parts: &[Pattern], path: &Path, me: Side) -> bool {
        let rules = self.rules;
        let mut region = |part: &Pattern| {
            let Form::Clause(id) = part.form else { return None };
            let Act::When(condition) = &rules.clauses[id].body.first()?.act else { return None };
            let Op::Binary(Binary::Within | Binary::Equal, held, sites) =
                &condition.chain(Binary::And)[0].op
            else {
                return None;
            };
            let (Op::Variable(variable), Type::Sites) = (&held.op, held.ty) else { return None };
            let words = self.dry_run(|this| this.evaluate(sites, path, me));
            let words: Vec<u64> = words.into_iter().map(Value::known).collect::<Option<_>>()?;
            words.iter().any(|&word| word != 0).then_some((*variable, words))
        };
        let regions: Option<Vec<_>> = parts.iter().map(&mut region).collect();

        let are_apart = |one: &(VariableId, Vec<u64>), other: &(VariableId, Vec<u64>)| {
            one.0 == other.0 && one.1.iter().zip(&other.1).all(|(one, other)| one & other == 0)
        };
        regions.is_some_and(|all| {
            (0..all.len()).all(|at| all[..at].iter().all(|it| are_apart(it, &all[at])))
        })
    }

    fn alternatives(
        &mut self,
        parts: &[Pattern],
        first_only: bool,
        path: &Path,
        me: Side,
        then: Then<Self>,
    ) {
        let (end, found) = (self.code.label(), self.code.cell(0));
        for (index, part) in parts.iter().enumerate() {
            let (mut path, at_most_once) = (path.clone(), first_only && self.is_automatic(part));
            path.trace.fork(index, first_only);
            let mut comes_back = false;
            self.play(part, path, me, &mut |this, path| {
                then(this, path);
                if at_most_once {
                    this.code.jump(end);
                }
                this.code.write(found, 1);
                comes_back |= this.code.is_reachable();
            });
            if first_only && comes_back {
                let found = self.code.read(found);
                self.code.jump_if(found, end);
            }
        }
        self.code.place(end);
    }

    pub fn leaves(
        &mut self,
        every: bool,
        pattern: &Pattern,
        condition: &Expr,
        path: &Path,
        me: Side,
    ) -> Value {
        let side = Value::Known(me.0 as u64);
        let deciding = self.code.equal(self.get(path, self.rules.layout.turn), side);
        let found = self.either_way(deciding, |this, deciding| {
            let start = if deciding { path.resumed() } else { this.fresh(path, side) };
            smallvec::smallvec![match condition.constant() {
                Some(holds) if (holds != 0) != every => this.possible(pattern, &start, me),
                _ => this.finds(|this, found| {
                    this.play(pattern, start, me, &mut |this, after| {
                        let holds = this.word(condition, &after, me);
                        if every {
                            this.code.jump_unless(holds, found)
                        } else {
                            this.code.jump_if(holds, found)
                        }
                    });
                }),
            }]
        });
        if every { self.code.xor(found[0], ONE) } else { found[0] }
    }

    /// Whether there is any way to play a pattern.
    pub fn possible(&mut self, pattern: &Pattern, path: &Path, me: Side) -> Value {
        self.finds(|this, found| this.look_for(pattern, path, me, found))
    }

    /// A test that is zero only if a pattern cannot be played. Where its clauses begin with a piece
    /// and its step, that takes a few masks and no loop.
    pub fn might_play(&mut self, pattern: &Pattern, path: &Path, me: Side) -> Value {
        let test = match &pattern.form {
            Form::Clause(id) => self.attempt(|this| this.steppers(*id, path, me)),
            Form::Then(parts) if !parts.is_empty() => {
                self.deeper(|this| this.might_play(&parts[0], path, me))
            }
            form @ (Form::Or(_) | Form::Else(_) | Form::Named { .. }) => self.deeper(|this| {
                let tests = form.parts().into_iter().map(|part| this.might_play(part, path, me));
                let tests = Vec::from_iter(tests);
                this.merged(&tests)
            }),
            Form::Then(_)
            | Form::If { .. }
            | Form::Repeat { .. }
            | Form::Keeping { .. }
            | Form::Roll { .. }
            | Form::Handover(_) => None,
        };
        test.unwrap_or_else(|| self.possible(pattern, path, me))
    }

    /// Jumps to `found` as soon as it is sure that a pattern can be played to its end or a stop.
    fn look_for(&mut self, pattern: &Pattern, path: &Path, me: Side, found: Label) {
        self.deeper(|this| match &pattern.form {
            _ if this.cannot_fail(pattern) => this.code.jump(found),
            Form::Named { body, .. }
            | Form::Repeat { body, endless: None, .. }
            | Form::Keeping { body, .. } => this.look_for(body, path, me, found),
            // What is tried last is usually the ordinary move, and the likeliest to be there.
            Form::Else(parts) => {
                parts.iter().rev().for_each(|part| this.look_for(part, path, me, found))
            }
            Form::Or(parts) => parts.iter().for_each(|part| this.look_for(part, path, me, found)),
            Form::Then(parts) if parts[1..].iter().all(|part| this.cannot_fail(part)) => {
                this.look_for(&parts[0], path, me, found)
            }
            Form::If { condition, then, otherwise } => {
                let holds = this.word(condition, path, me);
                this.fork_on(holds, path, &mut |this, holds, path| {
                    this.look_for(if holds { then } else { otherwise }, &path, me, found)
                });
            }
            Form::Clause(..)
            | Form::Then(..)
            | Form::Repeat { .. }
            | Form::Roll { .. }
            | Form::Handover(..) => {
                this.play(pattern, path.clone(), me, &mut |this, _| this.code.jump(found))
            }
        });
    }

    pub fn cannot_fail(&self, pattern: &Pattern) -> bool {
        match &pattern.form {
            Form::Clause(id) => {
                let can_refuse = |statement: &Statement| {
                    matches!(
                        statement.act,
                        Act::When(_) | Act::Pick { .. } | Act::Transfer(Transfer { one: true, .. })
                    )
                };
                !Statement::flatten(&self.rules.clauses[*id].body).into_iter().any(can_refuse)
            }
            Form::Or(parts) | Form::Else(parts) => parts.iter().any(|part| self.cannot_fail(part)),
            form @ (Form::Then(..)
            | Form::Repeat { .. }
            | Form::Keeping { .. }
            | Form::If { .. }
            | Form::Named { .. }
            | Form::Roll { .. }
            | Form::Handover(..)) => form.parts().into_iter().all(|part| self.cannot_fail(part)),
        }
    }
}
