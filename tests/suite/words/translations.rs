//! Spanish at the command line, and the translations that authors add.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use merels::Game;
use merels::service::{self, list};

use super::{after, assert_has, built_in, in_spanish, refusal, sheet, spanish};
use crate::common::{json, merels};
use crate::table::Folder;

const RULES: &str = include_str!("../../fixtures/words-1/corners.rules");
const WORDS: &str = include_str!("../../fixtures/words-1/corners.es.ftl");

/// The fixture as `parent.rules`, and a variant of it, each with some words.
fn variant(lines: &str, own_words: &str, parent_words: &str) -> Game {
    let text = format!("game \"Own\" extends \"parent.rules\"\n{lines}");
    let game = Game::from_files("own.rules", &text, |_| Ok(RULES.to_owned())).unwrap();
    let read = |path: &str| match path {
        "own.es.ftl" => Some(own_words.to_owned()),
        "parent.es.ftl" => Some(parent_words.to_owned()),
        _ => None,
    };
    game.with_words(&spanish(), read).unwrap()
}

fn corners(rules: &str, words: &str) -> Game {
    let read = |path: &str| (path == "own.es.ftl").then(|| words.to_owned());
    Game::from_text("own.rules", rules).unwrap().with_words(&spanish(), read).unwrap()
}

fn codes(game: &Game) -> Vec<String> {
    let reply = service::check_translation(game, &spanish(), &Default::default());
    reply.findings.into_iter().map(|it| it.code).collect()
}

