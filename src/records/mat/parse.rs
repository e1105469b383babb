//! Match text to games: who did what, in two columns.

use std::rc::Rc;

use super::{DOUBLE, DROP, TAKE};
use crate::board::Side;
use crate::records::limits::{MOVES, TAGS};
use crate::records::pdn::tag;
use crate::records::problem::{RecordProblem, quotable, span_of};
use crate::syntax::{Diagnostic, Span};

/// What stands alone on its line belongs to the right-hand player if it starts this far in.
const RIGHT_COLUMN: usize = 18;
const TAB_WIDTH: usize = 8;

#[derive(Clone, Copy, Debug)]
pub enum Action<'a> {
    /// Two dice, and the text of what was played with them.
    Roll([u8; 2], &'a str),
    /// The name of a move.
    Cube(&'static str),
    Wins(i64),
    Loses(i64),
}

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    /// Absent if the line has lost its margin, so that it shows no column.
    pub side: Option<Side>,
    pub action: Action<'a>,
    pub span: Span,
}

/// What stands above the first game of a match.
#[derive(Clone, Default)]
pub struct Heading {
    pub tags: Vec<(String, String)>,
    /// The points that win. A session for money has 0.
    pub length: u16,
}

impl Heading {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, it)| it.trim())
    }
}

/// One game as it is written.
#[derive(Default)]
pub struct Written<'a> {
    pub heading: Rc<Heading>,
    pub opens_match: bool,
    /// Its `Game` line, or the line of scores if it has one.
    pub span: Span,
    /// Each player's name and score as the game begins.
    pub players: Option<[(&'a str, i64); 2]>,
    pub cells: Vec<Cell<'a>>,
    /// The first thing that could not be read, and how many cells come before it.
    pub damage: Option<(Diagnostic, usize)>,
    /// The moves and rolls in `cells`.
    entries: usize,
}

pub fn is_match(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let begins_game = |(line, next)| is_game_line(line) && read_players(next).is_some();
    lines().zip(lines().skip(1)).any(begins_game)
        || lines().any(|line| read_length(line).is_some()) && lines().any(is_game_line)
}

fn is_game_line(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().take(3).collect();
    matches!(*words, [game, number] if game.eq_ignore_ascii_case("game") && number.parse::<u32>().is_ok())
}

/// The 7 of `7 point match`.
fn read_length(line: &str) -> Option<u16> {
    let [length, point, word] = *line.split_whitespace().take(3).collect::<Vec<_>>() else {
        return None;
    };
    let is_length = point.to_lowercase().starts_with("point") && word.eq_ignore_ascii_case("match");
    // A player may have such a name.
    length.parse().ok().filter(|_| is_length && read_players(line).is_none())
}

/// `Ann Lee : 3     Bo : 0`
fn read_players(line: &str) -> Option<[(&str, i64); 2]> {
    let (rest, last) = line.rsplit_once(':')?;
    let last: u16 = last.trim().parse().ok()?;
    rest.match_indices(':').find_map(|(index, _)| {
        let after = rest[index + 1..].trim_start();
        let name = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let score: u16 = after[..after.len() - name.len()].parse().ok()?;
        let players = || [(rest[..index].trim(), score.into()), (name.trim(), last.into())];
        name.starts_with(char::is_whitespace).then(players)
    })
}

pub fn games(text: &str) -> impl Iterator<Item = Written<'_>> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
    // Tags belong to the match whose length follows them, or else to the first.
    let (mut current, mut tags, mut length) = (None::<Rc<Heading>>, Vec::new(), None);
    std::iter::from_fn(move || {
        let mut game: Option<Written> = None;
        while let Some(line) = lines.next_if(|line| game.is_none() || !is_game_line(line)) {
            if let Some(remark) = line.trim_start().strip_prefix([';', '#']) {
                let found = tag(remark.trim()).filter(|_| tags.len() <= TAGS.most);
                tags.extend(found.map(|(name, value, _)| (name.to_owned(), value)));
            } else if let Some(points) = read_length(line) {
                length = Some(points);
            } else if let Some(game) = &mut game {
                game.read_line(line, text);
            } else if is_game_line(line) {
                let (opens_match, tags) =
                    (current.is_none() || length.is_some(), std::mem::take(&mut tags));
                let excess = TAGS.admits(tags.len()).err().filter(|_| opens_match);
                if opens_match {
                    current = Some(Rc::new(Heading { tags, length: length.take().unwrap_or(0) }));
                }
                let (heading, span) = (current.clone()?, span_of(line.trim(), text));
                let damage = excess.map(|problem| (Diagnostic::new(&problem, span), 0));
                game = Some(Written { heading, opens_match, span, damage, ..Written::default() });
            }
        }
        game
    })
}

