//! Tokens to games: their tags and main lines. Variations are passed over.

use super::tokens::{Token, tokens};
use crate::records::limits::{COMMENTS, MOVES, TAG_BYTES, TAGS};
use crate::records::problem::{RecordProblem, quotable, span_of};
use crate::syntax::{Diagnostic, Span};

/// Tags in other languages, by the names that the standard gives them.
const TRANSLATIONS: [(&str, &str); 4] =
    [("Bianco", "White"), ("Nero", "Black"), ("Risultato", "Result"), ("Evento", "Event")];

pub struct Tag<'a> {
    pub name: &'a str,
    pub value: String,
    pub span: Span,
}

/// One game as it is written.
#[derive(Default)]
pub struct Written<'a> {
    /// Its first token.
    pub span: Span,
    pub tags: Vec<Tag<'a>>,
    /// Moves, comments and setups, up to any damage.
    pub line: Vec<(Token<'a>, &'a str)>,
    pub end: Option<(String, Span)>,
    /// The first thing that could not be read.
    pub damage: Option<Diagnostic>,
    has_moves: bool,
    /// How many of `line` are comments.
    comments: usize,
}

impl<'a> Written<'a> {
    pub fn tag(&self, name: &str) -> Option<&Tag<'a>> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// The tag, if it says something.
    pub fn filled(&self, name: &str) -> Option<&Tag<'a>> {
        self.tag(name).filter(|tag| !matches!(tag.value.trim(), "" | "?"))
    }

    fn spoil(&mut self, problem: impl FnOnce() -> RecordProblem, span: Span) {
        self.damage.get_or_insert_with(|| Diagnostic::new(&problem(), span));
    }

    fn add_tag(&mut self, name: &'a str, value: String, span: Span) {
        match TAGS.admits(self.tags.len() + 1) {
            Ok(()) => self.tags.push(Tag { name: standard_name(name), value, span }),
            Err(problem) => self.spoil(|| problem, span),
        }
    }

    fn add_to_line(&mut self, token: Token<'a>, part: &'a str, span: Span) {
        self.comments += usize::from(matches!(token, Token::Comment(_)));
        self.line.push((token, part));
        let fits =
            MOVES.admits(self.line.len() - self.comments).and(COMMENTS.admits(self.comments));
        if let Err(problem) = fits {
            self.line.clear();
            self.spoil(|| problem, span);
        }
    }

    /// Words and comments between games, such as a title, are no game.
    fn is_game(&self) -> bool {
        let is_set_up = |(token, _): &(Token, _)| matches!(token, Token::SetUp(_));
        self.has_moves || !self.tags.is_empty() || self.line.iter().any(is_set_up)
    }

    fn ends_before(&self, token: &Token) -> bool {
        let (Token::Tag(name, _) | Token::BadTag(name)) = token else { return false };
        let is_repeat = self.tag(standard_name(name)).is_some();
        self.has_moves || is_repeat || self.tags.is_empty() && self.damage.is_some()
    }
}

pub fn standard_name(name: &str) -> &str {
    TRANSLATIONS.iter().find(|(other, _)| *other == name).map_or(name, |(_, standard)| standard)
}

pub fn games(text: &str) -> impl Iterator<Item = Written<'_>> {
    let mut tokens = tokens(text).peekable();
    let next_game = move || {
        let mut game = Written { span: span_of(tokens.peek()?.1, text), ..Written::default() };
        // The depth of variations, and where the outermost began.
        let (mut depth, mut opened) = (0_usize, Span::default());
        while let Some((token, part)) = tokens.next_if(|(token, _)| !game.ends_before(token)) {
            let span = span_of(part, text);
            game.has_moves |= matches!(token, Token::Move(_));
            match token {
                Token::Open if depth == 0 => (depth, opened) = (1, span),
                Token::Open => depth += 1,
                Token::Close if depth > 0 => depth -= 1,
                Token::Unclosed(mark) => {
                    game.spoil(
                        || RecordProblem::Unclosed(mark),
                        Span { end: span.start + 1, ..span },
                    );
                }
                Token::End(result) if depth == 0 || text[span.end..].starts_with("\n\n") => {
                    game.end = Some((result, span));
                    break;
                }
                _ if depth > 0 => {}
                Token::Tag(name, value) => game.add_tag(name, value, span),
                Token::BadTag(name) => {
                    game.add_tag(name, String::new(), span);
                    let too_long = TAG_BYTES.admits(part.len()).err();
                    game.spoil(|| too_long.unwrap_or(RecordProblem::Unclosed('[')), span);
                }
                Token::Junk | Token::Close => {
                    let expected =
                        "a move such as `32-28`, a result, or a tag such as `[Round \"1\"]`";
                    game.spoil(
                        || RecordProblem::Unreadable { text: quotable(part), expected },
                        span,
                    );
                }
                _ if game.damage.is_none() => game.add_to_line(token, part, span),
                _ => {}
            }
        }
        if depth > 0 {
            game.spoil(|| RecordProblem::Unclosed('('), opened);
        }
        Some(game)
    };
    std::iter::from_fn(next_game).filter(Written::is_game)
}
