//! One search through the tree of guesses. It can pause before any guess, and give a part of its tree away.

use super::branching::{Branching, Guess};
use super::explored::Explored;
use super::grid::{Grid, History, Outcome};
use super::model::Model;
use super::steering::Steering;
use crate::OutOfBudget;
use crate::variant::Digits;

/// The work that costs one step of the budget, which makes a step about as long as on a large classic board.
const WORK_PER_STEP: u64 = 128;

/// The first run ends after this many contradictions, and each later one lasts half as long again. Runs are
/// short in tests, so that small puzzles start again too.
const FIRST_RUN: u64 = if cfg!(test) { 50 } else { 1000 };

#[derive(Clone)]
pub(super) struct Walk<'a, const W: usize> {
    grid: Grid<'a, W>,
    /// How the last change to the grid went, or `None` once the whole tree has been seen.
    outcome: Option<Outcome>,
    /// The grid before each guess that stands.
    history: History<W>,
    branching: Branching,
    explored: Explored,
    run_length: u64,
    /// The contradictions that are left to this run.
    patience: u64,
    has_solution: bool,
    /// How many of the guesses that stand, from the first, have led to a solution or may have.
    fruitful: usize,
    /// Whether digits with the same places are known to have the same fate.
    is_symmetric: bool,
    /// The last solution.
    values: Vec<u8>,
}

impl<'a, const W: usize> Walk<'a, W> {
    pub fn new(model: &'a Model<W>, givens: &[u8], steering: Option<&Steering<'_, W>>) -> Self {
        let mut grid = Grid::new(model);
        let outcome = grid.fill(givens).and_then(|()| steering.map_or(Ok(()), |it| it.narrow(&mut grid)));
        Self {
            grid,
            outcome: Some(outcome),
            history: History::default(),
            branching: Branching::new(&model.importance),
            explored: Explored::default(),
            run_length: FIRST_RUN,
            patience: FIRST_RUN,
            has_solution: false,
            fruitful: 0,
            is_symmetric: model.is_symmetric,
            values: givens.to_vec(),
        }
    }

    /// The next solution, if there is one. When the steps run out, a later call goes on from there.
    pub fn next(
        &mut self,
        steps: &mut u64,
        mut steering: Option<&mut Steering<'_, W>>,
    ) -> Result<Option<&[u8]>, OutOfBudget> {
        let mut is_solved = false;
        while let Some(outcome) = self.outcome.filter(|_| !is_solved) {
            let open = self.grid.open;
            let has_failed = outcome.and_then(|()| self.explored.propagate(&mut self.grid)).is_err();
            if let Some(guess) = self.explored.fresh_guess().filter(|guess| open.contains(guess.cell)) {
                let left = if has_failed { 0 } else { self.grid.open.len() };
                self.branching.note_impact(guess, 1.0 - left as f32 / open.len() as f32);
            }
            if has_failed {
                self.branching.blame(&self.grid, open, self.explored.last_cell());
                steering.iter_mut().for_each(|steering| steering.note_contradiction());
                self.patience = self.patience.saturating_sub(1);
            } else if steering.as_mut().is_some_and(|steering| steering.gives_up(&self.grid)) {
                (self.has_solution, self.fruitful) = (true, self.history.len());
            } else if self.patience == 0 {
                self.restart();
                continue;
            } else if let Some(guess) = self.choose(steering.as_deref()) {
                self.charge(steps);
                *steps = steps.checked_sub(1).ok_or(OutOfBudget)?;
                self.grid.save(&mut self.history);
                self.explored.assume(guess);
                self.outcome = Some(self.grid.keep(guess.cell, guess.digits));
                continue;
            } else {
                (is_solved, self.has_solution, self.fruitful) = (true, true, self.history.len());
                for (cell, value) in self.values.iter_mut().enumerate() {
                    *value = self.grid.domain(cell).trailing_zeros() as u8 + 1;
                }
                steering.iter_mut().for_each(|steering| steering.note_solution(&self.values));
            }
            self.outcome = self.explored.retract().map(|guess| self.rule_out(guess));
        }
        self.charge(steps);
        Ok(is_solved.then_some(&self.values))
    }

    /// Keeps the first guess that stands for good, and gives a new walk the other side of it.
    pub fn split(&mut self) -> Option<Self> {
        let guess = self.explored.first_guess()?;
        let mut other = self.clone();
        other.restart();
        // If the guess fails, that would spare this walk the digits that are like it. The other would never hear.
        if self.is_symmetric && other.digits_like(guess) != guess.digits {
            return None;
        }
        other.outcome = Some(other.grid.keep(guess.cell, !guess.digits));
        (other.run_length, other.patience, other.grid.work) = (self.run_length, self.run_length, 0);
        other.explored = self.explored.earlier_runs();
        self.explored.forget_first_guess();
        self.history.forget_first();
        self.fruitful = self.fruitful.saturating_sub(1);
        Some(other)
    }

    /// How many cells were open before the first guess that stands.
    pub fn size(&self) -> usize {
        self.history.first_open().len()
    }

    /// Pays for the work so far, as far as the steps go.
    fn charge(&mut self, steps: &mut u64) {
        let paid = (self.grid.work / WORK_PER_STEP).min(*steps);
        self.grid.work -= paid * WORK_PER_STEP;
        *steps -= paid;
    }

    /// A guess, or `None` if the grid is full.
    fn choose(&self, steering: Option<&Steering<'_, W>>) -> Option<Guess> {
        let steered = steering.and_then(|steering| steering.choose(&self.grid, &self.branching));
        steered.or_else(|| self.branching.choose(&self.grid))
    }

    /// Goes back to before the last guess, which has no more solutions.
    fn rule_out(&mut self, mut guess: Guess) -> Outcome {
        self.grid.restore(&mut self.history);
        if self.is_symmetric && self.fruitful <= self.history.len() {
            guess.digits = self.digits_like(guess);
        }
        self.fruitful = self.fruitful.min(self.history.len());
        self.explored.rule_out(guess);
        self.grid.keep(guess.cell, !guess.digits)
    }

    /// The digits that have the same places as the one that is guessed.
    fn digits_like(&self, guess: Guess) -> Digits {
        let places = &self.grid.places[..self.grid.model.side];
        let own = places[guess.digits.trailing_zeros() as usize];
        (0..).zip(places).map(|(digit, &other)| Digits::from(other == own) << digit).sum()
    }

    fn restart(&mut self) {
        while self.history.len() > 0 {
            self.grid.restore(&mut self.history);
        }
        self.run_length += self.run_length / 2;
        (self.patience, self.fruitful, self.outcome) = (self.run_length, 0, Some(Ok(())));
        // From here on a guess can fail just because its solutions have been found.
        self.is_symmetric &= !self.has_solution;
        self.explored.end_run();
    }
}
