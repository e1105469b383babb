//! Gives a game the tables of its endings, for the computer to play by.

use std::sync::Arc;

use crate::endgames::{Manifest, Shape, Store, Tables, Trouble, Unfit};
use crate::game::{Error, Game};
use crate::notation::write_position;
use crate::records::has_fingerprint;
use crate::rules::history_rules;
use crate::rules::normal_form::{Relabelling, Terms};
use crate::text::MAX_FILE_BYTES;
use crate::text::safe::quote;
use crate::text::wording::size_in_words;

impl Game {
    /// The same game, whose endings the computer plays perfectly as far as these tables go. They come
    /// from [`service::endgames`](crate::service::endgames), for the same rules.
    pub fn with_tables(&self, store: Arc<dyn Store>) -> Result<Game, Error> {
        let manifest = read_manifest(&*store)?.ok_or_else(|| {
            Error::refusal(
                "no-tables",
                "There are no tables there. `merels solve --endgames N --tables` makes them",
            )
        })?;
        Ok(self.tabled(self.open_tables(&manifest, Some(store))?))
    }

    pub(crate) fn open_tables(
        &self,
        manifest: &Manifest,
        store: Option<Arc<dyn Store>>,
    ) -> Result<Arc<Tables>, Error> {
        let refuse = |cause: String| {
            Err(Error::refusal("wrong-tables", &format!("The tables are for {cause}")))
        };
        let (theirs, ours) = (quote(&manifest.title), quote(self.title()));
        if !has_fingerprint(self, &manifest.fingerprint) || self.is_mixed() {
            return refuse(if theirs == ours {
                format!("other rules of {theirs}")
            } else {
                format!("{theirs}, and not for {ours}")
            });
        }
        let is_alike = self.settings() == manifest.settings
            || self
                .with_settings(&manifest.settings)
                .is_ok_and(|other| self.has_same_endings(&other));
        if !is_alike || !manifest.is_for_board(self.rules().board.len()) {
            let options = Vec::from_iter(
                manifest.settings.iter().map(|(name, value)| format!("--set {name}={value}")),
            );
            let options = if options.is_empty() {
                "no option set".to_owned()
            } else {
                quote(&options.join(" "))
            };
            return refuse(format!("{theirs} with {options}, which plays differently"));
        }
        let shape = Shape::new(self.engine(), &manifest.symmetries, manifest.mirror.as_deref());
        let shape = shape.map_err(|why| self.table_error(&Trouble::Unfit(why)))?;
        Ok(Arc::new(Tables::new(shape, manifest.seal(), store)))
    }

    /// Whether the options of two copies differ only in the setup, or in rules that tables set aside.
    fn has_same_endings(&self, other: &Game) -> bool {
        let mut terms = Terms::default();
        let [one, other] = [self, other].map(|game| {
            let (mut rules, set_aside) = (game.rules().clone(), history_rules(game.rules()));
            let endings = rules.endings.iter_mut().filter(|it| set_aside.contains(&&*it.name));
            endings.for_each(|ending| ending.condition = None);
            terms.of_rules(&rules, &Relabelling::identity(&rules))
        });
        one.is_some() && one == other
    }

    /// Fails if a table could not be read while the computer was thinking.
    pub(crate) fn check_tables(&self) -> Result<(), Error> {
        self.tables()
            .and_then(|tables| tables.trouble.get())
            .map_or(Ok(()), |it| Err(self.table_error(it)))
    }

    pub(crate) fn table_error(&self, trouble: &Trouble) -> Error {
        let (code, message) = match trouble {
            Trouble::Cancelled => ("cancelled", "Solving was cancelled".to_owned()),
            Trouble::Unfit(why) => ("no-tables", unfit(*why)),
            Trouble::TooLarge => {
                ("too-large", "These endings are too large for tables. Try fewer pieces".to_owned())
            }
            Trouble::OutOfMemory(bytes) => (
                "out-of-memory",
                format!(
                    "These tables need {} of memory, which is more than is allowed. Try fewer pieces",
                    size_in_words(*bytes)
                ),
            ),
            Trouble::Store(cause) => ("unusable-tables", cause.clone()),
            Trouble::Damaged(name, cause) => (
                "bad-tables",
                format!(
                    "The table {name} cannot be used: {cause}. Delete it, and `merels solve` makes it again"
                ),
            ),
            Trouble::Missing(_) => ("no-tables", "A table that was there has gone".to_owned()),
            Trouble::Fault(fault, state) => {
                let (mut diagnostic, text) =
                    (fault.diagnostic(), write_position(self.engine(), state));
                let help =
                    diagnostic.help.iter().cloned().chain([format!("The position is \"{text}\".")]);
                diagnostic.help = Some(Vec::from_iter(help).join(" "));
                return Error::new(diagnostic, self.sources());
            }
        };
        Error::refusal(code, &message)
    }
}

fn unfit(why: Unfit) -> String {
    format!(
        "This game cannot have tables of its endings, because {why}. `merels solve` alone may still solve it"
    )
}

pub fn read_manifest(store: &dyn Store) -> Result<Option<Manifest>, Error> {
    let damaged = |cause: String| {
        Error::refusal("bad-tables", &format!("{} cannot be used: {cause}", Manifest::FILE))
    };
    if store.length(Manifest::FILE) > Some(MAX_FILE_BYTES as u64) {
        return Err(damaged("it is longer than it can be".to_owned()));
    }
    let bytes =
        store.read(Manifest::FILE).map_err(|cause| Error::refusal("unusable-tables", &cause))?;
    let manifest =
        bytes.map(|bytes| Manifest::from_text(&String::from_utf8_lossy(&bytes))).transpose();
    manifest.map_err(damaged)
}
