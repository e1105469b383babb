//! Resolves the names in expressions, and gives each expression a type.

use super::checker::{Checker, Entity, describe_entry};
use super::limits::{MAX_EXPRESSION_SIZE, MAX_NESTING};
use super::problem::CheckProblem;
use super::value::*;
use crate::board::SiteSet;
use crate::rules::*;
use crate::syntax::Span;
use crate::syntax::ast::{self, ExprKind, Infix, Name, Spanned};

impl Checker<'_> {
    pub fn value(&mut self, expr: &ast::Expr) -> Value {
        let Some(value) = self.nested(expr.span, |checker| checker.unlimited_value(expr)) else {
            return Value::unknown(expr.span);
        };
        let problem = if value.exprs().iter().any(|part| part.size > MAX_EXPRESSION_SIZE) {
            CheckProblem::TooMany {
                what: "operations here, once the definitions are written out",
                limit: MAX_EXPRESSION_SIZE,
            }
        } else if value.exprs().iter().any(|part| part.depth > MAX_NESTING) {
            CheckProblem::TooMany {
                what: "levels of definitions within definitions",
                limit: MAX_NESTING,
            }
        } else {
            return value;
        };
        self.report(problem, expr.span);
        Value::unknown(expr.span)
    }

    pub fn expr(&mut self, expr: &ast::Expr, ty: Type) -> Expr {
        let value = self.value_like(expr, ty);
        self.coerce(value, ty, expr.span)
    }

    /// An option's words are names only where one of them is expected.
    pub fn value_like(&mut self, expr: &ast::Expr, ty: Type) -> Value {
        let (Type::Choice(option), ExprKind::Name(name)) = (ty, &expr.value) else {
            return self.value(expr);
        };
        let values = &self.rules.leaflet.options[option].values;
        match values.read(name) {
            Some(index) => Value::Plain(word(index, ty, expr.span)),
            None if self.find(name).is_some() => self.value(expr),
            None => {
                self.report_unknown(
                    "value of this option",
                    &Spanned { value: name.clone(), span: expr.span },
                    values.words(),
                );
                Value::unknown(expr.span)
            }
        }
    }

    /// An expression outside an ending, where the history of the game is not at hand.
    pub fn timeless(&mut self, expr: &ast::Expr, ty: Type) -> Expr {
        let checked = self.expr(expr, ty);
        self.forbid_history(&checked, expr.span);
        checked
    }

    pub fn forbid_history(&mut self, expr: &Expr, span: Span) {
        if expr.reads_history {
            let hint = "Only the conditions of `win`, `lose` and `draw` can count repetitions.";
            self.report(
                CheckProblem::Misplaced { what: "Repetitions".into(), place: "here", hint },
                span,
            );
        }
    }

    pub fn coerce(&mut self, value: Value, ty: Type, span: Span) -> Expr {
        match (value, ty) {
            (Value::Plain(expr), _) if expr.ty == ty || expr.ty == Type::Unknown => expr,
            (_, Type::Unknown) => zero(Type::Unknown, span),
            (Value::Plain(expr), Type::Sites | Type::Rows | Type::Directions | Type::Dice)
                if expr.ty == Type::Nothing =>
            {
                zero(ty, span)
            }
            (Value::Plain(expr), Type::Sites) if expr.ty == Type::Rows => {
                Expr::new(Op::SitesOfRows(expr), ty, span)
            }
            (Value::Pieces(Pieces { selector, place: None }), Type::Sites) => {
                occupied(selector, span)
            }
            (
                Value::Pieces(Pieces { selector, place: Some(Place::Sites(within)) }),
                Type::Sites,
            ) => binary(Binary::And, within, occupied(selector, span), ty, span),
            (value, _) => self.wrong_type(&value, describe(ty), span),
        }
    }

    pub fn wrong_type(&mut self, value: &Value, expected: &str, span: Span) -> Expr {
        let is_collection = matches!(value, Value::Pieces(_))
            || matches!(value.ty(), Some(Type::Sites | Type::Rows | Type::Dice | Type::Directions));
        let hint = match (value.ty(), expected) {
            (_, "a condition") if is_collection => {
                "Write `any` or `no` before it, with parentheses if it has several parts.".into()
            }
            (Some(Type::Number), "a condition") => "Compare it with something, as in `> 0`.".into(),
            (_, "a number") if is_collection => "To count them, write `count(...)`.".into(),
            (Some(Type::Number), "a set of sites") => {
                "For the sites with that number, write `rank(...)`, `file(...)` or `point(...)`."
                    .into()
            }
            (Some(Type::Directions), "a set of sites") => {
                "For the sites that lie that way, write `next(...)` or `ray(...)`.".into()
            }
            _ => format!("Write {expected} here."),
        };
        if !value.is_unknown() {
            self.report(
                CheckProblem::WrongType {
                    found: value.describe(),
                    expected: expected.to_owned(),
                    hint,
                },
                span,
            );
        }
        zero(Type::Unknown, span)
    }

    /// The value with the type that it has as it stands.
    pub fn plain(&mut self, value: Value, span: Span) -> Expr {
        let ty = value.ty().unwrap_or(Type::Sites);
        self.coerce(value, ty, span)
    }

    /// Two values that must be alike, in the type that fits both.
    pub fn alike(&mut self, left: (Value, Span), right: (Value, Span)) -> (Expr, Expr) {
        let ty = match (left.0.ty(), right.0.ty()) {
            (Some(Type::Unknown), _) | (_, Some(Type::Unknown)) => Type::Unknown,
            (
                Some(Type::Nothing),
                Some(other @ (Type::Sites | Type::Rows | Type::Directions | Type::Dice)),
            )
            | (Some(Type::Rows), Some(other @ Type::Sites)) => other,
            (Some(Type::Nothing) | None, _) => Type::Sites,
            (Some(ty), _) => ty,
        };
        (self.coerce(left.0, ty, left.1), self.coerce(right.0, ty, right.1))
    }

    /// Sites, or a reserve.
    pub fn place(&mut self, expr: &ast::Expr) -> Place {
        match self.value(expr) {
            Value::Pieces(Pieces { place: Some(reserve @ Place::Reserve(..)), .. }) => reserve,
            value => Place::Sites(self.coerce(value, Type::Sites, expr.span)),
        }
    }

    /// Sites stand for whatever is on them.
    pub fn pieces(&mut self, value: Value, span: Span) -> Pieces {
        match value {
            Value::Pieces(pieces) => pieces,
            value => Pieces {
                selector: Selector::default(),
                place: Some(Place::Sites(self.coerce(value, Type::Sites, span))),
            },
        }
    }

    pub fn members(&mut self, expr: &ast::Expr) -> Members {
        match self.value(expr) {
            Value::Range(low, high) => Members::Between(low, high),
            Value::Plain(set) if matches!(set.ty, Type::Directions | Type::Rows | Type::Dice) => {
                Members::Of(set)
            }
            value => Members::Of(self.coerce(value, Type::Sites, expr.span)),
        }
    }

    fn unlimited_value(&mut self, expr: &ast::Expr) -> Value {
        let span = expr.span;
        Value::Plain(match &expr.value {
            ExprKind::Number(value) => number(*value, span),
            ExprKind::Name(name) => {
                return self.use_name(&Spanned { value: name.clone(), span }, &[], span);
            }
            ExprKind::Call { name, arguments } => return self.use_name(name, arguments, span),
            ExprKind::Last(name) => self.last_pick(name, span),
            ExprKind::List(members) => self.list(members, span),
            ExprKind::Gather { name, body, member, among } => {
                self.gather(name, body, member, among, span)
            }
            ExprKind::Prefix(operator, operand) => return self.prefix(*operator, operand, span),
            ExprKind::Infix(operator, left, right) => {
                return self.infix(operator.value, left, right, span);
            }
            ExprKind::Possessive(owner, operand) => {
                let owner = self.player(owner);
                return self.possessive(owner, operand, span);
            }
            ExprKind::If { condition, then, otherwise } => {
                let condition = self.expr(condition, Type::Truth);
                let branches = [then, otherwise].map(|branch| (self.value(branch), branch.span));
                let [then, otherwise] = branches;
                let (then, otherwise) = self.alike(then, otherwise);
                choose(condition, then, otherwise, span)
            }
            ExprKind::Can(pattern) => {
                self.look_ahead(false, pattern, word(1, Type::Truth, span), span)
            }
            ExprKind::Leaves { every, pattern, condition } => {
                let condition = self.timeless(condition, Type::Truth);
                self.look_ahead(*every, pattern, condition, span)
            }
            ExprKind::TurnsSince(event) => self.turns_since(event, span),
        })
    }

    pub fn player(&mut self, name: &Name) -> Expr {
        self.expr(
            &Spanned { value: ExprKind::Name(name.value.clone()), span: name.span },
            Type::Player,
        )
    }

    /// `opponent's man` is the opponent's men, and anything else is seen from the opponent's side.
    pub fn possessive(&mut self, owner: Expr, operand: &ast::Expr, span: Span) -> Value {
        let mut value = self.value(operand);
        if let Value::Pieces(pieces) = &mut value
            && !pieces.in_reserve()
            && pieces.selector.kind.is_none_or(|kind| !self.rules.kinds[kind].neutral)
        {
            pieces.selector.owner.get_or_insert_with(|| me(span));
        }
        value.map(|part| seen_by(owner.clone(), part, span))
    }

    /// Locals hide the file's definitions, which hide players and sites, which hide built-in names.
    fn use_name(&mut self, name: &Name, arguments: &[ast::Expr], span: Span) -> Value {
        let text = name.value.as_str();
        let local = self
            .scope
            .locals
            .iter()
            .rfind(|(local, _)| local == text)
            .map(|(_, value)| value.clone());
        let player = || {
            self.rules
                .players
                .iter()
                .position(|player| player == text)
                .map(|side| player(side, span))
        };
        let site =
            || self.rules.board.site_named(text).map(|site| sites(SiteSet::single(site), span));
        let entity = match (local, self.find(text)) {
            (Some(value), _) if arguments.is_empty() => Entity::Value(value),
            (_, Some(index)) => match self.merged.items[index].kind {
                kind @ (EntryKind::Clause(_) | EntryKind::Pattern | EntryKind::Ending(_)) => {
                    // A move named `first` or `count` should not cost the author that function.
                    if let Some(value) = self.builtin(name, arguments, span) {
                        return value;
                    }
                    self.report(
                        CheckProblem::WrongKind {
                            name: text.to_owned(),
                            found: describe_entry(kind),
                            expected: "a value",
                        },
                        name.span,
                    );
                    Entity::Broken
                }
                _ => self.entity(index, name.span),
            },
            _ => match player().or_else(site).filter(|_| arguments.is_empty()) {
                Some(expr) => Entity::Value(Value::Plain(expr)),
                None => {
                    return self
                        .builtin(name, arguments, span)
                        .unwrap_or_else(|| self.unknown_value(name));
                }
            },
        };
        self.use_entity(entity, name, arguments, span)
    }

    fn unknown_value(&mut self, name: &Name) -> Value {
        let could_be_site =
            !self.has_board && name.value.ends_with(|letter: char| letter.is_ascii_digit());
        if !could_be_site && !self.merged.unreadable.contains("players") {
            let locals = self.scope.locals.iter().map(|(local, _)| local.clone()).collect();
            let defined = self.names_of(|kind| {
                !matches!(
                    kind,
                    EntryKind::Clause(_)
                        | EntryKind::Pattern
                        | EntryKind::Ending(_)
                        | EntryKind::Reading
                        | EntryKind::Section
                )
            });
            self.report_unknown(
                "name",
                name,
                [
                    locals,
                    defined,
                    self.rules.players.to_vec(),
                    super::builtins::names(),
                    self.site_names(),
                ]
                .concat(),
            );
        }
        Value::unknown(name.span)
    }

    fn use_entity(
        &mut self,
        entity: Entity,
        name: &Name,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Value {
        match (entity, arguments) {
            (Entity::Broken, _) => Value::unknown(span),
            (Entity::Scale(scale), _) => self.on_scale(scale, name, arguments, span),
            (Entity::Function { parameters, body }, _) if parameters.len() == arguments.len() => {
                let arguments: Vec<(Slot, Expr)> = parameters
                    .iter()
                    .zip(arguments)
                    .map(|((_, slot, ty), argument)| (*slot, self.expr(argument, *ty)))
                    .collect();
                body.map(|body| {
                    let ty = body.ty;
                    Expr::new(Op::Call { arguments: arguments.clone(), body }, ty, span)
                })
            }
            (Entity::Function { parameters, .. }, _) => {
                let names: Vec<&str> = parameters.iter().map(|(name, ..)| name.as_str()).collect();
                self.wrong_arguments(name, &format!("{}({})", name.value, names.join(", ")), span)
            }
            (Entity::Value(value), []) => value,
            (Entity::Kind(kind), []) => Value::Pieces(Pieces {
                selector: Selector { owner: None, kind: Some(kind) },
                place: None,
            }),
            (Entity::Variable(variable), []) => Value::Plain(self.read(variable, span)),
            _ => self.wrong_arguments(name, &name.value, span),
        }
    }

    pub fn wrong_arguments(&mut self, name: &Name, usage: &str, span: Span) -> Value {
        self.report(
            CheckProblem::WrongArguments { name: name.value.clone(), usage: usage.to_owned() },
            span,
        );
        Value::unknown(span)
    }

    pub fn read(&mut self, variable: VariableId, span: Span) -> Expr {
        self.rules.variables[variable].stored = true;
        Expr::new(Op::Variable(variable), self.rules.variables[variable].ty, span)
    }

    fn last_pick(&mut self, name: &Name, span: Span) -> Expr {
        let roles = ["from", "over", "to"];
        match roles.iter().position(|role| *role == name.value) {
            Some(role) => self.read(self.last[role], span),
            None => {
                self.report_unknown("part of a move", name, roles.map(String::from).to_vec());
                zero(Type::Unknown, span)
            }
        }
    }

    /// The union of its members.
    fn list(&mut self, members: &[ast::Expr], span: Span) -> Expr {
        let values: Vec<_> =
            members.iter().map(|member| (self.value(member), member.span)).collect();
        let ty = match values.first().map(|(value, _)| value.ty()) {
            None => return zero(Type::Nothing, span),
            Some(Some(ty @ (Type::Directions | Type::Rows | Type::Unknown))) => ty,
            Some(_) => Type::Sites,
        };
        let (mut named, mut others) = (SiteSet::EMPTY, Vec::new());
        for (value, span) in values {
            let member = self.coerce(value, ty, span);
            match &member.op {
                Op::Set(set) if ty == Type::Sites => named |= **set,
                _ => others.push(member),
            }
        }
        if others.len() > MAX_NESTING {
            self.report(
                CheckProblem::TooMany {
                    what: "parts in this list that are not plain sites",
                    limit: MAX_NESTING,
                },
                span,
            );
            return zero(Type::Unknown, span);
        }
        let start = if ty == Type::Sites { sites(named, span) } else { zero(ty, span) };
        others.into_iter().fold(start, |all, member| binary(Binary::Or, all, member, ty, span))
    }

    /// Checks `body` with a name for each member in turn.
    pub fn with_member<T>(
        &mut self,
        name: &str,
        among: &Members,
        span: Span,
        body: impl FnOnce(&mut Self) -> T,
    ) -> (Slot, T) {
        let outer = self.scope.locals.len();
        let (slot, _) = self.bind(name, among.member_type(), span);
        let result = body(self);
        self.scope.locals.truncate(outer);
        (slot, result)
    }

    fn gather(
        &mut self,
        name: &Name,
        body: &ast::Expr,
        member: &Name,
        among: &ast::Expr,
        span: Span,
    ) -> Expr {
        let folds = [
            ("sum", Fold::Sum),
            ("most", Fold::Most),
            ("least", Fold::Least),
            ("union", Fold::Union),
        ];
        let Some(&(_, fold)) = folds.iter().find(|(word, _)| *word == name.value) else {
            self.report_unknown(
                "way of gathering",
                name,
                folds.iter().map(|(word, _)| word.to_string()).collect(),
            );
            return zero(Type::Unknown, span);
        };
        self.check_new_name(member);
        let among = self.members(among);
        let (slot, value) =
            self.with_member(&member.value, &among, member.span, |checker| checker.value(body));
        let ty = match (fold, value.ty()) {
            (Fold::Union, Some(ty @ (Type::Directions | Type::Rows))) => ty,
            (Fold::Union, _) => Type::Sites,
            _ => Type::Number,
        };
        let body = self.coerce(value, ty, body.span);
        Expr::new(Op::Fold { fold, among, slot, body }, ty, span)
    }

    fn look_ahead(
        &mut self,
        every: bool,
        pattern: &ast::Pattern,
        condition: Expr,
        span: Span,
    ) -> Expr {
        let pattern = self.unbroken_pattern(pattern, "when looking ahead");
        Expr::new(Op::Leaves { every, pattern, condition }, Type::Truth, span)
    }

    fn turns_since(&mut self, event: &ast::Expr, span: Span) -> Expr {
        let counter = match self.clause_items(event) {
            Some(items) => {
                let counter = self.add_counter(None, span);
                self.resets.extend(items.into_iter().map(|item| (item, counter)));
                counter
            }
            None => {
                let condition = self.closed(|checker| checker.timeless(event, Type::Truth));
                self.add_counter(Some(condition), span)
            }
        };
        // It is -1 from the clause that resets it until the turn ends.
        binary(Binary::Most, self.read(counter, span), number(0, span), Type::Number, span)
    }

    /// Checks something that is evaluated later, when the picks and locals here are gone.
    pub fn closed<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer =
            (std::mem::take(&mut self.scope.locals), std::mem::take(&mut self.scope.picked));
        let result = check(self);
        (self.scope.locals, self.scope.picked) = outer;
        result
    }

    /// The clauses of `a or b or c`, if any of its names is one. They are not checked here, so a
    /// clause may ask how long ago it was itself played.
    fn clause_items(&mut self, event: &ast::Expr) -> Option<Vec<usize>> {
        let (mut names, mut pending) = (Vec::new(), vec![event]);
        while let Some(expr) = pending.pop() {
            match &expr.value {
                ExprKind::Name(name) => {
                    names.push(Spanned { value: name.clone(), span: expr.span })
                }
                ExprKind::Infix(Spanned { value: Infix::Or, .. }, left, right) => {
                    pending.extend([&**right, &**left])
                }
                _ => return None,
            }
        }
        let is_clause = |kind| matches!(kind, EntryKind::Clause(_));
        let names_clause = |name: &Name| {
            self.find(&name.value).is_some_and(|index| is_clause(self.merged.items[index].kind))
        };
        names.iter().any(names_clause).then(|| {
            names.iter().filter_map(|name| self.find_as(name, "a move", is_clause)).collect()
        })
    }
}
