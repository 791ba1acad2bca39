//! Why a file cannot be read, and what is worth knowing about one that can.

use std::{fmt, io};

use crate::problem::{Problem, escaped};

/// Why a file, or a part of it, is unchecked. It displays as the line, the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    line: Option<u64>,
    problem: Problem,
    shows_no_board: bool,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system failed to open or read the file.
    Io(io::ErrorKind),
    /// The file is cut short or corrupt.
    Damaged,
    /// The file is recognised as something that is not read, or is past a limit.
    Refused,
    /// Nothing in the file is even nearly a board.
    NoBoard,
    /// An option is wrong or does not fit the file, or the file needs one.
    Options,
    /// A file of answers has more or fewer records than its puzzles.
    UnequalLength,
    /// A board, an answer or a link was seen and not judged, or can be read in two ways.
    /// [`Options::allows_unchecked`](crate::Options::allows_unchecked) makes this a [`Warning`].
    LooseEnd,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, problem: impl Into<Problem>) -> Self {
        Self { kind, line: None, problem: problem.into(), shows_no_board: kind == ErrorKind::NoBoard }
    }

    pub(crate) fn refused(problem: impl Into<Problem>) -> Self {
        Self::new(ErrorKind::Refused, problem)
    }

    /// The refusal of a picture or the like, which no one takes for a file of boards.
    pub(crate) fn unrelated(problem: impl Into<Problem>) -> Self {
        Self { shows_no_board: true, ..Self::refused(problem) }
    }

    /// The same for a file that may show a trace of boards.
    pub(crate) fn with_trace(self, has_trace: bool) -> Self {
        Self { shows_no_board: self.shows_no_board && !has_trace, ..self }
    }

    pub(crate) fn damaged(what: &str, cause: impl fmt::Display) -> Self {
        // A decoder's message may quote the file.
        let cause = escaped(&cause.to_string(), 200);
        let problem = Problem::new(format!("the {what} is cut short or corrupt ({cause})"));
        Self::new(ErrorKind::Damaged, problem.advise("get it again"))
    }

    /// The same, said of a line. A file without lines has 0 for each.
    pub(crate) fn at(self, line: u64) -> Self {
        Self { line: (line > 0).then_some(line), ..self }
    }

    /// The same, said of the file of answers, whose lines are not the puzzles'.
    pub(crate) fn in_answers(self) -> Self {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let problem = self.problem.of_answer().map_cause(|cause| format!("in the answers{line}: {cause}"));
        Self { line: None, problem, ..self }
    }

    /// The line that it is about, in a text file, or the row in a workbook.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The cause and the remedy.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the file has no trace of a board, as a licence or a picture has none. An archive or a damaged file may.
    pub fn shows_no_board(&self) -> bool {
        self.shows_no_board
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(ErrorKind::Io(error.kind()), error.to_string()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        self.problem.fmt(f)
    }
}

impl std::error::Error for Error {}

/// Something in a file that is worth knowing, and cannot make a pass wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) line: Option<u64>,
    pub(crate) problem: Problem,
}

impl Warning {
    /// The cause and the remedy.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The first line where it applies, in a text file.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(f)
    }
}
