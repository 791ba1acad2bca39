//! Lends the threads that the pipeline leaves idle to a long search.

use std::sync::Mutex;
use std::sync::atomic::{AtomicIsize, AtomicU8, Ordering::Relaxed};
use std::thread;

use sudoku_check::{Job, Workers};

#[derive(Debug)]
pub struct Threads {
    /// How many more may run. It is below 0 while a task has begun and a lent thread has yet to end.
    idle: AtomicIsize,
    /// The most that a search has spent of its budget since this was last taken, in per cent.
    spent: AtomicU8,
}

impl Threads {
    /// A checker holds its workers for good, so these few bytes are never freed.
    pub fn new(count: usize) -> &'static Self {
        Box::leak(Box::new(Self { idle: (count as isize).into(), spent: 0.into() }))
    }

    /// Counts the calling thread as busy while it does a task.
    pub fn busy_with<R>(&self, task: impl FnOnce() -> R) -> R {
        self.idle.fetch_sub(1, Relaxed);
        let result = task();
        self.idle.fetch_add(1, Relaxed);
        result
    }

    /// The per cent of its budget that the longest search has spent, or 0 if none has gone on since the last call.
    pub fn take_spent(&self) -> u8 {
        self.spent.swap(0, Relaxed)
    }

    fn borrow_one(&self) -> bool {
        self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then_some(idle - 1)).is_ok()
    }
}

impl Workers for Threads {
    fn run(&self, jobs: &mut [Job<'_>]) {
        let borrowed = (1..jobs.len()).take_while(|_| self.borrow_one()).count();
        let jobs = Mutex::new(jobs.iter_mut());
        let work = || {
            while let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
                job();
            }
        };
        thread::scope(|scope| {
            for _ in 0..borrowed {
                // If the system allows no more threads, this one does the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        self.idle.fetch_add(borrowed as isize, Relaxed);
    }

    fn note_spent(&self, share: f64) {
        self.spent.fetch_max((100.0 * share).ceil() as u8, Relaxed);
    }
}
