//! A **chain** of forced digits and its dead end, in the words of a newspaper's solver.

use std::cell::OnceCell;

use sudoku_check::{Board, Cell, DeadEnd, UnitKind};

use crate::{Symbols, terms};

/// Tells the chains of one puzzle.
pub(crate) struct Teller<'a> {
    puzzle: &'a Board,
    symbols: &'a Symbols,
    names: OnceCell<Vec<String>>,
}

impl<'a> Teller<'a> {
    pub fn new(puzzle: &'a Board, symbols: &'a Symbols) -> Self {
        Self { puzzle, symbols, names: OnceCell::new() }
    }

    /// "column 8 has no place for a 6"
    pub(super) fn fault(&self, dead_end: DeadEnd) -> String {
        match dead_end {
            DeadEnd::NoPlace { unit, digit, .. } if self.symbols.spell(digit) != digit.to_string() => {
                format!("{unit} has no place for {}", self.symbols.spell(digit))
            }
            DeadEnd::NoPlaceInRule { rule, digit, .. } => {
                format!("{} has no place for {}", self.house(rule), self.symbols.spell(digit))
            }
            DeadEnd::Repeat { unit, digit, .. } => {
                format!("{} appears twice in {unit}", self.symbols.spell(digit))
            }
            DeadEnd::Broken { rule, .. } => format!("{} is broken", self.name(rule)),
            _ => dead_end.to_string(),
        }
    }

    fn name(&self, rule: usize) -> &str {
        &self.names.get_or_init(|| terms::names(self.puzzle))[rule]
    }

    /// The cells that must hold every digit by this rule.
    fn house(&self, rule: usize) -> &str {
        terms::one_of_many(self.puzzle.rules()[rule].kind()).unwrap_or_else(|| self.name(rule))
    }
}

/// The cell with no digit left, or the blanks that have no place for one.
pub(super) fn stuck_cells(dead_end: DeadEnd, board: &Board) -> Vec<Cell> {
    let is_stuck = |&cell: &Cell| match dead_end {
        DeadEnd::NoDigit { cell: stuck, .. } => cell == stuck,
        DeadEnd::NoPlace { unit, .. } => match unit.kind() {
            UnitKind::Row => cell.row() == unit.index(),
            UnitKind::Column => cell.column() == unit.index(),
            _ => board.region_of(cell) == Some(unit.index()),
        },
        _ => false,
    };
    board.shape().cells().filter(|&cell| board.get(cell).is_none()).filter(is_stuck).collect()
}
