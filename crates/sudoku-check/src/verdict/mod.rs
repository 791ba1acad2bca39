//! From a board and a requirement to a status and its evidence.

mod ambiguity;
mod chain;
mod clues;
mod dead_end;
mod entries;
mod explain;
mod grader;
mod moves;
mod repairs;
mod report;
mod reports;
#[cfg(test)]
mod tests;

pub use grader::Grader;
pub use moves::Moves;
pub use report::{Repair, Report};
pub use reports::Reports;

use crate::kernel::{Goal, Keep};
use crate::search::{Candidates, Question, Search};
use crate::workers::{Alone, Workers};
use crate::{Batch, Board, Digit, Kernel, OutOfBudget, Requirement, Shape, Status};

/// Each kind of costly evidence may take this fraction of the budget. A verdict is worth a longer wait.
const EVIDENCE_SHARE: u64 = 16;

/// Checks boards against one [`Requirement`].
///
/// ```
/// use sudoku_check::{Checker, Requirement, Status};
///
/// let checker = Checker::new(Requirement::Unique);
/// assert_eq!(checker.check(&".....1..1.43.31.".parse()?).status(), Status::Ambiguous);
///
/// let report = checker.explain(&".23.4.......1...".parse()?);
/// assert_eq!(report.status(), Status::Unsolvable);
/// assert_eq!(report.dead_end().unwrap().to_string(), "r1c1 has no digit left");
/// assert_eq!(report.core().unwrap().len(), 4);
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    requirement: Requirement,
    kernel: Kernel,
    budget: u64,
    workers: &'static dyn Workers,
}

impl Checker {
    /// The budget of a new checker. It decides every classic 4x4, 6x6 and 9x9 board, with all its evidence.
    pub const DEFAULT_BUDGET: u64 = 50_000_000;

    /// A checker with the default budget, on the fastest kernel that this CPU has.
    pub fn new(requirement: Requirement) -> Self {
        Self { requirement, kernel: Kernel::best(), budget: Self::DEFAULT_BUDGET, workers: &Alone }
    }

    /// The same checker on another kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The same checker with this many steps of search for each board. A board that needs more is
    /// [`Status::Undecided`].
    ///
    /// Up to 9x9 a step is a guess, and on larger boards or with rules it is about as much work. Steps are not
    /// time, so results repeat. With 0, only the boards that need no guess are decided.
    #[must_use]
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// The same checker with threads for a long search on a board with rules. No result depends on them.
    #[must_use]
    pub fn with_workers(self, workers: &'static dyn Workers) -> Self {
        Self { workers, ..self }
    }

    /// What boards are checked against.
    pub fn requirement(&self) -> Requirement {
        self.requirement
    }

    /// One board's status, with the evidence that costs little more than the status.
    pub fn check(&self, board: &Board) -> Report {
        if !board.is_valid() {
            let (conflicts, violations) = (board.conflicts(), board.violations());
            return Report { conflicts, violations, ..Report::new(Status::Conflict) };
        }
        match self.requirement {
            Requirement::Valid => self.unless_extras_fail(board, Status::Valid),
            Requirement::Solved if board.is_full() => self.unless_extras_fail(board, Status::Solved),
            Requirement::Solved => Report::new(Status::Incomplete),
            _ => self.searched_report(board).unwrap_or(Report::new(Status::Undecided)),
        }
    }

    fn unless_extras_fail(&self, board: &Board, status: Status) -> Report {
        match Search::new(self.kernel, self.budget, self.workers).unmet_extras(board) {
            Ok(None) => Report::new(status),
            Ok(Some(violation)) => Report { violations: vec![violation], ..Report::new(Status::Conflict) },
            Err(OutOfBudget) => Report::new(Status::Undecided),
        }
    }

    /// The status that [`Checker::check`] gives each board, much faster and without the evidence.
    pub fn check_many(&self, batch: &Batch<'_>) -> Vec<Status> {
        self.decide_many(batch, None)
    }

    fn decide_many(&self, batch: &Batch<'_>, keep: Option<Keep<'_>>) -> Vec<Status> {
        let goal = match self.requirement {
            Requirement::Valid => return self.kernel.screen(batch, Status::Valid, Status::Valid),
            Requirement::Solved => return self.kernel.screen(batch, Status::Incomplete, Status::Solved),
            Requirement::Solvable => Goal::Solvable,
            Requirement::Unique => Goal::Unique,
            Requirement::Minimal => Goal::Minimal,
        };
        let mut statuses = self.kernel.screen(batch, Status::Valid, Status::Valid);
        if batch.shape() == Shape::CLASSIC && self.always_decides(batch.shape()) {
            self.kernel.decide_classic(batch, goal, &mut statuses, keep);
        } else {
            self.decide_each(batch, &mut statuses, keep);
        }
        statuses
    }

