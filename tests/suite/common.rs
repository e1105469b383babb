//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::NamedTempFile;

/// The real binary, started in the project's root, with no colour and in English.
pub fn merels(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    command.args(arguments).current_dir(root()).env("NO_COLOR", "1");
    command.env("LC_MESSAGES", "C").env("LANGUAGE", "en").env_remove("MERELS_WORDS");
    command
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// What a command that must succeed prints with `--json`.
pub fn json(arguments: &[&str]) -> serde_json::Value {
    let output = merels(arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The name and text of every file in `rules/` and `examples/`.
pub fn shipped_files() -> Vec<(String, String)> {
    let entries = ["rules", "examples"]
        .into_iter()
        .flat_map(|folder| root().join(folder).read_dir().unwrap());
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rules"));
    paths.sort();
    let read = |path: PathBuf| {
        (
            path.strip_prefix(root()).unwrap().display().to_string(),
            std::fs::read_to_string(&path).unwrap(),
        )
    };
    paths.into_iter().map(read).collect()
}

/// A rule file that lasts as long as this does.
pub struct RuleFile(NamedTempFile);

impl RuleFile {
    pub fn new(text: &str) -> RuleFile {
        let file = tempfile::Builder::new().suffix(".rules").tempfile().unwrap();
        std::fs::write(&file, text).unwrap();
        RuleFile(file)
    }

    pub fn variant(parent: &str, changes: &str) -> RuleFile {
        RuleFile::new(&format!("game \"Variant\" extends \"{parent}\"\n{changes}"))
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}
