//! A folder of tables.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{input, writing};
use crate::TableStore;
use crate::text::safe::harmless;
use crate::work::memory::room_for;

pub struct Folder(PathBuf);

impl Folder {
    pub fn at(path: &Path) -> Arc<dyn TableStore> {
        Arc::new(Folder(path.to_owned()))
    }
}

impl TableStore for Folder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        let path = self.0.join(name);
        let read = |mut file: File| {
            let length = usize::try_from(file.metadata()?.len()).ok();
            let mut bytes = length.and_then(room_for).ok_or(ErrorKind::OutOfMemory)?;
            file.read_to_end(&mut bytes).map(|_| bytes)
        };
        match File::open(&path).and_then(read) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(harmless(&format!(
                "I cannot read `{}`: {}",
                path.display(),
                input::cause(&error)
            ))),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    fn length(&self, name: &str) -> Option<u64> {
        Some(self.0.join(name).metadata().ok()?.len())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let path = self.0.join(name);
        match fs::create_dir_all(&self.0).and_then(|()| writing::create(&path, bytes)) {
            // Another run has just made the same one.
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => Ok(()),
            result => result.map_err(|error| {
                let (path, cause) = (path.display(), writing::cause(&error));
                harmless(&format!("I cannot write `{path}`: {cause}. The finished tables are kept, and the same command goes on from them"))
            }),
        }
    }
}
