//! The dead ends that the givens show in rows, columns and boxes, with nothing filled in.

use crate::kernel::survey;
use crate::search::Options;
use crate::{Batch, Board, Cell, DeadEnd};

impl Batch<'_> {
    /// The [dead end](crate::Report::dead_end) of an unsolvable board. On 9x9 boards it does not allocate.
    #[doc(hidden)]
    pub fn dead_end(&self, index: usize) -> Option<DeadEnd> {
        let mut values = [0; 81];
        if self.decode(index, &mut values) {
            return survey::dead_end(&values);
        }
        DeadEnd::find(&self.board(index).ok()?)
    }
}

impl DeadEnd {
    /// The first dead end: in a cell, or else in a row, column or box.
    pub(super) fn find(board: &Board) -> Option<Self> {
        if let Some(values) = board.as_classic() {
            return survey::dead_end(values);
        }
        let (grid, options) = (board.grid(), Options::of(board));
        let no_digit = board.cells().find(|&cell| options.possible(cell) == 0);
        no_digit.map(|cell| Self::NoDigit { cell }).or_else(|| {
            // A shorter unit need not hold any one digit.
            let mut houses =
                board.units().filter(|(_, members)| members.clone().count() == grid.digit_count());
            houses.find_map(|(unit, members)| {
                let possible =
                    members.fold(0, |digits, index| digits | options.possible(board.cell_at(index)));
                let missing = possible.trailing_ones() as usize;
                (missing < grid.digit_count()).then(|| Self::NoPlace { unit, digit: grid.digit_at(missing) })
            })
        })
    }

    /// The test of whether a given of the board can be part of the cause.
    pub(super) fn involves(self, board: &Board) -> impl Fn(Cell) -> bool {
        let (cells, digit) = match self {
            Self::NoDigit { cell } => (board.seen_from(cell), None),
            Self::NoPlace { unit, digit } => (board.cells_of(unit), Some(digit)),
            _ => (board.cells().collect(), None),
        };
        move |given| cells.contains(&given) || board.get(given) == digit
    }
}
