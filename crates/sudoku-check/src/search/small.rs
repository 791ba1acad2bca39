//! Backtracking for boards of up to 64 cells, where the places of a digit fit in one word.
//!
//! It fills every cell that has one digit left, then every digit that has one place left in a unit, and when
//! neither is there it guesses in a cell with the fewest digits. It allocates nothing and its tables are constants.

use std::ops::ControlFlow;

use super::{Found, OutOfBudget, spend};
use crate::grid::ones;

/// Searches a board with this side and box height.
pub(super) fn solve<const SIDE: usize, const HEIGHT: usize>(
    givens: &[u8],
    budget: &mut u64,
    found: Found<'_>,
) -> Result<(), OutOfBudget> {
    // Blanks go to slot 0, which saves a branch that could not be predicted.
    let (mut holding, mut seeing) = ([0; 9], [0; 9]);
    for ((cell, &value), peers) in givens.iter().enumerate().zip(&Grid::<SIDE, HEIGHT>::PEERS) {
        holding[usize::from(value)] |= 1 << cell;
        seeing[usize::from(value)] |= peers;
    }
    let blanks = holding[0];
    let places = std::array::from_fn(|digit| holding[digit + 1] | blanks & !seeing[digit + 1]);
    Grid::<SIDE, HEIGHT> { places, blanks }.search(budget, found).map(drop)
}

/// Sets of cells, one bit a cell, row by row.
#[derive(Clone, Copy)]
struct Grid<const SIDE: usize, const HEIGHT: usize> {
    /// For each digit, the cells that hold it or still may.
    places: [u64; SIDE],
    blanks: u64,
}

impl<const SIDE: usize, const HEIGHT: usize> Grid<SIDE, HEIGHT> {
    /// The cells of each row, column and box.
    const UNITS: [[u64; SIDE]; 3] = {
        let mut units = [[0; SIDE]; 3];
        let mut cell = 0;
        while cell < SIDE * SIDE {
            units[0][cell / SIDE] |= 1 << cell;
            units[1][cell % SIDE] |= 1 << cell;
            units[2][Self::box_of(cell)] |= 1 << cell;
            cell += 1;
        }
        units
    };

    /// The other cells that share a unit with each cell.
    const PEERS: [u64; 64] = {
        let [rows, columns, boxes] = Self::UNITS;
        let mut peers = [0; 64];
        let mut cell = 0;
        while cell < SIDE * SIDE {
            peers[cell] =
                (rows[cell / SIDE] | columns[cell % SIDE] | boxes[Self::box_of(cell)]) & !(1 << cell);
            cell += 1;
        }
        peers
    };

    const fn box_of(cell: usize) -> usize {
        cell / SIDE / HEIGHT * HEIGHT + cell % SIDE / (SIDE / HEIGHT)
    }

    fn search(mut self, budget: &mut u64, found: Found<'_>) -> Result<ControlFlow<()>, OutOfBudget> {
        while self.fill_singles() {
            if self.blanks == 0 {
                return Ok(found(&self.values()[..SIDE * SIDE]));
            }
            spend(budget, 1)?;
            let (cell, digit) = self.best_guess();
            let mut guessed = self;
            guessed.keep_only(cell, digit);
            if guessed.search(budget, found)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.places[digit] &= !cell;
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Fills all that is forced. Returns false at a contradiction.
    fn fill_singles(&mut self) -> bool {
        while self.blanks != 0 {
            let (once, twice) = self
                .places
                .iter()
                .fold((0, 0), |(once, twice), places| (once | places, twice | once & places));
            if self.blanks & !once != 0 {
                return false;
            }
            let singles = self.blanks & !twice;
            if singles == 0 {
                // On a 4x4 board a guess costs less than looking further.
                if SIDE == 4 {
                    break;
                }
                match self.narrow_to_only_places() {
                    Some(true) => continue,
                    narrowed => return narrowed.is_some(),
                }
            }
            self.blanks &= !singles;
            for places in &mut self.places {
                let filled = *places & singles;
                let seeing = ones(filled).fold(0, |seeing, cell| seeing | Self::PEERS[cell]);
                if filled & seeing != 0 {
                    return false;
                }
                *places &= !seeing;
            }
        }
        true
    }

    /// Strikes the other digits from each blank that is a digit's only place in a unit. Returns whether there
    /// was one, or `None` if a digit has no place.
    fn narrow_to_only_places(&mut self) -> Option<bool> {
        let mut narrowed = 0;
        for digit in 0..SIDE {
            let mut only = 0;
            for unit in Self::UNITS.as_flattened() {
                let places = self.places[digit] & unit;
                only |= if places & places.checked_sub(1)? == 0 { places } else { 0 };
            }
            self.keep_only(only, digit);
            narrowed |= only;
        }
        Some(narrowed & self.blanks != 0)
    }

    fn keep_only(&mut self, cells: u64, digit: usize) {
        self.places = self.places.map(|places| places & !cells);
        self.places[digit] |= cells;
    }

    /// The first blank with the fewest digits, as a set, and the first of them.
    fn best_guess(&self) -> (u64, usize) {
        let mut more_than = [0; SIDE];
        for places in self.places {
            for count in (1..SIDE).rev() {
                more_than[count] |= more_than[count - 1] & places;
            }
            more_than[0] |= places;
        }
        let fewest = more_than.iter().map(|more| self.blanks & !more).find(|&cells| cells != 0);
        let cell = 1 << fewest.unwrap_or(self.blanks).trailing_zeros();
        (cell, self.places.iter().take_while(|&places| places & cell == 0).count())
    }

    fn values(&self) -> [u8; 64] {
        let mut values = [0; 64];
        for (value, places) in (1..).zip(self.places) {
            ones(places).for_each(|cell| values[cell] = value);
        }
        values
    }
}
