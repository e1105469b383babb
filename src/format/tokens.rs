//! A rule file as a flat list of tokens, comments included. Any text at all has one.

use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    Text,
    LongText,
    Comment,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub start: usize,
    /// The white space before it.
    pub gap: &'t str,
}

pub const BYTE_ORDER_MARK: char = '\u{feff}';
pub const LONG_QUOTE: &str = "\"\"\"";

/// Every word that the grammar mentions. Most of them can be names as well.
pub static KEYWORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let rules = include_str!("../syntax/grammar.pest").lines();
    rules.filter_map(|rule| rule.strip_prefix("kw_")?.split([' ', '=']).next()).collect()
});

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn line_breaks_before(&self) -> usize {
        self.gap.matches('\n').count().max(self.gap.matches('\r').count())
    }

    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut offset) = (Vec::new(), 0);
    loop {
        let rest = text[offset..].trim_start_matches(is_blank);
        let Some(first) = rest.chars().next() else { return tokens };
        let start = text.len() - rest.len();
        let (kind, length) = measure(first, rest);
        tokens.push(Token { kind, text: &rest[..length], start, gap: &text[offset..start] });
        offset = start + length;
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == BYTE_ORDER_MARK
}

/// Outside strings and comments, all else that is not ASCII belongs to a name or is a mistake.
fn is_letter(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || character == '_'
        || !character.is_ascii() && !is_blank(character) && character != '’'
}

/// The kind and length of the token that `rest` begins with.
fn measure(first: char, rest: &str) -> (TokenKind, usize) {
    let until = |stops: &dyn Fn(char) -> bool| rest.find(stops).unwrap_or(rest.len());
    let line = || &rest[..until(&|character| matches!(character, '\n' | '\r'))];
    match first {
        '#' => (TokenKind::Comment, line().trim_end().len()),
        '"' if rest.starts_with(LONG_QUOTE) => {
            let close = rest[LONG_QUOTE.len()..].find(LONG_QUOTE);
            (TokenKind::LongText, close.map_or(rest.len(), |at| at + 2 * LONG_QUOTE.len()))
        }
        '"' => (TokenKind::Text, string_length(rest)),
        '0'..='9' => (TokenKind::Number, until(&|character| !is_letter(character))),
        _ if is_letter(first) => (TokenKind::Word, until(&|character| !is_letter(character))),
        _ => {
            let pairs = ["..", "==", "!=", "<=", ">=", "'s", "’s"];
            let pair = pairs.into_iter().find(|pair| rest.starts_with(pair));
            (TokenKind::Symbol, pair.map_or(first.len_utf8(), str::len))
        }
    }
}

/// A string that is never closed ends with its line.
fn string_length(rest: &str) -> usize {
    let mut escaped = false;
    for (index, character) in rest.char_indices().skip(1) {
        match character {
            '"' if !escaped => return index + 1,
            '\n' => return index,
            _ => escaped = character == '\\' && !escaped,
        }
    }
    rest.len()
}
