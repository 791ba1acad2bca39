//! An answer that is a list of placements.

use super::Grader;
use crate::{Board, Cell, Digit, OutOfBudget};

/// How far a list of moves got. It comes from [`Grader::moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moves {
    count: usize,
    right: usize,
}

impl Moves {
    /// How many moves there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// How many come before the first after which the board has no solution, or leaves the key.
    pub fn right(self) -> usize {
        self.right
    }
}

impl Grader {
    /// Plays the moves on the puzzle, in order. `key` is its stored solution, if it has one.
    ///
    /// No move takes another back: one that changes a filled cell is wrong, as is one that does not fit on the
    /// board. One that writes what is there already is right.
    ///
    /// ```
    /// use sudoku_check::{Cell, Checker, Digit, Requirement};
    ///
    /// let grader = Checker::new(Requirement::Valid).grader(&"12..............".parse()?);
    /// let three = Digit::new(3).unwrap();
    /// let moves = grader.moves(&[(Cell::new(0, 2), three), (Cell::new(0, 3), three)], None)?;
    /// assert_eq!((moves.count(), moves.right()), (2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self, moves: &[(Cell, Digit)], key: Option<&Board>) -> Result<Moves, OutOfBudget> {
        let (mut board, mut search, mut right) = (self.puzzle().clone(), self.search(), 0);
        // Solutions that have all the moves so far. A search is needed only for a move that none has.
        let mut solutions =
            key.into_iter().filter(|key| crate::score(&board, key).passed()).cloned().collect::<Vec<_>>();
        for &(cell, digit) in moves {
            let has_move = |other: &Board| other.get(cell) == Some(digit);
            let fits = board.get(cell).is_none_or(|old| old == digit) && board.set(cell, Some(digit)).is_ok();
            if !fits || !key.is_none_or(has_move) || !board.is_valid() {
                break;
            }
            if solutions.is_empty() {
                solutions = self.solutions()?.to_vec();
            }
            solutions.retain(has_move);
            if solutions.is_empty() && self.solutions()?.len() > 1 {
                solutions = search.solutions(&board, 1)?;
            }
            if solutions.is_empty() {
                break;
            }
            right += 1;
        }
        Ok(Moves { count: moves.len(), right })
    }
}
