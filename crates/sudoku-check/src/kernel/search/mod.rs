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

/// Takes a board's index, and the values of the solutions that its report shows, end to end. Of several calls for
/// one board, the last counts.
pub(crate) type Keep<'a> = &'a mut dyn FnMut(usize, &[u8]);

/// Takes a puzzle's index and one of its solutions.
type Found<'a> = &'a mut dyn FnMut(usize, &[u8; 81]);

impl Kernel {
    /// Calls `found` with each solution of a board with no conflict, until it breaks. Every guess takes one from
    /// `budget`. The order of solutions and the work are the same on every kernel.
    pub(crate) fn solve_classic(
        self,
        givens: &[u8; 81],
        budget: &mut u64,
        found: &mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>,
    ) -> Result<(), OutOfBudget> {
        single::solve(self, &Puzzle::new(*givens), budget, found)
    }

    /// Replaces each `Valid` among the statuses of a 9x9 batch with the board's verdict.
    pub(crate) fn decide_classic(
        self,
        batch: &Batch<'_>,
        goal: Goal,
        statuses: &mut [Status],
        keep: Option<Keep<'_>>,
    ) {
        let (limit, one) = match goal {
            Goal::Solvable => (1, Status::Solvable),
            Goal::Unique => (2, Status::Unique),
            Goal::Minimal => (2, Status::Minimal),
        };
        let mut boards: Vec<usize> =
            (0..statuses.len()).filter(|&board| statuses[board] == Status::Valid).collect();
        let puzzle = |board| Puzzle::new(givens(batch, board));
        let counts = match keep {
            Some(keep) => self.count_and_keep(&boards, puzzle, limit, keep),
            None => self.count(&boards, puzzle, limit, None),
        };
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
            let counts =
                self.count(&trials, |(board, cell)| Puzzle::denying(givens(batch, board), cell), 1, None);
            for (&(board, _), _) in trials.iter().zip(counts).filter(|&(_, count)| count == 0) {
                statuses[board] = Status::Redundant;
            }
        }
    }

    /// The index of every given that can be removed alone from a board with exactly one solution.
    pub(crate) fn redundant_classic(self, givens: &[u8; 81]) -> Vec<usize> {
        let cells: Vec<usize> = (0..81).filter(|&cell| givens[cell] != 0).collect();
        let counts = self.count(&cells, |cell| Puzzle::denying(*givens, cell), 1, None);
        cells.into_iter().zip(counts).filter_map(|(cell, count)| (count == 0).then_some(cell)).collect()
    }

    /// Fewer puzzles than this are searched sooner one by one than in lanes that are mostly idle.
    fn few(self) -> usize {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            super::Isa::Avx512 | super::Isa::Avx2 => 64,
            _ => 16,
        }
    }

    /// The number of solutions of each item's puzzle, up to `limit`. `found` is shown each, in no fixed order, and
    /// perhaps a few more.
    fn count<T: Copy>(
        self,
        items: &[T],
        puzzle: impl Fn(T) -> Puzzle,
        limit: u8,
        mut found: Option<Found<'_>>,
    ) -> Vec<u8> {
        if items.len() < self.few() {
            let count = |(index, &item)| single::count(self, index, &puzzle(item), limit, &mut found);
            return items.iter().enumerate().map(count).collect();
        }
        lanes::count(self, items.len(), &|index| puzzle(items[index]), limit, found)
    }

    /// [`Self::count`], which also keeps the solutions that [`Self::solve_classic`] finds first.
    ///
    /// The order in which the lanes find solutions depends on the rest of the batch, so theirs is kept only if it is
    /// the only one. Other boards are searched again alone. If a few samples are all such, the lanes are left out.
    fn count_and_keep(
        self,
        boards: &[usize],
        puzzle: impl Fn(usize) -> Puzzle,
        limit: u8,
        keep: Keep<'_>,
    ) -> Vec<u8> {
        let alone = |board: usize, keep: Keep<'_>| {
            let (mut solutions, mut len) = ([[0; 81]; 2], 0);
            let mut found = |_, solution: &[u8; 81]| {
                solutions[len] = *solution;
                len += 1;
            };
            let count = single::count(self, board, &puzzle(board), limit, &mut Some(&mut found));
            keep(board, solutions[..len].as_flattened());
            count
        };
        let is_ambiguous = |&board: &usize| single::count(self, board, &puzzle(board), 2, &mut None) == 2;
        if boards.len() < self.few() || boards.iter().step_by(boards.len() / 3).all(is_ambiguous) {
            return boards.iter().map(|&board| alone(board, keep)).collect();
        }
        let mut counts =
            self.count(boards, &puzzle, 2, Some(&mut |index, solution| keep(boards[index], solution)));
        for (count, &board) in counts.iter_mut().zip(boards).filter(|(count, _)| **count == 2) {
            *count = alone(board, keep);
        }
        counts
    }
}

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
