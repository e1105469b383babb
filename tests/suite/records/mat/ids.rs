//! Position IDs. Those of GNU Backgammon are what its version 1.07 shows for these positions.

use super::{Ran, assert_says, run};

const OPENING: &str = "XGID=-b----E-C---eE---c-e----B-";

fn moves(position: &str, more: &[&str]) -> Ran {
    run(&[&["moves", "backgammon", "--json", "--position", position], more].concat())
}

fn assert_reads(foreign: &str, own: &str, more: &[&str]) {
    let (read, expected) = (moves(foreign, more), moves(own, more));
    assert_eq!((read.code, read.json()), (Some(0), expected.json()), "{foreign}");
}

#[test]
fn an_xgid_is_read_whole() {
    let men = "white: 24*2 13*5 8*3 6*5; black: 24*2 13*5 8*3 6*5";
    let whole = format!("{OPENING}:0:0:1:31:0:0:0:0:10");
    for text in [&whole, &whole[..whole.len() - 3], &format!("{whole}\n\nX:Ann   O:Bo")] {
        assert_reads(text, &format!("{men}; dice: 3 1"), &[]);
    }
    assert_reads(&format!("{OPENING}:0:0:-1:D:0:0:0:0:10"), &format!("{men}; at: take"), &[]);
    assert_reads("4HPwATDgc/ABMA:cBEAAAAAAAAE", &format!("{men}; turn: black; at: take"), &[]);

    let race = "XGID=aB----C------------d----aA";
    let (bottom, top) = ("bar 6*3 1*2 off*9", "bar 6*4 1 off*9");
    let seven = ["--set", "match=7"];
    let rest = "stake: 2; cube_owner: black; dice: 5 2; white.score: 4; black.score: 2";
    let own = format!("white: {bottom}; black: {top}; {rest}");
    assert_reads(&format!("{race}:1:-1:1:52:4:2:0:7:10"), &own, &seven);
    assert_reads("wQMAoMEBABAAAA:QYnqACAAIAAE", &own, &seven);

    let crawford = "crawford_game: true; crawford_played: true";
    let own = format!("white: {bottom}; black: {top}; turn: black; white.score: 6; {crawford}");
    assert_reads(&format!("{race}:0:0:-1:00:6:0:1:7:10"), &own, &seven);
    let own = format!("white: {top}; black: {bottom}; black.score: 6; {crawford}");
    assert_reads("gwMAoOABABAAAA:8AngAGAAAAAE", &own, &seven);
}

#[test]
fn the_rules_in_an_id_are_obeyed() {
    let gammon = "XGID=-A-----------------o------:0:0:1:21:0:0";
    for id in [&format!("{gammon}:1:0:10"), "4P8PAAABAAAAAA:cAkFAAAAAAAA"] {
        for (more, score) in [(&[][..], 1), (&["--set", "jacoby=false"], 2)] {
            let ran = moves(id, &[&["--after", "1/off"], more].concat());
            assert_eq!(ran.json()["result"]["score"], score);
        }
    }
    let choices = |rest: &str| {
        moves(&format!("{OPENING}:{rest}"), &[]).json()["moves"].as_array().unwrap().len()
    };
    // A beaver besides the take and the drop, and then a double besides the roll.
    assert_eq!(["0:0:1:D:0:0:2:0:10", "0:0:1:D:0:0:0:0:10"].map(choices), [3, 2]);
    assert_eq!(["6:1:1:00:0:0:0:0:10", "3:1:1:00:0:0:0:0:3"].map(choices), [2, 1]);
    assert_eq!(choices("0:0:1:00:6:0:1:7:10"), 1);
    let other_length = moves(&format!("{OPENING}:0:0:1:00:0:0:0:7:10"), &["--set", "match=5"]);
    assert_says(&other_length, 1, "It needs `--set match=7`");
}

#[test]
fn an_id_sets_its_options_for_every_command() {
    let id = format!("{OPENING}:0:0:1:00:0:0:3:0:3");
    let simulate = ["simulate", "backgammon", "--games", "5"];
    for command in [&["diff", "backgammon", "backgammon", "--nodes", "1"][..], &simulate] {
        let ran = run(&[command, &["--position", &id]].concat());
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    }
}

#[test]
fn a_broken_xgid_is_refused_for_its_own_fault() {
    for (rest, words) in [
        ("-:0:0:1:31:0:0:0:0:10", "26 letters"),
        (":0:0:1:31", "ten fields"),
        (":0:0:0:31:0:0:0:0:10", "turn must be"),
        (":0:2:1:31:0:0:0:0:10", "owner must be"),
        (":99:0:1:31:0:0:0:0:10", "power of two"),
        (":0:0:1:31:0:0:0:4000000000:10", "does not allow"),
        (":0:0:1:71:0:0:0:0:10", "1 to 6"),
        (":0:0:1:B:0:0:2:0:10", "A beaver is on offer"),
        (":1:-1:1:D:0:0:0:0:10", "double is not legal"),
    ] {
        assert_says(&moves(&format!("{OPENING}{rest}"), &[]), 1, words);
    }
}
