//! Weights as a file: lines of text, an empty line, the numbers and a checksum.
//! docs/learning.md describes it.

use std::fmt::Write;

use super::layers::{MOST_FACTS, NARROW, OUTPUTS, WIDE};
use super::scores::Scores;
use super::weights::{Fact, GRAIN, Weights, grains};
use crate::text::safe::one_line;

const MAGIC: &str = "merels weights ";
const VERSION: u32 = 1;
/// Those of one input.
const MOST_ROWS: usize = 64;

/// Why some bytes are not weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("it is not a file of weights, such as `merels learn` writes")]
    Foreign,
    #[error("it is in version {0} of the format, and this merels reads version {VERSION}")]
    Later(u32),
    #[error("it is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("it is damaged at line {0}")]
    Line(usize),
    #[error("it is damaged: its numbers do not match its heading")]
    Shape,
}

impl Weights {
    pub fn to_bytes(&self) -> Vec<u8> {
        let spaced = |numbers: &mut dyn Iterator<Item = i64>| {
            Vec::from_iter(numbers.map(|it| it.to_string())).join(" ")
        };
        let mut text = format!("{MAGIC}{VERSION}\n");
        let mut line = |key: &str, value: &str| _ = writeln!(text, "{key} {}", one_line(value));
        line("game", &self.title);
        line("rules", &self.fingerprint);
        self.commands.iter().for_each(|command| line("made", command));
        line("games", &self.games.to_string());
        line("sites", &self.sites.to_string());
        line("layers", &layers());
        line("scores", &spaced(&mut self.scores.0.iter().copied()));
        if let Some(mirror) = &self.mirror {
            line("mirror", &spaced(&mut mirror.iter().map(|&site| site as i64)));
        }
        for Fact { name, centre, spread } in &self.facts {
            line("fact", &format!("{centre} {spread} {name}"));
        }
        self.inputs.iter().for_each(|(name, rows)| line("input", &format!("{rows} {name}")));
        let mut bytes = (text + "\n").into_bytes();
        bytes.extend(self.numbers.iter().flat_map(|&weight| grains(weight).to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Whether a file is for a game with this title, which is quicker to tell than to read it.
    pub fn are_for(bytes: &[u8], title: &str) -> bool {
        bytes.split(|&byte| byte == b'\n').nth(1)
            == Some(format!("game {}", one_line(title)).as_bytes())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, Damage> {
        let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(Damage::Foreign)?;
        let digits = rest.iter().take(9).take_while(|it| it.is_ascii_digit());
        let version = digits.fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0'));
        if version > VERSION {
            return Err(Damage::Later(version));
        }
        let is_sound =
            |(body, sum): &(&[u8], &[u8; 4])| crc32fast::hash(body).to_le_bytes() == **sum;
        let (body, _) = bytes.split_last_chunk().filter(is_sound).ok_or(Damage::Checksum)?;
        let end = body.windows(2).position(|pair| pair == b"\n\n").ok_or(Damage::Shape)?;
        let (pairs, odd) = body[end + 2..].as_chunks();
        let numbers = pairs.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) * GRAIN);
        let mut weights = Weights { numbers: numbers.collect(), ..Weights::default() };
        for (index, line) in String::from_utf8_lossy(&body[..end]).lines().enumerate().skip(1) {
            weights.read_line(line).ok_or(Damage::Line(index + 1))?;
        }
        let is_whole = odd.is_empty()
            && weights.numbers.len() == weights.numbers_needed()
            && (1..=Scores::MOST).contains(&weights.scores.0.len())
            && weights.facts.len() <= MOST_FACTS
            && weights
                .mirror
                .iter()
                .all(|it| it.len() == weights.sites && it.iter().all(|&site| site < weights.sites));
        if is_whole { Ok(weights) } else { Err(Damage::Shape) }
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        let (key, value) = line.split_once(' ').unwrap_or((line, ""));
        match key {
            "game" => self.title = value.to_owned(),
            "rules" => self.fingerprint = value.to_owned(),
            "made" => self.commands.push(value.to_owned()),
            "games" => self.games = value.parse().ok()?,
            "sites" => self.sites = value.parse().ok()?,
            "layers" => (value == layers()).then_some(())?,
            "scores" => {
                self.scores = Scores(numbers(value).filter(|it: &Vec<i64>| it.is_sorted())?)
            }
            "mirror" => self.mirror = Some(numbers(value)?),
            "fact" => {
                let mut words = value.splitn(3, ' ');
                let (centre, spread) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
                let name = words.next().filter(|_| spread > 0)?.to_owned();
                self.facts.push(Fact { name, centre, spread });
            }
            "input" => {
                let (rows, name) = value.split_once(' ')?;
                let rows = rows.parse().ok().filter(|rows| (1..=MOST_ROWS).contains(rows))?;
                self.inputs.push((name.to_owned(), rows));
            }
            _ => return None,
        }
        Some(())
    }
}

fn layers() -> String {
    format!("{WIDE} {NARROW} {OUTPUTS}")
}

fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(' ').map(|word| word.parse().ok()).collect()
}
