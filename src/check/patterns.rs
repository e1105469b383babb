//! Checks patterns. Their stops are placed later, once the whole turn is known.

use super::checker::{Checker, Entity};
use super::limits::{MAX_NESTING, MAX_PATTERN_SIZE};
use super::problem::CheckProblem;
use super::value::me;
use crate::rules::*;
use crate::syntax::Span;
use crate::syntax::ast::{self, Joiner, PatternKind, Spanned};

impl Checker<'_> {
    pub fn pattern(&mut self, pattern: &ast::Pattern) -> Pattern {
        self.part(pattern, false)
    }

    /// An `if` with no `else` is skipped in a sequence, but not on offer as an `alternative`.
    fn part(&mut self, pattern: &ast::Pattern, alternative: bool) -> Pattern {
        let span = pattern.span;
        let checked = self
            .nested(span, |checker| checker.form(pattern, alternative))
            .flatten()
            .map(|form| Pattern::new(form, span));
        match checked {
            Some(pattern) if pattern.size > MAX_PATTERN_SIZE || pattern.depth > MAX_NESTING => {
                self.report_excess(
                    "parts in this pattern, once its names are written out",
                    MAX_PATTERN_SIZE,
                    span,
                );
                Pattern::impossible(span)
            }
            checked => checked.unwrap_or_else(|| Pattern::impossible(span)),
        }
    }

    /// A pattern that one player plays through, with no dice.
    pub fn unbroken_pattern(&mut self, pattern: &ast::Pattern, place: &'static str) -> Pattern {
        let checked = self.pattern(pattern);
        if !checked.pauses {
            return checked;
        }
        let hint = "What follows a roll or the other player's choice is not known yet. Put those outside, and use `again` to go round.";
        self.report(
            CheckProblem::Misplaced { what: "A roll or a change of player".into(), place, hint },
            pattern.span,
        );
        Pattern::impossible(pattern.span)
    }

    fn form(&mut self, pattern: &ast::Pattern, alternative: bool) -> Option<Form> {
        let span = pattern.span;
        Some(match &pattern.value {
            PatternKind::Name(name) => {
                let playable = |kind| matches!(kind, EntryKind::Clause(_) | EntryKind::Pattern);
                match self.entity_as(
                    &Spanned { value: name.clone(), span },
                    "a move or pattern",
                    playable,
                ) {
                    Entity::Pattern(pattern) => pattern.form.clone(),
                    _ => return None,
                }
            }
            PatternKind::Pass => {
                Form::Clause(self.built_in_clause("pass", ClauseKind::Move, Vec::new(), span))
            }
            PatternKind::Again => {
                let body = vec![Statement { act: self.give_turn(me(span), span), span }];
                Form::Clause(self.built_in_clause("again", ClauseKind::Effect, body, span))
            }
            PatternKind::Roll { pool, until } => {
                let name = pool.clone().unwrap_or(Spanned { value: "dice".into(), span });
                let until = until.as_ref().map(|until| self.timeless(until, Type::Truth));
                let Entity::Variable(pool) =
                    self.entity_as(&name, "a pool of dice", |kind| kind == EntryKind::Dice)
                else {
                    return None;
                };
                Form::Roll { pool, until, before: Stop::TURN, rolling: Stop::TURN }
            }
            PatternKind::Joined(joiner, parts) => {
                let parts =
                    parts.iter().map(|part| self.part(part, *joiner != Joiner::Then)).collect();
                match joiner {
                    Joiner::Then => Form::Then(parts),
                    Joiner::Or => Form::Or(parts),
                    Joiner::Else => Form::Else(parts),
                }
            }
            PatternKind::Try(body) => {
                Form::Else(vec![self.part(body, true), Pattern::nothing(span)])
            }
            PatternKind::Maybe(body) => {
                Form::Or(vec![self.part(body, true), Pattern::nothing(span)])
            }
            PatternKind::Repeat { body, at_will } => {
                let body = self.unbroken_pattern(body, "inside `repeat`");
                if body.can_pass_with(&|_| false) {
                    self.report(CheckProblem::EmptyRepeat, span);
                }
                Form::Repeat { body, at_will: *at_will }
            }
            PatternKind::Keeping { body, criteria } => Form::Keeping {
                body: self.unbroken_pattern(body, "before `keeping`"),
                criteria: criteria
                    .iter()
                    .map(|(extreme, measure)| Criterion {
                        extreme: *extreme,
                        measure: self.measure(measure),
                    })
                    .collect(),
            },
            PatternKind::If { condition, then, otherwise } => {
                let (condition, then) =
                    (self.timeless(condition, Type::Truth), self.part(then, alternative));
                let otherwise = match otherwise {
                    Some(otherwise) => self.part(otherwise, alternative),
                    None if alternative => Pattern::impossible(span),
                    None => Pattern::nothing(span),
                };
                Form::If { condition, then, otherwise }
            }
            PatternKind::Opponent(body) => {
                let handover = Pattern::new(Form::Handover(Stop::TURN), span);
                Form::Then(vec![handover.clone(), self.pattern(body), handover])
            }
        })
    }

    /// A number, or a condition, for which true is more than false.
    fn measure(&mut self, measure: &ast::Expr) -> Expr {
        let value = self.value(measure);
        let ty = if value.ty() == Some(Type::Truth) { Type::Truth } else { Type::Number };
        let checked = self.coerce(value, ty, measure.span);
        self.forbid_history(&checked, measure.span);
        checked
    }

    fn built_in_clause(
        &mut self,
        name: &'static str,
        kind: ClauseKind,
        body: Vec<Statement>,
        span: Span,
    ) -> ClauseId {
        let clauses = &mut self.rules.clauses;
        *self.built_in_clauses.entry(name).or_insert_with(|| {
            clauses.push(Clause {
                name: name.to_owned(),
                kind,
                sentence: None,
                template: None,
                picks: Vec::new(),
                body,
                built_in: true,
                span,
            });
            clauses.len() - 1
        })
    }

    pub fn section_pattern(&mut self, keyword: &str, used_at: Span) -> Option<Pattern> {
        Some(match self.entity(self.find_section(keyword)?, used_at) {
            Entity::Pattern(pattern) => pattern,
            _ => Pattern::impossible(used_at),
        })
    }

    pub fn turn_pattern(&mut self, used_at: Span) -> Pattern {
        if let Some(turn) = &self.turn {
            return turn.clone();
        }
        let turn = self.section_pattern("turn", used_at).unwrap_or_else(|| self.any_move(used_at));
        self.turn.insert(turn).clone()
    }

    /// A file with no `turn` lets the player make any one move or capture.
    fn any_move(&mut self, used_at: Span) -> Pattern {
        let mut choices = Vec::new();
        for (index, item) in self.merged.items.iter().enumerate() {
            if matches!(item.kind, EntryKind::Clause(ClauseKind::Move | ClauseKind::Capture)) {
                choices.push(match self.entity(index, used_at) {
                    Entity::Pattern(pattern) => pattern,
                    _ => Pattern::impossible(used_at),
                });
            }
        }
        if choices.is_empty() {
            self.report_missing("moves", "move place \"Place a stone\" { put stone on one empty }");
        }
        Pattern::new(Form::Or(choices), self.merged.heading)
    }
}
