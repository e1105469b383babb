//! `merels replay`

use super::failure::Done;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Done {
    Err(std::io::Error::other("`merels replay` is not built yet").into())
}
