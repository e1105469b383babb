//! `merels fmt`

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use super::failure::{Done, Failure};
use crate::Error;
use crate::check::limits::MAX_FILE_BYTES;
use crate::format::{Refusal, format};
use crate::syntax::wording::printable;
use crate::syntax::{SourceFile, Sources, decode, with_line_feeds};

#[derive(clap::Args)]
#[command(after_help = "\
Only white space changes: your line breaks, comments and drawings stay. A file with a syntax error \
is left alone.

Examples:
  merels fmt my-game.rules
  merels fmt --check rules/*.rules
  merels fmt - < my-game.rules")]
pub struct Arguments {
    /// Paths of .rules files, or `-` to format standard input to standard output
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

/// A file that cannot be formatted does not stop the others.
pub fn run(arguments: &Arguments) -> Done {
    let mut result = Ok(());
    for path in &arguments.files {
        if let Err(failure) = format_file(path, arguments.check) {
            // A closed pipe is no fault, and must not hide one.
            if failure.report() == std::process::ExitCode::FAILURE {
                result = Err(Failure::Reported);
            }
        }
    }
    result
}

fn format_file(path: &Path, check: bool) -> Done {
    let piped = path == Path::new("-");
    let name = if piped { "standard input".into() } else { printable(&path.to_string_lossy()) };
    let refuse = |verb, cause| Failure::Refused(format!("I cannot {verb} `{name}`: {cause}"));
    let read = if piped { read(io::stdin()) } else { std::fs::File::open(path).and_then(read) };
    let bytes = read.map_err(|cause| refuse("read", cause))?;
    let text = decode(&bytes);
    let formatted = format(&text).map_err(|refusal| match refusal {
        Refusal::Syntax(diagnostics) => {
            let file = SourceFile { name: name.clone(), text: with_line_feeds(&text) };
            Error { diagnostics, sources: Sources { files: vec![file] } }.into()
        }
        Refusal::WouldChange => refuse("format", io::Error::other("its meaning would change")),
    })?;
    if piped && !check {
        return print_verbatim(&formatted);
    }
    if formatted == text {
        return Ok(());
    }
    if check {
        let line = first_difference(&text, &formatted);
        // The exit status carries the answer even if nobody reads this.
        let _ = writeln!(anstream::stdout(), "{name}:{line}: not formatted");
        return Err(Failure::Reported);
    }
    replace(path, &encode_like(&bytes, &formatted)).map_err(|cause| refuse("write", cause))?;
    Ok(writeln!(anstream::stdout(), "{name}: formatted")?)
}

/// Prints a rule file byte for byte, unless a terminal would obey its control characters.
pub fn print_verbatim(text: &str) -> Done {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        let is_obeyed = |character: char| character.is_control() && character != '\t';
        text.lines().try_for_each(|line| writeln!(out, "{}", line.replace(is_obeyed, "?")))?;
    } else {
        out.write_all(text.as_bytes())?;
    }
    Ok(out.flush()?)
}

fn first_difference(one: &str, other: &str) -> usize {
    let pairs = one.split_inclusive('\n').zip(other.split_inclusive('\n'));
    pairs.take_while(|(one, other)| one == other).count() + 1
}

fn read(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        let cause = format!("it is larger than the limit of {MAX_FILE_BYTES} bytes");
        return Err(io::Error::other(cause));
    }
    Ok(bytes)
}

/// Swaps in a complete new file, so that no failure leaves half of one. Links stay links.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = path.canonicalize()?;
    let metadata = target.metadata()?;
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::Error::other("it is not a file that may be changed"));
    }
    let mut fresh = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    fresh.write_all(bytes)?;
    fresh.as_file().set_permissions(metadata.permissions())?;
    fresh.as_file().sync_all()?;
    fresh.persist(&target)?;
    Ok(())
}

/// Writes text as the file that it was read from had it.
fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let utf16 = |text: &str, pair: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(pair).collect()
    };
    let old_text = decode(original);
    let orders: [fn(u16) -> [u8; 2]; 2] = [u16::to_le_bytes, u16::to_be_bytes];
    let order = orders.into_iter().find(|&order| utf16(&old_text, order) == original);
    order.map_or_else(|| text.into(), |order| utf16(text, order))
}
