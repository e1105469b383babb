//! The file in which a game is saved as it goes.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::cli::writing;

const EXTENSION: &str = "merels";
const MAX_NUMBERED_FILES: usize = 1_000_000;

pub struct Store {
    path: PathBuf,
    /// What the file held when it was last read or written here.
    known: Vec<u8>,
}

impl Store {
    /// Fails with [`ErrorKind::AlreadyExists`] if anything has that name.
    pub fn create(path: &Path, text: &str) -> io::Result<Store> {
        writing::create(path, text.as_bytes())?;
        Ok(Store { path: path.to_owned(), known: text.into() })
    }

    /// Replaces whatever file has that name.
    pub fn overwrite(path: &Path, text: &str) -> io::Result<Store> {
        writing::replace(path, text.as_bytes())?;
        Ok(Store { path: path.to_owned(), known: text.into() })
    }

    /// Goes on with a file as it stands.
    pub fn adopt(path: &Path) -> io::Result<Store> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        Ok(Store { path: path.to_owned(), known: fs::read(path)? })
    }

    /// A new file in the same folder: `game-2.merels` for `game.merels`.
    pub fn beside(path: &Path, text: &str) -> io::Result<Store> {
        Store::numbered(path, 2, text)
    }

    /// A new file among the kept games.
    pub fn kept(game: &str, text: &str) -> io::Result<Store> {
        let folder = kept_folder().ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(&folder)?;
        let name = Path::new(game).file_stem().unwrap_or_default().to_string_lossy();
        Store::numbered(&folder.join(format!("{name}.{EXTENSION}")), 1, text)
    }

    fn numbered(model: &Path, first: usize, text: &str) -> io::Result<Store> {
        let stem = model.file_stem().unwrap_or_default().to_string_lossy();
        let extension = model.extension().map_or(EXTENSION.into(), |it| it.to_string_lossy());
        for number in first..MAX_NUMBERED_FILES {
            match Store::create(&model.with_file_name(format!("{stem}-{number}.{extension}")), text)
            {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                result => return result,
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_at(&self, path: &Path) -> bool {
        is_same_file(&self.path, path)
    }

    /// If something else has changed the file, that work is left alone, and this moves beside it.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        *self = match fs::read(&self.path) {
            Ok(found) if found == text.as_bytes() => {
                Store { path: self.path.clone(), known: found }
            }
            Ok(found) if found == self.known => Store::overwrite(&self.path, text)?,
            Ok(_) => Store::beside(&self.path, text)?,
            Err(error) if error.kind() == ErrorKind::NotFound => Store::create(&self.path, text)?,
            Err(error) => return Err(error),
        };
        Ok(())
    }

    /// Removes the file, unless something else has changed it.
    pub fn discard(self) {
        if fs::read(&self.path).is_ok_and(|found| found == self.known) {
            // A file that stays behind does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn kept_folder() -> Option<PathBuf> {
    let named = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let state = (named("XDG_STATE_HOME").or_else(|| named("LOCALAPPDATA")))
        .or_else(|| Some(std::env::home_dir()?.join(".local").join("state")))?;
    Some(state.join("merels"))
}

/// The kept game that was played last.
pub fn latest_kept() -> Option<PathBuf> {
    let paths = kept_folder()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    (paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION)))
        .max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
}
