//! The few functions by which a worker and the engine call each other.

use std::cell::RefCell;
use std::ops::ControlFlow;

use merels::Monitor;

use crate::desk::Desk;

#[link(wasm_import_module = "merels")]
unsafe extern "C" {
    /// The bytes last only for the call.
    safe fn reply(bytes: *const u8, length: usize);
    /// A total of zero is not known.
    safe fn progress(done: f64, total: f64);
    /// Writes the weights of a built-in game as it would a request, if it has any.
    safe fn fetch(name: *const u8, length: usize);
}

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
    static DESK: RefCell<Desk> = RefCell::default();
}

/// Room for the worker to write a request in.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        *message = vec![0; length];
        message.as_mut_ptr()
    })
}

/// Answers the request that was written, through `reply`.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    let answer = DESK.with_borrow_mut(|desk| crate::answer(desk, &MESSAGE.take()));
    reply(answer.as_ptr(), answer.len());
}

/// Empty if the game has none, or they cannot be had.
pub fn weights(name: &str) -> Vec<u8> {
    fetch(name.as_ptr(), name.len());
    MESSAGE.take()
}

/// It never cancels, since the page does that by ending the worker.
pub fn monitor() -> Monitor {
    Monitor::new(|so_far| {
        progress(so_far.done as f64, so_far.total.unwrap_or(0) as f64);
        ControlFlow::Continue(())
    })
}
