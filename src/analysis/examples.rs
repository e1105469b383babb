//! Runs the `example` blocks of a game's file.

use rustc_hash::FxHashMap;

use super::why::{listed, refusal};
use crate::syntax::ast::{Example, ExampleLine, Text};
use crate::syntax::{Diagnostic, Problem, Span};
use crate::{Error, Game, Move, Position};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("The example \"{title}\" fails")]
#[diagnostic(code("example-failed"), help("Expected: {expected}\nHappened: {happened}{position}"))]
struct ExampleFailed {
    title: String,
    expected: String,
    happened: String,
    position: String,
}

impl Problem for ExampleFailed {
    fn label(&self) -> String {
        "this is not what happens".to_owned()
    }
}

pub struct Failure {
    pub diagnostic: Diagnostic,
    /// The positions that show it, each with a caption.
    pub boards: Vec<(&'static str, Position)>,
}

/// What happened in place of what a line expects.
struct Surprise {
    expected: String,
    happened: String,
    span: Span,
    /// The position that should have been reached.
    wanted: Option<Position>,
    /// Whether the rules passed a limit on their work, as later examples would be slow to do too.
    ran_away: bool,
}

type Checked<T = ()> = Result<T, Box<Surprise>>;

fn surprise(expected: impl Into<String>, happened: impl Into<String>, span: Span) -> Box<Surprise> {
    Box::new(Surprise {
        expected: expected.into(),
        happened: happened.into(),
        span,
        wanted: None,
        ran_away: false,
    })
}

/// The surprise of an error where none was expected.
fn failed(expected: impl Into<String>, error: &Error, span: Span) -> Box<Surprise> {
    let mut failed = surprise(expected, in_words(error), span);
    failed.ran_away = matches!(error.code(), "too-much-work" | "too-many-moves");
    failed
}

fn in_words(error: &Error) -> String {
    let first = error.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    first.map_or(String::new(), |first| {
        format!("{}. {}", first.message, first.help.as_deref().unwrap_or("")).trim_end().to_owned()
    })
}

/// An error for each example that fails.
pub fn run_examples(game: &Game) -> Vec<Diagnostic> {
    failures(game).into_iter().map(|failure| failure.diagnostic).collect()
}

/// Each example runs under its own settings alone. None is run after one that runs away.
pub fn failures(game: &Game) -> Vec<Failure> {
    let (mut failures, mut loaded) = (Vec::new(), Loaded::default());
    let mut examples = game.rules().leaflet.examples.iter();
    while let Some(example) = examples.next() {
        let mut reached = None;
        let Err(surprise) = run(loaded.for_example(game, example), example, &mut reached) else {
            continue;
        };
        let Surprise { expected, mut happened, span, wanted, ran_away } = *surprise;
        if ran_away && examples.len() > 0 {
            happened += " The later examples were not run.";
        }
        let position = reached.as_ref().map_or(String::new(), |at| format!("\nPosition: {at}"));
        let title = example.title.value.clone();
        let boards = [("The board at that line", reached), ("The board that was expected", wanted)];
        failures.push(Failure {
            diagnostic: Diagnostic::new(
                &ExampleFailed { title, expected, happened, position },
                span,
            ),
            boards: boards.into_iter().filter_map(|(caption, at)| Some((caption, at?))).collect(),
        });
        if ran_away {
            break;
        }
    }
    failures
}

/// The game under the settings of recent examples, since each load checks the whole file again.
#[derive(Default)]
struct Loaded(FxHashMap<Vec<(String, String)>, Result<Game, Error>>);

impl Loaded {
    const MOST: usize = 8;

