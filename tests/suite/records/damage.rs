//! Files as other systems save them, and files that are broken.

use serde_json::json;

use super::{mat, own, pdn, replay, run_on};

const SAMPLES: [&str; 3] = [own::MATCH, pdn::ANNOTATED, mat::MATCH];

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for sample in SAMPLES {
        let wide = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
        let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let expected = replay(sample).out;
        assert_eq!(replay(wide).out, expected);
        assert_eq!(replay(format!("\u{feff}{}", sample.replace('\n', "\r"))).out, expected);
    }
    assert!(run_on("replay", b"[White \"Andr\xe9\"][GameType \"20\"]", &[]).out.contains("André"));
}

#[test]
fn a_file_with_no_game_is_refused() {
    for text in ["", "Dear Ann,\nhere it is.", "\0\u{1}\u{2}"] {
        let ran = replay(text);
        assert_eq!((ran.code, ran.each("/error/code")), (Some(1), json!(["bad-record"])));
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let record = "merels record 1\ngame: achi\nWhite: \"\\u{7}\"\n1. white: \"\\u{7}\"";
    for text in ["[White \"\u{7}\"][GameType \"20\"] 32-28 {\u{7}} \u{7}", record] {
        let ran = run_on("replay", text, &["--step"]);
        assert_eq!(ran.code, Some(1));
        assert!(!format!("{}{}", ran.out, ran.err).contains('\u{7}'));
    }
}

/// Many cuts and changes of one letter go into one file, as each game is read by itself.
#[test]
fn no_damage_causes_a_panic() {
    let letters = ['é', '9', ':', '"', '(', '[', '\n', '-', '\\', ' ', '/'];
    for sample in SAMPLES {
        let damaged = (0..sample.len()).step_by(13).map(|index| {
            let (before, after) = sample.split_at(index);
            format!("{before}\n\n{before}{}{}\n\n", letters[index % letters.len()], &after[1..])
        });
        let ran = replay(format!("{sample}\n{}", damaged.collect::<String>()));
        assert_eq!(ran.code, Some(1), "{}", ran.err);
        assert_eq!(ran.each("/legal")[0], json!(true));
    }
}

#[test]
fn size_is_limited_and_depth_is_harmless() {
    assert!(replay(vec![b' '; (16 << 20) + 1]).err.contains("limit of 16 MiB"));
    let deep =
        format!("[GameType \"20\"] {}{} 32-28 19-28", "(".repeat(99_999), ")".repeat(99_999));
    let ran = replay(deep);
    assert_eq!((ran.code, ran.each("/moves")), (Some(1), json!([1])));
    assert!(ran.err.len() < 1000);
}
