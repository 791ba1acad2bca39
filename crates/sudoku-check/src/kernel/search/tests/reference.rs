//! The answers of the plain search, which shares nothing with the fast ones.

use super::boards::{Grid, board, givens, grid, with};
use crate::Status;
use crate::kernel::Goal;

/// Up to `limit` solutions.
pub(crate) fn solutions(puzzle: &Grid, limit: usize) -> Vec<Grid> {
    crate::search::reference::solutions(&board(puzzle), limit).iter().map(grid).collect()
}

/// The givens without which there is still only one solution.
pub(crate) fn redundant(grid: &Grid) -> impl Iterator<Item = usize> {
    givens(grid).into_iter().filter(|&cell| solutions(&with(grid, cell, 0), 2).len() == 1)
}

pub(crate) const GOALS: [Goal; 3] = [Goal::Solvable, Goal::Unique, Goal::Minimal];
pub(crate) const AMBIGUOUS: [Status; 3] = [Status::Solvable, Status::Ambiguous, Status::Ambiguous];

/// The verdict for each of [`GOALS`].
pub(crate) fn verdicts(grid: &Grid) -> [Status; 3] {
    match solutions(grid, 2).len() {
        0 => [Status::Unsolvable; 3],
        1 if redundant(grid).next().is_some() => [Status::Solvable, Status::Unique, Status::Redundant],
        1 => [Status::Solvable, Status::Unique, Status::Minimal],
        _ => AMBIGUOUS,
    }
}
