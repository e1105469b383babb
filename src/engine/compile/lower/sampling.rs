//! Lowers the search for candidates, from which a random move is drawn.
//!
//! Where a move's last pick shows in its result, that pick's sites are only [counted](super::counting),
//! and nothing after it is played unless the draw falls there. Other moves are made and listed.

use super::Lowering;
use super::accounts::Account;
use super::candidates::Sampling;
use super::distinct::Distinctions;

use super::path::Path;

use crate::engine::compile::plan::{Value, ZERO};
use crate::rules::{Act, Form, Pattern, Side, Statement, StopId};

impl<'r> Lowering<'r> {
    pub fn sample(&mut self, stop: StopId, start: Path, me: Side, distinct: &Distinctions) {
        let mut sampling = Sampling {
            stop,
            me,
            start: start.clone(),
            distinct,
            listed: self.list_at(self.memory.successors),
            keys: self.code.allocate(self.memory.capacity + 1),
            has_doubles: false,
            counted: Vec::new(),
            total_counted: self.code.cell(0),
        };
        self.survey(std::slice::from_ref(&self.rules.stops[stop].rest), start, true, &mut sampling);
        self.draw(&sampling);
    }

    pub fn candidates(&mut self, sampling: &Sampling) -> Value {
        let [listed, counted] =
            [sampling.listed.end, sampling.total_counted].map(|it| self.code.read(it));
        self.code.add(listed, counted)
    }

    /// Whether a pattern has a pick to count, or a `keeping` that can work on the list itself.
    fn has_shortcut(&self, pattern: &Pattern, distinct: &Distinctions) -> bool {
        match &pattern.form {
            Form::Clause(id) => self.rules.clauses[*id].body.iter().any(|statement| {
                matches!(statement.act, Act::Pick { slot, .. } if distinct.last_picks.contains_key(&slot))
            }),
            Form::Keeping { .. } => true,
            form @ (Form::Then(_) | Form::Or(_) | Form::Else(_) | Form::If { .. } | Form::Named { .. }) => {
                form.parts().into_iter().any(|part| self.has_shortcut(part, distinct))
            }
            Form::Repeat { .. } | Form::Roll { .. } | Form::Handover(_) => false,
        }
    }

    /// Counts or lists the ways to play some patterns in turn. `is_sole` if there are no others.
    fn survey(
        &mut self,
        patterns: &[Pattern],
        path: Path,
        is_sole: bool,
        sampling: &mut Sampling<'r, '_>,
    ) {
        match patterns.split_first() {
            Some((first, later))
                if !path.stopped && self.has_shortcut(first, sampling.distinct) =>
            {
                self.deeper(|this| this.survey_form(first, later, path, is_sole, sampling));
            }
            Some((first, later)) if !path.stopped => {
                let is_sole = is_sole && self.is_forced(first);
                self.play(first, path, sampling.me, &mut |this, path| {
                    this.survey(later, path, is_sole, sampling)
                })
            }
            _ => self.list_move(path, sampling),
        }
    }

    fn survey_form(
        &mut self,
        first: &Pattern,
        later: &[Pattern],
        mut path: Path,
        is_sole: bool,
        sampling: &mut Sampling<'r, '_>,
    ) {
        let (me, then_later) =
            (sampling.me, |part: &Pattern| [std::slice::from_ref(part), later].concat());
        match &first.form {
            Form::Clause(id) => {
                let (account, body) = (self.enter(*id, &mut path), &self.rules.clauses[*id].body);
                self.charging(account, |this| this.survey_clause(body, later, path, sampling))
            }
            Form::Named { body, .. } => self.survey(&then_later(body), path, is_sole, sampling),
            Form::Then(parts) => self.survey(&[parts, later].concat(), path, is_sole, sampling),
            Form::Or(parts) => parts
                .iter()
                .for_each(|part| self.survey(&then_later(part), path.clone(), false, sampling)),
            // A part's candidates may all be refused when they are drawn. If there are no others,
            // the plan then finds no move, and so is not misled into passing the next part over.
            Form::Else(parts) => {
                let (end, is_told) =
                    (self.code.label(), is_sole && later.iter().all(|part| self.cannot_fail(part)));
                for (index, part) in parts.iter().enumerate() {
                    let is_asked = !is_told && index + 1 < parts.len();
                    let is_possible =
                        if is_asked { self.possible(part, &path, me) } else { 1.into() };
                    self.when(is_possible, |this| {
                        this.survey(&then_later(part), path.clone(), is_sole, sampling);
                        let found = if is_told { this.candidates(sampling) } else { 1.into() };
                        this.code.jump_if(found, end);
                    });
                }
                self.code.place(end);
            }
            Form::If { condition, then, otherwise } => {
                self.fork_if(condition, &path, me, &mut |this, holds, path| {
                    this.survey(
                        &then_later(if holds { then } else { otherwise }),
                        path,
                        is_sole,
                        sampling,
                    )
                })
            }
            Form::Keeping { body, criteria } => {
                let first_clause = path.trace.first_clause;
                self.keep_best(
                    (body, criteria),
                    sampling.listed,
                    path,
                    me,
                    &mut |this, mut path| {
                        // The rehearsal does not see the clauses within, and has proved nothing of them.
                        path.trace.first_clause = first_clause;
                        this.sequence(later, path, me, &mut |this, path| {
                            this.list_move(path, sampling)
                        })
                    },
                )
            }
            Form::Repeat { .. } | Form::Roll { .. } | Form::Handover(_) => self.code.give_up(),
        }
    }

    fn survey_clause(
        &mut self,
        statements: &'r [Statement],
        later: &[Pattern],
        path: Path,
        sampling: &mut Sampling<'r, '_>,
    ) {
        let first_pick = statements.iter().position(|it| matches!(it.act, Act::Pick { .. }));
        let (before, rest) = statements.split_at(first_pick.unwrap_or(statements.len()));
        self.run(before, path, sampling.me, &mut |this, path| match rest {
            [Statement { act: Act::Pick { slot, among, .. }, .. }, after @ ..] if !path.stopped => {
                if this.count(rest, later, &path, sampling).is_none() {
                    this.pick(
                        (*slot, among),
                        after,
                        &path,
                        sampling.me,
                        &mut |this, after, path| this.survey_clause(after, later, path, sampling),
                    );
                }
            }
            _ => this.charging(Account::TURN, |this| this.survey(later, path, false, sampling)),
        });
    }

    pub fn list_move(&mut self, path: Path, sampling: &mut Sampling) {
        let (list, may_be_double) = (sampling.listed, sampling.may_be_double(&path));
        let words = self.finished(sampling.stop, path, sampling.me);
        if may_be_double && self.code.is_reachable() {
            let (key, end) = (self.key(&words), self.code.read(list.end));
            self.code.store(sampling.keys, end, key);
            sampling.has_doubles = true;
        }
        self.append(list, &words);
    }

    pub fn key(&mut self, state: &[Value]) -> Value {
        state.iter().fold(ZERO, |sum, &word| self.code.add(sum, word))
    }
}
