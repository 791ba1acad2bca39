//! The weights of rows and columns, which follow their lines through every transformation.

use super::MAX_SIDE;

/// One weight for each line. Those past the board's side are 0.
pub(super) type Weights = [u32; MAX_SIDE];

/// Enough for the heaviest line: nine cells that each weigh 54 * 54.
pub(super) const WEIGHT_BITS: usize = 15;

/// The set that holds each value, one bit a digit.
const DIGIT_SETS: [u16; 256] = {
    let (mut sets, mut digit) = ([0; 256], 0);
    while digit < MAX_SIDE {
        sets[digit + 1] = 1 << digit;
        digit += 1;
    }
    sets
};

/// The weights of the rows and of the columns, for boxes of `H` x `W` cells.
pub(super) fn weigh<const H: usize, const W: usize>(values: &[u8]) -> (Weights, Weights) {
    // The digits in the segments of each box, by band and stack.
    let mut boxes = [[([0; H], [0; W]); H]; W];
    let mut counts = [0u8; 1 << MAX_SIDE];
    let slot = |set: u16| usize::from(set) % (1 << MAX_SIDE);
    for (band, values) in boxes.iter_mut().zip(values[..H * W * H * W].chunks_exact(H * W * H)) {
        for (stack, (across, down)) in band.iter_mut().enumerate() {
            let sets: [[u16; W]; H] = std::array::from_fn(|row| {
                std::array::from_fn(|column| DIGIT_SETS[usize::from(values[(row * H + stack) * W + column])])
            });
            *across = sets.map(|row| row.iter().fold(0, |all, set| all | set));
            *down = std::array::from_fn(|column| sets.iter().fold(0, |all, row| all | row[column]));
            across.iter().for_each(|&set| counts[slot(set)] += 1);
            down.iter().for_each(|&set| counts[slot(set)] += 1);
        }
    }

    let count = |set| u32::from(counts[slot(set)]);
    let (mut rows, mut columns) = ([0; MAX_SIDE], [0; MAX_SIDE]);
    for (band, boxes) in boxes.iter().enumerate() {
        for (stack, (across, down)) in boxes.iter().enumerate() {
            // A segment crosses all those of the other direction in its box, so its cells' sum has two factors.
            let (across, down) = (across.map(count), down.map(count));
            for row in 0..H {
                rows[band * H + row] += across[row] * down.iter().sum::<u32>();
            }
            for column in 0..W {
                columns[stack * W + column] += down[column] * across.iter().sum::<u32>();
            }
        }
    }
    (rows, columns)
}
