//! Notes, warnings and errors.

use std::fmt::{self, Display};
use std::io::Write;

use anstyle::AnsiColor;
use sudoku_check_read::Error;
use sudoku_check_report::inert;

use crate::input::Input;

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Note,
    Warning,
    Error,
}

impl Level {
    pub fn name(self) -> &'static str {
        ["note", "warning", "error"][self as usize]
    }
}

/// What there is to say about an input.
#[derive(Clone)]
pub struct Remark {
    pub level: Level,
    pub file: String,
    pub line: Option<u64>,
    pub message: String,
}

impl Remark {
    pub fn warning(input: &Input<'_>, line: Option<u64>, message: String) -> Self {
        Self { level: Level::Warning, file: input.name().into(), line, message }
    }

    pub fn error(input: &Input<'_>, message: String) -> Self {
        Self { level: Level::Error, ..Self::warning(input, None, message) }
    }

    pub fn note(input: &Input<'_>, message: String) -> Self {
        Self { level: Level::Note, ..Self::warning(input, None, message) }
    }

    /// An error of the reader's.
    pub fn of(input: &Input<'_>, error: &Error) -> Self {
        Self { line: error.line(), ..Self::error(input, input.explain(error)) }
    }

    /// The same, about one line.
    pub fn at(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn print(&self) {
        diagnostic(self.level, self);
    }
}

/// Its place and its message, made safe for a terminal.
impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        f.write_str(&inert(&format!("{}{line}: {}", self.file, self.message)))
    }
}

pub fn diagnostic(level: Level, message: impl Display) {
    let colour = match level {
        Level::Note => AnsiColor::Cyan,
        Level::Warning => AnsiColor::Yellow,
        Level::Error => AnsiColor::Red,
    };
    let (label, style) = (level.name(), colour.on_default().bold());
    // There is nowhere left to report a failure.
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#}: {message}");
}
