//! A game, and the ways to load one.

use std::cell::RefCell;
use std::path::PathBuf;

use merels::internals::{self, Folder, SourceFile};
use merels::service::{self, SheetFormat};
use merels::{Language, Style};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::crossing::{Done, json};
use crate::job::Job;
use crate::position::Position;

/// Options and their values, or files and their texts.
pub type Pairs = Vec<(String, String)>;

#[pyclass(frozen, module = "merels._core")]
pub struct Game(pub merels::Game);

fn source((name, text): (String, String)) -> SourceFile {
    SourceFile { name, text }
}

pub fn language(code: &str) -> Done<Language> {
    let unknown = || PyValueError::new_err("name a language by its code, as in es or pt-BR");
    Ok(Language::named(code).ok_or_else(unknown)?)
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn load(py: Python, name: &str, options: Pairs) -> Done<Game> {
        Job::SHORT.run(py, |_| Ok(Game(internals::load(name, &options)?)))
    }

    /// Its parents are among `known`, or without that on disk.
    #[staticmethod]
    fn from_text(
        py: Python,
        file: (String, String),
        known: Option<Pairs>,
        options: Pairs,
    ) -> Done<Game> {
        let known = known.map(|files| Vec::from_iter(files.into_iter().map(source)));
        let load = || internals::load_text(source(file), known.as_deref(), &options);
        Job::SHORT.run(py, |_| Ok(Game(load()?)))
    }

    /// The files of words that the disk has for it in a language.
    fn words(&self, code: &str) -> Done<Pairs> {
        let (read, found) = (internals::words_for(&self.0), RefCell::new(Vec::new()));
        self.0.with_words(&language(code)?, |path| {
            read(path).inspect(|text| found.borrow_mut().push((path.to_owned(), text.clone())))
        })?;
        Ok(found.into_inner())
    }

    fn with_words(&self, code: &str, files: Pairs) -> Done<Game> {
        let read = |path: &str| Some(files.iter().find(|(name, _)| name == path)?.1.clone());
        Ok(Game(self.0.with_words(&language(code)?, read)?))
    }

    fn with_weights(&self, bytes: &[u8]) -> Done<Game> {
        Ok(Game(self.0.with_weights(bytes)?))
    }

    fn without_weights(&self) -> Game {
        Game(self.0.without_weights())
    }

    fn with_tables(&self, folder: PathBuf) -> Done<Game> {
        Ok(Game(self.0.with_tables(Folder::at(&folder))?))
    }

    fn weights(&self) -> Option<Vec<u8>> {
        service::weights_of(&self.0)
    }

    fn about(&self) -> Done<String> {
        json(&service::about(&self.0))
    }

    fn players(&self) -> [&str; 2] {
        self.0.players()
    }

    fn sites(&self) -> Vec<(String, f64, f64, bool)> {
        self.0.sites().into_iter().map(|it| (it.name, it.x, it.y, it.is_bend)).collect()
    }

    fn foreseen_picks(&self) -> Done<String> {
        json(&internals::foreseen_picks(&self.0))
    }

    fn describe(&self, py: Python, format: &str) -> Done<String> {
        let format = match format {
            "text" => SheetFormat::Text(Style::default()),
            "markdown" => SheetFormat::Markdown,
            "html" => SheetFormat::Html,
            _ => {
                return Err(PyValueError::new_err("the formats are text, markdown and html").into());
            }
        };
        Job::SHORT.run(py, |_| Ok(service::describe(&self.0, format)?))
    }

    fn board_to_print(&self, size: &str) -> Done<String> {
        Ok(service::board_to_print(&self.0, size.parse()?))
    }

    fn start(&self) -> Done<Position> {
        Ok(Position(self.0.start()?))
    }

    fn position(&self, text: &str) -> Done<Position> {
        Ok(Position(service::position(&self.0, text)?))
    }

    fn restore(&self, past: Vec<String>, text: &str) -> Done<Position> {
        Ok(Position(internals::restore(&self.0, &past, text)?))
    }
}
