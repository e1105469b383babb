//! What must hold of each reader, whatever it is given. Each returns whether the input was accepted.

use std::sync::LazyLock;

use merels::internals::*;
use merels::service::{self, SheetFormat};
use merels::{Game, Language, Move, Position, Style};

use super::invention::invent;
use super::shown::{accepted, assert_printable};
use super::stored;
use super::tiers::{MOST_MOVES, compare_tiers};

pub type Property = fn(&[u8]) -> bool;

/// Formats that one reader tells apart share a property, and differ in their seeds.
pub const PROPERTIES: [(&str, Property); 12] = [
    ("rules", rules),
    ("inventions", |bytes| rules(invent(bytes).as_bytes())),
    ("shortcuts", shortcuts),
    ("positions", position),
    ("ids", position),
    ("moves", moves),
    ("words", words),
    ("weights", stored::weights),
    ("tables", stored::tables),
    ("records", record),
    ("pdn", record),
    ("mat", record),
];

/// Between them they have every part of position text and every form of move.
pub static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let built_in =
        ["backgammon", "tablas-reales", "damas", "international-draughts", "nine-mens-morris"];
    let files = [
        include_str!("../../../examples/kalah.rules"),
        include_str!("../../../examples/each-mill-once.rules"),
        include_str!("../../../examples/victim-chooses.rules"),
        include_str!("../../../examples/royal-game-of-ur.rules"),
    ];
    let games = built_in.into_iter().map(Game::built_in);
    let games = games.chain(files.into_iter().map(|text| Game::from_text("game", text)));
    let mut games: Vec<Game> = games.map(Result::unwrap).collect();
    games.push(games[0].with_option("match", "3").unwrap());
    games
});

/// Whatever loads can be laid out, described, drawn and played, on every tier alike.
fn rules(bytes: &[u8]) -> bool {
    let text = decode_rules(bytes);
    let loaded = accepted(Game::from_text("game", &text));
    let Some(game) = loaded else {
        drop(format(&text));
        return false;
    };
    drop(run_examples(&game));
    // These cost more than all the rest, so they take turns.
    let turn = bytes.len() % 8;
    if turn == 0 {
        let Ok(tidy) = format(&text) else { panic!("what loads cannot be laid out") };
        assert!(format(&tidy).is_ok_and(|again| again == tidy), "the layout does not settle");
    } else if turn == 1 {
        let sheet = accepted(rule_sheet(&game, Style::default()));
        sheet.iter().for_each(|sheet| assert_printable(&(sheet.to_text() + &sheet.to_markdown())));
        assert_printable(&(draw_sites(&game, Style::default()) + &sites_svg(&game)));
    }
    let Some(start) = accepted(game.start()) else { return true };
    if play(start, 12) {
        let tier = if turn == 2 { Tier::Native } else { Tier::Portable };
        compare_tiers(&text, &game, &[tier], 1, 24, false);
    }
    true
}

/// A game that the compiler rewrites plays alike on every tier, and its random moves are fair.
fn shortcuts(bytes: &[u8]) -> bool {
    let text = super::shortcuts::invent(bytes);
    let Ok(game) = Game::from_text("invented", &text) else { return false };
    let tier =
        if bytes.last().is_some_and(|byte| byte % 16 == 0) { Tier::Native } else { Tier::Portable };
    compare_tiers(&text, &game, &[tier], 1, 60, true) > 0
}

/// Plays at random. What is written on the way reads back. False if the rules failed, or gave so
/// many moves that going on would starve the fuzzer.
fn play(mut position: Position, length: usize) -> bool {
    let mut random = Random::new(1, 0);
    let mut last: Option<Move> = None;
    for _ in 0..length {
        let moves = accepted(position.moves()).filter(|moves| moves.len() <= MOST_MOVES);
        let Some(moves) = moves else { return false };
        let Some(mut chosen) = moves.get(random.below(moves.len())).cloned() else { break };
        let is_unique = moves.iter().filter(|it| it.to_string() == chosen.to_string()).count() == 1;
        if chosen.is_roll() {
            let Some(mut throws) = accepted(position.rolls(&chosen)) else { return false };
            assert!(!throws.is_empty(), "a roll cannot fall");
            chosen = throws.swap_remove(random.below(throws.len())).0;
        }
        if is_unique {
            let read = position.find_move(&chosen.to_string());
            assert_eq!(read.map(|it| it.to_string()).ok(), Some(chosen.to_string()), "{position}");
        }
        if accepted(position.play(&chosen)).is_none() {
            return false;
        }
        // A move of the player before is a plausible mistake.
        last.iter().for_each(|last| explain(&position, &last.to_string()));
        last = Some(chosen);
    }
    let mut style = Style::default();
    style.unicode = true;
    style.colour = false;

    assert_printable(&draw_position(&position, last.as_ref(), style));
    assert_printable(&position_svg(&position, last.as_ref()));
    let text = position.to_string();
    match position.game().position(&text) {
        Ok(read) => assert_eq!(read.to_string(), text),
        Err(error) => assert_ne!(error.code(), "bad-position", "{text}: {error}"),
    }
    true
}

