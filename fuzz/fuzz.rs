//! Gives libFuzzer the property of the test suite that `MERELS_FUZZ` names. `fuzz/run` starts it.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};
use merels::internals::Random;

#[path = "../tests/suite/fuzzing"]
mod fuzzing {
    pub mod invention;
    pub mod mutation;
    pub mod properties;
    pub mod seeds;
    pub mod shortcuts;
    pub mod shown;
    pub mod stored;
    pub mod tiers;
}

use fuzzing::properties::{PROPERTIES, Property};

static CHOSEN: LazyLock<(&str, Property)> = LazyLock::new(|| {
    let name = std::env::var("MERELS_FUZZ").unwrap_or_default();
    let chosen = PROPERTIES.into_iter().find(|(other, _)| *other == name);
    chosen.unwrap_or_else(|| panic!("name one of {:?}", PROPERTIES.map(|(name, _)| name)))
});

fn sow_seeds() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let corpus = root.join("target/fuzz").join(CHOSEN.0);
    std::fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in fuzzing::seeds::seeds(CHOSEN.0, &root).into_iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}

/// Writes a mutant of `text` to `out`, and gives its length.
fn mutate_into(out: &mut [u8], text: &[u8], other: &[u8], seed: u32) -> usize {
    let (text, other) = (String::from_utf8_lossy(text), String::from_utf8_lossy(other));
    let mutant = fuzzing::mutation::mutate(&text, &other, &mut Random::new(seed.into(), 0));
    let length = mutant.len().min(out.len());
    out[..length].copy_from_slice(&mutant.as_bytes()[..length]);
    length
}

fuzz_target!(init: sow_seeds(), |bytes: &[u8]| {
    CHOSEN.1(bytes);
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if matches!(CHOSEN.0, "inventions" | "shortcuts") || seed.is_multiple_of(3) {
        return fuzzer_mutate(bytes, size, max_size);
    }
    let text = bytes[..size].to_vec();
    mutate_into(&mut bytes[..max_size], &text, &text, seed)
});

fuzz_crossover!(|one: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
    mutate_into(out, one, other, seed)
});
