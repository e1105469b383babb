//! Reads files and lines, up to a limit.

use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read};
use std::path::Path;

use super::failure::{Done, Failure};

const MAX_LINE_BYTES: u64 = 1 << 20;

/// Whether a file's name is `-`, which stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's bytes, or in plain words the reason why they cannot be read.
pub fn file(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    File::open(path).and_then(|file| at_most(file, limit)).map_err(|error| match error.kind() {
        _ if path.is_dir() => "it is a folder".to_owned(),
        ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => cause(&error),
    })
}

/// What to call a file or standard input, and its bytes.
pub fn file_or_pipe(path: &Path, limit: usize) -> Done<(String, Vec<u8>)> {
    let (name, read) = match is_dash(path) {
        true => ("standard input".into(), at_most(io::stdin(), limit).map_err(|it| cause(&it))),
        false => (path.display().to_string(), file(path, limit)),
    };
    let bytes =
        read.map_err(|cause| Failure::Refused(format!("I cannot read `{name}`: {cause}")))?;
    Ok((name, bytes))
}

/// An error without the system's number for it, or the name of a temporary file.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::Other => error.to_string(),
        kind => kind.to_string(),
    }
}

fn at_most(input: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if input.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            limit >> 20
        )));
    }
    Ok(bytes)
}

/// The next line of standard input, trimmed. One that is too long is cut short, and ends in an
/// ellipsis so that what is left of it means nothing.
pub fn line() -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        bytes.extend("…".bytes());
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}
