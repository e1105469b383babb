//! Checks each kind of definition.

use super::checker::{Checker, Entity};
use super::inherit::Namespace;
use super::limits::{MAX_MATCH_SCORE, MAX_PARAMETERS};
use super::problem::CheckProblem;
use super::value::{Pieces, Value, me, unary};
use crate::language::syntax::ast::{self, Definition, Name};
use crate::rules::*;
use crate::text::Span;

/// Each has room for a plan at every stop.
const MAX_FACTS: usize = 32;

impl Checker<'_> {
    pub fn define(&mut self, index: usize) -> Entity {
        let item = &self.merged.items[index];
        if item.namespace() == Namespace::Definitions {
            self.check_new_name(&item.name);
        }
        match item.definition {
            Definition::Option(option) => return self.option(option, item.span),
            Definition::Reserve { name, number } => return self.reserve(name, *number),
            Definition::Piece(piece) => return self.kind(piece),
            Definition::Dice(dice) => {
                return self.pool(dice).map_or(Entity::Broken, Entity::Variable);
            }
            Definition::Variable(variable) => {
                return self.variable(variable).map_or(Entity::Broken, Entity::Variable);
            }
            Definition::Track(track) => return self.track(track),
            Definition::Let(definition @ ast::Let { marking: Some(marking), .. }) => {
                self.used[index] = true;
                return self.region(definition, marking);
            }
            Definition::Let(definition) => return self.named_value(definition),
            Definition::Clause(clause) => {
                let id = self.clause(clause, item.span);
                self.clause_of.insert(index, id);
                let depth = Statement::depth(&self.rules.clauses[id].body);
                return Entity::Pattern(Pattern::of_clause(id, depth, item.name.span));
            }
            Definition::Pattern { pattern, .. }
            | Definition::Turn { pattern, .. }
            | Definition::Start { pattern, .. } => {
                let (name, body) = (item.name.value.clone(), self.pattern(pattern));
                return Entity::Pattern(Pattern::new(Form::Named { name, body }, item.span));
            }
            Definition::Ending(ending) => self.ending(ending, item.span),
            Definition::First(name) => {
                self.rules.first = self.side_named(name).unwrap_or(Side::BOTTOM)
            }
            Definition::Forbid { name, condition, phrase, .. } => {
                self.phrase(Occasion::Ruling, item.span, phrase, None);
                return self.ban(name, condition, item.span);
            }
            Definition::PlayTo { target, .. } => {
                self.rules.target = self
                    .constant_within(target, "The length of the match", 0, MAX_MATCH_SCORE / 2)
                    .filter(|&target| target > 0);
                self.score_variable();
            }
            Definition::Evaluate(value) => {
                let evaluation = self.timeless(value, Type::Number);
                self.rules.facts.insert(0, ("evaluate".to_owned(), evaluation.clone()));
                self.rules.evaluation = Some(evaluation);
            }
            Definition::Reading { .. }
            | Definition::Players(_)
            | Definition::Board(_)
            | Definition::NumberedFrom(_)
            | Definition::NumberedAlong(_)
            | Definition::Stacking { .. } => {}
        }
        Entity::Other
    }

    /// Positions and moves write reserves where they write sites, so the names must differ.
    fn reserve(&mut self, name: &Name, number: Option<i64>) -> Entity {
        if self.rules.board.site_named(&name.value).is_some() {
            self.report(
                CheckProblem::NameTaken { name: name.value.clone(), by: "a site" },
                name.span,
            );
        }
        let id = self.rules.reserves.push_and_get_key(Reserve { name: name.value.clone(), number });
        let place = Place::Reserve(id, me(name.span));
        Entity::Value(Value::Pieces(Pieces { selector: Selector::default(), place: Some(place) }))
    }

    /// The plain symbols, and those for a terminal with Unicode.
    fn glyphs(&mut self, sets: &[Vec<ast::Text>]) -> [Option<PerSide<String>>; 2] {
        for glyph in sets.iter().flatten() {
            let width = unicode_width::UnicodeWidthStr::width(glyph.value.as_str()) as i64;
            self.within(width, "The width of this symbol", 1, 2, glyph.span);
        }
        let pair =
            |set: &Vec<ast::Text>| PerSide([0, set.len() - 1].map(|at| set[at].value.clone()));
        [0, 1].map(|index| sets.get(index).map(pair))
    }

    fn region(&mut self, definition: &ast::Let, marking: &ast::Marking) -> Entity {
        let sites = self.timeless(&definition.value, Type::Sites).as_sites();
        let [glyphs, rich_glyphs] = self.glyphs(&marking.glyphs);
        let region = Region {
            name: definition.name.value.clone(),
            words: self.own_sentence(),
            sites: sites.clone(),
            glyphs,
            rich_glyphs,
            is_edge: marking.is_edge,
        };
        self.rules.leaflet.regions.push(region);
        Entity::Value(Value::Plain(sites))
    }

    fn kind(&mut self, piece: &ast::Piece) -> Entity {
        let [glyphs, rich_glyphs] = self.glyphs(&piece.glyphs);
        let id = self.rules.kinds.push_and_get_key(Kind {
            name: piece.name.value.clone(),
            called: piece.called.as_ref().unwrap_or(&piece.name).value.clone(),
            neutral: piece.neutral,
            glyphs,
            rich_glyphs,
        });
        Entity::Kind(id)
    }

    pub fn kind_named(&mut self, name: &Name) -> Option<KindId> {
        match self.entity_as(name, "a kind of piece", |kind| kind == EntryKind::Piece) {
            Entity::Kind(kind) => Some(kind),
            _ => None,
        }
    }

    fn named_value(&mut self, definition: &ast::Let) -> Entity {
        if let Some((name, _)) = definition.parameters.get(MAX_PARAMETERS) {
            self.report_excess("parameters", MAX_PARAMETERS, name.span);
            return Entity::Broken;
        }
        let mut parameters = Vec::new();
        for (index, (name, ty)) in definition.parameters.iter().enumerate() {
            self.check_new_name(name);
            if let Some((first, _)) =
                definition.parameters[..index].iter().find(|(other, _)| other.value == name.value)
            {
                self.report_duplicate(name, first.span);
            }
            let ty = ty.as_ref().map_or(Type::Sites, |ty| self.type_named(ty));
            parameters.push((name.value.clone(), self.bind(&name.value, ty, name.span).0, ty));
        }
        let body = self.value(&definition.value);
        if parameters.is_empty() {
            self.note_fact(&definition.name, &body);
            Entity::Value(body)
        } else {
            Entity::Function { parameters: parameters.into(), body }
        }
    }

    fn note_fact(&mut self, name: &Name, value: &Value) {
        let count = |set| unary(Unary::Count, set, Type::Number, name.span);
        let fact = match (value, value.ty()) {
            (Value::Plain(expr), Some(Type::Number | Type::Truth)) => expr.clone(),
            (Value::Plain(rows), Some(Type::Rows)) => count(rows.clone()),
            (_, Some(Type::Sites)) => count(self.coerce(value.clone(), Type::Sites, name.span)),
            _ => return,
        };
        if !fact.reads_history && fact.constant().is_none() && self.rules.facts.len() < MAX_FACTS {
            self.rules.facts.push((name.value.clone(), fact));
        }
    }

    fn ending(&mut self, ending: &ast::Ending, span: Span) {
        let subject = match &ending.subject {
            None => Subject::Either,
            Some(name) if name.value == "mover" => Subject::Mover,
            Some(name) if name.value == "next" => Subject::Next,
            Some(name) => match self.rules.players.side_where(|player| *player == name.value) {
                Some(side) => Subject::Side(side),
                None => {
                    self.report_unknown("player", name, |checker| {
                        [checker.rules.players.to_vec(), vec!["mover".into(), "next".into()]]
                            .concat()
                    });
                    Subject::Either
                }
            },
        };
        let checked = Ending {
            name: ending.name.value.clone(),
            sentence: self.own_sentence(),
            verdict: ending.verdict,
            subject,
            condition: Some(self.expr(&ending.condition, Type::Truth)),
            score: ending.score.as_ref().map(|score| self.expr(score, Type::Number)),
            claimable: ending.claimable,
            span,
        };
        for expr in checked.condition.iter().chain(&checked.score) {
            self.forbid_turn_variables(expr, span, "in an ending");
        }
        self.warn_of_blocked_mover(&checked);
        self.phrase(Occasion::Ruling, span, &ending.phrase, None);
        self.rules.endings.push(checked);
    }

    /// They are gone when endings are tried. A `let` that moves share may still mention them.
    pub fn forbid_turn_variables(&mut self, expr: &Expr, ending: Span, place: &'static str) {
        if !expr.span.touches(ending) || expr.op.pattern().is_some() {
            return;
        }
        if let Op::Variable(id) = &expr.op
            && self.rules.variables[*id].lifetime == Lifetime::Turn
        {
            let what = format!("`{}`", self.rules.variables[*id].name);
            let hint = "It is emptied as the turn ends, before endings are tried. Keep it in a `var`, or end the game in an effect, as in `effect reach { when last.to in goal  win }`.";
            self.report(CheckProblem::Misplaced { what, place, hint }, expr.span);
        }
        expr.op.operands().into_iter().for_each(|it| self.forbid_turn_variables(it, ending, place));
    }

    pub fn bounds(&mut self, bounds: &ast::Bounds) -> Option<(i64, i64)> {
        let low = self.constant(&bounds.low)?;
        Some((
            low,
            self.constant_within(&bounds.high, "The top of the range", low, i64::from(i32::MAX))?,
        ))
    }

    pub fn constant(&mut self, expr: &ast::Expr) -> Option<i64> {
        let reported = self.diagnostics.len();
        let checked = self.expr(expr, Type::Number);
        if checked.ty == Type::Unknown || self.diagnostics.len() > reported {
            return None;
        }
        if checked.constant().is_none() {
            self.report(CheckProblem::NotConstant, expr.span);
        }
        checked.constant()
    }

    pub fn constant_within(
        &mut self,
        expr: &ast::Expr,
        what: &'static str,
        low: i64,
        high: i64,
    ) -> Option<i64> {
        let value = self.constant(expr)?;
        self.within(value, what, low, high, expr.span)
    }

    pub fn within(
        &mut self,
        value: i64,
        what: &'static str,
        low: i64,
        high: i64,
        span: Span,
    ) -> Option<i64> {
        if !(low..=high).contains(&value) {
            self.report(CheckProblem::OutOfRange { what, value, low, high }, span);
            return None;
        }
        Some(value)
    }
}
