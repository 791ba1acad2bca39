//! What the recognisers of one file have found and not yet handed on.

use crate::cells::Symbols;
use crate::record::Found;
use crate::{Error, Options, Record, Warning};

/// The options that recognisers read, and the place where they leave their results.
pub(crate) struct Findings {
    pub options: Options,
    /// The line that is being read, in a text file.
    pub line: Option<u64>,
    pub records: Vec<Record>,
    pub skipped_lines: u64,
    pub warnings: Vec<Warning>,
    /// The first thing that was refused. The rest of the file is still read.
    pub refusal: Option<Error>,
    /// The symbols of the last large board, which settle a board that fits several sets.
    pub last_symbols: Option<Symbols>,
    /// How many texts this one is quoted in.
    pub depth: u8,
    warned: Vec<&'static str>,
}

impl Findings {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            line: None,
            records: Vec::new(),
            skipped_lines: 0,
            warnings: Vec::new(),
            refusal: None,
            last_symbols: None,
            depth: 0,
            warned: Vec::new(),
        }
    }

    /// Adds a record with no answer, on the current line.
    pub fn push(&mut self, board: Found) {
        self.records.push(Record::new(self.line, board));
    }

    /// Warns on the current line, once a file.
    pub fn warn(&mut self, message: &'static str) {
        if !self.warned.contains(&message) {
            self.warned.push(message);
            self.warnings.push(Warning { line: self.line, message: message.into() });
        }
    }

    /// Refuses what is on the current line.
    pub fn refuse(&mut self, message: &str) {
        let line = self.line;
        self.refusal.get_or_insert_with(|| match line {
            Some(line) => Error::refused(format!("line {line}: {message}")),
            None => Error::refused(message),
        });
    }
}
