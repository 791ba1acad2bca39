//! A *sighting* is one thing that a text or a value shows.
//!
//! Pairing is only lent sightings. It can *claim* one for a record, or *excuse* it, and cannot drop it: the account
//! goes through all that are left.

use std::cell::Cell;

use super::weight::{self, Weight};
use crate::cells::{Doubt, Found, Token, sheet};
use crate::problem::Problem;
use crate::record::Record;

#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub line: u64,
    pub seen: Seen,
    pub weight: Weight,
    /// About how many cells it has.
    pub cells: usize,
    is_settled: Cell<bool>,
}

#[derive(Clone, Debug)]
pub(crate) enum Seen {
    /// A board, or nearly one. A link brings its stored solution.
    Board(Record),
    /// A board where none is read: amid the rest of another's line.
    Stray(Record),
    /// What may be a board or a rule in a form that is not read, or a second way to read one that is.
    Doubt(Problem),
    /// The address of a puzzle on a server.
    ShortLink(Problem),
    /// A notation that is known, and not read.
    Refused(Problem),
    /// A pencilmark grid, as the digits of the cells that have only one.
    Marks(Vec<u8>),
    /// Broken syntax, which may have swallowed a board.
    Damage(Problem),
    /// A board in a comment.
    CommentedBoard,
    /// A rule's name in a comment.
    CommentedName(String),
}

/// Why a sighting that no record took is no loose end. A new excuse needs a real file that calls for it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Excuse {
    /// It is a board that was judged, or a link to it.
    Repeat,
    /// It is a model's working before its last answer.
    Working,
    /// It is a sound example in a prompt.
    Example,
    /// It is a game's pencil marks, colours or mask, or a column of numbers.
    Aside,
    /// An option has said which boards to check.
    Chosen,
}

impl Sighting {
    pub fn new(line: u64, seen: Seen, weight: Weight) -> Self {
        Self { line, seen, weight, cells: 81, is_settled: Cell::new(false) }
    }

    /// A board that was read from these cells, in rows of about this width.
    pub(super) fn of_board(line: u64, mut found: Found, cells: &[Token], width: usize) -> Self {
        // A small board has patches by chance.
        for written in found.iter_mut().filter(|_| cells.len() > 16 && crate::variants::has_patches(cells)) {
            written.doubt = Some(Doubt::Layout);
        }
        let dots = cells.iter().filter(|cell| matches!(cell, Token::Symbol('.' | '_'))).count();
        Self::weighed(line, found, cells, width, dots)
    }

    /// The same for a word, whose cells are needed only if it is damaged.
    pub(super) fn of_packed(line: u64, found: Found, word: &str, cells: &[Token], width: usize) -> Self {
        Self::weighed(line, found, cells, width, word.bytes().filter(|byte| b"._".contains(byte)).count())
    }

    fn weighed(line: u64, found: Found, cells: &[Token], width: usize, dots: usize) -> Self {
        let (weight, cells) = match &found {
            Ok(written) => (weight::of_board(written, dots), written.board.values().len()),
            Err(why) if why.cause() == sheet::OTHER_SHEET => {
                return Self::new(line, Seen::Refused(why.clone()), Weight::Near).with_cells(cells.len());
            }
            Err(_) if sheet::samurai(cells).is_some() => (Weight::Firm, cells.len()),
            Err(_) if cells.is_empty() => (Weight::Near, 81),
            Err(_) => (weight::of_cells(cells, width, dots), cells.len()),
        };
        Self::new(line, Seen::Board(Record::new(line, found)), weight).with_cells(cells)
    }

    pub(super) fn with_cells(self, cells: usize) -> Self {
        Self { cells, ..self }
    }

    /// The same as part of a text that is quoted on this line.
    pub(super) fn on_line(mut self, line: u64) -> Self {
        if let Seen::Board(record) = &mut self.seen {
            record.line = line;
        }
        Self { line, ..self }
    }

    pub fn board(&self) -> Option<&Record> {
        if let Seen::Board(record) = &self.seen { Some(record) } else { None }
    }

    /// The cells that it adds to the share of boards in its file. Numbers that are neither like a board's digits nor
    /// as many add none.
    pub fn share(&self) -> usize {
        let is_sized = self.board().is_some_and(Record::is_sound)
            || [81, 256, 625].iter().any(|&cells: &usize| cells.abs_diff(self.cells) <= 2);
        if self.weight > Weight::Faint || self.weight == Weight::Faint && is_sized { self.cells } else { 0 }
    }

    /// Whether it says why a puzzle is not read.
    pub fn is_objection(&self) -> bool {
        matches!(self.seen, Seen::Refused(_) | Seen::ShortLink(_) | Seen::Marks(_) | Seen::Doubt(_))
    }

    /// The board, for a record.
    pub fn claim(&self) -> Option<Record> {
        self.board().cloned().inspect(|_| self.is_settled.set(true))
    }

    pub fn excuse(&self, _: Excuse) {
        self.is_settled.set(true);
    }

    pub fn is_settled(&self) -> bool {
        self.is_settled.get()
    }
}
