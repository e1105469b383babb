//! Checks each kind of definition, and the setup.

use super::checker::{Checker, Entity};
use super::inherit::Namespace;
use super::limits::{MAX_COUNTED_TURNS, MAX_MATCH_SCORE, MAX_THROWS};
use super::problem::CheckProblem;
use super::value::{Pieces, Value, me, number};
use crate::rules::dice::{MAX_DICE, MAX_FACE};
use crate::rules::*;
use crate::syntax::Span;
use crate::syntax::ast::{self, Definition, Faces, Name, Spanned, VariableValues};

const TYPES: [(&str, Type); 8] = [
    ("truth", Type::Truth),
    ("number", Type::Number),
    ("player", Type::Player),
    ("site", Type::Sites),
    ("sites", Type::Sites),
    ("directions", Type::Directions),
    ("rows", Type::Rows),
    ("dice", Type::Dice),
];

/// Stacks always have room for 15 pieces, and for 255 at most.
const STACK_DIGITS: std::ops::RangeInclusive<usize> = 4..=8;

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
            Definition::Let(definition) => return self.named_value(definition),
            Definition::Clause(clause) => {
                let id = self.clause(clause, item.span);
                self.clause_of.insert(index, id);
                return Entity::Pattern(Pattern::new(Form::Clause(id), item.name.span));
            }
            Definition::Pattern { sentence, pattern, .. }
            | Definition::Turn { sentence, pattern }
            | Definition::Start { sentence, pattern } => {
                let (sentence, body) = (self.sentence(sentence.as_ref()), self.pattern(pattern));
                return Entity::Pattern(Pattern::new(
                    Form::Named { name: item.name.value.clone(), sentence, body },
                    item.span,
                ));
            }
            Definition::Ending(ending) => self.ending(ending, item.span),
            Definition::First(name) => self.rules.first = self.side_named(name).unwrap_or(0),
            Definition::PlayTo(target) => {
                self.rules.target = self
                    .constant_within(target, "The length of the match", 0, MAX_MATCH_SCORE / 2)
                    .filter(|&target| target > 0);
                self.score_variable();
            }
            Definition::Evaluate(value) => {
                self.rules.evaluation = Some(self.timeless(value, Type::Number))
            }
            Definition::Reading { .. }
            | Definition::Players(_)
            | Definition::Board(_)
            | Definition::NumberedFrom(_)
            | Definition::Stacking(_) => {}
        }
        Entity::Other
    }

    /// Positions and moves write reserves where they write sites, so the names must differ.
    fn reserve(&mut self, name: &Name, number: Option<i64>) -> Entity {
        if self.rules.board.site_named(&name.value).is_some() {
            self.report(CheckProblem::Duplicate(name.value.clone()), name.span);
        }
        self.rules.reserves.push(Reserve { name: name.value.clone(), number });
        let place = Place::Reserve(self.rules.reserves.len() - 1, me(name.span));
        Entity::Value(Value::Pieces(Pieces { selector: Selector::default(), place: Some(place) }))
    }

    fn kind(&mut self, piece: &ast::Piece) -> Entity {
        let glyphs = |set: usize| {
            piece
                .glyphs
                .get(set)
                .map(|glyphs| [glyphs[0].value.clone(), glyphs[glyphs.len() - 1].value.clone()])
        };
        for glyph in piece.glyphs.iter().flatten() {
            let width =
                unicode_width::UnicodeWidthStr::width(glyph.value.trim_matches(char::is_control))
                    as i64;
            self.within(width, "The width of this symbol", 1, 2, glyph.span);
        }
        self.rules.kinds.push(Kind {
            name: piece.name.value.clone(),
            called: piece.called.as_ref().unwrap_or(&piece.name).value.clone(),
            neutral: piece.neutral,
            glyphs: glyphs(0),
            rich_glyphs: glyphs(1),
        });
        Entity::Kind(self.rules.kinds.len() - 1)
    }

    pub fn check_setup(&mut self) {
        let pieces = self.merged.items.iter().filter_map(|item| match item.definition {
            Definition::Piece(piece) => Some(piece),
            _ => None,
        });
        for piece in pieces {
            let Some(kind) = self.kind_named(&piece.name) else { continue };
            for Spanned { value: placement, span } in &piece.placements {
                let place = self.place(&placement.place);
                let count = match &placement.count {
                    Some(count) => {
                        self.check_stackable(&place, count.span);
                        self.constant_within(count, "The number of pieces", 0, 1000).unwrap_or(0)
                    }
                    None => 1,
                };
                // Neutral pieces on the board belong to neither side, so they are set up once.
                let once = piece.neutral && matches!(place, Place::Sites(_));
                let sides = match &placement.player {
                    Some(name) => self.side_named(name).into_iter().collect(),
                    None if once => vec![0],
                    None => vec![0, 1],
                };
                let put = Statement {
                    act: Act::Put { count: number(count, *span), owner: me(*span), kind, place },
                    span: *span,
                };
                self.rules.setup.extend(sides.into_iter().map(|side| (side, put.clone())));
            }
        }
    }

    pub fn check_stackable(&mut self, place: &Place, span: Span) {
        if !self.rules.stacking && matches!(place, Place::Sites(sites) if sites.ty != Type::Unknown)
        {
            let hint =
                "Leave the number out to put one piece on each site, or add the line `stacking`.";
            self.report(
                CheckProblem::Misplaced {
                    what: "A number of pieces".into(),
                    place: "where a site holds only one",
                    hint,
                },
                span,
            );
        }
    }

    /// How many binary digits the count on a site needs, if every piece were to gather there.
    pub fn stack_digits(&self) -> usize {
        if !self.rules.stacking {
            return 1;
        }
        let mut acts = self
            .rules
            .clauses
            .iter()
            .flat_map(|clause| Statement::flatten(&clause.body))
            .map(|statement| &statement.act);
        if acts.any(|act| matches!(act, Act::Put { .. }))
            || self.rules.kinds.iter().any(|kind| kind.neutral)
        {
            return *STACK_DIGITS.end();
        }
        let mut totals = [0, 0];
        for (side, statement) in &self.rules.setup {
            if let Act::Put { count, place, .. } = &statement.act {
                totals[*side] +=
                    count.constant().unwrap_or(0) as usize * self.most_places(place, *side);
            }
        }
        let digits = (usize::BITS - totals[0].max(totals[1]).leading_zeros()) as usize;
        digits.clamp(*STACK_DIGITS.start(), *STACK_DIGITS.end())
    }

    fn most_places(&self, place: &Place, side: usize) -> usize {
        let Place::Sites(sites) = place else { return 1 };
        let known = match &sites.op {
            Op::Set(set) => Some(set.len()),
            Op::Levels { scale, low, high } => low
                .constant()
                .zip(high.constant())
                .map(|(low, high)| self.rules.scales[*scale].between(side, low, high).len()),
            _ => None,
        };
        known.unwrap_or(self.rules.board.len())
    }

    pub fn kind_named(&mut self, name: &Name) -> Option<KindId> {
        match self.entity_as(name, "a kind of piece", |kind| kind == EntryKind::Piece) {
            Entity::Kind(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn variable_named(&mut self, name: &Name) -> Option<VariableId> {
        match self.entity_as(name, "a variable", |kind| {
            matches!(kind, EntryKind::Variable | EntryKind::Dice)
        }) {
            Entity::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    fn type_named(&mut self, name: &Name) -> Type {
        let found = TYPES.iter().find(|(word, _)| *word == name.value);
        if found.is_none() {
            self.report_unknown(
                "type",
                name,
                TYPES.iter().map(|(word, _)| word.to_string()).collect(),
            );
        }
        found.map_or(Type::Unknown, |(_, ty)| *ty)
    }

    fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.rules.variables.push(variable);
        self.rules.variables.len() - 1
    }

    /// A declared variable's name is a field of position text, where these are taken.
    fn check_field_name(&mut self, name: &Name) {
        if ["turn", "at", "neutral", "next", "moved"].contains(&name.value.as_str())
            || name.value == "score" && self.section("play").is_some()
        {
            self.report(CheckProblem::Reserved(name.value.clone()), name.span);
        }
    }

    fn variable(&mut self, variable: &ast::Variable) -> Option<VariableId> {
        self.check_field_name(&variable.name);
        let (ty, range) = match &variable.values {
            VariableValues::Between(bounds) => (Type::Number, Some(self.bounds(bounds)?)),
            VariableValues::Type(name) => (self.type_named(name), None),
        };
        let blank = blank_variable(&variable.name.value, ty, variable.lifetime, variable.name.span);
        let (low, high) = range.unwrap_or((blank.low, blank.high));
        let initial = variable.initial.as_ref().map(|initial| self.timeless(initial, ty));
        Some(self.add_variable(Variable {
            low,
            high,
            initial,
            per_player: variable.per_player,
            ..blank
        }))
    }

    fn pool(&mut self, dice: &ast::Dice) -> Option<VariableId> {
        self.check_field_name(&dice.name);
        let count =
            self.constant_within(&dice.count, "The number of dice", 1, MAX_DICE as i64)? as usize;
        let (low, high) = match &dice.faces.value {
            Faces::Between(bounds) => self.bounds(bounds)?,
            Faces::Listed(faces) => (*faces.iter().min()?, *faces.iter().max()?),
        };
        self.within(low, "The lowest face", 0, MAX_FACE, dice.faces.span)?;
        self.within(high, "The highest face", 0, MAX_FACE, dice.faces.span)?;
        let faces = match &dice.faces.value {
            Faces::Between(_) => (low..=high).collect(),
            Faces::Listed(faces) => faces.clone(),
        };
        let thrown = count * if dice.per_player { 2 } else { 1 };
        if faces.len().checked_pow(thrown as u32).is_none_or(|throws| throws > MAX_THROWS) {
            self.report(
                CheckProblem::TooMany { what: "ways for these dice to fall", limit: MAX_THROWS },
                dice.faces.span,
            );
        }
        let blank = blank_variable(&dice.name.value, Type::Dice, Lifetime::Turn, dice.name.span);
        // It grows to full size if a statement turns out to add to it.
        Some(self.add_variable(Variable {
            high: count as i64,
            per_player: dice.per_player,
            pool: Some(Pool { count, faces }),
            ..blank
        }))
    }

    pub fn declare_last(&mut self) {
        let span = self.merged.heading;
        self.last = ["last.from", "last.over", "last.to"].map(|name| {
            self.add_variable(Variable {
                stored: false,
                ..blank_variable(name, Type::Sites, Lifetime::Turn, span)
            })
        });
    }

    /// The variable that says who has the next turn. A game that has it also records who moved.
    pub fn next_variable(&mut self) -> VariableId {
        self.rules.bookkeeping.next.unwrap_or_else(|| {
            let span = self.merged.heading;
            self.rules.bookkeeping.moved = Some(self.add_variable(blank_variable(
                "moved",
                Type::Player,
                Lifetime::History,
                span,
            )));
            let next =
                self.add_variable(blank_variable("next", Type::Player, Lifetime::Turn, span));
            *self.rules.bookkeeping.next.insert(next)
        })
    }

    pub fn score_variable(&mut self) -> VariableId {
        self.rules.bookkeeping.score.unwrap_or_else(|| {
            let blank = blank_variable("score", Type::Number, Lifetime::Match, self.merged.heading);
            let score = self.add_variable(Variable {
                low: 0,
                high: MAX_MATCH_SCORE,
                per_player: true,
                ..blank
            });
            *self.rules.bookkeeping.score.insert(score)
        })
    }

    /// A counter of turns, named after the definition that it is in.
    pub fn add_counter(&mut self, reset_when: Option<Expr>, span: Span) -> VariableId {
        let taken = |name: &String| {
            ["turn", "at", "neutral", "next", "moved", "score"].contains(&name.as_str())
                || self.rules.variables.iter().any(|other| other.name == *name)
        };
        let owner = &self.scope.owner;
        let name = std::iter::once(owner.clone())
            .chain((2..).map(|count| format!("{owner}.{count}")))
            .find(|name| !taken(name))
            .unwrap_or_default();
        let blank = blank_variable(&name, Type::Number, Lifetime::History, span);
        self.add_variable(Variable {
            low: -1,
            high: MAX_COUNTED_TURNS,
            counter: Some(Counter { reset_when }),
            ..blank
        })
    }

    pub fn attach_resets(&mut self) {
        for (item, variable) in std::mem::take(&mut self.resets) {
            let Some(&id) = self.clause_of.get(&item) else { continue };
            let clause = &mut self.rules.clauses[id];
            let act = Act::Set { variable, owner: me(clause.span), value: number(-1, clause.span) };
            clause.body.push(Statement { act, span: clause.span });
        }
    }

    fn named_value(&mut self, definition: &ast::Let) -> Entity {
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
            Entity::Value(body)
        } else {
            Entity::Function { parameters, body }
        }
    }

    fn ending(&mut self, ending: &ast::Ending, span: Span) {
        let subject = match &ending.subject {
            None => Subject::Either,
            Some(name) if name.value == "mover" => Subject::Mover,
            Some(name) if name.value == "next" => Subject::Next,
            Some(name) => {
                match self.rules.players.iter().position(|player| *player == name.value) {
                    Some(side) => Subject::Side(side),
                    None => {
                        self.report_unknown(
                            "player",
                            name,
                            [self.rules.players.to_vec(), vec!["mover".into(), "next".into()]]
                                .concat(),
                        );
                        Subject::Either
                    }
                }
            }
        };
        let checked = Ending {
            name: ending.name.value.clone(),
            sentence: self.sentence(ending.sentence.as_ref()),
            verdict: ending.verdict,
            subject,
            condition: Some(self.expr(&ending.condition, Type::Truth)),
            score: ending.score.as_ref().map(|score| self.expr(score, Type::Number)),
            claimable: ending.claimable,
            span,
        };
        self.rules.endings.push(checked);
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

    fn within(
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

fn blank_variable(name: &str, ty: Type, lifetime: Lifetime, span: Span) -> Variable {
    let (low, high) = match ty {
        Type::Number => (i64::from(i32::MIN), i64::from(i32::MAX)),
        Type::Player => (0, 2),
        Type::Dice => (0, MAX_DICE as i64),
        _ => (0, 1),
    };
    Variable {
        name: name.to_owned(),
        ty,
        low,
        high,
        lifetime,
        per_player: false,
        initial: None,
        pool: None,
        counter: None,
        stored: true,
        span,
    }
}
