//! What must hold of the readers of weights and tables. Their checksums would turn every mutant away,
//! so the input says how to change a good file, and the checksum is then put right.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use merels::{Budget, Computer, Game, Level, Monitor, Position, Strength, TableStore, service};

use super::shown::{accepted, assert_printable};

const WEIGHTS: &[u8] = include_bytes!("../../fixtures/weights-1/eastward.weights");
const MANIFEST: &str = include_str!("../../fixtures/tables-1/tables.txt");
/// The bytes of the numbers in one row of a network's inputs.
const ROW: usize = 2 * 128;

static EASTWARD: LazyLock<Game> = LazyLock::new(|| {
    Game::from_text("eastward", include_str!("../../fixtures/weights-1/eastward.rules")).unwrap()
});
static DRAUGHTS: LazyLock<Game> = LazyLock::new(|| Game::built_in("english-draughts").unwrap());
static TABLES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    // The fuzzer is a package of its own, one folder down.
    let folders = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let folder = folders.map(|it| it.join("tests/fixtures/tables-1")).find(|it| it.is_dir());
    let files = folder.unwrap().read_dir().unwrap().map(Result::unwrap);
    let files = files.map(|it| (it.file_name().into_string().unwrap(), it.path()));
    let tables = files.filter(|(name, _)| name.ends_with(".table"));
    tables.map(|(name, path)| (name, std::fs::read(path).unwrap())).collect()
});

/// The lines of a heading, and after an empty line some changes to the numbers.
pub fn seeds(property: &str) -> Vec<String> {
    let heading = match property {
        "weights" => String::from_utf8_lossy(parts(WEIGHTS).0).into_owned(),
        _ => MANIFEST.split_once("\nchecksum").unwrap().0.to_owned(),
    };
    ["", "\u{3}\u{1c}\0\u{7f}", "zzzz 1234 Aa\0\0"].map(|it| format!("{heading}\n\n{it}")).into()
}

fn parts(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end = bytes.windows(2).position(|pair| pair == b"\n\n");
    end.map_or((bytes, &[]), |end| (&bytes[..end], &bytes[end + 2..]))
}

/// Each four bytes choose a file, a place in it, and a byte to put there.
fn change(files: &mut [&mut Vec<u8>], changes: &[u8]) {
    for &[file, low, high, byte] in changes.as_chunks().0 {
        let file = &mut files[usize::from(file) % files.len()];
        let place = usize::from(u16::from_le_bytes([low, high])) % file.len();
        file[place] = byte;
    }
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn think(position: &Position) {
    let mut computer =
        Computer::new(position.game(), Strength::new(Level::Hard, Budget::Nodes(40)));
    accepted(computer.choose(position, 1, &Monitor::default()));
}

/// Weights that are taken can be played with, and learnt from.
pub fn weights(bytes: &[u8]) -> bool {
    accepted(EASTWARD.with_weights(bytes));
    let rows = |heading: &[u8]| -> usize {
        let rows_of = |line: &str| line.strip_prefix("input ")?.split(' ').next()?.parse().ok();
        String::from_utf8_lossy(heading).lines().filter_map(rows_of).map(|it: u8| it as usize).sum()
    };
    let ((heading, changes), (usual_heading, usual)) = (parts(bytes), parts(WEIGHTS));
    let usual = &usual[..usual.len() - size_of::<u32>()];
    let length = usual.len() + ROW * rows(heading) - ROW * rows(usual_heading);
    let mut numbers = Vec::from_iter(usual.iter().copied().cycle().take(length));
    change(&mut [&mut numbers], changes);
    let file = with_checksum([heading, b"\n\n", &numbers].concat());
    if bytes.len().is_multiple_of(16) {
        let mut request = service::Learn::default();
        (request.games, request.match_games) = (Some(1), Some(0));
        accepted(service::learn(&EASTWARD, Some(&file), &request, &Monitor::default(), |_, _| {}));
    }
    let Some(game) = accepted(EASTWARD.with_weights(&file)) else { return false };
    think(&game.start().unwrap());
    think(&game.position("white: a1 h2; black: b3; turn: black").unwrap());
    true
}

struct Shelf(Mutex<BTreeMap<String, Vec<u8>>>);

impl TableStore for Shelf {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.lock().unwrap().get(name).cloned())
    }

    fn has(&self, name: &str) -> bool {
        self.0.lock().unwrap().contains_key(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.0.lock().unwrap().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }
}

/// Tables that are taken can be looked into, played by, and counted.
pub fn tables(bytes: &[u8]) -> bool {
    let (heading, changes) = parts(bytes);
    let heading = [heading, b"\n"].concat();
    let (seal, mut files) = (crc32fast::hash(&heading), TABLES.clone());
    for table in files.values_mut() {
        table.truncate(table.len() - size_of::<u32>());
        table[16..20].copy_from_slice(&seal.to_le_bytes());
    }
    change(&mut Vec::from_iter(files.values_mut()), changes);
    let mut files =
        BTreeMap::from_iter(files.into_iter().map(|(name, it)| (name, with_checksum(it))));
    files.insert("tables.txt".into(), [heading, format!("checksum {seal:08x}\n").into()].concat());
    let store = Arc::new(Shelf(files.into()));
    let Some(game) = accepted(DRAUGHTS.with_tables(store.clone())) else { return false };
    for text in ["white: king@1 king@2; black: king@32", "white: king@9; black: king@14 king@23"] {
        let position = game.position(text).unwrap();
        let value = accepted(service::known_value(&position)).flatten();
        value.iter().for_each(|value| assert_printable(&value.to_string()));
        think(&position);
    }
    // These cost more than all the rest, so they take turns.
    let (request, monitor) = (service::Solve::default(), Monitor::default());
    let said = match bytes.len() % 16 {
        0 => service::endgames(&game, 2, Some(store), &request, &monitor, drop)
            .map(|it| it.to_string()),
        1 => {
            let position = game.position("white: king@1 king@2; black: king@32").unwrap();
            service::solve_by_tables(&position, store, &request, &monitor, drop)
                .map(|it| it.to_string())
        }
        _ => return true,
    };
    accepted(said).iter().for_each(|said| assert_printable(said));
    true
}
