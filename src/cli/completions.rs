//! `merels completions`

use clap_complete::Shell;

use super::failure::Done;
use super::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(merels completions bash)
  merels completions fish > ~/.config/fish/completions/merels.fish")]
pub struct Arguments {
    /// The shell to write them for
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut command: clap::Command) -> Done {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "merels", &mut script);
    Ok(output::file(&String::from_utf8_lossy(&script))?)
}
