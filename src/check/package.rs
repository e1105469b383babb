//! A game's file and its ancestors, parsed.

use super::checker::Checker;
use super::inherit::merge;
use super::limits::{MAX_ANCESTORS, MAX_FILE_BYTES};
use super::problem::CheckProblem;
use crate::rules::Rules;
use crate::syntax::ast::{Declaration, File, Text};
use crate::syntax::{Diagnostic, SourceFile, Sources, Span, parse};

/// Where parents come from.
pub trait Files {
    /// The file that `child` means by `extends "name"`, or the reason why it cannot be read.
    /// The same file must always come back with the same name.
    fn parent(&self, name: &str, child: &SourceFile) -> Result<SourceFile, String>;

    /// A name that `name` may be a misspelling of.
    fn suggest(&self, _name: &str) -> Option<String> {
        None
    }
}

/// Everything read for one game. It can be checked under any settings with no more reading.
#[derive(Debug, Default)]
pub struct Package {
    pub sources: Sources,
    /// In the order of `sources`.
    pub files: Vec<File>,
    diagnostics: Vec<Diagnostic>,
    /// False when a file is missing, so that most names would be unknown.
    whole: bool,
}

impl Package {
    pub fn read(root: SourceFile, files: &dyn Files) -> Package {
        let mut package = Package { whole: true, ..Package::default() };
        let mut next = Some(root);
        while let Some(source) = next {
            next = package.add(source).and_then(|parent| {
                package
                    .find_parent(&parent, files)
                    .map_err(|diagnostic| package.give_up(*diagnostic))
                    .ok()
            });
        }
        package
    }

    /// Parses a file, and returns the parent that it names.
    fn add(&mut self, source: SourceFile) -> Option<Text> {
        let id = self.files.len();
        let text = if source.text.len() > MAX_FILE_BYTES {
            self.give_up(Diagnostic::new(
                &CheckProblem::TooMany { what: "bytes in the file", limit: MAX_FILE_BYTES },
                Span { file: id, ..Span::default() },
            ));
            String::new()
        } else {
            source.text
        };
        let (file, errors) = parse(&text, id);
        let parent = file.declarations.iter().find_map(|declaration| match &declaration.value {
            Declaration::Game { parent, .. } => Some(parent.clone()),
            _ => None,
        });
        // A file whose heading cannot be read may have a parent that defines anything.
        self.whole &= errors.is_empty()
            || parent.is_some() && !errors.iter().any(|error| follows_heading(&file, error));
        self.diagnostics.extend(errors);
        self.files.push(file);
        self.sources.files.push(SourceFile { text, ..source });
        parent.flatten()
    }

    fn find_parent(&self, name: &Text, files: &dyn Files) -> Result<SourceFile, Box<Diagnostic>> {
        let refuse = |problem| Diagnostic::new(&problem, name.span);
        let parent =
            files.parent(&name.value, &self.sources.files[name.span.file]).map_err(|cause| {
                refuse(CheckProblem::UnknownParent { name: name.value.clone(), cause })
                    .suggesting(files.suggest(&name.value))
            })?;
        if self.sources.files.iter().any(|file| file.name == parent.name) {
            return Err(refuse(CheckProblem::Cycle(name.value.clone())).into());
        }
        if self.files.len() > MAX_ANCESTORS {
            return Err(refuse(CheckProblem::TooMany {
                what: "games extending one another",
                limit: MAX_ANCESTORS,
            })
            .into());
        }
        Ok(parent)
    }

    fn give_up(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
        self.whole = false;
    }

    /// The rules under some settings of options, unless there are errors, and all that was found,
    /// in the order of the files.
    pub fn check(&self, settings: &[(String, String)]) -> (Option<Rules>, Vec<Diagnostic>) {
        let mut diagnostics = self.diagnostics.clone();
        let mut rules = None;
        if self.whole {
            let merged = merge(&self.files, &mut diagnostics);
            rules = Checker::new(&merged, settings).finish(&mut diagnostics);
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        diagnostics.dedup();
        (rules.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics)
    }
}

/// Whether an error comes straight after `game "..."`, where `extends` would be.
fn follows_heading(file: &File, error: &Diagnostic) -> bool {
    let before = file.declarations.iter().rfind(|declaration| Some(declaration.span) < error.span);
    before.is_some_and(|declaration| {
        matches!(declaration.value, Declaration::Game { parent: None, .. })
    })
}
