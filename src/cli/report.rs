//! Diagnostics as people and programs read them.

use std::io::{IsTerminal, Write};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report,
};
use serde_json::{Value, json};

use crate::syntax::{Diagnostic, Severity, Sources, Span};

const WIDTH: usize = 100;

/// Writes to standard error, with colour if it is a terminal that wants it.
pub fn print(diagnostics: &[Diagnostic], sources: &Sources) {
    let theme = if std::io::stderr().is_terminal() {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme).with_width(WIDTH).with_links(false);
    for diagnostic in diagnostics {
        let mut text = String::new();
        for report in reports(diagnostic, sources) {
            // Writing to a string cannot fail.
            let _ = handler.render_report(&mut text, report.as_ref());
        }
        // If standard error is closed, there is nowhere left to say so.
        let _ = writeln!(anstream::stderr(), "{text}");
    }
}

/// One report for the diagnostic's own file, and one for each related place in another.
fn reports(diagnostic: &Diagnostic, sources: &Sources) -> Vec<Report> {
    let excerpt = |report: MietteDiagnostic, labels: Vec<(Span, String)>| {
        let Some(file) = labels.first().and_then(|(span, _)| sources.files.get(span.file)) else {
            return Report::new(report);
        };
        let label = |(index, (span, text)): (usize, (Span, String))| match index {
            0 => LabeledSpan::new_primary_with_span(Some(text), span.start..span.end),
            _ => LabeledSpan::at(span.start..span.end, text),
        };
        Report::new(report.with_labels(labels.into_iter().enumerate().map(label)))
            .with_source_code(NamedSource::new(&file.name, file.text.clone()))
    };
    let severity = match diagnostic.severity {
        Severity::Error => miette::Severity::Error,
        Severity::Warning => miette::Severity::Warning,
        Severity::Note => miette::Severity::Advice,
    };
    let (near, far): (Vec<_>, Vec<_>) = diagnostic
        .related
        .iter()
        .cloned()
        .partition(|(span, _)| diagnostic.span.is_some_and(|own| own.file == span.file));
    let mut main = MietteDiagnostic::new(&diagnostic.message)
        .with_code(format!("{}: {}", severity_name(diagnostic.severity), diagnostic.code))
        .with_severity(severity);
    main.help = diagnostic.help.clone();
    let labels = diagnostic
        .span
        .map(|span| (span, diagnostic.label.clone()))
        .into_iter()
        .chain(near)
        .collect();
    let elsewhere = far.into_iter().map(|place| {
        excerpt(
            MietteDiagnostic::new("In another file").with_severity(miette::Severity::Advice),
            vec![place],
        )
    });
    std::iter::once(excerpt(main, labels)).chain(elsewhere).collect()
}

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}

pub fn json(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let place = diagnostic.span.map(|span| sources.line_and_column(span));
    json!({
        "severity": severity_name(diagnostic.severity),
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "file": diagnostic.span.and_then(|span| sources.files.get(span.file)).map(|file| &file.name),
        "line": place.map(|(line, _)| line),
        "column": place.map(|(_, column)| column),
    })
}
