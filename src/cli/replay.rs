//! `merels replay`

use std::io::Read;
use std::path::Path;

use super::failure::{Done, Failure};
use super::files;
use crate::Game;
use crate::records::{MAX_RECORD_BYTES, Record};
use crate::syntax::SourceFile;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Done {
    Err(std::io::Error::other("`merels replay` is not built yet").into())
}

/// The text of a record, for [`Record::read`] and for diagnostics to point into.
pub fn read_file(path: &Path) -> Done<SourceFile> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Failure::Refused(format!("I cannot read `{name}`: {}", error.kind())))?;
    if bytes.len() > MAX_RECORD_BYTES {
        let limit = MAX_RECORD_BYTES >> 20;
        return Err(Failure::Refused(format!("`{name}` is larger than the limit of {limit} MiB")));
    }
    Ok(SourceFile { name, text: String::from_utf8_lossy(&bytes).into_owned() })
}

/// What a record must call a game, to find it again from any folder.
pub fn lasting_name(game: &Game) -> String {
    let name = game.sources().files.first().map_or("", |file| &file.name);
    let is_built_in = !name.contains(['.', '/', '\\']) && Game::built_in(name).is_ok();
    let path = std::path::absolute(name).ok().filter(|_| !is_built_in);
    path.map_or_else(|| name.to_owned(), |path| path.display().to_string())
}

/// The game of the record at `path`, with the record's settings.
pub fn load_game(record: &Record, path: &Path) -> Done<Game> {
    let named = Path::new(&record.game);
    let is_path = named.extension().is_some() || named.components().count() > 1;
    let beside = |file: &Path| path.with_file_name("").join(file);
    // A rule file that has moved may have moved with its record.
    let places =
        [beside(named), named.into(), beside(named.file_name().unwrap_or_default().as_ref())];
    let name = match places.iter().find(|place| is_path && place.is_file()) {
        Some(place) => place.display().to_string(),
        None if is_path => {
            let name = record.game.escape_debug();
            return Err(Failure::Refused(format!(
                "The record's rule file, `{name}`, is not there. Put it beside the record, \
                 or correct the record's `game:` line."
            )));
        }
        None => record.game.clone(),
    };
    Ok(files::load(&name, &record.settings)?)
}
