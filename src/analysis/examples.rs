//! Runs the `example` blocks of a game's file.

use crate::syntax::ast::{Example, ExampleLine, Text};
use crate::syntax::{Diagnostic, Problem, Span};
use crate::{Error, Game, Position};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("The example \"{title}\" fails")]
#[diagnostic(code("example-failed"), help("{context}"))]
struct ExampleFailed {
    title: String,
    found: String,
    context: String,
}

impl Problem for ExampleFailed {
    fn label(&self) -> String {
        self.found.clone()
    }
}

/// What happened in place of what a line expects.
struct Surprise {
    found: String,
    span: Span,
}

impl Surprise {
    fn from_error(error: &Error, span: Span) -> Surprise {
        let first = error.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        let words = first
            .into_iter()
            .flat_map(|first| [Some(format!("{}.", first.message)), first.help.clone()])
            .flatten();
        Surprise { found: words.collect::<Vec<_>>().join(" "), span }
    }
}

/// An error for each example that fails. Each runs under its own settings alone.
pub fn run_examples(game: &Game) -> Vec<Diagnostic> {
    let failures = game.rules().leaflet.examples.iter().filter_map(|example| {
        let mut reached = None;
        let Surprise { found, span } = run(game, example, &mut reached).err()?;
        let context = reached.map_or("It could not be set up.".to_owned(), |position| {
            format!("The position is {position}")
        });
        Some(Diagnostic::new(
            &ExampleFailed { title: example.title.value.clone(), found, context },
            span,
        ))
    });
    failures.collect()
}

fn run(game: &Game, example: &Example, reached: &mut Option<Position>) -> Result<(), Surprise> {
    let settings: Vec<_> = example
        .settings
        .iter()
        .map(|setting| (setting.name.value.clone(), setting.value.value.clone()))
        .collect();
    let game =
        if settings == game.settings() { Ok(game.clone()) } else { game.with_settings(&settings) };
    let position = reached.insert(
        game.and_then(|game| game.start())
            .map_err(|error| Surprise::from_error(&error, example.title.span))?,
    );
    example.lines.iter().try_for_each(|line| check_line(&line.value, line.span, position))
}

fn check_line(line: &ExampleLine, span: Span, position: &mut Position) -> Result<(), Surprise> {
    let expect = |holds: bool, found: String, span: Span| {
        if holds { Ok(()) } else { Err(Surprise { found, span }) }
    };
    let read = |text: &Text| {
        position
            .game()
            .position(&text.value)
            .map_err(|error| Surprise::from_error(&error, text.span))
    };
    let outcome = position.outcome();
    let result = match &outcome {
        None => "the game goes on".to_owned(),
        Some(outcome) => match &outcome.winner {
            Some(winner) => {
                format!("{winner} wins by `{}`, scoring {}", outcome.reason, outcome.score)
            }
            None => format!("the game is drawn by `{}`", outcome.reason),
        },
    };
    match line {
        ExampleLine::Position(text) => read(text).map(|read| *position = read),
        ExampleLine::After(moves) => position
            .play_all(&moves.value)
            .map_err(|error| Surprise::from_error(&error, moves.span)),
        ExampleLine::Legal(moves) => moves.iter().try_for_each(|text| {
            position
                .find_move(&text.value)
                .map(drop)
                .map_err(|error| Surprise::from_error(&error, text.span))
        }),
        ExampleLine::Illegal(moves) => {
            moves.iter().try_for_each(|text| match position.find_move(&text.value) {
                Err(error) if error.code() == "illegal-move" => Ok(()),
                Err(error) => Err(Surprise::from_error(&error, text.span)),
                Ok(_) => expect(false, "this move is legal".into(), text.span),
            })
        }
        ExampleLine::Moves(count) => {
            let moves = position.moves().map_err(|error| Surprise::from_error(&error, span))?;
            expect(moves.len() as i64 == *count, format!("there are {}", moves.len()), span)
        }
        ExampleLine::Winner { player, score } => {
            let won = outcome.is_some_and(|outcome| {
                outcome.winner.as_ref() == Some(&player.value)
                    && score.is_none_or(|score| score == outcome.score)
            });
            expect(won, result, span)
        }
        ExampleLine::Drawn => {
            expect(outcome.is_some_and(|outcome| outcome.winner.is_none()), result, span)
        }
        ExampleLine::Continues => expect(outcome.is_none(), result, span),
        ExampleLine::Reaches(text) => expect(
            same_position(&read(text)?, position),
            "another position is reached".into(),
            span,
        ),
    }
}

/// Compares as repetition does, so that an example need not spell out counters.
fn same_position(left: &Position, right: &Position) -> bool {
    let identity = &left.game().rules().layout.identity;
    left.state()
        .iter()
        .zip(right.state())
        .zip(identity)
        .all(|((left, right), mask)| (left ^ right) & mask == 0)
}
