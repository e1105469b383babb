//! `merels solve` and `merels diff`.

mod differences;
mod mutants;
mod oracle;
mod symmetries;
mod values;

use std::process::Output;

use crate::common::{RuleFile, merels};

/// What a command prints on standard output and on standard error, given how it must exit.
fn printed(arguments: &[&str], status: i32) -> (String, String) {
    let Output { status: found, stdout, stderr } = merels(arguments).output().unwrap();
    let (out, errors) = (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap());
    assert_eq!(found.code(), Some(status), "{out}{errors}");
    (out, errors)
}
