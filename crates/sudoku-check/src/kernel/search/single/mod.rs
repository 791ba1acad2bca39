//! The depth-first search of one board.
//!
//! The candidates are in vectors ([`layers`]) on CPUs that have wide ones, and in integers ([`bands`]) elsewhere. Both
//! draw the same conclusions and make the same guesses, so the order of solutions and the work repeat anywhere.

mod bands;
mod choose;
#[cfg(target_arch = "x86_64")]
mod layer;
#[cfg(target_arch = "x86_64")]
mod layers;

use std::ops::ControlFlow;

use super::Found;
use super::puzzle::Puzzle;
use crate::{Kernel, OutOfBudget};
use bands::Bands;
use choose::{Chooser, Guess, PATIENCE};

/// Calls `found` with each solution until it breaks. Every guess takes one from `budget`.
pub(super) fn solve(
    kernel: Kernel,
    puzzle: &Puzzle,
    budget: &mut u64,
    found: &mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>,
) -> Result<(), OutOfBudget> {
    Search { budget, found, solutions: 0, chooser: Chooser::new(PATIENCE) }.run(kernel, puzzle)
}

/// The number of solutions, up to `limit`, which is at least 1. `found` is shown each, with `index`.
pub(super) fn count(
    kernel: Kernel,
    index: usize,
    puzzle: &Puzzle,
    limit: u8,
    found: &mut Option<Found<'_>>,
) -> u8 {
    let (mut count, mut unlimited) = (0, u64::MAX);
    let _ = solve(kernel, puzzle, &mut unlimited, &mut |solution| {
        if let Some(found) = found {
            found(index, solution);
        }
        count += 1;
        if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    count
}

/// The digits that each cell of a board may still hold. Cells count from 0 to 80, row by row, and digits from 0 to 8.
trait Candidates: Copy {
    /// [`Search::explore`], compiled for the instructions that these candidates use.
    fn explore(&mut self, search: &mut Search<'_>, cause: Option<Guess>) -> Result<(), Stop>;

    /// Makes a guess. [`Self::propagate`] draws the conclusions.
    fn place(&mut self, guess: Guess);

    /// Rules a guess out.
    fn remove(&mut self, guess: Guess);

    /// Applies singles and locked candidates until nothing changes. The result is the same in any order.
    fn propagate(&mut self) -> Result<(), Contradiction>;

    /// The lowest digit of the open cell with the fewest candidates. Of several, it is the last of those with the
    /// most open cells in their row, column and box.
    fn most_connected(&self) -> Option<Guess>;

    /// Each cell's digits, a bit each.
    fn by_cell(&self) -> [u16; 81];

    /// The values of a board with no open cell.
    fn values(&self) -> [u8; 81];
}

/// The board has no solution.
struct Contradiction;

/// Why a part of the search was left unfinished.
enum Stop {
    Satisfied,
    OutOfBudget,
    /// It holds no solution so far, and is to be tried again with better guesses.
    Restart,
}

struct Search<'a> {
    budget: &'a mut u64,
    found: &'a mut dyn FnMut(&[u8; 81]) -> ControlFlow<()>,
    solutions: u64,
    chooser: Chooser,
}

impl Search<'_> {
    fn run(&mut self, kernel: Kernel, puzzle: &Puzzle) -> Result<(), OutOfBudget> {
        match self.start(kernel, puzzle) {
            Err(Stop::OutOfBudget) => Err(OutOfBudget),
            _ => Ok(()),
        }
    }

    fn start(&mut self, kernel: Kernel, puzzle: &Puzzle) -> Result<(), Stop> {
        #[cfg(target_arch = "x86_64")]
        {
            if let Some(layer) = layer::Layer::<true>::new(kernel) {
                return layer.start(self, puzzle);
            }
            if let Some(layer) = layer::Layer::<false>::new(kernel) {
                return layer.start(self, puzzle);
            }
        }
        let _ = kernel;
        Bands::new(puzzle).explore(self, None)
    }

    /// Visits every solution of `board`, which follows from the guess `cause` unless it is the whole puzzle.
    #[inline(always)]
    fn explore(&mut self, board: &mut impl Candidates, cause: Option<Guess>) -> Result<(), Stop> {
        let (mut last, solutions_before) = (cause, self.solutions);
        while board.propagate().is_ok() {
            let Some(guess) = self.chooser.choose(board) else {
                self.solutions += 1;
                self.chooser.succeeded();
                return (self.found)(&board.values()).continue_value().ok_or(Stop::Satisfied);
            };
            *self.budget = self.budget.checked_sub(1).ok_or(Stop::OutOfBudget)?;
            last = Some(guess);
            let mut trial = *board;
            trial.place(guess);
            match trial.explore(self, last) {
                Ok(()) => board.remove(guess),
                // A restart goes no further back than this, or solutions would be found twice.
                Err(Stop::Restart) if cause.is_none() || self.solutions > solutions_before => {}
                Err(stop) => return Err(stop),
            }
        }
        let restart = last.is_some_and(|guess| self.chooser.failed(guess));
        if restart && self.solutions == solutions_before { Err(Stop::Restart) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::search::tests::{boards, reference};

    #[test]
    fn restarts_neither_lose_nor_repeat_a_solution() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..30 {
            let mut grid = boards::minimal(rng);
            let given = rng.choice(boards::givens(&grid)).unwrap();
            grid[given] = 0;
            let mut expected = reference::solutions(&grid, usize::MAX);
            expected.sort_unstable();
            for patience in 1..4 {
                let search = |kernel| {
                    let (mut all, mut budget) = (Vec::new(), u64::MAX);
                    let found = &mut |solution: &[u8; 81]| {
                        all.push(*solution);
                        ControlFlow::Continue(())
                    };
                    let mut search =
                        Search { budget: &mut budget, found, solutions: 0, chooser: Chooser::new(patience) };
                    assert_eq!(search.run(kernel, &Puzzle::new(grid)), Ok(()));
                    (all, budget)
                };
                let (mut found, budget) = search(Kernel::best());
                for kernel in Kernel::available().skip(1) {
                    assert_eq!(search(kernel), (found.clone(), budget), "{kernel}, {grid:?}");
                }
                found.sort_unstable();
                assert_eq!(found, expected, "{grid:?}");
            }
        }
    }
}
