//! Which words can be names, and what a name means in an expression.

use super::checker::{Checker, Entity};
use super::problem::CheckProblem;
use super::value::*;
use crate::board::SiteSet;
use crate::rules::*;
use crate::syntax::Span;
use crate::syntax::ast::{self, Name};

/// Words that an expression or a pattern would read as grammar.
const RESERVED: [&str; 28] = [
    "again", "and", "any", "both", "can", "either", "else", "every", "except", "if", "in", "into",
    "maybe", "mod", "my", "no", "not", "on", "one", "or", "pass", "repeat", "roll", "some", "then",
    "try", "when", "where",
];

/// The fields that the text of a position keeps for itself. Players and variables name the others.
pub const FIELDS: [&str; 5] = ["turn", "at", "neutral", "next", "moved"];

impl Checker<'_> {
    pub fn check_new_name(&mut self, name: &Name) {
        if RESERVED.contains(&name.value.as_str()) {
            self.report(CheckProblem::Reserved(name.value.clone()), name.span);
        }
    }

    /// Locals hide the file's definitions, which hide players and sites, which hide built-in names.
    pub fn use_name(&mut self, name: &Name, arguments: &[ast::Expr], span: Span) -> Value {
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
                EntryKind::Clause(_) | EntryKind::Pattern | EntryKind::Ending(_) => {
                    // A move named `first` or `count` should not cost the author that function.
                    if let Some(value) = self.builtin(name, arguments, span) {
                        return value;
                    }
                    self.report_wrong_kind(name, index, "a value");
                    Entity::Broken
                }
                _ => self.entity(index, name.span),
            },
            _ => match player().or_else(site).filter(|_| arguments.is_empty()) {
                Some(expr) => Entity::Value(Value::Plain(expr)),
                None => {
                    return self
                        .builtin(name, arguments, span)
                        .unwrap_or_else(|| self.unknown_value(name, arguments));
                }
            },
        };
        self.use_entity(entity, name, arguments, span)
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
            (Entity::Function { .. }, _) if self.has_said_enough() => Value::unknown(span),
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

    pub fn last_pick(&mut self, name: &Name, span: Span) -> Expr {
        let roles = ["from", "over", "to"];
        match roles.iter().position(|role| *role == name.value) {
            Some(role) => self.read(self.last[role], span),
            None => {
                self.report_unknown("part of a move", name, |_| roles.map(String::from).to_vec());
                zero(Type::Unknown, span)
            }
        }
    }
}
