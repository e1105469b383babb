//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// The whole text, on disk in the folder of `path`, ready to take its name in one step.
pub fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made as any other file is, and not with a temporary file's narrow permissions.
    let mut file = (tempfile::Builder::new().prefix(".merels-"))
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
        .map_err(|error| io::Error::from(error.kind()))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}
