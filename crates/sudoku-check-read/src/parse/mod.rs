//! Takes a text file a piece at a time, in its syntax, and sends each piece on its way.

pub(crate) mod flow;
mod frames;
pub(crate) mod profile;
mod table;

use self::flow::Flow;
use self::frames::Frames;
use self::profile::Profile;
use crate::account::ledger::Ledger;
use crate::pair::Sequence;
use crate::problem::error::Error;
use crate::sight::{Lines, evidence};
use crate::syntax::{Halt, Piece, Rest, Step, Syntax, WHOLE, json, toml, xml, yaml};

/// How much text before and after a sign of a board is parsed, where the rest is passed over.
const AROUND_SIGN: usize = 2 << 10;

/// All that one piece of a file leaves to the next.
pub(crate) struct Parser {
    /// The number of the line on which the next piece starts.
    pub line: u64,
    pub is_in_line: bool,
    lines: Lines,
    frames: Frames,
    sequence: Sequence,
    /// The last line, if sources are kept and it gave no record. A link gives its own once the next line is seen.
    last_line: Option<(u64, Box<[u8]>)>,
}

impl Parser {
    pub fn new() -> Self {
        let (lines, frames, sequence) = Default::default();
        Self { line: 1, is_in_line: false, lines, frames, sequence, last_line: None }
    }

    /// A parser at rest where this one is, which takes its next line to be `line`.
    pub fn copy_at(&self, line: u64) -> Self {
        Self { line, frames: self.frames.outline(), sequence: self.sequence.clone(), ..Self::new() }
    }

    /// Whether no record is under way. A parser *at rest* has no memory but the place that it is in.
    pub fn is_at_rest(&self) -> bool {
        self.lines.is_at_rest() && self.frames.is_streaming() && self.sequence.is_at_rest()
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
        self.frames.is_like(&other.frames) && self.sequence.is_like(&other.sequence)
    }

