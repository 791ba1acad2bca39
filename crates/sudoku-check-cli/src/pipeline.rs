//! read -> batch -> verdict -> evidence -> print, on every thread at once.
//!
//! Each thread takes a chunk through all the stages, so its bytes stay in that core's cache. Only the last stage
//! waits for its turn, which keeps the output in input order and memory at one chunk a thread.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::thread;

use sudoku_check::Checker;
use sudoku_check_read::{Chunk, Reader};

use crate::arguments::{Arguments, Format, Show};
use crate::input::Input;
use crate::print::{self, Printer, Text};
use crate::progress::Progress;
use crate::summary::{Outcome, Summary};
use crate::turns::Turns;
use crate::verdicts::{Finding, Verdicts};

/// Checks every input. An error means that the output could not be written.
pub fn check_all(arguments: &Arguments) -> io::Result<Outcome> {
    let checker = &Checker::new(arguments.require).with_budget(arguments.budget);
    let progress = &Progress::start();
    let mut summary = Summary::default();
    for input in arguments.inputs() {
        match open(input, arguments) {
            Ok(reader) => {
                let printer = Printer::new(arguments, checker, input);
                let turns = Turns::new(&mut summary);
                let pipeline = Pipeline { arguments, checker, progress, input, reader, printer, turns };
                progress.watch(input, &pipeline.reader, || pipeline.run())?;
            }
            Err(message) => {
                print::error(message);
                summary.errors += 1;
            }
        }
    }
    print::summary(&summary, arguments)?;
    io::stdout().flush()?;
    Ok(summary.outcome())
}

fn open(input: Input<'_>, arguments: &Arguments) -> Result<Reader, String> {
    let options = arguments.read_options();
    let reader = input.open(&options)?;
    Ok(match &arguments.answers {
        Some(path) => reader.with_answers(Input::at(path).open(&options)?),
        None => reader,
    })
}

/// The check of one input.
struct Pipeline<'a> {
    arguments: &'a Arguments,
    checker: &'a Checker,
    progress: &'a Progress,
    input: Input<'a>,
    reader: Reader,
    printer: Printer<'a>,
    turns: Turns<&'a mut Summary>,
}

impl Pipeline<'_> {
    fn run(&self) -> io::Result<()> {
        // A thread that stops early must not leave the others waiting for its turn.
        let worker = || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| self.check_chunks()));
            let result = result.unwrap_or_else(|_| Err(io::Error::other("a thread failed, which is a bug")));
            result.inspect_err(|_| self.turns.cancel())
        };
        thread::scope(|scope| {
            // If the system allows fewer threads, those do the work.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
            let others: Vec<_> = (1..self.arguments.threads()).map_while(spawn).collect();
            worker()?;
            others.into_iter().flat_map(|other| other.join()).collect()
        })
    }

    fn check_chunks(&self) -> io::Result<()> {
        let mut chunk = Chunk::default();
        let mut text = Text::default();
        // Which records are drawn depends on how many came before, so drawing waits for the chunk's turn.
        let draws = self.arguments.format == Format::Human;
        while self.reader.read(&mut chunk) {
            let verdicts = Verdicts::of(&chunk, self.checker);
            if !draws {
                self.print_records(&chunk, &verdicts, u64::MAX, &mut text)?;
            }
            let finish = |summary: &mut &mut Summary| {
                if draws {
                    let room = print::MOST_DRAWN.saturating_sub(summary.shown(self.arguments.show));
                    self.print_records(&chunk, &verdicts, room, &mut text)?;
                }
                summary.add(&verdicts);
                summary.skipped_lines += chunk.skipped_lines();
                summary.errors += u64::from(chunk.error().is_some());
                self.write(&chunk, &mut text)
            };
            let Some(written) = self.turns.take(chunk.sequence(), finish) else { break };
            written?;
        }
        Ok(())
    }

    fn print_records(
        &self,
        chunk: &Chunk,
        verdicts: &Verdicts,
        most: u64,
        text: &mut Text,
    ) -> io::Result<()> {
        let show = self.arguments.show;
        // Most chunks have nothing to show, and counting is much quicker than looking at each record.
        if show == Show::None || show == Show::Failed && verdicts.passed_count() == chunk.len() {
            return Ok(());
        }
        (0..chunk.len())
            .filter(|&index| show.includes(verdicts.passed(index)))
            .take(most.try_into().unwrap_or(usize::MAX))
            .filter_map(|index| Finding::at(index, chunk, verdicts))
            .try_for_each(|finding| self.printer.record(&finding, text))
    }

    fn write(&self, chunk: &Chunk, text: &mut Text) -> io::Result<()> {
        if text.is_empty() && chunk.warnings().is_empty() && chunk.error().is_none() {
            return Ok(());
        }
        self.progress.suspend(|| {
            for warning in chunk.warnings() {
                let line = warning.line().map(|line| format!(":{line}")).unwrap_or_default();
                print::warning(format_args!("{}{line}: {warning}", self.input));
            }
            self.printer.write(text)?;
            chunk.error().inspect(|error| print::error(format_args!("{}: {error}", self.input)));
            Ok(())
        })
    }
}
