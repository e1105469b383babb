//! One game of a file, kept move by move as a reader plays it.

use super::problem::RecordProblem;
use super::record::is_blank;
use super::referee::{Refusal, cause};
use super::unlikely::unlikely_piece;
use super::{Entry, Event, Record, Referee};
use crate::engine::{Picked, Step};
use crate::rules::{PerSide, Role, Rules, Side};
use crate::text::safe::quote;
use crate::text::{Diagnostic, Span};
use crate::{Game, Move, Outcome, Position};

/// The note that holds [`Scoresheet::stated_result`].
pub const STATED_RESULT: &str = "Result";

/// One game, as far as it is legal.
#[derive(Clone, Debug)]
pub struct Scoresheet {
    /// The heading, and the entries of this game alone, with moves in our own spelling.
    pub record: Record,
    pub start: Position,
    pub end: Referee,
    /// Rolls are not counted.
    pub moves: usize,
    /// Warnings, and the error that stopped the game if one did. They point into the file.
    pub diagnostics: Vec<Diagnostic>,
    /// The move that the rules refuse at the end, as a player would type it.
    pub refused: Option<String>,
    /// Whether it belongs to the same match or session as the game before.
    pub follows: bool,
    /// The totals of that match or session, with this game.
    pub totals: Option<PerSide<i64>>,
    played_on: bool,
}

impl Scoresheet {
    pub(super) fn new(heading: Record, start: Position) -> Scoresheet {
        let is_usual = start.game().start().is_ok_and(|usual| usual.is_at(&start));
        Scoresheet {
            record: Record { start: (!is_usual).then(|| start.to_string()), ..heading },
            end: Referee::new(start.clone()),
            start,
            moves: 0,
            diagnostics: Vec::new(),
            refused: None,
            follows: false,
            totals: None,
            played_on: false,
        }
    }

    pub fn game(&self) -> &Game {
        self.start.game()
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_error())
    }

    /// How the game ended, if it did and all of it is legal.
    pub fn result(&self) -> Option<Outcome> {
        self.end.outcome().filter(|_| self.error().is_none())
    }

    /// The result in the file's own words, where they say more than who won, as `2-8` does.
    pub fn stated_result(&self) -> Option<&str> {
        self.record.note(STATED_RESULT)
    }

    /// Who played a side, if the file says.
    pub fn name(&self, side: Side) -> Option<&str> {
        let player = &self.game().rules().players[side];
        let named = self.record.notes.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(player));
        named.map(|(_, name)| name.as_str()).filter(|name| !is_blank(name))
    }

    /// Plays the game again, giving each entry with the game before and after it.
    pub(super) fn revisit(
        &self,
        mut visit: impl FnMut(&Entry, &[u64], &Referee) -> Result<(), RecordProblem>,
    ) -> Result<(), Refusal> {
        let mut referee = Referee::new(self.start.clone());
        for entry in &self.record.entries {
            let before = referee.position.state().clone();
            referee.apply_in_this_game(entry)?;
            visit(entry, &before, &referee).map_err(|it| Diagnostic::new(&it, entry.span))?;
        }
        Ok(())
    }

    /// Keeps only the first entries.
    pub(super) fn take_back(&mut self, kept: usize) {
        let entries = std::mem::take(&mut self.record.entries);
        *self = Scoresheet::new(std::mem::take(&mut self.record), self.start.clone());
        for entry in entries.into_iter().take(kept) {
            // Each has been played once already.
            let _ = self.apply(entry);
        }
    }

    pub(super) fn report(&mut self, problem: &RecordProblem, span: Span) {
        self.diagnostics.push(Diagnostic::new(problem, span));
    }

    /// Warns if the position at the end, which the file has just given, could not come about.
    pub(super) fn question_position(&mut self, span: Span) {
        if let Some(problem) = unlikely_piece(&self.end.position) {
            self.report(&problem, span);
        }
    }

    /// Makes ready for another move, with one warning for a game that passes a claimable ending.
    pub(super) fn play_on(&mut self, span: Span) -> Result<(), Refusal> {
        let Some(outcome) = self.end.outcome() else { return Ok(()) };
        self.end.play_on().map_err(|problem| Diagnostic::new(&problem, span))?;
        if !std::mem::replace(&mut self.played_on, true) {
            self.report(&RecordProblem::Unclaimed(cause(outcome)), span);
        }
        Ok(())
    }

    /// Adds a move of the position at the end. `rivals` are the others that its text could mean.
    pub(super) fn play(
        &mut self,
        chosen: Move,
        rivals: &[Move],
        span: Span,
    ) -> Result<(), Refusal> {
        let event = Event::of(&self.end.position, &chosen, rivals);
        let is_throw = chosen.is_throw();
        self.end.play(chosen, span)?;
        self.moves += usize::from(!is_throw);
        self.record.entries.push(Entry { span, ..event.into() });
        Ok(())
    }

    pub(super) fn apply(&mut self, entry: Entry) -> Result<(), Refusal> {
        if let Event::Move { player, text, .. } = &entry.event {
            self.play_on(entry.span)?;
            self.refused = (player == self.end.position.turn()).then(|| text.clone());
        }
        self.end.apply_in_this_game(&entry)?;
        if matches!(entry.event, Event::SetUp { .. }) {
            self.question_position(entry.span);
        }
        let is_move = matches!(entry.event, Event::Move { .. });
        self.moves += usize::from(is_move && !self.end.last.as_ref().is_some_and(Move::is_throw));
        self.refused = None;
        self.record.entries.push(entry);
        Ok(())
    }

    /// The error for a move that the player to move cannot make.
    pub(super) fn illegal(&self, written: &str, reason: String, span: Span) -> Refusal {
        let player = self.end.position.turn().to_owned();
        Diagnostic::new(&RecordProblem::Illegal { text: quote(written), player, reason }, span)
            .into()
    }
}

/// Where a step takes a piece from and to, if it moves one.
pub fn hop(rules: &Rules, step: &Step) -> Option<(Picked, Picked)> {
    let picked = |role: Role| {
        let picks = &rules.clauses[step.clause].picks;
        step.picks.iter().find(|(pick, _)| picks[*pick].role == role).map(|(_, picked)| *picked)
    };
    picked(Role::From).zip(picked(Role::To))
}
