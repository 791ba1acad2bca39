//! What a run has found so far.

use std::fmt::Display;
use std::ops::AddAssign;

use sudoku_check::{AnswerStatus, Board, Status};

use crate::{Verdicts, counted};

/// The counts of a run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The number of records.
    pub boards: u64,
    /// The number of those that passed.
    pub passed: u64,
    statuses: [u64; Status::ALL.len()],
    /// The undecided boards whose records a key has decided.
    settled: u64,
    answers: [u64; AnswerStatus::ALL.len()],
    /// `None` unless duplicates are looked for.
    pub duplicates: Option<Duplicates>,
    /// The lines that held no board.
    pub skipped_lines: u64,
    /// The files of a directory that held no board.
    pub skipped_files: u64,
    /// `None` unless the boards are to be counted by their givens and sides.
    pub stats: Option<Stats>,
    /// The number of warnings.
    pub warnings: u64,
    /// The number of errors, each of which left something unchecked.
    pub errors: u64,
}

/// The counts of a search for duplicates.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Duplicates {
    /// Records that repeat one in the checked input.
    pub within: u64,
    /// Records that repeat one in a file that is only compared against.
    pub against: u64,
    /// The boards in such files, which count for nothing else.
    pub against_boards: u64,
    /// Records that could not be compared.
    pub uncompared: u64,
}

/// The boards of a run that are not malformed, counted in two ways.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// The count of boards with each number of givens.
    givens: Vec<u64>,
    /// The same for each side, the longer where there are two.
    sides: Vec<u64>,
}

impl Stats {
    /// Counts a board.
    pub fn add(&mut self, board: &Board) {
        let givens: u16 = board.values().iter().map(|&value| u16::from(value > 0)).sum();
        add_at(&mut self.givens, givens.into(), 1);
        add_at(&mut self.sides, board.grid().rows().max(board.grid().columns()), 1);
    }

    /// The numbers of givens that occurred, ascending, with their counts.
    pub fn givens(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        occurring(&self.givens)
    }

    /// The sides that occurred, ascending, with their counts.
    pub fn sides(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        occurring(&self.sides)
    }
}

fn add_at(counts: &mut Vec<u64>, at: usize, count: u64) {
    counts.resize(counts.len().max(at + 1), 0);
    counts[at] += count;
}

fn occurring(counts: &[u64]) -> impl Iterator<Item = (usize, u64)> + Clone {
    counts.iter().copied().enumerate().filter(|&(_, count)| count > 0)
}

impl AddAssign<&Self> for Summary {
    fn add_assign(&mut self, other: &Self) {
        let counts = [
            (&mut self.boards, &other.boards),
            (&mut self.passed, &other.passed),
            (&mut self.settled, &other.settled),
            (&mut self.skipped_lines, &other.skipped_lines),
            (&mut self.skipped_files, &other.skipped_files),
            (&mut self.warnings, &other.warnings),
            (&mut self.errors, &other.errors),
        ];
        let statuses = self.statuses.iter_mut().zip(&other.statuses);
        let answers = self.answers.iter_mut().zip(&other.answers);
        counts.into_iter().chain(statuses).chain(answers).for_each(|(total, count)| *total += count);
        if let Some(other) = other.duplicates {
            let total = self.duplicates.get_or_insert_default();
            total.within += other.within;
            total.against += other.against;
            total.against_boards += other.against_boards;
            total.uncompared += other.uncompared;
        }
        if let Some(other) = &other.stats {
            let total = self.stats.get_or_insert_default();
            other.givens().for_each(|(givens, count)| add_at(&mut total.givens, givens, count));
            other.sides().for_each(|(side, count)| add_at(&mut total.sides, side, count));
        }
    }
}

impl Summary {
    /// Counts a chunk's records.
    pub fn add(&mut self, verdicts: &Verdicts) {
        self.boards += verdicts.boards().len() as u64;
        self.passed += verdicts.passed_count() as u64;
        self.settled += verdicts.settled_count() as u64;
        let boards = self.statuses.iter_mut().zip(verdicts.board_counts());
        let answers = self.answers.iter_mut().zip(verdicts.answer_counts());
        boards.chain(answers).for_each(|(total, count)| *total += count as u64);
    }

    /// The number of records that did not pass.
    pub fn failed(&self) -> u64 {
        self.boards - self.passed
    }

    /// The boards' statuses that occurred, with their counts.
    pub fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL.iter().copied().zip(self.statuses).filter(|&(_, count)| count > 0)
    }

    /// The answers' statuses that occurred, with their counts.
    pub fn answers(&self) -> impl Iterator<Item = (AnswerStatus, u64)> {
        AnswerStatus::ALL.iter().copied().zip(self.answers).filter(|&(_, count)| count > 0)
    }

    /// "2 unique, 1 conflict"
    pub fn statuses_in_words(&self) -> String {
        in_words(self.statuses())
    }

    /// A line each on the answers, the duplicates and what was skipped, where there is something to say.
    pub fn details(&self, has_against: bool) -> Vec<String> {
        let clause = |is_said: bool, text: String| if is_said { text } else { String::new() };
        let unanswered = self.boards - self.answers.iter().sum::<u64>();
        let answers = (unanswered < self.boards).then(|| {
            let rest = clause(unanswered > 0, format!("; {} without one", counted(unanswered, "board")));
            format!("answers: {}{rest}", in_words(self.answers()))
        });
        let duplicates = self.duplicates.map(|Duplicates { within, against, against_boards, uncompared }| {
            let against =
                format!(", {against} found among {} of --against", counted(against_boards, "board"));
            let rest = clause(uncompared > 0, format!("; {} not compared", counted(uncompared, "board")));
            format!("duplicates: {within} within the input{}{rest}", clause(has_against, against))
        });
        let skipped = [(self.skipped_files, "file"), (self.skipped_lines, "line")];
        let skipped =
            Vec::from_iter(skipped.iter().filter(|it| it.0 > 0).map(|&(count, noun)| counted(count, noun)));
        let skipped =
            (!skipped.is_empty()).then(|| format!("skipped: {} with no board", skipped.join(" and ")));
        [answers, duplicates, skipped].into_iter().flatten().collect()
    }

    /// Whether every input was read to its end, and every record decided.
    pub fn is_complete(&self) -> bool {
        self.errors == 0 && self.statuses[Status::Undecided as usize] == self.settled
    }
}

fn in_words(counts: impl Iterator<Item = (impl Display, u64)>) -> String {
    Vec::from_iter(counts.map(|(status, count)| format!("{count} {status}"))).join(", ")
}
