//! A replay as a line for each game.

use super::analysis::Analyst;
use super::batches::in_order;
use super::findings::Findings;
use super::step::{self, Walked};
use crate::cli::failure::Done;
use crate::cli::language::speech;
use crate::cli::{output, terminal};
use crate::records::{Checked, Library, Part, Scoresheet};
use crate::render::draw_position;
use crate::rules::{PerSide, Side};
use crate::service::{Found, check_games, error_in, found_in};
use crate::speech::say;
use crate::text::Diagnostic;

/// What is printed of one game.
struct Told {
    /// The last position of a file's only game.
    picture: Option<String>,
    found: Found,
    is_legal: bool,
    summary: String,
    /// The lines about its worst moves.
    analysis: Done<Vec<String>>,
    /// The score of the match that this game ends.
    score: Option<String>,
}

pub struct Printer<'a> {
    findings: &'a mut Findings,
    analyst: Analyst<'a>,
    games: usize,
    legal: usize,
}

impl<'a> Printer<'a> {
    pub fn new(findings: &'a mut Findings, analyst: Analyst<'a>) -> Printer<'a> {
        Printer { findings, analyst, games: 0, legal: 0 }
    }

    pub fn print(mut self, parts: impl Iterator<Item = Done<Part>>, library: &Library) -> Done {
        let analyst = self.analyst;
        let tell_all = |part: &Part| -> Vec<Told> {
            let (mut games, mut told) = (check_games(part, library).peekable(), Vec::new());
            while let Some(game) = games.next() {
                let is_alone = part.is_whole_file() && told.is_empty() && games.peek().is_none();
                let picture =
                    game.as_ref().ok().filter(|_| is_alone).map(|Scoresheet { end, .. }| {
                        draw_position(&end.position, end.last.as_ref(), terminal::style())
                    });
                told.push(Told { picture, ..tell(game, games.peek(), part, analyst) });
            }
            told
        };
        in_order(parts, tell_all, |part, games| {
            games.into_iter().try_for_each(|it| self.game(it, part))
        })?;
        self.total()
    }

    /// Without `asks`, every move is shown with no pause.
    pub fn step(
        mut self,
        parts: impl Iterator<Item = Done<Part>>,
        library: &Library,
        asks: bool,
    ) -> Done {
        for part in parts {
            let part = part?;
            let mut games = check_games(&part, library).peekable();
            while let Some(game) = games.next() {
                if let Ok(sheet) = &game {
                    output::line(&say!(
                        speech(),
                        "replay-game",
                        number = self.games + 1,
                        summary = title(sheet)
                    ))?;
                    if let Walked::Quit = step::walk(sheet, asks)? {
                        self.findings.report_game(&found_in(game), &part);
                        return Ok(());
                    }
                }
                self.game(tell(game, games.peek(), &part, self.analyst), &part)?;
            }
        }
        self.total()
    }

    fn game(&mut self, told: Told, part: &Part) -> Done {
        (self.games, self.legal) = (self.games + 1, self.legal + usize::from(told.is_legal));
        told.picture.as_deref().map_or(Ok(()), output::styled)?;
        self.findings.report_game(&told.found, part);
        output::line(&say!(speech(), "replay-game", number = self.games, summary = &told.summary))?;
        told.analysis?.iter().try_for_each(|line| output::line(line))?;
        Ok(told.score.as_deref().map_or(Ok(()), output::line)?)
    }

    fn total(&self) -> Done {
        let (games, legal, faulty) = (self.games, self.legal, self.games - self.legal);
        let total = say!(speech(), "replay-total", games = games, legal = legal, faulty = faulty);
        Ok(if games == 1 { Ok(()) } else { output::line(&total) }?)
    }
}

fn tell(game: Checked, next: Option<&Checked>, part: &Part, analyst: Analyst) -> Told {
    let goes_on = next.is_some_and(|next| next.as_ref().is_ok_and(|it| it.follows));
    let score = game.as_ref().ok().filter(|_| !goes_on).and_then(|sheet| {
        let PerSide([first, second]) = sheet.totals?;
        let [one, other] = Side::ALL.map(|side| name(sheet, side));
        Some(say!(speech(), "replay-score", scores = format!("{one} {first}, {other} {second}")))
    });
    let (is_legal, summary) = (error_in(&game).is_none(), summary(&game, part));
    Told {
        picture: None,
        analysis: analyst.lines(&game),
        found: found_in(game),
        is_legal,
        summary,
        score,
    }
}

fn name(sheet: &Scoresheet, side: Side) -> String {
    sheet.name(side).map_or_else(|| sheet.game().rules().player_noun(side).word, str::to_owned)
}

fn title(sheet: &Scoresheet) -> String {
    let seat = |side| format!("{} ({})", name(sheet, side), sheet.game().rules().player_noun(side));
    let (game, first) = (sheet.game().full_title(), sheet.game().rules().first);
    match sheet.name(Side::BOTTOM).or(sheet.name(Side::TOP)) {
        Some(_) => say!(speech(), "seats", one = seat(first), other = seat(first.other())),
        None => game,
    }
}

fn summary(game: &Checked, part: &Part) -> String {
    let fault = |error: &Diagnostic| match error.span {
        Some(span) => {
            say!(speech(), "replay-error", line = part.line(span), message = &error.message)
        }
        None => format!("{}.", error.message),
    };
    let sheet = match game {
        Ok(sheet) => sheet,
        Err(obstacle) => return fault(obstacle),
    };
    let ending = sheet.error().map(fault).or_else(|| sheet.result().map(|it| it.to_string()));
    let moves = say!(speech(), "replay-moves", count = sheet.moves);
    let stated = sheet
        .stated_result()
        .map(|result| say!(speech(), "replay-stated", result = result.to_string()));
    let ending = match (ending, stated) {
        (Some(ending), Some(stated)) => format!("{ending} {stated}"),
        (ending, stated) => {
            ending.or(stated).unwrap_or_else(|| say!(speech(), "replay-unfinished"))
        }
    };
    format!("{}, {moves}. {ending}", title(sheet))
}
