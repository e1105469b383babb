//! What the shell offers at Tab.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// Types a line into bash with the script loaded, and gives what it would offer.
fn offered(line: &str) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    for file in ["dara.rules", "data.txt", "$(touch made).rules"] {
        fs::write(folder.path().join(file), "").unwrap();
    }
    let script = r#"
        PATH=${1%/*}:$PATH
        eval "$(merels completions bash)"
        COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2)) COMP_TYPE=9
        [[ $(complete -p merels) =~ -F\ ([a-z_]+) ]]
        "${BASH_REMATCH[1]}" merels "${COMP_WORDS[COMP_CWORD]}"
        printf '%s\n' "${COMPREPLY[@]}""#;
    let mut bash = Command::new("bash");
    bash.args(["-c", script, "bash", env!("CARGO_BIN_EXE_merels")]).args(line.split(' '));
    let output = bash.current_dir(&folder).output().unwrap();
    assert!(!folder.path().join("made").exists());
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

#[test]
fn a_game_is_completed_by_its_names_and_from_rule_files() {
    assert_eq!(offered("merels play nine"), ["nine-mens-morris"]);
    assert_eq!(offered("merels new mine --from tic"), ["tic-tac-toe"]);
    assert_eq!(offered("merels diff achi dar"), ["dara.rules"]);
    assert!(offered("merels solve mol").contains(&"molino".to_owned()));
    let all = offered("merels check ");
    assert!(merels::service::list().iter().all(|game| all.contains(&game.name.to_owned())));
    assert!(!all.contains(&"data.txt".to_owned()));
}

#[test]
fn so_are_commands_flags_and_other_files() {
    assert_eq!(offered("merels sim"), ["simulate"]);
    assert_eq!(offered("merels play achi --le"), ["--level"]);
    assert_eq!(offered("merels play achi --level e"), ["easy"]);
    assert_eq!(offered("merels replay dat"), ["data.txt"]);
}
