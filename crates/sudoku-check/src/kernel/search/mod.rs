//! The search for the solutions of 9x9 boards.

mod puzzle;
mod single;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use crate::{Batch, Kernel, OutOfBudget, Status};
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
        for (index, status) in statuses.iter_mut().enumerate().filter(|(_, status)| **status == Status::Valid)
        {
            let Ok(board) = batch.board(index) else { continue };
            let Ok(givens) = board.values().try_into() else { continue };
            *status =
                match (single::count(&Puzzle::new(givens), if goal == Goal::Solvable { 1 } else { 2 }), goal)
                {
                    (0, _) => Status::Unsolvable,
                    (1, Goal::Solvable) => Status::Solvable,
                    (1, Goal::Unique) => Status::Unique,
                    (1, Goal::Minimal) if self.redundant_classic(&givens, &givens).is_empty() => {
                        Status::Minimal
                    }
                    (1, Goal::Minimal) => Status::Redundant,
                    _ => Status::Ambiguous,
                };
        }
    }

    /// The index of every given that can be removed alone from a board with exactly one solution.
    pub(crate) fn redundant_classic(self, givens: &[u8; 81], _solution: &[u8; 81]) -> Vec<usize> {
        (0..81)
            .filter(|&cell| givens[cell] != 0 && single::count(&Puzzle::denying(*givens, cell), 1) == 0)
            .collect()
    }
}
