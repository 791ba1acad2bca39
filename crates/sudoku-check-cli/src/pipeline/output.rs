//! The last stage, which sees everything in the order of the input: it writes, and keeps the run's counts.

use std::io;

use sudoku_check_report::Summary;

use super::judging::Judged;
use crate::arguments::{Arguments, Format};
use crate::print::{self, Joiner, Page, Printer, Text};
use crate::progress::Progress;
use crate::remark::{Level, Remark};

/// What became of a part or a [`Step`](crate::input::Step).
#[expect(clippy::large_enum_variant, reason = "most events are of the large kind")]
pub enum Event<'a> {
    Judged(Judged<'a>),
    /// An input has been read to its end.
    Read,
    /// A directory's file is of a kind that holds no boards.
    Skipped(Option<Remark>),
    Failed(Remark),
    Begin,
    End(Remark),
    AlsoChecked,
}

pub struct Output<'a> {
    arguments: &'a Arguments,
    printer: &'a Printer<'a>,
    progress: &'a Progress,
    summary: Summary,
    /// Whether there has been neither a board nor an error since `Begin`.
    is_barren: bool,
    /// The skipped lines of the current input. They do not count if the whole file is skipped.
    skipped_lines: u64,
    joiner: Joiner,
    page: Page,
    /// Buffers that have been written out.
    spare: Vec<Vec<u8>>,
}

impl<'a> Output<'a> {
    pub fn new(arguments: &'a Arguments, printer: &'a Printer<'a>, progress: &'a Progress) -> Self {
        let mut summary = Summary::default();
        summary.duplicates = arguments.duplicates.map(|_| Default::default());
        summary.stats = arguments.stats.then(Default::default);
        let (is_barren, skipped_lines, joiner, page, spare) = Default::default();
        Self { arguments, printer, progress, summary, is_barren, skipped_lines, joiner, page, spare }
    }

    pub fn take(&mut self, event: Event<'a>) -> io::Result<()> {
        match event {
            Event::Judged(judged) => return self.add(judged),
            Event::Read => {
                self.summary.skipped_lines += std::mem::take(&mut self.skipped_lines);
                self.joiner.end_file();
            }
            Event::Skipped(note) => {
                self.summary.skipped_files += 1;
                return note.map_or(Ok(()), |note| self.write(note.into()));
            }
            Event::Begin => self.is_barren = true,
            Event::AlsoChecked => self.is_barren = false,
            Event::End(_) if !self.is_barren => {}
            Event::Failed(error) | Event::End(error) => return self.write(error.into()),
        }
        Ok(())
    }

    fn add(&mut self, Judged { mut counts, mut text, to_draw }: Judged<'a>) -> io::Result<()> {
        if let Some((part, verdicts)) = to_draw.as_deref() {
            part.print(verdicts, self.printer, &mut text)?;
        }
        let lines = self.skipped_lines + std::mem::take(&mut counts.skipped_lines);
        self.skipped_lines = if counts.skipped_files > 0 { 0 } else { lines };
        self.is_barren &= counts.boards + counts.duplicates.map_or(0, |counts| counts.against_boards) == 0;
        self.summary += &counts;
        if self.arguments.format == Format::Source && counts.skipped_files == 0 {
            self.joiner.join(&mut text);
        }
        self.write(text)
    }

    fn write(&mut self, mut text: Text) -> io::Result<()> {
        for remark in &text.remarks {
            self.is_barren &= remark.level != Level::Error;
            self.summary.errors += u64::from(remark.level == Level::Error);
            self.summary.warnings += u64::from(remark.level == Level::Warning);
        }
        if !text.is_empty() {
            self.progress.suspend(|| self.printer.write(&mut text, &mut self.page))?;
        }
        self.spare.extend(text.into_buffer());
        Ok(())
    }

    /// Gives a thread a buffer for its next text. Fresh memory is slow beside the printing.
    pub fn lend_buffer(&mut self, buffer: &mut Vec<u8>) {
        if buffer.capacity() == 0 {
            *buffer = self.spare.pop().unwrap_or_default();
        }
    }

    /// Prints the summary.
    pub fn finish(&mut self) -> io::Result<Summary> {
        print::summary(&self.summary, self.arguments, &self.page)?;
        Ok(std::mem::take(&mut self.summary))
    }
}
