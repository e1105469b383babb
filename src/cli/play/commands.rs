//! What the prompt's commands do.

use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::console::{list, tell};
use super::requests::Command;
use super::saving::Saving;
use super::table::{Next, Question, Table, level_name};
use crate::cli::failure::{Done, Failure};
use crate::cli::{output, terminal};
use crate::notation::spoken;
use crate::players::Named;
use crate::rules::NounKind;
use crate::service::{self, SheetFormat, describe};
use crate::service::{Value, known_value};
use crate::speech::say;
use crate::text::Diagnostic;
use crate::text::columns::padded;
use crate::text::safe::quote;
use crate::text::wording::ended;
use crate::text::words::forgiving;
use crate::{Error, Level, Monitor, Move, Strength};

impl Table {
    /// `None` if the same question still stands.
    pub fn obey(
        &mut self,
        command: Command,
        argument: &str,
        question: &Question,
    ) -> Done<Option<Next>> {
        let speech = &self.speech().clone();
        match (command, question) {
            _ if !command.takes_more() && !argument.is_empty() => {
                tell(&say!(speech, "command-alone", name = command.name(speech)))?
            }
            (Command::Quit, _) => return self.quit(),
            (Command::Undo, _) => return self.undo(),
            (Command::Redo, _) => return self.redo(),
            (Command::Again, Question::Afterwards) => return self.again(),
            (Command::Again, _) => tell(&say!(speech, "again-too-soon"))?,
            (Command::Resign, Question::Move(_) | Question::Faces(_)) => {
                return self.resign(argument);
            }
            (Command::Moves, Question::Move(moves)) => {
                list("#", (1..).zip(moves.iter().map(Move::spoken)))?
            }
            (Command::Hint, Question::Move(_)) => self.hint()?,
            (Command::Resign | Command::Moves | Command::Hint, _) => {
                tell(&self.invitation(question)?)?
            }
            (Command::Why, _) => self.why(argument)?,
            (Command::Board, _) => self.draw_board()?,
            (Command::History, _) => self.history()?,
            (Command::Position, _) => output::line(&self.session.position().to_string())?,
            (Command::Rules, _) => {
                let sheet = describe(self.game(), SheetFormat::Text(terminal::style()))?;
                self.console.page(&sheet)?
            }
            (Command::Level, _) => self.level(argument)?,
            (Command::Save, _) => self.save_as(argument)?,
            (Command::Help, _) => self.help()?,
        }
        Ok(None)
    }

    fn quit(&mut self) -> Done<Option<Next>> {
        let question = &say!(self.speech(), "quit-unsaved");
        Ok((!self.saving.is_behind() || self.console.confirm(question)?).then_some(Next::Leave))
    }

    fn undo(&mut self) -> Done<Option<Next>> {
        let taken = self.session.undo()?;
        let said = say!(self.speech(), "undone", count = taken.len(), moves = taken.join(", "));
        self.after_change(&said, &taken)
    }

    fn redo(&mut self) -> Done<Option<Next>> {
        let played = self.session.redo()?;
        let said = say!(self.speech(), "redone", count = played.len(), moves = played.join(", "));
        self.after_change(&said, &played)
    }

    fn after_change(&mut self, said: &str, moves: &[String]) -> Done<Option<Next>> {
        if !moves.is_empty() {
            self.save()?;
        }
        tell(said)?;
        Ok((!moves.is_empty()).then_some(Next::Look))
    }

    fn again(&mut self) -> Done<Option<Next>> {
        self.saving.close(true);
        self.session = self.session.return_game()?;
        output::styled("\n")?;
        self.saving = Saving::kept(self.session.as_record());
        self.introduce()?;
        Ok(Some(Next::Look))
    }

    fn resign(&mut self, points: &str) -> Done<Option<Next>> {
        let given = points.parse().ok();
        if given.is_none() && !points.is_empty() {
            tell(&say!(self.speech(), "resign-usage"))?;
            return Ok(None);
        }
        if given.is_none() && self.game().rules().target.is_some() && self.console.is_terminal() {
            let least = self.session.resignation_points()[0];
            let warning = say!(self.speech(), "resign-match", least = least);
            if !self.console.confirm(&warning)? {
                return Ok(None);
            }
        }
        if let Err(refusal) = self.session.resign(given) {
            tell(&in_words(&refusal))?;
            return Ok(None);
        }
        self.saving.touch();
        self.save()?;
        Ok(Some(Next::Look))
    }

