//! Plays the games of a match.

use super::parse::{Action, Cell, Heading, Written, games};
use super::{CRAWFORD_OPTION, CUBE_LIMIT_OPTION, LENGTH_OPTION, points};
use crate::board::Side;
use crate::engine::Outcome;
use crate::records::problem::{RecordProblem, quotable};
use crate::records::referee::{Refusal, hint, relocated};
use crate::records::{Checked, Entry, Event, Library, Record, Scoresheet};
use crate::rules::{OptionValues, State};
use crate::syntax::{Diagnostic, Span};
use crate::{Game, Move, Position};

/// What a file means when it names no variation.
const USUAL_GAME: &str = "backgammon";
/// Tags that the scoresheet stands for, and that a writer makes afresh.
const SPENT_TAGS: [&str; 5] = ["Variation", "Crawford", "CubeLimit", "Player 1", "Player 2"];

/// A match or a session, between two games.
#[derive(Default)]
struct Tally {
    /// The score as the file counts it, unless a game's result is not known.
    written: Option<[i64; 2]>,
    /// What the rules have given each player beyond that.
    surplus: [i64; 2],
    /// The latest game, once begun, which holds what the rules remember of the match.
    latest: Option<State>,
}

pub fn check<'a>(text: &'a str, library: &'a Library) -> impl Iterator<Item = Checked> + 'a {
    let mut tally = Tally::default();
    games(text).map(move |written| {
        if written.opens_match {
            tally = Tally::default();
        }
        check_game(&written, text, library, &mut tally)
    })
}

fn check_game(written: &Written, text: &str, library: &Library, tally: &mut Tally) -> Checked {
    let (game, mut heading) = (load(&written.heading, library))
        .map_err(|problem| Diagnostic::new(&problem, written.span))?;
    heading.notes = notes(written, &game);
    let stated = written.players.map(|players| players.map(|(_, score)| score));
    let scores = stated.or(tally.written).unwrap_or_default();
    let mut sheet = Scoresheet::new(heading, begin(&game, scores, tally, written.span)?);
    sheet.follows = !written.opens_match;
    if let Some(counted) = tally.written.filter(|&counted| counted != scores) {
        let [given, counted] = [scores, counted].map(|[left, right]| format!("{left}-{right}"));
        sheet.report(&RecordProblem::OtherScore { written: given, counted }, written.span);
    }
    let stopped = play(written, text, &mut sheet).and_then(|()| conclude(written, &mut sheet));
    sheet.diagnostics.extend(stopped.err().map(|refusal| *refusal));
    tally.add(scores, written, &mut sheet);
    Ok(sheet)
}

impl Tally {
    /// Counts a game by the rules, or as it is written if they could not follow it to its end.
    fn add(&mut self, scores: [i64; 2], written: &Written, sheet: &mut Scoresheet) {
        let share =
            |(winner, points): (Side, i64)| [0, 1].map(|it| points * i64::from(it == winner));
        let ruled = ruled(sheet).map(share);
        let claimed = claimed(written).map(|(winner, points, _)| share((winner, points)));
        let (by_file, by_rules) = (claimed.or(ruled), ruled.or(claimed).unwrap_or_default());
        sheet.totals = Some([0, 1].map(|side| scores[side] + self.surplus[side] + by_rules[side]));
        self.written = by_file.map(|won| [0, 1].map(|side| scores[side] + won[side]));
        let by_file = by_file.unwrap_or_default();
        self.surplus = [0, 1].map(|side| self.surplus[side] + by_rules[side] - by_file[side]);
    }
}

fn load(heading: &Heading, library: &Library) -> Result<(Game, Record), RecordProblem> {
    // The name may be followed by a number of men: `HyperGammon (3)`.
    let variation = heading.tag("Variation").map(|name| name.trim_end_matches("(3)"));
    let variation = variation
        .filter(|name| !name.is_empty())
        .map(|name| name.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>());
    let name = library.chosen.as_deref().or(variation.as_deref()).unwrap_or(USUAL_GAME);
    let (plain, _) = library.game(name, Vec::new())?;
    let settings = plain.rules().leaflet.options.iter().filter_map(|option| {
        let value = match (option.name.as_str(), &option.values) {
            (LENGTH_OPTION, _) => heading.length.to_string(),
            (CRAWFORD_OPTION, _) => {
                (!heading.tag("Crawford")?.eq_ignore_ascii_case("off")).to_string()
            }
            // A file that states no limit has none.
            (CUBE_LIMIT_OPTION, &OptionValues::Number(Some((low, high)))) => {
                let limit = heading.tag("CubeLimit").and_then(|limit| limit.parse().ok());
                limit.filter(|limit| (low..high).contains(limit)).unwrap_or(high).to_string()
            }
            _ => return None,
        };
        (value != option.default).then(|| (option.name.clone(), value))
    });
    library.game(name, settings.collect())
}

