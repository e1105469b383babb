//! Files as people really save them.

use merels::Game;
use unicode_normalization::UnicodeNormalization;

use super::{Folder, findings, game_with};

const CLEAN: &str = "game \"Río\"\nabout \"\"\"\n  Un juego\n  pequeño\n\"\"\"\n# Dos niños\n\
    players niño, niña\nboard drawing \"\"\"\n  o---o\n  | \\ |\n  o---o\n\"\"\" named [río, b, c, d]\n\
    piece peón\nmove poner { put peón on one empty }\nwin ribera when río in opponent's enemy\n";

fn as_text() -> Vec<(&'static str, String)> {
    vec![
        ("CRLF", CLEAN.replace('\n', "\r\n")),
        ("CR", CLEAN.replace('\n', "\r")),
        ("mark", format!("\u{feff}{CLEAN}")),
        ("tabs", CLEAN.replace("\n  ", "\n\t").replace("piece ", "piece\t")),
        ("trailing spaces", CLEAN.replace('\n', "  \n")),
        ("no final newline", CLEAN.trim_end().to_owned()),
        ("decomposed", CLEAN.nfd().collect()),
        ("both forms", CLEAN.replacen("peón", "peo\u{301}n", 1)),
        ("no-break spaces", CLEAN.replace(' ', "\u{a0}")),
        ("curly apostrophe", CLEAN.replace('\'', "’")),
    ]
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_library_reads_them_as_the_clean_file() {
    for (form, text) in as_text() {
        let game = Game::from_text(form, &text).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!((game.title(), game.players()), ("Río", ["niño", "niña"]), "{form}");
        let position = game.position("nin\u{303}o: ri\u{301}o; turn: niña").unwrap();
        assert_eq!(position.outcome().unwrap().winner.as_deref(), Some("niño"), "{form}");
    }
}

#[test]
fn the_command_line_reads_them_as_games_and_as_parents() {
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let mut files: Vec<_> = as_text().into_iter().map(|(form, text)| (form, text.into())).collect();
    files.extend([
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16LE, unmarked", utf16(CLEAN, u16::to_le_bytes)),
        ("UTF-16BE, unmarked", utf16(CLEAN, u16::to_be_bytes)),
    ]);
    for (form, bytes) in files {
        let folder = Folder::with("base.rules", bytes)
            .and("child.rules", "game \"C\" extends \"base.rules\"");
        for name in ["base.rules", "child.rules"] {
            let output = folder.run(&["perft", name, "2", "--json"]);
            let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect(form);
            // Four sites, of which one wins at once and the others leave three.
            assert_eq!(report["counts"], serde_json::json!([4, 9]), "{form}");
        }
    }
}

#[test]
fn what_cannot_be_read_gets_one_message_that_names_the_cause() {
    let latin1: Vec<u8> = CLEAN.chars().map(|letter| letter as u8).collect();
    assert_eq!(findings(latin1), ["1:8 not-utf-8"]);
    assert_eq!(findings(game_with("about “One”\norigin „Two“")), ["5:7 wrong-quotes"]);
    assert_eq!(findings(game_with("about \"One”")), ["5:11 wrong-quotes"]);
    assert_eq!(findings(game_with("about “““\n  One\n”””")), ["5:7 wrong-quotes"]);
    assert_eq!(findings(game_with("win w when any mi\u{200b}ne")), ["5:18 invisible-character"]);
    assert_eq!(findings(game_with("win w when count(mine) – 1 > 3")), ["5:24 wrong-word"]);
}

#[test]
fn places_count_characters_whatever_the_encoding() {
    let text = "\u{feff}game \"Río ñandú\" extnds \"tic-tac-toe\"\r\nwin w when mien\r\n";
    assert_eq!(
        findings(utf16(text, u16::to_le_bytes)),
        ["1:18 misspelt-keyword", "2:12 unknown-name"]
    );
    let said = Folder::with("game.rules", text).refusal(&["check", "game.rules"]);
    assert!(said.contains("game.rules:1:18") && !said.contains(['\r', '\u{feff}']), "{said}");
}
