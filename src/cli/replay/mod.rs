//! `merels replay`

mod analysis;
mod batches;
mod findings;
mod json;
mod source;
mod step;
mod text;

pub use batches::{PART_BYTES, in_order};
pub use findings::Findings;
pub use source::{Source, read_file};

use super::failure::Done;
use super::thinking::Thinking;
use super::{input, output};
use analysis::Analyst;
use text::Printer;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels replay saved.merels --step
  merels replay tournament.pdn --game international-draughts
  merels replay saved.merels --analyse
  merels replay match.mat --json")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Walk through each game, a move at a time
    #[arg(long, conflicts_with = "json")]
    step: bool,
    /// Mark each game's worst moves, with better ones. The computer looks at 20000 positions for each
    /// unless --time or --nodes is given
    #[arg(long, alias = "analyze")]
    analyse: bool,
    #[command(flatten)]
    thinking: Thinking,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Done {
    let Arguments { source, step, analyse, thinking, json } = arguments;
    let analyst = Analyst(analyse.then_some(thinking));
    if !analyse && (thinking.is_given() || thinking.has_files()) {
        output::remark(
            "warning: --time, --nodes, --level, --weights and --tables do nothing without --analyse",
        );
    }
    source.threads.run(|| {
        let (library, mut findings) = (source.library()?, Findings::new(&source.path));
        let parts = source.parts(PART_BYTES, &library)?;
        if *json {
            json::print(parts, &library, analyst, &mut findings)?;
        } else if *step {
            // Standard input cannot bring both the games and the answers.
            Printer::new(&mut findings, analyst).step(
                parts,
                &library,
                !input::is_dash(&source.path),
            )?;
        } else {
            Printer::new(&mut findings, analyst).print(parts, &library)?;
        }
        findings.verdict()
    })?
}
