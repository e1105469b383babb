//! `merels fmt`

use std::fs;
use std::path::PathBuf;
use std::process::Output;

use tempfile::TempDir;

use crate::common::{merels, shipped_files};

const UNTIDY: &str = r#"


   # A comment before anything.
game   "Untidy"   about """
Prose is indented,
        whatever it had.
   """
option reach:1 .. 3=1	"How far # is no comment"
board drawing """
     o---o---o
     |       |
     o---o---o
"""



piece man{white:on[a1 ,b1],black :on[ a2 ]}
let near( site )=adjacent( site )and empty# After code.
let debt=-1-count(opponent's man)*- reach
move step "Step"{

      from mine to near(from)
# Before a statement.
   if debt<0{mark "!"}else if reach==2{
 mark "?"
     # Before a brace.
   }
when any mine
or any enemy

}
turn{(
step
)else pass}
draw stale "Stale"
when repetitions>=3"#;

const TIDY: &str = r#"# A comment before anything.
game "Untidy"
about """
  Prose is indented,
  whatever it had.
"""
option reach: 1..3 = 1 "How far # is no comment"
board drawing """
     o---o---o
     |       |
     o---o---o
"""

piece man { white: on [a1, b1], black: on [a2] }
let near(site) = adjacent(site) and empty  # After code.
let debt = -1 - count(opponent's man) * -reach
move step "Step" {
  from mine  to near(from)
  # Before a statement.
  if debt < 0 { mark "!" } else if reach == 2 {
    mark "?"
    # Before a brace.
  }
  when any mine
    or any enemy
}
turn { (
  step
) else pass }
draw stale "Stale"
  when repetitions >= 3
"#;

/// A file that is deleted with its folder.
struct Saved {
    folder: TempDir,
    path: PathBuf,
}

impl Saved {
    fn new(bytes: impl AsRef<[u8]>) -> Saved {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("game.rules");
        fs::write(&path, bytes).unwrap();
        Saved { folder, path }
    }

    fn fmt(&self, flags: &[&str]) -> Output {
        merels(&["fmt"]).args(flags).arg("game.rules").current_dir(&self.folder).output().unwrap()
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap()
    }
}

fn formatted(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let file = Saved::new(bytes);
    let output = file.fmt(&[]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    file.bytes()
}

#[test]
fn spaces_and_indentation_are_made_standard() {
    assert_eq!(String::from_utf8(formatted(UNTIDY)).unwrap(), TIDY);
    assert_eq!(formatted(TIDY), TIDY.as_bytes());
}

#[test]
fn spaces_that_carry_meaning_are_kept() {
    let text = "game \"Signs\"\nboard { circle [a, b, c] radius 2 turned -9  site d at -1.5, -2 }\n\
                let gap = match - 1\nmove go { from (mine)  to first(north) }\n";
    assert_eq!(formatted(text), text.as_bytes());
}

#[test]
fn the_shipped_files_are_formatted() {
    let names = shipped_files().into_iter().map(|(name, _)| name);
    let output = merels(&["fmt", "--check"]).args(names).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn shipped_files_come_back_from_any_indentation() {
    let (folder, files) = (TempDir::new().unwrap(), shipped_files());
    let path = |index: usize| folder.path().join(format!("{index}.rules"));
    for (index, (_, text)) in files.iter().enumerate() {
        let mut in_drawing = false;
        let lines = text.lines().enumerate().map(|(number, line)| {
            let kept = in_drawing || line.ends_with("drawing \"\"\"");
            in_drawing = kept && !line.starts_with("\"\"\"");
            let indent = ["", "\t", "     "][number % 3];
            if kept { format!("{line}\n") } else { format!("{indent}{} \n", line.trim()) }
        });
        fs::write(path(index), lines.collect::<String>()).unwrap();
    }
    assert!(merels(&["fmt"]).args((0..files.len()).map(path)).output().unwrap().status.success());
    for (index, (name, text)) in files.iter().enumerate() {
        assert_eq!(fs::read_to_string(path(index)).unwrap(), *text, "{name}");
    }
}

#[test]
fn check_names_the_line_and_changes_nothing() {
    let text = "game \"One\"\nboard  grid 3 by 3\n";
    let file = Saved::new(text);
    let output = file.fmt(&["--check"]);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(output.stdout, b"game.rules:2: not formatted\n");
    assert_eq!(file.bytes(), text.as_bytes());
}

#[test]
fn a_syntax_error_leaves_its_file_alone_and_stops_no_other() {
    let text = "game   \"Broken\"\nmove step { from mine\n";
    let (broken, sound) = (Saved::new(text), Saved::new(UNTIDY));
    let mut command = merels(&["fmt", "no-such-file.rules"]);
    let output = command.args([&broken.path, &sound.path]).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(errors.contains("no-such-file.rules") && errors.contains("from mine"), "{errors}");
    assert_eq!(broken.bytes(), text.as_bytes());
    assert_eq!(sound.bytes(), TIDY.as_bytes());
}

#[test]
fn a_file_is_not_spread_out_past_the_limit_of_size() {
    let text = format!("let a = {}{}{}", "[\n".repeat(60), "a1,\n".repeat(10_000), "]".repeat(60));
    let file = Saved::new(&text);
    let output = file.fmt(&[]);
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: too-large\n"));
    assert_eq!(file.bytes(), text.as_bytes());
}

#[test]
fn a_file_is_saved_as_it_was_found() {
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into_bytes(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in ways {
        assert_eq!(formatted(save(UNTIDY)), save(TIDY));
    }
}

#[test]
fn standard_input_goes_to_standard_output() {
    let file = Saved::new(UNTIDY);
    let output = merels(&["fmt", "-"]).stdin(fs::File::open(&file.path).unwrap()).output().unwrap();
    assert_eq!(output.stdout, TIDY.as_bytes());
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive_and_nothing_is_left_behind() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let file = Saved::new(UNTIDY);
    let link = file.folder.path().join("link.rules");
    symlink(&file.path, &link).unwrap();

    fs::set_permissions(&file.path, fs::Permissions::from_mode(0o440)).unwrap();
    assert_eq!(file.fmt(&[]).status.code(), Some(1));
    assert_eq!(file.bytes(), UNTIDY.as_bytes());

    fs::set_permissions(&file.path, fs::Permissions::from_mode(0o640)).unwrap();
    assert!(merels(&["fmt"]).arg(&link).output().unwrap().status.success());
    assert_eq!(file.bytes(), TIDY.as_bytes());
    assert!(link.is_symlink());
    assert_eq!(file.path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(file.folder.path().read_dir().unwrap().count(), 2);
}
