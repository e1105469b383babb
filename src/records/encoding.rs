//! Bytes to text, as other programs and systems save it.

/// Reads UTF-8, UTF-16 with its mark, or else Latin-1. Every line ends in `\n`, and no other
/// control character but a tab is left, so any part of the text is safe to show.
pub fn decode(bytes: &[u8]) -> String {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        // Collections are joined from many sources, so each line has its own encoding.
        _ => bytes.split_inclusive(|&byte| byte == b'\n').map(narrow).collect(),
    };
    let shown = |letter: char| match letter {
        '\n' | '\r' => Some('\n'),
        '\t' => Some('\t'),
        // A byte order mark, a space of no width, and the mark with which DOS ends a file.
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        _ if letter.is_whitespace() => Some(' '),
        _ if letter.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(letter),
    };
    text.replace("\r\n", "\n").chars().filter_map(shown).collect()
}

fn narrow(line: &[u8]) -> String {
    let latin = |_| line.iter().copied().map(char::from).collect();
    str::from_utf8(line).map_or_else(latin, str::to_owned)
}
