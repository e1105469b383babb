//! Tells the user what is wrong with the games of a file.

use crate::cli::failure::{Done, Failure};
use crate::cli::{output, report};
use crate::records::Checked;
use crate::syntax::{Diagnostic, SourceFile, Sources, Span};

/// After this many with an excerpt, each finding gets one line.
const MAX_EXCERPTS: usize = 10;
/// Some sites put a whole game on one line, which is too long to point into.
const MAX_EXCERPT_BYTES: usize = 400;
/// Counting further for each of many games on one line would take quadratic time.
const MAX_COLUMN: usize = 10_000;

pub struct Findings {
    sources: Sources,
    line_starts: Vec<usize>,
    excerpts: usize,
    /// Why the latest game could not be begun. Every game of a file may have the same cause.
    obstacle: Option<String>,
    failed: bool,
}

impl Findings {
    pub fn new(file: &SourceFile) -> Findings {
        let later = file.text.match_indices('\n').map(|(index, _)| index + 1);
        Findings {
            sources: Sources { files: vec![file.clone()] },
            line_starts: [0].into_iter().chain(later).collect(),
            excerpts: 0,
            obstacle: None,
            failed: false,
        }
    }

    pub fn line(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start)
    }

    /// `:12:40`, for line 12 and column 40.
    fn place(&self, span: Span) -> String {
        let start = self.line_starts[self.line(span) - 1];
        let before = self.sources.text(Span { start, end: span.start, ..span });
        let column =
            (before.len() < MAX_COLUMN).then(|| format!(":{}", before.chars().count() + 1));
        format!(":{}{}", self.line(span), column.unwrap_or_default())
    }

    /// Whether the lines of a span, with one on each side, make a readable excerpt.
    fn is_short(&self, span: Span) -> bool {
        let start = self.line_starts[self.line(span).saturating_sub(2)];
        let end = self.line_starts.get(self.line(Span { start: span.end, ..span }) + 1);
        end.unwrap_or(&self.sources.files[0].text.len()) - start <= MAX_EXCERPT_BYTES
    }

    pub fn report_game(&mut self, game: &Checked) {
        match game {
            Ok(sheet) => sheet.diagnostics.iter().for_each(|diagnostic| self.report(diagnostic)),
            Err(obstacle) => self.report_obstacle(obstacle),
        }
    }

    pub fn report_obstacle(&mut self, obstacle: &Diagnostic) {
        if self.obstacle.replace(obstacle.message.clone()).as_ref() != Some(&obstacle.message) {
            self.report(obstacle);
        }
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.failed |= diagnostic.is_error();
        self.excerpts += 1;
        if self.excerpts <= MAX_EXCERPTS && diagnostic.span.is_none_or(|span| self.is_short(span)) {
            return report::print(std::slice::from_ref(diagnostic), &self.sources);
        }
        let (name, message) = (&self.sources.files[0].name, &diagnostic.message);
        let line = diagnostic.span.map_or(String::new(), |span| self.place(span));
        let severity = if diagnostic.is_error() { "error" } else { "warning" };
        let help = diagnostic.help.as_deref().unwrap_or("");
        output::remark(&format!("{name}{line}: {severity}: {message}. {help}"));
    }

    pub fn verdict(&self) -> Done {
        if self.failed { Err(Failure::Reported) } else { Ok(()) }
    }
}
