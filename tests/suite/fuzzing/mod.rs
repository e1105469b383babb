//! A short, seeded run of what `fuzz/run` does at length.

mod invention;
mod mutation;
mod properties;
mod seeds;
mod shortcuts;
mod shown;
mod stored;
pub mod tiers;

use merels::internals::Random;

use crate::common::root;
use properties::{PROPERTIES, Property};
use seeds::seeds;

fn property(name: &str) -> Property {
    PROPERTIES.into_iter().find(|(other, _)| *other == name).unwrap().1
}

/// Gives a property some inputs. That a fair share is accepted shows that they get past the
/// reader's first checks. `MERELS_ROUNDS=50` runs fifty times as many.
fn assert_holds(name: &str, inputs: usize, mut input: impl FnMut(&mut Random) -> Vec<u8>) {
    let rounds: usize = std::env::var("MERELS_ROUNDS").map_or(1, |count| count.parse().unwrap());
    let (mut random, mut accepted) = (Random::new(rounds as u64, 0), 0);
    for _ in 0..rounds * inputs {
        let (bytes, property) = (input(&mut random), property(name));
        let outcome = std::panic::catch_unwind(|| property(&bytes));
        let shown = || String::from_utf8_lossy(&bytes);
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("for this:\n{}", shown())));
    }
    assert!(accepted > rounds * inputs / 20, "only {accepted} were accepted");
}

fn texts(name: &str) -> Vec<String> {
    seeds(name, root()).into_iter().map(|seed| String::from_utf8(seed).unwrap()).collect()
}

fn assert_holds_for_mutants(name: &str, mutants: usize) {
    let seeds = texts(name);
    assert_holds(name, mutants, |random| {
        let [text, other] = [(); 2].map(|()| &seeds[random.below(seeds.len())]);
        mutation::mutate(text, other, random).into_bytes()
    });
}

#[test]
fn mutated_rules() {
    assert_holds_for_mutants("rules", 300);
}

#[test]
fn rules_with_other_words() {
    let seeds = texts("rules");
    assert_holds("rules", 200, |random| {
        let seed = seeds[random.below(seeds.len())].clone();
        (0..2).fold(seed, |text, _| mutation::swap_word(&text, random)).into_bytes()
    });
}

#[test]
fn mutated_positions() {
    assert_holds_for_mutants("positions", 2000);
}

#[test]
fn mutated_ids() {
    assert_holds_for_mutants("ids", 2000);
}

#[test]
fn mutated_translations() {
    assert_holds_for_mutants("words", 150);
}

#[test]
fn mutated_weights() {
    assert_holds_for_mutants("weights", 300);
}

#[test]
fn mutated_tables() {
    assert_holds_for_mutants("tables", 300);
}

#[test]
fn mutated_moves() {
    assert_holds_for_mutants("moves", 2000);
}

#[test]
fn mutated_records() {
    assert_holds_for_mutants("records", 600);
}

#[test]
fn mutated_pdn() {
    assert_holds_for_mutants("pdn", 2000);
}

#[test]
fn mutated_matches() {
    assert_holds_for_mutants("mat", 600);
}

#[test]
fn invented_rules() {
    assert_holds("rules", 300, |random| {
        invention::invent(&invention::random_choices(random)).into_bytes()
    });
}

#[test]
fn invented_shortcuts() {
    assert_holds("shortcuts", 60, invention::random_choices);
}
