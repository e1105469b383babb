//! The text of rule files, and places in it.

use super::encoding::BYTE_ORDER_MARK;
use crate::ids::{IdVec, id};

id!(
    /// A file of [`Sources`].
    FileId
);

impl FileId {
    /// The game's own file, or the only one.
    pub const OWN: FileId = FileId(0);
    pub const PARENT: FileId = FileId(1);
}

/// For a file and its ancestors together.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn is_own(self) -> bool {
        self.file == FileId::OWN
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, later: Span) -> Span {
        Span { end: later.end, ..self }
    }

    /// Whether the two overlap, or one ends where the other begins.
    pub fn touches(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.end && other.start <= self.end
    }
}

/// A rule file: its text, and the name by which messages refer to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// A path, or the name of a built-in game.
    pub name: String,
    /// The whole text of the file.
    pub text: String,
}

/// The files of one game: the game's own first, then each parent in turn.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub files: IdVec<FileId, SourceFile>,
}

impl Sources {
    pub fn of(file: SourceFile) -> Sources {
        Sources { files: vec![file].into() }
    }

    pub fn own(&self) -> &SourceFile {
        &self.files[FileId::OWN]
    }

    pub fn text(&self, span: Span) -> &str {
        self.files.get(span.file).and_then(|file| file.text.get(span.start..span.end)).unwrap_or("")
    }

    /// The line and column where a span starts, both counted from 1, the column in characters.
    pub fn line_and_column(&self, span: Span) -> (usize, usize) {
        let before = self.text(Span { start: 0, end: span.start, ..span });
        let before = before.trim_start_matches(BYTE_ORDER_MARK);
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}

/// Something, and where it was written.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// Trees are equal if they say the same, wherever they say it.
impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// Where `part`, which must be a slice of `whole`, stands in it.
pub fn range_of(part: &str, whole: &str) -> std::ops::Range<usize> {
    let start = (part.as_ptr() as usize).saturating_sub(whole.as_ptr() as usize).min(whole.len());
    start..whole.len().min(start + part.len())
}
