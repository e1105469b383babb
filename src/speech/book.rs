//! One file of Fluent messages.

use std::fmt;
use std::ops::Range;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource};
use fluent_syntax::ast::{Entry, Pattern, PatternElement};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::language::Language;
use super::noun::Argument;
use crate::text::safe::{harmless, one_line};
use crate::text::{BYTE_ORDER_MARK, MAX_FILE_BYTES, SourceFile, range_of, with_line_feeds};

/// The first line of a file, which gives the version of its format. Without it the version is 1.
pub const HEADING: &str = "### merels words 1";
/// Stands for a text that is yet to be translated.
pub const UNTRANSLATED: &str = "TODO";
/// Fluent's parser recurses for each bracket.
const MAX_BRACKETS: usize = 150;
/// Its rules for plurals cannot take a longer number.
const MAX_DIGITS: usize = 15;
/// Past this many, a message is cut short, since references can multiply its length.
const MAX_LETTERS: usize = 10_000;

pub struct Book {
    pub file: SourceFile,
    bundle: FluentBundle<FluentResource>,
    pub messages: FxHashMap<String, Message>,
    /// The ids of those that are [`UNTRANSLATED`].
    pub waiting: Vec<String>,
    /// What could not be read. The rest of the file still serves.
    pub flaws: Vec<(Range<usize>, Flaw)>,
}

pub struct Message {
    /// Where its id is written.
    pub place: Range<usize>,
    /// What it translates, if a comment above it quotes that.
    pub original: Option<String>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Flaw {
    #[error("{0}")]
    Syntax(String),
    #[error("This file is not saved as UTF-8")]
    NotUtf8,
    #[error("This message is given twice")]
    Repeated,
    #[error("This file is in a later format, or in none")]
    UnknownVersion,
    #[error("This file has more than {1} {0}")]
    TooMany(&'static str, usize),
}

impl fmt::Debug for Book {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Book").field(&self.file.name).finish()
    }
}

impl Book {
    pub fn read(name: String, text: &str, language: &Language) -> Book {
        let text = with_line_feeds(text.trim_start_matches(BYTE_ORDER_MARK)).nfc().collect();
        let mut book = Book {
            file: SourceFile { name, text },
            bundle: FluentBundle::new_concurrent(vec![language.0.clone()]),
            messages: FxHashMap::default(),
            waiting: Vec::new(),
            flaws: Vec::new(),
        };
        book.bundle.set_use_isolating(false);
        match refusal(&book.file.text) {
            Some((at, flaw)) => book.flaws.push((at..at, flaw)),
            None => book.take_messages(),
        }
        book
    }

    /// The text is parsed twice, since a bundle drops comments.
    fn take_messages(&mut self) {
        let text = self.file.text.as_str();
        let (resource, errors) =
            fluent_syntax::parser::parse(text).map_or_else(|both| both, |all| (all, Vec::new()));
        for error in errors {
            let at = text.floor_char_boundary(error.pos.start);
            self.flaws.push((at..at, Flaw::Syntax(error.kind.to_string())));
        }
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            let place = range_of(message.id.name, text);
            if self.messages.contains_key(message.id.name) {
                self.flaws.push((place, Flaw::Repeated));
                continue;
            }
            let elements = message.value.as_ref().map(|value| value.elements.as_slice());
            if let Some([PatternElement::TextElement { value: UNTRANSLATED }]) = elements {
                self.waiting.push(message.id.name.to_owned());
                continue;
            }
            let original = message.comment.and_then(|comment| original_in(&comment.content));
            self.messages.insert(message.id.name.to_owned(), Message { place, original });
        }
        let resource = FluentResource::try_new(text.to_owned()).unwrap_or_else(|(some, _)| some);
        // Its only complaint is of the repeats that were noted above.
        self.bundle.add_resource(resource).ok();
    }

    pub fn has(&self, id: &str) -> bool {
        self.messages.contains_key(id)
    }

    /// Whether it has a message for a text. One that does not say what it translates is taken on
    /// trust only if `is_own`: the text was there when the message was written.
    pub fn translates(&self, id: &str, text: &str, is_own: bool) -> bool {
        let Some(message) = self.messages.get(id) else { return false };
        message.original.as_ref().map_or(is_own, |original| *original == one_line(text))
    }

    /// `None` if there is no such message, or it needs something that it was not given.
    pub fn format(&self, id: &str, arguments: &[(&str, Argument)]) -> Option<String> {
        self.try_format(id, arguments)?.ok()
    }

