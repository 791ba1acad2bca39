//! Everything that the command writes. Records go to standard output, and the rest to standard error.

mod github;
mod html;
mod source;
mod summary;

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use html::Page;
pub use source::{Joiner, shares_row};
use sudoku_check_read::{Chunk, Record};
use sudoku_check_report::{Comparison, Explanation, Finding, Judge, Symbols, Verdicts, json};
pub use summary::summary;

use crate::arguments::{Arguments, Format, Show};
use crate::duplicates::{Repeat, Repeats};
use crate::input::Input;
use crate::position::{Position, id_remark};
use crate::remark::{Level, Remark};

/// How many records a format that draws them prints.
fn most_drawn(format: Format) -> u64 {
    if format == Format::Html { html::MOST_LISTED } else { 20 }
}

/// What is waiting to be written.
#[derive(Default)]
pub struct Text {
    records: Vec<u8>,
    pub remarks: Vec<Remark>,
    /// For the [`Joiner`]: the table's header row, and the error for a record that has no row.
    header: Vec<u8>,
    refusal: Option<Remark>,
}

impl Text {
    /// An empty text that uses the memory of an earlier one.
    pub fn in_buffer(mut records: Vec<u8>) -> Self {
        records.clear();
        Self { records, ..Self::default() }
    }

    pub fn into_buffer(self) -> Option<Vec<u8>> {
        Some(self.records).filter(|buffer| buffer.capacity() > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.remarks.is_empty()
    }
}

impl From<Remark> for Text {
    fn from(remark: Remark) -> Self {
        Self { remarks: vec![remark], ..Self::default() }
    }
}

/// A run of a chunk's records, judged.
#[derive(Clone, Copy)]
pub struct Judgement<'a> {
    pub input: &'a Input<'a>,
    pub chunk: &'a Chunk,
    /// The index in the chunk of the first verdict's record.
    pub start: usize,
    pub verdicts: &'a Verdicts,
    pub repeats: &'a Repeats,
}

/// Prints a run's records.
pub struct Printer<'a> {
    format: Format,
    show: Show,
    judge: &'a Judge,
    comparison: Option<&'a Comparison>,
    drawn: AtomicU64,
}

impl<'a> Printer<'a> {
    pub fn new(arguments: &Arguments, judge: &'a Judge, comparison: Option<&'a Comparison>) -> Self {
        Self { format: arguments.format, show: arguments.show, judge, comparison, drawn: 0.into() }
    }

    /// Whether any more records will be printed.
    pub fn has_room(&self) -> bool {
        self.drawn.load(Relaxed) < most_drawn(self.format)
    }

    /// Adds the records that are shown.
    pub fn print(&self, judgement: &Judgement<'_>, text: &mut Text) -> io::Result<()> {
        let Judgement { input, chunk, start, verdicts, repeats } = *judgement;
        if self.format == Format::Source {
            source::print(judgement, self.show, text);
            return Ok(());
        }
        let shown = (0..verdicts.boards().len()).filter(|&index| self.show.includes(verdicts.passed(index)));
        if self.format == Format::Json {
            let name = input.name();
            let mut lines = json::Lines::new(&name, chunk, verdicts, self.judge);
            shown.for_each(|index| {
                lines.write(index, repeats.get(start + index).map(Repeat::for_report), &mut text.records)
            });
            return Ok(());
        }
        for index in shown.take_while(|_| self.has_room()) {
            let (Some(record), repeat) = (chunk.record(start + index), repeats.get(start + index)) else {
                continue;
            };
            if self.format == Format::Line {
                line(input, &record, text)?;
            } else {
                let finding =
                    verdicts.finding(index, &record, self.judge).with_repeat(repeat.map(Repeat::for_report));
                self.prose(input, &record, &finding, repeat, &mut text.records)?;
            }
        }
        Ok(())
    }

    fn prose(
        &self,
        input: &Input<'_>,
        record: &Record,
        finding: &Finding<'_>,
        repeat: Option<&Repeat>,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let (symbols, position) = (Symbols::of(record), Position::of(record));
        let id = record.id().map(id_remark).unwrap_or_default();
        let mut parts = finding.explanations(&symbols);
        if let (Some(comparison), Ok(board), Some(repeat)) = (self.comparison, record.board(), repeat) {
            parts.push(repeat.explain(comparison, (board, record.unchecked()), &symbols));
        }
        if self.format.draws() {
            self.drawn.fetch_add(1, Relaxed);
            let position = position.long(input, record.sheet()) + &id;
            return match self.format {
                Format::Html => html::record(&position, finding.passed(), &parts, out),
                _ => parts.iter().try_for_each(|part| writeln!(out, "{}", part.coloured(Some(&position)))),
            };
        }
        let line = Vec::from_iter(parts.iter().map(Explanation::one_line)).join("; ")
            + &position.remark(record.sheet())
            + &id;
        if self.format == Format::Short {
            return writeln!(out, "{input}:{}: {line}", position.number());
        }
        let line = if record.line().is_some() { line } else { format!("{line} (board {})", record.index()) };
        github::annotate(
            if finding.passed() { "notice" } else { "error" },
            &input.name(),
            record.line(),
            &line,
            out,
        )
    }

    /// Writes the text out, or keeps it for the page. A program that feeds boards through a pipe waits for this.
    pub fn write(&self, Text { records, remarks, .. }: &mut Text, page: &mut Page) -> io::Result<()> {
        if self.format == Format::Github {
            for Remark { level, file, line, message } in
                remarks.iter().filter(|remark| remark.level != Level::Note)
            {
                github::annotate(level.name(), file, *line, message, records)?;
            }
        }
        remarks.iter().filter(|remark| remark.level != Level::Error).for_each(Remark::print);
        match self.format {
            // This stream drops the colours unless it is a terminal.
            Format::Human => anstream::stdout().write_all(records)?,
            Format::Html => page.add(records, remarks),
            _ => io::stdout().write_all(records)?,
        }
        io::stdout().flush()?;
        remarks.iter().filter(|remark| remark.level == Level::Error).for_each(Remark::print);
        Ok(())
    }
}

fn line(input: &Input<'_>, record: &Record, Text { records: out, remarks, .. }: &mut Text) -> io::Result<()> {
    let parts =
        [("", Some(record.board())), ("the answer is ", record.answer()), ("the key is ", record.key())];
    if let Some((what, why)) = parts.into_iter().find_map(|(what, found)| Some((what, found?.err()?))) {
        let message = format!("{what}not printed, as it is malformed: {why}");
        remarks.push(Remark::warning(input, Some(Position::of(record).number()), message));
    }
    json::line_of(record).map_or(Ok(()), |line| writeln!(out, "{line}"))
}
