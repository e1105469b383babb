//! Tokens to games: their tags, their main lines and all that is said about them.

use super::between::{Moves, after_late_comments, aside, is_language};
use super::tags::standard_name;
use super::tokens::{Token, Tokens};
use crate::records::limits::{COMMENTS, MOVES, TAG_BYTES, TAGS};
use crate::records::problem::{RecordProblem, span_of};
use crate::records::record::is_blank;
use crate::text::{Diagnostic, Span};

pub struct Tag<'a> {
    pub name: &'a str,
    pub value: String,
    pub span: Span,
}

/// One game as it is written.
#[derive(Default)]
pub struct Written<'a> {
    /// Where its text begins, with any title.
    pub start: usize,
    /// Its first token after that.
    pub span: Span,
    pub tags: Vec<Tag<'a>>,
    /// All but its tags, numbers and terminator, up to any damage.
    pub line: Vec<(Token<'a>, &'a str)>,
    pub end: Option<(String, Span)>,
    /// The first thing that could not be read.
    pub damage: Option<Diagnostic>,
    /// How many moves it has, as far as can be told without its rules.
    moves: usize,
    /// How many of `line` are remarks.
    remarks: usize,
}

impl<'a> Written<'a> {
    pub fn tag(&self, name: &str) -> Option<&Tag<'a>> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// The tag, if it says something.
    pub fn filled(&self, name: &str) -> Option<&Tag<'a>> {
        self.tag(name).filter(|tag| !is_blank(&tag.value))
    }

    /// The squares of the first move from an index of the line on, unless a setup comes first.
    pub fn next_move(&self, index: usize) -> Option<&[&'a str]> {
        match self.line[index..].iter().find(|(token, _)| is_play(token))? {
            (Token::Move(squares), _) => Some(squares),
            _ => None,
        }
    }

    fn spoil(&mut self, problem: RecordProblem, span: Span) {
        self.damage.get_or_insert_with(|| Diagnostic::new(&problem, span));
    }

    fn add_tag(&mut self, name: &'a str, value: String, span: Span) {
        match TAGS.admits(self.tags.len() + 1) {
            Ok(()) => self.tags.push(Tag { name: standard_name(name), value, span }),
            Err(problem) => self.spoil(problem, span),
        }
    }

    fn add_to_line(&mut self, token: Token<'a>, part: &'a str, span: Span) {
        if self.damage.is_some() || token == Token::Remark("*") {
            return;
        }
        self.remarks += usize::from(!is_play(&token));
        self.line.push((token, part));
        let fits = MOVES.admits(self.line.len() - self.remarks).and(COMMENTS.admits(self.remarks));
        if let Err(problem) = fits {
            self.line.clear();
            self.spoil(problem, span);
        }
    }

    /// Whether a tag with this name belongs to the next game.
    fn ends_before(&self, name: &str) -> bool {
        let is_repeat = self.tag(standard_name(name)).is_some();
        let has_begun = self.damage.is_some() || self.line.len() > self.remarks;
        self.moves > 0 || is_repeat || self.tags.is_empty() && has_begun
    }
}

/// Whether a token of a game's line changes the position, or is meant to.
pub fn is_play(token: &Token) -> bool {
    matches!(token, Token::Move(_) | Token::Word | Token::Close | Token::SetUp(_))
}

pub fn games(text: &str, moves: Moves) -> impl Iterator<Item = Written<'_>> {
    let mut parser = Parser { text, tokens: Tokens { rest: text }, moves };
    std::iter::from_fn(move || parser.game())
}

struct Parser<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    moves: Moves,
}

