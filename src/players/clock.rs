//! Keeps a search within its budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::work::Instant;

use super::{Budget, Strength};
use crate::engine::Fault;
use crate::work::Monitor;

/// Cheap nodes share a look at the time, up to this many.
const LONGEST_STRIDE: u64 = 32;
/// Nodes are cheap if a stride of them takes less than this.
const SHORT_STRIDE: Duration = Duration::from_micros(50);
/// A move that has had no thought is a blunder, so on a busy machine the first nodes may run late.
const FIRST_NODES: u64 = 100;
const GRACE: Duration = Duration::from_millis(50);
/// The monitor is asked whether to go on each time that this many nodes have been counted.
const ASKING_INTERVAL: u64 = 1 << 10;

/// Why a search stopped before it had finished.
#[derive(Debug)]
pub enum Halt {
    Spent,
    Fault(Fault),
}

pub type Searched<T> = Result<T, Halt>;

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        Halt::Fault(fault)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    nodes: u64,
    deadline: Option<Instant>,
}

#[derive(Clone)]
pub struct Clock {
    pub limit: Limit,
    nodes: u64,
    /// The count of nodes at which the time is next read.
    next_look: u64,
    last_look: Instant,
    stride: u64,
    late_since: Option<Instant>,
    /// Set when another thread has finished the same search.
    pub is_finished: Option<Arc<AtomicBool>>,
    pub monitor: Monitor,
}

impl Clock {
    pub fn start(strength: Strength, monitor: &Monitor) -> Clock {
        let now = Instant::now();
        let deadline = match strength.budget {
            Budget::Time(time) => now.checked_add(time),
            Budget::Nodes(_) => None,
        };
        let limit = Limit { nodes: strength.most_nodes(), deadline };
        Clock {
            limit,
            nodes: 0,
            next_look: 0,
            last_look: now,
            stride: 1,
            late_since: None,
            is_finished: None,
            monitor: monitor.clone(),
        }
    }

    /// A limit that allows this share of what is left.
    pub fn share(&self, share: f64) -> Limit {
        let now = Instant::now();
        let nodes = (self.limit.nodes.saturating_sub(self.nodes) as f64 * share) as u64;
        let shorten = |end: Instant| now + end.saturating_duration_since(now).mul_f64(share);
        Limit {
            nodes: self.nodes.saturating_add(nodes),
            deadline: self.limit.deadline.map(shorten),
        }
    }

    /// Counts a node.
    pub fn tick(&mut self) -> Searched<()> {
        if self.nodes >= self.limit.nodes
            || self.nodes.is_multiple_of(ASKING_INTERVAL) && !self.monitor.goes_on(self.nodes, None)
        {
            return Err(Halt::Spent);
        }
        self.nodes += 1;
        if self.nodes >= self.next_look { self.look() } else { Ok(()) }
    }

    /// Reads the time, and counts nothing.
    pub fn look(&mut self) -> Searched<()> {
        let Some(deadline) = self.limit.deadline else { return Ok(()) };
        if self.is_finished.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Halt::Spent);
        }
        let now = Instant::now();
        let cheap = now - self.last_look < SHORT_STRIDE;
        self.stride = if cheap { LONGEST_STRIDE.min(2 * self.stride) } else { 1 };
        (self.last_look, self.next_look) = (now, self.nodes + self.stride);
        let excused = |late_since: Instant| now - late_since < GRACE;
        if now < deadline
            || self.nodes < FIRST_NODES && excused(*self.late_since.get_or_insert(now))
        {
            return Ok(());
        }
        Err(Halt::Spent)
    }
}
