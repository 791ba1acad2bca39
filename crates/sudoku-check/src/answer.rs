//! Judges an answer by the rules and its puzzle's givens, never by a stored solution.

use crate::names::named_enum;
use crate::{Batch, Board, Cell, Conflict, Kernel};

named_enum! {
    /// The verdict on an answer: the first of the faults that applies, or `Correct`.
    pub enum AnswerStatus {
        /// The answer solves the puzzle.
        Correct = "correct",
        /// The answer is no board of the puzzle's size, or the puzzle itself is unreadable.
        Malformed = "malformed",
        /// A given was overwritten or erased.
        ChangedGiven = "changed-given",
        /// A digit repeats in a row, column or box.
        Conflict = "conflict",
        /// A cell is blank.
        Incomplete = "incomplete",
    }
}

impl AnswerStatus {
    /// Whether the answer is correct.
    pub const fn passed(self) -> bool {
        matches!(self, Self::Correct)
    }
}

/// An answer's status with all its faults, from which a partial reward can be computed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    status: AnswerStatus,
    changed_givens: Vec<Cell>,
    conflicts: Vec<Conflict>,
    unfilled: Vec<Cell>,
}

impl Score {
    /// The verdict. A malformed answer lists no faults.
    pub fn status(&self) -> AnswerStatus {
        self.status
    }

    /// Whether the answer is correct.
    pub fn passed(&self) -> bool {
        self.status.passed()
    }

    /// The givens that the answer overwrote or erased.
    pub fn changed_givens(&self) -> &[Cell] {
        &self.changed_givens
    }

    /// The digits that repeat in the answer.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The puzzle's blanks that the answer left blank.
    pub fn unfilled(&self) -> &[Cell] {
        &self.unfilled
    }
}

/// Judges one answer, in its puzzle's boxes. Any solution of an ambiguous puzzle is correct.
///
/// ```
/// use sudoku_check::{AnswerStatus, Cell, score};
///
/// let puzzle = "12..3...........".parse()?;
/// assert_eq!(score(&puzzle, &"1234341221434321".parse()?).status(), AnswerStatus::Correct);
/// assert_eq!(score(&puzzle, &"1234432121433412".parse()?).changed_givens(), [Cell::new(1, 0)]);
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
pub fn score(puzzle: &Board, answer: &Board) -> Score {
    let (mut changed_givens, mut unfilled) = (Vec::new(), Vec::new());
    let Ok(answer) = answer.clone().with_shape(puzzle.shape()) else {
        return Score { status: AnswerStatus::Malformed, changed_givens, conflicts: Vec::new(), unfilled };
    };
    for (index, pair) in puzzle.values().iter().zip(answer.values()).enumerate() {
        match pair {
            (0, 0) => unfilled.push(puzzle.shape().cell_at(index)),
            (given @ 1.., written) if given != written => changed_givens.push(puzzle.shape().cell_at(index)),
            _ => {}
        }
    }
    let conflicts = if answer.is_valid() { Vec::new() } else { answer.conflicts() };
    let status = if !changed_givens.is_empty() {
        AnswerStatus::ChangedGiven
    } else if !conflicts.is_empty() {
        AnswerStatus::Conflict
    } else if !unfilled.is_empty() {
        AnswerStatus::Incomplete
    } else {
        AnswerStatus::Correct
    };
    Score { status, changed_givens, conflicts, unfilled }
}

/// The status that [`score`] gives each puzzle's answer, on the vector kernels and without the faults.
///
/// There is one status a puzzle: a missing answer is malformed.
pub fn score_many(puzzles: &Batch<'_>, answers: &Batch<'_>) -> Vec<AnswerStatus> {
    Kernel::best().score_many(puzzles, answers)
}
