//! The candidates of one board in nine vectors, and what follows from them with no guess.
//!
//! A cell is a lane, with a bit for each digit. A [`Layer`] has the same place of every box, so the nine cells of a
//! box are one lane of the nine layers:
//!
//! ```text
//!     places in a box        layer 0    r1c1 r1c4 r1c7 | r4c1 r4c4 r4c7 | r7c1 r7c4 r7c7
//!         0  1  2            layer 1    r1c2 r1c5 r1c8 | r4c2 r4c5 r4c8 | r7c2 r7c5 r7c8
//!         3  4  5             ...
//!         6  7  8            layer 8    r3c3 r3c6 r3c9 | r6c3 r6c6 r6c9 | r9c3 r9c6 r9c9
//! ```
//!
//! So singles need no shuffle. A box learns of the others only which digits each of their rows and columns may hold.
//! A sweep applies every rule to every cell and digit, with no branch.

use super::layer::Layer;
use super::{Candidates, Contradiction, Guess, Search, Stop};
use crate::kernel::search::puzzle::Puzzle;

const ALL: u16 = 0o777;

#[derive(Clone, Copy)]
pub(super) struct Layers<const AVX512: bool>([Layer<AVX512>; 9]);

/// `[f(0), f(1), ...]` with no closure, which would be compiled for the plain CPU.
macro_rules! each {
    ($line:ident in 0..3, $value:expr) => { each!($line in [0 1 2], $value) };
    ($place:ident in 0..9, $value:expr) => { each!($place in [0 1 2 3 4 5 6 7 8], $value) };
    ($index:ident in [$($number:literal)*], $value:expr) => { [$({ let $index: usize = $number; $value }),*] };
}

/// Joins three layers by a method, or nine.
macro_rules! join {
    ($method:ident, $line:ident in 0..3, $value:expr) => {{
        let [a, b, c] = each!($line in 0..3, $value);
        a.$method(b).$method(c)
    }};
    ($method:ident, $place:ident in 0..9, $value:expr) => {
        join!($method, row in 0..3, join!($method, column in 0..3, { let $place = 3 * row + column; $value }))
    };
}

/// How far a place in a box is from the box's first cell.
const fn offset(place: usize) -> usize {
    place / 3 * 9 + place % 3
}

/// The place, band and stack of each cell.
static HOMES: [[u8; 3]; 81] = {
    let (mut table, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        table[cell as usize] = [cell / 9 % 3 * 3 + cell % 3, cell / 27, cell % 9 / 3];
        cell += 1u8;
    }
    table
};

impl<const AVX512: bool> Layers<AVX512> {
    #[inline(always)]
    pub(super) fn new(proof: Layer<AVX512>, puzzle: &Puzzle) -> Self {
        let mut layers = Self(each!(place in 0..9, proof.load(&puzzle.givens, offset(place)).candidates()));
        if let Some((cell, value)) = puzzle.banned {
            layers.remove(Guess { cell, digit: usize::from(value) - 1 });
        }
        layers
    }

    #[inline(always)]
    fn take(&mut self, cell: usize, digits: u16) {
        let [place, band, stack] = HOMES[cell];
        let layer = &mut self.0[usize::from(place)];
        let lane = layer.corners().equals(layer.splat(u16::from(27 * band + 3 * stack)));
        *layer = layer.and_not(lane.and(layer.splat(digits)));
    }

    #[inline(always)]
    fn at(&self, cell: usize) -> u16 {
        let [place, band, stack] = HOMES[cell];
        self.0[usize::from(place)].get(usize::from(band), usize::from(stack))
    }
}

impl<const AVX512: bool> Candidates for Layers<AVX512> {
    #[inline(always)]
    fn explore(&mut self, search: &mut Search<'_>, cause: Option<Guess>) -> Result<(), Stop> {
        Layer::explore(self, search, cause)
    }

    #[inline(always)]
    fn place(&mut self, guess: Guess) {
        self.take(guess.cell, !(1 << guess.digit));
    }

    #[inline(always)]
    fn remove(&mut self, guess: Guess) {
        self.take(guess.cell, 1 << guess.digit);
    }

    #[inline(always)]
    fn propagate(&mut self) -> Result<(), Contradiction> {
        let mut cells = self.0;
        let (none, all) = (cells[0].splat(0), cells[0].splat(ALL));
        // Candidates only go, so a box has changed exactly if its sum has.
        let mut sum = join!(add, place in 0..9, cells[place]);
        loop {
            let taken = clear_taken(&mut cells);
            let [somewhere, roaming] = lock_candidates(&mut cells);
            // A cell that is the only place for a digit drops the others.
            cells =
                each!(place in 0..9, cells[place].and_not(roaming.where_any(cells[place].and_not(roaming))));
            if taken.and(roaming).or(somewhere.xor(all)).any() {
                return Err(Contradiction);
            }
            let before = std::mem::replace(&mut sum, join!(add, place in 0..9, cells[place]));
            if !before.xor(sum).any() {
                self.0 = cells;
                // These faults seldom come first, and they stay: a cell with no digit, and the only place for two.
                let empty = join!(min, place in 0..9, cells[place]).equals(none);
                let torn = join!(or, place in 0..9, without_lowest(cells[place].and_not(roaming)));
                return if empty.or(torn).any() { Err(Contradiction) } else { Ok(()) };
            }
        }
    }

