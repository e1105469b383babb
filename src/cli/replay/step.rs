//! Walks through a game a move at a time.

use std::io::{BufRead, IsTerminal, Read, Write};

use crate::cli::failure::Done;
use crate::cli::terminal;
use crate::records::{Referee, Scoresheet};
use crate::render::draw_position;

const PROMPT: &str = "Enter: next, b: back, a number: that move, g: next game, q: quit> ";
const MAX_ANSWER_BYTES: u64 = 4096;

/// Whether to go on to the next game.
pub enum Walked {
    On,
    Quit,
}

pub fn walk(sheet: &Scoresheet) -> Done<Walked> {
    let entries = &sheet.record.entries;
    let (mut referee, mut shown) = (Referee::new(sheet.start.clone()), 0);
    loop {
        show(sheet, &referee, shown)?;
        let wanted = match ask()?.as_str() {
            "q" | "quit" => return Ok(Walked::Quit),
            "g" | "game" => return Ok(Walked::On),
            "" | "n" | "next" if shown == entries.len() => return Ok(Walked::On),
            "" | "n" | "next" => shown + 1,
            "b" | "back" => shown.saturating_sub(1),
            other => other.parse().map_or(shown, |number: usize| number.min(entries.len())),
        };
        if wanted < shown {
            (referee, shown) = (Referee::new(sheet.start.clone()), 0);
        }
        for entry in &entries[shown..wanted] {
            // A scoresheet holds only what has been played once already.
            let _ = referee.apply_in_this_game(entry);
        }
        shown = wanted;
    }
}

fn show(sheet: &Scoresheet, referee: &Referee, shown: usize) -> Done {
    let (mut out, entries) = (anstream::stdout(), &sheet.record.entries);
    let latest = shown.checked_sub(1).map(|index| &entries[index]);
    match latest {
        Some(entry) => writeln!(out, "\n{shown} of {}. {}", entries.len(), entry.event)?,
        None => writeln!(out, "\nThe start")?,
    }
    write!(out, "{}", draw_position(&referee.position, referee.last.as_ref(), terminal::style()))?;
    for comment in latest.map_or(&sheet.record.comments, |entry| &entry.comments) {
        writeln!(out, "{}", textwrap::fill(comment, 79))?;
    }
    Ok(out.flush()?)
}

/// At the end of the input, a terminal quits, and a pipe goes on to show everything.
fn ask() -> Done<String> {
    let (input, mut line) = (std::io::stdin(), Vec::new());
    if input.is_terminal() {
        write!(anstream::stderr(), "{PROMPT}")?;
    }
    let is_over = input.lock().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut line)? == 0;
    let answer = String::from_utf8_lossy(&line).trim().to_lowercase();
    Ok(if is_over && input.is_terminal() { "quit".to_owned() } else { answer })
}