impl<'a> Written<'a> {
    fn read_line(&mut self, line: &'a str, whole: &str) {
        let is_first = self.players.is_none() && self.cells.is_empty();
        if let Some(players) = read_players(line).filter(|_| is_first) {
            (self.players, self.span) = (Some(players), span_of(line.trim(), whole));
            return;
        }
        let is_over = self.cells.last().is_some_and(|it| matches!(it.action, Action::Wins(_)));
        let (problem, readable) = match read_cells(line, whole) {
            Ok(cells) => match self.add(cells) {
                Ok(()) => return,
                Err(problem) => (problem, 0),
            },
            // Words after the result, such as a signature, are no part of the game.
            Err(_) if is_over => return,
            Err(part) => {
                let expected = "a roll and its move, as in `31: 8/5 6/5`, a word for the cube, or `Wins 1 point`";
                (RecordProblem::Unreadable { text: quotable(part), expected }, self.cells.len())
            }
        };
        let damage = || (Diagnostic::new(&problem, span_of(line.trim(), whole)), readable);
        self.damage.get_or_insert_with(damage);
    }

    fn add(&mut self, cells: Vec<Cell<'a>>) -> Result<(), RecordProblem> {
        let entries = |cell: &Cell| if matches!(cell.action, Action::Roll(..)) { 2 } else { 1 };
        self.entries += cells.iter().map(entries).sum::<usize>();
        MOVES.admits(self.entries).map(|()| self.cells.extend(cells))
    }
}

/// Fails with the part that cannot be read.
fn read_cells<'a>(line: &'a str, whole: &str) -> Result<Vec<Cell<'a>>, &'a str> {
    let numberless = line.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit());
    let body = numberless.strip_prefix(')').unwrap_or(line).trim();
    let begins_cell = |word: &&str| word.contains(':') || keyword(word, 0).is_some();
    let starts = body.split_whitespace().filter(begins_cell).map(|word| span_of(word, body).start);
    let parts = match *starts.take(3).collect::<Vec<_>>() {
        [] if body.is_empty() => Vec::new(),
        [0] => vec![(lone_side(line, body), body)],
        [0, second] => vec![(Some(0), body[..second].trim()), (Some(1), &body[second..])],
        _ => return Err(body),
    };
    let cell = |(side, part)| {
        Ok(Cell { side, action: read_action(part).ok_or(part)?, span: span_of(part, whole) })
    };
    parts.into_iter().map(cell).collect()
}

fn lone_side(line: &str, cell: &str) -> Option<Side> {
    let column = line[..span_of(cell, line).start].chars().fold(0, |column, letter| match letter {
        '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
        _ => column + 1,
    });
    (column > 1).then_some(usize::from(column >= RIGHT_COLUMN))
}

fn keyword(word: &str, points: i64) -> Option<Action<'static>> {
    Some(match word.to_lowercase().as_str() {
        "doubles" | "redoubles" => Action::Cube(DOUBLE.1),
        "takes" | "accepts" => Action::Cube(TAKE.1),
        "drops" | "passes" | "rejects" => Action::Cube(DROP.1),
        "beavers" => Action::Cube("beaver"),
        "raccoons" => Action::Cube("raccoon"),
        "wins" => Action::Wins(points),
        "loses" | "losses" | "resigns" => Action::Loses(points),
        _ => return None,
    })
}

fn read_action(cell: &str) -> Option<Action<'_>> {
    if let Some((dice, played)) = cell.split_once(':') {
        let [first @ b'0'..=b'9', second @ b'0'..=b'9'] = *dice.as_bytes() else { return None };
        return Some(Action::Roll([first - b'0', second - b'0'], played.trim()));
    }
    let mut words = cell.split_whitespace();
    let (word, points) = (words.next()?, words.next().and_then(|it| it.parse::<u16>().ok()));
    keyword(word, points.unwrap_or(0).into()).filter(|it| !matches!(it, Action::Wins(0)))
}
