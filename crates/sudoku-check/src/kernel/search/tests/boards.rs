//! Seeded 9x9 boards with no conflict.

use fastrand::Rng;

use super::reference::solutions;
use crate::{Board, Shape, testing};

pub(crate) type Grid = [u8; 81];

/// With fewer givens than this, a board can take the plain search minutes.
const SPARSE: usize = 24;

/// Sparse boards with no solution, for a reason that guesses at cells are slow to find. In the first, three digits
/// have two cells of the bottom middle box between them. The others were found by mutation.
pub(crate) const TRAPS: [&str; 4] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    "..2...4.773....2..6..7........9..........5.73...........7...96....4......69...7..",
    ".9...5..6.........2..7.....5..1....99....8..17...5...4.......5.1.9.46............",
    ".......8.59.4..................6..95.........12.....4....2...59.3.........5..8..4",
];

pub(crate) fn board(grid: &Grid) -> Board {
    Board::from_values(Shape::CLASSIC, *grid)
}

pub(crate) fn grid(board: &Board) -> Grid {
    board.values().try_into().unwrap()
}

pub(crate) fn parsed(line: &str) -> Grid {
    grid(&line.parse().unwrap())
}

/// The cells that are not blank.
pub(crate) fn givens(grid: &Grid) -> Vec<usize> {
    (0..81).filter(|&cell| grid[cell] != 0).collect()
}

pub(crate) fn with(grid: &Grid, cell: usize, value: u8) -> Grid {
    let mut grid = *grid;
    grid[cell] = value;
    grid
}

/// The same puzzle in disguise, perhaps transposed.
pub(crate) fn shuffled(puzzle: &Grid, rng: &mut Rng) -> Grid {
    let turned =
        if rng.bool() { *puzzle } else { std::array::from_fn(|cell| puzzle[cell % 9 * 9 + cell / 9]) };
    grid(&testing::shuffled(&board(&turned), rng))
}

/// The board with another digit in one cell, unless every try makes a conflict.
pub(crate) fn with_stray(grid: &Grid, rng: &mut Rng) -> Grid {
    let mut tries = (0..20).map(|_| with(grid, rng.usize(..81), rng.u8(1..=9)));
    tries.find(|other| other != grid && board(other).is_valid()).unwrap_or(*grid)
}

/// A random full board. The three boxes of the diagonal share no line, and any filling of them has a solution.
pub(crate) fn full(rng: &mut Rng) -> Grid {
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

/// From 0 to 81 cells of a full board, and up to two stray digits.
pub(crate) fn any_part(full: &Grid, rng: &mut Rng) -> Grid {
    let keep = if rng.bool() { rng.u8(..=81) } else { rng.u8(26..40) };
    let grid = full.map(|value| if rng.u8(..81) < keep { value } else { 0 });
    let strays = if givens(&grid).len() < SPARSE { 0 } else { rng.u8(..3) };
    (0..strays).fold(grid, |grid, _| with_stray(&grid, rng))
}

/// A random puzzle with one solution and no given to spare.
pub(crate) fn minimal(rng: &mut Rng) -> Grid {
    let mut cells: Vec<usize> = (0..81).collect();
    rng.shuffle(&mut cells);
    cells.into_iter().fold(full(rng), |grid, cell| {
        let thinner = with(&grid, cell, 0);
        if solutions(&thinner, 2).len() == 1 { thinner } else { grid }
    })
}
