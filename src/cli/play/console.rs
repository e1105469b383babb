//! Lines in and lines out, at a terminal or through a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper};
use unicode_width::UnicodeWidthStr;

use crate::render::words::{COLUMNS, padded, printable, wrapped};

/// The rest of a longer line of piped input is dropped.
const MAX_LINE_BYTES: u64 = 1 << 16;

pub enum Reply {
    Line(String),
    /// Ctrl-C.
    Interrupted,
    End,
}

pub struct Console {
    /// Absent unless the input is a terminal.
    editor: Option<Editor<Completions, MemHistory>>,
}

impl Console {
    pub fn open() -> io::Result<Console> {
        let config = Config::builder().completion_type(CompletionType::List).build();
        let editor =
            io::stdin().is_terminal().then(|| Editor::with_history(config, MemHistory::new()));
        Ok(Console { editor: editor.transpose().map_err(io::Error::other)? })
    }

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// A trimmed line. At a terminal, Tab offers the completions.
    pub fn ask(&mut self, prompt: &str, completions: Vec<String>) -> io::Result<Reply> {
        let prompt = printable(prompt) + " ";
        let Some(editor) = &mut self.editor else { return ask_pipe(&prompt) };
        editor.set_helper(Some(Completions(completions)));
        loop {
            return match editor.readline(&prompt) {
                Ok(line) => {
                    editor.add_history_entry(line.trim()).map_err(io::Error::other)?;
                    Ok(Reply::Line(line.trim().to_owned()))
                }
                Err(ReadlineError::Interrupted) => Ok(Reply::Interrupted),
                Err(ReadlineError::Eof) => Ok(Reply::End),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    say("That was not UTF-8 text.")?;
                    continue;
                }
                Err(error) => Err(io::Error::other(error)),
            };
        }
    }

    /// A pipe cannot be asked, and so says no.
    pub fn confirm(&mut self, question: &str) -> io::Result<bool> {
        if !self.is_terminal() {
            return Ok(false);
        }
        let reply = self.ask(&format!("{question} [y/N]"), Vec::new())?;
        Ok(matches!(reply, Reply::Line(line) if ["y", "yes"].contains(&&*line.to_lowercase())))
    }
}

/// The line is repeated after the prompt, so that the output reads as it would at a terminal.
fn ask_pipe(prompt: &str) -> io::Result<Reply> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    show(prompt)?;
    input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&bytes);
    let line = text.trim_start_matches('\u{feff}').trim();
    show(&(crate::notation::quote(line) + "\n"))?;
    Ok(if bytes.is_empty() { Reply::End } else { Reply::Line(line.to_owned()) })
}

/// Prints text that is already laid out and safe.
pub fn show(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Prints any text as a paragraph.
pub fn say(text: &str) -> io::Result<()> {
    show(&(wrapped(text, COLUMNS).join("\n") + "\n"))
}

/// Prints any text as one line, which can be copied whole.
pub fn say_line(text: &str) -> io::Result<()> {
    show(&(printable(text) + "\n"))
}

/// A line about files, which is no part of the game and so goes to standard error.
pub fn notify(text: &str) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{}", text.replace(char::is_control, "?"));
}

/// Prints numbered items in as many columns as fit, reading downwards.
pub fn list<T: ToString>(
    sign: &str,
    items: impl IntoIterator<Item = (usize, T)>,
) -> io::Result<()> {
    let items: Vec<_> = items.into_iter().collect();
    let digits = items.iter().map(|(number, _)| number.to_string().len()).max().unwrap_or(0);
    let cell = |(number, item): &(usize, T)| {
        let label = format!("{sign}{number}");
        format!("  {label:>0$} {1}", digits + sign.len(), printable(&item.to_string()))
    };
    let cells: Vec<String> = items.iter().map(cell).collect();
    let width = cells.iter().map(|cell| cell.width() + 1).max().unwrap_or(1);
    let rows = cells.len().div_ceil((COLUMNS / width).max(1));
    let line = |row: usize| {
        let line: String =
            cells[row..].iter().step_by(rows).map(|cell| padded(cell, width)).collect();
        line.trim_end().to_owned() + "\n"
    };
    show(&(0..rows).map(line).collect::<String>())
}

struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..end].trim_start().to_lowercase();
        let fitting = self.0.iter().filter(|whole| whole.to_lowercase().starts_with(&typed));
        Ok((0, fitting.map(|whole| printable(whole)).collect()))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl Helper for Completions {}
