//! Bytes to text, as other programs and systems save it.

use crate::syntax::{self, wording::visible};

/// What Windows-1252 has in place of Latin-1's control characters, from 0x80 on.
const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Reads what a rule file may be in, or else Windows-1252. Every line ends in `\n`, and no other
/// control character but a tab is left.
pub fn decode(bytes: &[u8]) -> String {
    let may_be_wide = bytes.contains(&0) || matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let text = match may_be_wide {
        true => syntax::decode(bytes),
        // Collections are joined from many sources, so each line has its own encoding.
        false => bytes.split_inclusive(|&byte| byte == b'\n').map(narrow).collect(),
    };
    let shown = |letter: char| match letter {
        '\n' | '\r' => Some('\n'),
        '\t' => Some('\t'),
        // A byte order mark, a space of no width, and the mark with which DOS ends a file.
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        _ if letter.is_whitespace() => Some(' '),
        _ if is_control(letter) => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(letter),
    };
    text.replace("\r\n", "\n").chars().filter_map(shown).collect()
}

fn narrow(line: &[u8]) -> String {
    let letter = |&byte: &u8| match byte {
        0x80..0xa0 => WINDOWS.chars().nth(usize::from(byte - 0x80)).unwrap_or(byte.into()),
        _ => byte.into(),
    };
    str::from_utf8(line).map_or_else(|_| line.iter().map(letter).collect(), str::to_owned)
}

/// Whether a character cannot stand as it is within a line of a file.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || visible(letter) != letter
}

/// Whether decoded text came from no text at all. A game that begins with a tag is given the
/// benefit of the doubt, since a careless copy can have lost every letter of its names.
pub fn is_binary(text: &str) -> bool {
    const SAMPLE: usize = 4096;
    let lost = text.chars().take(SAMPLE).filter(|&it| it == char::REPLACEMENT_CHARACTER).count();
    lost > SAMPLE / 16 && !text.trim_start().starts_with(['[', ';'])
}
