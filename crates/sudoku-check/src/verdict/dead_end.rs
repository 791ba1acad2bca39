//! The dead ends that the givens show in rows, columns and boxes, with nothing filled in.

use crate::kernel::survey;
use crate::search::Options;
use crate::{Board, Cell, DeadEnd, Digit};

impl DeadEnd {
    /// The first dead end: in a cell, or else in a row, column or box.
    pub(super) fn find(board: &Board) -> Option<Self> {
        if let Some(values) = board.as_classic() {
            return survey::dead_end(values);
        }
        let (shape, options) = (board.shape(), Options::of(board));
        let no_digit = shape.cells().find(|&cell| options.possible(cell) == 0);
        no_digit.map(|cell| Self::NoDigit { cell }).or_else(|| {
            board.units().find_map(|unit| {
                let possible = board.cells_of(unit).fold(0, |digits, cell| digits | options.possible(cell));
                let missing = possible.trailing_ones() as u8;
                let digit = Digit::new(missing + 1).filter(|_| usize::from(missing) < shape.side())?;
                Some(Self::NoPlace { unit, digit })
            })
        })
    }

    /// Whether a given of the board can be part of the cause.
    pub(super) fn involves(self, board: &Board, given: Cell) -> bool {
        let shares = |unit| board.units_of(given).any(|own| own == unit);
        match self {
            Self::NoDigit { cell } => board.units_of(cell).any(shares),
            Self::NoPlace { unit, digit } => shares(unit) || board.get(given) == Some(digit),
            _ => true,
        }
    }
}