    fn hint(&self) -> Done {
        let chosen = self.session.hint(&Monitor::default())?;
        output::line(&say!(self.speech(), "hint", chosen = chosen.spoken()))?;
        let position = self.session.position();
        let Some(Value { winner, plies, .. }) = known_value(position)? else { return Ok(()) };
        Ok(output::line(&match winner {
            Some(winner) => {
                let player = position.game().rules().noun(NounKind::Player, &winner);
                say!(
                    self.speech(),
                    "hint-win",
                    player = player,
                    moves = plies.unwrap_or(0) as usize
                )
            }
            None => say!(self.speech(), "hint-draw"),
        })?)
    }

    fn why(&self, text: &str) -> Done {
        let Some(text) = Some(text).filter(|text| !text.is_empty()).or(self.refused.as_deref())
        else {
            return Ok(tell(&say!(self.speech(), "why-usage"))?);
        };
        let (position, speech) = (self.session.position(), self.speech());
        let answer = match service::why(position, &position.understood(text)) {
            Ok(answer) => answer,
            Err(error) if error.code() == "ambiguous-move" => {
                return Ok(tell(&say!(speech, "move-ambiguous", text = quote(text)))?);
            }
            Err(error) => return Ok(tell(&in_words(&error))?),
        };
        let spoken = |text: &str| spoken(self.game().rules(), text);
        let Some((chosen, effects)) = answer.text.zip(answer.effects) else {
            let refused = say!(speech, "why-refused", text = quote(text));
            return Ok(tell(&format!("{refused} {}", answer.reason.unwrap_or_default()))?);
        };
        tell(&say!(speech, "why-legal", text = spoken(&chosen)))?;
        for step in effects.steps {
            let written = step.text.as_deref().map_or_else(|| say!(speech, "why-then"), spoken);
            step.rule
                .sentence
                .iter()
                .try_for_each(|it| tell(&format!("{written}: {}", ended(it))))?;
        }
        Ok(())
    }

    fn help(&self) -> Done {
        let (moves, commands) = Command::help(self.speech());
        tell(&moves)?;
        let width = commands.iter().map(|(usage, _)| usage.width() + 2).max().unwrap_or(0);
        let line =
            |(usage, meaning): &(String, String)| format!("  {}{meaning}", padded(usage, width));
        Ok(commands.iter().try_for_each(|command| output::line(&line(command)))?)
    }

    fn history(&self) -> Done {
        match &self.session.history()[..] {
            [] => Ok(tell(&say!(self.speech(), "history-empty"))?),
            entries => Ok(list("", (1..).zip(entries))?),
        }
    }

    fn level(&mut self, name: &str) -> Done {
        let is_named =
            |level: &Level| forgiving(&level_name(self.speech(), *level)) == forgiving(name);
        let chosen = Level::NAMES.iter().map(|it| it.1).find(is_named).or(Level::named(name));
        if let Some(level) = chosen {
            self.session.set_strength(Strength { level, ..self.session.seating().strength });
            self.save()?;
        }
        let level = level_name(self.speech(), self.session.seating().strength.level);
        Ok(tell(&say!(self.speech(), "level-is", level = level, chosen = chosen.is_some()))?)
    }

    fn save_as(&mut self, name: &str) -> Done {
        let record = self.session.as_record();
        let saved = match typed_path(name).filter(|path| !self.saving.is_at(path)) {
            Some(path) => Saving::named(&path, record, false, &mut self.console)
                .map(|saving| self.saving.move_to(saving)),
            None => self.saving.write(|store| store.write(record)),
        };
        match (saved, self.saving.path()) {
            (Err(Failure::Refused(cause)), _) => output::remark(&format!("{cause}.")),
            (Err(other), _) => return Err(other),
            (Ok(()), None) => tell(&say!(self.speech(), "save-usage"))?,
            (Ok(()), Some(path)) => {
                output::remark(&say!(self.speech(), "save-done", path = path));
                self.saving.touch();
                self.make_latest();
            }
        }
        Ok(())
    }
}

/// No shell stands between the prompt and the file, so quotes and `~` are dealt with here.
fn typed_path(text: &str) -> Option<PathBuf> {
    let unquoted = ['"', '\''].iter().find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark));
    let text = unquoted.unwrap_or(text);
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!text.is_empty()).then(|| in_home.unwrap_or_else(|| text.into()))
}

/// An error in typed text, without the line and column that a file would need.
fn in_words(error: &Error) -> String {
    let sentences =
        |it: &Diagnostic| format!("{}. {}", it.message, it.help.as_deref().unwrap_or(""));
    error.diagnostics.iter().map(sentences).collect()
}
