//! `--format source`: the lines or rows of the records that are shown, as they stand in their files.

use std::ops::Range;

use sudoku_check_read::Chunk;

use super::{Judgement, Text};
use crate::arguments::Show;
use crate::remark::Remark;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Whether a record stands in the row of the one before it, as the second answer to a puzzle does.
pub fn shares_row(chunk: &Chunk, index: usize) -> bool {
    let rows = index.checked_sub(1).and_then(|before| chunk.source(before)).zip(chunk.source(index));
    rows.is_some_and(|(before, row)| std::ptr::eq(before, row))
}

/// Adds the rows that are shown. A row passes if all its records do.
pub(super) fn print(judgement: &Judgement<'_>, show: Show, text: &mut Text) {
    let Judgement { input, chunk, start, verdicts, .. } = *judgement;
    if start == 0 {
        text.header = chunk.header().into();
    }
    let Range { start: mut next, end } = start..start + verdicts.boards().len();
    while next < end {
        let first = next;
        next = (first + 1..end).find(|&index| !shares_row(chunk, index)).unwrap_or(end);
        match chunk.source(first) {
            Some(row) if show.includes((first..next).all(|index| verdicts.passed(index - start))) => {
                text.records.extend_from_slice(row);
            }
            None if text.refusal.is_none() => {
                let why = "--format source needs each record on a line or row of its own, in a text file; \
                           --format line prints the boards of any file";
                let line = chunk.position(first).and_then(|(_, line, _)| line);
                text.refusal = Some(Remark { line, ..Remark::error(input, why.into()) });
            }
            _ => {}
        }
    }
}

/// Makes one file of the texts of several, which it sees in order.
#[derive(Default)]
pub struct Joiner {
    /// The names of the columns that are being written.
    columns: Vec<u8>,
    /// Whether the last row had no line end, as a file's last may not.
    is_in_line: bool,
    has_refused: bool,
}

impl Joiner {
    /// Gives the text its header if that is new, and its refusal if that is the file's first.
    pub fn join(&mut self, text: &mut Text) {
        if let Some(refusal) = text.refusal.take().filter(|_| !self.has_refused) {
            self.has_refused = true;
            text.remarks.push(refusal);
        }
        let columns = text.header.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text.header).trim_ascii_end();
        if !columns.is_empty() && columns != self.columns {
            self.columns = columns.into();
            text.records.splice(..0, text.header.drain(..));
        }
        if let Some(&last) = text.records.last()
            && std::mem::replace(&mut self.is_in_line, last != b'\n')
        {
            text.records.insert(0, b'\n');
        }
    }

    pub fn end_file(&mut self) {
        self.has_refused = false;
    }
}
