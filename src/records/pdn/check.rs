//! Plays the games of a PDN file.

use std::cmp::Reverse;

use super::parse::{Written, games};
use super::squares::{abridges, colours, opposite, paths, site};
use super::tokens::Token;
use super::{OPTIONS_TAG, fen, game_type, is_spent};
use crate::board::{Side, Site};
use crate::records::problem::{RecordProblem, quotable, span_of};
use crate::records::referee::{Refusal, hint, relocated};
use crate::records::{Checked, Entry, Event, Library, Scoresheet};
use crate::syntax::{Diagnostic, Span};
use crate::{Game, Move, Position};

/// The most readings of one game's ambiguous captures that are followed.
const MAX_READINGS: usize = 64;
/// Each reading has its own copy of the game, so a long game gets only as many as fit in this.
const MAX_BYTES_READ: usize = 1 << 20;
/// The most tokens that are looked at for the further hops of a chain.
const MAX_HOPS: usize = 64;

pub fn check<'a>(text: &'a str, library: &'a Library) -> impl Iterator<Item = Checked> + 'a {
    games(text).map(move |written| check_game(&written, text, library))
}

fn check_game(written: &Written, text: &str, library: &Library) -> Checked {
    let (name, warning) = game_type::choose(written, library.chosen.as_deref())?;
    let options = written.tag(OPTIONS_TAG).into_iter().flat_map(|tag| tag.value.split(','));
    let settings = options.filter_map(|setting| setting.split_once('='));
    let settings = settings.map(|(name, value)| (name.trim().into(), value.trim().into()));
    let (game, mut heading) = (library.game(&name, settings.collect()))
        .map_err(|problem| Diagnostic::new(&problem, written.span))?;
    let start = match written.filled("FEN") {
        Some(tag) => from_fen(&game, &tag.value, tag.span)?,
        None => game.start().map_err(|error| relocated(&error, written.span))?,
    };
    let bytes: usize = written.line.iter().map(|(_, part)| part.len()).sum();
    let most_readings = (MAX_BYTES_READ / bytes.max(1)).clamp(2, MAX_READINGS);
    let reader = Reader { written, text, turned: is_turned(written, &start), most_readings };
    let tags = written.tags.iter().filter(|tag| !is_spent(tag.name));
    heading.notes = tags.map(|tag| (reader.tag_name(tag.name), tag.value.clone())).collect();
    let mut sheet = Scoresheet::new(heading, start);
    sheet.diagnostics.extend(warning);
    let mut sheet = reader.settle(sheet);
    if sheet.error().is_none() {
        let ended =
            written.damage.clone().map_or_else(|| reader.conclude(&mut sheet), |it| Err(it.into()));
        sheet.diagnostics.extend(ended.err().map(|refusal| *refusal));
    }
    Ok(sheet)
}

fn from_fen(game: &Game, fen: &str, span: Span) -> Result<Position, Refusal> {
    let fields = fen::fields(game, fen).map_err(|problem| Diagnostic::new(&problem, span))?;
    game.position(&fields).map_err(|error| relocated(&error, span))
}

/// Whether squares are named from the side of a first player whom the rules seat at the top.
fn is_turned(written: &Written, start: &Position) -> bool {
    let rules = start.game().rules();
    let first = written.line.iter().find(|(token, _)| !matches!(token, Token::Comment(_)));
    let Some((Token::Move(squares), _)) = first else { return false };
    let is_at_bottom = |site| rules.pieces_on(start.state(), site).any(|(owner, ..)| owner == 0);
    start.side() == 1
        && written.filled("FEN").is_none()
        && squares[0].starts_with(char::is_alphabetic)
        && site(&rules.board, squares[0]).is_some_and(is_at_bottom)
}

struct Reader<'a> {
    written: &'a Written<'a>,
    text: &'a str,
    turned: bool,
    most_readings: usize,
}

/// One way of reading a game's moves, part of the way through.
#[derive(Clone)]
struct Reading {
    sheet: Scoresheet,
    /// An index into the written line.
    next: usize,
    /// Its choice at each capture that fitted several moves.
    forks: Vec<Fork>,
}

#[derive(Clone)]
struct Fork {
    /// How many entries come before it.
    entry: usize,
    taken: usize,
    /// Whether the text gives every square of that move, so that it could not be written better.
    in_full: bool,
    span: Span,
    candidates: String,
}

