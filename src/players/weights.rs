//! Which weights the computer plays a game with: those that it is given, or else any that are shipped.

use std::sync::Arc;

use crate::game::{Error, Game, Guidance};
use crate::network::{Network, Weights};
use crate::records::has_fingerprint;
use crate::text::safe::quote;

/// A browser fetches them as they are needed.
#[cfg(not(target_arch = "wasm32"))]
static SHIPPED: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/weights");

/// The bytes of each file of weights that is built in.
fn shipped() -> Vec<&'static [u8]> {
    cfg_select! {
        target_arch = "wasm32" => Vec::new(),
        _ => SHIPPED.files().map(include_dir::File::contents).collect(),
    }
}

impl Game {
    /// The same game, which the computer plays with these weights from `merels learn`. They must
    /// have been learnt from the same rules, though perhaps under other options.
    pub fn with_weights(&self, bytes: &[u8]) -> Result<Game, Error> {
        let weights = Arc::new(read_weights(bytes)?);
        self.fit(weights.clone())?;
        Ok(self.guided(Guidance::Own(weights)))
    }

    /// The same game, which the computer plays with no weights, even if some are built in.
    pub fn without_weights(&self) -> Game {
        self.guided(Guidance::None)
    }

    pub(crate) fn network(&self) -> Option<Network> {
        match self.guidance() {
            Guidance::None => None,
            Guidance::Own(weights) => Network::new(self.rules(), weights.clone()).ok(),
            Guidance::Shipped => {
                let named =
                    shipped().into_iter().filter(|bytes| Weights::are_for(bytes, self.title()));
                named
                    .filter_map(|bytes| Weights::from_bytes(bytes).ok())
                    .find_map(|it| self.fit(it.into()).ok())
            }
        }
    }

    pub(crate) fn fit(&self, weights: Arc<Weights>) -> Result<Network, Error> {
        let refuse = |cause: String| Error::refusal("wrong-weights", &cause);
        let (theirs, ours) = (quote(&weights.title), quote(self.title()));
        if !has_fingerprint(self, &weights.fingerprint) {
            let other = match weights.title == self.title() {
                true => format!("other rules of {theirs}"),
                false => format!("{theirs}, and not for {ours}"),
            };
            return Err(refuse(format!(
                "The weights were learnt for {other}. `merels learn --from` can start from them"
            )));
        }
        Network::new(self.rules(), weights).map_err(|lack| {
            refuse(format!(
                "The weights were learnt under other options, and know nothing of {}",
                quote(&lack)
            ))
        })
    }
}

pub fn read_weights(bytes: &[u8]) -> Result<Weights, Error> {
    Weights::from_bytes(bytes).map_err(|damage| {
        Error::refusal("bad-weights", &format!("The weights cannot be read: {damage}"))
    })
}
