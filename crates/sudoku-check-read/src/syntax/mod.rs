//! The structured text formats, each parsed by its own grammar into the row model. None knows of Sudoku.
//!
//! A grammar takes one [`Piece`] off the front of a text. That is a whole value if the value is short. A long one is
//! *opened* instead, and its members follow as pieces of their own, so that a document of any size streams.

pub(crate) mod csv;
pub(crate) mod json;
#[cfg(test)]
mod tests;
pub(crate) mod toml;
pub(crate) mod value;
pub(crate) mod xml;
pub(crate) mod yaml;

use std::borrow::Cow;

use crate::problem::error::Error;
use crate::syntax::value::{Member, Node};

/// The longest value that is taken as one piece.
pub(crate) const WHOLE: usize = 32 << 10;

/// The longest line, string or row that is read.
pub(crate) const LONGEST: usize = 16 << 20;

/// The deepest nesting that is read.
pub(crate) const DEEPEST: usize = 64;

/// How a text file is cut into pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Syntax {
    /// Lines, among which JSON values and program literals may stand.
    #[default]
    Text,
    Table(csv::Dialect),
    Yaml,
    Toml,
    Xml,
}

/// The text from some point on, as far as it has arrived.
#[derive(Clone, Copy)]
pub(crate) struct Rest<'a> {
    pub bytes: &'a [u8],
    /// The number of the line on which it starts.
    pub line: u64,
    /// Whether the file ends where the bytes do.
    pub is_final: bool,
}

impl<'a> Rest<'a> {
    pub fn all(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), line: 1, is_final: true }
    }

    pub fn after(self, length: usize) -> Self {
        let line = self.line + memchr::memchr_iter(b'\n', &self.bytes[..length]).count() as u64;
        Self { bytes: &self.bytes[length..], line, ..self }
    }

    /// The length of the first line, with its line end.
    pub fn line_length(self) -> Result<usize, Halt> {
        match memchr::memchr(b'\n', self.first(LONGEST).bytes) {
            Some(end) => Ok(end + 1),
            None if self.bytes.len() > LONGEST => Err(too_long("line")),
            None if self.is_final => Ok(self.bytes.len()),
            None => Err(Halt::More),
        }
    }

    /// No more than `length` bytes of it.
    pub fn first(self, length: usize) -> Self {
        let is_final = self.is_final && self.bytes.len() <= length;
        Self { bytes: &self.bytes[..length.min(self.bytes.len())], is_final, ..self }
    }
}

/// Why no piece was taken.
#[derive(Debug, PartialEq)]
pub(crate) enum Halt {
    /// The piece does not end in the bytes that have arrived.
    More,
    /// The file cannot be read past this point, and why.
    Stop(Error),
}

fn stop(limit: &str) -> Halt {
    Halt::Stop(Error::refused(format!("{limit}, so the file is unchecked from here")))
}

pub(crate) fn too_deep() -> Halt {
    stop(&format!("values are nested deeper than the limit of {DEEPEST}"))
}

pub(crate) fn too_long(what: &str) -> Halt {
    stop(&format!("the {what} is longer than the limit of {} MiB", LONGEST >> 20))
}

/// Refuses a piece with so many short values that its library would need a hundred times its size.
fn count_values(text: &str) -> Result<(), Halt> {
    const MOST: usize = 500_000;
    let is_past = memchr::memchr_iter(b',', text.as_bytes()).nth(MOST).is_some();
    if is_past { Err(stop(&format!("this value has more items than the limit of {MOST}"))) } else { Ok(()) }
}

#[derive(Debug)]
pub(crate) enum Piece<'a> {
    Member(Member<'a>),
    /// The start of a list or object, with the members that stand in its opening tag. The number is the grammar's
    /// own note, such as an indent, and is given back to it with each piece inside.
    Open(Member<'a>, usize),
    /// The end of the last one opened, with a fault if its closing mark is missing.
    Close(Option<Node<'a>>),
    /// White space, a comment or a declaration.
    Nothing,
}

/// A piece, its length in bytes, and the comments in it, each with its line.
pub(crate) struct Step<'a> {
    pub piece: Piece<'a>,
    pub length: usize,
    pub comments: Vec<(u64, Cow<'a, str>)>,
}

impl<'a> Step<'a> {
    pub fn new(piece: Piece<'a>, length: usize) -> Self {
        Self { piece, length, comments: Vec::new() }
    }

    /// A member that was parsed from this text, whose comments are each `#` that is in none of its strings.
    fn with_hashes(member: Member<'a>, text: &str, first_line: u64, length: usize) -> Self {
        let mut strings = String::new();
        if text.contains('#') {
            member.1.visit(&mut |node| strings.extend(node.text().filter(|text| text.contains('#'))));
        }
        let in_strings: std::collections::HashSet<_> =
            strings.match_indices('#').map(|(at, _)| start_of(&strings[at..])).collect();
        let comment = |(number, line): (u64, &str)| {
            let at = line
                .match_indices('#')
                .map(|(at, _)| at)
                .find(|&at| !in_strings.contains(start_of(&line[at..])))?;
            Some((number, line[at..].to_owned().into()))
        };
        let comments = (first_line..).zip(text.lines()).filter_map(comment).collect();
        Self { piece: Piece::Member(member), length, comments }
    }
}

/// The start of a text that begins with `#`, as far as no quoting or escape could have changed it.
fn start_of(text: &str) -> &str {
    &text[..text
        .bytes()
        .take(12)
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"# ".contains(byte))
        .count()]
}

/// The text of some bytes. The check alone is much quicker than the conversion that mends bad UTF-8.
pub(crate) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}
