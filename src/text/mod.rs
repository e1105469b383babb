//! Sources, spans and diagnostics, and the words that every stage shows to people.

pub mod columns;
mod diagnostic;
pub mod encoding;
pub mod safe;
mod source;
pub mod wording;
pub mod words;

pub use diagnostic::{Diagnostic, MAX_DIAGNOSTICS, Problem, Severity};
pub use encoding::{BYTE_ORDER_MARK, decode, with_line_feeds};
pub use source::{FileId, MAX_FILE_BYTES, SourceFile, Sources, Span, Spanned, range_of};
pub use wording::nearest;