fn explain(position: &Position, text: &str) {
    match accepted(why(position, text)) {
        Some(Answer::Refused(refusal)) => assert!(!refusal.line().is_empty()),
        Some(Answer::Legal(found)) => drop(accepted(account(position, &found))),
        None => {}
    }
}

/// With any translation a game can be described, played and explained. The first byte chooses a game
/// and its own words, or the program's.
fn words(bytes: &[u8]) -> bool {
    static CORNERS: LazyLock<Game> = LazyLock::new(|| {
        Game::from_text("corners.rules", include_str!("../../fixtures/words-1/corners.rules"))
            .unwrap()
    });
    let (&first, rest) = bytes.split_first().unwrap_or((&0, &[]));
    let (game, file) = match first % 4 {
        1 => (&GAMES[4], "nine-mens-morris.es.ftl"),
        2 => (&*CORNERS, "merels.es.ftl"),
        _ => (&*CORNERS, "corners.es.ftl"),
    };
    let (text, spanish) = (decode_rules(rest), Language::named("es").unwrap());
    let read = |path: &str| (path == file).then(|| text.clone());
    let Some(game) = accepted(game.with_words(&spanish, read)) else { return false };
    let checked = service::check_translation(&game, &spanish, &Default::default());
    assert_printable(&report_findings(&checked));
    // A sheet costs more than all the rest, so only some inputs get one.
    let formats = [SheetFormat::Text(Style::default()), SheetFormat::Markdown];
    if let Some(&format) = formats.get(bytes.len() % 16) {
        assert_printable(&service::describe(&game, format).unwrap());
    }
    let mut position = game.start().unwrap();
    assert!(play(position.clone(), 6));
    for _ in 0..12 {
        assert_printable(&service::why(&position, "a1").unwrap().to_string());
        let Some(chosen) = position.moves().unwrap().pop() else { break };
        position.play(&chosen).unwrap();
    }
    position.outcome().iter().for_each(|outcome| assert_printable(&outcome.to_string()));
    checked.findings.iter().all(|finding| finding.code != "broken-translation")
}

/// The game that the first byte chooses, and the text after it.
fn game_and_text(bytes: &[u8]) -> (&'static Game, String) {
    let (&first, rest) = bytes.split_first().unwrap_or((&0, &[]));
    let index = usize::from(first.wrapping_sub(b'a')) % GAMES.len();
    (&GAMES[index], String::from_utf8_lossy(rest).into_owned())
}

/// Whatever is read as a position can be drawn and played on.
fn position(bytes: &[u8]) -> bool {
    let (game, text) = game_and_text(bytes);
    let Some(position) = accepted(read_position(game, &text)) else { return false };
    play(position.clone(), 0);
    play(position, 2);
    true
}

/// The first line is a position and the others are moves. Each is legal, or is explained.
fn moves(bytes: &[u8]) -> bool {
    let (game, text) = game_and_text(bytes);
    let mut lines = text.lines();
    let described = lines.next().and_then(|line| game.position(line).ok());
    let (mut position, mut played) = (described.unwrap_or_else(|| game.start().unwrap()), false);
    for line in lines.take(4) {
        explain(&position, line);
        let Some(found) = accepted(position.find_move(line)) else { continue };
        let listed = position.moves().unwrap();
        let is_listed = listed.iter().any(|it| it.is_roll() || it.to_string() == found.to_string());
        assert!(is_listed, "`{line}` was read as {found}");
        played |= accepted(position.play(&found)).is_some();
    }
    played
}

/// A file that is legal throughout can be written in each format that holds it, and reads back alike.
fn record(bytes: &[u8]) -> bool {
    thread_local! {
        static LIBRARY: Library<'static> = Library::new(None, Vec::new(), Box::new(built_in));
    }
    let read = |bytes: &[u8]| -> Option<Vec<Scoresheet>> {
        let text = decode_record(bytes);
        let games: Vec<_> = LIBRARY.with(|library| check_records(&text, library).collect());
        games.into_iter().map(|game| game.ok().filter(|sheet| sheet.error().is_none())).collect()
    };
    let ends = |sheets: &[Scoresheet]| -> Vec<String> {
        // Our own format has no way to show a game of a match in which nothing happened.
        let played = sheets.iter().filter(|sheet| !sheet.record.entries.is_empty());
        played.map(|sheet| sheet.end.position.to_string()).collect()
    };
    let Some(sheets) = read(bytes) else { return false };
    let writers: [Box<dyn Writer>; 3] =
        [Box::new(RecordWriter::default()), Box::new(PdnWriter), Box::new(MatWriter::default())];
    for mut writer in writers {
        let games: Result<String, _> = sheets.iter().map(|sheet| writer.add(sheet)).collect();
        let Ok(written) = games.map(|games| games + &writer.finish()) else { continue };
        assert_printable(&written);
        assert_eq!(read(written.as_bytes()).as_deref().map(ends), Some(ends(&sheets)), "{written}");
    }
    true
}

fn built_in(Record { game: name, settings, .. }: &Record) -> Result<(Game, String), String> {
    let set = |game: Game, (name, value): &(String, String)| game.with_option(name, value);
    let game = Game::built_in(name).and_then(|game| settings.iter().try_fold(game, set));
    Ok((game.map_err(|error| error.to_string())?, name.to_owned()))
}
