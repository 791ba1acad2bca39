//! A plain search that shares nothing with the fast ones, and seeded boards made with it.

use fastrand::Rng;

use crate::Status;
use crate::kernel::Goal;

pub(super) type Grid = [u8; 81];

/// The row, column and box of a cell, numbered from 0 to 26.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// The values that each cell could take with no conflict, as bits 1 to 9. A filled cell has none.
pub(super) fn options(grid: &Grid) -> [u16; 81] {
    let mut used = [0u16; 27];
    for (cell, value) in grid.iter().enumerate() {
        for unit in units(cell) {
            used[unit] |= 1 << value;
        }
    }
    let free = |cell| units(cell).iter().fold(0b11_1111_1110, |free, &unit| free & !used[unit]);
    std::array::from_fn(|cell| if grid[cell] == 0 { free(cell) } else { 0 })
}

/// Up to `limit` solutions.
pub(super) fn solutions(grid: &Grid, limit: usize) -> Vec<Grid> {
    let options = options(grid);
    let blanks = (0..81).filter(|&cell| grid[cell] == 0);
    let Some(cell) = blanks.min_by_key(|&cell| options[cell].count_ones()) else { return vec![*grid] };
    let mut found = Vec::new();
    for value in (1..=9).filter(|value| options[cell] >> value & 1 == 1) {
        if found.len() < limit {
            found.extend(solutions(&with(grid, cell, value), limit - found.len()));
        }
    }
    found
}

pub(super) fn with(grid: &Grid, cell: usize, value: u8) -> Grid {
    let mut grid = *grid;
    grid[cell] = value;
    grid
}

/// The givens without which there is still only one solution.
pub(super) fn redundant(grid: &Grid) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| grid[cell] != 0 && solutions(&with(grid, cell, 0), 2).len() == 1)
}

pub(super) fn verdict(grid: &Grid, goal: Goal) -> Status {
    match (solutions(grid, 2).len(), goal) {
        (0, _) => Status::Unsolvable,
        (_, Goal::Solvable) => Status::Solvable,
        (1, Goal::Unique) => Status::Unique,
        (1, Goal::Minimal) if redundant(grid).next().is_some() => Status::Redundant,
        (1, Goal::Minimal) => Status::Minimal,
        _ => Status::Ambiguous,
    }
}

/// The board with a random value that makes no conflict in a random cell, if that cell can take one.
pub(super) fn with_stray(grid: &Grid, rng: &mut Rng) -> Grid {
    let cell = rng.usize(..81);
    let options = options(&with(grid, cell, 0))[cell];
    let values: Vec<u8> = (1..=9).filter(|&value| options >> value & 1 == 1 && value != grid[cell]).collect();
    rng.choice(values).map_or(*grid, |value| with(grid, cell, value))
}

/// A random full board. The three boxes of the diagonal share no line, and any filling of them has a solution.
pub(super) fn full(rng: &mut Rng) -> Grid {
    let mut grid = [0; 81];
    for corner in [0, 30, 60] {
        let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        rng.shuffle(&mut values);
        for (index, value) in values.into_iter().enumerate() {
            grid[corner + index / 3 * 9 + index % 3] = value;
        }
    }
    solutions(&grid, 1)[0]
}

/// A board with no conflict and from 0 to 81 givens, one or two of which may be wrong.
pub(super) fn any_board(rng: &mut Rng) -> Grid {
    let keep = if rng.bool() { rng.u8(..=81) } else { rng.u8(26..40) };
    let grid = full(rng).map(|value| if rng.u8(..81) < keep { value } else { 0 });
    // This search can take minutes to refute a sparse board.
    let strays = if grid.iter().filter(|&&value| value != 0).count() < 24 { 0 } else { rng.u8(..3) };
    (0..strays).fold(grid, |grid, _| with_stray(&grid, rng))
}

/// A random puzzle with one solution and no given to spare.
pub(super) fn minimal(rng: &mut Rng) -> Grid {
    let mut cells: Vec<usize> = (0..81).collect();
    rng.shuffle(&mut cells);
    cells.into_iter().fold(full(rng), |grid, cell| {
        let thinner = with(&grid, cell, 0);
        if solutions(&thinner, 2).len() == 1 { thinner } else { grid }
    })
}
