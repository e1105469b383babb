//! The rules and the game in progress that the latest requests were about.

use merels::service::{Document, RuleFile, list};
use merels::{Error, Game, Language, Moment, Position, Session, Severity};
use serde::Deserialize;
use ts_rs::TS;

use crate::Reply;

/// Some rules, and the language to speak.
#[derive(Clone, PartialEq, Deserialize, TS)]
pub struct Source {
    /// That of one of the files, or else of a built-in game.
    pub name: String,
    pub files: Vec<RuleFile>,
    pub language: String,
}

/// A game in progress.
#[derive(Clone, PartialEq, Deserialize, TS)]
pub struct Playing {
    pub source: Source,
    pub record: String,
}

#[derive(Default)]
pub struct Desk {
    game: Option<(Source, Game)>,
    table: Option<Table>,
    /// Whether weights have been looked for, for that game.
    is_guided: bool,
}

pub struct Table {
    asked: Playing,
    pub session: Session,
    /// Why the record could not be played to its end, under rules that have changed.
    pub stopped: Option<String>,
    /// Found when first needed.
    moments: Vec<Moment>,
}

impl Source {
    fn read(&self, name: &str) -> Result<String, String> {
        let file = self.files.iter().find(|file| file.name == name);
        file.map(|file| file.text.clone()).ok_or_else(|| "no draft has that name".to_owned())
    }

    pub fn load(&self) -> Result<Game, Error> {
        match self.read(&self.name) {
            Ok(text) => Game::from_files(&self.name, &text, |name| self.read(name)),
            Err(_) => Game::built_in(&self.name),
        }
    }

    pub fn document(&self) -> Document {
        Document::new(&self.name, &self.read(&self.name).unwrap_or_default(), |name| {
            self.read(name)
        })
    }
}

pub fn language(name: &str) -> Language {
    Language::named(name).unwrap_or_default()
}

impl Desk {
    pub fn game(&mut self, source: &Source) -> Reply<Game> {
        if let Some((_, game)) = self.game.as_ref().filter(|(known, _)| known == source) {
            return Ok(game.clone());
        }
        let game = source.load()?.in_language(&language(&source.language))?;
        self.is_guided = false;
        Ok(self.game.insert((source.clone(), game)).1.clone())
    }

    /// Gives the computer any weights that fit some rules. Only a call in which it thinks needs them.
    pub fn guide(&mut self, source: &Source, fetch: impl Fn(&str) -> Vec<u8>) -> Reply<()> {
        let game = self.game(source)?;
        if !std::mem::replace(&mut self.is_guided, true)
            && let Some(listing) = list().iter().find(|it| it.title == game.title())
            && let Ok(guided) = game.with_weights(&fetch(listing.name))
        {
            (self.game, self.table) = (Some((source.clone(), guided)), None);
        }
        Ok(())
    }

    pub fn table(&mut self, asked: &Playing) -> Reply<&mut Table> {
        let table = match self.table.take().and_then(|table| table.brought_to(asked)) {
            Some(table) => table,
            None => {
                let (session, findings) =
                    Session::resume(&asked.record, Some(&self.game(&asked.source)?), 0)?;
                let error = findings.into_iter().find(|it| it.severity == Severity::Error);
                let stopped =
                    error.map(|it| format!("{}. {}", it.message, it.help.unwrap_or_default()));
                Table { asked: asked.clone(), session, stopped, moments: Vec::new() }
            }
        };
        Ok(self.table.insert(table))
    }

    /// Where a game stood after so many lines of its history, or where it stands now.
    pub fn position(&mut self, playing: &Playing, at: Option<usize>) -> Reply<Position> {
        let (session, earlier) = self.table(playing)?.at(at)?;
        Ok(earlier.unwrap_or(session.present()).position().clone())
    }
}

impl Table {
    fn brought_to(mut self, asked: &Playing) -> Option<Table> {
        if self.asked != *asked {
            (self.asked.source == asked.source && self.session.catch_up(&asked.record))
                .then_some(())?;
            self.note_change();
        }
        Some(self)
    }

    /// Gives the record by which later requests will know the session.
    pub fn note_change(&mut self) -> String {
        (self.asked.record, self.stopped, self.moments) = (self.session.record(), None, Vec::new());
        self.asked.record.clone()
    }

    pub fn at(&mut self, at: Option<usize>) -> Reply<(&Session, Option<&Moment>)> {
        if at.is_some() && self.moments.is_empty() {
            self.moments = self.session.moments()?;
        }
        Ok((&self.session, at.and_then(|at| self.moments.get(at))))
    }
}
