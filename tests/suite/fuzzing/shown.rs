//! Whatever a reader says is safe to print.

use merels::Error;
use merels::internals::report;

#[track_caller]
pub fn assert_printable(text: &str) {
    let is_command = |letter: char| {
        letter.is_control() && !"\n\t".contains(letter)
            || ('\u{202a}'..='\u{202e}').contains(&letter)
    };
    assert!(!text.contains(is_command), "{text:?}");
}

/// The value, or else nothing, once the error has been shown in every way.
#[track_caller]
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    let error = match result {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    assert!(!error.code().is_empty());
    assert_printable(&error.to_string());
    assert_printable(&report(&error));
    None
}
