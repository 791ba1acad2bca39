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

/// The verdict on a board with `count` solutions.
pub(crate) fn verdict(grid: &Grid, count: usize, goal: Goal) -> Status {
    match (count, goal) {
        (0, _) => Status::Unsolvable,
        (_, Goal::Solvable) => Status::Solvable,
        (1, Goal::Unique) => Status::Unique,
        (1, Goal::Minimal) if redundant(grid).next().is_some() => Status::Redundant,
        (1, Goal::Minimal) => Status::Minimal,
        _ => Status::Ambiguous,
    }
}
