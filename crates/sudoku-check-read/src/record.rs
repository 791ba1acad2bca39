//! One board of a file, with its answer and its position.

use std::fmt;
use std::sync::Arc;

use sudoku_check::{Board, Cell, Digit};

use crate::cells::{Found, Symbols, Written, is_null};
use crate::problem::Problem;

/// A board of a file, or something that is nearly one, with its answer if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) index: u64,
    /// 0 in a file that has no lines.
    pub(crate) line: u64,
    pub(crate) sheet: Option<Arc<str>>,
    pub(crate) id: Option<Arc<str>>,
    pub(crate) board: Found,
    pub(crate) answer: Option<Found>,
    pub(crate) key: Option<Box<Found>>,
    pub(crate) unchecked: Vec<Unchecked>,
}

/// Something in a puzzle that may be a rule, and was not read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unchecked {
    kind: UncheckedKind,
    text: Arc<str>,
}

/// The kinds of [`Unchecked`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UncheckedKind {
    /// A rules text.
    Words,
    /// A rule that is named, and that the board does not have.
    Name,
    /// A clue such as `<10`.
    Clue,
    /// A drawing with no typed rule.
    Drawing,
    /// A script, which is never run.
    Code,
}

impl UncheckedKind {
    const ALL: [Self; 5] = [Self::Words, Self::Name, Self::Clue, Self::Drawing, Self::Code];

    /// The name that JSON and Python use.
    pub const fn name(self) -> &'static str {
        ["words", "name", "clue", "drawing", "code"][self as usize]
    }

    /// The kind with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

impl Unchecked {
    /// The text is the words or the name as they stand, or says what the clue or the drawing is.
    pub fn new(kind: UncheckedKind, text: &str) -> Self {
        Self { kind, text: text.into() }
    }

    pub(crate) fn name(word: &str) -> Self {
        Self::new(UncheckedKind::Name, word)
    }

    /// What kind of thing it is.
    pub fn kind(&self) -> UncheckedKind {
        self.kind
    }

    /// The words or the name as they stand, or what the clue or the drawing is.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds those that a list lacks. A long list says no more than a short one.
    pub(crate) fn add(list: &mut Vec<Self>, more: impl IntoIterator<Item = Self>) {
        for new in more {
            let is_same = |old: &Self| old.kind == new.kind && old.text.eq_ignore_ascii_case(&new.text);
            let is_known =
                list.iter().any(is_same) || list.iter().filter(|old| old.kind == new.kind).count() > 15;
            list.extend((!is_known).then_some(new));
        }
    }
}

impl Record {
    /// A record that is yet to be numbered.
    pub(crate) fn new(line: u64, board: Found) -> Self {
        Self { index: 0, line, sheet: None, id: None, board, answer: None, key: None, unchecked: Vec::new() }
    }

    pub(crate) fn malformed(line: u64, why: impl Into<Problem>) -> Self {
        Self::new(line, Err(why.into()))
    }

    /// The same record with this answer, which must be of the board's size.
    pub(crate) fn with_answer(self, answer: Option<Found>) -> Self {
        Self { answer: answer.map(|answer| self.fitted(answer)), ..self }
    }

    /// The same for the key.
    pub(crate) fn with_key(self, key: Option<Found>) -> Self {
        Self { key: key.map(|key| self.fitted(key).into()), ..self }
    }

    fn fitted(&self, other: Found) -> Found {
        let Ok(puzzle) = self.board() else { return other };
        let other = other?;
        let board = match puzzle.grid().is_usual() && other.board.grid().is_usual() {
            true => other.board.with_shape(puzzle.shape()),
            false => other.board.with_rules_of(puzzle),
        };
        Ok(Written { board: board.map_err(|error| error.to_string())?, ..other })
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.board.is_ok() && self.answer.as_ref().is_none_or(Result::is_ok)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.board().is_ok_and(Board::is_full)
    }

    /// Whether this has blanks, or is too damaged to tell.
    pub(crate) fn is_puzzle(&self) -> bool {
        !self.is_full()
    }

