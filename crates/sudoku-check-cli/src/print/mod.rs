//! Everything that the command writes. Records go to standard output, and the rest to standard error.

mod json;
mod prose;

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use sudoku_check::Checker;

use crate::arguments::{Arguments, Format};
use crate::duplicates::Comparison;
use crate::input::Input;
use crate::position::Position;
use crate::summary::Summary;
use crate::verdicts::Finding;

/// How many records `--format human` draws.
pub const MOST_DRAWN: u64 = 20;

/// What is waiting to be written.
#[derive(Default)]
pub struct Text {
    records: Vec<u8>,
    warnings: Vec<String>,
}

impl Text {
    pub fn warn(&mut self, message: String) {
        self.warnings.push(message);
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.warnings.is_empty()
    }
}

/// Prints the records of one input.
pub struct Printer<'a> {
    format: Format,
    checker: &'a Checker,
    comparison: Option<Comparison>,
    costly_evidence: bool,
    input: Input<'a>,
}

impl<'a> Printer<'a> {
    pub fn new(arguments: &Arguments, checker: &'a Checker, input: Input<'a>) -> Self {
        let format = arguments.format;
        Self {
            format,
            checker,
            comparison: Comparison::new(arguments),
            costly_evidence: arguments.explain || format == Format::Human,
            input,
        }
    }

    pub fn record(&self, finding: &Finding, text: &mut Text) -> io::Result<()> {
        match self.format {
            Format::Human => self.human(finding, &mut text.records),
            Format::Short => self.short(finding, &mut text.records),
            Format::Json => self.json(finding, &mut text.records),
            Format::Line => self.line(finding, text),
        }
    }

    /// Writes the text out, and empties it.
    pub fn write(&self, text: &mut Text) -> io::Result<()> {
        text.warnings.drain(..).for_each(warning);
        let written = match self.format {
            // This stream drops the colours unless it is a terminal.
            Format::Human => anstream::stdout().write_all(&text.records),
            _ => io::stdout().write_all(&text.records),
        };
        text.records.clear();
        written
    }

    fn line(&self, finding: &Finding, text: &mut Text) -> io::Result<()> {
        let out = &mut text.records;
        match (finding.record.board(), finding.record.answer()) {
            (Ok(board), None) => writeln!(out, "{board}"),
            (Ok(board), Some(Ok(answer))) => writeln!(out, "{board},{answer}"),
            (Ok(board), Some(Err(why))) => {
                text.warnings.push(format!(
                    "{}: the answer is not printed, as it is malformed: {why}",
                    self.position(finding)
                ));
                writeln!(out, "{board},")
            }
            (Err(why), _) => {
                text.warnings
                    .push(format!("{}: not printed, as it is malformed: {why}", self.position(finding)));
                Ok(())
            }
        }
    }

    fn position(&self, finding: &Finding) -> String {
        Position::of(&finding.record).short(self.input)
    }
}

pub fn summary(summary: &Summary, arguments: &Arguments) -> io::Result<()> {
    match arguments.format {
        Format::Json => json::summary(summary, arguments, &mut io::stdout().lock()),
        _ => prose::summary(summary, arguments, &mut io::stderr().lock()),
    }
}

pub fn error(message: impl Display) {
    diagnostic("error", AnsiColor::Red.on_default().bold(), message);
}

pub fn warning(message: impl Display) {
    diagnostic("warning", AnsiColor::Yellow.on_default().bold(), message);
}

fn diagnostic(label: &str, style: Style, message: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#}: {message}");
}
