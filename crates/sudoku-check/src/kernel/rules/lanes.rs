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
//! A table lookup turns each symbol into a number, and a unit is checked by adding its numbers up. Nine digits take
//! two bytes, so there are two planes:
//!
//! ```text
//!     sets     a bit for each of 1 to 7       no digit repeats if the sum is the union
//!     counts   0x01 for 8, and 0x10 for 9     no digit repeats if neither half of the sum is above 1
//! ```
//!
//! Sums stop at 255, which no union of seven bits is. It is also the count of an illegal symbol. Nothing branches on
//! the data, so a bad board costs the same as a good one.

use super::vector::{MAX_LANES, Vector, transposed, unrolled};
use super::{BLANK, CHANGED_GIVEN, CONFLICT, Faults, ILLEGAL, Job};
use crate::{Batch, Encoding};

/// The set of the digits 1 to 7, and the count of one 8 and one 9.
const FULL: [u8; 2] = [0x7F, 0x11];

/// An encoding as lookup tables. All its symbols lie in the 15 bytes from `first`, so index 15 is illegal.
struct Tables<V> {
    first: V,
    planes: [V; 2],
}

impl<V: Vector> Tables<V> {
    #[inline(always)]
    fn new(zero: V, encoding: Encoding) -> Self {
        let first = if encoding == Encoding::Text { b'.' } else { 0 };
        let (mut sets, mut counts) = ([0; 16], [0; 16]);
        for index in 0..16 {
            match encoding.decode(first + index as u8, 9) {
                None => counts[index] = u8::MAX,
                Some(0) => {}
                Some(8) => counts[index] = 0x01,
                Some(9) => counts[index] = 0x10,
                Some(digit) => sets[index] = 1 << (digit - 1),
            }
        }
        Self { first: zero.splat(first), planes: [zero.in_every_block(sets), zero.in_every_block(counts)] }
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

/// A lane with an illegal symbol may have any other fault too, and one with a conflict may be said to have a blank.
#[inline(always)]
fn rule_faults<V: Vector>(cells: &[V; 81], tables: &Tables<V>) -> V {
    let zero = tables.first.splat(0);
    let (repeats, common_set) = check_sets(cells, tables.planes[0]);
    let (any_count, row_counts) = add_counts(cells, tables.planes[1]);
    let (mut common_count, mut highest) = (zero.splat(FULL[1]), zero);
    unrolled!(row in 0..9, (common_count, highest) = (common_count.and(row_counts[row]), highest.max(row_counts[row])));
    let conflict = repeats.or(any_count.and(zero.splat(!FULL[1])));
    let blank = common_set.xor(zero.splat(FULL[0])).or(common_count.xor(zero.splat(FULL[1])));
    let legal = highest.xor(zero.splat(u8::MAX));
    flag(conflict, CONFLICT).or(flag(blank, BLANK)).or(flag(legal, ILLEGAL).xor(zero.splat(ILLEGAL)))
}

/// `fault` in the lanes that are not zero.
#[inline(always)]
fn flag<V: Vector>(lanes: V, fault: Faults) -> V {
    lanes.splat(0).wrapping_sub(lanes.min(lanes.splat(1))).and(lanes.splat(fault))
}

/// The numbers of a box in one plane, by row and column.
#[inline(always)]
fn box_in<V: Vector>(plane: V, cells: &[V; 81], band: usize, stack: usize) -> [[V; 3]; 3] {
    let mut numbers = [[plane; 3]; 3];
    unrolled!(row in 0..3, {
        let start = (band * 3 + row) * 9 + stack * 3;
        unrolled!(column in 0..3, numbers[row][column] = plane.look_up(cells[start + column]));
    });
    numbers
}

#[inline(always)]
fn sum<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.saturating_add(b).saturating_add(c)
}

#[inline(always)]
fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.or(b).or(c)
}

/// The lanes in which one of the digits 1 to 7 repeats, and those of them that every row has.
///
/// Only boxes are added up. If they are sound, the unions of a band's rows total what those of its boxes do, less
/// each digit that a row repeats. That is at most twice 127, so it shows in a byte. Columns go likewise.
#[inline(always)]
fn check_sets<V: Vector>(cells: &[V; 81], plane: V) -> (V, V) {
    let zero = plane.splat(0);
    let (mut repeats, mut common) = (zero, plane.splat(FULL[0]));
    let (mut columns, mut stack_balances) = ([[zero; 3]; 3], [zero; 3]);
    unrolled!(band in 0..3, {
        let (mut rows, mut balance) = ([zero; 3], zero);
        unrolled!(stack in 0..3, {
            let [a, b, c] = box_in(plane, cells, band, stack);
            let parts = [union(a), union(b), union(c)];
            let set = union(parts);
            repeats = repeats.or(set.xor(sum([sum(a), sum(b), sum(c)])));
            balance = balance.wrapping_add(set);
            stack_balances[stack] = stack_balances[stack].wrapping_add(set);
            unrolled!(i in 0..3, rows[i] = rows[i].or(parts[i]));
            unrolled!(i in 0..3, columns[stack][i] = columns[stack][i].or(union([a[i], b[i], c[i]])));
        });
        repeats = repeats.or(balance.xor(rows[0].wrapping_add(rows[1]).wrapping_add(rows[2])));
        common = common.and(rows[0]).and(rows[1]).and(rows[2]);
    });
    unrolled!(stack in 0..3, {
        let [a, b, c] = columns[stack];
        repeats = repeats.or(stack_balances[stack].xor(a.wrapping_add(b).wrapping_add(c)));
    });
    (repeats, common)
}

/// The bits that the count of any unit has, and the count of each row.
#[inline(always)]
fn add_counts<V: Vector>(cells: &[V; 81], plane: V) -> (V, [V; 9]) {
    let zero = plane.splat(0);
    let (mut any, mut rows, mut columns) = (zero, [[zero; 3]; 3], [[zero; 3]; 3]);
    unrolled!(band in 0..3, {
        unrolled!(stack in 0..3, {
            let [a, b, c] = box_in(plane, cells, band, stack);
            let parts = [sum(a), sum(b), sum(c)];
            any = any.or(sum(parts));
            unrolled!(i in 0..3, rows[band][i] = rows[band][i].saturating_add(parts[i]));
            unrolled!(i in 0..3, columns[stack][i] = columns[stack][i].saturating_add(sum([a[i], b[i], c[i]])));
        });
    });
    let mut row_counts = [zero; 9];
    unrolled!(i in 0..9, {
        row_counts[i] = rows[i / 3][i % 3];
        any = any.or(row_counts[i]).or(columns[i / 3][i % 3]);
    });
    (any, row_counts)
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
    // An illegal symbol that the answer shares is not lost, but is flagged as the answer's own.
    flag(lost[0].or(lost[1]), CHANGED_GIVEN).or(flag(lost[1].and(zero.splat(!FULL[1])), ILLEGAL))
}
