//! The language that players are spoken to in, and the files that hold its words.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use super::{input, output};
use crate::game::catalogue;
use crate::game::files::is_path;
use crate::service::Listing;
use crate::speech::{Shelf, Speech, words_path};
use crate::text::{MAX_FILE_BYTES, Sources, decode};
use crate::{Error, Game, Language};

/// Names a folder with words for the program and for built-in games.
pub const FOLDER: &str = "MERELS_WORDS";

static ASKED: OnceLock<Language> = OnceLock::new();
static SPEECH: LazyLock<Speech> =
    LazyLock::new(|| Speech::of(&Shelf::read(&language(), &Sources::default(), &read)));

pub fn named(name: &str) -> Result<Language, &'static str> {
    Language::named(name).ok_or("name a language by its code, as in es or pt-BR")
}

/// Notes what `--lang` says.
pub fn ask_for(language: Option<Language>) {
    language.into_iter().for_each(|language| _ = ASKED.set(language));
}

pub fn asked() -> Option<&'static Language> {
    ASKED.get()
}

pub fn language() -> Language {
    asked().cloned().or_else(of_locale).unwrap_or_default()
}

/// As gettext has it: the first variable that is set decides, and `LANGUAGE` outranks any but `C`.
fn of_locale() -> Option<Language> {
    let set = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let Some(locale) = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set) else {
        return Language::named(&sys_locale::get_locale()?);
    };
    let is_plain = matches!(locale.split('.').next(), Some("C" | "POSIX"));
    let preferred = set("LANGUAGE").filter(|_| !is_plain).unwrap_or(locale);
    Language::named(preferred.split(':').next()?)
}

/// The program's words, where there is no game.
pub fn speech() -> &'static Speech {
    &SPEECH
}

/// A game as its players are to read it.
pub fn for_players(game: Result<Game, Error>) -> Result<Game, Error> {
    let game = in_language(&game?, &language())?;
    if let Some(language) = asked().filter(|it| !it.is_english() && game.shelf().is_bare()) {
        output::remark(&format!(
            "There are no words in {language}. `merels help translate` tells how to add some."
        ));
    }
    Ok(game)
}

pub fn in_language(game: &Game, language: &Language) -> Result<Game, Error> {
    game.with_words(language, words_for(game))
}

/// Reads the files of words that [`Game::with_words`] asks for.
pub fn words_for(game: &Game) -> impl Fn(&str) -> Option<String> {
    let files = Vec::from_iter(game.sources().files.iter().map(|file| file.name.as_str()));
    move |path| {
        // The program's words may lie beside the rule file, or in the folder.
        let is_on_disk = files
            .iter()
            .any(|file| is_path(file) && Path::new(file).parent() == Path::new(path).parent());
        let is_built_in =
            files.iter().any(|file| !is_path(file) && path.starts_with(&format!("{file}.")));
        let beside = (is_on_disk && !is_built_in).then(|| text_of(Path::new(path)));
        let name = Path::new(path).file_name()?.to_str()?;
        beside
            .flatten()
            .or_else(|| read(name).filter(|_| is_built_in || name.starts_with("merels.")))
    }
}

/// The built-in games, described in the players' language.
pub fn listings() -> Vec<Listing> {
    catalogue::listings_in(&language(), &read)
}

pub fn folder() -> Option<PathBuf> {
    std::env::var_os(FOLDER).filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn read(name: &str) -> Option<String> {
    text_of(&folder()?.join(name))
}

/// Only an ordinary file is read, since a pipe would keep the reader waiting.
fn text_of(path: &Path) -> Option<String> {
    if path.metadata().ok().filter(|it| it.is_file())?.len() > MAX_FILE_BYTES as u64 {
        // Blank lines stand for it, so that it is reported as too long and not as missing.
        return Some("\n".repeat(MAX_FILE_BYTES + 1));
    }
    Some(decode(&input::file(path, MAX_FILE_BYTES).ok()?))
}

/// The languages that have a file beside a game's own, and the one that was asked for.
pub fn of_translations(game: &Game) -> Vec<Language> {
    const MOST_READ: usize = 10_000;
    let own = game.sources().own().name.as_str();
    let place = if is_path(own) { Some(Path::new(own).with_file_name(".")) } else { folder() };
    let entries =
        place.and_then(|place| place.read_dir().ok()).into_iter().flatten().take(MOST_READ);
    let stem = Path::new(own).file_name().unwrap_or_default().to_string_lossy();
    let mut languages = Vec::from_iter(entries.filter_map(|entry| {
        let name = entry.ok()?.file_name().into_string().ok()?;
        let language = Language::named(name.rsplit('.').nth(1)?)?;
        (words_path(&stem, &language.to_string()) == name).then_some(language)
    }));
    languages.extend(asked().filter(|it| !it.is_english()).cloned());
    languages.sort_by_key(Language::to_string);
    languages.dedup();
    languages
}
