//! The one error that the library returns.

use std::fmt;

use crate::notation::NotationError;
use crate::syntax::wording::printable;
use crate::syntax::{Diagnostic, SourceFile, Sources, Span};

/// Why a game, a position or a move was refused, or why play could not go on.
///
/// It displays as one line for each problem, with the file, line and column where there is one.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The texts that the diagnostics point into.
    pub(crate) sources: Sources,
}

impl Error {
    pub(crate) fn new(diagnostic: Diagnostic, sources: &Sources) -> Error {
        Error { diagnostics: vec![diagnostic], sources: sources.clone() }
    }

    /// A mistake in a line of text, which messages will call `name`.
    pub(crate) fn in_text(error: &NotationError, name: &str, text: &str) -> Error {
        let span = Span { file: 0, start: error.range.start, end: error.range.end };
        let sources =
            Sources { files: vec![SourceFile { name: name.to_owned(), text: text.to_owned() }] };
        Error {
            diagnostics: vec![
                Diagnostic::new(&error.problem, span).suggesting(error.suggestion.as_ref()),
            ],
            sources,
        }
    }

    /// A short, stable name for the first problem, such as `illegal-move`.
    pub fn code(&self) -> &str {
        self.diagnostics
            .iter()
            .find(|diagnostic| diagnostic.is_error())
            .map_or("", |diagnostic| &diagnostic.code)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, diagnostic) in
            self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).enumerate()
        {
            if index > 0 {
                writeln!(formatter)?;
            }
            if let Some(span) = diagnostic.span {
                let (line, column) = self.sources.line_and_column(span);
                let name = printable(&self.sources.files[span.file].name);
                write!(formatter, "{name}:{line}:{column}: ")?;
            }
            write!(formatter, "{}.", printable(&diagnostic.message))?;
            diagnostic
                .help
                .iter()
                .try_for_each(|help| write!(formatter, " {}", printable(help)))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
