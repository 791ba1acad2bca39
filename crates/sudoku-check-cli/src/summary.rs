//! What a run has found so far.

use sudoku_check::{AnswerStatus, Status};

use crate::arguments::Show;
use crate::duplicates::Tally;
use crate::verdicts::{Verdicts, count};

/// The exit status.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Passed = 0,
    Failed = 1,
    Incomplete = 2,
}

#[derive(Default)]
pub struct Summary {
    pub boards: u64,
    pub passed: u64,
    statuses: [u64; Status::ALL.len()],
    answers: [u64; AnswerStatus::ALL.len()],
    pub duplicates: Tally,
    /// The boards in `--against` files, which count for nothing else.
    pub against_boards: u64,
    pub skipped_lines: u64,
    /// Inputs that were not checked to their end.
    pub errors: u64,
}

impl Summary {
    pub fn add(&mut self, verdicts: &Verdicts) {
        self.boards += verdicts.boards.len() as u64;
        self.passed += verdicts.passed_count() as u64;
        tally(&mut self.statuses, Status::ALL.iter().copied(), &verdicts.boards);
        tally(&mut self.answers, AnswerStatus::ALL.iter().copied().map(Some), &verdicts.answers);
        self.duplicates.add(&verdicts.repeats);
    }

    pub fn failed(&self) -> u64 {
        self.boards - self.passed
    }

    /// How many of the records `--show` selects.
    pub fn shown(&self, show: Show) -> u64 {
        u64::from(show.includes(true)) * self.passed + u64::from(show.includes(false)) * self.failed()
    }

    /// The statuses that occurred, with their counts.
    pub fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL.iter().copied().zip(self.statuses).filter(|&(_, count)| count > 0)
    }

    pub fn answers(&self) -> impl Iterator<Item = (AnswerStatus, u64)> {
        AnswerStatus::ALL.iter().copied().zip(self.answers).filter(|&(_, count)| count > 0)
    }

    pub fn outcome(&self) -> Outcome {
        if self.errors > 0 || self.statuses().any(|(status, _)| status == Status::Undecided) {
            Outcome::Incomplete
        } else if self.failed() > 0 {
            Outcome::Failed
        } else {
            Outcome::Passed
        }
    }
}

/// One vectorised pass a kind, until all are accounted for, is quicker than one scalar pass for all kinds.
fn tally<T: Copy + PartialEq>(totals: &mut [u64], kinds: impl Iterator<Item = T>, items: &[T]) {
    let mut left = items.len();
    for (total, kind) in totals.iter_mut().zip(kinds) {
        let found = if left > 0 { count(items, kind) } else { 0 };
        *total += found as u64;
        left -= found;
    }
}