impl<'a> Parser<'a> {
    fn game(&mut self) -> Option<Written<'a>> {
        let start = self.text.len() - self.tokens.rest.trim_start().len();
        let mut game = Written { start, ..Written::default() };
        self.asides(&mut game, 0);
        game.span = span_of(self.tokens.clone().next()?.1, self.text);
        self.body(&mut game);
        self.asides(&mut game, after_late_comments(self.tokens, self.moves));
        Some(game)
    }

    /// Gives a game what stands between games, until only so much text is left.
    fn asides(&mut self, game: &mut Written<'a>, left: usize) {
        while self.tokens.rest.len() > left
            && let Some((token, part)) = aside(&mut self.tokens, self.moves)
        {
            game.add_to_line(token, part, span_of(part, self.text));
        }
    }

    fn body(&mut self, game: &mut Written<'a>) {
        let (mut is_numbered, mut after_move) = (false, false);
        let mut result = String::new();
        loop {
            let before = self.tokens;
            let Some((token, part)) =
                self.stated_result(&result).or_else(|| self.tokens.next_whole())
            else {
                return;
            };
            let span = span_of(part, self.text);
            let gap = &before.rest[..before.rest.len() - before.ahead().len()];
            let touches_move = after_move && gap.is_empty();
            let stands_apart = gap.matches('\n').count() > 1;
            after_move = matches!(token, Token::Move(_));
            match token {
                Token::Tag(name, _) | Token::BadTag(name) if game.ends_before(name) => {
                    return self.tokens = before;
                }
                // A game with no terminator ends before the next one's first move, or its title.
                Token::Number if stands_apart && game.moves > 1 && part == "1." => {
                    return self.tokens = before;
                }
                Token::Word if stands_apart && game.moves > 0 && self.is_title(part, before) => {
                    return self.tokens = before;
                }
                Token::Number => is_numbered = true,
                Token::Tag(name, value) => {
                    if standard_name(name).eq_ignore_ascii_case("Result") {
                        result = value.trim().to_owned();
                    }
                    game.add_tag(name, value, span);
                }
                Token::BadTag(name) => {
                    game.add_tag(name, String::new(), span);
                    let too_long = TAG_BYTES.admits(part.len()).err();
                    game.spoil(too_long.unwrap_or(RecordProblem::Unclosed('[')), span);
                }
                Token::Unclosed(mark) => {
                    game.spoil(RecordProblem::Unclosed(mark), Span { end: span.start + 1, ..span });
                }
                // A star that touches a move praises it, if the game goes on.
                Token::End(_) if part == "*" && touches_move && !is_at_end(self.tokens) => {
                    game.add_to_line(Token::Annotation, part, span);
                }
                Token::End(result) => return game.end = Some((result, span)),
                token => {
                    let is_listed = is_numbered || self.moves == Moves::AnyWords;
                    game.moves += usize::from(after_move || token == Token::Word && is_listed);
                    game.add_to_line(token, part, span);
                }
            }
        }
    }

    fn is_title(&self, word: &str, from_word: Tokens) -> bool {
        self.moves == Moves::Squares && is_language(word) && is_at_end(from_word)
    }

    /// Takes the value of the `Result` tag if it stands last in the game, though it may look like a
    /// move, as `2-8` does.
    fn stated_result(&mut self, result: &str) -> Option<(Token<'a>, &'a str)> {
        let text = self.tokens.ahead();
        let rest = text.strip_prefix(result).filter(|_| result.contains('-'))?;
        let (after, part) = (Tokens { rest }, &text[..result.len()]);
        is_at_end(after).then(|| {
            self.tokens = after;
            (Token::End(result.to_owned()), part)
        })
    }
}

/// Whether nothing more of a game follows, but comments and words.
fn is_at_end(mut tokens: Tokens) -> bool {
    let is_comment = |token: &Token| matches!(token, Token::Comment(_) | Token::Remark(_));
    loop {
        let (mut after, is_new_line) =
            (tokens, tokens.rest.trim_start_matches(' ').starts_with('\n'));
        match after.next() {
            None | Some((Token::Tag(..) | Token::BadTag(_), _)) | Some((Token::Number, "1.")) => {
                return true;
            }
            Some((token, _)) if is_comment(&token) => tokens = after,
            Some((Token::Word, _))
                if is_new_line && aside(&mut tokens, Moves::Squares).is_some() => {}
            Some(_) => return false,
        }
    }
}
