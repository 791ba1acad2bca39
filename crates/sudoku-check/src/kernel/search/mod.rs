//! The search for the solutions of 9x9 boards.
//!
//! There are two searches. `lanes` counts the solutions of hundreds of puzzles at once, and gives the verdicts of a
//! batch. `single` lists the solutions of one. It also takes batches that are too small to fill the lanes, and the
//! rare puzzle on which a lane makes no headway.

mod lanes;
mod puzzle;
mod single;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use crate::{Batch, Encoding, Kernel, OutOfBudget, Status, Tokens};
use puzzle::Puzzle;

/// What a search must find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Solvable,
    Unique,
    Minimal,
}

impl Kernel {
    /// Calls `found` with each solution of a board with no conflict, until it breaks. Every guess takes one from
    /// `budget`. The order of solutions and the work are the same on every kernel.
    pub(crate) fn solve_classic(
        self,
        givens: &[u8; 81],
        budget: &mut u64,
        found: &mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>,
    ) -> Result<(), OutOfBudget> {
        single::solve(&Puzzle::new(*givens), budget, found)
    }

    /// Replaces each `Valid` among the statuses of a 9x9 batch with the board's verdict.
    pub(crate) fn decide_classic(self, batch: &Batch<'_>, goal: Goal, statuses: &mut [Status]) {
        let (limit, one) = match goal {
            Goal::Solvable => (1, Status::Solvable),
            Goal::Unique => (2, Status::Unique),
            Goal::Minimal => (2, Status::Minimal),
        };
        let mut boards: Vec<usize> =
            (0..statuses.len()).filter(|&board| statuses[board] == Status::Valid).collect();
        let counts = self.count(&boards, |board| Puzzle::new(givens(batch, board)), limit);
        for (&board, count) in boards.iter().zip(counts) {
            statuses[board] = [Status::Unsolvable, one, Status::Ambiguous][usize::from(count)];
        }
        // A redundant board is usually found out by its first few givens, and needs no more.
        for cells in [0..6, 6..27, 27..81] {
            boards.retain(|&board| statuses[board] == Status::Minimal);
            let mut trials = Vec::new();
            for &board in &boards {
                let givens = givens(batch, board);
                trials.extend(cells.clone().filter(|&cell| givens[cell] != 0).map(|cell| (board, cell)));
            }
            let counts = self.count(&trials, |(board, cell)| Puzzle::denying(givens(batch, board), cell), 1);
            for (&(board, _), _) in trials.iter().zip(counts).filter(|&(_, count)| count == 0) {
                statuses[board] = Status::Redundant;
            }
        }
    }

    /// The index of every given that can be removed alone from a board with exactly one solution.
    pub(crate) fn redundant_classic(self, givens: &[u8; 81]) -> Vec<usize> {
        let cells: Vec<usize> = (0..81).filter(|&cell| givens[cell] != 0).collect();
        let counts = self.count(&cells, |cell| Puzzle::denying(*givens, cell), 1);
        cells.into_iter().zip(counts).filter_map(|(cell, count)| (count == 0).then_some(cell)).collect()
    }

    /// The number of solutions of each item's puzzle, up to `limit`.
    fn count<T: Copy>(self, items: &[T], puzzle: impl Fn(T) -> Puzzle, limit: u8) -> Vec<u8> {
        if items.len() < FEW {
            return items.iter().map(|&item| single::count(&puzzle(item), limit)).collect();
        }
        lanes::count(self, items.len(), &|index| puzzle(items[index]), limit)
    }
}

/// Fewer puzzles than this are searched sooner one by one than in lanes that are nearly all idle.
const FEW: usize = 16;

/// The values of a well-formed board of a 9x9 batch.
fn givens(batch: &Batch<'_>, board: usize) -> [u8; 81] {
    let one = match batch.encoding() {
        Encoding::Text => b'1',
        Encoding::Integers(Tokens::Digits) => 1,
        Encoding::Integers(Tokens::ZeroBased) => 0,
        Encoding::Integers(Tokens::Hrm) => 2,
    };
    let mut values = batch.bytes_from(board).first_chunk().copied().unwrap_or([0; 81]);
    for value in &mut values {
        let digit = value.wrapping_sub(one);
        *value = if digit < 9 { digit + 1 } else { 0 };
    }
    values
}
