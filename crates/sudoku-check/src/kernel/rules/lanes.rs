//! The 9x9 rules check on any byte vector, one board a lane.
//!
//! Boards are transposed so that a vector holds one cell of 16, 32 or 64 boards:
//!
//! ```text
//! board 0   5 3 . . 7 …          r1c1   5 8 . …
//! board 1   8 3 . . 7 …    =>    r1c2   3 3 . …
//! board 2   . . 4 . . …          r1c3   . . 4 …
//! ```
//!
//! A table lookup turns each symbol into a set of one digit. For three cells, `a | b | c` is their set and
//! `majority(a, b, c)` their repeats; for three such triples the same two operations give a unit. A byte holds the
//! digits 1 to 8, so nines are counted instead, which takes half the work. Their byte has four counts of two bits:
//!
//! ```text
//! bits     7 6          5 4          3 2          1 0
//! nines    anywhere     in the third, second and first column of their box
//! ```
//!
//! Nothing branches on the data, so a bad board costs the same as a good one.

use std::array::from_fn;

use super::vector::{MAX_LANES, Vector, merge, shuffled, unrolled};
use super::{BLANK, CHANGED_GIVEN, CONFLICT, Faults, ILLEGAL, Job};
use crate::{Batch, Encoding};

/// The set of an illegal symbol, which no three digits make.
const EVERY_DIGIT: u8 = u8::MAX;
/// A count of one in the field of all nines, and in that of each column.
const ONE_NINE: u8 = 0b01_00_00_00;
const ONE_IN_EACH_COLUMN: u8 = 0b00_01_01_01;

/// An encoding as lookup tables. All its symbols lie in the 15 bytes from `first`, so index 15 is illegal.
struct Tables<V> {
    first: V,
    sets: V,
    /// What a cell adds to the counts of nines, by its column in its box.
    nines: [V; 3],
    /// 0 for a blank, and 255 for an illegal symbol.
    values: V,
}

impl<V: Vector> Tables<V> {
    #[inline(always)]
    fn new(zero: V, encoding: Encoding) -> Self {
        let first = if encoding == Encoding::Text { b'.' } else { 0 };
        let values: [u8; 16] = from_fn(|index| encoding.decode(first + index as u8, 9).unwrap_or(u8::MAX));
        let sets = values.map(|value| if value > 9 { EVERY_DIGIT } else { (1u16 << value >> 1) as u8 });
        let nines = |column: u8| values.map(|value| u8::from(value == 9) * (ONE_NINE | 1 << (2 * column)));
        Self {
            first: zero.splat(first),
            sets: zero.in_every_block(sets),
            nines: [
                zero.in_every_block(nines(0)),
                zero.in_every_block(nines(1)),
                zero.in_every_block(nines(2)),
            ],
            values: zero.in_every_block(values),
        }
    }
}

#[inline(always)]
pub(super) fn faults<V: Vector>(zero: V, job: &Job<'_>) -> Vec<Faults> {
    let tables = Tables::new(zero, job.boards.encoding());
    let puzzle_tables = Tables::new(zero, job.puzzles.unwrap_or(job.boards).encoding());
    let (mut cells, mut givens) = ([zero; 81], [zero; 81]);
    let mut all = Vec::with_capacity(job.len + MAX_LANES);
    let mut group = [0; MAX_LANES];
    for start in (0..job.len).step_by(V::LANES) {
        let ahead = &mut Ahead::of::<V>(&job.boards, start);
        transpose(&job.boards, start, tables.first, ahead, &mut cells);
        let mut faults = rule_faults(&cells, &tables, ahead);
        if let Some(puzzles) = &job.puzzles {
            let ahead = &mut Ahead::of::<V>(puzzles, start);
            transpose(puzzles, start, puzzle_tables.first, ahead, &mut givens);
            faults = faults.or(given_faults(&givens, &puzzle_tables, &cells, &tables, ahead));
        }
        faults.store(&mut group);
        all.extend_from_slice(&group[..V::LANES]);
    }
    all.truncate(job.len);
    all
}

/// The bytes of a later group. Lanes are read out of address order, which the CPU's own prefetcher follows badly.
struct Ahead(*const u8);

impl Ahead {
    #[inline(always)]
    fn of<V: Vector>(batch: &Batch<'_>, start: usize) -> Self {
        Self(batch.bytes_from(start + 3 * V::LANES).as_ptr())
    }

    /// Asks for two more bytes a board. A group makes 20 calls while it is transposed and 27 while it is checked,
    /// as a burst would stall.
    #[inline(always)]
    fn fetch<V: Vector>(&mut self) {
        for _ in 0..V::LANES / 32 {
            V::prefetch(self.0);
            self.0 = self.0.wrapping_add(64);
        }
    }
}

