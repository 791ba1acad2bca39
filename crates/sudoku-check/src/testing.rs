//! Seeded boards for the tests of every module.

use fastrand::Rng;

use crate::{Board, Shape};

/// The same puzzle in disguise: digits renamed, and bands, stacks and their lines reordered.
pub(crate) fn shuffled(board: &Board, rng: &mut Rng) -> Board {
    let shape = board.shape();
    let mut permutation = |len: usize| {
        let mut order: Vec<usize> = (0..len).collect();
        rng.shuffle(&mut order);
        order
    };
    let mut lines = |groups: usize, size: usize| -> Vec<usize> {
        let groups = permutation(groups).into_iter();
        groups.flat_map(|group| permutation(size).into_iter().map(move |line| group * size + line)).collect()
    };
    let rows = lines(shape.box_width(), shape.box_height());
    let columns = lines(shape.box_height(), shape.box_width());
    let digits = permutation(shape.side());
    let value =
        |cell: crate::Cell| match board.values()[rows[cell.row()] * shape.side() + columns[cell.column()]] {
            0 => 0,
            value => digits[usize::from(value) - 1] as u8 + 1,
        };
    Board::from_values(shape, shape.cells().map(value).collect::<Vec<_>>())
}

/// A full, valid board. All those of one shape are equivalent.
pub(crate) fn solved(shape: Shape, rng: &mut Rng) -> Board {
    let (height, width) = (shape.box_height(), shape.box_width());
    let shift = |row: usize| row % height * width + row / height;
    let values = shape.cells().map(|cell| ((shift(cell.row()) + cell.column()) % shape.side()) as u8 + 1);
    shuffled(&Board::from_values(shape, values.collect::<Vec<_>>()), rng)
}

/// The board with each given kept with probability `keep`.
pub(crate) fn thinned(board: &Board, keep: f64, rng: &mut Rng) -> Board {
    let values = board.values().iter().map(|&value| if rng.f64() < keep { value } else { 0 });
    Board::from_values(board.shape(), values.collect::<Vec<_>>())
}
