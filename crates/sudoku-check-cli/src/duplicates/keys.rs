//! The key of each record: bytes that are equal exactly for duplicates.

use std::borrow::Cow;
use std::ops::Range;

use sudoku_check::{Board, Checker, Requirement, Shape, Status, canonical};
use sudoku_check_read::Chunk;
use sudoku_check_report::{Judge, json};

use super::packing::Packing;
use super::{Mode, Position};
use crate::arguments::{Arguments, Format, Show};

/// How a run compares boards.
pub struct Comparison {
    pub(super) mode: Mode,
    solver: Judge,
    /// Whether a first board may have to be drawn, and its key does not tell what it was.
    keeps_originals: bool,
    allows_unchecked: bool,
}

impl Comparison {
    /// `None` if the run does not look for duplicates.
    pub fn new(arguments: &Arguments) -> Option<Self> {
        let mode = arguments.duplicates?;
        let draws = arguments.format == Format::Human && arguments.show != Show::None;
        let solver = Judge::new(Checker::new(Requirement::Unique).with_budget(arguments.budget));
        Some(Self {
            mode,
            solver,
            allows_unchecked: arguments.allow_unchecked,
            keeps_originals: draws && mode != Mode::Exact,
        })
    }

    /// What is compared for a board: itself, or its solution. `None` if it can match nothing.
    #[inline]
    pub(super) fn subject<'a>(&self, board: &'a Board) -> Result<Option<Cow<'a, Board>>, String> {
        // A larger board has no canonical form, so it is refused without the wait for its solution.
        if self.mode != Mode::SameSolution || board.shape().side() > Shape::CLASSIC.side() {
            return Ok(Some(Cow::Borrowed(board)));
        }
        let report = self.solver.checker().check(board);
        match report.status() {
            Status::Undecided => Err(self.solver.out_of_budget()),
            _ => Ok(report.solution().cloned().map(Cow::Owned)),
        }
    }

    /// Appends a classic board's key to `bytes`, and then the board if originals are kept. `None` if it can match
    /// nothing. Results are matched by reference, as moving them took a tenth of the time.
    fn pack(&self, board: &Board, packing: Packing, bytes: &mut Vec<u8>) -> Option<Result<(), String>> {
        match &self.subject(board) {
            Err(why) => return Some(Err(why.clone())),
            Ok(None) => return None,
            Ok(Some(subject)) if self.mode == Mode::Exact => packing.pack(subject, bytes),
            Ok(Some(subject)) => match &canonical(subject) {
                Ok(form) => packing.pack(form, bytes),
                Err(error) => return Some(Err(format!("{error}; --duplicates exact takes any size"))),
            },
        }
        if self.keeps_originals {
            packing.pack(board, bytes);
        }
        Some(Ok(()))
    }
}

/// The keys of a chunk's records. A malformed record has none.
pub struct Keys {
    records: Vec<Keyed>,
    bytes: Vec<u8>,
}

struct Keyed {
    index: usize,
    position: Position,
    key: Key<(Shape, Range<usize>, usize), String>,
}

/// What a record is looked up by.
pub(super) enum Key<Packed, Text> {
    /// A classic board. In [`Keys`] that is its shape, the key's bytes and the end of the original after them.
    Packed(Packed),
    /// A board with rules, as text with its rules sorted and what is unchecked. In every mode it repeats only the same givens and rules.
    WithRules(Text),
    /// Why there is no key.
    Missing(Text),
}

/// What is to be remembered of a board, if it is the first of its class.
pub(super) struct Entry<'a> {
    pub shape: Shape,
    pub key: &'a [u8],
    pub original: &'a [u8],
}

impl Keys {
    pub fn of(chunk: &Chunk, comparison: &Comparison) -> Self {
        let mut packing = Packing::new(Shape::CLASSIC);
        let mut records = Vec::with_capacity(chunk.len());
        let mut bytes = Vec::with_capacity((chunk.len() + 1) * packing.len);
        for index in 0..chunk.len() {
            let Some(record) = &chunk.record(index) else { continue };
            let Ok(board) = record.board() else { continue };
            let position = Position::of(record);
            if !board.rules().is_empty() || !record.unchecked().is_empty() && !comparison.allows_unchecked {
                let unchecked = record.unchecked().iter().filter(|_| !comparison.allows_unchecked);
                let text = json::one_line(&board.clone().with_sorted_rules());
                let key = Key::WithRules(unchecked.fold(text, |text, item| text + "\n" + item.text()));
                records.push(Keyed { index, position, key });
                continue;
            }
            if packing.shape != board.shape() {
                packing = Packing::new(board.shape());
            }
            let start = bytes.len();
            let key = match comparison.pack(board, packing, &mut bytes) {
                Some(Ok(())) => Key::Packed((packing.shape, start..start + packing.len, bytes.len())),
                Some(Err(why)) => Key::Missing(why),
                None => continue,
            };
            records.push(Keyed { index, position, key });
        }
        Self { records, bytes }
    }

    /// Each record's index in the chunk, its position, and its key.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Position, Key<Entry<'_>, &str>)> {
        self.records.iter().map(|record| {
            let key = match &record.key {
                Key::Packed((shape, key, end)) => Key::Packed(Entry {
                    shape: *shape,
                    key: &self.bytes[key.clone()],
                    original: &self.bytes[key.end..*end],
                }),
                Key::WithRules(text) => Key::WithRules(text.as_str()),
                Key::Missing(why) => Key::Missing(why.as_str()),
            };
            (record.index, record.position, key)
        })
    }
}
