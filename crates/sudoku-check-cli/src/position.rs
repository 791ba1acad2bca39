//! Where a record stands in its input, in words.

use std::fmt::Display;

use sudoku_check_read::Record;
use sudoku_check_report::inert;

const LONGEST_ID: usize = 80;

#[derive(Clone, Copy)]
pub struct Position {
    pub index: u64,
    pub line: Option<u64>,
}

impl Position {
    pub fn of(record: &Record) -> Self {
        Self { index: record.index(), line: record.line() }
    }

    /// The line, or the record's number in a binary file.
    pub fn number(self) -> u64 {
        self.line.unwrap_or(self.index)
    }

    /// What tells apart the records that share a line, as in a JSON array or in the sheets of a workbook.
    pub fn remark(self, sheet: Option<&str>) -> String {
        match sheet {
            Some(sheet) => format!(" (sheet {sheet:?})"),
            None if self.line.is_some_and(|line| self.index > line) => format!(" (board {})", self.index),
            None => String::new(),
        }
    }

    pub fn long(self, input: impl Display, sheet: Option<&str>) -> String {
        match self.line {
            Some(line) => format!("{input}:{line}{}", self.remark(sheet)),
            None => format!("{input}, board {}", self.index),
        }
    }
}

/// A row's own name for its puzzle, to follow its position. Only JSON has all of a long one.
pub fn id_remark(id: &str) -> String {
    let start: String = id.chars().take(LONGEST_ID).collect();
    format!(" (id {}{})", inert(&start), if start.len() < id.len() { "…" } else { "" })
}
