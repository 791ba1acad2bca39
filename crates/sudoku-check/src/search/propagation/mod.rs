//! The search on a board with rules: guess a digit, draw the consequences, and on a contradiction rule it out.
//!
//! ```text
//! rules --model--> peers, houses, links, propagators
//!                       |
//! givens --> grid: propagate --> contradiction: blame its cells, undo the last guess, rule that digit out
//!              ^        |
//!              +-- branching: guess among the cells most blamed of late
//! ```
//!
//! A **house** is a set of cells that holds every digit once. A cell's **peers** cannot hold its digit. The first
//! guesses are made before anything is known, so the search starts again now and then, and [`explored`] keeps it out
//! of what it has been through. No solution comes twice. With [`steering`] it finds only enough of them to show
//! which candidates the board has.
//!
//! Branching on recent conflicts, innies and outies, combined sums and the law of leftovers are the ideas of
//! sigh's Interactive Sudoku Solver. Probing each guess, guessing a cage's total, and resting the implied sums that
//! seldom rule anything out all measured slower.

mod bits;
mod branching;
mod explored;
mod grid;
mod model;
mod propagators;
mod steering;

use std::ops::ControlFlow;

pub(crate) use self::bits::Bits;
use self::bits::max_side;
use self::branching::{Branching, Guess};
use self::explored::Explored;
use self::grid::{Grid, History, Outcome};
use self::model::Model;
use self::steering::Steering;
use super::{Candidates, Found, OutOfBudget, spend};
use crate::variant::{Digits, Variant};

/// The work that costs one step of the budget, which makes a step about as long as on a large classic board.
const WORK_PER_STEP: u64 = 128;

/// The first run ends after this many contradictions, and each later one lasts half as long again. Runs are
/// short in tests, so that small puzzles start again too.
const FIRST_RUN: u64 = if cfg!(test) { 50 } else { 1000 };

/// A board's rules, prepared for any number of searches.
pub(super) struct Solver(BySize);

enum BySize {
    Small(Model<2>),
    Medium(Model<4>),
    Large(Box<Model<{ crate::Grid::MAX_CELLS / 64 }>>),
}

impl Solver {
    pub fn new(variant: &Variant) -> Self {
        let (digits, cells) = (variant.layout.grid.digit_count(), variant.layout.cells.len());
        let fits = |words| digits <= max_side(words) && cells <= 64 * words;
        Self(match () {
            () if fits(2) => BySize::Small(Model::new(variant)),
            () if fits(4) => BySize::Medium(Model::new(variant)),
            _ => BySize::Large(Box::new(Model::new(variant))),
        })
    }

    pub fn solve(&self, givens: &[u8], budget: &mut u64, found: Found<'_>) -> Result<(), OutOfBudget> {
        self.walk(givens, budget, found, None)
    }

    /// Notes solutions until no other has a wanted candidate.
    pub fn seek(&self, givens: &[u8], budget: &mut u64, known: &mut Candidates) -> Result<(), OutOfBudget> {
        self.walk(givens, budget, &mut |_| ControlFlow::Continue(()), Some(known))
    }

    fn walk(
        &self,
        givens: &[u8],
        budget: &mut u64,
        found: Found<'_>,
        known: Option<&mut Candidates>,
    ) -> Result<(), OutOfBudget> {
        match &self.0 {
            BySize::Small(model) => Walk::new(model, known).run(givens, budget, found),
            BySize::Medium(model) => Walk::new(model, known).run(givens, budget, found),
            BySize::Large(model) => Walk::new(model, known).run(givens, budget, found),
        }
    }
}

/// One search, through the tree of guesses.
struct Walk<'a, const W: usize> {
    grid: Grid<'a, W>,
    /// The grid before each guess that stands.
    history: History<W>,
    branching: Branching,
    explored: Explored,
    /// Only where just some of the solutions are wanted.
    steering: Option<Steering<'a, W>>,
    /// How many of the guesses that stand, from the first, have led to a solution or may have.
    fruitful: usize,
    /// Whether digits with the same places are known to have the same fate.
    is_symmetric: bool,
}

