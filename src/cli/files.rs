//! Reads rule files from disk.

use std::path::Path;

use super::{input, language};
use crate::game::catalogue::{self, BuiltIn};
use crate::game::files::{Reader, beside, is_path};
use crate::language::check::Files;
use crate::language::check::limits::MAX_FILE_BYTES;
use crate::speech::Speech;
use crate::text::words::forgiving;
use crate::text::{Diagnostic, Problem, SourceFile, Sources, decode, nearest};
use crate::{Error, Game};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("I cannot read `{path}`: {cause}")]
#[diagnostic(
    code("unreadable-file"),
    help("A game is a name from `merels list`, or the path of a .rules file.")
)]
struct Unreadable {
    path: String,
    cause: String,
}

impl Problem for Unreadable {
    fn label(&self) -> String {
        "unreadable".to_owned()
    }
}

/// A built-in game or a file. A bare word is a file only if no built-in game has that name.
pub fn load(name: &str, settings: &[(String, String)]) -> Result<Game, Error> {
    let path = Path::new(name);
    let from_disk = || -> Result<SourceFile, Box<Diagnostic>> {
        read(path).map_err(|cause| {
            let near =
                similar_file(path).map(|file| path.with_file_name(file).display().to_string());
            let built_in = || BuiltIn.suggest(path.file_stem()?.to_str()?);
            let unreadable = Diagnostic::new(&Unreadable { path: name.to_owned(), cause }, None);
            unreadable.suggesting(near.or_else(built_in).filter(|_| !path.exists())).into()
        })
    };
    let source = if is_path(name) {
        from_disk()
    } else {
        catalogue::find(name).or_else(|unknown| {
            if path.exists() {
                from_disk()
            } else {
                Err(unknown.suggesting(similar_file(path)).into())
            }
        })
    };
    Game::load(
        source.map_err(|diagnostic| Error::new(*diagnostic, &Sources::default()))?,
        &Disk,
        settings,
    )
}

/// A game from the text of a file, whose parents are read from `known` if that is given.
pub fn load_text(
    source: SourceFile,
    known: Option<&[SourceFile]>,
    settings: &[(String, String)],
) -> Result<Game, Error> {
    let Some(known) = known else { return Game::load(source, &Disk, settings) };
    let read = |name: &str| {
        let file = known.iter().find(|file| file.name == name);
        file.map(|file| file.text.clone()).ok_or_else(|| "it was not kept".to_owned())
    };
    Game::load(source, &Reader(&read), settings)
}

/// As [`load`], in the players' language, whose title for a built-in game finds it too.
pub fn load_for_players(name: &str, settings: &[(String, String)]) -> Result<Game, Error> {
    let loaded = load(name, settings).or_else(|error| {
        if error.code() != "unknown-game" {
            return Err(error);
        }
        match language::listings().iter().find(|it| forgiving(&it.title) == forgiving(name)) {
            Some(game) => load(game.name, settings),
            None if error.diagnostics == [catalogue::unknown(name, &Speech::default())] => {
                Err(Error::new(catalogue::unknown(name, language::speech()), &error.sources))
            }
            None => Err(error),
        }
    });
    language::for_players(loaded)
}

/// A rule file's text, or the reason why it cannot be read. Its name is its path, whole, as its
/// parents and its records find their way by it.
fn read(path: &Path) -> Result<SourceFile, String> {
    let text = decode(&input::file(path, MAX_FILE_BYTES)?);
    Ok(SourceFile { name: path.display().to_string(), text })
}

/// What names a rule file from a folder, on any system. Both paths are whole, and the folders in
/// them have no links. `None` if they are on different drives.
pub fn relative_name(folder: &Path, file: &Path) -> Option<String> {
    let shared = folder.iter().zip(file).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let down = file.iter().skip(shared).map(|part| part.to_string_lossy());
    let path = up.chain(down).collect::<Vec<_>>().join("/");
    (shared > 0).then(|| if is_path(&path) { path } else { format!("./{path}") })
}

/// The name of a rule file in the same folder, which `path` may be a misspelling of.
fn similar_file(path: &Path) -> Option<String> {
    const MOST_COMPARED: usize = 10_000;
    let wanted = path.file_name()?.to_str()?;
    let entries = path.with_file_name(".").read_dir().ok()?.take(MOST_COMPARED);
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name.contains(".rules"))
        .collect();
    names.sort();
    let stem = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
    let stems: Vec<String> = names.iter().map(|name| stem(name)).collect();
    let wanted = stem(wanted);
    let near = if stems.contains(&wanted) { &wanted } else { nearest(&wanted, &stems)? };
    names.into_iter().find(|name| stem(name) == *near)
}

/// Parents from the built-in games, or from paths that start at the child's folder.
pub struct Disk;

impl Files for Disk {
    fn parent(&self, name: &str, child: &SourceFile) -> Result<SourceFile, String> {
        if !is_path(name) {
            return BuiltIn.parent(name, child);
        }
        let path = beside(child, name);
        // A pipe or a terminal would keep the reader waiting.
        if path.exists() && !path.is_file() && !path.is_dir() {
            return Err("it is not an ordinary file".to_owned());
        }
        read(&path)
    }

    fn suggest(&self, name: &str) -> Option<String> {
        BuiltIn.suggest(name.strip_suffix(".rules").unwrap_or(name))
    }

    fn suggest_beside(&self, name: &str, child: &SourceFile) -> Option<String> {
        let path = beside(child, name);
        let file = similar_file(&path).filter(|_| !path.exists())?;
        let is_child = Path::new(&child.name).file_name() == Some(file.as_ref());
        (!is_child).then(|| Path::new(name).with_file_name(file).display().to_string())
    }

    fn are_same(&self, one: &SourceFile, other: &SourceFile) -> bool {
        let real = |file: &SourceFile| {
            std::fs::canonicalize(&file.name).ok().filter(|_| is_path(&file.name))
        };
        match (real(one), real(other)) {
            (Some(one), Some(other)) => one == other,
            _ => one == other,
        }
    }
}