    fn for_example(&mut self, game: &Game, example: &Example) -> Result<Game, Error> {
        let settings = example.settings.iter();
        let settings: Vec<_> = settings
            .map(|setting| (setting.name.value.clone(), setting.value.value.clone()))
            .collect();
        if settings == game.settings() {
            return Ok(game.clone());
        }
        if self.0.len() == Self::MOST && !self.0.contains_key(&settings) {
            self.0.clear();
        }
        self.0.entry(settings).or_insert_with_key(|settings| game.with_settings(settings)).clone()
    }
}

fn run(game: Result<Game, Error>, example: &Example, reached: &mut Option<Position>) -> Checked {
    let start = game
        .and_then(|game| game.start())
        .map_err(|error| failed("a game that can begin", &error, example.title.span))?;
    let position = reached.insert(start);
    example.lines.iter().try_for_each(|line| check_line(&line.value, line.span, position))
}

fn check_line(line: &ExampleLine, span: Span, position: &mut Position) -> Checked {
    let outcome = position.outcome();
    let expect_result = |holds: bool, expected: String| {
        if holds { Ok(()) } else { Err(surprise(expected, result(position), span)) }
    };
    match line {
        ExampleLine::Position(text) => read(position.game(), text).map(|read| *position = read),
        ExampleLine::After(moves) => play(position, moves),
        ExampleLine::Legal(moves) => moves.iter().try_for_each(|text| {
            let found = position.find_move(&text.value);
            found.map(drop).map_err(|error| refused(position, &text.value, &error, text.span))
        }),
        ExampleLine::Illegal(moves) => moves.iter().try_for_each(|text| illegal(position, text)),
        ExampleLine::Moves(count) => count_moves(position, *count, span),
        ExampleLine::Winner { player, score } => {
            let won = outcome.is_some_and(|outcome| {
                outcome.winner.as_ref() == Some(&player.value)
                    && score.is_none_or(|score| score == outcome.score)
            });
            let scoring = score.map_or(String::new(), |score| format!(", scoring {score}"));
            expect_result(won, format!("{} wins{scoring}", player.value))
        }
        ExampleLine::Drawn => {
            expect_result(outcome.is_some_and(|outcome| outcome.winner.is_none()), "a draw".into())
        }
        ExampleLine::Continues => expect_result(outcome.is_none(), "the game goes on".into()),
        ExampleLine::Reaches(text) => {
            let wanted = read(position.game(), text)?;
            if same_position(&wanted, position) {
                return Ok(());
            }
            let mut surprise = surprise(wanted.to_string(), "another position is reached", span);
            surprise.wanted = Some(wanted);
            Err(surprise)
        }
    }
}

fn read(game: &Game, text: &Text) -> Checked<Position> {
    game.position(&text.value).map_err(|error| failed("a position of this game", &error, text.span))
}

fn result(position: &Position) -> String {
    let Some(outcome) = position.outcome() else { return "the game goes on".to_owned() };
    match outcome.winner {
        Some(winner) => format!("{winner} wins by `{}`, scoring {}", outcome.reason, outcome.score),
        None => format!("the game is drawn by `{}`", outcome.reason),
    }
}

/// Leaves the position where the first bad move was to be played.
fn play(position: &mut Position, moves: &Text) -> Checked {
    moves.value.split(',').try_for_each(|text| {
        position.play_all(text).map_err(|error| refused(position, text.trim(), &error, moves.span))
    })
}

fn refused(position: &Position, text: &str, error: &Error, span: Span) -> Box<Surprise> {
    let expected = format!("{text} is legal");
    match (error.code() == "illegal-move").then(|| refusal(position, text)).flatten() {
        Some(why) => surprise(expected, format!("it is refused. {why}"), span),
        None => failed(expected, error, span),
    }
}

fn illegal(position: &Position, text: &Text) -> Checked {
    let expected = format!("{} is illegal", text.value);
    let happened = match position.find_move(&text.value) {
        Err(error) if error.code() == "illegal-move" => return Ok(()),
        Err(error) => return Err(failed(expected, &error, text.span)),
        Ok(found) if found.to_string() == text.value => "it is legal".to_owned(),
        Ok(found) => format!("it is legal, as {found}"),
    };
    Err(surprise(expected, happened, text.span))
}

fn count_moves(position: &Position, count: i64, span: Span) -> Checked {
    let expected = format!("{count} legal move{}", if count == 1 { "" } else { "s" });
    let happened = match position.moves() {
        Ok(moves) if moves.len() as i64 == count => return Ok(()),
        Ok(_) if position.outcome().is_some() => format!("there are none, as {}", result(position)),
        Ok(moves) if moves.is_empty() => "there are none".to_owned(),
        Ok(moves) if moves.len() == 1 => format!("there is 1: {}", moves[0]),
        Ok(moves) => {
            format!(
                "there are {}: {}",
                moves.len(),
                listed(moves.iter().map(Move::to_string), "and")
            )
        }
        Err(error) => return Err(failed(expected, &error, span)),
    };
    Err(surprise(expected, happened, span))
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
