//! PDN text as tokens. Move numbers and annotations are dropped here.

use crate::records::limits::TAG_BYTES;

const CAPTURES: [char; 5] = ['x', 'X', ':', '×', 'х'];
const DASHES: [char; 4] = ['-', '–', '—', '−'];
/// No board has a longer chain.
const MAX_SQUARES: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    /// A line that begins as a tag with this name does, but is not closed in time.
    BadTag(&'a str),
    Move(Vec<&'a str>),
    /// What ends a game: a result, or `*`.
    End(String),
    /// The FEN of a `/FEN "..."/`.
    SetUp(String),
    Comment(&'a str),
    Open,
    Close,
    Unclosed(char),
    Junk,
}

/// Each token with its text.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = (Token<'_>, &str)> {
    std::iter::from_fn(move || {
        loop {
            let text = Some(rest.trim_start()).filter(|text| !text.is_empty())?;
            let (token, after) = next(text);
            rest = after;
            if let Some(token) = token {
                return Some((token, &text[..text.len() - after.len()]));
            }
        }
    })
}

/// The token that `text` begins with, if it counts, and what follows it.
fn next(text: &str) -> (Option<Token<'_>>, &str) {
    let mut letters = text.chars();
    let (first, after) = (letters.next(), letters.as_str());
    let found = match first {
        Some('%' | ';') => return (None, next_line(text)),
        Some('!' | '?' | '.' | '…' | '+' | '#' | ',') => return (None, after),
        Some('$') => return (None, after_digits(after)),
        Some('(') => Some((Token::Open, after)),
        Some(')') => Some((Token::Close, after)),
        Some('*') => Some((Token::End("*".to_owned()), after)),
        Some('{') => Some(comment(after)),
        Some('[') => match tag(text) {
            Some((name, value, rest)) => Some((Token::Tag(name, value), rest)),
            None => opening(text).map(|(name, _)| (Token::BadTag(name), next_line(text))),
        },
        Some('/') => set_up(after),
        _ if after_digits(text).starts_with(['.', '…']) => return (None, after_digits(text)),
        _ => half_points(text).or_else(|| squares(text)),
    };
    let junk = || (Token::Junk, from(after, char::is_whitespace));
    let (token, rest) = found.unwrap_or_else(junk);
    (Some(token), rest)
}

fn from(text: &str, stop: impl Fn(char) -> bool) -> &str {
    &text[text.find(stop).unwrap_or(text.len())..]
}

fn next_line(text: &str) -> &str {
    from(text, |letter| letter == '\n')
}

fn after_digits(text: &str) -> &str {
    from(text, |letter| !letter.is_ascii_digit())
}

/// A comment that is never closed ends at the next game's tags.
fn comment(text: &str) -> (Token<'_>, &str) {
    for (index, mark) in text.match_indices(['}', '\n']) {
        let rest = &text[index + 1..];
        if mark == "}" {
            return (Token::Comment(&text[..index]), rest);
        }
        if text[..index].ends_with('\n') && tag(rest).is_some() {
            return (Token::Unclosed('{'), rest);
        }
    }
    (Token::Unclosed('{'), &text[text.len()..])
}

/// The name and value of the `[Name "value"]` that `text` begins with, and what follows it.
/// Writers forget to escape quotes, so the value runs to the first one that a `]` follows.
pub fn tag(text: &str) -> Option<(&str, String, &str)> {
    let head = &text[..text.floor_char_boundary(TAG_BYTES.most)];
    let (name, quoted) = opening(head)?;
    let line = quoted.split('\n').next()?.trim_end();
    let (mut value, mut rest) = (String::new(), line.chars());
    let is_curly = rest.next() == Some('“');
    loop {
        let (letter, ahead) = (rest.next()?, rest.as_str());
        match letter {
            // In `"C:\"]` the quote ends the value.
            '\\' if ahead.starts_with(['"', '\\']) && ahead != "\"]" => {
                value.extend(rest.next());
            }
            '”' if !is_curly => value.push(letter),
            '"' | '”' if ahead.trim_start().starts_with(']') => {
                let end = head.len() - quoted.len() + line.len() - ahead.trim_start().len();
                return Some((name, value, &text[end + 1..]));
            }
            _ => value.push(letter),
        }
    }
}

/// The name of the tag that `text` begins with, and the rest from its first quote on.
fn opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let quoted = from(inside, |letter| !letter.is_alphanumeric() && !"_- \t".contains(letter));
    let name = inside[..inside.len() - quoted.len()].trim();
    (!name.is_empty() && quoted.starts_with(['"', '“'])).then_some((name, quoted))
}

fn set_up(text: &str) -> Option<(Token<'_>, &str)> {
    let quoted = text.trim_start().strip_prefix("FEN")?.trim_start().strip_prefix('"')?;
    let (fen, rest) = quoted.split_once('"')?;
    Some((Token::SetUp(fen.to_owned()), rest.trim_start().strip_prefix('/')?))
}

fn half_points(text: &str) -> Option<(Token<'_>, &str)> {
    let half = |text| ["1/2", "½"].into_iter().find_map(|half| str::strip_prefix(text, half));
    let rest = half(half(text)?.trim_start().strip_prefix(DASHES)?.trim_start())?;
    Some((Token::End("1/2-1/2".to_owned()), rest))
}

/// A square's number or name, and what follows it.
fn square(text: &str) -> Option<(&str, &str)> {
    let is_file = |letter: char| letter.is_ascii_alphabetic() && !CAPTURES.contains(&letter);
    let digits = text.strip_prefix(is_file).unwrap_or(text);
    let rest = after_digits(digits);
    (rest.len() < digits.len()).then(|| text.split_at(text.len() - rest.len()))
}

/// A move, or a result that looks like one. Spaces may pad it, as in `1- 7`.
fn squares(text: &str) -> Option<(Token<'_>, &str)> {
    let (first, mut rest) = square(text)?;
    let mut squares = vec![first];
    while squares.len() < MAX_SQUARES {
        let is_link = |letter| CAPTURES.contains(&letter) || DASHES.contains(&letter);
        let linked = rest.trim_start_matches(' ').strip_prefix(is_link).map(str::trim_start);
        // Names need nothing between them: `a3b4`.
        let Some((next, after)) = square(linked.unwrap_or(rest)) else { break };
        squares.push(next);
        rest = after;
    }
    let is_dashed = text[..text.len() - rest.len()].contains(DASHES);
    match *squares {
        [_] => None,
        [left @ "0", right @ ("0" | "1" | "2")]
        | [left @ "1", right @ ("0" | "1")]
        | [left @ "2", right @ "0"]
            if is_dashed =>
        {
            Some((Token::End(format!("{left}-{right}")), rest))
        }
        // A star that touches a move praises it, and does not end the game.
        _ => Some((Token::Move(squares), rest.strip_prefix('*').unwrap_or(rest))),
    }
}
