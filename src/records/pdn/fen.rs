//! Positions in PDN's form: `W:W31,K29,40-45:B1-5`.

use super::squares::{colours, site};
use super::tokens::tag;
use crate::Game;
use crate::board::{Side, Site};
use crate::records::problem::{RecordProblem, quotable};
use crate::rules::{KindId, Rules};

const COLOURS: [char; 2] = ['W', 'B'];

/// The kind that a `K` stands for. Any other piece is of the first kind.
fn king(rules: &Rules) -> Option<KindId> {
    let named = rules.kinds.iter().position(|kind| kind.name == "king");
    named.or((rules.kinds.len() > 1).then_some(1))
}

/// A FEN, bare or in its tag, as fields of our own form. `None` if the text is nothing like one.
pub fn read_fen(game: &Game, text: &str) -> Option<Result<String, RecordProblem>> {
    let fen = tag(text.trim()).map_or_else(|| text.to_owned(), |(_, value, _)| value);
    let (turn, _) = fen.trim().trim_matches('"').split_once(':')?;
    let is_fen = matches!(turn.trim(), "W" | "B" | "w" | "b" | "?");
    is_fen.then(|| fields(game, fen.trim().trim_matches('"')))
}

pub fn fields(game: &Game, fen: &str) -> Result<String, RecordProblem> {
    translate(game.rules(), fen).map_err(|reason| RecordProblem::BadPosition {
        format: "FEN",
        title: quotable(game.title()),
        reason,
    })
}

fn translate(rules: &Rules, fen: &str) -> Result<String, String> {
    let fen: String = fen.trim().trim_end_matches('.').split_whitespace().collect();
    let side = |text: &str| {
        let colour = COLOURS.iter().position(|it| text.to_ascii_uppercase().starts_with(*it));
        colour.map(|colour| colours(rules)[colour])
    };
    let (turn, lists) = fen.split_once(':').ok_or("Write it as in `W:W31,K32:B1-5`")?;
    let turn = side(turn).filter(|_| turn.len() == 1).or((turn == "?").then_some(rules.first));
    let turn = turn.ok_or("It must begin with W, B or ?, for the player to move")?;
    let (mut pieces, mut taken) = ([String::new(), String::new()], vec![false; rules.board.len()]);
    // Some programs add counts of moves, as in `:H0:F1`.
    for list in lists.split(':').filter(|list| !list.is_empty() && !list.starts_with(['H', 'F'])) {
        let owner = side(list).ok_or("Each list of squares must begin with W or B")?;
        for item in list[1..].split(',').filter(|item| !item.is_empty()) {
            let (kind, sites) = read_item(rules, item)?;
            for site in sites {
                if std::mem::replace(&mut taken[site], true) {
                    return Err(format!("`{}` puts a second piece on a square", quotable(item)));
                }
                pieces[owner] += &format!(" {}@{}", kind, rules.board.name(site, owner));
            }
        }
    }
    let [first, second] = &rules.players;
    Ok(format!("{first}:{}; {second}:{}; turn: {}", pieces[0], pieces[1], rules.players[turn]))
}

/// The kind and the sites of `31`, `Kc3` or `1-20`.
fn read_item<'r>(rules: &'r Rules, item: &str) -> Result<(&'r str, Vec<Site>), String> {
    let squares = item.strip_prefix(['K', 'k']).unwrap_or(item);
    let kind = if squares == item { Some(0) } else { king(rules) };
    let kind = kind.and_then(|kind| rules.kinds.get(kind)).ok_or("The game has no kings")?;
    let sites: Option<Vec<Site>> = match squares.split_once('-') {
        Some((low, high)) => {
            low.parse::<u16>().ok().zip(high.parse().ok()).and_then(|(low, high)| {
                (low..=high).map(|number| site(&rules.board, &number.to_string())).collect()
            })
        }
        None => site(&rules.board, squares).map(|site| vec![site]),
    };
    let sites = sites.filter(|sites| !sites.is_empty());
    Ok((&kind.name, sites.ok_or_else(|| format!("The board has no square `{}`", quotable(item)))?))
}

pub fn write_fen(rules: &Rules, state: &[u64]) -> String {
    let (board, sides) = (&rules.board, colours(rules));
    let mut sites: Vec<Site> = (0..board.len()).collect();
    sites.sort_by_key(|&site| board.numbering.as_ref().map(|scale| scale.numbers[0][site]));
    let list = |side: Side| {
        let pieces = sites.iter().filter_map(|&site| {
            let (_, kind, _) = rules.pieces_on(state, site).find(|(owner, ..)| *owner == side)?;
            let crown = if Some(kind) == king(rules) { "K" } else { "" };
            Some(format!("{crown}{}", board.spoken_name(site, 0)))
        });
        pieces.collect::<Vec<_>>().join(",")
    };
    let turn = COLOURS[usize::from(rules.turn(state) != sides[0])];
    format!("{turn}:W{}:B{}", list(sides[0]), list(sides[1]))
}