impl Reader<'_> {
    /// With the board turned round, the file's White is the rules' black.
    fn tag_name(&self, name: &str) -> String {
        match (name.strip_prefix("White"), name.strip_prefix("Black")) {
            (Some(rest), _) if self.turned && self.white_starts() => format!("Black{rest}"),
            (_, Some(rest)) if self.turned && self.white_starts() => format!("White{rest}"),
            _ => name.to_owned(),
        }
    }

    /// Whether the file's own `GameType` gives White the first move.
    fn white_starts(&self) -> bool {
        let tag = self.written.tag("GameType");
        tag.is_some_and(|tag| tag.value.split(',').nth(1).map(str::trim) == Some("W"))
    }

    /// Follows every reading of the ambiguous captures, and keeps the one that gets furthest.
    fn settle(&self, sheet: Scoresheet) -> Scoresheet {
        let mut best = Reading { sheet, next: 0, forks: Vec::new() };
        let (mut pending, mut rivals) = (Vec::new(), Vec::new());
        self.follow(&mut best, &mut pending);
        let merit = |reading: &Reading| {
            let abridged = reading.forks.iter().filter(|fork| !fork.in_full).count();
            (reading.sheet.error().is_none(), reading.next, Reverse(abridged))
        };
        for _ in 1..self.most_readings {
            let Some(mut reading) = pending.pop() else { break };
            self.follow(&mut reading, &mut pending);
            if merit(&reading) > merit(&best) {
                (best, rivals) = (reading, Vec::new());
            } else if merit(&reading) == merit(&best) {
                rivals.push(reading.forks);
            }
        }
        // Readings that were never followed may be as good.
        rivals.extend(pending.into_iter().map(|reading| reading.forks));
        let parting = |rival: &Vec<Fork>| {
            best.forks.iter().zip(rival).position(|(own, other)| own.taken != other.taken)
        };
        let doubt = rivals.iter().filter_map(parting).min().map(|index| &best.forks[index]);
        let doubt = doubt.filter(|_| best.sheet.error().is_none());
        if let Some(fork) = doubt {
            best.sheet.take_back(fork.entry);
            best.sheet.diagnostics.push(self.ambiguity(fork));
        }
        best.sheet
    }

    fn ambiguity(&self, Fork { span, candidates, .. }: &Fork) -> Diagnostic {
        let text = quotable(&self.text[span.start..span.end]);
        Diagnostic::new(&RecordProblem::Ambiguous { text, candidates: candidates.clone() }, *span)
    }

    /// Plays to the end or to an error, leaving the other readings of each capture in `pending`.
    fn follow(&self, reading: &mut Reading, pending: &mut Vec<Reading>) {
        while let Some((token, part)) = self.written.line.get(reading.next) {
            let (sheet, span) = (&mut reading.sheet, span_of(part, self.text));
            reading.next += 1;
            let done = match token {
                Token::Move(squares) => self.play(squares, span, reading, pending),
                Token::SetUp(fen) => set_up(sheet, fen, span),
                Token::Comment(comment) => {
                    let record = &mut sheet.record;
                    let latest = record.entries.last_mut().map(|entry| &mut entry.comments);
                    let words = comment.split_whitespace().collect::<Vec<_>>().join(" ");
                    latest.unwrap_or(&mut record.comments).push(words);
                    Ok(())
                }
                _ => Ok(()),
            };
            if let Err(refusal) = done {
                return reading.sheet.diagnostics.push(*refusal);
            }
        }
    }

    fn play(
        &self,
        squares: &[&str],
        span: Span,
        reading: &mut Reading,
        pending: &mut Vec<Reading>,
    ) -> Result<(), Refusal> {
        reading.sheet.play_on(span)?;
        let (chain, hops) = self.with_further_hops(squares, reading.next);
        let mut found =
            if hops > 0 { self.candidates(&chain, span, &reading.sheet)? } else { Vec::new() };
        if found.is_empty() {
            found = self.candidates(squares, span, &reading.sheet)?;
        } else {
            reading.next += hops;
        }
        let moves: Vec<Move> = found.iter().map(|(chosen, _)| chosen.clone()).collect();
        let names: Vec<String> = moves.iter().take(8).map(Move::to_string).collect();
        let entry = reading.sheet.record.entries.len();
        let fork =
            |taken, in_full| Fork { entry, taken, in_full, span, candidates: names.join(" or ") };
        let mut found = found.into_iter().enumerate();
        let Some((_, (first, in_full))) = found.next() else {
            return Err(self.refuse(squares, span, &mut reading.sheet));
        };
        if pending.len() + found.len() > self.most_readings {
            return Err(self.ambiguity(&fork(0, in_full)).into());
        }
        for (taken, (other, in_full)) in found {
            let mut rival = reading.clone();
            rival.forks.push(fork(taken, in_full));
            rival.sheet.play(other, &moves, span)?;
            pending.push(rival);
        }
        reading.forks.extend((names.len() > 1).then(|| fork(0, in_full)));
        reading.sheet.play(first, &moves, span)
    }

    /// Some sites write each hop of a chain as a move. Gives the whole chain, and how many tokens
    /// from `next` on belong to it.
    fn with_further_hops<'s>(&'s self, squares: &[&'s str], next: usize) -> (Vec<&'s str>, usize) {
        let (mut chain, mut used) = (squares.to_vec(), 0);
        for (index, (token, _)) in self.written.line[next..].iter().enumerate().take(MAX_HOPS) {
            match token {
                Token::Move(hop) if hop.first() == chain.last() => {
                    chain.extend(&hop[1..]);
                    used = index + 1;
                }
                Token::Comment(_) => {}
                _ => break,
            }
        }
        (chain, used)
    }

    fn sites(&self, squares: &[&str], game: &Game) -> Result<Vec<Site>, String> {
        let board = &game.rules().board;
        let find = |square: &&str| {
            let site = site(board, square);
            let site = if self.turned { site.and_then(|site| opposite(board, site)) } else { site };
            site.ok_or_else(|| format!("{} has no square {}.", game.title(), quotable(square)))
        };
        squares.iter().map(find).collect()
    }

    /// The legal moves that these squares can mean, and for each whether they are all its squares.
    fn candidates(
        &self,
        squares: &[&str],
        span: Span,
        sheet: &Scoresheet,
    ) -> Result<Vec<(Move, bool)>, Refusal> {
        let (game, position) = (sheet.game(), &sheet.end.position);
        let Ok(sites) = self.sites(squares, game) else { return Ok(Vec::new()) };
        let choices = game.engine().choices(position.state());
        let choices = choices.map_err(|fault| relocated(&game.error(&fault), span))?;
        let fit = |chosen: Move| {
            let choice = choices.moves.iter().find(|choice| choice.state == *chosen.state())?;
            let fitting = paths(game.rules(), &choices, choice).filter(|it| abridges(&sites, it));
            Some((chosen, fitting.map(|path| path == sites).max()?))
        };
        let moves = position.moves().map_err(|error| relocated(&error, span))?;
        Ok(moves.into_iter().filter_map(fit).collect())
    }

    fn refuse(&self, squares: &[&str], span: Span, sheet: &mut Scoresheet) -> Refusal {
        let (written, game) = (&self.text[span.start..span.end], sheet.game().clone());
        let reason = match self.sites(squares, &game) {
            Ok(sites) => {
                let names = sites.iter().map(|&site| game.rules().board.spoken_name(site, 0));
                let link = if written.contains('-') { "-" } else { "x" };
                let typed = sheet.refused.insert(names.collect::<Vec<_>>().join(link));
                let error = sheet.end.position.find_move(typed).err();
                error.map_or_else(|| "It is not the path of one piece.".to_owned(), |it| hint(&it))
            }
            Err(reason) => reason,
        };
        sheet.illegal(written, reason, span)
    }

    /// The winner that the file gives, if it gives a result. Its first number is the score of the
    /// player who starts that type of game.
    fn declared(&self, game: &Game) -> Option<(Option<Side>, &str, Span)> {
        let white_first = self.white_starts() && !self.turned;
        let first = if white_first { colours(game.rules())[0] } else { game.rules().first };
        let tag = self.written.tag("Result").map(|tag| (&tag.value, tag.span));
        let end = self.written.end.as_ref().map(|(result, span)| (result, *span));
        end.into_iter().chain(tag).find_map(|(result, span)| match &*result.replace(' ', "") {
            "1-0" | "2-0" => Some((Some(first), result.as_str(), span)),
            "0-1" | "0-2" => Some((Some(1 - first), result, span)),
            "1-1" | "1/2-1/2" | "½-½" => Some((None, result, span)),
            _ => None,
        })
    }

    fn conclude(&self, sheet: &mut Scoresheet) -> Result<(), Refusal> {
        let Some((winner, result, span)) = self.declared(sheet.game()) else { return Ok(()) };
        let winner = winner.map(|side| sheet.game().players()[side].to_owned());
        match sheet.end.outcome() {
            Some(outcome) if outcome.winner == winner => Ok(()),
            Some(outcome) if sheet.end.play_on().is_err() => {
                let ruled = outcome.winner.map_or("a draw".into(), |it| format!("a win to {it}"));
                sheet
                    .report(&RecordProblem::OtherResult { written: quotable(result), ruled }, span);
                Ok(())
            }
            _ => sheet.apply(Entry { span, ..Event::Declared { winner }.into() }),
        }
    }
}

/// Before the first move, a setup is the start.
fn set_up(sheet: &mut Scoresheet, fen: &str, span: Span) -> Result<(), Refusal> {
    let (game, state) = (sheet.game(), sheet.end.position.state());
    // A FEN with no lists keeps the pieces, and only says whose turn it is.
    let present = fen::write_fen(game.rules(), state);
    let fen =
        fen.trim().strip_suffix("::").map_or(fen.into(), |it| format!("{it}{}", &present[1..]));
    let position = from_fen(game, &fen, span)?;
    if !sheet.record.entries.is_empty() {
        return sheet
            .apply(Entry { span, ..Event::SetUp { position: position.to_string() }.into() });
    }
    let diagnostics = std::mem::take(&mut sheet.diagnostics);
    *sheet = Scoresheet::new(std::mem::take(&mut sheet.record), position);
    sheet.diagnostics = diagnostics;
    Ok(())
}