    /// The number of solutions, or `limit` if there are more. A board with a conflict has none. The requirement
    /// plays no part, and the budget always does.
    pub fn count_solutions(&self, board: &Board, limit: u64) -> Result<u64, OutOfBudget> {
        if !board.is_valid() {
            return Ok(0);
        }
        Search::new(self.kernel, self.budget, self.workers).count(board, limit)
    }

    /// For each of its [cells](Board::cells), the digits that it has in some solution, from the lowest. It is
    /// [`Report::candidates`] for any board, with the whole budget and without the other evidence.
    ///
    /// ```
    /// use sudoku_check::{Checker, Requirement};
    ///
    /// let candidates = Checker::new(Requirement::Valid).candidates(&"12..............".parse()?)?;
    /// assert_eq!(candidates[2].iter().map(|digit| digit.get()).collect::<Vec<_>>(), [3, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(&self, board: &Board) -> Result<Vec<Vec<Digit>>, OutOfBudget> {
        let mut known = Candidates::of(board, &[]);
        if board.is_valid() {
            known.settle(&mut self.search(board.shape(), !board.is_classic(), self.budget), Question::All)?;
        }
        Ok(known.lists())
    }

    /// Whether no classic board of this shape can exhaust the budget, so that steps need not be counted.
    fn always_decides(&self, shape: Shape) -> bool {
        matches!(shape.side(), 4 | 6 | 9) && self.budget >= Self::DEFAULT_BUDGET
    }

    fn search(&self, shape: Shape, has_rules: bool, budget: u64) -> Search {
        Search::new(
            self.kernel,
            if !has_rules && self.always_decides(shape) { u64::MAX } else { budget },
            self.workers,
        )
    }

    /// A search with the budget of one kind of costly evidence.
    fn evidence_search(&self, board: &Board) -> Search {
        self.search(board.shape(), !board.is_classic(), self.budget.div_ceil(EVIDENCE_SHARE))
    }

    /// How many solutions it takes to tell the status.
    fn solution_limit(&self) -> u64 {
        if self.requirement == Requirement::Solvable { 1 } else { 2 }
    }

    fn status_of(&self, solution_count: u64, has_redundant: bool) -> Status {
        match (solution_count, self.requirement) {
            (0, _) => Status::Unsolvable,
            (_, Requirement::Solvable) => Status::Solvable,
            (1, Requirement::Unique) => Status::Unique,
            (1, _) if has_redundant => Status::Redundant,
            (1, _) => Status::Minimal,
            _ => Status::Ambiguous,
        }
    }

    fn searched_report(&self, board: &Board) -> Result<Report, OutOfBudget> {
        let mut search = self.search(board.shape(), !board.is_classic(), self.budget);
        let solutions = search.solutions(board, self.solution_limit())?;
        let redundant = match board.as_classic() {
            _ if solutions.len() != 1 || self.requirement != Requirement::Minimal => Vec::new(),
            Some(givens) if self.always_decides(board.shape()) => {
                let indexes = self.kernel.redundant_classic(givens).into_iter();
                indexes.map(|index| Shape::CLASSIC.cell_at(index)).collect()
            }
            _ => search.redundant(board, usize::MAX)?,
        };
        let status = self.status_of(solutions.len() as u64, !redundant.is_empty());
        Ok(Report { redundant, ..Report::searched(status, board, solutions) })
    }

    /// Replaces each `Valid` with the board's verdict. Building a `Board` would take as long as solving a small one.
    fn decide_each(&self, batch: &Batch<'_>, statuses: &mut [Status], mut keep: Option<Keep<'_>>) {
        let shape = batch.shape();
        let (mut givens, mut solutions) = (vec![0; shape.cell_count()], Vec::new());
        for (index, status) in statuses.iter_mut().enumerate().filter(|(_, status)| **status == Status::Valid)
        {
            batch.decode(index, &mut givens);
            solutions.clear();
            let outcome = self.searched_status(shape, &givens, &mut solutions);
            *status = outcome.unwrap_or(Status::Undecided);
            if let (Ok(_), Some(keep)) = (outcome, &mut keep) {
                keep(index, &solutions);
            }
        }
    }

    /// The status of [`Self::searched_report`]. Its solutions are appended to `solutions`.
    fn searched_status(
        &self,
        shape: Shape,
        givens: &[u8],
        solutions: &mut Vec<u8>,
    ) -> Result<Status, OutOfBudget> {
        let mut search = self.search(shape, false, self.budget);
        let count = search.visit_values(shape, givens, self.solution_limit(), |values| {
            solutions.extend_from_slice(values)
        })?;
        // A report lists every redundant given, and is undecided if the budget ends among them.
        let limit = if self.always_decides(shape) { 1 } else { usize::MAX };
        let has_redundant = count == 1
            && self.requirement == Requirement::Minimal
            && !search.redundant(&Board::from_values(shape, givens), limit)?.is_empty();
        Ok(self.status_of(count, has_redundant))
    }
}
