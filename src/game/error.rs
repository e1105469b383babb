//! The one error that the library returns.

use std::fmt;

use serde::Serialize;

use crate::notation::NotationError;
use crate::text::safe::printable;
use crate::text::{Diagnostic, FileId, Severity, SourceFile, Sources, Span};
use crate::work::Monitor;

/// Why a game, a position or a move was refused, or why play could not go on.
///
/// It displays as one line for each problem, with the file, line and column where there is one.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The texts that the diagnostics point into.
    pub(crate) sources: Sources,
}

/// An error, a warning or a note, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// A short, stable name, such as `unknown-name`.
    pub code: String,
    /// What is wrong, with no full stop.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The name of the text that it is in, unless its cause is outside any.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: Option<usize>,
    /// Counted from 1, in characters.
    pub column: Option<usize>,
    /// Moves that show it, separated by commas, if it was found by playing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    /// In a mixed match, the position that those moves are played from, unless it is the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// A picture in plain text of the position in which an example failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}

impl Finding {
    pub(crate) fn new(diagnostic: &Diagnostic, sources: &Sources) -> Finding {
        let (line, column) = diagnostic.span.map(|span| sources.line_and_column(span)).unzip();
        Finding {
            severity: diagnostic.severity,
            code: diagnostic.code.clone(),
            message: printable(&diagnostic.message),
            help: diagnostic.help.as_deref().map(printable),
            file: diagnostic.span.and_then(|span| Some(sources.files.get(span.file)?.name.clone())),
            line,
            column,
            moves: None,
            start: None,
            board: None,
        }
    }
}

impl Error {
    /// A request that cannot be met, though no text is at fault.
    pub(crate) fn refusal(code: &str, message: &str) -> Error {
        Error::new(Diagnostic::bare(code, message), &Sources::default())
    }

    /// What a job gave, unless it was cancelled and so may have given anything.
    pub(crate) fn unless_cancelled<T>(
        monitor: &Monitor,
        result: Result<T, Error>,
    ) -> Result<T, Error> {
        match monitor.has_cancelled() {
            true => Err(Error::refusal("cancelled", "The job was cancelled")),
            false => result,
        }
    }

    /// Each problem, with any warnings and notes that were found beside them.
    ///
    /// ```
    /// let text = "game \"More\" extends \"achi\"\nwin more when count(mien) > 3";
    /// let found = merels::Game::from_text("more.rules", text).unwrap_err().findings();
    /// assert_eq!((found[0].line, found[0].help.as_deref()), (Some(2), Some("Did you mean `mine`?")));
    /// ```
    pub fn findings(&self) -> Vec<Finding> {
        self.diagnostics.iter().map(|diagnostic| Finding::new(diagnostic, &self.sources)).collect()
    }

    pub(crate) fn new(diagnostic: Diagnostic, sources: &Sources) -> Error {
        Error { diagnostics: vec![diagnostic], sources: sources.clone() }
    }

    /// A mistake in a line of text, which messages will call `name`.
    pub(crate) fn in_text(error: &NotationError, name: &str, text: &str) -> Error {
        let span = Span { file: FileId::OWN, start: error.range.start, end: error.range.end };
        let sources = Sources::of(SourceFile { name: name.to_owned(), text: text.to_owned() });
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
            let stop = if diagnostic.message.ends_with('.') { "" } else { "." };
            write!(formatter, "{}{stop}", printable(&diagnostic.message))?;
            diagnostic
                .help
                .iter()
                .try_for_each(|help| write!(formatter, " {}", printable(help)))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// As `{"error": its text, "diagnostics": its findings}`.
impl Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Data {
            error: String,
            diagnostics: Vec<Finding>,
        }
        Data { error: self.to_string(), diagnostics: self.findings() }.serialize(out)
    }
}
