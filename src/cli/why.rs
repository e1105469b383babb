//! `merels why`

use super::failure::Done;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Done {
    Err(std::io::Error::other("`merels why` is not built yet").into())
}
