//! Writes match text, in the layout that GNU Backgammon exports.

use super::{CRAWFORD_OPTION, CUBE_LIMIT_OPTION, DOUBLE, DROP, POINTS, TAKE, points};
use crate::Move;
use crate::board::Side;
use crate::engine::Picked;
use crate::records::pdn::write_tags;
use crate::records::problem::{RecordProblem, quotable};
use crate::records::referee::Refusal;
use crate::records::scoresheet::hop;
use crate::records::{Event, Scoresheet, Writer};
use crate::rules::{ClauseKind, Rules, dice};
use crate::syntax::Diagnostic;

/// The width of the left column, after a move's number.
const COLUMN: usize = 27;

#[derive(Default)]
pub struct MatWriter {
    /// The games so far of the present match, and its score.
    games: usize,
    totals: [i64; 2],
}

impl Writer for MatWriter {
    fn add(&mut self, sheet: &Scoresheet) -> Result<String, Refusal> {
        let refuse = |problem| Diagnostic::new(&problem, None);
        check_start(sheet).map_err(refuse)?;
        let mut cells = cells(sheet)?;
        let is_match = sheet.game().rules().target.is_some();
        let mut text = String::new();
        // Single games run on as one session for money.
        if self.games == 0 || is_match && !sheet.follows {
            (*self, text) = (MatWriter::default(), heading(sheet).map_err(refuse)?);
        }
        if is_match {
            self.totals = sheet.start.scores();
        }
        self.games += 1;
        let [left, right] =
            [0, 1].map(|side| format!("{} : {}", name(sheet, side), self.totals[side]));
        text += &format!(" Game {}\n {left:<width$} {right}\n", self.games, width = COLUMN + 3);
        let mut last_line = String::new();
        if let Some((winner, score)) = sheet.result().and_then(|it| it.winner.zip(Some(it.score))) {
            let side = usize::from(winner != sheet.game().players()[0]);
            let wins = format!(" Wins {}", points(score));
            self.totals[side] += score;
            // GNU Backgammon counts the game twice if a drop on the left has its row to itself.
            if cells.last().is_some_and(|(side, cell)| *side == 0 && cell.trim() == DROP.0) {
                cells.push((side, wins));
            } else {
                last_line = format!("{}{wins}\n", " ".repeat(5 + side * (COLUMN + 1)));
            }
        }
        Ok(format!("{text}{}{last_line}\n", rows(&cells)))
    }
}

fn unwritable(what: String) -> RecordProblem {
    RecordProblem::Unwritable { format: "Match text", what }
}

fn check_start(sheet: &Scoresheet) -> Result<(), RecordProblem> {
    let (game, rules) = (sheet.game(), sheet.game().rules());
    if !rules.board.is_track() || rules.board.len() != POINTS || !rules.has_dice() {
        return Err(unwritable(format!("a game of {}", quotable(game.title()))));
    }
    let is_usual = game.start().is_ok_and(|usual| {
        let (usual, own) = (usual.state(), sheet.start.state());
        rules.stop(own).in_opening
            && (0..POINTS).all(|site| rules.pieces_on(usual, site).eq(rules.pieces_on(own, site)))
    });
    let what = || unwritable("a game that begins from a given position".to_owned());
    is_usual.then_some(()).ok_or_else(what)
}

/// A colon would end the name.
fn name(sheet: &Scoresheet, side: Side) -> String {
    let name = sheet.name(side).unwrap_or(sheet.game().players()[side]);
    quotable(name).replace([':', ';', '#'], "_")
}

fn heading(sheet: &Scoresheet) -> Result<String, RecordProblem> {
    let (game, rules) = (sheet.game(), sheet.game().rules());
    let option = |name: &str| rules.leaflet.options.iter().find(|option| option.name == name);
    let switch = |value: &str| if value == "true" { "On" } else { "Off" }.to_owned();
    let own = [
        ("Player 1", Some(name(sheet, 0))),
        ("Player 2", Some(name(sheet, 1))),
        ("Variation", Some(game.title().to_owned())),
        ("Crawford", option(CRAWFORD_OPTION).map(|option| switch(&option.value))),
        ("CubeLimit", option(CUBE_LIMIT_OPTION).map(|option| option.value.clone())),
    ];
    let notes = sheet.record.notes.iter().filter(|(name, _)| name.starts_with(char::is_uppercase));
    let notes = notes.map(|(name, value)| (name.replace('_', " "), value.clone()));
    let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    let tags = write_tags(&own.chain(notes).collect::<Vec<_>>(), "; ").map_err(unwritable)?;
    Ok(format!("{tags}\n {} point match\n\n", rules.target.unwrap_or(0)))
}

