//! What a folder of tables is for, as lines of text. docs/analysis.md describes it.

use std::fmt::Write;

use super::index::MOST_SYMMETRIES;
use crate::text::safe::one_line;

const MAGIC: &str = "merels tables ";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub title: String,
    pub fingerprint: String,
    pub settings: Vec<(String, String)>,
    /// As [`Shape`](super::Shape) takes them. They are kept, since a later release may prove more.
    pub symmetries: Vec<Vec<usize>>,
    pub mirror: Option<Vec<usize>>,
}

impl Manifest {
    pub const FILE: &str = "tables.txt";

    pub fn to_text(&self) -> String {
        let mut text = self.body();
        _ = writeln!(text, "checksum {:08x}", self.seal());
        text
    }

    /// Each table holds it, and so cannot be taken for one of another folder.
    pub fn seal(&self) -> u32 {
        crc32fast::hash(self.body().as_bytes())
    }

    fn body(&self) -> String {
        let spaced = |sites: &[usize]| Vec::from_iter(sites.iter().map(usize::to_string)).join(" ");
        let mut text = format!("{MAGIC}{VERSION}\n");
        let mut line = |key: &str, value: &str| _ = writeln!(text, "{key} {}", one_line(value));
        line("game", &self.title);
        line("rules", &self.fingerprint);
        self.settings.iter().for_each(|(name, value)| line("set", &format!("{name}={value}")));
        self.symmetries.iter().for_each(|sites| line("symmetry", &spaced(sites)));
        self.mirror.iter().for_each(|sites| line("mirror", &spaced(sites)));
        text
    }

    /// It fails with the cause, in words.
    pub fn from_text(text: &str) -> Result<Manifest, String> {
        let mut lines = text.lines();
        let version = lines.next().and_then(|line| line.strip_prefix(MAGIC)?.parse::<u32>().ok());
        match version.ok_or("it is not a list of tables, such as `merels solve` writes")? {
            ..=VERSION => {}
            later => {
                return Err(format!(
                    "it is in version {later} of the format, and this merels reads version {VERSION}"
                ));
            }
        }
        let (mut manifest, mut checksum) = (Manifest::default(), None);
        let sites =
            |text: &str| text.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>();
        for (key, value) in lines.map(|line| line.split_once(' ').unwrap_or((line, ""))) {
            match key {
                "game" => manifest.title = value.to_owned(),
                "rules" => manifest.fingerprint = value.to_owned(),
                "set" => manifest
                    .settings
                    .extend(value.split_once('=').map(|(name, value)| (name.into(), value.into()))),
                "symmetry" => manifest.symmetries.extend(sites(value)),
                "mirror" => manifest.mirror = sites(value),
                _ => checksum = u32::from_str_radix(value, 16).ok(),
            }
        }
        (checksum == Some(manifest.seal()))
            .then_some(manifest)
            .ok_or_else(|| "it is damaged: its checksum does not match".to_owned())
    }

    /// Whether its symmetries are a group of permutations of so many sites, as an index needs.
    pub fn is_for_board(&self, sites: usize) -> bool {
        let is_permutation = |images: &Vec<usize>| {
            images.len() == sites && (0..sites).all(|site| images.contains(&site))
        };
        let all = &self.symmetries;
        let has_product = |one: &Vec<usize>, other: &Vec<usize>| {
            all.contains(&one.iter().map(|&site| other[site]).collect())
        };
        (1..=MOST_SYMMETRIES).contains(&all.len())
            && all.iter().chain(&self.mirror).all(is_permutation)
            && all.iter().all(|one| all.iter().all(|other| has_product(one, other)))
    }
}
