//! Steers the search towards solutions with a wanted [candidate](crate::search::Candidates).
//!
//! A grid with no wanted candidate left is not searched. Beyond that there are two ways to guess. Where solutions are
//! few, the usual guesses get through them all for the price of one proof. Where they are many, that would find
//! little that is new, and it is better to guess a wanted candidate. The search takes the second way for as long as
//! its branches often end without a contradiction.

use super::bits::Bits;
use super::branching::{Branching, Guess};
use super::grid::{Grid, Outcome};
use crate::Shape;
use crate::grid::ones;
use crate::search::Candidates;

/// For how many contradictions wanted candidates are guessed, for each branch that ends without one. Any number from
/// 1 to 16 does about as well on published puzzles.
const CREDIT: u64 = 4;

pub(super) struct Steering<'a, const W: usize> {
    known: &'a mut Candidates,
    /// By digit, the cells in which it is wanted.
    wanted: [Bits<W>; Shape::MAX_SIDE],
    credit: u64,
}

impl<'a, const W: usize> Steering<'a, W> {
    pub fn new(known: &'a mut Candidates) -> Self {
        Self { wanted: by_digit(known), known, credit: 0 }
    }

    /// Takes from the grid what earlier searches have ruled out.
    pub fn narrow(&self, grid: &mut Grid<'_, W>) -> Outcome {
        self.known.possible().iter().enumerate().try_for_each(|(cell, &digits)| grid.keep(cell, digits))
    }

    pub fn note_solution(&mut self, values: &[u8]) {
        self.known.note(values);
        self.wanted = by_digit(self.known);
        self.credit += CREDIT;
    }

    pub fn note_contradiction(&mut self) {
        self.credit = self.credit.saturating_sub(1);
    }

    /// Whether the branch can end here, as the grid has no wanted candidate.
    pub fn gives_up(&mut self, grid: &Grid<'_, W>) -> bool {
        let is_barren = self.hopeful_cells(grid).is_empty();
        self.credit += if is_barren { CREDIT } else { 0 };
        is_barren
    }

    /// A wanted candidate, if that is the way to guess now and none is placed.
    pub fn choose(&self, grid: &Grid<'_, W>, branching: &Branching) -> Option<Guess> {
        let cells =
            (self.credit > 0).then(|| self.hopeful_cells(grid)).filter(|cells| cells.is_within(grid.open))?;
        let cell = branching.best_cell(grid, cells)?;
        Some(Guess { cell, digits: 1 << ones(grid.domain(cell) & self.known.wanted()[cell]).next()? })
    }

    /// The cells that may still hold a wanted digit.
    fn hopeful_cells(&self, grid: &Grid<'_, W>) -> Bits<W> {
        let digits = self.wanted.iter().zip(&grid.places).take(grid.model.side);
        digits.fold(Bits::EMPTY, |cells, (&wanted, &places)| cells | wanted & places)
    }
}

fn by_digit<const W: usize>(known: &Candidates) -> [Bits<W>; Shape::MAX_SIDE] {
    let mut wanted = [Bits::EMPTY; Shape::MAX_SIDE];
    for (cell, &digits) in known.wanted().iter().enumerate() {
        ones(digits).for_each(|digit| wanted[digit].insert(cell));
    }
    wanted
}
