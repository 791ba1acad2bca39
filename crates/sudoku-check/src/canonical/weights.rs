//! The weights of rows and columns, which follow their lines through every transformation.

use super::{Grid, MAX_SIDE};

/// One weight for each line. Those past the board's side are 0.
pub(super) type Weights = [u32; MAX_SIDE];

/// Enough for the heaviest line: nine givens that each weigh 9 * 9 * 9 * 81.
pub(super) const WEIGHT_BITS: usize = 20;

/// The weights of the rows and of the columns, for boxes of `H` x `W` cells.
pub(super) fn weigh<const H: usize, const W: usize>(grid: &Grid) -> (Weights, Weights) {
    let side = H * W;
    let mut in_row = [0; MAX_SIDE];
    let mut in_column = [0; MAX_SIDE];
    let mut in_box = [[0; H]; W];
    // A tally for each column, so that a run of blanks does not wait on one counter.
    let mut tallies = [[0u8; 16]; MAX_SIDE];
    for row in 0..side {
        for column in 0..side {
            let value = grid[row][column];
            let given = u32::from(value != 0);
            in_row[row] += given;
            in_column[column] += given;
            in_box[row / H][column / W] += given;
            tallies[column][usize::from(value & 15)] += 1;
        }
    }
    let mut with_digit: [u8; 16] =
        std::array::from_fn(|value| tallies.iter().map(|tally| tally[value]).sum());
    with_digit[0] = 0;

    let (mut rows, mut columns) = ([0; MAX_SIDE], [0; MAX_SIDE]);
    for row in 0..side {
        for column in 0..side {
            let with_digit = u32::from(with_digit[usize::from(grid[row][column] & 15)]);
            let weight = in_row[row] * in_column[column] * in_box[row / H][column / W] * with_digit;
            rows[row] += weight;
            columns[column] += weight;
        }
    }
    (rows, columns)
}