    /// Reads the next piece and returns its length. `is_final` says that the file ends where the bytes do.
    fn step(
        &mut self,
        profile: &Profile,
        ledger: &mut Ledger,
        bytes: &[u8],
        is_final: bool,
    ) -> Result<usize, Halt> {
        let (rest, first) = (Rest { bytes, line: self.line, is_final }, ledger.len());
        let starts_line = !self.is_in_line && self.frames.note().is_none();
        let flow = &mut Flow { profile, ledger, sequence: &mut self.sequence };
        let result = piece(&mut self.lines, &mut self.frames, flow, rest);
        let taken = &bytes[..*result.as_ref().unwrap_or(&0)];
        // A hole in the file, or a part in another encoding, leaves bytes that no text has.
        let is_control = |byte: &&u8| **byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1a | 0x1b);
        if taken.iter().filter(is_control).count() >= 8 {
            flow.damage(
                self.line,
                "there are NULs or other control bytes here, so boards may be overwritten or in UTF-16",
            );
        }
        let lines = rest.after(taken.len()).line - self.line;
        if profile.options.keeps_source && result.is_ok() {
            let is_row =
                matches!(profile.syntax, Syntax::Table(_)) || profile.syntax == Syntax::Text && lines <= 1;
            let is_whole = starts_line
                && is_row
                && !profile.order.pairs()
                && (taken.ends_with(b"\n") || is_final && taken == bytes);
            self.keep_source(profile, ledger, is_whole.then_some(taken), first);
        }
        self.line += lines;
        self.is_in_line = taken.last().map_or(self.is_in_line, |&last| last != b'\n');
        result.map_err(|halt| match halt {
            Halt::Stop(error) => Halt::Stop(error.at(self.line)),
            Halt::More => Halt::More,
        })
    }

    /// Keeps the bytes of a line or row that is one puzzle's alone, for its records from `first` on.
    fn keep_source(&mut self, profile: &Profile, ledger: &mut Ledger, taken: Option<&[u8]>, first: usize) {
        let (mut start, records) = (first, ledger.records(first).cloned().collect::<Vec<_>>());
        let earlier = std::mem::replace(&mut self.last_line, taken.map(|taken| (self.line, taken.into())));
        for own in records.chunk_by(|one, next| one.line.min(self.line) == next.line.min(self.line)) {
            let source = if own[0].line >= self.line {
                self.last_line.take()
            } else {
                earlier.clone().filter(|(line, _)| *line == own[0].line)
            };
            let is_alone = own.iter().all(|record| record.board == own[0].board || record.board.is_err());
            ledger
                .sources
                .extend(source.filter(|_| is_alone).map(|(_, bytes)| (start..start + own.len(), bytes)));
            start += own.len();
        }
        if profile.header.lines.contains(&self.line) {
            ledger.header.extend(taken.into_iter().flatten());
        }
    }

    /// Moves `at` on to the lines before the next sign of a board, once it is past `until`, the end of the last.
    pub fn skip_to_sign(&mut self, bytes: &[u8], at: &mut usize, until: &mut usize, ledger: &mut Ledger) {
        if *at >= *until && !self.is_inside() {
            let rest = &bytes[*at..];
            let sign = evidence::first_sign(rest).unwrap_or(rest.len());
            let skipped =
                memchr::memrchr(b'\n', &rest[..sign.saturating_sub(AROUND_SIGN)]).map_or(0, |end| end + 1);
            let lines = memchr::memchr_iter(b'\n', &rest[..skipped]).count() as u64;
            (*until, *at) = (*at + sign + AROUND_SIGN, *at + skipped);
            (self.line, ledger.skipped_lines) = (self.line + lines, ledger.skipped_lines + lines);
        }
    }

    /// Ends what is open, as the file ends or cannot be read any further.
    pub fn end(&mut self, profile: &Profile, ledger: &mut Ledger) {
        let (first, flow) = (ledger.len(), &mut Flow { profile, ledger, sequence: &mut self.sequence });
        flow.text(|page| self.lines.close(page));
        self.frames.abandon(flow);
        flow.end();
        if profile.options.keeps_source {
            self.line += 1;
            self.keep_source(profile, ledger, None, first);
        }
    }

    /// Reads pieces while `goes_on` says so, given how many bytes are read. Returns that number, and the error that
    /// stops the file. The end of a file closes what is open.
    pub fn run(
        &mut self,
        profile: &Profile,
        ledger: &mut Ledger,
        (bytes, is_final): (&[u8], bool),
        mut goes_on: impl FnMut(&mut Self, &mut Ledger, &mut usize) -> bool,
    ) -> (usize, Option<Error>) {
        let mut at = 0;
        while goes_on(self, ledger, &mut at) {
            if at == bytes.len() && !(is_final && self.is_inside()) {
                if is_final {
                    self.end(profile, ledger);
                }
                break;
            }
            match self.step(profile, ledger, &bytes[at..], is_final) {
                Ok(length) => at += length,
                Err(Halt::More) => break,
                Err(Halt::Stop(error)) => {
                    self.end(profile, ledger);
                    return (at, Some(error));
                }
            }
        }
        (at, None)
    }
}

fn piece(lines: &mut Lines, frames: &mut Frames, flow: &mut Flow<'_>, rest: Rest<'_>) -> Result<usize, Halt> {
    let Step { piece, length, comments } = match (flow.profile.syntax, frames.note()) {
        (Syntax::Text | Syntax::Table(_), Some(_)) => json::piece(rest, WHOLE)?,
        (Syntax::Yaml, note) => yaml::piece(rest, note)?,
        (Syntax::Toml, _) => toml::piece(rest)?,
        (Syntax::Xml, note) => xml::piece(rest, note.is_some())?,
        (syntax, None) => {
            if let Syntax::Table(dialect) = syntax {
                let (fields, length) = dialect.row(rest)?;
                if flow.table_row(lines, rest.line, &fields, rest.bytes[..length].ends_with(b"\n")) {
                    return Ok(length);
                }
            }
            match flow.text(|page| lines.step(page, rest))? {
                (length, None) => return Ok(length),
                (length, Some(member)) => Step::new(Piece::Open(member, 0), length),
            }
        }
    };
    comments.iter().for_each(|(line, comment)| flow.line(&flow.profile.sight().comment(*line, comment)));
    frames.take(flow, piece, length)?;
    Ok(length)
}