    /// As [`Book::format`], with the reason why a message that is there cannot be said.
    pub fn try_format(
        &self,
        id: &str,
        arguments: &[(&str, Argument)],
    ) -> Option<Result<String, String>> {
        Some(match self.bundle.get_message(id).filter(|_| self.has(id))?.value() {
            Some(pattern) => self.filled(pattern, arguments),
            None => Err("It has no text".to_owned()),
        })
    }

    /// The attributes of a message, by name.
    pub fn forms(&self, id: &str, arguments: &[(&str, Argument)]) -> Vec<(String, String)> {
        let Some(message) = self.bundle.get_message(id) else { return Vec::new() };
        let forms = message.attributes().filter_map(|form| {
            Some((form.id().to_owned(), self.filled(form.value(), arguments).ok()?))
        });
        forms.collect()
    }

    fn filled(
        &self,
        pattern: &Pattern<&str>,
        arguments: &[(&str, Argument)],
    ) -> Result<String, String> {
        let mut values = FluentArgs::new();
        for (name, argument) in arguments {
            match argument {
                Argument::Text(text) => values.set(*name, text.as_str()),
                Argument::Number(number) => values.set(*name, *number),
                Argument::Noun(noun) => {
                    values.set(*name, noun.word.as_str());
                    for (form, text) in &noun.forms {
                        values.set(format!("{name}-{form}"), text.as_str());
                    }
                }
            }
        }
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(&values), &mut errors);
        match errors.first() {
            Some(FluentError::ResolverError(error)) => Err(error.to_string()),
            Some(error) => Err(error.to_string()),
            None => Ok(harmless(&text).chars().take(MAX_LETTERS).collect()),
        }
    }
}

/// Where, and why, a file is not to be parsed at all.
fn refusal(text: &str) -> Option<(usize, Flaw)> {
    let first = text.lines().next().unwrap_or("").trim_end();
    if first.starts_with(HEADING.trim_end_matches('1')) && first != HEADING {
        return Some((0, Flaw::UnknownVersion));
    }
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        return Some((at, Flaw::NotUtf8));
    }
    if text.len() > MAX_FILE_BYTES {
        return Some((0, Flaw::TooMany("bytes", MAX_FILE_BYTES)));
    }
    // Brackets in quotes close nothing, so a count that went down at them could be fooled.
    let (mut opened, mut digits, mut previous) = (0, 0, '\n');
    for (at, letter) in text.char_indices() {
        let is_new = previous == '\n' && letter.is_ascii_alphabetic() && begins_entry(&text[at..]);
        opened = if is_new { 0 } else { opened + usize::from("{(".contains(letter)) };
        digits = if letter.is_ascii_digit() { digits + 1 } else { 0 };
        previous = letter;
        if opened > MAX_BRACKETS {
            return Some((at, Flaw::TooMany("brackets in one message", MAX_BRACKETS)));
        } else if digits > MAX_DIGITS {
            return Some((at, Flaw::TooMany("digits in a row", MAX_DIGITS)));
        }
    }
    None
}

/// Whether a line is like `name =`, which cannot go on an expression.
fn begins_entry(line: &str) -> bool {
    let rest = line.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || "_-".contains(it));
    rest.trim_start_matches(' ').starts_with('=')
}

/// The text in quotes with which a comment ends. Lines before it are the translator's own.
fn original_in(comment: &[&str]) -> Option<String> {
    let first = comment.iter().position(|line| line.starts_with('"'))?;
    let quoted = one_line(&comment[first..].join(" "));
    Some(one_line(quoted.strip_prefix('"')?.strip_suffix('"')?))
}

/// The comment by which a message says what it translates.
pub fn quoted_original(text: &str) -> String {
    const WIDTH: usize = 98;
    let options = textwrap::Options::new(WIDTH)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let quoted = format!("\"{}\"", one_line(text));
    textwrap::wrap(&quoted, options).iter().map(|line| format!("# {line}\n")).collect()
}

/// A name as Fluent can write it: without accents, and with other letters by their numbers.
pub fn message_id(name: &str) -> String {
    let (mut id, mut previous) = (String::new(), ' ');
    for letter in name.nfd() {
        match letter {
            _ if letter.is_ascii_alphanumeric() || letter == '_' => id.push(letter),
            _ if is_combining_mark(letter) && previous.is_ascii() => continue,
            _ => id += &format!("u{:x}", u32::from(letter)),
        }
        previous = letter;
    }
    if id.starts_with(|first: char| first.is_ascii_alphabetic()) { id } else { format!("u{id}") }
}
