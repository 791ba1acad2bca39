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
//! A table lookup turns each symbol into a set of one digit. Nine digits take two bytes, so there are two
//! planes: one for 1 to 8, and one for 9, with spare bits that mean "blank" and "illegal". For three cells,
//! `a | b | c` is their set and `majority(a, b, c)` their repeats; for three such triples the same two operations
//! give a unit. Nothing branches on the data, so a bad board costs the same as a good one.

use super::vector::{MAX_LANES, Vector, merge, transposed, unrolled};
use super::{BLANK, CHANGED_GIVEN, CONFLICT, Faults, ILLEGAL, Job};
use crate::{Batch, Encoding};

/// The digit 9 in the second plane. Its repeats are then already the `CONFLICT` bit.
const NINE: u8 = CONFLICT;

/// An encoding as lookup tables. All its symbols lie in the 15 bytes from `first`, so index 15 is illegal.
struct Tables<V> {
    first: V,
    planes: [V; 2],
}

impl<V: Vector> Tables<V> {
    #[inline(always)]
    fn new(zero: V, encoding: Encoding) -> Self {
        let first = if encoding == Encoding::Text { b'.' } else { 0 };
        let (mut low, mut high) = ([0; 16], [0; 16]);
        for index in 0..16 {
            match encoding.decode(first + index as u8, 9) {
                None => high[index] = ILLEGAL,
                Some(0) => high[index] = BLANK,
                Some(9) => high[index] = NINE,
                Some(digit) => low[index] = 1 << (digit - 1),
            }
        }
        Self { first: zero.splat(first), planes: [zero.in_every_block(low), zero.in_every_block(high)] }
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
        transpose(&job.boards, start, tables.first, &mut cells);
        let mut faults = rule_faults(&cells, &tables);
        if let Some(puzzles) = &job.puzzles {
            transpose(puzzles, start, puzzle_tables.first, &mut givens);
            faults = faults.or(given_faults(&givens, &puzzle_tables, &cells, &tables));
        }
        faults.store(&mut group);
        all.extend_from_slice(&group[..V::LANES]);
    }
    all.truncate(job.len);
    all
}

/// Fills `cells` with the table indices of the boards from `start` on.
#[inline(always)]
fn transpose<V: Vector>(batch: &Batch<'_>, start: usize, first: V, cells: &mut [V; 81]) {
    let mut offsets = [0; MAX_LANES];
    let offsets = &mut offsets[..V::LANES];
    let bytes = batch.locate(start, offsets);
    // The lanes are read out of address order, which the CPU's own prefetcher follows badly.
    let ahead = batch.bytes_from(start + 2 * V::LANES).as_ptr();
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
    ahead: *const u8,
    cells: &mut [V; 81],
) {
    // Five blocks of 16 leave one cell over, which is cheaper to collect a byte at a time.
    let mut last_cells = [[0; 16]; MAX_LANES / 16];
    for (lane, cell) in last_cells.as_flattened_mut()[..V::LANES].iter_mut().enumerate() {
        *cell = board(lane)[80];
    }
    for (index, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let block = transpose_block(board, index * 16, first, ahead);
        unrolled!(cell in 0..16, cells[cell] = block[cell]);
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

/// The table indices of the 16 cells from `offset` on.
#[inline(always)]
fn transpose_block<'a, V: Vector>(
    board: impl Fn(usize) -> &'a [u8; 81],
    offset: usize,
    first: V,
    ahead: *const u8,
) -> [V; 16] {
    let mut rows = [first; 16];
    unrolled!(row in 0..16, {
        // Spread over the 80 rows, these cover the next group but one, at 85 bytes a board.
        V::prefetch(ahead.wrapping_add((offset + row) * (V::LANES * 17 / 16)));
        rows[row] = first.gather(|block| board(block * 16 + row)[offset..].first_chunk().unwrap_or(&[0; 16]));
    });
    let mut columns = transposed(rows);
    unrolled!(column in 0..16, columns[column] = table_indices(columns[column], first));
    columns
}

#[inline(always)]
fn rule_faults<V: Vector>(cells: &[V; 81], tables: &Tables<V>) -> V {
    let [low, high] = tables.planes;
    let (_, low_repeats) = set_and_repeats(cells, low);
    let (high_set, high_repeats) = set_and_repeats(cells, high);
    let conflict = low_repeats.min(low.splat(CONFLICT)).or(high_repeats.and(low.splat(NINE)));
    conflict.or(high_set.and(low.splat(BLANK | ILLEGAL)))
}

/// The bits of one plane that any cell has, and those that repeat within a unit.
#[inline(always)]
fn set_and_repeats<V: Vector>(cells: &[V; 81], plane: V) -> (V, V) {
    let zero = plane.splat(0);
    let (mut set, mut repeats) = (zero, zero);
    // The part of each column that lies in each band.
    let mut column_parts = [[zero; 3]; 9];
    unrolled!(band in 0..3, {
        let mut row_parts = [[zero; 3]; 3];
        unrolled!(stack in 0..3, {
            let mut bits = [[zero; 3]; 3];
            unrolled!(row in 0..3, {
                let start = (band * 3 + row) * 9 + stack * 3;
                unrolled!(column in 0..3, bits[row][column] = plane.look_up(cells[start + column]));
                row_parts[row][stack] = merge(bits[row], &mut repeats);
            });
            // A repeat within a part of a column is a repeat in the box too.
            unrolled!(i in 0..3, column_parts[stack * 3 + i][band] = bits[0][i].or(bits[1][i]).or(bits[2][i]));
            set = set.or(merge([row_parts[0][stack], row_parts[1][stack], row_parts[2][stack]], &mut repeats));
        });
        unrolled!(row in 0..3, _ = merge(row_parts[row], &mut repeats));
    });
    unrolled!(column in 0..9, _ = merge(column_parts[column], &mut repeats));
    (set, repeats)
}

/// Flags the lanes whose puzzle is illegal or has a given that `cells` lacks.
#[inline(always)]
fn given_faults<V: Vector>(
    givens: &[V; 81],
    given_tables: &Tables<V>,
    cells: &[V; 81],
    tables: &Tables<V>,
) -> V {
    let zero = tables.first.splat(0);
    let mut lost = [zero; 2];
    for index in 0..81 {
        for (plane, lost) in lost.iter_mut().enumerate() {
            let given = given_tables.planes[plane].look_up(givens[index]);
            *lost = lost.or(given.and(given.xor(tables.planes[plane].look_up(cells[index]))));
        }
    }
    let changed = lost[0].or(lost[1].and(zero.splat(NINE))).min(zero.splat(1));
    // An illegal symbol that the answer shares is not lost, but is flagged as the answer's own.
    zero.wrapping_sub(changed).and(zero.splat(CHANGED_GIVEN)).or(lost[1].and(zero.splat(ILLEGAL)))
}
