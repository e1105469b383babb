//! Writes a file whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::failure::Failure;
use super::input;

/// Fails with [`ErrorKind::AlreadyExists`] if anything has that name.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    draft(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

/// Replaces a file that exists. It keeps its permissions, and a link to it stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = path.canonicalize()?;
    let old = target.metadata()?;
    if !old.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let fresh = draft(&target, bytes)?;
    fresh.as_file().set_permissions(old.permissions())?;
    fresh.persist(&target)?;
    Ok(())
}

/// All the bytes, on disk in the folder of `path`, ready to take its name in one step.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made as any other file is, and not with a temporary file's narrow permissions.
    let mut file = (tempfile::Builder::new().prefix(".merels-"))
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Why a file could not be written, in plain words.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => input::cause(error),
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Refused(format!("I cannot write `{}`: {}", path.display(), cause(error)))
}
