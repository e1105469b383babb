//! Amounts of memory: as they are typed, and as much as the system can give.

use std::path::Path;

use crate::text::wording::size_in_words;

const MEGABYTE: usize = 1 << 20;
/// The limit where the system does not say what it has.
const USUAL_LIMIT: usize = 2_048 * MEGABYTE;
const UNITS: [(&str, usize); 4] = [("T", 1 << 40), ("G", 1 << 30), ("M", MEGABYTE), ("K", 1 << 10)];

/// Reads `500MB`, `1.5G` and the like. A bare number is megabytes.
pub fn parse(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_uppercase();
    let number = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let size = match &text[number.len()..] {
        "" => Some(MEGABYTE),
        "B" => Some(1),
        unit => UNITS.iter().find_map(|(letter, size)| {
            matches!(unit.strip_prefix(letter)?, "" | "B" | "IB").then_some(*size)
        }),
    };
    let bytes =
        number.trim().parse::<f64>().ok().zip(size).map(|(number, size)| number * size as f64);
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as usize)
        .ok_or("write a size such as 500MB or 4GB")
}

/// What sets a limit on memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Asked,
    Machine,
    Container,
    /// A limit on the whole process, with its flag in `ulimit` and its size.
    Process(&'static str, usize),
    /// The system does not say what it has.
    Usual,
}

impl Cause {
    /// A limit of so many bytes, and how the advice to go beyond it begins.
    pub fn in_words(self, bytes: usize) -> (String, &'static str) {
        let (bytes, source, remedy) = match self {
            Cause::Process(flag, all) => {
                (all, format!("`ulimit {flag}` allows"), "Raise that limit, or try")
            }
            Cause::Asked => (bytes, "--memory allows".into(), "Raise --memory, or try"),
            Cause::Usual => {
                (bytes, "is used unless --memory is given".into(), "Give --memory, or try")
            }
            Cause::Container => {
                (bytes, "this container's limit leaves".into(), "Raise that limit, or try")
            }
            Cause::Machine => (bytes, "this machine can spare".into(), "Try"),
        };
        (format!("the {} that {source}", size_in_words(bytes as u64)), remedy)
    }
}

/// What was asked for, but no more than four fifths of what is free. Asking the system for more
/// would seem to succeed, and then get the process killed.
pub fn limit(asked: Option<usize>) -> (usize, Cause) {
    let free = [
        free_in_system().zip(Some(Cause::Machine)),
        free_in_control_groups().zip(Some(Cause::Container)),
        free_in_process("-v", "Max address space", "VmSize:"),
        free_in_process("-d", "Max data size", "VmData:"),
    ];
    let spare = free.into_iter().flatten().map(|(bytes, cause)| (bytes / 5 * 4, cause));
    let limits = asked.zip(Some(Cause::Asked)).into_iter().chain(spare);
    limits.min_by_key(|(bytes, _)| *bytes).unwrap_or((USUAL_LIMIT, Cause::Usual))
}

fn free_in_process(flag: &'static str, limit: &str, in_use: &str) -> Option<(usize, Cause)> {
    let limit = figure(Path::new("/proc/self/limits"), limit)?;
    let used = figure(Path::new("/proc/self/status"), in_use)?.saturating_mul(1_024);
    Some((limit.saturating_sub(used), Cause::Process(flag, limit)))
}

/// The number that follows a label in a file of the system's.
fn figure(path: &Path, label: &str) -> Option<usize> {
    let text = std::fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

fn free_in_system() -> Option<usize> {
    Some(figure(Path::new("/proc/meminfo"), "MemAvailable:")?.saturating_mul(1_024))
}

/// A container's limit, in either version of Linux's control groups.
fn free_in_control_groups() -> Option<usize> {
    let memberships = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    let free_in = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limit, in_use) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max", "anon "),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let folder = Path::new(root).join(group.trim_start_matches('/'));
        let free =
            folder.ancestors().take_while(|folder| folder.starts_with(root)).filter_map(|folder| {
                let used = figure(&folder.join("memory.stat"), in_use).unwrap_or(0);
                Some(figure(&folder.join(limit), "")?.saturating_sub(used))
            });
        free.min()
    };
    memberships.lines().filter_map(free_in).min()
}
