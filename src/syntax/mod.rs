//! Text to a syntax tree with spans and comments.

pub mod ast;
mod declarations;
mod diagnostic;
mod expressions;
mod parse;
mod problem;
mod source;
mod statements;
mod tree;

pub use diagnostic::{Diagnostic, Problem, Severity, nearest};
pub use parse::parse;
pub use source::{FileId, SourceFile, Sources, Span};
