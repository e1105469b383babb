//! Writes games as PDN 3.0.

use rustc_hash::FxHashSet;

use super::fen::write_fen;
use super::game_type::{game_type, number};
use super::parse::standard_name;
use super::squares::{abridges, paths};
use super::{OPTIONS_TAG, is_spent};
use crate::board::{Shape, Site};
use crate::records::encoding::is_control;
use crate::records::limits::{Limit, TAG_BYTES, TAGS};
use crate::records::problem::{RecordProblem, quotable};
use crate::records::referee::Refusal;
use crate::records::{Event, Scoresheet, Writer};
use crate::rules::ClauseKind;
use crate::syntax::Diagnostic;
use crate::{Game, Move};

const WIDTH: usize = 79;
/// The tags that every game has, with what they say when nothing is known.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];
/// The types whose results the standard counts in twos.
const TWO_POINT_TYPES: [u32; 2] = [20, 27];

#[derive(Default)]
pub struct PdnWriter;

impl Writer for PdnWriter {
    fn add(&mut self, sheet: &Scoresheet) -> Result<String, Refusal> {
        let (game, rules) = (sheet.game(), sheet.game().rules());
        let captures = rules.clauses.iter().any(|clause| clause.kind == ClauseKind::Capture);
        let is_grid = matches!(rules.board.shape, Shape::Grid { .. });
        if game_type(game).is_none() && (rules.has_dice() || !is_grid || !captures) {
            let problem = unwritable(format!("a game of {}", quotable(game.title())));
            return Err(Diagnostic::new(&problem, None).into());
        }
        let tags = write_tags(&tags(sheet), "")
            .map_err(|what| Diagnostic::new(&unwritable(what), None))?;
        Ok(format!("{tags}\n{}\n\n", wrap(&words(sheet)?)))
    }
}

fn unwritable(what: String) -> RecordProblem {
    RecordProblem::Unwritable { format: "PDN", what }
}

/// A line for each tag, after a margin. Fails with what a reader would find too much.
pub fn write_tags(tags: &[(impl AsRef<str>, String)], margin: &str) -> Result<String, String> {
    let within = |limit: Limit, count| {
        limit.admits(count).map_err(|_| format!("more than {} {}", limit.most, limit.what))
    };
    within(TAGS, tags.len())?;
    let lines = tags.iter().map(|(name, value)| {
        let value = value.replace(is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
        let tag = format!("[{} \"{value}\"]", name.as_ref());
        within(TAG_BYTES, tag.len()).map(|()| format!("{margin}{tag}\n"))
    });
    lines.collect()
}

fn tags(sheet: &Scoresheet) -> Vec<(&str, String)> {
    let (game, record) = (sheet.game(), &sheet.record);
    let roster = ROSTER.map(|(name, unknown)| (name, record.note(name).unwrap_or(unknown).into()));
    let settings: Vec<_> =
        record.settings.iter().map(|(name, it)| format!("{name}={it}")).collect();
    let mut tags = Vec::from(roster);
    tags.push(("Result", result(sheet).to_owned()));
    tags.push(
        game_type(game).map_or(("Variant", game.title().into()), |it| ("GameType", it.into())),
    );
    tags.extend((!settings.is_empty()).then(|| (OPTIONS_TAG, settings.join(", "))));
    tags.extend(
        record.start.as_ref().map(|_| ("FEN", write_fen(game.rules(), sheet.start.state()))),
    );
    let is_tag = |name: &str| {
        name.starts_with(|letter: char| letter.is_ascii_uppercase())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    // To a reader, a second tag of one name begins another game.
    let key = |name: &str| standard_name(name).to_ascii_lowercase();
    let mut used: FxHashSet<String> = tags.iter().map(|(name, _)| key(name)).collect();
    let others = (record.notes.iter())
        .filter(|(name, _)| is_tag(name) && !is_spent(name) && used.insert(key(name)));
    tags.extend(others.map(|(name, value)| (name.as_str(), value.clone())));
    tags
}

fn result(sheet: &Scoresheet) -> &'static str {
    let game = sheet.game();
    let in_twos = game_type(game).and_then(number).is_some_and(|it| TWO_POINT_TYPES.contains(&it));
    let [won, lost, drawn] =
        if in_twos { ["2-0", "0-2", "1-1"] } else { ["1-0", "0-1", "1/2-1/2"] };
    match sheet.result().map(|outcome| outcome.winner) {
        Some(Some(winner)) if winner == game.players()[game.rules().first] => won,
        Some(Some(_)) => lost,
        Some(None) => drawn,
        None => "*",
    }
}

/// The pieces of the move text, between which a line may break.
fn words(sheet: &Scoresheet) -> Result<Vec<String>, Refusal> {
    let (game, rules) = (sheet.game(), sheet.game().rules());
    let (mut words, mut turn) = (comment_words(&sheet.record.comments), 0);
    sheet.revisit(|entry, before, after| {
        match (&entry.event, &after.last) {
            (Event::Move { .. }, Some(played)) => {
                let text = write_move(game, before, played)
                    .ok_or_else(|| unwritable(format!("the move `{played}`")))?;
                let opens = rules.turn(before) == rules.first;
                let dots = if opens { Some(".") } else { (turn == 0).then_some("...") };
                turn += usize::from(dots.is_some());
                words.push(dots.map_or(text.clone(), |dots| format!("{turn}{dots} {text}")));
            }
            (Event::SetUp { .. }, _) => {
                words.push(format!("/FEN \"{}\"/", write_fen(rules, after.position.state())));
            }
            _ => {}
        }
        words.extend(comment_words(&entry.comments));
        Ok(())
    })?;
    words.push("*".to_owned());
    Ok(words)
}

fn comment_words(comments: &[String]) -> Vec<String> {
    let braced = comments.iter().map(|it| format!("{{{}}}", it.replace('}', ")")));
    braced.flat_map(|it| it.split_whitespace().map(str::to_owned).collect::<Vec<_>>()).collect()
}

/// A move by its ends if no other has them, and else by all its squares.
fn write_move(game: &Game, before: &[u64], played: &Move) -> Option<String> {
    let (rules, choices) = (game.rules(), game.engine().choices(before).ok()?);
    let (own, others): (Vec<_>, Vec<_>) =
        choices.moves.iter().partition(|choice| choice.state == *played.state());
    // Where a king flies straight on, the standard names the square just behind the piece taken.
    let reach = |hop: &[Site]| {
        let apart = |numbers: &[usize]| numbers[hop[0]].abs_diff(numbers[hop[1]]);
        apart(&rules.board.ranks.numbers[0]) + apart(&rules.board.files.numbers[0])
    };
    let full = paths(rules, &choices, own.first()?)
        .min_by_key(|path| path.windows(2).map(reach).collect::<Vec<_>>())?;
    let ends = vec![*full.first()?, *full.last()?];
    let rivals = || others.iter().flat_map(|other| paths(rules, &choices, other));
    if rivals().any(|path| path == full) {
        return None;
    }
    let sites = if rivals().any(|path| abridges(&ends, &path)) { full } else { ends };
    let captures =
        played.steps().iter().any(|it| rules.clauses[it.clause].kind == ClauseKind::Capture);
    let names: Vec<String> = sites.iter().map(|&site| rules.board.spoken_name(site, 0)).collect();
    Some(names.join(if captures { "x" } else { "-" }))
}

fn wrap(words: &[String]) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for word in words {
        let length = word.chars().count();
        if width > 0 {
            let fits = width + 1 + length <= WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            width = if fits { width + 1 } else { 0 };
        }
        text += word;
        width += length;
    }
    text
}
