//! Where a game is saved, and what the player is told about it.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::console::Console;
use super::store::Store;
use crate::cli::failure::{Done, Failure};
use crate::cli::{output, writing};

#[derive(Default)]
pub struct Saving {
    store: Option<Store>,
    /// Whether the file is a kept game that nobody asked for, and nobody has played in yet.
    untouched: bool,
    /// Whether the latest write failed.
    behind: bool,
}

fn cannot_save(path: &Path, error: &io::Error) -> Failure {
    let cause = writing::cause(error);
    Failure::Refused(format!("I cannot save the game in `{}`: {cause}", path.display()))
}

impl Saving {
    /// In a file that the player named. One that exists is replaced only with their leave.
    pub fn named(path: &Path, text: &str, force: bool, console: &mut Console) -> Done<Saving> {
        let store = match Store::create(path, text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let name = path.display();
                let question = format!("`{name}` exists. Overwrite it?");
                if path.is_file() && !force && !console.confirm(&question)? {
                    let advice = match console.is_terminal() {
                        true => "",
                        false => ". --resume goes on with it, and --force lets --save replace it",
                    };
                    let cause = format!("`{name}` exists, and is left as it is{advice}");
                    return Err(Failure::Refused(cause));
                }
                Store::overwrite(path, text)
            }
            other => other,
        };
        Ok(Saving::in_store(store.map_err(|error| cannot_save(path, &error))?))
    }

    /// In the file that the game was resumed from.
    pub fn resumed(path: &Path) -> Done<Saving> {
        Ok(Saving::in_store(Store::adopt(path).map_err(|error| cannot_save(path, &error))?))
    }

    /// Beside a file that holds moves which the game no longer has.
    pub fn beside(path: &Path, text: &str) -> Done<Saving> {
        let store = Store::beside(path, text).map_err(|error| cannot_save(path, &error))?;
        let (old, new) = (path.display(), store.path().display());
        output::remark(&format!("{old} is left as it is. From here the game is saved in {new}"));
        Ok(Saving::in_store(store))
    }

    /// Among the kept games. It is said at once, as a killed program has no last words.
    pub fn kept(game: &str, text: &str) -> Saving {
        match Store::kept(game, text) {
            Ok(store) => {
                output::remark(&format!("This game is kept in {}", store.path().display()));
                Saving { untouched: true, ..Saving::in_store(store) }
            }
            Err(error) => {
                output::remark(&format!(
                    "I cannot keep this game: {error}. Type `save FILE` to save it."
                ));
                Saving::default()
            }
        }
    }

    fn in_store(store: Store) -> Saving {
        Saving { store: Some(store), ..Saving::default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.store.as_ref().map(Store::path)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.store.as_ref().is_some_and(|store| store.is_at(path))
    }

    pub fn is_behind(&self) -> bool {
        self.behind
    }

    /// Notes that a person has played, so that the game is worth keeping.
    pub fn touch(&mut self) {
        self.untouched = false;
    }

    /// `text` is asked for only if there is a file.
    pub fn write(&mut self, text: impl FnOnce() -> Done<String>) -> Done {
        let Some(store) = &mut self.store else { return Ok(()) };
        let before = store.path().to_owned();
        self.behind = true;
        let written = store.write(&text()?);
        self.behind = written.is_err();
        if store.path() != before {
            let (old, new) = (before.display(), store.path().display());
            output::remark(&format!(
                "Something else has changed {old}, so the game is now saved in {new}"
            ));
        }
        written.map_err(|error| cannot_save(&before, &error))
    }

    /// Gives up the file for another, removing it if it was never played in.
    pub fn replace(&mut self, next: Saving) {
        let old = std::mem::replace(self, next);
        old.store.filter(|_| old.untouched).into_iter().for_each(Store::discard);
    }

    /// Says where the game can be found again.
    pub fn close(&mut self, finished: bool) {
        if let Some(path) = self.path().filter(|_| !self.untouched) {
            let path = shell_word(&path.display().to_string());
            output::remark(&match (self.behind, finished) {
                (true, _) => format!("The latest moves could not be saved in {path}"),
                (_, true) => format!("To see the game again: merels replay {path}"),
                (_, false) => format!("Saved. To carry on: merels play --resume {path}"),
            });
        }
        self.replace(Saving::default());
    }
}

/// Text that a shell would pass on unchanged.
fn shell_word(text: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "-_.:+,@".contains(letter) || std::path::is_separator(letter)
    };
    if text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
