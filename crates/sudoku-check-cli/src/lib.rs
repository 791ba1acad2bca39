//! The `sudoku-check` command: `sudoku-check --help` describes it.
//!
//! This library target exists so that the Python package can ship the same command. It is no public API.
//! Programs use the `sudoku-check` and `sudoku-check-read` crates.

mod arguments;
mod duplicates;
mod glob;
mod input;
mod outcome;
mod pipeline;
mod position;
mod print;
mod progress;
mod remark;
mod threads;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::CommandFactory;

use arguments::Arguments;
use outcome::Outcome;

/// Runs the command on these arguments, the first of which is its name, and returns the exit status.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    quiet_decoder_panics();
    let outcome = match Arguments::checked(arguments).and_then(input::checked) {
        Err(usage) if usage.use_stderr() => usage.print().map(|()| Outcome::Incomplete),
        Err(help) => help.print().map(|()| Outcome::Passed),
        Ok(Arguments { completions: Some(shell), .. }) => print_completions(shell).map(|()| Outcome::Passed),
        Ok(arguments) => pipeline::check_all(&arguments),
    };
    outcome.unwrap_or_else(|error| {
        // Whoever closed the pipe needs no message, but the check is still not complete.
        if error.kind() != io::ErrorKind::BrokenPipe {
            remark::diagnostic(remark::Level::Error, format_args!("cannot write the output: {error}"));
        }
        Outcome::Incomplete
    }) as u8
}

/// The Parquet and Excel decoders can panic on a corrupt file, which the reader catches and reports as an error.
fn quiet_decoder_panics() {
    let default = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let file = panic.location().map_or("", |location| location.file());
        if !["parquet-", "calamine-"].iter().any(|decoder| file.contains(decoder)) {
            default(panic);
        }
    }));
}

fn print_completions(shell: clap_complete::Shell) -> io::Result<()> {
    // Buffered, because the generator panics on a failed write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "sudoku-check", &mut script);
    io::stdout().write_all(&script)
}

/// The Rust example of the README runs as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Examples;
