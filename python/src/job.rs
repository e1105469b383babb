//! Long calls, which leave the interpreter free and can be interrupted.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use merels::Monitor;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::crossing::Done;

/// How often signals are looked for, and progress is told.
const TICK: Duration = Duration::from_millis(50);

/// The number of threads, where 0 is one for each core, and a function to tell of progress.
#[derive(FromPyObject)]
pub struct Job(u16, Option<Py<PyAny>>);

#[derive(Default)]
struct Board {
    done: AtomicU64,
    /// Zero while it is not known.
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Job {
    pub const SHORT: Job = Job(1, None);

    /// Python runs signal handlers only on its main thread, so the caller's thread waits and the
    /// work is done on others. They end with the job, since a pool that lasted would hang a fork.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Monitor) -> Done<T> + Send,
    ) -> Done<T> {
        let pool = merels::internals::pool(self.0.into()).map_err(PyErr::from)?;
        let board = Arc::new(Board::default());
        let monitor = monitor(board.clone());
        py.detach(|| {
            pool.in_place_scope(|scope| {
                let (sender, receiver) = channel();
                scope.spawn(move |_| _ = sender.send(work(&monitor)));
                loop {
                    match receiver.recv_timeout(TICK) {
                        Ok(result) => return result,
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(PyRuntimeError::new_err("the job was lost").into());
                        }
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| self.tick(py, &board))
                                .inspect_err(|_| board.is_cancelled.store(true, Relaxed))?
                        }
                    }
                }
            })
        })
    }

    fn tick(&self, py: Python, board: &Board) -> PyResult<()> {
        py.check_signals()?;
        let total = Some(board.total.load(Relaxed)).filter(|&total| total > 0);
        let told = self.1.as_ref().map(|tell| tell.call1(py, (board.done.load(Relaxed), total)));
        told.transpose().map(drop)
    }
}

fn monitor(board: Arc<Board>) -> Monitor {
    Monitor::new(move |progress| {
        board.done.store(progress.done, Relaxed);
        board.total.store(progress.total.unwrap_or(0), Relaxed);
        match board.is_cancelled.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })
}

/// It never waits, since a call's own `progress` may be what asks.
pub fn locked<T>(mutex: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    mutex.try_lock().map_err(|_| PyRuntimeError::new_err("it is in use by another call"))
}
