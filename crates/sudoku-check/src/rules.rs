//! The one rule, in plain code: no digit twice in a row, column or box. The kernels are tested against this.

use std::fmt;

use crate::{Board, Cell, Digit, Kernel, Unit};

/// A digit that appears more than once in a unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conflict {
    unit: Unit,
    digit: Digit,
    cells: Vec<Cell>,
}

impl Conflict {
    /// The row, column or box.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The digit that repeats.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// Every cell of the unit that holds the digit, row by row: at least two.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: Vec<String> = self.cells.iter().map(Cell::to_string).collect();
        let times = if cells.len() == 2 { "twice".to_owned() } else { format!("{} times", cells.len()) };
        write!(f, "{} appears {times} in {} ({})", self.digit, self.unit, cells.join(", "))
    }
}

impl std::error::Error for Conflict {}

impl Board {
    /// Whether no digit repeats in a row, column or box. It does not allocate.
    ///
    /// A valid board may still have no solution, or several: [`Checker`](crate::Checker) tells.
    pub fn is_valid(&self) -> bool {
        !Kernel::best().has_conflict(self)
    }

    /// The first of [`Board::conflicts`], without looking for the others.
    pub fn first_conflict(&self) -> Option<Conflict> {
        self.find_conflicts().next()
    }

    /// Every conflict: those in rows, then columns, then boxes, and by digit within a unit.
    pub fn conflicts(&self) -> Vec<Conflict> {
        self.find_conflicts().collect()
    }

    /// The other cells that `digit` would clash with if it were written in `cell`, row by row. A cell off the
    /// board clashes with nothing.
    pub fn clashes(&self, cell: Cell, digit: Digit) -> Vec<Cell> {
        if self.shape().index_of(cell).is_none() {
            return Vec::new();
        }
        let units = self.shape().units_of(cell).into_iter();
        let mut cells: Vec<Cell> =
            units.flat_map(|unit| self.cells_holding(unit, digit)).filter(|&other| other != cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn find_conflicts(&self) -> impl Iterator<Item = Conflict> {
        self.shape().units().flat_map(move |unit| {
            self.repeated_digits(unit).map(move |digit| Conflict {
                unit,
                digit,
                cells: self.cells_holding(unit, digit).collect(),
            })
        })
    }

    fn repeated_digits(&self, unit: Unit) -> impl Iterator<Item = Digit> {
        let (mut seen, mut repeated) = (0u32, 0u32);
        for digit in self.shape().cells_of(unit).filter_map(|cell| self.get(cell)) {
            repeated |= seen & 1 << digit.get();
            seen |= 1 << digit.get();
        }
        std::iter::from_fn(move || {
            let lowest = Digit::new(repeated.trailing_zeros() as u8)?;
            repeated &= repeated - 1;
            Some(lowest)
        })
    }

    fn cells_holding(&self, unit: Unit, digit: Digit) -> impl Iterator<Item = Cell> {
        self.shape().cells_of(unit).filter(move |&cell| self.get(cell) == Some(digit))
    }
}
