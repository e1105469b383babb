//! Runs the grammar over a file, a declaration at a time, so that one mistake hides no other.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::ast::File;
use super::declarations::declaration;
use super::problem::SyntaxProblem;
use super::tree::{Built, Node};
use super::{Diagnostic, FileId, Span, nearest};

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

/// Past this many, further syntax errors are noise.
const MAX_ERRORS: usize = 50;

/// The declarations that could be read, and an error for each that could not.
pub fn parse(text: &str, id: FileId) -> (File, Vec<Diagnostic>) {
    let (mut file, mut errors) = (File::default(), Vec::new());
    let mut offset = 0;
    while errors.len() < MAX_ERRORS {
        offset =
            skip_blanks(text, Span { file: id, start: offset, end: offset }, &mut file.comments);
        if offset == text.len() {
            break;
        }
        let rest = Span { file: id, start: offset, end: text.len() };
        match read_declaration(text, rest, &mut file) {
            Ok(end) => offset = end,
            Err(error) => {
                let failed_at = error.span.map_or(offset, |span| span.start);
                let resume = next_declaration(text, offset, failed_at);
                file.unreadable.extend(leading_words(&text[offset..resume]));
                errors.push(*error);
                offset = resume;
            }
        }
    }
    (file, errors)
}

fn skip_blanks(text: &str, at: Span, comments: &mut Vec<Span>) -> usize {
    let mut start = at.start;
    loop {
        start = text.len() - text[start..].trim_start().len();
        if !text[start..].starts_with('#') {
            return start;
        }
        let end = text[start..].find(['\n', '\r']).map_or(text.len(), |length| start + length);
        comments.push(Span { start, end, ..at });
        start = end;
    }
}

/// Adds the declaration at the start of `rest` to `file`, and returns where it ends.
fn read_declaration(text: &str, rest: Span, file: &mut File) -> Built<usize> {
    let input = &text[rest.start..];
    let mut pairs = Grammar::parse(Rule::item, input).or_else(|error| {
        // What is wrong at the start of a later line belongs to the next declaration.
        let lenient = input[..error_offset(&error)]
            .ends_with('\n')
            .then(|| Grammar::parse(Rule::lenient_item, input).ok());
        lenient.flatten().ok_or_else(|| Box::new(unexpected(&error, input, rest)))
    })?;
    let mut comments = Vec::new();
    let node =
        Node::new(pairs.next().expect("a parse yields its rule"), rest, 0, &mut comments)?.next();
    let span = node.span;
    file.declarations.push(declaration(node)?);
    file.comments.extend(comments.into_iter().filter(|comment| comment.start < span.end));
    Ok(span.end)
}

fn error_offset(error: &Error<Rule>) -> usize {
    match error.location {
        InputLocation::Pos(start) | InputLocation::Span((start, _)) => start,
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn unexpected(error: &Error<Rule>, input: &str, rest: Span) -> Diagnostic {
    let offset = error_offset(error);
    let ahead = &input[offset..];
    let word_length = ahead.find(|character| !is_letter(character)).unwrap_or(ahead.len());
    let token = &ahead[..word_length.max(ahead.chars().next().map_or(0, char::len_utf8))];
    let span = Span { start: rest.start + offset, end: rest.start + offset + token.len(), ..rest };
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        return Diagnostic::new(&SyntaxProblem::TooDeep, span);
    };
    let keywords: Vec<String> = positives
        .iter()
        .filter_map(|rule| Some(format!("{rule:?}").strip_prefix("kw_")?.to_owned()))
        .collect();
    let mut expected: Vec<String> = positives.iter().map(|&rule| describe(rule)).collect();
    expected.sort();
    expected.dedup();
    let found = if token.is_empty() {
        "the end of the file".to_owned()
    } else {
        format!("`{}`", token.escape_debug())
    };
    Diagnostic::new(&SyntaxProblem::Unexpected { found, expected: expected.join(", ") }, span)
        .suggesting(nearest(token, keywords).filter(|_| word_length > 0))
}

/// What a rule of the grammar is to an author.
fn describe(rule: Rule) -> String {
    if let Some(keyword) = format!("{rule:?}").strip_prefix("kw_") {
        return format!("`{keyword}`");
    }
    match rule {
        Rule::name => "a name",
        Rule::number | Rule::signed_number | Rule::decimal => "a number",
        Rule::string | Rule::long_string => "text in quotes",
        Rule::open_brace | Rule::plan => "`{`",
        Rule::close_brace => "`}`",
        Rule::open_paren => "`(`",
        Rule::close_paren => "`)`",
        Rule::open_bracket => "`[`",
        Rule::close_bracket => "`]`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::equals => "`=`",
        Rule::dots => "`..`",
        Rule::EOI => "the end of the file",
        Rule::equal
        | Rule::unequal
        | Rule::less
        | Rule::at_most
        | Rule::greater
        | Rule::at_least => "a comparison",
        Rule::plus | Rule::minus | Rule::times | Rule::slash => "arithmetic",
        Rule::item => "a declaration such as `move` or `let`",
        Rule::pattern => "the name of a move",
        _ => "a value",
    }
    .to_owned()
}

/// The first line after `start`, and not before the error, that begins with a word in the margin.
fn next_declaration(text: &str, start: usize, failed_at: usize) -> usize {
    let line_starts = text[start..].match_indices('\n').map(|(index, _)| start + index + 1);
    let mut candidates = line_starts
        .filter(|&line| line >= failed_at && text[line..].starts_with(char::is_alphabetic));
    candidates.next().unwrap_or(text.len())
}

/// A declaration's name is among its first few words.
fn leading_words(declaration: &str) -> impl Iterator<Item = String> {
    let head = declaration.split(['"', '=', '{', ':', '\n']).next().unwrap_or("");
    head.split(|character| !is_letter(character))
        .filter(|word| !word.is_empty())
        .take(4)
        .map(str::to_owned)
}
