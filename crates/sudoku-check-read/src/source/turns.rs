//! Waiting for other threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The guard, as soon as `is_ready` holds of it. Most waits are shorter than it takes to wake a thread, so it polls for
/// a while before it sleeps, which is `sleep`'s job.
pub(crate) fn lock_when<'a, T>(
    mutex: &'a Mutex<T>,
    is_ready: impl Fn(&T) -> bool,
    sleep: impl Fn(MutexGuard<'a, T>) -> MutexGuard<'a, T>,
) -> MutexGuard<'a, T> {
    let poll =
        |_| mutex.try_lock().ok().filter(|guard| is_ready(guard)).ok_or_else(std::thread::yield_now).ok();
    let mut guard =
        (0..2000).find_map(poll).unwrap_or_else(|| mutex.lock().unwrap_or_else(PoisonError::into_inner));
    while !is_ready(&guard) {
        guard = sleep(guard);
    }
    guard
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    lock_when(mutex, |_| true, |guard| guard)
}
