//! Takes a text file a piece at a time, in its syntax, and hands each piece to the judge.

use crate::error::Error;
use crate::grammar::{Halt, Piece, Rest, Step, Syntax, WHOLE, json, text_of, toml, xml, yaml};
use crate::judge::{Frames, Judge, Lines};

/// All that one piece of a file leaves to the next.
pub(crate) struct Parser {
    /// The number of the line on which the next piece starts.
    pub line: u64,
    pub is_in_line: bool,
    lines: Lines,
    frames: Frames,
}

impl Parser {
    pub fn new() -> Self {
        Self { line: 1, is_in_line: false, lines: Lines::default(), frames: Frames::default() }
    }

    /// A parser at rest where this one is, which takes its next line to be `line`.
    pub fn copy_at(&self, line: u64) -> Self {
        Self { line, frames: self.frames.outline(), ..Self::new() }
    }

    /// Whether no record is under way. A parser *at rest* has no memory but the place that it is in.
    pub fn is_at_rest(&self) -> bool {
        self.lines.is_at_rest() && self.frames.is_streaming()
    }

    /// Whether it is in a list or object that has not closed.
    pub fn is_inside(&self) -> bool {
        self.frames.note().is_some()
    }

    /// Whether it is still in the list or object that the other is in.
    pub fn is_as_deep_as(&self, other: &Self) -> bool {
        self.frames.depth() >= other.frames.depth()
    }

    /// Whether both would read the same pieces alike, once they are at rest.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.frames.is_like(&other.frames)
    }

    /// Reads the next piece and returns its length. `is_final` says that the file ends where the bytes do.
    pub fn step(&mut self, judge: &mut Judge<'_>, bytes: &[u8], is_final: bool) -> Result<usize, Halt> {
        let (rest, first) = (Rest { bytes, line: self.line, is_final }, judge.ledger.len());
        let starts_line = !self.is_in_line && self.frames.note().is_none();
        let result = self.piece(judge, rest);
        let taken = &bytes[..*result.as_ref().unwrap_or(&0)];
        judge.audit_bytes(self.line, taken);
        judge.settle();
        let lines = rest.after(taken.len()).line - self.line;
        if judge.profile.options.keeps_source
            && starts_line
            && (taken.ends_with(b"\n") || is_final && taken == bytes)
        {
            self.keep_source(judge, taken, lines, first);
        }
        self.line += lines;
        self.is_in_line = taken.last().map_or(self.is_in_line, |&last| last != b'\n');
        result.map_err(|halt| match halt {
            Halt::Stop(error) => Halt::Stop(error.at(&format!("line {}", self.line))),
            Halt::More => Halt::More,
        })
    }

    fn piece(&mut self, judge: &mut Judge<'_>, rest: Rest<'_>) -> Result<usize, Halt> {
        let Step { piece, length, comments } = match (judge.profile.syntax, self.frames.note()) {
            (Syntax::Text | Syntax::Table(_), Some(_)) => json::piece(rest, WHOLE)?,
            (Syntax::Yaml, note) => yaml::piece(rest, note)?,
            (Syntax::Toml, _) => toml::piece(rest)?,
            (Syntax::Xml, note) => xml::piece(rest, note.is_some())?,
            (Syntax::Table(dialect), None) => {
                let (fields, length) = dialect.row(rest)?;
                let is_ended = rest.bytes[..length].ends_with(b"\n");
                if !self.lines.before_row(judge, |judge| judge.table_row(rest.line, &fields, is_ended)) {
                    let length = rest.line_length()?;
                    self.lines.lines(judge, rest.line, &text_of(&rest.bytes[..length]));
                    return Ok(length);
                }
                return Ok(length);
            }
            (Syntax::Text, None) => match self.lines.step(judge, rest)? {
                (length, None) => return Ok(length),
                (length, Some(member)) => Step::new(Piece::Open(member, 0), length),
            },
        };
        comments.iter().for_each(|(line, comment)| judge.comment(*line, comment));
        self.frames.take(judge, piece, length)?;
        Ok(length)
    }

    /// Keeps the bytes of a line or row that is one puzzle's alone.
    fn keep_source(&self, judge: &mut Judge<'_>, taken: &[u8], lines: u64, first: usize) {
        let (profile, ledger) = (judge.profile, &mut *judge.ledger);
        let own: Vec<_> = ledger.records(first).filter(|record| record.line >= self.line).collect();
        let is_alone = own.iter().all(|record| record.board == own[0].board || record.board.is_err());
        let is_row =
            matches!(profile.syntax, Syntax::Table(_)) || profile.syntax == Syntax::Text && lines <= 1;
        if profile.header.line == self.line {
            ledger.header = taken.into();
        } else if is_row && is_alone && !own.is_empty() {
            ledger.sources.push((ledger.len() - own.len()..ledger.len(), taken.into()));
        }
    }

    /// Ends what is open, as the file ends or cannot be read any further.
    pub fn end(&mut self, judge: &mut Judge<'_>) {
        self.lines.close(judge);
        self.frames.abandon(judge);
        judge.settle();
    }

    /// Reads pieces while `goes_on` says so, given how many bytes are read. Returns that number, and the error that
    /// stops the file. The end of a file closes what is open.
    pub fn run(
        &mut self,
        judge: &mut Judge<'_>,
        bytes: &[u8],
        is_final: bool,
        mut goes_on: impl FnMut(&mut Self, &mut Judge<'_>, &mut usize) -> bool,
    ) -> (usize, Option<Error>) {
        let mut at = 0;
        while goes_on(self, judge, &mut at) {
            if at == bytes.len() && !(is_final && self.is_inside()) {
                if is_final {
                    self.end(judge);
                }
                break;
            }
            match self.step(judge, &bytes[at..], is_final) {
                Ok(length) => at += length,
                Err(Halt::More) => break,
                Err(Halt::Stop(error)) => {
                    self.end(judge);
                    return (at, Some(error));
                }
            }
        }
        (at, None)
    }
}