    /// Whether the other board has the same cells.
    pub(crate) fn is_repeated_by(&self, other: &Self) -> bool {
        matches!((self.board(), other.board()), (Ok(one), Ok(other)) if one.values() == other.values())
    }

    /// Whether the other board fills more cells and keeps this one's givens: all of them, or most if it is full.
    pub(crate) fn is_answered_by(&self, other: &Self) -> bool {
        let Some([givens, changed, filled]) = self.compared_with(other) else { return false };
        filled > givens && (changed == 0 || other.is_full() && 4 * changed < givens)
    }

    /// Whether the other board is another puzzle: it has blanks, and differs in size or in most of this one's givens.
    pub(crate) fn is_stranger_to(&self, other: &Self) -> bool {
        other.board().is_ok_and(|board| !board.is_full())
            && self.compared_with(other).is_none_or(|[givens, changed, _]| 2 * changed > givens)
    }

    /// The number of givens, how many of them the other board changes, and how many cells it fills.
    fn compared_with(&self, other: &Self) -> Option<[usize; 3]> {
        let (one, other) = (self.board().ok()?.values(), other.board().ok()?.values());
        let count = |is_it: fn(u8, u8) -> bool| {
            one.iter().zip(other).filter(|(one, other)| is_it(**one, **other)).count()
        };
        let counts = || {
            [
                count(|given, _| given > 0),
                count(|given, cell| given > 0 && given != cell),
                count(|_, cell| cell > 0),
            ]
        };
        (one.len() == other.len()).then(counts)
    }

    /// The record's number in its file, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The line where the record starts, from 1, in a text file, or its row in a workbook.
    pub fn line(&self) -> Option<u64> {
        (self.line > 0).then_some(self.line)
    }

    /// The name of the record's sheet, in a workbook that has several.
    pub fn sheet(&self) -> Option<&str> {
        self.sheet.as_deref()
    }

    /// The row's own name for the puzzle: see [`Options::id_column`](crate::Options::id_column).
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The board, or why it is malformed.
    pub fn board(&self) -> Result<&Board, &str> {
        view(&self.board)
    }

    /// The answer that came with the board, or why it is malformed.
    pub fn answer(&self) -> Option<Result<&Board, &str>> {
        self.answer.as_ref().map(view)
    }

    /// The moves of a reply that has no board, less those that only repeat a given or an earlier move. The
    /// [answer](Self::answer) is then the puzzle after them.
    pub fn moves(&self) -> Option<&[(Cell, Digit)]> {
        self.answer.as_ref()?.as_ref().ok()?.moves.as_deref()
    }

    /// The stored solution of a row that also has a model's answer, or why it is malformed.
    pub fn key(&self) -> Option<Result<&Board, &str>> {
        self.key.as_deref().map(view)
    }

    /// What the puzzle holds that may be a rule, and was not read. No verdict on the board alone is safe beside it.
    pub fn unchecked(&self) -> &[Unchecked] {
        &self.unchecked
    }

    /// Why the board is malformed, as a cause and its remedy.
    pub fn problem(&self) -> Option<&Problem> {
        self.board.as_ref().err()
    }

    /// The same for the answer.
    pub fn answer_problem(&self) -> Option<&Problem> {
        self.answer.as_ref()?.as_ref().err()
    }

    /// The same for the key.
    pub fn key_problem(&self) -> Option<&Problem> {
        self.key.as_deref()?.as_ref().err()
    }

    /// A digit as the file writes it, such as `F`, `p` or `16` for the last digit of a 16x16 board.
    pub fn symbol(&self, digit: Digit) -> impl fmt::Display + use<> {
        self.board.as_ref().map_or(&Symbols::STANDARD, |written| &written.symbols).spell(digit)
    }
}

/// The id that a field's text gives.
#[inline]
pub(crate) fn id_in(text: &str) -> Option<&str> {
    Some(text.trim_ascii())
        .filter(|id| id.bytes().next().is_some_and(|first| first.is_ascii_digit() || !is_null(id)))
}

fn view(found: &Found) -> Result<&Board, &str> {
    found.as_ref().map(|written| &written.board).map_err(Problem::as_str)
}
