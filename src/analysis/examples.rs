//! Runs the `example` blocks of a game's file.

use rustc_hash::FxHashMap;

use crate::language::syntax::ast::Text;
use crate::rules::{Example, ExampleLine, State};
use crate::speech::{Conjunction, Speech};
use crate::text::wording::counted;
use crate::text::{Diagnostic, Problem, Span};
use crate::why::{nonsense, refusal_in_full};
use crate::{Error, Game, Move, Position};

/// No more examples are run after so many have failed.
const MAX_FAILURES: usize = 50;
/// The game is checked again for each different list of `set` lines. This bounds the text in all.
const MAX_RELOADED_BYTES: usize = 8 << 20;
/// The most positions that are kept, to show what the examples fire.
const MAX_SHOWN: usize = 2_000;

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

/// A position of an example, without its past.
pub struct Shown {
    pub game: Game,
    pub state: State,
    /// What has ended the game, if it is over.
    pub ending: Option<String>,
}

/// What came of a game's examples.
#[derive(Default)]
pub struct Results {
    pub failures: Vec<Failure>,
    pub run: usize,
    /// The positions that the passing examples set up or went through, those of one game together.
    pub shown: Vec<Shown>,
    /// Whether the rules passed a limit on their work, as more play would be slow to do too.
    pub ran_away: bool,
}

/// An error for each example that fails.
pub fn run_examples(game: &Game) -> Vec<Diagnostic> {
    results(game).failures.into_iter().map(|failure| failure.diagnostic).collect()
}

/// Each example runs under its own settings alone.
pub fn results(game: &Game) -> Results {
    let (most_loads, mut loads) = (MAX_RELOADED_BYTES / game.bytes().max(1), 0);
    let mut results = Results::default();
    'all: for (settings, examples) in by_settings(game) {
        loads += usize::from(!settings.is_empty());
        let loaded = (loads <= most_loads).then(|| match settings == game.settings() {
            true => Ok(game.clone()),
            false => game.with_settings(&settings),
        });
        for example in examples {
            results.run += 1;
            let (mut reached, mut shown) = (None, Vec::new());
            let checked = match &loaded {
                Some(loaded) => run(loaded.clone(), example, &mut reached, &mut shown),
                None => Err(too_many_settings(most_loads, example)),
            };
            let Err(mut surprise) = checked else {
                results.shown.extend(shown.into_iter().take(MAX_SHOWN - results.shown.len()));
                continue;
            };
            results.ran_away = surprise.ran_away;
            let is_last =
                surprise.ran_away || loaded.is_none() || results.failures.len() + 1 == MAX_FAILURES;
            if is_last && results.run < game.rules().leaflet.examples.len() {
                surprise.happened += "\nThe remaining examples were not run.";
            }
            results.failures.push(failure(example, *surprise, reached));
            if is_last {
                break 'all;
            }
        }
    }
    results.failures.sort_by_key(|failure| failure.diagnostic.span);
    results
}

type Settings = Vec<(String, String)>;

