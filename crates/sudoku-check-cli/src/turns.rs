//! The step of a parallel loop that must happen in input order.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A value that threads use one at a time, in the order of their turn numbers: 0, 1, 2 and so on.
pub struct Turns<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    /// `None` once the turns are cancelled.
    next: Option<u64>,
    value: T,
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Self {
        Self { state: Mutex::new(State { next: Some(0), value }), changed: Condvar::new() }
    }

    /// Waits until every earlier turn is taken, then runs `step`. `None` if the turns were cancelled.
    pub fn take<R>(&self, turn: u64, step: impl FnOnce(&mut T) -> R) -> Option<R> {
        // Most waits are shorter than it takes to wake a thread, so poll for a while before sleeping.
        for _ in 0..2000 {
            if self.state.try_lock().is_ok_and(|state| state.next.is_none_or(|next| next == turn)) {
                break;
            }
            std::thread::yield_now();
        }
        let waiting =
            self.changed.wait_while(self.lock(), |state| state.next.is_some_and(|next| next != turn));
        let mut state = waiting.ok().filter(|state| state.next.is_some())?;
        let result = step(&mut state.value);
        state.next = Some(turn + 1);
        drop(state);
        self.changed.notify_all();
        Some(result)
    }

    /// Lets every thread that waits, or would wait, go without its turn.
    pub fn cancel(&self) {
        self.lock().next = None;
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
