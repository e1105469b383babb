//! Changes text a word or a line at a time, which keeps more of its shape than changing bytes.

use merels::internals::Random;

/// Words that can stand for one another in a rule file, at least sometimes.
const SWAPS: [&str; 14] = [
    "mine enemy occupied empty board none adjacent(mine) row(2,mine) last.to hand",
    "and or except else on in where",
    "then or else",
    "next ray first",
    "forward backward diagonal orthogonal directions sideways onward left",
    "try maybe repeat",
    "most least sum",
    "any no not both either",
    "== != < >= > <=",
    "+ - * / mod",
    "from over to",
    "my opponent's white's",
    "man king",
    "move capture effect",
];

const NUMBERS: &str = "0 1 2 3 4 7 12 25 64 255 256 1023 65535 1000000000 2147483648 \
    18446744073709551616";

const MARKS: [&str; 20] = [
    "é", "名", "İ", "ß", "\u{301}", "\u{1b}", "\u{202e}", "\"", "\\", "\n", "(", ")", "{", "[",
    "*", "<", "&", ":", ";", "/",
];

/// Runs of letters, runs of signs, and every other character by itself.
fn pieces(text: &str) -> Vec<&str> {
    let class = |letter: char| match letter {
        _ if letter.is_alphanumeric() || "_'".contains(letter) => Some(0),
        _ if "=<>!".contains(letter) => Some(1),
        _ => None,
    };
    let letters: Vec<(usize, char)> = text.char_indices().collect();
    let runs =
        letters.chunk_by(|one, next| class(one.1).is_some() && class(one.1) == class(next.1));
    let span =
        |run: &[(usize, char)]| run.iter().map(|(_, letter)| letter.len_utf8()).sum::<usize>();
    runs.map(|run| &text[run[0].0..][..span(run)]).collect()
}

fn one_of<'t>(texts: &[&'t str], random: &mut Random) -> &'t str {
    texts.get(random.below(texts.len())).copied().unwrap_or("")
}

/// The text with one change, which may bring in something of `other`.
pub fn mutate(text: &str, other: &str, random: &mut Random) -> String {
    let by_lines = random.below(4) == 0;
    let cut =
        |text| if by_lines { str::split_inclusive(text, '\n').collect() } else { pieces(text) };
    let (mut parts, foreign): (Vec<&str>, Vec<&str>) = (cut(text), cut(other));
    let solid: Vec<usize> = (0..parts.len()).filter(|&at| !parts[at].trim().is_empty()).collect();
    let Some(&at) = solid.get(random.below(solid.len())) else { return other.to_owned() };
    match random.below(8) {
        0 => drop(parts.remove(at)),
        1 => parts.insert(at, one_of(&foreign, random)),
        2 => parts[at] = one_of(&foreign, random),
        3 => parts.swap(at, solid[random.below(solid.len())]),
        4 => parts.insert(at, one_of(&MARKS, random)),
        _ => return swap_word(text, random),
    }
    parts.concat()
}

/// The text with a number or a word in place of another of its kind.
pub fn swap_word(text: &str, random: &mut Random) -> String {
    let group = |word: &str| match word.parse::<u64>() {
        Ok(_) => Some(NUMBERS),
        Err(_) => SWAPS.into_iter().find(|group| group.split(' ').any(|other| other == word)),
    };
    let (mut parts, mut in_string) = (pieces(text), false);
    let mut places = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        in_string ^= *part == "\"";
        places.extend(group(part).filter(|_| !in_string).map(|group| (at, group)));
    }
    if let Some(&(at, group)) = places.get(random.below(places.len())) {
        parts[at] = one_of(&group.split_whitespace().collect::<Vec<_>>(), random);
    }
    parts.concat()
}
