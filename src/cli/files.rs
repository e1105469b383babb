//! Reads rule files from disk.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::check::Files;
use crate::check::limits::MAX_FILE_BYTES;
use crate::game::catalogue::{self, BuiltIn};
use crate::syntax::{Diagnostic, Problem, SourceFile, Sources};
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

pub fn is_path(name: &str) -> bool {
    name.to_lowercase().ends_with(".rules") || name.contains(std::path::is_separator)
}

/// A built-in game or a file. A bare word is a file only if no built-in game has that name.
pub fn load(name: &str, settings: &[(String, String)]) -> Result<Game, Error> {
    let from_disk = || {
        read(Path::new(name)).map_err(|cause| {
            Diagnostic::new(&Unreadable { path: name.to_owned(), cause }, None).into()
        })
    };
    let source = if is_path(name) {
        from_disk()
    } else {
        catalogue::find(name)
            .or_else(|unknown| if Path::new(name).is_file() { from_disk() } else { Err(unknown) })
    };
    Game::load(
        source.map_err(|diagnostic| Error::new(*diagnostic, &Sources::default()))?,
        &Disk,
        settings,
    )
}

/// A rule file's text, or the reason why it cannot be read.
pub fn read(path: &Path) -> Result<SourceFile, String> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(|error| error.kind().to_string())?;
    file.take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| error.kind().to_string())?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("it is larger than the limit of {MAX_FILE_BYTES} bytes"));
    }
    let text = String::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?;
    Ok(SourceFile { name: path.display().to_string(), text })
}

/// Parents from the built-in games, or from paths that start at the child's folder.
pub struct Disk;

impl Files for Disk {
    fn parent(&self, name: &str, child: &SourceFile) -> Result<SourceFile, String> {
        if !is_path(name) {
            return BuiltIn.parent(name, child);
        }
        // Without `.` parts a file keeps one name, by which a cycle is noticed.
        let path = Path::new(&child.name).with_file_name("").join(name);
        read(&path.components().filter(|part| *part != Component::CurDir).collect::<PathBuf>())
    }

    fn suggest(&self, name: &str) -> Option<String> {
        BuiltIn.suggest(name)
    }
}