/// What each player did, in order.
fn cells(sheet: &Scoresheet) -> Result<Vec<(Side, String)>, Refusal> {
    let rules = sheet.game().rules();
    let (mut cells, mut rolled, mut cube) = (Vec::<(Side, String)>::new(), false, 1_u64);
    sheet.revisit(|entry, before, after| {
        let refuse = || unwritable(format!("`{}`", quotable(&entry.event.to_string())));
        let (state, played) = match (&entry.event, &after.last) {
            (Event::Move { .. }, Some(played)) => (after.position.state(), played),
            (Event::Resigns { .. } | Event::Declared { winner: Some(_) }, _) => return Ok(()),
            _ => return Err(refuse()),
        };
        match (played.to_string(), cells.last_mut().filter(|_| rolled)) {
            // A tie for the first move is thrown again.
            _ if played.is_throw() && **state == *before => {}
            (_, None) if played.is_throw() => {
                cells.push((rules.turn(state), write_roll(rules, state).ok_or_else(refuse)?));
            }
            (_, Some((_, cell))) => *cell += &write_hops(rules, played).ok_or_else(refuse)?,
            (name, None) if name == DOUBLE.1 => {
                cube = cube.saturating_mul(2);
                cells.push((rules.turn(before), format!(" {} => {cube}", DOUBLE.0)));
            }
            (name, None) => {
                let answer = [TAKE, DROP].into_iter().find(|(_, answer)| *answer == name);
                cells.push((rules.turn(before), format!(" {}", answer.ok_or_else(refuse)?.0)));
            }
        }
        rolled = played.is_throw() && **state != *before;
        Ok(())
    })?;
    // Other programs read a roll with no move as a pass.
    if let Some((_, cell)) = cells.last_mut().filter(|_| rolled) {
        *cell += " ????";
    }
    Ok(cells)
}

fn write_roll(rules: &Rules, state: &[u64]) -> Option<String> {
    let (_, pool) = rules.just_rolled(state)?;
    let faces: Vec<i64> =
        dice::faces(rules.scalar(state, pool, rules.turn(state)) as u64).collect();
    let (high, low) = (faces.first()?, faces.last()?);
    (faces.len() == 2 || high == low).then(|| format!("{high}{low}:"))
}

/// Each step by its numbers, with a space before it: ` 25/22* 6/0`.
fn write_hops(rules: &Rules, played: &Move) -> Option<String> {
    let mut text = String::new();
    for step in played.steps() {
        let name = |picked| match picked {
            Picked::Site(site) => Some(rules.board.spoken_name(site, step.side)),
            Picked::Reserve(reserve) => rules.reserves[reserve].number.map(|it| it.to_string()),
            _ => None,
        };
        let clause = &rules.clauses[step.clause];
        if clause.kind != ClauseKind::Effect && !clause.built_in {
            let (from, to) = hop(rules, step)?;
            text += &format!(" {}/{}", name(from)?, name(to)?);
        }
        text += if step.marks.is_empty() { "" } else { "*" };
    }
    Some(text).filter(|_| !played.is_throw())
}

fn rows(cells: &[(Side, String)]) -> String {
    let rows = cells.chunk_by(|(one, _), (next, _)| one < next).enumerate().map(|(index, row)| {
        let [left, right] =
            [0, 1].map(|side| row.iter().find(|(own, _)| *own == side).map_or("", |(_, it)| it));
        format!("{:>3}) {left:<COLUMN$} {right}", index + 1).trim_end().to_owned() + "\n"
    });
    rows.collect()
}
