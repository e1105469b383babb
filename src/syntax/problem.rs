//! The wording of syntax errors.

use super::Problem;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum SyntaxProblem {
    #[error("I did not expect {found} here")]
    #[diagnostic(code("unexpected-text"), help("Here I can read {expected}."))]
    Unexpected { found: String, expected: String },

    #[error("`{first}` and `{second}` are mixed without parentheses")]
    #[diagnostic(
        code("mixed-pattern"),
        help("Show which belong together, as in `(a {first} b) {second} c`.")
    )]
    MixedPattern { first: String, second: String },

    #[error("This number is too large")]
    #[diagnostic(code("number-too-large"), help("Numbers in a file go up to {limit}."))]
    NumberTooLarge { limit: i64 },

    #[error("This is nested too deeply")]
    #[diagnostic(
        code("nested-too-deeply"),
        help("Name some of its parts with `let` or `pattern`.")
    )]
    TooDeep,
}

impl Problem for SyntaxProblem {
    fn label(&self) -> String {
        match self {
            Self::Unexpected { .. } => "unexpected",
            Self::MixedPattern { .. } => "differs from the word before",
            Self::NumberTooLarge { .. } => "too large",
            Self::TooDeep => "too many levels",
        }
        .to_owned()
    }
}
