//! Our own records to scoresheets, and back.

use super::problem::quotable;
use super::referee::{Refusal, relocated};
use super::text::{Reading, read_each};
use super::{Checked, Entry, Event, Library, Record, Referee, Scoresheet, Writer};
use crate::syntax::Diagnostic;

pub fn check<'a>(text: &'a str, library: &'a Library) -> impl Iterator<Item = Checked> + 'a {
    read_each(text).flat_map(|reading| match check_record(reading, library) {
        Ok(sheets) => sheets.into_iter().map(Ok).collect(),
        Err(refusal) => vec![Err(refusal)],
    })
}

/// A scoresheet for each game of a record.
fn check_record(reading: Reading, library: &Library) -> Result<Vec<Scoresheet>, Refusal> {
    let Reading { record, span, damage } = reading;
    if let Some(damage) = damage.as_ref().filter(|_| record.entries.is_empty()) {
        return Err(damage.clone().into());
    }
    let name = library.chosen.as_ref().unwrap_or(&record.game);
    let (game, today) = (library.game(name, record.settings.clone()))
        .map_err(|problem| Diagnostic::new(&problem, span))?;
    let start = record.beginning(&game).map_err(|error| relocated(&error, span))?;
    let Record { seed, players, notes, comments, .. } = record.clone();
    let heading = Record { seed, players, notes, comments, ..today };
    let (mut sheets, mut sheet) = (Vec::new(), Scoresheet::new(heading, start));
    let mut played = 0;
    let stopped = record.entries.iter().try_for_each(|entry| {
        if let Some(next) = next_sheet(&sheet, entry)? {
            sheets.push(std::mem::replace(&mut sheet, next));
        }
        let is_start = sheet.follows && sheet.record.entries.is_empty();
        if !(is_start && matches!(entry.event, Event::SetUp { .. })) {
            sheet.apply(entry.clone())?;
        }
        played += 1;
        Ok(())
    });
    sheet.diagnostics.extend(record.change_warning(&game, played));
    sheet.diagnostics.extend(stopped.err().map(|refusal: Refusal| *refusal).or(damage));
    sheets.push(sheet);
    for sheet in &mut sheets {
        sheet.totals = game.rules().target.map(|_| sheet.end.scores());
    }
    Ok(sheets)
}

/// The next game of a match, if this entry begins one.
fn next_sheet(sheet: &Scoresheet, entry: &Entry) -> Result<Option<Scoresheet>, Refusal> {
    let is_over = sheet.game().rules().target.is_some() && sheet.end.outcome().is_some();
    let start = match &entry.event {
        Event::SetUp { position } if is_over => sheet.game().position(position).map(Some),
        _ => sheet.end.next_game().map(|next| next.map(|next| next.position)),
    };
    Ok(start.map_err(|error| relocated(&error, entry.span))?.map(|start| {
        let Record { game, settings, fingerprint, notes, .. } = &sheet.record;
        // The rest of the heading can be long, and stays with the first game.
        let names = notes.iter().filter(|(tag, _)| {
            start.game().players().iter().any(|player| tag.eq_ignore_ascii_case(player))
        });
        let heading = Record {
            game: game.clone(),
            settings: settings.clone(),
            fingerprint: fingerprint.clone(),
            notes: names.take(2).map(|(side, name)| (side.clone(), quotable(name))).collect(),
            ..Record::default()
        };
        let mut next = Scoresheet::new(heading, start);
        next.follows = true;
        next
    }))
}

/// Writes a record for each game, or one for all the games of a match.
#[derive(Default)]
pub struct RecordWriter {
    /// The record so far, and where its latest game ended.
    open: Option<(Record, Referee)>,
}

impl Writer for RecordWriter {
    fn add(&mut self, sheet: &Scoresheet) -> Result<String, Refusal> {
        let in_match = sheet.follows && sheet.game().rules().target.is_some();
        let Some((record, end)) = self.open.as_mut().filter(|_| in_match) else {
            let before = self.finish();
            self.open = Some((sheet.record.clone(), sheet.end.clone()));
            return Ok(if before.is_empty() { before } else { before + "\n" });
        };
        let expected = end.next_game().ok().flatten();
        if expected.is_none_or(|next| next.position.state() != sheet.start.state()) {
            record.entries.push(Event::SetUp { position: sheet.start.to_string() }.into());
        }
        record.entries.extend(sheet.record.entries.iter().cloned());
        *end = sheet.end.clone();
        Ok(String::new())
    }

    fn finish(&mut self) -> String {
        self.open.take().map(|(record, _)| record.to_string()).unwrap_or_default()
    }
}
