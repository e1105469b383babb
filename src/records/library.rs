//! Finds the rules for the games of a file, and loads each only once.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Record;
use super::fingerprint::fingerprint;
use super::problem::{RecordProblem, quotable};
use crate::Game;

/// A file that asks for more sets of rules than this has some loaded again.
const MAX_KEPT: usize = 64;

type Settings = Vec<(String, String)>;

/// From a name or a path and some settings to a game and its lasting name, or why there is none.
type Load<'a> = dyn Fn(&str, &[(String, String)]) -> Result<(Game, String), String> + 'a;

/// A game, and the heading of a record of it.
type Loaded = Result<(Game, Record), String>;

pub struct Library<'a> {
    /// The game that the user named.
    pub(super) chosen: Option<String>,
    /// The user's, which overrule a file's.
    settings: Settings,
    load: Box<Load<'a>>,
    kept: RefCell<FxHashMap<(String, Settings), Loaded>>,
}

impl<'a> Library<'a> {
    pub fn new(chosen: Option<String>, settings: Settings, load: Box<Load<'a>>) -> Library<'a> {
        Library { chosen, settings, load, kept: RefCell::default() }
    }

    /// A game under a file's settings and the user's, and an empty record of it.
    pub(super) fn game(
        &self,
        name: &str,
        settings: Settings,
    ) -> Result<(Game, Record), RecordProblem> {
        let latest: BTreeMap<_, _> = settings.into_iter().chain(self.settings.clone()).collect();
        let settings = Settings::from_iter(latest);
        let mut kept = self.kept.borrow_mut();
        if kept.len() > MAX_KEPT {
            kept.clear();
        }
        let loaded = kept.entry((name.to_owned(), settings)).or_insert_with_key(|(_, settings)| {
            let (game, name) = (self.load)(name, settings)?;
            let (settings, fingerprint) = (settings.clone(), Some(fingerprint(&game)));
            Ok((game, Record { game: name, settings, fingerprint, ..Record::default() }))
        });
        loaded.clone().map_err(|cause| RecordProblem::NoRules { name: quotable(name), cause })
    }
}