    #[inline(always)]
    fn most_connected(&self) -> Option<Guess> {
        let (cells, one) = (&self.0, self.0[0].splat(1));
        let open = each!(place in 0..9, without_lowest(cells[place]).min(one));
        let rows = each!(row in 0..3, join!(add, column in 0..3, open[3 * row + column]));
        let columns = each!(column in 0..3, join!(add, row in 0..3, open[3 * row + column]));
        let in_box = join!(add, row in 0..3, rows[row]);
        // The least rank wins. It is built from a part for the row and one for the column:
        //
        //     | candidates less two: 4 bits, and 15 for a settled cell | 31 - open peers: 5 | 127 - index: 7 |
        let rows = each!(row in 0..3, {
            let [next, last] = rows[row].beside();
            one.splat(0xEFFF - 9 * row as u16).sub(one.corners()).sub(in_box.add(next).add(last).shift_left(7))
        });
        let columns = each!(column in 0..3, {
            let [next, last] = columns[column].below();
            next.add(last).shift_left(7).add(one.splat(column as u16))
        });
        let ranks = each!(place in 0..9, {
            cells[place].count_digits().shift_left(12).add(rows[place / 3]).sub(columns[place % 3])
        });
        let best = join!(min, place in 0..9, ranks[place]).least();
        if best >= 0xF000 {
            return None;
        }
        let cell = usize::from(!best & 127);
        Some(Guess { cell, digit: self.at(cell).trailing_zeros() as usize })
    }

    fn by_cell(&self) -> [u16; 81] {
        std::array::from_fn(|cell| self.at(cell))
    }

    #[inline(always)]
    fn values(&self) -> [u8; 81] {
        let mut values = [0; 81];
        each!(place in 0..9, {
            let digits = self.0[place];
            let layer = digits.add(digits).sub(digits.splat(1)).count_digits();
            each!(index in 0..9, values[3 * offset(index) + offset(place)] = layer.get(index / 3, index % 3) as u8);
        });
        values
    }
}

/// Takes the digits of each box's settled cells from its open ones, and returns them.
#[inline(always)]
fn clear_taken<const AVX512: bool>(cells: &mut [Layer<AVX512>; 9]) -> Layer<AVX512> {
    let none = cells[0].splat(0);
    let settled = each!(place in 0..9, without_lowest(cells[place]).equals(none).and(cells[place]));
    let taken = join!(or, place in 0..9, settled[place]);
    *cells = each!(place in 0..9, cells[place].and_not(taken).or(settled[place]));
    taken
}

/// Keeps a digit in a line of a box only if the other two boxes on that line can take the other two lines, one way
/// round or the other. That clears the lines of a settled cell, and finds locked candidates of both kinds.
///
/// Returns the digits that still have a row in each box, and those that have several rows or columns.
#[inline(always)]
fn lock_candidates<const AVX512: bool>(cells: &mut [Layer<AVX512>; 9]) -> [Layer<AVX512>; 2] {
    let columns = each!(column in 0..3, join!(or, row in 0..3, cells[3 * row + column]));
    let rows = each!(row in 0..3, join!(or, column in 0..3, cells[3 * row + column]));
    let columns = lines_left(columns, each!(column in 0..3, columns[column].below()));
    let rows = lines_left(rows, each!(row in 0..3, rows[row].beside()));
    *cells = each!(place in 0..9, cells[place].and(rows[place / 3]).and(columns[place % 3]));
    [join!(or, row in 0..3, rows[row]), majority(rows).or(majority(columns))]
}

/// Those of its own digits that are left for each line of a box, from what each line may hold in the other two boxes.
#[inline(always)]
fn lines_left<const AVX512: bool>(
    own: [Layer<AVX512>; 3],
    others: [[Layer<AVX512>; 2]; 3],
) -> [Layer<AVX512>; 3] {
    each!(line in 0..3, {
        let (a, b) = (others[(line + 1) % 3], others[(line + 2) % 3]);
        a[0].and(b[1]).or(a[1].and(b[0])).and(own[line])
    })
}

#[inline(always)]
fn majority<const AVX512: bool>([a, b, c]: [Layer<AVX512>; 3]) -> Layer<AVX512> {
    a.and(b).or(a.or(b).and(c))
}

#[inline(always)]
fn without_lowest<const AVX512: bool>(digits: Layer<AVX512>) -> Layer<AVX512> {
    digits.and(digits.sub(digits.splat(1)))
}
