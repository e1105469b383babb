//! The file that `replay`, `convert` and `play --resume` read, and the rules that it names.

use std::path::{Path, PathBuf};

use crate::Game;
use crate::analysis::why::refusal;
use crate::cli::arguments::Settings;
use crate::cli::failure::{Done, Failure};
use crate::cli::{files, input};
use crate::records::{self, Checked, Library, MAX_RECORD_BYTES, Record, Scoresheet, decode};
use crate::syntax::SourceFile;

#[derive(clap::Args)]
pub struct Source {
    /// A merels record, a PDN file or backgammon match text; `-` for standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    /// The game, where the file does not say: a name from `merels list`, or a .rules file
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

impl Source {
    pub fn library(&self) -> Done<Library<'_>> {
        let settings = &self.settings.pairs;
        let chosen = self.game.as_ref().map(|name| files::load(name, settings)).transpose()?;
        let load = |name: &str, settings: &[(String, String)]| {
            let game = files::load(&locate(name, &self.path)?, settings);
            let game = game.map_err(|error| error.to_string())?;
            Ok((game.clone(), lasting_name(&game)))
        };
        Ok(Library::new(chosen.as_ref().map(lasting_name), settings.clone(), Box::new(load)))
    }
}

/// Plays each game of a file. A move that is refused gets the sentence of the rule that refuses it.
pub fn check_games<'a>(
    file: &'a SourceFile,
    library: &'a Library,
) -> impl Iterator<Item = Checked> {
    let explain = |mut sheet: Scoresheet| {
        let reason = sheet.refused.as_ref().and_then(|text| refusal(&sheet.end.position, text));
        let error = sheet.diagnostics.iter_mut().find(|it| it.code == "illegal-move");
        if let Some((error, reason)) = error.zip(reason) {
            error.help = Some(format!("{reason} {}", error.help.as_deref().unwrap_or("")));
        }
        sheet
    };
    records::check(&file.text, library).map(move |game| game.map(explain))
}

/// The text of a record, for [`Record::read`] and for diagnostics to point into.
pub fn read_file(path: &Path) -> Done<SourceFile> {
    let (name, bytes) = input::file_or_pipe(path, MAX_RECORD_BYTES)?;
    Ok(SourceFile { name, text: decode(&bytes) })
}

/// What a record must call a game, to find it again from any folder.
pub fn lasting_name(game: &Game) -> String {
    let name = game.sources().files.first().map_or("", |file| &file.name);
    let is_built_in = !files::is_path(name) && Game::built_in(name).is_ok();
    let path = std::path::absolute(name).ok().filter(|_| !is_built_in);
    path.map_or_else(|| name.to_owned(), |path| path.display().to_string())
}

/// The game of the record at `path`, with the record's settings.
pub fn load_game(record: &Record, path: &Path) -> Done<Game> {
    Ok(files::load(&locate(&record.game, path).map_err(Failure::Refused)?, &record.settings)?)
}

/// Where the game that a record names is now. A rule file may have moved along with its record.
fn locate(name: &str, record: &Path) -> Result<String, String> {
    if !files::is_path(name) {
        return Ok(name.to_owned());
    }
    let beside = |file: &str| record.with_file_name("").join(file);
    let file_name = name.rsplit(['/', '\\']).next().unwrap_or("");
    let places = [beside(name), PathBuf::from(name), beside(file_name)];
    let found = places.iter().find(|place| place.is_file());
    found.map(|place| place.display().to_string()).ok_or_else(|| {
        format!(
            "The record's rule file, `{name}`, is not there. Put it beside the record, or correct \
             the record's `game:` line."
        )
    })
}
