//! The search for solutions, and the choice of a method by the size of the board and its rules.

mod candidates;
mod learning;
mod options;
mod propagation;
#[cfg(test)]
pub(crate) mod reference;
mod small;

use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use candidates::{Candidates, Question};
pub(crate) use options::Options;
pub(crate) use propagation::Bits;

use self::propagation::Solver;
use crate::budget::spend;
use crate::variant::Variant;
use crate::workers::{Crew, Workers};
use crate::{Board, Cell, Digit, Kernel, OutOfBudget, RuleKind, Shape, Violation};

/// Takes the values of each solution, and says whether to go on.
type Found<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// Answers questions about boards that have no conflict, all out of one budget.
#[derive(Clone)]
pub(crate) struct Search {
    kernel: Kernel,
    /// The steps that are left.
    pub budget: u64,
    crew: Crew,
    /// The rules of the last board that had any. Evidence asks about many boards with the same rules.
    prepared: Option<(Arc<Variant>, Arc<Solver>)>,
}

impl Search {
    pub fn new(kernel: Kernel, budget: u64, workers: &'static dyn Workers) -> Self {
        Self { kernel, budget, crew: Crew { workers, budget }, prepared: None }
    }

    /// Takes steps from the budget for work beside the search.
    pub fn spend(&mut self, steps: u64) -> Result<(), OutOfBudget> {
        spend(&mut self.budget, steps)
    }

    fn solve(&mut self, board: &Board, found: Found<'_>) -> Result<(), OutOfBudget> {
        let Some(variant) = board.variant() else {
            return self.solve_without_rules(board.shape(), board.values(), found);
        };
        self.solver(variant).solve(board.all_values(), &mut self.budget, self.crew, found)
    }

    fn solver(&mut self, variant: &Arc<Variant>) -> Arc<Solver> {
        self.prepared.take_if(|(known, _)| !Arc::ptr_eq(known, variant));
        self.prepared.get_or_insert_with(|| (variant.clone(), Arc::new(Solver::new(variant)))).1.clone()
    }

    fn solve_without_rules(
        &mut self,
        shape: Shape,
        givens: &[u8],
        found: Found<'_>,
    ) -> Result<(), OutOfBudget> {
        let budget = &mut self.budget;
        if let Some(givens) = givens.as_array() {
            return self.kernel.solve_classic(givens, budget, &mut |solution| found(solution));
        }
        match (shape.box_height(), shape.box_width()) {
            (2, 2) => small::solve::<4, 2>(givens, budget, found),
            (2, 3) => small::solve::<6, 2>(givens, budget, found),
            (3, 2) => small::solve::<6, 3>(givens, budget, found),
            (2, 4) => small::solve::<8, 2>(givens, budget, found),
            (4, 2) => small::solve::<8, 4>(givens, budget, found),
            _ => learning::solve(&Board::from_values(shape, givens), budget, self.crew, found),
        }
    }

    /// Shows `visit` each solution, up to `limit` of them, and counts them.
    pub fn visit(&mut self, board: &Board, limit: u64, visit: impl FnMut(&[u8])) -> Result<u64, OutOfBudget> {
        up_to(limit, visit, |found| self.solve(board, found))
    }

    /// [`Self::visit`] for the values of a board with no rules.
    pub fn visit_values(
        &mut self,
        shape: Shape,
        givens: &[u8],
        limit: u64,
        visit: impl FnMut(&[u8]),
    ) -> Result<u64, OutOfBudget> {
        up_to(limit, visit, |found| self.solve_without_rules(shape, givens, found))
    }

    pub fn count(&mut self, board: &Board, limit: u64) -> Result<u64, OutOfBudget> {
        self.visit(board, limit, |_| {})
    }

    pub fn solutions(&mut self, board: &Board, limit: u64) -> Result<Vec<Board>, OutOfBudget> {
        let mut solutions = Vec::new();
        self.visit(board, limit, |values| solutions.push(board.with_values(values)))?;
        Ok(solutions)
    }

    pub fn is_solvable(&mut self, board: &Board) -> Result<bool, OutOfBudget> {
        Ok(self.count(board, 1)? == 1)
    }

    /// What is wrong with a full grid that no digits in its extra cells fit. Nobody writes those down, so without this
    /// the rules on them would never be judged.
    #[inline]
    pub fn unmet_extras(&mut self, board: &Board) -> Result<Option<Violation>, OutOfBudget> {
        let rule = board.rules().iter().position(|rule| rule.kind() == RuleKind::ExtraCells);
        match rule.filter(|_| board.is_full()) {
            Some(rule) if !self.is_solvable(board)? => Ok(Some(Violation::of_whole(rule))),
            _ => Ok(None),
        }
    }

    /// Lets a question use no more than `steps` of the budget.
    pub fn at_most<T>(&mut self, steps: u64, question: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.budget.saturating_sub(steps);
        self.budget -= held_back;
        let answer = question(self);
        self.budget += held_back;
        answer
    }

    /// The givens that a board with one solution could do without, each alone, up to `limit` of them.
    pub fn redundant(&mut self, board: &Board, limit: usize) -> Result<Vec<Cell>, OutOfBudget> {
        let options = Options::of(board);
        let mut redundant = Vec::new();
        'givens: for (cell, _) in board.givens() {
            // A second solution would have another digit here.
            for other in options.alternatives(cell) {
                if self.is_solvable(&with(board, cell, Some(other)))? {
                    continue 'givens;
                }
            }
            redundant.push(cell);
            if redundant.len() == limit {
                break;
            }
        }
        Ok(redundant)
    }
}

/// Stops a search at its `limit`th solution, and counts those that it showed to `visit`.
fn up_to(
    limit: u64,
    mut visit: impl FnMut(&[u8]),
    search: impl FnOnce(Found<'_>) -> Result<(), OutOfBudget>,
) -> Result<u64, OutOfBudget> {
    let mut count = 0;
    if limit > 0 {
        search(&mut |values| {
            visit(values);
            count += 1;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    Ok(count)
}

/// The board with one of its cells changed.
pub(crate) fn with(board: &Board, cell: Cell, digit: Option<Digit>) -> Board {
    let mut changed = board.clone();
    let outcome = changed.set(cell, digit);
    debug_assert!(outcome.is_ok());
    changed
}
