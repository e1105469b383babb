//! Lowers `repeat` and `keeping`.

use super::Lowering;
use super::flow::UNBOUNDED;
use super::lists::List;
use super::path::{Path, Then};
use super::trace::Trace;
use crate::engine::compile::plan::{Cell, Operator, Value, ZERO};
use crate::rules::*;

/// Until a queue is this long, it costs less to play on from a state twice than to look for it.
const SHORT_QUEUE: u64 = 16;

impl Lowering<'_> {
    /// The path for the states that come round again after `body`. They no longer say how they
    /// were reached, so `written` is known only if every way writes something, or none does.
    pub fn after_rounds(&self, body: &Pattern, mut path: Path) -> Path {
        let is_effect = |clause: ClauseId| self.rules.clauses[clause].kind == ClauseKind::Effect;
        if path.written != Some(true) && !body.clauses().into_iter().all(is_effect) {
            path.written = (!body.can_pass_with(&is_effect)).then_some(true);
        }
        path
    }

    /// A variable without which a pattern cannot be played, as each way begins by picking from it.
    fn supply(&self, pattern: &Pattern) -> Option<VariableId> {
        match &pattern.form {
            Form::Clause(id) => {
                let is_look = |statement: &&Statement| {
                    matches!(
                        statement.act,
                        Act::When(_)
                            | Act::Let(..)
                            | Act::NameReserve { .. }
                            | Act::Pick { .. }
                            | Act::Set { .. }
                    )
                };
                let mut changed = Vec::new();
                self.rules.clauses[*id].body.iter().take_while(is_look).find_map(|statement| {
                    if let Act::Set { variable, .. } = statement.act {
                        changed.push(variable);
                    }
                    let Act::Pick { among: Members::Of(set), .. } = &statement.act else {
                        return None;
                    };
                    let Op::Variable(variable) = set.op else { return None };
                    (set.ty == Type::Dice && !changed.contains(&variable)).then_some(variable)
                })
            }
            Form::Then(parts) => self.supply(parts.first()?),
            form @ (Form::Or(_) | Form::Else(_) | Form::If { .. } | Form::Named { .. }) => {
                let mut supplies = form.parts().into_iter().map(|part| self.supply(part));
                supplies.next()?.filter(|&first| supplies.all(|other| other == Some(first)))
            }
            Form::Repeat { .. } | Form::Keeping { .. } | Form::Roll { .. } | Form::Handover(_) => {
                None
            }
        }
    }

    /// Lowers `repeat` as a queue of states, which begins with `start`. Each is played on, and its
    /// results join the queue. Equal states merge within one round or, if the player may stop at
    /// will, across all rounds. A state that has spent its last die goes straight on.
    pub fn repeat(
        &mut self,
        body: &Pattern,
        at_will: bool,
        start: Path,
        me: Side,
        then: Then<Self>,
    ) {
        let supply = self.supply(body).map(|dice| self.rules.layout.variables[dice][me]);
        let might_begin = self.might_play(body, &start, me);
        self.when(might_begin, |this| {
            let (queue, words) = (this.list(), this.pack(&start));
            this.append(queue, &words);
            let (next_round, like) = (this.code.cell(1), this.after_rounds(body, start));
            this.for_each_listed(queue, &like, &mut |this, path, position| {
                let (mut since, goes_on) = (this.code.read(next_round), this.code.cell(0));
                if !at_will {
                    let (round_begins, end) =
                        (this.code.equal(position, since), this.code.read(queue.end));
                    since = this.code.select(round_begins, end, since);
                    this.code.write(next_round, since);
                }
                this.play(body, path.clone(), me, &mut |this, next| {
                    this.code.write(goes_on, u64::from(!at_will));
                    let left = supply.map_or(1.into(), |dice| this.get(&next, dice));
                    this.fork_on(
                        if next.stopped { ZERO } else { left },
                        &next,
                        &mut |this, may_go_on, mut next| {
                            if may_go_on {
                                let words = this.pack(&next);
                                return this.append_sparingly(queue, &words, since, SHORT_QUEUE);
                            } else if let Some(dice) = supply.filter(|_| !next.stopped) {
                                this.set(&mut next, dice, ZERO);
                            }
                            then(this, next)
                        },
                    );
                });
                let goes_on = this.code.read(goes_on);
                let finished = this.code.select(goes_on, 0, position);
                this.when(finished, |this| then(this, path));
            });
        });
    }

    /// Lowers a `repeat` that offers no choice, as a plain loop.
    pub fn repeat_forced(
        &mut self,
        body: &Pattern,
        endless: Option<&Pattern>,
        start: Path,
        me: Side,
        then: Then<Self>,
    ) {
        let (rounds, circles) = (self.code.cell(0), self.code.cell(0));
        let after = self.carrying(&self.after_rounds(body, start.clone()), &mut |this, carried| {
            let earlier = this.open_cells(&start.values);
            this.repeat_while(UNBOUNDED, |this| {
                let (path, again) = (this.read_carried(carried), this.code.cell(0));
                this.play(body, path, me, &mut |this, next| {
                    this.write_carried(carried, &next);
                    this.code.write(again, 1);
                    let round = this.code.update(rounds, Operator::Add, 1);
                    if endless.is_some() {
                        let is_back = this.has_come_round(&earlier, &next.values, round);
                        this.code.write(circles, is_back);
                        this.code.update(again, Operator::Xor, is_back);
                    }
                });
                this.code.read(again)
            });
        });
        let (rounds, circles) = (self.code.read(rounds), self.code.read(circles));
        let circles = if endless.is_some() { circles } else { ZERO };
        self.fork_on(
            circles,
            &start,
            &mut |this, circles, start| match endless.filter(|_| circles) {
                Some(endless) => this.play(endless, start, me, then),
                None => this.when(rounds, |this| {
                    let mut path = after.clone();
                    path.trace = Trace { cases: path.trace.cases, ..start.trace };
                    then(this, path)
                }),
            },
        );
    }

    /// Brent's test for a circle: a state is kept after 1, 2, 4 and so on rounds, and each later
    /// one is compared with it.
    fn has_come_round(&mut self, kept: &[Cell], state: &[Value], round: Value) -> Value {
        let earlier = self.read_cells(kept);
        let differences = self.wordwise(Operator::Xor, &earlier, &state.into());
        let (differences, before) = (self.merged(&differences), self.code.subtract(round, 1));
        let low_bits = self.code.and(round, before);
        let is_power = self.code.equal(low_bits, 0);
        self.when(is_power, |this| this.write_cells(kept, state));
        self.code.equal(differences, 0)
    }

    pub fn keeping(
        &mut self,
        body: &Pattern,
        criteria: &[Criterion],
        start: Path,
        me: Side,
        then: Then<Self>,
    ) {
        let kept = self.list();
        self.keep_best((body, criteria), kept, start.clone(), me, &mut |this, path| {
            if path.stopped {
                this.code.give_up();
            }
            let words = this.pack(&path);
            this.append_sparingly(kept, &words, ZERO, SHORT_QUEUE);
        });
        let any = self.code.read(kept.end);
        self.when(any, |this| {
            this.for_each_listed(kept, &this.after_rounds(body, start), &mut |this, path, _| {
                then(this, path)
            })
        });
    }

    /// Lowers `then` at each way of playing `body` that ranks with the best so far. It must only
    /// add to `list`, from which a better way takes back all that the earlier ones added.
    pub fn keep_best(
        &mut self,
        (body, criteria): (&Pattern, &[Criterion]),
        list: List,
        start: Path,
        me: Side,
        then: Then<Self>,
    ) {
        let best = self.open_cells(&vec![Value::Known(i64::MIN as u64); criteria.len()]);
        let length = self.code.read(list.end);
        self.play(body, start, me, &mut |this, path| {
            let rank = |criterion: &Criterion| {
                let measure = this.word(&criterion.measure, &path, me);
                if criterion.extreme == Extreme::Most {
                    measure
                } else {
                    this.code.subtract(0, measure)
                }
            };
            let ranks: Vec<Value> = criteria.iter().map(rank).collect();
            let [worse, better, level] = [(); 3].map(|()| this.code.label());
            for (&rank, &best) in ranks.iter().zip(&best) {
                let best = this.code.read(best);
                let (below, above) = (this.code.less(rank, best), this.code.less(best, rank));
                this.code.jump_if(below, worse);
                this.code.jump_if(above, better);
            }
            this.code.jump(level);
            this.code.place(better);
            this.write_cells(&best, &ranks);
            this.code.write(list.end, length);
            this.code.place(level);
            then(this, path);
            this.code.place(worse);
        });
    }
}
