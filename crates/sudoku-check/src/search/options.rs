//! The digits that the givens leave open to each cell.

use crate::{Board, Cell, Digit, Shape};

/// The digits that each unit holds. In a set of digits, bit 0 stands for 1.
pub(crate) struct Options<'a> {
    board: &'a Board,
    /// By kind of unit, then by unit.
    held: [[u32; Shape::MAX_SIDE]; 3],
}

impl<'a> Options<'a> {
    pub(crate) fn of(board: &'a Board) -> Self {
        let mut held = [[0; Shape::MAX_SIDE]; 3];
        for (cell, digit) in board.givens() {
            for (held, unit) in held.iter_mut().zip(board.units_of(cell)) {
                held[unit.index()] |= 1 << (digit.get() - 1);
            }
        }
        Self { board, held }
    }

    /// The digits that a solution may have in a cell: its given, or else those that clash with none.
    pub(crate) fn possible(&self, cell: Cell) -> u32 {
        self.board.get(cell).map_or_else(|| self.unheld(cell), |given| 1 << (given.get() - 1))
    }

    /// The digits that could be written in a cell without a clash, from the lowest, but for the one that is there.
    pub(crate) fn alternatives(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        ones(self.unheld(cell)).map(Digit::from_index)
    }

    fn unheld(&self, cell: Cell) -> u32 {
        let shape = self.board.shape();
        let units = self.held.iter().zip(self.board.units_of(cell));
        units.fold((1 << shape.side()) - 1, |open, (held, unit)| open & !held[unit.index()])
    }
}

/// The positions of the set bits, from the lowest.
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
