//! Lays a rule file out in the standard way.
//!
//! Only white space changes. The author chooses where lines break, and the formatter chooses the
//! indentation and the spaces between tokens.

mod layout;
mod outline;
mod tokens;

pub use outline::Outline;
use tokens::BYTE_ORDER_MARK;
#[cfg(test)]
pub use tokens::KEYWORDS;
pub use tokens::{Token, TokenKind, tokenize};

use crate::syntax::ast::File;
use crate::syntax::{Diagnostic, parse, with_line_feeds};

pub enum Refusal {
    Syntax(Vec<Diagnostic>),
    /// The new layout would not parse to the same tree, which would be a fault of the formatter.
    WouldChange,
}

/// The same rules in the standard layout. Lines end as the file's first line does, and a
/// byte-order mark stays.
pub fn format(text: &str) -> Result<String, Refusal> {
    let text = &with_line_feeds(text);
    let (file, errors) = parse(text, 0);
    if errors.iter().any(Diagnostic::is_error) {
        return Err(Refusal::Syntax(errors));
    }
    let tokens = tokenize(text);
    let crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let newline = if crlf { "\r\n" } else { "\n" };
    let mark = text.get(..BYTE_ORDER_MARK.len_utf8()).filter(|it| it.starts_with(BYTE_ORDER_MARK));
    let body = layout::lay_out(&tokens, &Outline::new(&file, &tokens), newline);
    let formatted = [mark.unwrap_or(""), &body].concat();
    let (reread, errors) = parse(&formatted, 0);
    if errors.iter().any(Diagnostic::is_error)
        || meaning(&reread, &formatted) != meaning(&file, text)
    {
        return Err(Refusal::WouldChange);
    }
    Ok(formatted)
}

/// The whole tree but its spans, and the words of each comment. Going by the tree's debug form
/// leaves no field to be forgotten.
fn meaning<'t>(file: &File, text: &'t str) -> (String, Vec<&'t str>) {
    let comments = file.comments.iter().filter_map(|span| text.get(span.start..span.end));
    let tree = format!("{file:?}");
    let parts = tree.split("Span {");
    let tree = parts.map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    (tree.collect(), comments.flat_map(str::split_whitespace).collect())
}
