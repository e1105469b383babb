//! The shape that docs/architecture.md gives the source.

use std::fs;
use std::path::Path;

use crate::common::root;

/// The path and text of each Rust file, without its unit tests.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests").next().unwrap().to_owned();
    Vec::from_iter(
        path.extension().is_some_and(|it| it == "rs").then(|| (path.display().to_string(), code)),
    )
}

fn assert_never_mentions(module: &str, words: &[String]) {
    for (path, code) in sources(&root().join("src").join(module)) {
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        for line in lines {
            assert!(!words.iter().any(|word| line.contains(word)), "{path}: {line}");
        }
    }
}

fn modules() -> Vec<&'static str> {
    let lines = include_str!("../../src/lib.rs").lines();
    lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect()
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let modules = modules();
    assert_eq!((modules.first(), modules.last()), (Some(&"syntax"), Some(&"cli")));
    for (index, module) in modules.iter().enumerate() {
        let mut later = modules[index + 1..].to_vec();
        if later.contains(&"game") {
            later.extend(["{", "Error", "Game", "Move", "Outcome", "Position"]);
        }
        let paths: Vec<String> = later.iter().map(|name| format!("crate::{name}")).collect();
        assert_never_mentions(module, &paths);
    }
}

#[test]
fn only_the_command_line_and_the_server_touch_files_or_the_terminal() {
    let ways = ["std::fs", "std::io", "std::env", "std::process", "println!", "print!", "dbg!"];
    for module in modules().into_iter().filter(|module| !["cli", "lsp"].contains(module)) {
        assert_never_mentions(module, &ways.map(String::from));
    }
}
