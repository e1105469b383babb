//! A game: its files, checked under some settings and ready to play.

use std::fmt;
use std::sync::Arc;

use super::catalogue::{self, BuiltIn};
use super::{Error, editions};
use crate::endgames::Tables;
use crate::engine::{Engine, Fault};
use crate::language::check::{Files, Package};
use crate::network::Weights;
use crate::rules::Rules;
use crate::speech::{Language, Shelf, Speech};
use crate::text::{Diagnostic, SourceFile, Sources};

/// The rules of a game, checked and ready to play. Cloning one is cheap.
#[derive(Clone)]
pub struct Game {
    loaded: Arc<Loaded>,
    /// Which game of a mixed match is being played.
    present: usize,
    guidance: Guidance,
    tables: Option<Arc<Tables>>,
}

/// The weights that the computer is to play with.
#[derive(Clone)]
pub enum Guidance {
    Shipped,
    None,
    Own(Arc<Weights>),
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Game").field(&self.title()).field(&self.settings()).finish()
    }
}

struct Loaded {
    package: Arc<Package>,
    settings: Vec<(String, String)>,
    shelf: Shelf,
    /// Only a mixed match has several.
    engines: Vec<Engine>,
    warnings: Vec<Diagnostic>,
}

impl Game {
    /// A built-in game, by any of its names. Letter case and accents do not matter.
    pub fn built_in(name: &str) -> Result<Game, Error> {
        let source = catalogue::find(name)
            .map_err(|diagnostic| Error::new(*diagnostic, &Sources::default()))?;
        Game::load(source, &BuiltIn, &[])
    }

    /// A game from the text of a rule file, which may extend a built-in game.
    /// Errors refer to the text as `name`.
    pub fn from_text(name: &str, text: &str) -> Result<Game, Error> {
        Game::load(SourceFile { name: name.to_owned(), text: text.to_owned() }, &BuiltIn, &[])
    }

    /// The same game with an option set, as `--set name=value` does.
    pub fn with_option(&self, name: &str, value: &str) -> Result<Game, Error> {
        self.with_settings(&[self.settings(), &[(name.to_owned(), value.to_owned())]].concat())
    }

    /// The same game, speaking to its players in another language, as far as words for that are
    /// built in. Names, moves and positions are written as before.
    ///
    /// ```
    /// let spanish = merels::Language::named("es").unwrap();
    /// let game = merels::Game::built_in("tic-tac-toe")?.in_language(&spanish)?;
    /// let reply = merels::service::why(&game.position("x: a1; turn: o")?, "a1")?;
    /// assert!(reply.reason.unwrap().contains("en a1 hay"));
    /// # Ok::<(), merels::Error>(())
    /// ```
    pub fn in_language(&self, language: &Language) -> Result<Game, Error> {
        self.with_words(language, |_| None)
    }

    /// As [`Game::in_language`], with words from files too. `read` is given a path such as
    /// `games/mine.fr.ftl`, or `damas.fr.ftl` for a built-in game, and gives any text that is there.
    pub fn with_words(
        &self,
        language: &Language,
        read: impl Fn(&str) -> Option<String>,
    ) -> Result<Game, Error> {
        let read = |path: &str| read(path).or_else(|| catalogue::words(path));
        let shelf = Shelf::read(language, self.sources(), &read);
        if shelf.is_bare() && self.loaded.shelf.is_bare() {
            return Ok(self.clone());
        }
        self.checked_again(self.settings(), shelf)
    }

    /// The title that players read, which may be a translation.
    pub fn heading(&self) -> &str {
        &self.rules().leaflet.heading
    }

    /// The title that the rule file gives.
    pub fn title(&self) -> &str {
        &self.rules().leaflet.title
    }

    /// The names of the players, the one at the bottom of the board first.
    pub fn players(&self) -> [&str; 2] {
        self.rules().players.each_ref().map(String::as_str).0
    }

    pub(crate) fn load(
        source: SourceFile,
        files: &dyn Files,
        settings: &[(String, String)],
    ) -> Result<Game, Error> {
        let package = Arc::new(Package::read(source, files));
        let today = match Game::check(package.clone(), settings, Shelf::default(), None) {
            Ok(game) => return Ok(game),
            Err(error) => error,
        };
        // A variant may have been written before its built-in parent grew.
        for (release, then) in editions::earlier(&package) {
            let (note, then) = (editions::note(release, &today, &then.sources), Arc::new(then));
            let result = Game::check(then.clone(), settings, Shelf::default(), note);
            let loads = |package: &Package| package.check(&[], &Shelf::default()).0.is_some();
            if result.is_ok() || loads(&then) && !loads(&package) {
                return result;
            }
        }
        Err(today)
    }

