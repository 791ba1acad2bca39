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
//!
//! Everything here is always inlined into an entry point that enables the CPU's features. Closures and
//! iterator adapters would not inherit them, so vectors are handled in plain loops.

use super::{BLANK, CHANGED_GIVEN, CONFLICT, Faults, ILLEGAL, Job};
use crate::{Batch, Encoding};

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 64;

/// A vector of 16-byte blocks. Holding one proves that the CPU has its instructions, so the methods that make
/// a new one take `self` too.
pub(super) trait Vector: Copy {
    const LANES: usize;

    /// The vector whose blocks are `block(0)`, `block(1)` and so on.
    fn gather<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> Self;
    /// Writes the first `LANES` bytes.
    fn store(self, bytes: &mut [u8; MAX_LANES]);
    /// Within each block, the bytes of the two vectors' low halves in turn.
    fn interleave_low(self, other: Self) -> Self;
    /// The same for the high halves.
    fn interleave_high(self, other: Self) -> Self;
    /// Within each block, the bytes of `self` at `indices`, which are below 16.
    fn look_up(self, indices: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// The bits that at least two of the three have.
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        self.and(b).or(self.or(b).and(c))
    }

    /// Hints that this address will be read soon. It need not be valid.
    #[inline(always)]
    fn prefetch(_address: *const u8) {}

    #[inline(always)]
    fn in_every_block(self, block: [u8; 16]) -> Self {
        self.gather(|_| &block)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self {
        self.in_every_block([byte; 16])
    }
}

/// Implements the methods of [`Vector`] that are one instruction on two registers.
macro_rules! lanewise {
    ($($method:ident = $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: `self` proves that the CPU has the instruction, which touches no memory.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

pub(super) use lanewise;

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
    /// Stands in for a board that is cut short or past the end. No encoding allows its bytes.
    const MISSING: &[u8; 81] = &[u8::MAX; 81];
    let mut boards = [MISSING; MAX_LANES];
    for (lane, board) in boards[..V::LANES].iter_mut().enumerate() {
        *board = batch.bytes_from(start + lane).first_chunk().unwrap_or(MISSING);
    }
    // The lanes are read out of address order, which the CPU's own prefetcher follows badly.
    let ahead = batch.bytes_from(start + 2 * V::LANES).as_ptr();
    for offset in [0, 16, 32, 48, 64] {
        let block = transpose_block(&boards, offset, first, ahead);
        cells[offset..offset + 16].copy_from_slice(&block);
    }
    // The last block overlaps the one before, so that no byte past a board is read.
    cells[80] = transpose_block(&boards, 65, first, ahead)[15];
}

/// The table indices of the 16 cells from `offset` on.
#[inline(always)]
fn transpose_block<V: Vector>(
    boards: &[&[u8; 81]; MAX_LANES],
    offset: usize,
    first: V,
    ahead: *const u8,
) -> [V; 16] {
    let mut rows = [first; 16];
    for (index, row) in rows.iter_mut().enumerate() {
        V::prefetch(ahead.wrapping_add((offset + index) * V::LANES));
        *row = first.gather(|block| boards[block * 16 + index][offset..].first_chunk().unwrap_or(&[0; 16]));
    }
    // Each perfect shuffle rotates the 8 bits of (row, byte) by one, so four of them swap the two.
    let mut columns = riffle(riffle(riffle(riffle(rows))));
    for column in &mut columns {
        *column = column.wrapping_sub(first).min(first.splat(15));
    }
    columns
}

#[inline(always)]
fn riffle<V: Vector>(rows: [V; 16]) -> [V; 16] {
    let mut riffled = rows;
    for index in 0..8 {
        riffled[2 * index] = rows[index].interleave_low(rows[index + 8]);
        riffled[2 * index + 1] = rows[index].interleave_high(rows[index + 8]);
    }
    riffled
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
    // The part of each row that lies in each stack, and of each column in each band.
    let (mut row_parts, mut column_parts) = ([[zero; 3]; 9], [[zero; 3]; 9]);
    for band in 0..3 {
        for stack in 0..3 {
            let mut bits = [[zero; 3]; 3];
            for i in 0..9 {
                bits[i / 3][i % 3] = plane.look_up(cells[(band * 3 + i / 3) * 9 + stack * 3 + i % 3]);
            }
            let mut triples = [zero; 3];
            for i in 0..3 {
                triples[i] = merge(bits[i], &mut repeats);
                row_parts[band * 3 + i][stack] = triples[i];
                // A repeat within this part of the column is a repeat in the box too.
                column_parts[stack * 3 + i][band] = bits[0][i].or(bits[1][i]).or(bits[2][i]);
            }
            set = set.or(merge(triples, &mut repeats));
        }
    }
    for line in 0..9 {
        merge(row_parts[line], &mut repeats);
        merge(column_parts[line], &mut repeats);
    }
    (set, repeats)
}

/// The union of three sets. What two of them share is added to `repeats`.
#[inline(always)]
fn merge<V: Vector>([a, b, c]: [V; 3], repeats: &mut V) -> V {
    *repeats = repeats.or(a.majority(b, c));
    a.or(b).or(c)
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
