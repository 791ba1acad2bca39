//! The rules check of one 9x9 board, one row a vector.
//!
//! Digits become sets in two planes, one for 1 to 8 and one for 9. Merging the nine rows finds the repeats in every
//! column at once. The rows, and below them the union of each band, are then transposed, and merging again
//! finds the repeats in every row (lanes 0 to 8) and box (lanes 9 to 11).

use super::vector::{MAX_LANES, Vector, merge, shuffled, unrolled};

const PLANES: [[u8; 16]; 2] =
    [[0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]];
const FIRST_NINE: [u8; 16] = (u128::MAX >> (7 * 8)).to_le_bytes();
const LAST_NINE_TO_FRONT: [u8; 16] = [7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 0, 0, 0, 0, 0, 0];

#[inline(always)]
pub(super) fn has_conflict<V: Vector>(zero: V, values: &[u8; 81]) -> bool {
    let sixteen_from = |start: usize| values[start..].first_chunk().unwrap_or(&[0; 16]);
    let mut rows = [zero; 9];
    unrolled!(row in 0..8, rows[row] = zero.gather(|_| sixteen_from(row * 9)));
    rows[8] = zero.gather(|_| sixteen_from(65)).look_up(zero.in_every_block(LAST_NINE_TO_FRONT));

    // A vector of two blocks holds both planes.
    let mut repeats = repeats_in(&rows, zero.gather(|block| &PLANES[block % 2]));
    if V::LANES == 16 {
        repeats = repeats.or(repeats_in(&rows, zero.in_every_block(PLANES[1])));
    }
    let mut bytes = [0; MAX_LANES];
    repeats.store(&mut bytes);
    bytes[..V::LANES] != [0; MAX_LANES][..V::LANES]
}

#[inline(always)]
fn repeats_in<V: Vector>(rows: &[V; 9], plane: V) -> V {
    let zero = plane.splat(0);
    // Past lane 8, `line_repeats` holds other rows' cells or whole bands, and means nothing.
    let (mut line_repeats, mut stack_repeats) = (zero, zero);
    let mut sets = [zero; 16];
    unrolled!(row in 0..9, sets[row] = plane.look_up(rows[row]));
    unrolled!(i in 0..3, sets[9 + i] = merge([sets[3 * i], sets[3 * i + 1], sets[3 * i + 2]], &mut line_repeats));
    merge([sets[9], sets[10], sets[11]], &mut line_repeats);

    let columns = shuffled(shuffled(shuffled(shuffled(sets))));
    let mut stacks = [zero; 3];
    unrolled!(i in 0..3, stacks[i] = merge([columns[3 * i], columns[3 * i + 1], columns[3 * i + 2]], &mut stack_repeats));
    merge(stacks, &mut line_repeats);
    line_repeats.and(zero.in_every_block(FIRST_NINE)).or(stack_repeats)
}
