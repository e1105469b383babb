//! What the terminal can show.

use std::io::IsTerminal;

use anstream::{AutoStream, ColorChoice};

use crate::render::Style;

/// The style for standard output. A pipe or a file gets plain ASCII.
pub fn style() -> Style {
    let out = std::io::stdout();
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    Style {
        unicode: out.is_terminal() && !is_dumb && (cfg!(windows) || locale_is_utf8()),
        colour: AutoStream::choice(&out) != ColorChoice::Never,
    }
}

/// The first of these variables that is set decides, as POSIX has it.
fn locale_is_utf8() -> bool {
    let values = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(std::env::var);
    let locale = values.into_iter().find(|value| !value.is_empty()).unwrap_or_default();
    locale.to_lowercase().replace('-', "").contains("utf8")
}
