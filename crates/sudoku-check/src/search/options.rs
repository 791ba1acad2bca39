//! The digits that the givens leave open to each cell.

use crate::grid::ones;
use crate::variant::Digits;
use crate::{Board, Cell, Digit, Shape};

pub(crate) struct Options<'a> {
    board: &'a Board,
    /// On a classic board, the digits that each unit holds: by kind of unit, then by unit.
    held: [[Digits; Shape::MAX_SIDE]; 3],
    /// On any other, by cell, the digits that its units hold.
    seen: Vec<Digits>,
}

impl<'a> Options<'a> {
    pub(crate) fn of(board: &'a Board) -> Self {
        let (mut held, mut seen, values) = ([[0; Shape::MAX_SIDE]; 3], Vec::new(), board.all_values());
        if board.is_classic() {
            for (cell, digit) in board.givens() {
                for (held, unit) in held.iter_mut().zip(board.shape().units_of(cell)) {
                    held[unit.index()] |= 1 << (digit.get() - 1);
                }
            }
        } else {
            // An extra cell is in no unit, and sees only itself.
            seen.extend(values.iter().map(|value| (1 << value) >> 1));
            for (_, members) in board.units() {
                let digits = members.clone().fold(0, |digits, index| digits | (1 << values[index]) >> 1);
                members.for_each(|index| seen[index] |= digits);
            }
        }
        Self { board, held, seen }
    }

    /// The digits that a solution may have in a cell: its given, or else those that clash with none.
    pub(crate) fn possible(&self, cell: Cell) -> Digits {
        match self.board.index_of(cell).map_or(0, |index| self.board.all_values()[index]) {
            0 => self.unheld(cell),
            value => 1 << (value - 1),
        }
    }

    /// The digits that could be written in a cell without a clash, from the lowest, but for the one that is there.
    pub(crate) fn alternatives(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        let grid = self.board.grid();
        ones(self.unheld(cell)).map(move |place| grid.digit_at(place))
    }

    fn unheld(&self, cell: Cell) -> Digits {
        let Some(layout) = self.board.layout() else {
            let shape = self.board.shape();
            let units = self.held.iter().zip(shape.units_of(cell));
            return units.fold((1 << shape.side()) - 1, |open, (held, unit)| open & !held[unit.index()]);
        };
        !self.seen[usize::from(layout.index(cell))] & ((1 << layout.grid.digit_count()) - 1)
    }
}