/// Fills `cells` with the table indices of the boards from `start` on.
#[inline(always)]
fn transpose<V: Vector>(batch: &Batch<'_>, start: usize, first: V, ahead: &mut Ahead, cells: &mut [V; 81]) {
    let mut offsets = [0; MAX_LANES];
    let offsets = &mut offsets[..V::LANES];
    let bytes = batch.locate(start, offsets);
    // In an array, and in lines that end in LF or CRLF, a constant stride spares a pointer for each load.
    if let Some(board) = evenly_spaced::<81>(bytes, offsets) {
        transpose_lanes(board, first, ahead, cells);
    } else if let Some(board) = evenly_spaced::<82>(bytes, offsets) {
        transpose_lanes(board, first, ahead, cells);
    } else if let Some(board) = evenly_spaced::<83>(bytes, offsets) {
        transpose_lanes(board, first, ahead, cells);
    } else {
        let boards = scattered(bytes, offsets);
        transpose_lanes(|lane| boards[lane], first, ahead, cells);
    }
}

#[inline(always)]
fn transpose_lanes<'a, V: Vector>(
    board: impl Fn(usize) -> &'a [u8; 81] + Copy,
    first: V,
    ahead: &mut Ahead,
    cells: &mut [V; 81],
) {
    // Five blocks of 16 leave one cell over, which is cheaper to collect a byte at a time.
    let mut last_cells = [[0; 16]; MAX_LANES / 16];
    for (lane, cell) in last_cells.as_flattened_mut()[..V::LANES].iter_mut().enumerate() {
        *cell = board(lane)[80];
    }
    for (index, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let even = transpose_half(board, 0, index * 16, first, ahead);
        let odd = transpose_half(board, 1, index * 16, first, ahead);
        unrolled!(pair in 0..8, {
            cells[2 * pair] = table_indices(even[pair].interleave_low(odd[pair]), first);
            cells[2 * pair + 1] = table_indices(even[pair].interleave_high(odd[pair]), first);
        });
    }
    cells[80] = table_indices(first.gather(|block| &last_cells[block]), first);
}

/// Stands in for a board that is cut short or past the end. No encoding allows its bytes.
const MISSING: &[u8; 81] = &[u8::MAX; 81];

/// The board of each lane, if all of them are whole and stand `STRIDE` bytes apart.
#[inline(always)]
fn evenly_spaced<'a, const STRIDE: usize>(
    bytes: &'a [u8],
    offsets: &[usize],
) -> Option<impl Fn(usize) -> &'a [u8; 81] + Copy + use<'a, STRIDE>> {
    let start = Some(offsets[0]).filter(|start| start.wrapping_add(STRIDE) == offsets[1])?;
    let group = bytes.get(start..)?.get(..(offsets.len() - 1) * STRIDE + 81)?;
    let strays =
        offsets.iter().enumerate().fold(0, |all, (lane, offset)| all | offset ^ (start + lane * STRIDE));
    (strays == 0).then_some(move |lane: usize| group[lane * STRIDE..].first_chunk().unwrap_or(MISSING))
}

/// The board of each lane, wherever it stands.
#[inline(always)]
fn scattered<'a>(bytes: &'a [u8], offsets: &[usize]) -> [&'a [u8; 81]; MAX_LANES] {
    let mut boards = [MISSING; MAX_LANES];
    let too_late = bytes.len().saturating_sub(80);
    // Unlike a loop that slices, this one vectorises.
    for (board, &offset) in boards.iter_mut().zip(offsets) {
        let address = if offset < too_late { bytes.as_ptr().wrapping_add(offset) } else { MISSING.as_ptr() };
        // SAFETY: the address is that of `MISSING`, or `offset + 81 <= bytes.len()` and `bytes` lives for `'a`.
        *board = unsafe { &*address.cast() };
    }
    boards
}

#[inline(always)]
fn table_indices<V: Vector>(symbols: V, first: V) -> V {
    symbols.wrapping_sub(first).min(first.splat(15))
}

/// The 16 cells from `offset` on of every other board, two cells a vector. Sixteen boards at once would not leave a
/// register to work in.
#[inline(always)]
fn transpose_half<'a, V: Vector>(
    board: impl Fn(usize) -> &'a [u8; 81],
    parity: usize,
    offset: usize,
    proof: V,
    ahead: &mut Ahead,
) -> [V; 8] {
    let mut rows = [proof; 8];
    unrolled!(row in 0..8, {
        let lane = 2 * row + parity;
        if row.is_multiple_of(4) {
            ahead.fetch::<V>();
        }
        rows[row] = proof.gather(|block| board(block * 16 + lane)[offset..].first_chunk().unwrap_or(&[0; 16]));
    });
    shuffled(shuffled(shuffled(rows)))
}

