//! The playground's engine: the library's service, asked and answered in JSON.
//!
//! Every request carries all that it needs, so a worker can be thrown away and lose nothing. What is
//! kept from one request to the next only saves time.

mod desk;
mod host;
mod judging;
mod playing;
mod typescript;
mod writing;

use serde_json::Value;
use ts_rs::TS;

use desk::Desk;

/// Each call is a function of the desk and a request. This makes both the dispatch and its types.
macro_rules! calls {
    ($($module:ident::$name:ident: $request:ident),* $(,)?) => {
        fn dispatch(desk: &mut Desk, call: &str, request: Value) -> Result<String, Failure> {
            match call {
                $(stringify!($name) => {
                    let request: $module::$request = serde_json::from_value(request)?;
                    Ok(serde_json::to_string(&$module::$name(desk, request)?)?)
                })*
                "types" => Ok(serde_json::to_string(&types())?),
                _ => Err(Failure { code: "bad-request".into(), message: format!("No call is `{call}`") }),
            }
        }

        fn types() -> String {
            let mut types = typescript::Types::default();
            $(types.add(stringify!($name), $module::$name);)*
            types.with::<Failure>().with::<merels::Progress>().finish()
        }
    };
}

calls! {
    playing::catalogue: Catalogue,
    playing::preview: Loading,
    playing::about: Playing,
    playing::begin: Beginning,
    playing::look: Looking,
    playing::point: Pointing,
    playing::typed: Typing,
    playing::act: Acting,
    playing::choose: Playing,
    playing::hint: Playing,
    playing::arrange: Arranging,
    playing::leaflet: Playing,
    playing::export: Playing,
    playing::import: Importing,
    writing::vocabulary: Nothing,
    writing::decode: Decoding,
    writing::starter: Starting,
    writing::check: Checking,
    writing::explain: Explaining,
    writing::hover: Asking,
    writing::complete: Asking,
    writing::definition: Asking,
    writing::sites: Lighting,
    writing::format: Formatting,
    writing::example: Exemplifying,
    judging::playtest: Playtesting,
    judging::review: Playing,
    judging::solve: Solving,
    judging::diff: Comparing,
}

/// Why a request was refused.
#[derive(serde::Serialize, TS)]
pub struct Failure {
    code: String,
    message: String,
}

/// A file, as text with a character for each byte.
#[derive(serde::Deserialize, TS)]
pub struct Bytes(String);

impl Bytes {
    fn into_vec(self) -> Vec<u8> {
        self.0.chars().map(|byte| byte as u8).collect()
    }
}

type Reply<T> = Result<T, Failure>;

impl From<merels::Error> for Failure {
    fn from(error: merels::Error) -> Failure {
        Failure { code: error.code().to_owned(), message: error.to_string() }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        Failure { code: "bad-request".to_owned(), message: error.to_string() }
    }
}

/// From `[call, request]` to `{"reply": …}` or `{"failure": …}`.
fn answer(desk: &mut Desk, message: &[u8]) -> String {
    let asked = serde_json::from_slice::<(String, Value)>(message).map_err(Failure::from);
    match asked.and_then(|(call, request)| dispatch(desk, &call, request)) {
        Ok(reply) => format!("{{\"reply\":{reply}}}"),
        Err(failure) => serde_json::json!({ "failure": failure }).to_string(),
    }
}
