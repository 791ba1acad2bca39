//! The core starts no threads. A caller that has some can lend them to a long search.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

/// A share of one search, which takes some milliseconds.
pub type Job<'a> = &'a mut (dyn FnMut() + Send);

/// Runs the parts of a long search, and hears how it goes: see [`Checker::with_workers`](crate::Checker::with_workers).
pub trait Workers: Debug + Sync + RefUnwindSafe {
    /// Calls each job once, in any order and on any threads.
    fn run(&self, jobs: &mut [Job<'_>]) {
        jobs.iter_mut().for_each(|job| job());
    }

    /// Hears now and then what share of its budget a long search has spent, from 0 to 1.
    fn note_spent(&self, _share: f64) {}
}

/// The calling thread alone.
#[derive(Debug)]
pub(crate) struct Alone;

impl Workers for Alone {}

/// The workers of a search that began with `budget` steps.
#[derive(Clone, Copy)]
pub(crate) struct Crew {
    pub workers: &'static dyn Workers,
    pub budget: u64,
}

impl Crew {
    pub fn note_left(self, steps: u64) {
        self.workers.note_spent(1.0 - steps as f64 / self.budget.max(1) as f64);
    }
}
