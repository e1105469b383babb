//! A rule file's own words, made fit to print.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The widest that a line of output may be.
pub const COLUMNS: usize = 80;

/// One line with nothing that a terminal would obey, or that XML forbids.
pub fn printable(text: &str) -> String {
    let is_unsafe = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(is_unsafe, "?")
}

/// The text cut to at most `width` columns, with dots where something is missing.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = "..".len();
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used <= width
    };
    text.chars().take_while(fits).chain("..".chars()).collect()
}

/// Lines of at most `width` columns, broken between words.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(&printable(text), width).into_iter().map(String::from).collect()
}

/// The text with spaces after it, to fill `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}