fn typed(mut command: Command, lines: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn every_built_in_game_is_wholly_translated() {
    for game in list() {
        assert_eq!(codes(&in_spanish(&built_in(game.name))), [""; 0], "{}", game.name);
    }
}

#[test]
fn a_version_1_translation_gives_number_and_gender() {
    let game = corners(RULES, WORDS);
    assert_eq!((game.heading(), game.title(), codes(&game).len()), ("Las esquinas", "Corners", 0));
    let position = after(game.start().unwrap(), "b2, a1");
    assert_eq!(refusal(&position, "a1"), "Pon una piedra: en a1 hay una piedra del rival.");
    assert_has(&refusal(&position, "descansar"), "no tienes ninguna esquina");
    let result = |moves| after(position.clone(), moves).outcome().unwrap().to_string();
    assert_has(&result("c1, a2, c3"), "ganan las gatas. Las gatas ocuparon 2 esquinas.");
    assert_has(&result("c1, a3"), "gana el perro. El perro ocupó 2 esquinas.");
}

#[test]
fn names_that_are_spanish_already_get_their_forms() {
    let win = |players: &str, words: &str| {
        let rules = RULES.replace("cats, dog", players).replace("stone", "peón");
        let game = corners(&rules, &format!("game-language = es\n{words}"));
        assert_eq!(codes(&game), [""; 0]);
        let end = after(game.start().unwrap(), "a1, b2, c1");
        (end.outcome().unwrap().to_string(), sheet(&game))
    };
    assert_has(&win("rojas, azules", "").0, "ganan las rojas");
    assert_has(&win("rojas, azules", "").1, "las rojas contra los azules");
    assert_has(&win("Carlos, Lucas", "").0, "gana Carlos");
    assert_has(
        &win("cruces, aros", "player-cruces = cruces\n .gender = feminine").0,
        "ganan las cruces",
    );
    let pawns = super::load(
        "game \"T\" board grid 2 by 2 piece peón { on rank(1) } move m {} draw d when no mine",
    );
    assert_has(&sheet(&in_spanish(&pawns)), "2 peones");
}

#[test]
fn a_variant_inherits_only_the_translations_that_still_hold() {
    let changes = r#"reword place "Drop a stone"
        replace draw full "A full board is a draw" when count(empty) < 2"#;
    let text = sheet(&variant(changes, "", WORDS));
    assert!(text.contains("Drop a stone") && !text.contains("Pon una piedra"), "{text}");
    assert!(text.contains("Con el tablero lleno") && !text.contains("Ocupa dos"), "{text}");
    assert_eq!(codes(&variant(changes, "", WORDS)), ["missing-translation"]);

    let own = "game-title = Mío\nplace = Suelta una piedra\nrest = Descansa\n";
    let text = sheet(&variant(changes, own, WORDS));
    assert!(text.contains("Suelta una piedra") && text.contains("- Descansa."), "{text}");
    assert_eq!(codes(&variant(changes, own, WORDS)), [""; 0]);

    // With no comment to say what it translates, a parent's message is not for a variant's words.
    assert_has(&sheet(&variant(changes, "", "place = Pon una piedra")), "Drop a stone");
}

#[test]
fn a_stale_message_is_reported_and_not_used() {
    let game = corners(&RULES.replace("\"Place a stone\"", "\"Place two stones\""), WORDS);
    assert_has(&sheet(&game), "Place two stones");
    assert_eq!(codes(&game), ["stale-translation"]);
    assert_eq!(
        codes(&corners(RULES, &format!("{WORDS}\ngone = Ya no está"))),
        ["stale-translation"]
    );
}

#[test]
fn a_damaged_translation_is_reported_and_the_game_still_plays() {
    let laughs: String = (0..30).map(|n| format!("l{n} = {{ l{0} }}{{ l{0} }}\n", n + 1)).collect();
    for damage in [
        "place = { $nothing }".to_owned(),
        "place = { place }".to_owned(),
        "place = {".to_owned(),
        "place =\n    .form = x".to_owned(),
        format!("place = {}", "{ ".repeat(100_000)),
        format!("place = {{ {} ->\n [one] a\n *[other] b\n }}", "9".repeat(40)),
        format!("place = {{ l0 }}\n{laughs}l30 = ha"),
        "place = Pon una pi\u{fffd}dra".to_owned(),
        "### merels words 2\nplace = Pon".to_owned(),
    ] {
        let game = corners(RULES, &damage);
        assert!(codes(&game).contains(&"broken-translation".to_owned()), "{damage:.80}");
        assert_has(&refusal(&after(game.start().unwrap(), "b2"), "b2"), "Place a stone");
    }
}

#[test]
fn a_translation_past_the_limit_is_not_taken_for_a_missing_one() {
    let folder = Folder::new();
    let rules = folder.write("corners.rules", RULES);
    folder.write("corners.es.ftl", &(WORDS.to_owned() + &"# more\n".repeat(200_000)));
    let checked = merels(&["check", "--quick", &rules]).output().unwrap();
    assert_has(&String::from_utf8_lossy(&checked.stderr), "more than 1048576 bytes");
}

#[test]
fn a_translation_stays_text() {
    let game = corners(RULES, "place = <b>\u{1b}[31mPon</b> *una*");
    assert!(!sheet(&game).contains('\u{1b}') && !sheet(&game).contains("<b>"));
    assert!(!refusal(&after(game.start().unwrap(), "b2"), "b2").contains('\u{1b}'));

    // A program that uses the library prints a result as it is.
    let game = corners(RULES, "game-title = \u{1b}[2J\nplayer-cats = gatas\u{1b}[2J");
    let result = after(game.start().unwrap(), "a1, b2, c1").outcome().unwrap().to_string();
    assert!(result.contains("gatas") && !(result + game.heading()).contains('\u{1b}'));
}

#[test]
fn any_language_can_be_added_beside_a_file() {
    let folder = Folder::new();
    let rules = folder.write("peón.rules", &RULES.replace("move rest", "move reposé"));
    let run = |words: &[&str]| merels(&[words, &["--lang", "fr"]].concat()).output().unwrap();
    assert!(run(&["translate", &rules]).status.success());
    let template = fs::read_to_string(folder.path("peón.fr.ftl")).unwrap();
    assert_has(&template, "# \"You may rest once you hold a corner\"\nrepose = TODO\n");
    assert_has(&String::from_utf8_lossy(&run(&["check", &rules]).stderr), "missing-translation");

    let filled = template.replace("place = TODO", "place = Pose une pierre");
    folder.write("peón.fr.ftl", &filled);
    assert!(run(&["translate", &rules]).status.success());
    assert_eq!(fs::read_to_string(folder.path("peón.fr.ftl")).unwrap(), filled);
    folder.write("merels.fr.ftl", "site-holds = { $site } est occupée");
    let answer = merels(&["why", &rules, "b2", "--after", "b2", "--lang", "fr_CA.UTF-8"]).output();
    assert_has(
        &String::from_utf8_lossy(&answer.unwrap().stdout),
        "Pose une pierre: b2 est occupée.",
    );
    assert_eq!(run(&["translate", &rules, "--program"]).status.code(), Some(1));
}

#[test]
fn the_locale_chooses_unless_the_flag_does() {
    let lists_in_spanish = |variables: &[(&str, &str)], flags: &[&str]| {
        let mut command = merels(&[&["list"], flags].concat());
        let output = command.env_clear().envs(variables.iter().copied()).output().unwrap();
        String::from_utf8(output.stdout).unwrap().contains("Tablas y carreras")
    };
    assert!(lists_in_spanish(&[("LANG", "es_MX.UTF-8")], &[]));
    assert!(lists_in_spanish(&[("LANG", "en_GB.UTF-8"), ("LANGUAGE", "es:en")], &[]));
    assert!(lists_in_spanish(&[("LC_ALL", "C")], &["--lang", "es"]));
    assert!(!lists_in_spanish(&[("LANG", "es_ES"), ("LC_ALL", "C"), ("LANGUAGE", "es")], &[]));
    assert!(!lists_in_spanish(&[("LANG", "es_ES")], &["--lang", "en"]));
    assert!(!lists_in_spanish(&[("LANG", "de_DE")], &[]));
    assert_eq!(merels(&["list", "--lang", "../es"]).output().unwrap().status.code(), Some(2));
}

#[test]
fn a_spanish_title_is_listed_and_finds_its_game() {
    let printed = |words: &[&str]| typed(merels(&[words, &["--lang", "es"]].concat()), "");
    assert_has(&printed(&["list"]), "Damas ganapierde");
    assert_has(&printed(&["play"]), "Damas ganapierde");
    assert!(printed(&["show", "damas", "ganapierde"]).starts_with("Damas ganapierde\n"));
}

#[test]
fn a_game_is_played_in_spanish_and_saved_as_in_english() {
    let folder = Folder::new();
    let play = |language: &str, lines: &str| {
        let path = folder.path(&format!("{language}.merels"));
        let words =
            ["play", "backgammon", "--players", "human,human", "--seed", "3", "--save", &path];
        let out = typed(merels(&[&words[..], &["--lang", language]].concat()), lines);
        (out, fs::read_to_string(path).unwrap())
    };
    let (out, record) =
        play("es", "ayuda\nreglas\nhola\n#1\ndeshacer\n#2\ndoblar\naceptar\nsalir\n");
    assert_eq!(record, play("en", "#2\ndouble\ntake\nquit\n").1);
    assert_has(&record, "double");
    for part in [
        "Retirar tu última jugada",
        "Cómo se juega",
        "Escribe `ayuda`",
        "Se deshace",
        "blancas: doblar",
    ] {
        assert_has(&out, part);
    }
    let (english, spanish) =
        (json(&["moves", "backgammon"]), json(&["moves", "backgammon", "--lang", "es"]));
    assert_eq!(english, spanish);
}

#[test]
fn the_opponents_move_is_given_in_the_numbers_on_screen() {
    let words = ["play", "backgammon", "--players", "human,human", "--after", "roll 3 1"];
    let out = typed(merels(&words), "8/5 6/5\nxyzzy\n");
    assert_has(&out, "By the numbers above, white played 17/20 19/20.");
    assert_has(&out, "Type `help`");
}

#[test]
fn a_first_game_does_not_start_on_hard() {
    assert_has(&typed(merels(&["play", "damas"]), ""), "(computer, medium)");
    assert_has(&typed(merels(&["play", "damas", "--level", "hard"]), ""), "(computer, hard)");
}

#[test]
fn a_replay_is_told_in_spanish() {
    let folder = Folder::new();
    let path = folder.write("game.txt", "1. a1 a2 2. b2 a3 3. c3\n");
    let out = typed(merels(&["replay", &path, "--game", "tic-tac-toe", "--lang", "es"]), "");
    assert_has(&out, "Partida 1: Tic-tac-toe, 5 jugadas válidas. Fin de la partida: gana X.");
}
