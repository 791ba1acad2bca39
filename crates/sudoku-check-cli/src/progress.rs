//! The progress bar: on a terminal, once the run has taken a second.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use sudoku_check_read::Reader;

use crate::input::Input;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn start() -> Self {
        Self { bar: ProgressBar::hidden(), started: Instant::now() }
    }

    /// Shows how far `reader` has come while `work` runs.
    pub fn watch<R>(&self, input: Input<'_>, reader: &Reader, work: impl FnOnce() -> R) -> R {
        // Someone who types boards in must see what they type.
        if !io::stderr().is_terminal() || matches!(input, Input::Stdin) && io::stdin().is_terminal() {
            return work();
        }
        let result = thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            // Without a thread to draw it there is no bar, which is no reason to stop.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                loop {
                    if self.started.elapsed() >= DELAY {
                        self.draw(input, reader.progress());
                    }
                    if done.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout) {
                        break;
                    }
                }
            });
            work()
        });
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        result
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }

    fn draw(&self, input: Input<'_>, (done, total): (u64, Option<u64>)) {
        if self.bar.is_hidden() {
            let template = match total {
                Some(_) => "{spinner} {msg} {wide_bar} {bytes}/{total_bytes}",
                None => "{spinner} {msg} {bytes}",
            };
            self.bar.reset();
            self.bar
                .set_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()));
            self.bar.set_message(input.to_string());
            self.bar.set_length(total.unwrap_or(0));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(done);
        self.bar.tick();
    }
}
