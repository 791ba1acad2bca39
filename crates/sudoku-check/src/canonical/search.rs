//! Finds the smallest cells among the arrangements that have the smallest weights.
//!
//! The cells are read a *segment* at a time: the part of a row inside one stack. The search places the columns of
//! the first stack, then each row, then the columns of each later stack, and gives up a branch at its first segment
//! that is larger than the best board's. Digits need no search: the smallest names go in order of appearance.

use super::lines::{LineSet, Lines};
use super::weights::weigh;
use super::{Grid, MAX_SIDE};
use crate::Board;

/// A board's canonical form, and the way there.
pub(super) struct Arrangement {
    pub(super) form: Board,
    pub(super) order: Order,
    pub(super) names: Names,
}

/// Which of a board's lines stands at each place, after transposing if that is called for.
#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    pub(super) transposed: bool,
    pub(super) rows: [u8; MAX_SIDE],
    pub(super) columns: [u8; MAX_SIDE],
}

/// The new names of the values met so far. It fits in registers, so backtracking has nothing to undo.
#[derive(Clone, Copy)]
pub(super) struct Names {
    /// Four bits for each value: one more than its name, or 0 if it has none yet.
    codes: u64,
    next_code: u64,
}

impl Names {
    const ONLY_BLANK: Self = Self { codes: 1, next_code: 2 };

    /// The value that this one has in the form, if it is a blank or a digit on the board.
    pub(super) fn get(self, value: u8) -> Option<u8> {
        ((self.codes >> (4 * value)) as u8 & 15).checked_sub(1)
    }

    /// The code of a value, which gets the next name if it is new.
    #[inline(always)]
    fn meet(&mut self, value: u8) -> u64 {
        let known = self.codes >> (4 * value) & 15;
        let new = u64::from(known == 0);
        let fresh = self.next_code & new.wrapping_neg();
        self.codes |= fresh << (4 * value);
        self.next_code += new;
        known | fresh
    }
}

/// The codes of a segment's cells, four bits each, with the first cell highest.
type Segment = u16;

/// Those of an 8x8 board with four stacks.
const MAX_SEGMENTS: usize = 32;

/// The canonical arrangement of a board with boxes of `H` x `W` cells.
pub(super) fn smallest<const H: usize, const W: usize>(board: &Board) -> Arrangement {
    let side = H * W;
    let mut grid = Grid::default();
    for (row, values) in grid.iter_mut().zip(board.values()[..side * side].chunks_exact(side)) {
        row[..side].copy_from_slice(values);
    }
    let (row_weights, column_weights) = weigh::<H, W>(&grid);
    let rows = Lines::new::<W, H>(&row_weights, |a, b| grid[a] == grid[b]);
    let columns = Lines::new::<H, W>(&column_weights, |a, b| grid.iter().all(|row| row[a] == row[b]));

    let mut best = Best::NONE;
    if H != W || rows.sorted <= columns.sorted {
        Search::<H, W>::run(&grid, &rows, &columns, false, &mut best);
    }
    if H == W && columns.sorted <= rows.sorted {
        let grid = std::array::from_fn(|row| std::array::from_fn(|column| grid[column][row]));
        Search::<H, W>::run(&grid, &columns, &rows, true, &mut best);
    }

    let mut values = [0; MAX_SIDE * MAX_SIDE];
    for row in 0..side {
        for column in 0..side {
            let segment = best.segments[column / W * side + row];
            values[row * side + column] = (segment >> (4 * (W - 1 - column % W)) & 15) as u8 - 1;
        }
    }
    let form = Board::from_values(board.shape(), &values[..side * side]);
    Arrangement { form, order: best.order, names: best.names }
}

/// The smallest board so far.
struct Best {
    segments: [Segment; MAX_SEGMENTS],
    /// How many segments are known. The rest are left from a board that has been beaten.
    known: usize,
    order: Order,
    names: Names,
}

impl Best {
    const NONE: Self = Self {
        segments: [0; MAX_SEGMENTS],
        known: 0,
        order: Order { transposed: false, rows: [0; MAX_SIDE], columns: [0; MAX_SIDE] },
        names: Names::ONLY_BLANK,
    };

    /// Whether a board that has matched the best one up to `index`, and goes on with this segment, is still in
    /// the running. If it is ahead, it becomes the best one.
    #[inline(always)]
    fn admits(&mut self, index: usize, segment: Segment) -> bool {
        if index < self.known && segment >= self.segments[index] {
            return segment == self.segments[index];
        }
        self.segments[index] = segment;
        self.known = index + 1;
        true
    }
}

struct Search<'a, const H: usize, const W: usize> {
    grid: &'a Grid,
    rows: &'a Lines,
    columns: &'a Lines,
    order: Order,
    best: &'a mut Best,
}

impl<'a, const H: usize, const W: usize> Search<'a, H, W> {
    const SIDE: usize = H * W;

    fn run(grid: &'a Grid, rows: &'a Lines, columns: &'a Lines, transposed: bool, best: &'a mut Best) {
        let order = Order { transposed, ..Order::default() };
        Self { grid, rows, columns, order, best }.place_column(0, 0, Names::ONLY_BLANK);
    }

    fn place_column(&mut self, place: usize, used: LineSet, names: Names) {
        if place == Self::SIDE {
            (self.best.order, self.best.names) = (self.order, names);
            return;
        }
        let mut choices = self.columns.choices::<W>(place, &self.order.columns, used);
        while let Some(column) = self.columns.take(&mut choices, used) {
            self.order.columns[place] = column as u8;
            let (placed, used) = (place + 1, used | 1 << column);
            if !placed.is_multiple_of(W) {
                self.place_column(placed, used, names);
            } else if placed == W {
                self.place_row(0, 0, used, names);
            } else if let Some(names) = self.read_stack(place / W, names) {
                self.place_column(placed, used, names);
            }
        }
    }

    fn place_row(&mut self, place: usize, used: LineSet, first_stack: LineSet, names: Names) {
        if place == Self::SIDE {
            return self.place_column(W, first_stack, names);
        }
        let mut choices = self.rows.choices::<H>(place, &self.order.rows, used);
        while let Some(row) = self.rows.take(&mut choices, used) {
            let mut names = names;
            if self.best.admits(place, self.segment(row, 0, &mut names)) {
                self.order.rows[place] = row as u8;
                self.place_row(place + 1, used | 1 << row, first_stack, names);
            }
        }
    }

    /// The names after a stack whose rows and columns are all placed, unless it loses to the best board.
    #[inline(always)]
    fn read_stack(&mut self, stack: usize, mut names: Names) -> Option<Names> {
        for place in 0..Self::SIDE {
            let segment = self.segment(self.order.rows[place].into(), stack, &mut names);
            if !self.best.admits(stack * Self::SIDE + place, segment) {
                return None;
            }
        }
        Some(names)
    }

    #[inline(always)]
    fn segment(&self, row: usize, stack: usize, names: &mut Names) -> Segment {
        let values =
            self.order.columns[stack * W..][..W].iter().map(|&column| self.grid[row][usize::from(column)]);
        values.fold(0, |segment, value| segment << 4 | names.meet(value) as Segment)
    }
}
