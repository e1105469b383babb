//! Requests as data, progress and cancelling.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use merels::{Budget, Computer, Error, Game, Level, Monitor, Strength, service};
use serde_json::json;

fn request<T: serde::de::DeserializeOwned>(data: serde_json::Value) -> T {
    serde_json::from_value(data).unwrap()
}

/// Each would run for hours.
#[test]
fn every_long_job_can_be_cancelled() {
    let game = Game::built_in("nine-mens-morris").unwrap();
    let (start, other) =
        (game.start().unwrap(), game.with_option("flying", "true").unwrap().start().unwrap());
    let stop = || Monitor::new(|_| ControlFlow::Break(()));
    let endless = Strength::new(Level::Hard, Budget::Nodes(u64::MAX));
    let errors: [Option<Error>; 7] = [
        service::perft(&start, &request(json!({"depth": 12})), &stop()).err(),
        service::simulate(
            std::slice::from_ref(&start),
            &request(json!({"games": 4_000_000_000u64})),
            &stop(),
        )
        .err(),
        service::solve(&start, &Default::default(), &stop()).err(),
        service::diff([&start, &other], &request(json!({"nodes": 1u64 << 50})), &stop()).err(),
        service::check(&Ok(game.clone()), &request(json!({"games": 4_000_000_000u64})), &stop())
            .err(),
        service::replay(b"1. d2 d6", Some(&game), &Default::default(), &stop()).err(),
        Computer::new(&game, endless).choose(&start, 0, &stop()).err(),
    ];
    assert_eq!(
        errors.each_ref().map(|error| error.as_ref().map(Error::code)),
        [Some("cancelled"); 7]
    );
}

#[test]
fn a_refusal_ends_with_one_full_stop() {
    let start = Game::built_in("backgammon").unwrap().start().unwrap();
    let refused = service::solve(&start, &Default::default(), &Monitor::default()).unwrap_err();
    assert!(refused.to_string().ends_with(" its chances."), "{refused}");
}

#[test]
fn progress_reaches_its_total() {
    let (start, seen) =
        (Game::built_in("tic-tac-toe").unwrap().start().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let noted = seen.clone();
    let monitor = Monitor::new(move |progress| {
        noted.lock().unwrap().push((progress.done, progress.total));
        ControlFlow::Continue(())
    });
    service::simulate(&[start], &request(json!({"games": 5_000})), &monitor).unwrap();
    let seen = seen.lock().unwrap();
    assert!(seen.len() > 1 && seen.iter().max() == Some(&(5_000, Some(5_000))), "{seen:?}");
}

#[test]
fn a_request_is_refused_for_a_field_or_a_value_that_it_cannot_have() {
    assert!(serde_json::from_value::<service::Perft>(json!({"dept": 2})).is_err());
    let game = Game::built_in("tic-tac-toe").unwrap();
    let (start, quiet) = (game.start().unwrap(), Monitor::default());
    let errors = [
        service::perft(&start, &request(json!({"depth": 1_000_000})), &quiet).err(),
        service::simulate(&[], &Default::default(), &quiet).err(),
        service::simulate(&[start], &request(json!({"players": ["human"]})), &quiet).err(),
        service::replay(b"a1", Some(&game), &request(json!({"encoding": "runes"})), &quiet).err(),
    ];
    assert_eq!(
        errors.each_ref().map(|error| error.as_ref().map(Error::code)),
        [Some("bad-request"); 4]
    );
}

#[test]
fn a_record_of_a_variant_is_read_with_its_game() {
    let text = "game \"Mine\" extends \"tic-tac-toe\" replace players red, blue";
    let (game, quiet) = (Game::from_text("mine.rules", text).unwrap(), Monitor::default());
    let format = service::RecordFormat::Record;
    let converted =
        service::convert(b"a1 a2 b1 b2 c1", format, Some(&game), &Default::default(), &quiet)
            .unwrap();
    assert_eq!((converted.left_out, converted.findings), (0, vec![]));

    let replay = |game| {
        service::replay(converted.text.as_bytes(), game, &Default::default(), &quiet)
            .unwrap()
            .games
            .remove(0)
    };
    assert_eq!(replay(Some(&game)).result.unwrap().winner.as_deref(), Some("red"));
    assert!(!replay(None).legal);
}
