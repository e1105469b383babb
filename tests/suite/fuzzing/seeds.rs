//! Good input for each reader, from which mutation starts.

use std::path::Path;

use merels::internals::*;
use merels::{Game, Move, Position};

use super::invention::random_choices;
use super::properties::GAMES;

/// Other programs' ways to write a position, after the letter that chooses a game.
const IDS: [&str; 6] = [
    "aXGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
    "aXGID=aB----C------------d----aA:1:-1:-1:D:0:0:0:0:10",
    "jXGID=-A-----------------o------:0:0:1:21:2:0:1:3:10",
    "a4HPwATDgc/ABMA; dice: 6 4",
    "jwQMAwOAAAAgAAA:QYlqACAAIAAE",
    "dB:WK4,46:B1-2",
];
/// Translations, after the digit that chooses what they are for.
const WORDS: [(u8, &str); 5] = [
    (0, "tests/fixtures/words-1/corners.es.ftl"),
    (1, "rules/nine-mens-morris.es.ftl"),
    (2, "words/es/grammar.ftl"),
    (2, "words/es/sheet.ftl"),
    (2, "words/es/why.ftl"),
];

/// The seeds of one of the properties. `root` is the project's folder.
pub fn seeds(property: &str, root: &Path) -> Vec<Vec<u8>> {
    let texts = match property {
        "inventions" | "shortcuts" => {
            return (0..100).map(|stream| random_choices(&mut Random::new(0, stream))).collect();
        }
        "rules" => {
            [files(&root.join("rules"), "rules"), files(&root.join("examples"), "rules")].concat()
        }
        "positions" => positions(|position, _| position.to_string()),
        "ids" => IDS.map(String::from).into(),
        "weights" | "tables" => super::stored::seeds(property),
        "words" => {
            let text = |(letter, path)| {
                format!("{letter}{}", std::fs::read_to_string(root.join(path)).unwrap())
            };
            WORDS.map(text).into()
        }
        "moves" => positions(|position, chosen| format!("{position}\n{chosen}")),
        "records" => files(&root.join("tests/fixtures/records"), "merels"),
        extension => files(&root.join("tests/fixtures/records"), extension),
    };
    let played = ["backgammon", "russian-draughts", "tablas-reales", "nine-mens-morris"];
    let played = played.into_iter().filter(|_| property == "records").map(record_of);
    texts.into_iter().chain(played).map(String::into_bytes).collect()
}

fn files(folder: &Path, extension: &str) -> Vec<String> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    paths.sort();
    paths.into_iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// Each position of a random game, with the move or throw that was made in it.
fn random_game(game: &Game, length: usize) -> Vec<(Position, Move)> {
    let (mut position, mut random) = (game.start().unwrap(), Random::new(7, 0));
    let next = || {
        let mut moves = position.moves().unwrap();
        moves.retain(|chosen| chosen.to_string() != "drop");
        let mut chosen = moves.get(random.below(moves.len()))?.clone();
        if chosen.is_roll() {
            let mut throws = position.rolls(&chosen).unwrap();
            chosen = throws.swap_remove(random.below(throws.len())).0;
        }
        let before = position.clone();
        position.play(&chosen).unwrap();
        Some((before, chosen))
    };
    std::iter::from_fn(next).take(length).collect()
}

/// Some text about positions of each game, after the letter that chooses that game.
fn positions(text: fn(&Position, &Move) -> String) -> Vec<String> {
    let of_game = |(letter, game): (char, &Game)| {
        let steps = random_game(game, 200).into_iter().step_by(9);
        steps.map(move |(position, chosen)| format!("{letter}{}", text(&position, &chosen)))
    };
    ('a'..).zip(GAMES.iter()).flat_map(of_game).collect()
}

fn record_of(name: &str) -> String {
    let game = Game::built_in(name).unwrap();
    let mut record = Record::new(name, &game.start().unwrap());
    for (mut position, chosen) in random_game(&game, 24) {
        record.play(&mut position, &chosen).unwrap();
    }
    record.to_string()
}
