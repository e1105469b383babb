//! The wording of the checker's findings.

use crate::syntax::Problem;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum CheckProblem {
    #[error("This file is for version {0} of the language")]
    #[diagnostic(
        code("unknown-version"),
        help("This merels reads `language 1`. A later release may read the file.")
    )]
    UnknownVersion(i64),

    #[error("The game has no {what}")]
    #[diagnostic(code("missing-part"), help("Add a line such as `{example}`."))]
    Missing { what: &'static str, example: &'static str },

    #[error("I cannot read the parent `{name}`: {cause}")]
    #[diagnostic(
        code("unknown-parent"),
        help(
            "A parent is a game from `merels list`, or the path of a .rules file from this file's folder."
        )
    )]
    UnknownParent { name: String, cause: String },

    #[error("`{0}` depends on itself")]
    #[diagnostic(
        code("cycle"),
        help("Nothing can be defined in terms of itself, even through other definitions.")
    )]
    Cycle(String),

    #[error("`{0}` is defined twice")]
    #[diagnostic(code("duplicate"), help("Give one of them another name, or remove it."))]
    Duplicate(String),

    #[error("The parent game already defines `{0}`")]
    #[diagnostic(
        code("already-inherited"),
        help("Write `replace` before this to change it, or choose another name to add to it.")
    )]
    AlreadyInherited(String),

    #[error("There is no inherited `{name}` to {verb}")]
    #[diagnostic(
        code("nothing-to-replace"),
        help("Only what a parent game defines can be replaced or dropped.")
    )]
    NothingToReplace { name: String, verb: &'static str },

    #[error("`{0}` is a word of the language, and cannot be a name")]
    #[diagnostic(code("reserved-word"), help("Choose another name."))]
    Reserved(String),

    #[error("I do not know any {what} called `{name}`")]
    #[diagnostic(code("unknown-name"), help("Check the spelling, or define it."))]
    Unknown { what: &'static str, name: String },

    #[error("`{name}` is {found}, but {expected} is needed here")]
    #[diagnostic(code("wrong-kind-of-name"), help("Write the name of {expected}."))]
    WrongKind { name: String, found: &'static str, expected: &'static str },

    #[error("This is {found}, but {expected} is needed here")]
    #[diagnostic(code("wrong-type"), help("{hint}"))]
    WrongType { found: String, expected: String, hint: String },

    #[error("`{name}` is used wrongly")]
    #[diagnostic(code("wrong-arguments"), help("Write it as `{usage}`."))]
    WrongArguments { name: String, usage: String },

    #[error("`{value}` is not a value of the option `{name}`")]
    #[diagnostic(code("bad-option-value"), help("It can be {allowed}."))]
    BadOptionValue { name: String, value: String, allowed: String },

    #[error("This must be known before the game begins")]
    #[diagnostic(code("not-constant"), help("Use numbers, options and arithmetic on them."))]
    NotConstant,

    #[error("{what} is {value}, but must be from {low} to {high}")]
    #[diagnostic(code("out-of-range"), help("Choose a number in that range."))]
    OutOfRange { what: &'static str, value: i64, low: i64, high: i64 },

    #[error("There are too many {what}")]
    #[diagnostic(code("too-large"), help("The limit is {limit}."))]
    TooMany { what: &'static str, limit: usize },

    #[error("This game has {0} players, and merels plays games for two")]
    #[diagnostic(code("not-two-players"), help("Name two, as in `players white, black`."))]
    NotTwoPlayers(usize),

    #[error("{problem}")]
    #[diagnostic(
        code("bad-drawing"),
        help(
            "Draw each site as `o`, and join sites with straight runs of `-`, `|`, `/` or `\\`. Lines cross at `X` or `+`."
        )
    )]
    BadDrawing { problem: String },

    #[error("{problem}")]
    #[diagnostic(code("bad-board"), help("{hint}"))]
    BadBoard { problem: String, hint: &'static str },

    #[error("{what} cannot be used {place}")]
    #[diagnostic(code("misplaced"), help("{hint}"))]
    Misplaced { what: String, place: &'static str, hint: &'static str },

    #[error("This `repeat` could go round for ever without doing anything")]
    #[diagnostic(
        code("empty-repeat"),
        help(
            "Take `try` or `maybe` out of what is repeated, and write it before `repeat` instead."
        )
    )]
    EmptyRepeat,
}

impl Problem for CheckProblem {
    fn label(&self) -> String {
        match self {
            Self::UnknownVersion(_) => "not a version that I know",
            Self::Missing { .. } => "in this game",
            Self::UnknownParent { .. } => "not found",
            Self::Cycle(_) => "used here while it is being defined",
            Self::Duplicate(_) | Self::AlreadyInherited(_) => "defined again here",
            Self::NothingToReplace { .. } => "not in the parent",
            Self::Reserved(_) => "reserved",
            Self::Unknown { .. } => "unknown",
            Self::WrongKind { found, .. } => found,
            Self::WrongType { found, .. } => found,
            Self::WrongArguments { .. } | Self::BadDrawing { .. } | Self::BadBoard { .. } => "here",
            Self::BadOptionValue { .. } | Self::Misplaced { .. } => "not allowed",
            Self::NotConstant => "depends on the position",
            Self::OutOfRange { .. } => "out of range",
            Self::TooMany { .. } => "past the limit",
            Self::NotTwoPlayers(_) => "not two",
            Self::EmptyRepeat => "can do nothing",
        }
        .to_owned()
    }
}
