//! What is judged: a board, and all that came with it.

use sudoku_check::{Board, Cell, Digit};
use sudoku_check_read::{Record, Unchecked};

/// A board, or why it is malformed.
pub type Found<'a> = Result<&'a Board, &'a str>;

/// A digit that a reply puts in a cell.
pub type Move = (Cell, Digit);

/// A record to judge.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// Its row's name for the puzzle.
    pub id: Option<&'a str>,
    /// The puzzle.
    pub board: Found<'a>,
    /// Its answer.
    pub answer: Option<Found<'a>>,
    /// The moves that made the answer, if its reply had no board.
    pub moves: Option<&'a [Move]>,
    /// Its stored solution, beside a model's answer.
    pub key: Option<Found<'a>>,
    /// What it holds that may be a rule, and was not read.
    pub unchecked: &'a [Unchecked],
    /// A loose end in the value that it came in. In a file that is an error, and no part of a record.
    pub loose_end: Option<&'a str>,
}

impl<'a> Case<'a> {
    /// A board with nothing but its answer.
    pub fn new(board: Found<'a>, answer: Option<Found<'a>>) -> Self {
        Self { id: None, board, answer, moves: None, key: None, unchecked: &[], loose_end: None }
    }
}

impl<'a> From<&'a Record> for Case<'a> {
    fn from(record: &'a Record) -> Self {
        Self {
            id: record.id(),
            moves: record.moves(),
            key: record.key(),
            unchecked: record.unchecked(),
            ..Self::new(record.board(), record.answer())
        }
    }
}

impl<'a> From<&'a Board> for Case<'a> {
    fn from(board: &'a Board) -> Self {
        Self::new(Ok(board), None)
    }
}
