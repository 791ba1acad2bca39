//! The progress bar: on a terminal, once the run has taken a second.
//!
//! It measures the bytes of the input whose boards have been judged. Reading may be far ahead of that. While one
//! puzzle holds everything up, it measures that puzzle's budget instead.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::arguments::Arguments;
use crate::input::{self, Step};
use crate::threads::Threads;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
/// How long a puzzle must take for its budget to be shown.
const LONG: Duration = Duration::from_millis(500);
const FILES_A_TICK: usize = 4096;

pub struct Progress {
    bar: ProgressBar,
    bytes: AtomicU64,
    boards: AtomicU64,
    threads: &'static Threads,
}

impl Progress {
    pub fn new(threads: &'static Threads) -> Self {
        Self { bar: ProgressBar::hidden(), bytes: 0.into(), boards: 0.into(), threads }
    }

    /// Counts work that is done.
    pub fn add(&self, bytes: u64, boards: u64) {
        self.bytes.fetch_add(bytes, Relaxed);
        self.boards.fetch_add(boards, Relaxed);
    }

    /// Shows the bar while `work` runs.
    pub fn watch<R>(&self, arguments: &Arguments, work: impl FnOnce() -> R) -> R {
        // Someone who types boards in must see what they type.
        if !io::stderr().is_terminal() || arguments.standard_inputs() > 0 && io::stdin().is_terminal() {
            return work();
        }
        let started = Instant::now();
        let result = thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            // Without a thread to draw it there is no bar, which is no reason to stop.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let is_working_after = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if is_working_after(DELAY) {
                    self.show(None, "");
                    self.bar.set_draw_target(ProgressDrawTarget::stderr());
                    // Adding up many files takes seconds, so the boards are counted on the screen meanwhile.
                    let sizes = input::steps(arguments).enumerate().map(|(index, step)| {
                        if index % FILES_A_TICK == 0 {
                            is_working_after(Duration::ZERO).then(|| self.draw(None, started.elapsed()))?;
                        }
                        if let Step::Read(input) = step { input.size() } else { Some(0) }
                    });
                    let total = sizes.sum();
                    self.follow(total, started, || is_working_after(TICK));
                }
            });
            work()
        });
        self.bar.finish_and_clear();
        result
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }

    /// Draws the bar after each tick. The total is the bytes of all inputs, unless one is a stream.
    fn follow(&self, total: Option<u64>, started: Instant, tick: impl Fn() -> bool) {
        let (mut judged, mut since, mut spent) = (self.boards.load(Relaxed), started, 0);
        while tick() {
            let (boards, latest) = (self.boards.load(Relaxed), self.threads.take_spent());
            if boards != judged {
                (judged, since, spent) = (boards, Instant::now(), 0);
            } else if latest > 0 {
                spent = latest;
            }
            if spent > 0 && since.elapsed() > LONG {
                self.show(Some(100), " of one puzzle's budget");
                self.bar.set_position(spent.into());
                self.bar.set_message(format!("{} judged", HumanCount(judged)));
            } else {
                self.show(total, "");
                self.draw(total, started.elapsed());
            }
        }
    }

    /// Says what the bar measures. With no total there is only a spinner.
    fn show(&self, total: Option<u64>, of_what: &str) {
        let bar = total.map(|_| format!("{{wide_bar}} {{percent}}%{of_what}, ")).unwrap_or_default();
        let style = ProgressStyle::with_template(&format!("{{spinner}} {bar}{{msg}}"));
        self.bar.set_style(style.unwrap_or(ProgressStyle::default_bar()));
        self.bar.update(|state| state.set_len(total.unwrap_or(0)));
    }

    fn draw(&self, total: Option<u64>, elapsed: Duration) {
        let (bytes, boards) = (self.bytes.load(Relaxed), HumanCount(self.boards.load(Relaxed)));
        self.bar.set_position(bytes);
        self.bar.set_message(match total.and_then(|total| time_left(bytes, total, elapsed)) {
            Some(left) => format!("{boards} judged, about {} left", HumanDuration(left)),
            None => format!("{boards} judged"),
        });
        self.bar.tick();
    }
}

/// From the pace of the whole run. Boards differ too much in how long they take for the recent pace to tell.
fn time_left(done: u64, total: u64, elapsed: Duration) -> Option<Duration> {
    let seconds = elapsed.as_secs_f64() * total.checked_sub(done)? as f64 / done as f64;
    Duration::try_from_secs_f64(seconds.max(1.0)).ok()
}
