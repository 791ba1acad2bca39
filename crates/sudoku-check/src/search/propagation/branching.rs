//! The choice of the next guess: where recent contradictions were, and where there is little choice.
//!
//! Each cell has a weight. A choice is among the digits of a cell, or between the two places of a digit in a house,
//! and scores its cell's weight over its number of options. The constants were tuned on published puzzles.

use super::bits::Bits;
use super::grid::Grid;
use crate::Shape;
use crate::variant::Digits;

/// How much more a contradiction counts than the one before it.
const GROWTH: f32 = 1.01;
/// Weights are scaled down by this before they can overflow.
const RESCALE: f32 = 1e10;
/// The blame that is shared among the cells that were filled on the way to a contradiction. The cells in which it
/// showed share 1, and the last guess gets 1.
const BLAME_FOR_FILLED: f32 = 4.0;

/// By the number of options, what a weight is multiplied by. It favours few a little more than division does.
const SCARCITY: [f32; Shape::MAX_SIDE + 1] = {
    let (mut factors, mut options) = ([0.0; Shape::MAX_SIDE + 1], 2);
    while options <= Shape::MAX_SIDE {
        factors[options] = 1.0 / (options as f32 - 1.2);
        options += 1;
    }
    factors
};

/// Some digits for a cell. A guess that is made has one.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub cell: usize,
    pub digits: Digits,
}

#[derive(Clone)]
pub(super) struct Branching {
    weights: Vec<f32>,
    /// What the next contradiction counts.
    blame: f32,
    /// How many cells were open before recent contradictions.
    usual_open: Option<f32>,
}

impl Branching {
    pub fn new(importance: &[f32]) -> Self {
        Self { weights: importance.to_vec(), blame: 1.0, usual_open: None }
    }

    /// Notes the contradiction that the grid has met since these cells were open, and the cell that led to it.
    pub fn blame<const W: usize>(&mut self, grid: &Grid<'_, W>, open: Bits<W>, cause: Option<usize>) {
        // One that comes with more cells open than usual cuts off far more of the tree.
        let count = open.len().max(1) as f32;
        let usual = self.usual_open.unwrap_or(count);
        self.usual_open = Some(usual + (count - usual) / 64.0);
        let earliness = (0..3).fold((count / usual).min(2.0), |power, _| power * power);
        let mut share = |cells: Bits<W>, blame: f32| {
            let each = self.blame * earliness * blame / cells.len().max(1) as f32;
            cells.iter().for_each(|cell| self.weights[cell] += each * grid.model.importance[cell]);
        };
        share(cause.into_iter().collect(), 1.0);
        share(grid.culprits & open, 1.0);
        share(open - grid.open, BLAME_FOR_FILLED);

        self.blame *= GROWTH;
        if self.blame > RESCALE {
            self.blame /= RESCALE;
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / RESCALE).max(1.0 / RESCALE));
        }
    }

    /// Which of these open cells is the best to guess in.
    pub fn best_cell<const W: usize>(&self, grid: &Grid<'_, W>, cells: Bits<W>) -> Option<usize> {
        cells
            .iter()
            .max_by_key(|&cell| (self.weights[cell] / grid.domain(cell).count_ones() as f32).to_bits())
    }

    /// A guess, or `None` if the grid is full.
    pub fn choose<const W: usize>(&self, grid: &Grid<'_, W>) -> Option<Guess> {
        // The score, the cell and the digit in one number, so that finding the best takes no branch. Positive floats
        // sort as their bits do.
        let option = |cell: usize, digit: usize, options: usize| {
            let score = self.weights[cell] * SCARCITY[options];
            u64::from(score.to_bits()) << 32 | (cell << 8 | digit) as u64
        };
        // Always the lowest digit, which keeps the search on one digit for a while.
        let in_cell = |cell| {
            let digits = grid.domain(cell);
            option(cell, digits.trailing_zeros() as usize, digits.count_ones() as usize)
        };
        let mut best = grid.open.iter().map(in_cell).max()?;
        for digit in 0..grid.model.side {
            for house in (grid.lacking[digit] & grid.paired[digit]).iter() {
                let places = grid.places[digit] & grid.model.houses[house];
                let heavier = option(places.lowest(), digit, 2).max(option(places.highest(), digit, 2));
                best = if heavier >> 32 > best >> 32 { heavier } else { best };
            }
        }
        Some(Guess { cell: (best as u32 >> 8) as usize, digits: 1 << best as u8 })
    }
}
