//! The depth-first search of one board. It is the same integer code on every CPU, so the order of solutions and
//! the number of guesses repeat anywhere.

mod bands;

use std::ops::ControlFlow;

use super::puzzle::Puzzle;
use crate::OutOfBudget;
use bands::Bands;

/// Calls `found` with each solution until it breaks. Every guess takes one from `budget`.
pub(super) fn solve(
    puzzle: &Puzzle,
    budget: &mut u64,
    found: &mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>,
) -> Result<(), OutOfBudget> {
    search(puzzle, budget, &mut |bands| found(&bands.values()))
}

/// The number of solutions, up to `limit`, which is at least 1.
pub(super) fn count(puzzle: &Puzzle, limit: u8) -> u8 {
    let (mut count, mut unlimited) = (0, u64::MAX);
    let _ = search(puzzle, &mut unlimited, &mut |_| {
        count += 1;
        if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    count
}

fn search(
    puzzle: &Puzzle,
    budget: &mut u64,
    found: &mut dyn FnMut(&Bands) -> ControlFlow<()>,
) -> Result<(), OutOfBudget> {
    let mut search = Search { budget, found, failures: [0; 81], troubled: [0; 3] };
    search.explore(&mut Bands::new(puzzle), None).break_value().unwrap_or(Ok(()))
}

struct Search<'a> {
    budget: &'a mut u64,
    found: &'a mut dyn FnMut(&Bands) -> ControlFlow<()>,
    /// How often a guess at each cell has failed at once.
    failures: [u32; 81],
    /// The cells of each band with any failure.
    troubled: [u32; 3],
}

impl Search<'_> {
    /// Visits every solution of `bands`, which comes of a guess at the cell `guessed`.
    fn explore(
        &mut self,
        bands: &mut Bands,
        mut guessed: Option<usize>,
    ) -> ControlFlow<Result<(), OutOfBudget>> {
        while bands.propagate().is_ok() {
            let Some(cell) = self.choose(bands) else { return (self.found)(bands).map_break(Ok) };
            let Some(left) = self.budget.checked_sub(1) else { return ControlFlow::Break(Err(OutOfBudget)) };
            *self.budget = left;
            let digit = bands.candidates(cell).trailing_zeros() as usize;
            let mut trial = *bands;
            trial.place(cell, digit);
            guessed = Some(cell);
            self.explore(&mut trial, guessed)?;
            bands.remove(cell, digit);
        }
        if let Some(cell) = guessed {
            self.failures[cell] = self.failures[cell].saturating_add(1);
            self.troubled[cell / 27] |= 1 << (cell % 27);
        }
        ControlFlow::Continue(())
    }

    /// The cell to guess at, or `None` if the board is solved.
    ///
    /// A good cell has few candidates and many open peers. Cells where guesses have failed gain weight, as in
    /// the dom/wdeg rule of Boussemart and others. Without that, a sparse board with a contradiction in one
    /// corner has it found again for every way to fill the rest.
    fn choose(&self, bands: &Bands) -> Option<usize> {
        let pairs: [u32; 3] = std::array::from_fn(|band| bands.open[band] & !bands.at_least(band)[2]);
        let mut best = (0, None);
        for band in 0..3 {
            let wanted = if pairs == [0; 3] { u32::MAX } else { pairs[band] | self.troubled[band] };
            let mut cells = bands.open[band] & wanted;
            while cells != 0 {
                let position = cells.trailing_zeros();
                cells &= cells - 1;
                let cell = 27 * band + position as usize;
                let size =
                    if pairs[band] >> position & 1 == 1 { 2 } else { bands.candidates(cell).count_ones() };
                let weight = u64::from(bands.open_peers(cell)) + u64::from(self.failures[cell]);
                let score = weight << (9 - size);
                if score > best.0 {
                    best = (score, Some(cell));
                }
            }
        }
        best.1
    }
}
