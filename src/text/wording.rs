//! What the messages of every stage share: suggestions, lists and safe text.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LONGEST_MISSPELLING: usize = 40;
/// How many pairs of letters may be compared in one search for what was meant.
const MOST_COMPARED: usize = 500_000;
const MOST_SUGGESTED: usize = 4;
const MOST_LISTED: usize = 12;

/// A word without letter case or accents.
fn plain(word: &str) -> Vec<char> {
    if word.is_ascii() {
        return word.chars().map(|letter| letter.to_ascii_lowercase()).collect();
    }
    word.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect()
}

/// How far `word` is from `intended`, if it could be a misspelling of it. Less is nearer.
pub fn misspelling(word: &str, intended: &str) -> Option<impl Ord + Copy + use<>> {
    if word.len().max(intended.len()) > 4 * LONGEST_MISSPELLING {
        return None;
    }
    let (word, intended) = (plain(word), plain(intended));
    let allowed = (word.len() / 3).clamp(1, 3);
    let strangers =
        |one: &[char], other: &[char]| one.iter().filter(|letter| !other.contains(letter)).count();
    // These cost far less than the distance, and rule out nearly every candidate.
    if word.len().abs_diff(intended.len()) > allowed || strangers(&word, &intended) > allowed {
        return None;
    }
    let [one, other] = [&word, &intended].map(|letters| letters.iter().collect::<String>());
    let distance = strsim::osa_distance(&one, &other);
    // Letters swapped, doubled or left out are likelier than a wrong one.
    (distance <= allowed && distance < word.len().max(intended.len()))
        .then(|| (distance, strangers(&word, &intended), strangers(&intended, &word)))
}

/// The candidates that `word` is most likely a misspelling of: several only if they tie.
pub fn all_nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Vec<S> {
    let mut near: Vec<_> = candidates
        .into_iter()
        .take(MOST_COMPARED / word.chars().count().max(1).saturating_pow(2))
        .filter(|candidate| candidate.as_ref() != word)
        .filter_map(|candidate| Some((misspelling(word, candidate.as_ref())?, candidate)))
        .collect();
    near.sort_by_key(|(distance, _)| *distance);
    let least = near.first().map(|(distance, _)| *distance);
    let mut best: Vec<S> = Vec::new();
    for (_, candidate) in near.into_iter().take_while(|(distance, _)| Some(*distance) == least) {
        if best.len() < MOST_SUGGESTED
            && best.iter().all(|other| other.as_ref() != candidate.as_ref())
        {
            best.push(candidate);
        }
    }
    best
}

/// The candidate that `word` is most likely a misspelling of. The earliest wins a tie.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    all_nearest(word, candidates).into_iter().next()
}

/// The question, unless there is nothing to suggest.
pub fn did_you_mean(words: &[impl AsRef<str>]) -> Option<String> {
    (!words.is_empty()).then(|| format!("Did you mean {}?", quoted_list(words, "or")))
}

/// `a, b or c`, with the given last word. A long list is cut short.
pub fn list(items: &[impl AsRef<str>], last_word: &str) -> String {
    let mut shown: Vec<String> =
        items.iter().take(MOST_LISTED).map(|item| item.as_ref().to_owned()).collect();
    if items.len() > MOST_LISTED + 1 {
        shown.push(format!("{} more", items.len() - MOST_LISTED));
    } else {
        shown.extend(items.get(MOST_LISTED).map(|item| item.as_ref().to_owned()));
    }
    match shown.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_word} {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// Like [`list`], with each word in backquotes.
pub fn quoted_list(words: &[impl AsRef<str>], last_word: &str) -> String {
    list(&words.iter().map(|word| format!("`{}`", word.as_ref())).collect::<Vec<_>>(), last_word)
}

/// Some help, after "did you mean" if there is something to suggest.
pub fn with_suggestion(suggestion: Option<impl AsRef<str>>, help: &str) -> String {
    suggestion.map_or(help.to_owned(), |word| format!("Did you mean `{}`? {help}", word.as_ref()))
}

/// `1 move`, `2 moves`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `5,478`.
pub fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// A first word with a digit in it names a site, and keeps its case.
pub fn capitalised(text: &str) -> String {
    let (text, is_mark) = (text.trim(), |letter: char| "¿¡".contains(letter));
    let (marks, rest) = text.split_at(text.len() - text.trim_start_matches(is_mark).len());
    let is_name = rest.split(' ').next().is_some_and(|word| word.contains(char::is_numeric));
    let mut letters = rest.chars();
    match letters.next() {
        Some(first) if !is_name => {
            marks.chars().chain(first.to_uppercase()).chain(letters).collect()
        }
        _ => text.to_owned(),
    }
}

/// With a full stop, unless it has an end already.
pub fn ended(text: &str) -> String {
    let text = text.trim();
    if text.ends_with(['.', '!', '?', '。']) { text.to_owned() } else { format!("{text}.") }
}

/// With a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    ended(&capitalised(text))
}

/// The first sentence of some text, with any stop that follows it.
pub fn first_sentence(text: &str) -> &str {
    let end = [". ", "! ", "? "].iter().filter_map(|stop| text.find(stop)).min();
    end.map_or(text, |end| &text[..=end])
}

/// As in `1.5 GB`.
pub fn size_in_words(bytes: u64) -> String {
    let units = [("T", 1 << 40), ("G", 1 << 30), ("M", 1 << 20), ("K", 1 << 10)];
    let Some((letter, size)) = units.into_iter().find(|&(_, size)| bytes >= size) else {
        return format!("{bytes} B");
    };
    format!("{} {letter}B", (bytes as f64 / size as f64 * 10.0).round() / 10.0)
}