/// The examples that share their `set` lines go together, so that one load serves them all.
fn by_settings(game: &Game) -> Vec<(Settings, Vec<&Example>)> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for example in &game.rules().leaflet.examples {
        let settings: Settings = (example.settings.iter())
            .map(|setting| (setting.name.value.clone(), setting.value.value.clone()))
            .collect();
        let place = *places.entry(settings).or_insert_with_key(|settings| {
            groups.push((settings.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(example);
    }
    groups
}

fn too_many_settings(most: usize, example: &Example) -> Box<Surprise> {
    let expected = format!("at most {most} different lists of `set` lines in a game of this size");
    surprise(expected, "this is one more. Let examples share their settings.", example.title.span)
}

fn failure(example: &Example, surprise: Surprise, reached: Option<Position>) -> Failure {
    let Surprise { expected, happened, span, wanted, .. } = surprise;
    let position = reached.as_ref().map_or(String::new(), |at| format!("\nPosition: {at}"));
    let title = example.title.value.clone();
    let boards = [("The board at that line", reached), ("The board that was expected", wanted)];
    Failure {
        diagnostic: Diagnostic::new(&ExampleFailed { title, expected, happened, position }, span),
        boards: boards.into_iter().filter_map(|(caption, at)| Some((caption, at?))).collect(),
    }
}

fn run(
    game: Result<Game, Error>,
    example: &Example,
    reached: &mut Option<Position>,
    shown: &mut Vec<Shown>,
) -> Checked {
    let start = game
        .and_then(|game| game.start())
        .map_err(|error| failed("a game that can begin", &error, example.title.span))?;
    let position = reached.insert(start);
    let mut show = |position: &Position| {
        let is_it = |it: &Shown| it.game.is(position.game()) && it.state == *position.state();
        if shown.len() < MAX_SHOWN && !shown.last().is_some_and(is_it) {
            let ending = position.outcome().map(|outcome| outcome.reason);
            let (game, state) = (position.game().clone(), position.state().clone());
            shown.push(Shown { game, state, ending });
        }
    };
    example.lines.iter().try_for_each(|line| {
        check_line(&line.value, line.span, position, &mut show).map(|()| show(position))
    })
}

fn check_line(
    line: &ExampleLine,
    span: Span,
    position: &mut Position,
    show: &mut impl FnMut(&Position),
) -> Checked {
    let outcome = position.outcome();
    let expect_result = |holds: bool, expected: String| {
        if holds { Ok(()) } else { Err(surprise(expected, result(position), span)) }
    };
    match line {
        ExampleLine::Position(text) => read(position.game(), text).map(|read| *position = read),
        ExampleLine::After(moves) => play(position, moves, show),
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
fn play(position: &mut Position, moves: &Text, show: &mut impl FnMut(&Position)) -> Checked {
    moves.value.split(',').try_for_each(|text| {
        show(position);
        position.play_all(text).map_err(|error| refused(position, text.trim(), &error, moves.span))
    })
}

fn refused(position: &Position, text: &str, error: &Error, span: Span) -> Box<Surprise> {
    let expected = format!("{text} is legal");
    match (error.code() == "illegal-move").then(|| refusal_in_full(position, text)).flatten() {
        Some(why) => surprise(expected, format!("it is refused. {why}"), span),
        None => failed(expected, error, span),
    }
}

fn illegal(position: &Position, text: &Text) -> Checked {
    let expected = format!("{} is illegal", text.value);
    let happened = match position.find_move(&text.value) {
        _ if text.value.contains(',') => {
            "no move has a comma in it. Give each its own quotes, as in `illegal \"a1\", \"b2\"`."
                .to_owned()
        }
        Err(error) if error.code() == "illegal-move" => match nonsense(position, &text.value) {
            Some(fact) => format!("{fact}, so this tests no rule. Check how it is spelled."),
            None => return Ok(()),
        },
        Err(error) => return Err(failed(expected, &error, text.span)),
        Ok(found) if found.to_string() == text.value => "it is legal".to_owned(),
        Ok(found) => format!("it is legal, as {found}"),
    };
    Err(surprise(expected, happened, text.span))
}

fn count_moves(position: &Position, count: i64, span: Span) -> Checked {
    let expected = counted(count, "legal move");
    let happened = match position.moves() {
        Ok(moves) if moves.len() as i64 == count => return Ok(()),
        Ok(_) if position.outcome().is_some() => format!("there are none, as {}", result(position)),
        Ok(moves) if moves.is_empty() => "there are none".to_owned(),
        Ok(moves) if moves.len() == 1 => format!("there is 1: {}", moves[0]),
        Ok(moves) => {
            format!(
                "there are {}: {}",
                moves.len(),
                Speech::default().list(moves.iter().map(Move::to_string), Conjunction::And)
            )
        }
        Err(error) => return Err(failed(expected, &error, span)),
    };
    Err(surprise(expected, happened, span))
}

/// Compares as repetition does, so that an example need not spell out counters.
fn same_position(left: &Position, right: &Position) -> bool {
    let identity = &left.game().rules().layout.identity;
    left.game().is(right.game())
        && left
            .state()
            .iter()
            .zip(right.state())
            .zip(identity)
            .all(|((left, right), mask)| (left ^ right) & mask == 0)
}
