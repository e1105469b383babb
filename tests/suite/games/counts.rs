//! Counts of move sequences, against those of other programs.

use crate::common::json;

#[test]
fn perft_agrees_with_the_published_counts() {
    let table = include_str!("../../fixtures/perft.tsv");
    for row in table.lines().filter(|row| !row.starts_with('#')) {
        let cells: Vec<&str> = row.split('\t').collect();
        let [game, settings, position, counts, source] = cells[..] else { panic!("{row}") };
        let counts: Vec<u64> = counts.split(' ').map(|count| count.parse().unwrap()).collect();
        let depth = counts.len().to_string();
        let mut arguments = vec!["perft", game, &depth];
        arguments.extend(settings.split_whitespace().flat_map(|setting| ["--set", setting]));
        if !position.is_empty() {
            arguments.extend(["--position", position]);
        }
        assert_eq!(json(&arguments)["counts"], serde_json::json!(counts), "{game}, by {source}");
    }
}

/// GamesCrafters count 1,180 positions, and find the game drawn.
#[test]
fn mu_torere_has_its_published_size_and_value() {
    let solution = json(&["solve", "examples/mu-torere.rules", "--no-symmetry"]);
    assert_eq!((&solution["positions"], solution["winner"].is_null()), (&1180.into(), true));
}