#[inline(always)]
fn rule_faults<V: Vector>(cells: &[V; 81], tables: &Tables<V>, ahead: &mut Ahead) -> V {
    let zero = tables.first.splat(0);
    let (mut repeats, mut greatest_part, mut in_every_box) = (zero, zero, zero.splat(EVERY_DIGIT));
    // The part of each column that lies in each band.
    let mut column_parts = [[zero; 3]; 9];
    let (mut nines_in_rows_and_boxes, mut nines_in_stacks) = (zero, [zero; 3]);
    for band in 0..3 {
        let (mut row_parts, mut nines) = ([[zero; 3]; 3], [[zero; 3]; 3]);
        unrolled!(stack in 0..3, {
            let (mut across, mut down) = ([zero; 3], [zero; 3]);
            unrolled!(row in 0..3, unrolled!(column in 0..3, {
                let cell = cells[(band * 3 + row) * 9 + stack * 3 + column];
                let set = tables.sets.look_up(cell);
                (across[row], down[column]) = (across[row].or(set), down[column].or(set));
                nines[row][stack] = nines[row][stack].wrapping_add(tables.nines[column].look_up(cell));
            }));
            unrolled!(line in 0..3, {
                (row_parts[line][stack], column_parts[stack * 3 + line][band]) = (across[line], down[line]);
                greatest_part = greatest_part.max(across[line]);
                ahead.fetch::<V>();
            });
            // Two cells of a box differ in their row or in their column.
            in_every_box = in_every_box.and(merge(across, &mut repeats));
            merge(down, &mut repeats);
            let in_box = nines[0][stack].saturating_add(nines[1][stack]).saturating_add(nines[2][stack]);
            nines_in_rows_and_boxes = nines_in_rows_and_boxes.or(in_box);
            nines_in_stacks[stack] = nines_in_stacks[stack].wrapping_add(in_box);
        });
        unrolled!(row in 0..3, {
            merge(row_parts[row], &mut repeats);
            let [a, b, c] = nines[row];
            nines_in_rows_and_boxes = nines_in_rows_and_boxes.or(a.saturating_add(b).saturating_add(c));
        });
    }
    unrolled!(column in 0..9, _ = merge(column_parts[column], &mut repeats));
    // A field of a column can overflow only if a box has two nines. That is a conflict, which outranks a blank too.
    let [a, b, c] = nines_in_stacks;
    repeats = repeats.or(nines_in_rows_and_boxes.and(zero.splat(2 * ONE_NINE)));
    repeats = repeats.or(a.or(b).or(c).and(zero.splat(2 * ONE_IN_EACH_COLUMN)));
    let missing =
        in_every_box.and(a.and(b).and(c).or(zero.splat(!ONE_IN_EACH_COLUMN))).xor(zero.splat(u8::MAX));
    flag(repeats, CONFLICT).or(flag(missing, BLANK)).or(flag_if_full(greatest_part, ILLEGAL))
}

/// Flags the lanes whose puzzle is illegal or has a given that `cells` lacks.
#[inline(always)]
fn given_faults<V: Vector>(
    givens: &[V; 81],
    given_tables: &Tables<V>,
    cells: &[V; 81],
    tables: &Tables<V>,
    ahead: &mut Ahead,
) -> V {
    let [mut changed, mut greatest] = [tables.first.splat(0); 2];
    for part in 0..27 {
        ahead.fetch::<V>();
        for index in 3 * part..3 * part + 3 {
            let given = given_tables.values.look_up(givens[index]);
            changed = changed.or(given.min(given.xor(tables.values.look_up(cells[index]))));
            greatest = greatest.max(given);
        }
    }
    flag(changed, CHANGED_GIVEN).or(flag_if_full(greatest, ILLEGAL))
}

/// The fault in the lanes that have any bit.
#[inline(always)]
fn flag<V: Vector>(bits: V, fault: Faults) -> V {
    bits.splat(0).wrapping_sub(bits.min(bits.splat(1))).and(bits.splat(fault))
}

/// The fault in the lanes that have every bit.
#[inline(always)]
fn flag_if_full<V: Vector>(bits: V, fault: Faults) -> V {
    flag(bits.wrapping_add(bits.splat(1)), fault).xor(bits.splat(fault))
}
