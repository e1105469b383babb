//! Compares two games' definitions as they are written, after inheritance.

use rustc_hash::FxHashMap;

use crate::Game;
use crate::language::format::{TokenKind, tokenize};
use crate::rules::{Entry, EntryKind};
use crate::text::range_of;

/// How a definition differs between two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Alteration {
    /// Only the second has it.
    Added,
    /// Only the first has it.
    Removed,
    /// It is written differently.
    Changed,
    /// Only words for players differ.
    Reworded,
}

/// A definition that differs between two games.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The name by which a variant would replace it.
    pub name: String,
    /// The word that declares it, such as `move`; or `order`, for the order of the endings.
    pub kind: String,
    /// How it differs.
    #[serde(rename = "change")]
    pub alteration: Alteration,
    /// An option's value, or anything else's source, in each game that has it.
    pub texts: [Option<String>; 2],
}

/// Options first, and the rest in the order of the first game and then of the second.
pub fn changes(games: [&Game; 2]) -> Vec<Change> {
    let [first, second] = games.map(|game| {
        let entries = game.rules().leaflet.entries.iter();
        entries.map(|entry| Definition::new(game, entry)).collect::<Vec<_>>()
    });
    let mut unmatched: FxHashMap<_, _> = second.iter().map(|other| (other.key(), other)).collect();
    let mut changes: Vec<Change> =
        first.iter().filter_map(|one| compare([Some(one), unmatched.remove(&one.key())])).collect();
    let added = second.iter().filter(|other| unmatched.contains_key(&other.key()));
    changes.extend(added.filter_map(|other| compare([None, Some(other)])));
    changes.sort_by_key(|change| change.kind != "option");
    changes.extend(order_of_endings([&first, &second]));
    changes
}

struct Definition<'g> {
    entry: &'g Entry,
    text: String,
    /// Its tokens, without comments, `replace` or its sentence.
    substance: Vec<String>,
    /// As written, so that it does not change with an option that it mentions.
    sentence: String,
}

impl<'g> Definition<'g> {
    fn new(game: &'g Game, entry: &'g Entry) -> Definition<'g> {
        let source = game.sources().text(entry.span).trim();
        let source = source.strip_prefix("replace").map_or(source, str::trim_start);
        let mut substance = tokens(source);
        let text =
            source[..substance.last().map_or(0, |last| range_of(last, source).end)].to_owned();
        for words in entry.own_words.iter().map(|&span| game.sources().text(span)) {
            let within = words.as_bytes().as_ptr_range();
            substance.retain(|token| !within.contains(&token.as_ptr()));
        }
        let words = entry.words.iter().flat_map(|&span| tokens(game.sources().text(span)));
        let sentence = words.map(trimmed).collect::<Vec<_>>().join(" ");
        let options = &game.rules().leaflet.options;
        let option = options
            .iter()
            .find(|option| entry.kind == EntryKind::Option && option.name == entry.name);
        match option {
            Some(option) => {
                let substance =
                    vec!["option".into(), option.value.clone(), option.values.to_string()];
                Definition {
                    entry,
                    text: format!("{} ({})", option.value, option.values),
                    substance,
                    sentence,
                }
            }
            None => Definition {
                entry,
                text,
                substance: substance.into_iter().map(unindented).collect(),
                sentence,
            },
        }
    }

    /// Readings and sections have names of their own.
    fn key(&self) -> (bool, bool, &'g str) {
        let kind = self.entry.kind;
        (kind == EntryKind::Reading, kind == EntryKind::Section, &self.entry.name)
    }

    fn kind(&self) -> &str {
        match self.entry.kind {
            EntryKind::Variable => "var",
            EntryKind::Piece => "piece",
            _ => self.substance.first().map_or("", String::as_str),
        }
    }
}

fn compare(pair: [Option<&Definition>; 2]) -> Option<Change> {
    let (latest, alteration) = match pair {
        [Some(one), Some(other)] if one.substance != other.substance => {
            (other, Alteration::Changed)
        }
        [Some(one), Some(other)] if one.sentence != other.sentence => (other, Alteration::Reworded),
        [Some(one), None] => (one, Alteration::Removed),
        [None, Some(other)] => (other, Alteration::Added),
        _ => return None,
    };
    let text = |definition: &Definition| match alteration {
        Alteration::Reworded if definition.sentence.is_empty() => "\"\"".to_owned(),
        Alteration::Reworded => definition.sentence.clone(),
        _ => definition.text.clone(),
    };
    Some(Change {
        name: latest.entry.name.clone(),
        kind: latest.kind().to_owned(),
        alteration,
        texts: pair.map(|definition| definition.map(text)),
    })
}

/// The first ending that holds decides, so the order of those that both games have is a rule too.
fn order_of_endings(definitions: [&[Definition]; 2]) -> Option<Change> {
    let names = definitions.map(|list| {
        let endings = list.iter().filter(|one| matches!(one.entry.kind, EntryKind::Ending(_)));
        endings.map(|one| one.entry.name.as_str()).collect::<Vec<_>>()
    });
    let shared = |side: usize| {
        let others = &names[1 - side];
        names[side].iter().filter(move |name| others.contains(name))
    };
    (!shared(0).eq(shared(1))).then(|| Change {
        name: "endings".to_owned(),
        kind: "order".to_owned(),
        alteration: Alteration::Changed,
        texts: names.each_ref().map(|names| Some(names.join(", "))),
    })
}

/// Words, strings and marks, without comments.
fn tokens(source: &str) -> Vec<&str> {
    let code = tokenize(source).into_iter().filter(|token| token.kind != TokenKind::Comment);
    code.map(|token| token.text).collect()
}

/// A string means the same however its lines are broken.
fn trimmed(token: &str) -> String {
    if !token.starts_with('"') {
        return token.to_owned();
    }
    format!("\"{}\"", token.trim_matches('"').split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A drawing means the same however far in it is set.
fn unindented(token: &str) -> String {
    let Some(inside) = token.strip_prefix("\"\"\"") else { return token.to_owned() };
    let lines =
        || inside.trim_end_matches('"').lines().map(str::trim_end).filter(|line| !line.is_empty());
    let margin = lines().map(|line| line.len() - line.trim_start_matches(' ').len()).min();
    lines().map(|line| &line[margin.unwrap_or(0)..]).collect::<Vec<_>>().join("\n")
}
