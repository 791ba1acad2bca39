//! What has been searched of the last hard puzzles, so that many answers to one do not each wait for it.
//!
//! A search that ran out of budget is remembered like any other. No result depends on what is remembered.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sudoku_check::{Board, Checker, Grader, Report};

/// Enough for a benchmark that goes through all its puzzles once for each sample.
const MOST_PUZZLES: usize = 256;

/// The puzzles of one checker. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory(Arc<Mutex<VecDeque<Arc<Searches>>>>);

/// The searches of one puzzle. A thread that needs one that another has begun waits for it.
#[derive(Debug)]
pub(crate) struct Searches {
    pub grader: Grader,
    pub report: OnceLock<Report>,
    /// The same with the costly evidence.
    pub explained: OnceLock<Report>,
    pub is_unique: OnceLock<bool>,
    /// A limit, and the solutions up to it.
    pub count: OnceLock<(u64, Option<u64>)>,
}

impl Searches {
    pub fn new(puzzle: &Board, checker: &Checker) -> Arc<Self> {
        let (report, explained, is_unique, count) = Default::default();
        Arc::new(Self { grader: checker.grader(puzzle), report, explained, is_unique, count })
    }
}

impl Memory {
    pub fn of(&self, puzzle: &Board, checker: &Checker) -> Arc<Searches> {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent.iter().position(|known| known.grader.puzzle() == puzzle);
        let searches =
            known.and_then(|at| recent.remove(at)).unwrap_or_else(|| Searches::new(puzzle, checker));
        recent.truncate(MOST_PUZZLES - 1);
        recent.push_front(searches.clone());
        searches
    }
}

#[cfg(test)]
mod tests {
    use sudoku_check::{Requirement, Rule, RuleKind};

    use super::*;

    #[test]
    fn a_puzzle_is_kept_while_it_is_in_use() {
        let (memory, checker) = (Memory::default(), Checker::new(Requirement::Unique));
        let puzzle = |total: usize| {
            let sum = Rule::new(RuleKind::Sum).with_cells(["r1c1".parse().unwrap()]).with_value(total as i32);
            ".".repeat(16).parse::<Board>().unwrap().with_rules([sum]).unwrap()
        };
        let [used, unused] = [0, 1].map(|total| memory.of(&puzzle(total), &checker));
        for total in 2..=MOST_PUZZLES {
            assert!(Arc::ptr_eq(&used, &memory.clone().of(&puzzle(0), &checker)));
            assert_eq!(memory.of(&puzzle(total), &checker).grader.puzzle(), &puzzle(total));
        }
        assert!(!Arc::ptr_eq(&unused, &memory.of(&puzzle(1), &checker)));
    }
}