    /// The same files under these settings alone.
    pub(crate) fn with_settings(&self, settings: &[(String, String)]) -> Result<Game, Error> {
        self.checked_again(settings, self.loaded.shelf.clone())
    }

    fn checked_again(&self, settings: &[(String, String)], shelf: Shelf) -> Result<Game, Error> {
        let Game { loaded, .. } = Game::check(self.loaded.package.clone(), settings, shelf, None)?;
        // Tables hold only under the options that they were opened for.
        let tables = self.tables.clone().filter(|_| settings == self.settings());
        Ok(Game { loaded, tables, ..self.clone() })
    }

    pub(crate) fn guided(&self, guidance: Guidance) -> Game {
        Game { guidance, ..self.clone() }
    }

    pub(crate) fn tabled(&self, tables: Arc<Tables>) -> Game {
        Game { tables: Some(tables), ..self.clone() }
    }

    pub(crate) fn tables(&self) -> Option<&Arc<Tables>> {
        self.tables.as_ref()
    }

    pub(crate) fn guidance(&self) -> &Guidance {
        &self.guidance
    }

    fn check(
        package: Arc<Package>,
        settings: &[(String, String)],
        shelf: Shelf,
        note: Option<Diagnostic>,
    ) -> Result<Game, Error> {
        let (rules, mut diagnostics) = package.check(settings, &shelf);
        diagnostics.extend(note);
        match rules.map(|games| games.into_iter().map(Engine::new).collect()) {
            Some(Ok(engines)) => {
                let (settings, warnings) = (settings.to_vec(), diagnostics);
                let loaded = Arc::new(Loaded { package, settings, shelf, engines, warnings });
                return Ok(Game { loaded, present: 0, guidance: Guidance::Shipped, tables: None });
            }
            Some(Err::<_, Fault>(fault)) => diagnostics.push(fault.diagnostic()),
            None => {}
        }
        Err(Error { diagnostics, sources: package.sources.clone() })
    }

    /// Whether one is a clone of the other.
    pub(crate) fn is(&self, other: &Game) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded) && self.present == other.present
    }

    /// Those of the games that a match plays in turn.
    pub(crate) fn engines(&self) -> &[Engine] {
        &self.loaded.engines
    }

    /// An index into [`Game::engines`].
    pub(crate) fn present(&self) -> usize {
        self.present
    }

    /// The same match, at another of its games.
    pub(crate) fn at(&self, present: usize) -> Game {
        Game { present, ..self.clone() }
    }

    /// The match at each of its games, or the game alone.
    pub(crate) fn each(&self) -> impl Iterator<Item = Game> {
        (0..self.engines().len()).map(|present| self.at(present))
    }

    pub(crate) fn is_mixed(&self) -> bool {
        self.engines().len() > 1
    }

    /// The title and, in a mixed match, that of the present game.
    pub(crate) fn full_title(&self) -> String {
        let listed = self.rules().leaflet.listed_game();
        listed
            .map_or(self.heading().to_owned(), |game| format!("{}: {}", self.heading(), game.title))
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.loaded.engines[self.present]
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.engine().rules
    }

    pub(crate) fn speech(&self) -> &Speech {
        self.rules().speech()
    }

    pub(crate) fn shelf(&self) -> &Shelf {
        &self.loaded.shelf
    }

    pub(crate) fn package(&self) -> &Package {
        &self.loaded.package
    }

    /// The text that is checked each time that its options are set.
    pub(crate) fn bytes(&self) -> usize {
        self.package().texts().map(str::len).sum()
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.loaded.package.sources
    }

    pub(crate) fn settings(&self) -> &[(String, String)] {
        &self.loaded.settings
    }

    /// What checking found that did not stop the game from loading.
    pub(crate) fn warnings(&self) -> &[Diagnostic] {
        &self.loaded.warnings
    }

    pub(crate) fn error(&self, fault: &Fault) -> Error {
        Error::new(fault.diagnostic(), self.sources())
    }
}
