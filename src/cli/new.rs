//! `merels new`

use super::failure::Done;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Done {
    Err(std::io::Error::other("`merels new` is not built yet").into())
}
