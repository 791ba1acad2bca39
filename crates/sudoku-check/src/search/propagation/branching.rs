//! The choice of the next guess: where recent contradictions were, and where there is little choice.
//!
//! A choice is among the digits of a cell, or between the two places of a digit in a house. It scores its cell's weight
//! over its number of options, times the *impact* that the same guess has had of late. A cell's weight is its blame for
//! recent contradictions. Those say little about a guess far above them, so there its blame for all of them counts too.
//! The constants were tuned on published puzzles.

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

/// How much the lasting blame counts beside the recent, for the square of the open cells beyond the usual.
const LASTING: f32 = 0.03;
/// The contradictions that the recent blame adds up to.
const RECENT: f32 = 1.0 / (GROWTH - 1.0);

/// The impact of a guess that fills no cell. It rises by up to 1, for one that fails or fills half the open cells.
const LEAST_IMPACT: f32 = 0.2;
/// That of a guess that has not been tried.
const FIRST_IMPACT: f32 = 0.6;
/// The share of the latest try in a guess's impact.
const LATEST: f32 = 0.1;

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
    cells: Vec<Experience>,
    /// How many the lasting blame adds up. A cell's importance counts for the first few.
    contradictions: f32,
    /// What the next contradiction counts.
    blame: f32,
    /// How many cells were open before recent contradictions.
    usual_open: Option<f32>,
}

/// What the search has seen of a cell.
#[derive(Clone)]
struct Experience {
    /// Its blame, in which later contradictions count more, and that in which all count alike.
    recent: f32,
    lasting: f32,
    /// By digit.
    impacts: [f32; Shape::MAX_SIDE],
}

impl Branching {
    pub fn new(importance: &[f32]) -> Self {
        let fresh = |&weight| Experience { recent: weight, lasting: weight, impacts: [FIRST_IMPACT; _] };
        Self {
            cells: importance.iter().map(fresh).collect(),
            contradictions: RECENT,
            blame: 1.0,
            usual_open: None,
        }
    }

    /// Notes what share of the open cells a guess has filled. One that fails has filled them all.
    pub fn note_impact(&mut self, guess: Guess, filled: f32) {
        let impact = &mut self.cells[guess.cell].impacts[guess.digits.trailing_zeros() as usize];
        *impact += LATEST * (LEAST_IMPACT + (2.0 * filled).min(1.0) - *impact);
    }

    /// Notes the contradiction that the grid has met since these cells were open, and the cell that led to it.
    pub fn blame<const W: usize>(&mut self, grid: &Grid<'_, W>, open: Bits<W>, cause: Option<usize>) {
        // One that comes with more cells open than usual cuts off far more of the tree.
        let count = open.len().max(1) as f32;
        let usual = self.usual_open.unwrap_or(count);
        self.usual_open = Some(usual + (count - usual) / 64.0);
        let earliness = (0..3).fold((count / usual).min(2.0), |power, _| power * power);
        let mut share = |cells: Bits<W>, blame: f32| {
            let each = earliness * blame / cells.len().max(1) as f32;
            for cell in cells.iter() {
                let (seen, blame) = (&mut self.cells[cell], each * grid.model.importance[cell]);
                seen.recent += self.blame * blame;
                seen.lasting += blame;
            }
        };
        share(cause.into_iter().collect(), 1.0);
        share(grid.culprits & open, 1.0);
        share(open - grid.open, BLAME_FOR_FILLED);

        self.contradictions += 1.0;
        self.blame *= GROWTH;
        if self.blame > RESCALE {
            self.blame /= RESCALE;
            self.cells.iter_mut().for_each(|seen| seen.recent = (seen.recent / RESCALE).max(1.0 / RESCALE));
        }
    }

    /// Which of these open cells is the best to guess in.
    pub fn best_cell<const W: usize>(&self, grid: &Grid<'_, W>, cells: Bits<W>) -> Option<usize> {
        cells
            .iter()
            .max_by_key(|&cell| (self.cells[cell].recent / grid.domain(cell).count_ones() as f32).to_bits())
    }

    /// A guess, or `None` if the grid is full.
    pub fn choose<const W: usize>(&self, grid: &Grid<'_, W>) -> Option<Guess> {
        let height = (grid.open.len() as f32 - self.usual_open.unwrap_or(0.0)).max(0.0);
        let lasting = LASTING * height * height * self.blame * RECENT / self.contradictions;
        // The score, the cell and the digit in one number, so that finding the best takes no branch. Positive floats
        // sort as their bits do.
        let option = |cell: usize, digit: usize, options: usize| {
            let seen = &self.cells[cell];
            let score = (seen.recent + lasting * seen.lasting) * seen.impacts[digit] * SCARCITY[options];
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
