//! Diagnostics as people and programs read them.

mod excerpt;

use std::io::IsTerminal;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};

use super::output;
use crate::service::Checked;
use crate::text::safe::{harmless, printable};
use crate::text::{Diagnostic, Severity, Sources, Span};
use excerpt::Excerpt;

const WIDTH: usize = 100;

/// Writes to standard error, with colour if it is a terminal that wants it.
pub fn print(diagnostics: &[Diagnostic], sources: &Sources) {
    let theme = if std::io::stderr().is_terminal() {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    output::styled_remark(&render(diagnostics, sources, theme));
}

/// An error as it is printed where there is no terminal.
pub fn plain(error: &crate::Error) -> String {
    render(&error.diagnostics, &error.sources, GraphicalTheme::unicode_nocolor())
}

/// The same for all that a check found.
pub fn findings(Checked { details: (details, sources), .. }: &Checked) -> String {
    let diagnostics = Vec::from_iter(details.iter().map(|detail| detail.diagnostic.clone()));
    render(&diagnostics, sources, GraphicalTheme::unicode_nocolor())
}

fn render(diagnostics: &[Diagnostic], sources: &Sources, theme: GraphicalTheme) -> String {
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_width(WIDTH)
        .with_links(false)
        .with_break_words(false);
    let mut text = String::new();
    for diagnostic in diagnostics {
        for report in reports(diagnostic, sources) {
            // Writing to a string cannot fail.
            let _ = handler.render_report(&mut text, report.as_ref());
        }
        text.push('\n');
    }
    text
}

/// One report for the diagnostic's own file, and one for each related place in another.
fn reports(diagnostic: &Diagnostic, sources: &Sources) -> Vec<Report> {
    let severity = match diagnostic.severity {
        Severity::Error => miette::Severity::Error,
        Severity::Warning => miette::Severity::Warning,
        Severity::Note => miette::Severity::Advice,
    };
    // A problem with no label is about a whole file, which is named but not shown.
    let (own, whole_file) = match diagnostic.span {
        Some(span) if diagnostic.label.is_empty() && span.end == 0 => {
            (None, sources.files.get(span.file))
        }
        span => (span.map(|span| (span, diagnostic.label.clone())), None),
    };
    let message = whole_file.map_or(diagnostic.message.clone(), |file| {
        format!("{}: {}", file.name, diagnostic.message)
    });
    let mut main = MietteDiagnostic::new(harmless(&message))
        .with_code(format!("{}: {}", severity_name(diagnostic.severity), diagnostic.code))
        .with_severity(severity);
    main.help = diagnostic.help.as_deref().map(printable);
    let places: Vec<_> = own.into_iter().chain(diagnostic.related.iter().cloned()).collect();
    let file = places.first().map(|(span, _)| span.file);
    let (near, far): (Vec<_>, Vec<_>) =
        places.into_iter().partition(|(span, _)| Some(span.file) == file);
    let elsewhere = far.into_iter().map(|place| {
        let note = MietteDiagnostic::new("In another file").with_severity(miette::Severity::Advice);
        with_excerpt(note, &[place], sources)
    });
    std::iter::once(with_excerpt(main, &near, sources)).chain(elsewhere).collect()
}

/// The places are all in one file, and the first is the main one.
fn with_excerpt(report: MietteDiagnostic, places: &[(Span, String)], sources: &Sources) -> Report {
    let spans: Vec<Span> = places.iter().map(|(span, _)| *span).collect();
    let Some(excerpt) = Excerpt::new(sources, &spans) else { return Report::new(report) };
    let labels = excerpt.labels.iter().zip(places).enumerate().map(
        |(index, (range, (_, text)))| match index {
            0 => LabeledSpan::new_primary_with_span(Some(printable(text)), range.clone()),
            _ => LabeledSpan::at(range.clone(), printable(text)),
        },
    );
    Report::new(report.with_labels(labels)).with_source_code(excerpt)
}

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}