impl<'a, const W: usize> Walk<'a, W> {
    fn new(model: &'a Model<W>, known: Option<&'a mut Candidates>) -> Self {
        Self {
            grid: Grid::new(model),
            history: History::default(),
            branching: Branching::new(&model.importance),
            explored: Explored::default(),
            steering: known.map(Steering::new),
            fruitful: 0,
            is_symmetric: model.is_symmetric,
        }
    }

    fn run(mut self, givens: &[u8], budget: &mut u64, found: Found<'_>) -> Result<(), OutOfBudget> {
        let (mut values, mut has_solution) = (givens.to_vec(), false);
        let (mut run_length, mut patience) = (FIRST_RUN, FIRST_RUN);
        let mut outcome = self.grid.fill(givens);
        if let Some(steering) = &self.steering {
            outcome = outcome.and_then(|()| steering.narrow(&mut self.grid));
        }
        loop {
            let open = self.grid.open;
            if outcome.and_then(|()| self.explored.propagate(&mut self.grid)).is_err() {
                self.branching.blame(&self.grid, open, self.explored.last_cell());
                self.steering.iter_mut().for_each(Steering::note_contradiction);
                patience = patience.saturating_sub(1);
            } else if self.steering.as_mut().is_some_and(|steering| steering.gives_up(&self.grid)) {
                (has_solution, self.fruitful) = (true, self.history.len());
            } else if patience == 0 {
                run_length += run_length / 2;
                patience = run_length;
                // From here on a guess can fail just because its solutions have been found.
                self.is_symmetric &= !has_solution;
                self.restart();
                outcome = Ok(());
                continue;
            } else if let Some(guess) = self.choose() {
                spend(budget, 1 + self.grid.work / WORK_PER_STEP)?;
                self.grid.work %= WORK_PER_STEP;
                self.grid.save(&mut self.history);
                self.explored.assume(guess);
                outcome = self.grid.keep(guess.cell, guess.digits);
                continue;
            } else {
                (has_solution, self.fruitful) = (true, self.history.len());
                for (cell, value) in values.iter_mut().enumerate() {
                    *value = self.grid.domain(cell).trailing_zeros() as u8 + 1;
                }
                self.steering.iter_mut().for_each(|steering| steering.note_solution(&values));
                if found(&values).is_break() {
                    break;
                }
            }
            let Some(guess) = self.explored.retract() else { break };
            outcome = self.rule_out(guess);
        }
        *budget = budget.saturating_sub(self.grid.work / WORK_PER_STEP);
        Ok(())
    }

    /// A guess, or `None` if the grid is full.
    fn choose(&self) -> Option<Guess> {
        let steered =
            self.steering.as_ref().and_then(|steering| steering.choose(&self.grid, &self.branching));
        steered.or_else(|| self.branching.choose(&self.grid))
    }

    /// Goes back to before the last guess, which has no more solutions.
    fn rule_out(&mut self, mut guess: Guess) -> Outcome {
        self.grid.restore(&mut self.history);
        if self.is_symmetric && self.fruitful <= self.history.len() {
            let places = &self.grid.places[..self.grid.model.side];
            let own = places[guess.digits.trailing_zeros() as usize];
            guess.digits = (0..).zip(places).map(|(digit, &other)| Digits::from(other == own) << digit).sum();
        }
        self.fruitful = self.fruitful.min(self.history.len());
        self.explored.rule_out(guess);
        self.grid.keep(guess.cell, !guess.digits)
    }

    fn restart(&mut self) {
        while self.history.len() > 0 {
            self.grid.restore(&mut self.history);
        }
        self.fruitful = 0;
        self.explored.end_run();
    }
}