/// The players' names, each under its side's, and the file's other tags.
fn notes(written: &Written, game: &Game) -> Vec<(String, String)> {
    let names = game.players().into_iter().zip(written.players.into_iter().flatten());
    let names = names.map(|(side, (name, _))| (side.to_owned(), name.to_owned()));
    let tags = written.heading.tags.iter().filter(|_| written.opens_match);
    let tags = tags.filter(|(name, _)| !SPENT_TAGS.contains(&name.as_str()));
    names.chain(tags.map(|(name, value)| (name.replace(' ', "_"), value.clone()))).collect()
}

/// The start of a game at this score. It needs nothing from the moves of the game before.
fn begin(
    game: &Game,
    scores: [i64; 2],
    tally: &mut Tally,
    span: Span,
) -> Result<Position, Refusal> {
    let rules = game.rules();
    let mut start = game.start().map_err(|error| relocated(&error, span))?;
    let score = rules.bookkeeping.score.zip(rules.target).filter(|_| scores != [0, 0]);
    if let Some((score, target)) = score {
        if scores.iter().any(|&points| points >= target) {
            let problem = RecordProblem::AfterTheEnd(format!("The match is to {}", points(target)));
            return Err(Diagnostic::new(&problem, span).into());
        }
        let mut state = tally.latest.take().unwrap_or_else(|| start.state().clone());
        (0..2).for_each(|side| rules.set_scalar(&mut state, score, side, scores[side]));
        let next = game.engine().next_game(&state, Outcome { winner: None, ending: 0, score: 0 });
        let next = next.map_err(|fault| relocated(&game.error(&fault), span))?;
        start = Position::new(game, next.unwrap_or(state)).map_err(|it| relocated(&it, span))?;
    }
    // The opening's effects, such as noting the Crawford game, come with its roll.
    let opening = start.moves().map_err(|error| relocated(&error, span))?;
    tally.latest = Some(opening.first().map_or(start.state(), Move::state).clone());
    Ok(start)
}

fn play(written: &Written, text: &str, sheet: &mut Scoresheet) -> Result<(), Refusal> {
    let readable = written.damage.as_ref().map_or(written.cells.len(), |(_, cells)| *cells);
    let is_play = |cell: &&Cell| matches!(cell.action, Action::Roll(..) | Action::Cube(_));
    let mut cells = written.cells[..readable].iter().filter(is_play).peekable();
    while let Some(cell) = cells.next() {
        sheet.play_on(cell.span)?;
        let turn = Turn { written: &text[cell.span.start..cell.span.end], span: cell.span };
        let side = cell.side.unwrap_or(sheet.end.position.side());
        match cell.action {
            Action::Roll(dice, played) => {
                turn.roll(dice, side, sheet)?;
                turn.move_men(played, cells.peek().is_none(), sheet)?;
            }
            Action::Cube(name) => {
                turn.expect(side, sheet)?;
                turn.play(name, sheet)?;
            }
            Action::Wins(_) | Action::Loses(_) => {}
        }
    }
    written.damage.clone().map_or(Ok(()), |(damage, _)| Err(damage.into()))
}

/// One player's cell, as it is played.
struct Turn<'a> {
    written: &'a str,
    span: Span,
}

