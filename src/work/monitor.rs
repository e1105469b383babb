//! Progress and cancelling.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde::Serialize;

/// How far a job has got, in its own units: games, positions or parts of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Progress {
    /// It starts again from zero if the job has a second stage.
    pub done: u64,
    /// Absent while the job does not know how much there is to do.
    pub total: Option<u64>,
}

/// Watches a long job, and can cancel it. The default does neither.
///
/// ```
/// use std::ops::ControlFlow;
/// use merels::{Game, Monitor, service};
///
/// let start = Game::built_in("nine-mens-morris")?.start()?;
/// let impatient = Monitor::new(|progress| match progress.done {
///     ..10_000 => ControlFlow::Continue(()),
///     _ => ControlFlow::Break(()),
/// });
/// let stopped = service::solve(&start, &Default::default(), &impatient).unwrap_err();
/// assert_eq!(stopped.code(), "cancelled");
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Monitor(Option<Arc<Watcher>>);

/// It is told each number of parts finished, which may be none, and says whether to go on.
pub type Counter = Arc<dyn Fn(u64) -> bool + Send + Sync>;

struct Watcher {
    watch: Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>,
    has_cancelled: AtomicBool,
}

impl Monitor {
    /// `watch` is called often, from any of the job's threads, and so must be quick. Once it has
    /// given `Break`, every job under this monitor fails with the code `cancelled`.
    pub fn new(watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Monitor {
        Monitor(Some(Arc::new(Watcher { watch: Box::new(watch), has_cancelled: false.into() })))
    }

    /// Reports progress. If this is false, a job stops with whatever it has, and the service
    /// throws that away.
    pub(crate) fn goes_on(&self, done: u64, total: impl Into<Option<u64>>) -> bool {
        if let Some(watcher) = self.0.as_ref().filter(|_| !self.has_cancelled())
            && (watcher.watch)(Progress { done, total: total.into() }).is_break()
        {
            watcher.has_cancelled.store(true, Relaxed);
        }
        !self.has_cancelled()
    }

    /// For a job of so many parts, which several threads finish.
    pub(crate) fn counter(&self, total: u64) -> Counter {
        let (monitor, done) = (self.clone(), AtomicU64::new(0));
        Arc::new(move |more| monitor.goes_on(done.fetch_add(more, Relaxed) + more, total))
    }

    /// For work within one part, which stops with the job and adds nothing to its progress.
    pub(crate) fn within(counter: &Counter) -> Monitor {
        let counter = counter.clone();
        Monitor::new(
            move |_| if counter(0) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) },
        )
    }

    pub(crate) fn has_cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(|watcher| watcher.has_cancelled.load(Relaxed))
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Monitor").field("has_cancelled", &self.has_cancelled()).finish()
    }
}