impl Turn<'_> {
    fn refuse(&self, side: Side, reason: String, sheet: &Scoresheet) -> Refusal {
        let (text, player) = (quotable(self.written), sheet.game().players()[side].to_owned());
        Diagnostic::new(&RecordProblem::Illegal { text, player, reason }, self.span).into()
    }

    fn expect(&self, side: Side, sheet: &Scoresheet) -> Result<(), Refusal> {
        let position = &sheet.end.position;
        let reason = || format!("It is {}'s turn.", position.turn());
        if position.side() == side { Ok(()) } else { Err(self.refuse(side, reason(), sheet)) }
    }

    fn play(&self, typed: &str, sheet: &mut Scoresheet) -> Result<(), Refusal> {
        let chosen = sheet.end.position.find_move(typed).map_err(|error| {
            sheet.refused = Some(typed.to_owned());
            sheet.illegal(self.written, hint(&error), self.span)
        })?;
        sheet.play(chosen, &[], self.span)
    }

    /// The first roll of a game is whichever way round gives `side` the move.
    fn roll(
        &self,
        [one, other]: [u8; 2],
        side: Side,
        sheet: &mut Scoresheet,
    ) -> Result<(), Refusal> {
        let (rules, position) = (sheet.game().rules(), &sheet.end.position);
        if !rules.stop(position.state()).in_opening {
            self.expect(side, sheet)?;
            return self.play(&format!("roll {one} {other}"), sheet);
        }
        let throws = [format!("roll {one} {other}"), format!("roll {other} {one}")];
        let starts =
            |it: &Move| !rules.stop(it.state()).in_opening && rules.turn(it.state()) == side;
        let throw = throws.iter().filter_map(|text| position.find_move(text).ok()).find(starts);
        let refuse = || self.refuse(side, "A game cannot open with that roll.".to_owned(), sheet);
        sheet.play(throw.ok_or_else(refuse)?, &[], self.span)
    }

    /// A roll with no move is a pass, unless the player resigned on seeing it. `????` is a move
    /// that was not kept, which will do if there was no choice.
    fn move_men(&self, played: &str, is_last: bool, sheet: &mut Scoresheet) -> Result<(), Refusal> {
        let is_unknown = played.starts_with('?');
        let is_pass =
            ["", "cannot move", "can't move", "no move"].contains(&&*played.to_lowercase());
        if !is_unknown && !is_pass {
            return self.play(played, sheet);
        }
        let moves = sheet.end.position.moves().map_err(|error| relocated(&error, self.span))?;
        match moves.as_slice() {
            [only] if only.to_string() == "pass" || is_unknown && !is_last => {
                sheet.play(only.clone(), &[], self.span)
            }
            _ if is_last && (is_unknown || played.is_empty()) => Ok(()),
            _ if is_unknown => {
                let reason = "The file does not say what was played, and there was a choice.";
                Err(sheet.illegal(self.written, reason.to_owned(), self.span))
            }
            _ => self.play("pass", sheet),
        }
    }
}

/// The winner and the points that the file gives.
fn claimed(written: &Written) -> Option<(Side, i64, Span)> {
    let loser = written.cells.iter().find(|cell| matches!(cell.action, Action::Loses(_)));
    let beaten = loser.and_then(|cell| cell.side).map(|side| 1 - side);
    written.cells.iter().rev().find_map(|cell| match cell.action {
        Action::Wins(points) => Some((cell.side.or(beaten)?, points, cell.span)),
        Action::Loses(points @ 1..) => Some((beaten?, points, cell.span)),
        _ => None,
    })
}

fn ruled(sheet: &Scoresheet) -> Option<(Side, i64)> {
    let verdict = sheet.end.position.verdict().filter(|_| sheet.error().is_none())?;
    Some((verdict.winner?, verdict.score))
}

/// A game that was played out scores by the rules, and any other as the file says.
fn conclude(written: &Written, sheet: &mut Scoresheet) -> Result<(), Refusal> {
    let players = sheet.game().rules().players.clone();
    let result = written.cells.iter().find(|cell| matches!(cell.action, Action::Wins(_)));
    match (claimed(written), ruled(sheet), result) {
        (Some((winner, score, span)), Some(ruled), _) if (winner, score) != ruled => {
            let [written, ruled] = [(winner, score), ruled].map(|(winner, score)| {
                format!(
                    "{} to {}",
                    points(score),
                    quotable(sheet.name(winner).unwrap_or(&players[winner]))
                )
            });
            sheet.report(&RecordProblem::OtherResult { written, ruled }, span);
            Ok(())
        }
        (Some((winner, points, span)), None, _) => {
            let event =
                Event::Resigns { player: players[1 - winner].clone(), points: Some(points) };
            sheet.apply(Entry { span, ..event.into() })
        }
        (None, None, Some(cell)) => {
            let (text, expected) = ("Wins".to_owned(), "it in the winner's column");
            Err(Diagnostic::new(&RecordProblem::Unreadable { text, expected }, cell.span).into())
        }
        _ => Ok(()),
    }
}
